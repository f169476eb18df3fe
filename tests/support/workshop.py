"""A database that is awkward to write to, and plain SQLite as the oracle for it."""

import sqlite3
from contextlib import closing

import yaml

from tests.support.processes import cli, make_database

NOW = "2025-06-01 12:00:00"
SECRETS = ("SECRET", "7654", "password_hash", "salary")

SQL = '''
PRAGMA journal_mode = WAL;
CREATE TABLE teams (
  code TEXT PRIMARY KEY COLLATE NOCASE, title TEXT NOT NULL, founder_pin TEXT DEFAULT 'SECRET-new'
) WITHOUT ROWID;
CREATE TABLE people (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, email TEXT UNIQUE COLLATE NOCASE,
  team TEXT REFERENCES teams ON UPDATE CASCADE ON DELETE SET NULL,
  boss_id INTEGER REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
  password_hash TEXT NOT NULL DEFAULT 'SECRET-default' CHECK (password_hash <> name),
  salary INTEGER, photo BLOB, score REAL, last_update TEXT,
  initial TEXT GENERATED ALWAYS AS (substr(name, 1, 1)) STORED
);
CREATE TABLE "order lines" (
  person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
  "group" INTEGER NOT NULL, "it's ""so""" TEXT, qty INTEGER NOT NULL DEFAULT 1 CHECK (qty > 0),
  doubled INTEGER GENERATED ALWAYS AS (qty * 2) VIRTUAL, PRIMARY KEY (person_id, "group")
) WITHOUT ROWID;
CREATE TABLE parcels (
  label TEXT PRIMARY KEY, person_id INTEGER, "group" INTEGER, place INTEGER UNIQUE,
  FOREIGN KEY (person_id, "group") REFERENCES "order lines" ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE lockers (
  id INTEGER PRIMARY KEY, nickname TEXT, is_open INTEGER NOT NULL DEFAULT 1,
  holder_id INTEGER DEFAULT 1 REFERENCES people ON DELETE SET DEFAULT,
  parcel TEXT REFERENCES parcels ON DELETE RESTRICT
);
CREATE UNIQUE INDEX one_open_name ON lockers (lower(nickname) DESC) WHERE is_open;
CREATE TABLE badges (
  token TEXT PRIMARY KEY, person_id INTEGER REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
  colour TEXT
) WITHOUT ROWID;
CREATE TABLE scans (id INTEGER PRIMARY KEY, badge TEXT UNIQUE REFERENCES badges ON DELETE CASCADE);
CREATE TABLE old_hashes (person_id INTEGER, hash TEXT);
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, what TEXT, lines INTEGER);
CREATE TABLE notes (
  id INTEGER PRIMARY KEY, person_id INTEGER REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
  body TEXT, views INTEGER DEFAULT 0
);
CREATE VIRTUAL TABLE note_search USING fts5(body, content=notes, content_rowid=id);
CREATE VIEW lamp_notes AS SELECT rowid AS note_id FROM note_search WHERE note_search MATCH 'lamp';
CREATE VIEW team_sizes AS SELECT team, count(*) AS size FROM people GROUP BY team;

CREATE TRIGGER note_added AFTER INSERT ON notes BEGIN
  INSERT INTO note_search (rowid, body) VALUES (NEW.id, NEW.body);
  INSERT INTO events (what) VALUES ('note; ' || NEW.id); -- not only the index
END;
CREATE TRIGGER note_edited AFTER UPDATE OF body ON notes BEGIN
  INSERT INTO note_search (note_search, rowid, body) VALUES ('delete', OLD.id, OLD.body);
  INSERT INTO note_search (rowid, body) VALUES (NEW.id, NEW.body);
END;
CREATE TRIGGER IF NOT EXISTS main."note removed" AFTER DELETE ON notes BEGIN
  INSERT INTO "note_search" (note_search, rowid, body) VALUES ('delete', OLD.id, OLD.body);
END;

INSERT INTO teams VALUES ('red', 'Reds', 'SECRET-1'), ('blue', 'Blues', 'SECRET-2'),
  ('gold', 'Golds', 'SECRET-3');
CREATE TEMP TABLE n AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12) SELECT i FROM n;
INSERT INTO people (name, email, team, boss_id, password_hash, salary, photo, score, last_update)
SELECT char(64 + i) || 'nn', 'p' || i || '@x.org', iif(i % 2, 'RED', 'blue'),
  iif(i > 5, i - 3, NULL), 'SECRET-' || i, 76540 + i, iif(i % 2, x'00ff', NULL),
  iif(i = 3, 9e999, i / 4.0), '2024-01-01 09:00:00' FROM n;
INSERT INTO "order lines" SELECT i, g, 'line ' || i, g FROM n, (SELECT 1 AS g UNION SELECT 2);
INSERT INTO parcels SELECT 'P' || i, i, 1 + i % 2, i FROM n;
INSERT INTO lockers SELECT i, 'Box' || i, 1, 2 * i, iif(i = 1, 'P5', NULL) FROM n WHERE i < 5;
INSERT INTO badges SELECT 'SECRET-token-' || i, 1 + i / 2, 'grey' FROM n;
INSERT INTO scans VALUES (1, NULL);
INSERT INTO notes SELECT i, i, iif(i % 3, 'a desk', 'the lamp'), 0 FROM n;

CREATE TRIGGER touch AFTER UPDATE ON people BEGIN
  UPDATE people SET last_update = DATETIME('NOW') WHERE rowid = NEW.rowid;
END;
CREATE TRIGGER person_removed AFTER DELETE ON people BEGIN
  INSERT INTO events (what, lines)
  SELECT 'person ' || OLD.id, count(*) FROM "order lines" WHERE person_id = OLD.id;
  INSERT INTO old_hashes VALUES (OLD.id, OLD.password_hash);
END;
CREATE TRIGGER line_removed BEFORE DELETE ON "order lines" WHEN CASE OLD.qty WHEN 1 THEN 1 END BEGIN
  INSERT INTO events (what) VALUES ('line ' || OLD.person_id);
END;
CREATE TRIGGER picky BEFORE UPDATE OF name ON people BEGIN
  SELECT RAISE(ROLLBACK, 'Not that name.') WHERE NEW.name = 'Rollback';
  SELECT RAISE(IGNORE) WHERE NEW.name = 'Ignore';
  SELECT json_extract('{}', OLD.password_hash) WHERE NEW.name = 'Json';
END;
'''

HIDDEN = {"teams": "founder_pin", "people": "password_hash", "badges": "token"}
# Each is a declared action, and is run as it stands by the oracle.
STATEMENTS = {
    "rename_team": "UPDATE teams SET code = :team WHERE code = :other_team",
    "renumber": "UPDATE people SET id = :n WHERE id = :m",
    "replace_person": "REPLACE INTO people (name, email) VALUES (:name, :email)",
    "ignore_person": "INSERT OR IGNORE INTO people (name, email) VALUES (:name, :email)",
    "take_email": "UPDATE OR REPLACE people SET email = :email WHERE id = :n",
    "replace_locker": "REPLACE INTO lockers (nickname, holder_id) VALUES (:nickname, :n)",
    "add_to_line": 'INSERT INTO "order lines" (person_id, "group") VALUES (:n, :small) '
    "ON CONFLICT DO UPDATE SET qty = qty + 1",
    "regroup": 'UPDATE "order lines" SET "group" = "group" + 2 * :small WHERE person_id <= :n',
    "swap_places": [
        "UPDATE parcels SET place = -place WHERE place IN (:n, :m)",
        "UPDATE parcels SET place = :n + :m + place WHERE place < 0",
    ],
    "blink": ["INSERT INTO people (name) VALUES (:name)", "DELETE FROM people WHERE name = :name"],
    "set_extremes": "UPDATE people SET score = iif(:small = 1, 9e999, -9e999), "
    "photo = CAST(char(0, :n) AS BLOB) WHERE id = :n",
    "halve": 'UPDATE "order lines" SET qty = qty / 2.0 WHERE person_id = :n',
    "spell_quantity": 'UPDATE "order lines" SET qty = :name WHERE person_id = :n AND "group" = 1',
}
WHOLE_NUMBERS = ("n", "m", "small")
# A written tool cannot read a search index, whose own tables are not visible.
SEARCHED = ("note_search", "lamp_notes")


def as_list(statements):
    return [statements] if isinstance(statements, str) else statements


def parameters_of(statements):
    words = " ".join(as_list(statements)).translate(str.maketrans("(),", "   ")).split()
    return sorted({word[1:] for word in words if word[0] == ":"})


def add_workshop(home):
    """Returns the visible columns of each table and view. Each has a written tool, `all_N`."""
    cli(home, "add", "workshop", make_database(home.parent / "workshop.sqlite", SQL))
    with closing(sqlite3.connect(home / "databases/workshop/workshop.sqlite")) as stored:
        stored.execute("PRAGMA journal_mode = WAL")  # as if it had been mounted, and not copied
    path = home / "domains/workshop.yaml"
    spec = yaml.safe_load(path.read_text(encoding="utf-8"))
    visible = {}
    for name, table in spec["tables"].items():
        table |= {"hidden": name == "old_hashes", "write_tools": True}
        for column_name, column in table["columns"].items():
            column["hidden"] = HIDDEN.get(name) == column_name
            column["withheld"] = column_name == "salary"
        if not table["hidden"]:
            shown = [n for n, c in table["columns"].items() if not (c["hidden"] or c["withheld"])]
            visible[name] = shown
    spec["now"] = NOW
    spec["tools"] = {
        f"all_{number}": {"description": "All its rows.", "sql": select_all(name, columns)}
        for number, (name, columns) in enumerate(visible.items())
        if name not in SEARCHED
    }
    spec["actions"] = {
        name: {
            "description": "Runs its statements.",
            "parameters": {
                given: {"type": "integer" if given in WHOLE_NUMBERS else "string"}
                for given in parameters_of(statements)
            },
            "do": as_list(statements),
        }
        for name, statements in STATEMENTS.items()
    }
    path.write_text(yaml.safe_dump(spec, sort_keys=False), encoding="utf-8")
    return visible


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def select_all(table, columns):
    return f"SELECT {', '.join(map(quoted, columns))} FROM {quoted(table)}"


def private_copy():
    copy = sqlite3.connect(":memory:", isolation_level=None)
    copy.executescript(SQL)
    copy.execute("PRAGMA foreign_keys = ON")
    copy.create_function("datetime", 1, lambda _: NOW)
    return copy


def run_plainly(copy, statements, values):
    """Whether SQLite accepts them as one transaction."""
    copy.execute("BEGIN")
    try:
        for sql in as_list(statements):
            copy.execute(sql, values)
    except sqlite3.Error:
        copy.rollback()
        return False
    copy.commit()
    return True
