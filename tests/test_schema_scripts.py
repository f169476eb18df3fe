"""Scripts and migrations, checked against what PostgreSQL and SQLite make of them."""

import json
import random
import re
import sqlite3
from contextlib import closing, suppress

import psycopg
import pytest

from mockiverse.authoring.schemas.reading import read_schema
from mockiverse.core.errors import InputError
from tests.support.catalogues import as_read, in_postgres, in_sqlite
from tests.support.needs import ROOT
from tests.support.postgres import postgres_server
from tests.support.processes import cli, plain_sql

HARBOUR = {
    dialect: ROOT / f"tests/data/schemas/harbour.{dialect}.sql"
    for dialect in ("postgres", "mysql", "tsql")
}
DOUBTS = "Did not follow|Assumed"
TYPES_AND_SCHEMAS = """
DO $$ BEGIN CREATE TYPE "public"."tide" AS ENUM('ebb', 'flood');
EXCEPTION WHEN duplicate_object THEN null; END $$;--> statement-breakpoint
DO LANGUAGE plpgsql 'BEGIN
  IF NOT EXISTS (SELECT 1 FROM pg_type WHERE typname = ''tide'') THEN CREATE TABLE no (a int); END IF;
END';
CREATE DOMAIN code AS varchar(4);
CREATE SCHEMA coast CREATE TABLE gauges (id serial PRIMARY KEY, state tide NOT NULL, tag code);
CREATE TABLE gauges (id int PRIMARY KEY, twin int REFERENCES coast.gauges, old tide);
CREATE TYPE mood AS ENUM ('calm');
CREATE TABLE readings (LIKE coast.gauges INCLUDING ALL, sea mood, CHECK (id > 0));
CREATE TABLE spares (note varchar(7)) INHERITS (readings);
ALTER TYPE tide ADD VALUE 'slack' BEFORE 'flood';
ALTER TYPE tide RENAME VALUE 'ebb' TO 'low';
ALTER TYPE tide RENAME TO water;
ALTER DOMAIN code SET NOT NULL;
DROP TYPE mood CASCADE;
ALTER TABLE readings ADD taken date NOT NULL;
CREATE TABLE totals AS SELECT g.id AS gauge, max(r.taken) AS latest, g.old, 'x'::varchar(3) AS mark
  FROM gauges g JOIN readings r USING (id) GROUP BY 1 WITH NO DATA;
CREATE UNIQUE INDEX by_gauge ON totals (gauge);
ALTER TABLE totals ADD PRIMARY KEY USING INDEX by_gauge;
SELECT * INTO archive FROM totals;
ALTER TABLE totals ADD partition int, ADD index int;
ALTER TABLE totals ALTER index SET NOT NULL;
CREATE TABLE states AS SELECT max(s) AS top, 'low'::water AS least
  FROM (SELECT old AS s FROM gauges UNION ALL SELECT NULL::water) AS every;
CREATE TEMP TABLE work AS SELECT 1 AS one;
ALTER TABLE archive SET SCHEMA coast;
ALTER SCHEMA coast RENAME TO shore;
SET search_path TO shore, public;
CREATE TABLE buoys (id int REFERENCES gauges, a_column_with_a_name_that_is_far_too_long_to_fit_in_the_key int UNIQUE);
ALTER TABLE buoys DROP CONSTRAINT buoys_a_column_with_a_name_that_is_far_too_long_to_fit_in_t_key;
CREATE SCHEMA gone;
CREATE TABLE gone.piers (id int PRIMARY KEY);
ALTER TABLE buoys ADD pier int REFERENCES gone.piers;
DROP SCHEMA gone CASCADE;
"""  # noqa: E501


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / name if len(files) == 1 else folder


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        server.create("harbour", HARBOUR["postgres"].read_text("utf-8"))
        yield server


@pytest.mark.parametrize("dialect", HARBOUR)
def test_blocks_renames_and_calls_end_where_postgresql_does(postgres, dialect):
    facts, notes, found = as_read(HARBOUR[dialect])
    assert not re.findall(f"(?:{DOUBTS}).*", notes)
    assert (found, facts) == (dialect, in_postgres(postgres, "harbour"))
    harbours, ships = read_schema(str(HARBOUR[dialect]), None, [])[2]
    assert ships.columns["tonnage"].comment == "Gross, and it's whole."
    assert "draught" in harbours.checks[0][0]


def test_types_schemas_and_copies_end_where_postgresql_does(postgres, tmp_path):
    facts, notes, _ = as_read(written(tmp_path, {"a.sql": TYPES_AND_SCHEMAS}))
    postgres.create("types", TYPES_AND_SCHEMAS)
    assert not re.findall(f"(?:{DOUBTS}).*", notes)
    assert facts == in_postgres(postgres, "types")


STEPS = [
    "CREATE TABLE {t} ({c} int PRIMARY KEY, {d} int NOT NULL)",
    "CREATE TABLE {t} ({c} int UNIQUE, {d} int REFERENCES {u} ({e}))",
    "CREATE TABLE IF NOT EXISTS {t} ({c} int, {d} int, {e} int, PRIMARY KEY ({c}, {d}))",
    "ALTER TABLE {t} ADD COLUMN {c} int",
    "ALTER TABLE {t} ADD {c} int REFERENCES {u} ({d})",
    "ALTER TABLE {t} RENAME TO {u}",
    "ALTER TABLE {t} RENAME COLUMN {c} TO {d}",
    "ALTER TABLE {t} DROP COLUMN {c}",
    "CREATE UNIQUE INDEX {t}_{d} ON {t} ({c}, {e})",
    "DROP INDEX {t}_{d}",
]
POSTGRES_STEPS = [
    *STEPS,
    "DROP TABLE {t} CASCADE",
    "ALTER TABLE {t} DROP {c} CASCADE",
    "ALTER TABLE {t} ADD UNIQUE ({c}), ADD CHECK ({d} > 0)",
    "ALTER TABLE {t} ADD PRIMARY KEY ({c})",
    "ALTER TABLE {t} ADD FOREIGN KEY ({c}) REFERENCES {u} ({d})",
    "ALTER TABLE {t} DROP CONSTRAINT {u}_pkey",
    "ALTER TABLE {t} DROP CONSTRAINT {t}_{c}_key",
    "ALTER TABLE {t} DROP CONSTRAINT {t}_{c}_fkey",
    "ALTER TABLE {t} DROP CONSTRAINT {t}_{c}_check",
    "ALTER TABLE {t} ALTER {c} DROP NOT NULL, ALTER {d} SET NOT NULL",
    "DO $$ BEGIN ALTER TABLE {t} ADD {c} varchar(3); "
    "EXCEPTION WHEN duplicate_column THEN NULL; END $$",
]


def accepted(steps, seed, execute, error):
    """A script of those random steps that the database took."""
    draw, script = random.Random(seed), ""
    for _ in range(250):
        t, u = draw.choices("pqrs", k=2)
        c, d, e = draw.sample("abcde", 3)
        step = draw.choice(steps).format(t=t, u=u, c=c, d=d, e=e)
        with suppress(error):
            execute(step)
            script += f"{step};\n"
    assert script.count("\n") > 25
    return script


@pytest.mark.parametrize("seed", range(6))
def test_random_migrations_end_where_postgresql_does(postgres, tmp_path, seed):
    with psycopg.connect(postgres.create(f"random{seed}", ""), autocommit=True) as connection:
        script = accepted(POSTGRES_STEPS, seed, connection.execute, psycopg.Error)
    facts, notes, _ = as_read(written(tmp_path, {"a.sql": script}))
    assert (facts, notes) == (in_postgres(postgres, f"random{seed}"), ""), script


@pytest.mark.parametrize("seed", range(6))
def test_random_migrations_end_where_sqlite_does(tmp_path, seed):
    with closing(sqlite3.connect(":memory:")) as connection:

        def execute(step):
            # SQLite takes a reference to what is not there, which no migration means to make.
            for table, column in re.findall(r"REFERENCES (\w) \((\w)", step):
                connection.execute(f"SELECT {column} FROM {table}")
            if found := re.search(r"(\w) DROP COLUMN (\w)", step):
                links = (fact[3:] for fact in in_sqlite(connection) if fact[0] == "link")
                if (found[1], (found[2],)) in links:
                    raise sqlite3.Error
            connection.execute(step)

        script = "PRAGMA foreign_keys = OFF;\n" + accepted(STEPS, seed, execute, sqlite3.Error)
        facts, notes, _ = as_read(written(tmp_path, {"a.sql": script}))
        assert (facts, notes) == (in_sqlite(connection), ""), script


UP = [
    "CREATE TABLE sheds (id int PRIMARY KEY);\n",
    "ALTER TABLE sheds RENAME TO barns;\n",
    "CREATE TABLE cows (id int PRIMARY KEY, lives_in int NOT NULL REFERENCES barns (id));\n",
]
DOWN = ["DROP TABLE sheds;\n", "ALTER TABLE barns RENAME TO sheds;\n", "DROP TABLE cows;\n"]
HALVES = {
    "goose": "-- +goose Up\n-- +goose StatementBegin\n{}-- +goose StatementEnd\n-- +goose Down\n{}",
    "dbmate": "-- migrate:up transaction:false\n{}\n-- migrate:down\n{}",
    "sql-migrate": "-- +migrate Up\n{}\n-- +migrate Down notransaction\n{}",
    "play": "# --- !Ups\n{}\n# --- !Downs\n{}",
    "node-pg-migrate": "-- Up Migration\n{}\n-- Down Migration\n{}",
    "tern": "{}\n---- create above / drop below ----\n{}",
    "mybatis": "-- // A change\n{}\n-- //@UNDO\n{}",
}
PAIRS = {
    "flyway": ("V{}__step.sql", "U{}__step.sql"),
    "flyway, with dots": ("V1.{}__step.sql", "undo/U1.{}__step.sql"),
    "golang-migrate": ("{}_step.up.sql", "{}_step.down.sql"),
    "underscores": ("{}_step_up.sql", "{}_step_down.sql"),
    "diesel": ("{}_step/up.sql", "{}_step/down.sql"),
    "prisma": ("{}_step/migration.sql", "{}_step/down.sql"),
    "yoyo": ("{}.scale_down.sql", "{}.scale_down.rollback.sql"),
}
NUMBERS = (1, 2, 10)


def layouts():
    steps = list(zip(NUMBERS, UP, DOWN, strict=True))
    for tool, form in HALVES.items():
        files = {f"{n}_step.sql": form.format(up, down) for n, up, down in steps}
        yield pytest.param(files, id=tool)
        if tool not in ("tern", "mybatis"):
            yield pytest.param({"all.sql": "".join(files.values())}, id=f"{tool}, joined")
    for tool, (forward, back) in PAIRS.items():
        files = {forward.format(n): up for n, up, _ in steps}
        yield pytest.param(files | {back.format(n): down for n, _, down in steps}, id=tool)
    names = ["make", "change", "add"]
    journal = json.dumps({"dialect": "sqlite", "entries": [{"tag": name} for name in names]})
    drizzle = {f"{name}.sql": up for name, up in zip(names, UP, strict=True)}
    yield pytest.param(drizzle | {"old.sql": DOWN[2], "meta/_journal.json": journal}, id="drizzle")
    sqitch = {f"deploy/{name}": up for name, up in drizzle.items()} | {"revert/add.sql": DOWN[2]}
    yield pytest.param(sqitch | {"sqitch.plan": "%project=a\n\n" + "\n".join(names)}, id="sqitch")
    baseline = {"V1__a.sql": UP[0], "B2__all.sql": UP[0] + UP[1], "V2__b.sql": UP[1]}
    yield pytest.param(baseline | {"R__cows.sql": UP[2]}, id="flyway, with a baseline")


@pytest.mark.parametrize("files", list(layouts()))
def test_migrations_are_followed_in_order_and_never_undone(tmp_path, files):
    facts, notes, _ = as_read(written(tmp_path, files))
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript("".join(UP))
        assert facts == in_sqlite(connection)
    assert not re.search(DOUBTS, notes)


def test_a_folder_of_migrations_is_added_with_no_flag(tmp_path):
    files = {f"{n}_step.sql": up for n, up in zip(NUMBERS, UP, strict=True)}
    folder = written(tmp_path / "farm", files | {"11_more.go": "", "README.md": "About"})
    done = cli(tmp_path / "home", "add", "farm", folder)
    assert "not SQL: 11_more.go" in " ".join(done.stdout.split())
    (database,) = (tmp_path / "home").rglob("farm.sqlite")
    housed = "SELECT count(*) > 0, count(*) = count(b.id) FROM cows LEFT JOIN barns b"
    assert plain_sql(database, f"{housed} ON b.id = lives_in") == [(1, 1)]

    written(folder, {"hens.csv": "id,eggs\n1,4\n"})
    assert "Added hens: 1 table, 1 row" in cli(tmp_path / "home", "add", "hens", folder).stdout


def test_migrations_for_several_databases_are_not_mixed(tmp_path):
    with pytest.raises(InputError, match="several databases: mysql and sqlite3"):
        as_read(written(tmp_path, {"mysql/1.sql": UP[0], "sqlite3/1.sql": UP[0]}))


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("FROBNICATE sheds", "`FROBNICATE sheds`: it is not understood"),
        ("CREATE WIDGET w", "it is not understood"),
        ("ALTER TABLE sheds ADD a int, SHUFFLE a", "`SHUFFLE a`: it is not understood"),
        ("ALTER TABLE sheds ADD a int NOT NULL SOMETIMES 3", "`SOMETIMES 3`"),
        ("ALTER TABLE sheds DROP id QUIETLY", "`DROP id QUIETLY`"),
        ("ALTER TABLE barns ADD a int", "there is no table barns"),
        ("ALTER TABLE sheds DROP CONSTRAINT odd", "no constraint or index odd"),
        ("ALTER TABLE barns ADD COLUMN IF NOT EXISTS a int", "there is no table barns"),
        ("CREATE UNIQUE INDEX IF NOT EXISTS i ON barns (a)", "there is no table barns"),
        ("DELETE FROM pg_enum WHERE enumlabel = 'x'", "the database's own tables"),
        (
            "DO $$ DECLARE s text; BEGIN IF a THEN s := 'DROP TABLE sheds'; "
            "ELSE s := 'SELECT 1'; END IF; EXECUTE s; END $$",
            "put together as it runs",
        ),
        ("CREATE TABLE sheds (a int)", "there is a table sheds already"),
        ("CREATE VIRTUAL TABLE notes USING fts5 (body)", "it does not list its columns"),
        ("CREATE TABLE b AS SELECT * FROM elsewhere", "cannot be worked out"),
        ("SELECT AddGeometryColumn('sheds', 'at', 4326, 'POINT', 2)", "does not define"),
        ("\\i more.sql\n", "a command to the database's client"),
        ("ROLLBACK", "what came before it was kept"),
        ("DO $$ BEGIN EXECUTE format('DROP TABLE %I', 'x'); END $$", "put together as it runs"),
        ("DO $$ BEGIN NULL; EXCEPTION WHEN OTHERS THEN DROP TABLE sheds; END $$", "after an error"),
        ("DO $$ BEGIN IF random() < 1 THEN ALTER TABLE sheds ADD a int; END IF; END $$", "Assumed"),
        ("CREATE TRIGGER t AFTER INSERT ON sheds BEGIN SELECT 1; DROP TABLE sheds", "has no END"),
    ],
)
def test_what_is_not_followed_is_reported_with_its_place(tmp_path, statement, said):
    files = {"1.sql": UP[0], "2.sql": f"/* Two\nlines */ SELECT 'and\nmore';\n{statement};"}
    _, notes, _ = as_read(written(tmp_path, files))
    assert said in notes
    assert re.search(rf"({DOUBTS})[\w ]* 2\.sql:4, `", notes)


def test_every_place_is_given_however_many_there_are(tmp_path):
    _, notes, _ = as_read(written(tmp_path, {"a.sql": UP[0] + "FROBNICATE;\n" * 40}))
    assert re.findall(r"a\.sql:(\d+)", notes) == [str(line) for line in range(2, 42)]


def test_a_spoilt_script_is_read_or_refused_and_never_crashes(tmp_path):
    draw, read = random.Random(0), 0
    scripts = [TYPES_AND_SCHEMAS, *(path.read_text("utf-8") for path in HARBOUR.values())]
    for _ in range(200):
        words = re.findall(r"\w+|\s+|.", draw.choice(scripts))
        for _ in range(5):
            start = draw.randrange(len(words))
            words[start : start + draw.randint(1, 5)] = draw.sample(words, draw.randint(0, 1))
        with suppress(InputError):
            read += bool(as_read(written(tmp_path, {"a.sql": "".join(words)})))
    assert read > 30


@pytest.mark.parametrize(
    "script",
    ["DO $$ " + "BEGIN " * 5000 + "$$", "GO\n" + "IF 1 = 1 " * 5000],
    ids=["blocks", "branches"],
)
def test_deep_nesting_is_refused(tmp_path, script):
    with pytest.raises(InputError, match="nested too deeply"):
        as_read(written(tmp_path, {"a.sql": script}))
