:setvar Name "sea"
SET NOCOUNT ON
CREATE TABLE dbo.ports (no int PRIMARY KEY, name nvarchar(20) CONSTRAINT one_name UNIQUE, depth int)
CREATE TABLE [dbo].[drafts] (id int IDENTITY(1, 1) PRIMARY KEY, home int, sign nvarchar(5), rig int)
ALTER TABLE drafts ADD berth int CONSTRAINT none_yet DEFAULT ((0)), keel int
ALTER TABLE drafts WITH CHECK ADD FOREIGN KEY (home) REFERENCES ports (no) ON UPDATE SET NULL
ALTER TABLE ports ADD CHECK ([depth] > (0))
SELECT no, name INTO scratch FROM ports
CREATE TABLE #work (id int)
GO
EXEC sp_rename 'dbo.ports', 'harbours'
EXECUTE sys.sp_rename @newname = N'ships', @objname = N'[dbo].[drafts]'
EXEC sp_rename 'harbours.no', 'id', 'COLUMN'; EXEC sp_rename 'dbo.harbours.depth', 'draught'
GO
sp_rename N'ships.[sign]', call_sign, N'COLUMN'
GO
IF OBJECT_ID(N'dbo.ports', N'U') IS NOT NULL DROP TABLE ships
ELSE IF COL_LENGTH('ships', 'tonnage') IS NULL
BEGIN
  PRINT CASE WHEN 1 = 1 THEN 'Adding' ELSE 'Not' END
  EXEC('ALTER TABLE ships ' + 'ADD tonnage int NOT NULL')
END
ELSE CREATE TABLE never (id int)
IF EXISTS (SELECT * FROM sys.columns WHERE object_id = OBJECT_ID('scratch') AND name = 'name')
  DROP TABLE IF EXISTS scratch
BEGIN TRY
  BEGIN TRANSACTION
  ALTER TABLE ships DROP CONSTRAINT none_yet, COLUMN berth, rig, keel
  UPDATE ships SET call_sign = ''
  ALTER TABLE ships ALTER COLUMN call_sign nvarchar(8) NOT NULL
  COMMIT
END TRY
BEGIN CATCH ROLLBACK; THROW END CATCH
ALTER TABLE harbours DROP one_name
CREATE UNIQUE INDEX one_each ON ships (tonnage) CREATE UNIQUE INDEX by_sign ON ships (call_sign)
EXEC sp_rename 'ships.one_each', 'by_tonnage', 'INDEX'
DROP INDEX by_tonnage ON ships
EXEC sp_addextendedproperty 'MS_Description', N'Gross, and it''s whole.', 'SCHEMA', dbo,
  'TABLE', [ships], 'COLUMN', [tonnage]
GO
CREATE PROCEDURE unused AS DROP TABLE ships
GO
