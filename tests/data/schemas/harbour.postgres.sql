-- Migrations of a harbour's database. harbour.mysql.sql and harbour.tsql.sql end at the same tables.
CREATE TABLE ports (no int PRIMARY KEY, name varchar(20) UNIQUE, depth int CHECK (depth > 0));
CREATE TABLE ships (id int PRIMARY KEY, home int, call_sign varchar(5), rig text, UNIQUE (home, rig));
CREATE TABLE scratch (id int PRIMARY KEY);
DO $$ BEGIN
  ALTER TABLE ships ADD CONSTRAINT at_home FOREIGN KEY (home) REFERENCES public.ports (no);
EXCEPTION WHEN duplicate_object THEN NULL;
END $$;
ALTER TABLE ports RENAME TO harbours;
ALTER TABLE harbours RENAME no TO id;
ALTER TABLE harbours RENAME COLUMN depth TO draught;
ALTER TABLE harbours DROP CONSTRAINT ports_name_key;
DO $body$
DECLARE
  wanted text := 'ALTER TABLE ships ADD tonnage int NOT NULL';
  seen int;
BEGIN
  SELECT count(*) INTO seen FROM ships;
  IF NOT EXISTS (
    SELECT 1 FROM information_schema.columns WHERE table_name = 'ships' AND column_name = 'tonnage'
  ) THEN
    EXECUTE wanted;
  END IF;
  IF to_regclass('ports') IS NOT NULL THEN
    DROP TABLE ships;
  ELSIF EXISTS (SELECT FROM pg_constraint WHERE conname = 'at_home') THEN
    DROP TABLE scratch;
  ELSE
    CREATE TABLE never (id int);
  END IF;
END $body$;
CREATE FUNCTION tidy() RETURNS void LANGUAGE plpgsql AS $$
BEGIN ALTER TABLE ships DROP rig; RETURN; DROP TABLE ships; END $$;
CREATE FUNCTION unused() RETURNS void LANGUAGE sql AS 'DROP TABLE ships';
SELECT * FROM tidy();
/* A comment /* in a comment */ DROP TABLE ships; */
ALTER TABLE ships ALTER call_sign TYPE varchar(8) USING upper(call_sign), ALTER call_sign SET NOT NULL;
CREATE UNIQUE INDEX one_each ON ships (tonnage);
CREATE UNIQUE INDEX ON ships (call_sign);
ALTER INDEX one_each RENAME TO by_tonnage;
DROP INDEX by_tonnage;
COMMENT ON COLUMN ships.tonnage IS 'Gross, and it''s whole.';
