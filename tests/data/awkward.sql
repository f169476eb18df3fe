-- Everything that has broken a tool like this one. Add each new fault here.

CREATE TABLE "[eu] sales" (id INTEGER PRIMARY KEY, region TEXT, amount REAL);
INSERT INTO "[eu] sales" VALUES (1, 'north', 10.5), (2, 'north', 4.5), (3, 'south', 1);

CREATE TABLE "chef's ""best""" (id INTEGER PRIMARY KEY, "dish's name" TEXT, "a:b" INTEGER);
INSERT INTO "chef's ""best""" VALUES (1, 'Soup', 7), (2, 'Stew', 9);

CREATE TABLE "order" ("index" INTEGER PRIMARY KEY, "group" TEXT);
INSERT INTO "order" VALUES (1, 'a'), (2, 'a'), (3, 'b');

CREATE TABLE "2024/q1.csv" (id INTEGER PRIMARY KEY, total REAL);
INSERT INTO "2024/q1.csv" VALUES (1, 2.5), (2, 3.5);

CREATE TABLE 顧客 (id INTEGER PRIMARY KEY, 名前 TEXT, 住所 TEXT, Größe INTEGER);
INSERT INTO 顧客 VALUES (1, '山田', '東京', 170), (2, '佐藤', '東京', 165), (3, '鈴木', '大阪', 180);

CREATE TABLE "2024" ("1st" INTEGER, "%" TEXT);
INSERT INTO "2024" VALUES (4, 'x'), (6, 'x');

CREATE TABLE flight (id INTEGER PRIMARY KEY, "from" TEXT, "class" TEXT, "gate-no" TEXT);
INSERT INTO flight VALUES (1, 'LIS', 'eco', 'A1'), (2, 'LIS', 'biz', 'A1'), (3, 'OPO', 'eco', 'B2');

CREATE TABLE price (
    id INTEGER PRIMARY KEY, "Unit Price" REAL, unit_price REAL, "unit-price" REAL, "limit" TEXT,
    "offset" TEXT
);
INSERT INTO price VALUES (1, 1, 10, 100, 'low', 'p'), (2, 2, 20, 200, 'low', 'p'), (3, 3, 30, 300, 'high', 'q');

CREATE TABLE parcel (id INTEGER PRIMARY KEY, sku TEXT, note TEXT, weight REAL);
INSERT INTO parcel VALUES
    (9007199254740992, '12345', '[1]', 9e999),
    (9007199254740993, '00501', 'second', -9e999),
    (5, 'X-1', CAST(x'636166e9' AS TEXT), 2.5);

CREATE TABLE attachment (id INTEGER PRIMARY KEY, content BLOB, body TEXT);
INSERT INTO attachment VALUES (1, x'00ff10', 'short'), (2, zeroblob(5000000), hex(zeroblob(20000)));

CREATE TABLE stock (id INTEGER PRIMARY KEY, qty INTEGER);
INSERT INTO stock VALUES (1, 3), (2, ''), (3, 'lots'), (4, 2.5);

CREATE TABLE cell (region TEXT, code TEXT, remark TEXT, PRIMARY KEY (region, code));
INSERT INTO cell
SELECT r.column1, c.column1, hex(zeroblob(3000))
FROM (VALUES ('r1'), ('r2'), ('r3')) AS r, (VALUES ('a'), ('a,b'), ('b')) AS c;

CREATE VIRTUAL TABLE notes USING fts5(body);
INSERT INTO notes VALUES ('first note');
CREATE TABLE notes_archive (id INTEGER PRIMARY KEY, body TEXT);
INSERT INTO notes_archive VALUES (1, 'old note');

CREATE TABLE old (id INTEGER);
CREATE VIEW broken AS SELECT * FROM old;
DROP TABLE old;

CREATE TABLE owner (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO owner VALUES (1, 'Ada'), (2, '<img src=x onerror=alert(1)>');
CREATE TABLE pet (id INTEGER PRIMARY KEY, name TEXT, a REFERENCES gone (id), owner_id REFERENCES OWNER);
INSERT INTO pet VALUES (1, 'Rex', 1, 1), (2, 'Tom', 1, 2), (3, 'Stray', 1, 99);
CREATE TABLE visit (
    id INTEGER PRIMARY KEY, region TEXT, code TEXT, FOREIGN KEY (region, code) REFERENCES cell
);
INSERT INTO visit VALUES (1, 'r1', 'a,b'), (2, 'r1', 'b'), (3, 'r2', 'a,b');

CREATE TABLE vacancy (id INTEGER PRIMARY KEY, status TEXT, salary REAL, untyped);

CREATE TABLE review (id INTEGER PRIMARY KEY, level INTEGER, mood TEXT);
INSERT INTO review VALUES (1, 1, 'sad'), (2, 5, 'glad'), (3, 5, NULL), (4, 3, 'glad');

CREATE TABLE measurements_taken_on_the_northern_assembly_line_x (
    id INTEGER PRIMARY KEY,
    temperature_at_the_outlet_of_the_boiler_a REAL,
    temperature_at_the_outlet_of_the_boiler_b REAL,
    owner_id INTEGER REFERENCES owner
);
INSERT INTO measurements_taken_on_the_northern_assembly_line_x VALUES (1, 1.5, 2.5, 1), (2, 3.5, 4.5, 2);

ANALYZE;
