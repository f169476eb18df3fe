CREATE DATABASE IF NOT EXISTS sea;
USE sea;
CREATE TABLE ports (no int PRIMARY KEY, name varchar(20) UNIQUE, depth int) ENGINE=InnoDB;
CREATE TABLE drafts (
  id int KEY, home int, call_sign varchar(5), rig varchar(9), berth int,
  KEY by_rig USING BTREE (rig), FOREIGN KEY (berth) REFERENCES ports (no) ON DELETE SET NULL,
  FOREIGN KEY (home) REFERENCES ports (no)
);
CREATE TABLE scratch LIKE ports;
RENAME TABLE ports TO spare, drafts TO ships, spare TO sea.harbours;
ALTER TABLE ships DROP FOREIGN KEY ships_ibfk_1, ALGORITHM=INPLACE;
ALTER TABLE harbours CHANGE no id int NOT NULL FIRST, RENAME COLUMN depth TO draught, DROP INDEX name;
ALTER TABLE harbours ADD CHECK (draught > 0), CONVERT TO CHARACTER SET utf8mb4;
SET @wanted = (SELECT IF(
  (SELECT COUNT(*) FROM INFORMATION_SCHEMA.COLUMNS
   WHERE table_schema = DATABASE() AND table_name = 'ships' AND column_name = 'tonnage') > 0,
  'DROP TABLE ships',
  "ALTER TABLE ships ADD tonnage int NOT NULL COMMENT 'Gross, and it\\'s whole.' AFTER id"
));
PREPARE step FROM @wanted;
EXECUTE step;
DEALLOCATE PREPARE step;
DELIMITER //
CREATE PROCEDURE tidy()
main: BEGIN
  DECLARE seen INT DEFAULT 0;
  IF EXISTS (SELECT * FROM information_schema.tables WHERE table_name = 'scratch') THEN
    DROP TABLE scratch;
    ALTER TABLE ships DROP rig, DROP COLUMN berth;
  END IF;
END main //
CREATE PROCEDURE unused() BEGIN DROP TABLE ships; END //
DELIMITER ;
CALL tidy();
ALTER TABLE ships MODIFY call_sign varchar(8) CHARACTER SET ascii NOT NULL UNIQUE;
CREATE UNIQUE INDEX one_each ON ships (tonnage);
ALTER TABLE ships RENAME INDEX one_each TO by_tonnage;
DROP INDEX by_tonnage ON ships;
