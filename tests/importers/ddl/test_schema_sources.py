"""Rows made up for a schema, which must load under that schema's own constraints."""

import json
import random
import re
import sqlite3
import subprocess
from contextlib import closing
from graphlib import TopologicalSorter

import duckdb
import psycopg
import pytest

from mockiverse.core.errors import InputError
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.recipe.build import build_database
from mockiverse.domains.spec import Reading
from mockiverse.importers.ddl import recipe_for
from tests.support.needs import ROOT, public_data, public_database
from tests.support.postgres import PASSWORD, postgres_server, programs
from tests.support.processes import cli, make_database, plain_sql

POSTGRES = (ROOT / "tests/data/schemas/postgres.sql").read_text("utf-8")
SQLITE = """
CREATE TABLE teams (id INTEGER PRIMARY KEY AUTOINCREMENT, name VARCHAR(12) NOT NULL UNIQUE);
CREATE TABLE sqlite_sequence(name,seq);
CREATE TABLE players (
  id INTEGER PRIMARY KEY, team INT NOT NULL REFERENCES TEAMS, "key" VARCHAR(9),
  side TEXT NOT NULL CHECK (side IN ('left', 'it''s; odd')), age INT CHECK (age BETWEEN 30 AND 33)
);
CREATE TRIGGER logged AFTER INSERT ON players BEGIN
  INSERT INTO teams (name) SELECT CASE WHEN 1 THEN 'x' END WHERE 0; SELECT 1;
END;
CREATE VIEW veterans AS SELECT * FROM players;
"""
MYSQL = r"""
/*!40101 SET NAMES utf8mb4 */;
# A team's players
DROP TABLE IF EXISTS `players`;
CREATE TABLE `players` (
  `id` int unsigned NOT NULL AUTO_INCREMENT, `team` int NOT NULL COMMENT 'it\'s (theirs',
  key varchar(9) CHARACTER SET latin1 DEFAULT NULL, `side` enum('left','it''s; odd') NOT NULL,
  `age` tinyint DEFAULT NULL, PRIMARY KEY (`id`), KEY `team` (`team`), KEY name (`key`(3)),
  CONSTRAINT `fk` FOREIGN KEY (`team`) REFERENCES `teams` (`id`) ON DELETE CASCADE,
  CONSTRAINT `ck` CHECK (((`age` >= 30) and (`age` <= 33)))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`%`*/ /*!50003 TRIGGER `logged` AFTER INSERT ON `players`
FOR EACH ROW BEGIN IF 1 THEN INSERT INTO teams VALUES (1); END IF; END */;;
DELIMITER ;
CREATE TABLE `teams` (`id` int NOT NULL, `name` varchar(12) NOT NULL) ENGINE=InnoDB;
ALTER TABLE `teams` ADD PRIMARY KEY (`id`), ADD UNIQUE KEY `name` (`name`);
/*!50001 CREATE ALGORITHM=UNDEFINED */ /*!50001 VIEW `veterans` AS select 1 */;
"""
SQL_SERVER = """
SET ANSI_NULLS ON
GO
CREATE TYPE [dbo].[Label] FROM [nvarchar](12) NOT NULL
GO
IF NOT EXISTS (SELECT * FROM sys.objects WHERE name = N'teams') BEGIN
CREATE TABLE [dbo].[teams]([id] [int] IDENTITY(1,1) NOT NULL, [name] [dbo].[Label],
 CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY]
) ON [PRIMARY] END
CREATE TABLE [dbo].[players]([id] [int] PRIMARY KEY, [team] [int] NOT NULL,
 [key] [nvarchar](9) NULL, [side] [nvarchar](max) NOT NULL, [age] [tinyint] NULL,)
CREATE UNIQUE NONCLUSTERED INDEX [name] ON [dbo].[teams] ([name] ASC)
GO
ALTER TABLE [dbo].[players] WITH CHECK ADD CONSTRAINT [FK] FOREIGN KEY([team])
REFERENCES [dbo].[teams] ([id])
ALTER TABLE [dbo].[players] CHECK CONSTRAINT [FK]
ALTER TABLE [dbo].[players] ADD CONSTRAINT [DF] DEFAULT ((31)) FOR [age]
ALTER TABLE [dbo].[players] ADD CHECK (([side]=N'left' OR [side]=N'it''s; odd')),
 CHECK (([age]>=(30) AND [age]<(34)))
GO
CREATE TRIGGER [logged] ON [players] AFTER INSERT AS
SET NOCOUNT ON; CREATE TABLE never (id int); INSERT INTO teams VALUES (1)
GO
CREATE VIEW [veterans] AS SELECT * FROM players
"""
MIGRATIONS = """
CREATE TABLE clubs (no int PRIMARY KEY, name text, old int);
CREATE TABLE gone (id int);
CREATE TABLE players (id int PRIMARY KEY, team int CONSTRAINT one UNIQUE REFERENCES clubs (no));
CREATE TABLE gone_too (id int);
DROP TABLE IF EXISTS gone, public.gone_too CASCADE;
ALTER TABLE clubs RENAME TO teams;
ALTER TABLE teams RENAME COLUMN no TO id;
ALTER TABLE teams DROP COLUMN old, ALTER name TYPE varchar(12), ADD UNIQUE (name);
CREATE TYPE hand AS ENUM ('left');
ALTER TYPE hand ADD VALUE 'it''s; odd';
ALTER TABLE players DROP CONSTRAINT one, ADD COLUMN key varchar(9), ADD side hand NOT NULL,
  ADD COLUMN IF NOT EXISTS age int CHECK (age > 29 AND age <= 33);
CREATE TABLE IF NOT EXISTS players (id int PRIMARY KEY);
CREATE TRIGGER logged AFTER INSERT ON players EXECUTE FUNCTION log();
CREATE OR REPLACE VIEW veterans AS SELECT 1;
"""


def script(folder, text, encoding="utf-8"):
    path = folder / "schema.sql"
    path.write_text(text, encoding, newline="")
    return path


def made(source, folder, seed=0, scale=1, **reading):
    """The database, the notes and the dialect, by way of the domain file."""
    notes, file, database = [], folder / "made.yaml", folder / "made.sqlite"
    spec, dialect = recipe_for(str(source), Reading(**reading), notes)
    write_spec(spec, file)
    database.unlink(missing_ok=True)
    read = DomainFile.read(file)
    build_database(read, with_defaults(read, read.spec), database, seed, scale)
    return database, " ".join(notes), dialect


def tables_of(database):
    names = plain_sql(database, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return sorted(name for (name,) in names if not name.startswith("sqlite_"))


def load_into_sqlite(ddl, database):
    with closing(sqlite3.connect(":memory:")) as target:
        target.executescript(ddl.replace("CREATE TABLE sqlite_sequence(name,seq);", ""))
        for table in tables_of(database):
            rows = plain_sql(database, f'SELECT * FROM "{table}"')
            assert rows, table
            marks = ", ".join("?" * len(rows[0]))
            target.executemany(f'INSERT INTO "{table}" VALUES ({marks})', rows)
            for place, name, kind, *_ in target.execute(f'PRAGMA table_info("{table}")'):
                if size := re.search(r"CHAR\((\d+)", kind):  # which SQLite does not enforce
                    assert max(len(row[place] or "") for row in rows) <= int(size[1]), name
        assert target.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        server.create("original", POSTGRES)
        yield server


@pytest.mark.parametrize("form", ["script", "dump", "url"])
def test_the_rows_load_into_postgresql(postgres, tmp_path, form):
    source = postgres.url("original")
    if form == "script":
        source = script(tmp_path, POSTGRES)
    elif form == "dump":
        dump = subprocess.check_output([programs() / "pg_dump", source], text=True)
        source = script(tmp_path, dump)
    database, notes, dialect = made(source, tmp_path, seed=len(form), scale=len(form) / 4)
    assert (dialect, "big_orders" in notes) == ("postgres", True)
    assert not re.findall("may (?:break|repeat).*", notes)
    assert ("COPY statements were not read" in notes) == (form == "dump")
    recipe = (tmp_path / "made.yaml").read_text("utf-8")
    assert PASSWORD not in recipe
    assert "What the user may do; it's checked." in recipe

    parents = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" NOT IN (?1, \'staff\')'
    needs = {t: [p for (p,) in plain_sql(database, parents, [t])] for t in tables_of(database)}
    assert len(needs) == 10
    with psycopg.connect(postgres.create(form, POSTGRES)) as connection:
        connection.execute("SET CONSTRAINTS ALL DEFERRED")
        for table in TopologicalSorter(needs).static_order():
            rows = plain_sql(database, f'SELECT * FROM "{table}"')
            assert rows, table
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
    assert postgres.run(form, "SELECT count(DISTINCT status) FROM orders") == [(3,)]


@pytest.mark.parametrize(
    ("text", "encoding", "dialect"),
    [
        (SQLITE, "utf-8", "sqlite"),
        (SQLITE.lower().replace("\n", "\r\n"), "utf-8-sig", "sqlite"),
        (MYSQL + "-- café", "cp1252", "mysql"),
        (SQL_SERVER.replace("\n", "\r\n"), "utf-16", "tsql"),
        (SQL_SERVER.lower(), "utf-8", "tsql"),
        (MIGRATIONS, "utf-8", "postgres"),
    ],
    ids=["sqlite", "lower case", "mysqldump", "sql server", "lower case t-sql", "migrations"],
)
def test_each_databases_script_gives_the_same_constraints(tmp_path, text, encoding, dialect):
    database, notes, found = made(script(tmp_path, text, encoding), tmp_path)
    assert (found, tables_of(database)) == (dialect, ["players", "teams"])
    assert "triggers: logged." in notes
    assert "views: veterans." in notes
    assert not re.search("INSERT|Hid|Inferred", notes)
    load_into_sqlite(SQLITE, database)
    spread = "SELECT count(DISTINCT side), count(DISTINCT age), count(*) > 20 FROM players"
    assert plain_sql(database, spread) == [(2, 4, 1)]


@pytest.mark.parametrize("kind", ["sqlite", "duckdb", "sql"])
def test_no_row_is_read_and_what_is_left_out_is_not_written(tmp_path, kind):
    sql = """
    CREATE TABLE people (id INT PRIMARY KEY, name TEXT, pay INT CHECK (pay > 7), age INT CHECK (age < 9));
    CREATE TABLE vault (id INT PRIMARY KEY);
    INSERT INTO people VALUES (1, 'Zebedee', 8, 1);
    """  # noqa: E501
    source = tmp_path / f"source.{kind}"
    if kind == "duckdb":
        duckdb.connect(source).execute(sql).close()
    else:
        make_database(source, sql) if kind == "sqlite" else source.write_text(sql)
    options = ["--schema-only", "--exclude=vault", "--exclude=*.PAY"]
    done = cli(tmp_path / "home", "add", "mine", source, *options)
    assert "Added mine: 1 table, 200 rows" in done.stdout
    assert ("INSERT or COPY statements were not read" in done.stdout) == (kind == "sql")
    (database,) = (tmp_path / "home").rglob("mine.sqlite")
    assert not re.search(b"Zebedee|pay|vault", database.read_bytes())
    assert plain_sql(database, "SELECT max(age) FROM people") == [(8,)]


def test_the_rows_are_believable_where_nothing_is_declared(tmp_path):
    sql = """
    CREATE TABLE countries (id int, name text, code char(2));
    CREATE TABLE customers (id int, first_name text, last_name text, email text, phone text,
                            city text, country_id int);
    CREATE TABLE orders (id int, cust_id int, status text, order_date date, shipped_date date,
                         total decimal(8, 2));
    CREATE TABLE order_lines (id int, order_id int, unit_price decimal(6, 2), quantity int);
    """
    database, notes, _ = made(script(tmp_path, sql), tmp_path)
    assert "orders.cust_id to customers" in notes

    def only(select):
        return set(plain_sql(database, select))

    homes = "SELECT name, code FROM customers JOIN countries c ON c.id = country_id WHERE city = "
    assert only(homes + "'Munich'") == {("Germany", "DE")}
    for last, email, phone in only("SELECT last_name, email, phone FROM customers"):
        assert re.fullmatch(rf"[a-z]+\.{last.lower()}\d+@example\.(com|org|net)", email)
        assert phone is None or re.fullmatch(r"\+\d\d? [\d ]{10,13}", phone)
    assert only("SELECT shipped_date > order_date FROM orders") == {(1,), (None,)}
    assert ("delivered",) in only("SELECT status FROM orders")
    lines = "SELECT sum(unit_price * quantity) FROM order_lines WHERE order_id = orders.id"
    assert only(f"SELECT abs(total - ({lines})) < 0.005 FROM orders") == {(1,)}
    assert max(only("SELECT count(*) FROM orders GROUP BY cust_id")) > (20,)


def test_checks_and_formulas_of_other_kinds_are_kept_to(tmp_path):
    sql = """
    CREATE TABLE boxes (id INTEGER PRIMARY KEY, side INT CHECK (side % 7 = 3 AND side > 600),
      maker TEXT, kind TEXT CHECK (kind IS NULL OR upper(kind) IN ('S', 'L')),
      lid TEXT CHECK (instr(lid, 'q') = 4),
      label TEXT GENERATED ALWAYS AS (upper(maker) || '-' || id) STORED,
      digest TEXT GENERATED ALWAYS AS (hex(maker)) STORED);
    CREATE TABLE logs (id INTEGER PRIMARY KEY, object_id INT NOT NULL,
      object_type TEXT NOT NULL CHECK (object_type = 'crate' OR object_type = 'box'));
    """
    database, notes, _ = made(script(tmp_path, sql), tmp_path)
    assert "Hid" not in notes
    assert "boxes.lid is null, to keep to" in notes
    assert "boxes.digest is null: its formula" in notes
    load_into_sqlite(re.sub("GENERATED.*STORED", "", sql), database)
    facts = "count(DISTINCT side) > 5, count(DISTINCT kind), min(label = upper(maker) || '-' || id)"
    assert plain_sql(database, f"SELECT {facts}, count(digest) FROM boxes") == [(1, 2, 1, 0)]
    logged = "SELECT DISTINCT object_type, object_id IN (SELECT id FROM boxes) FROM logs"
    assert plain_sql(database, logged) == [("box", 1)]


def test_values_that_would_break_a_constraint_are_not_served(tmp_path):
    sql = """
    CREATE TABLE boxes (id int PRIMARY KEY, lid text NOT NULL, is_main boolean NOT NULL, size int,
      seal text NOT NULL GENERATED ALWAYS AS (md5(lid)) STORED, CHECK (is_sturdy(id, lid)));
    CREATE UNIQUE INDEX one_main ON boxes (is_main) WHERE is_main;
    """
    home = tmp_path / "home"
    assert "Hid boxes.lid: no values" in cli(home, "add", "mine", script(tmp_path, sql)).stdout
    (row,) = json.loads(cli(home, "call", "mine", "get_box_by_id", '{"box_id": 1}').stdout)["rows"]
    assert set(row) == {"id", "size"}


@pytest.mark.parametrize(
    ("text", "reading", "message"),
    [
        ("SELECT 1;", {}, "creates no table"),
        ("\nCREATE TABLE a (id int;\nCREATE TABLE b (id int);", {}, r"\( on line 2 is never"),
        ("CREATE TABLE a (b text DEFAULT 'x);", {}, "' on line 1 is never closed"),
        ("CREATE TABLE a " + "(" * 300, {}, "more than 200 brackets"),
        ("CREATE TABLE a (b int);", {"sample": 3}, "--scale"),
        ("CREATE TABLE a (b int);", {"exclude": ["c"]}, "matches nothing"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, text, reading, message):
    with pytest.raises(InputError, match=message):
        made(script(tmp_path, text), tmp_path, **reading)


NAMES = "name title email city country code status price quantity year start_date end_date n row"
NAMES += " first_name last_name created_at is_open notes phone in Größe place today a-b"
NOUNS = "customers orders order_lines countries cities genres products stores staff things"
TYPES = {
    "INT": ["{} > 0", "{} BETWEEN -9 AND 400", "{} IN (2, 3, 5)", "{} >= 1000", "{} <> 0"],
    "DECIMAL(6, 2)": ["{} > 0", "{} < 50", "{} BETWEEN 0.5 AND 90.5", "{} <= -1"],
    "VARCHAR(3)": ["length({}) = 3", "{} IN ('a', 'b', 'c')", "{0} = upper({0})"],
    "VARCHAR(14)": ["length({}) >= 6", "{} GLOB 'X[0-9][0-9][0-9][0-9]*'", "{} <> ''"],
    "TEXT": ["{} IN ('x', 'y')", "{} LIKE 'a%'", "{} NOT IN ('pending', 'Rock')"],
    "DATE": ["{} >= '2024-06-01'", "{} < '2010-01-01'"],
    "TIMESTAMP": ["{} > '2026-01-01'", "{} <= '2022-01-01'"],
    "BOOLEAN": ["{} IN (0, 1)"],
}
PAIRED = ["{} < {}", "{} >= {}", "{} <> {}", "{} IS NULL OR {} IS NULL"]


def random_schema(draw):
    tables, statements = draw.sample(NOUNS.split(), draw.randint(1, 4)), []
    for table in tables:
        kinds = {f'"{n}"': draw.choice(list(TYPES)) for n in draw.sample(NAMES.split(), 5)}
        links = {f"link{n}_id": draw.choice(tables) for n in range(draw.randint(0, 3))}
        parts = ["id INTEGER PRIMARY KEY"]
        for name, kind in kinds.items():
            check = f" CHECK ({draw.choice(TYPES[kind]).format(name)})" * (draw.random() < 0.4)
            parts.append(f"{name} {kind}{draw.choice(['', ' NOT NULL'])}{check}")
        parts += [
            f"{n} INT{draw.choice(['', ' NOT NULL'])} REFERENCES {t}" for n, t in links.items()
        ]
        for _ in range(draw.randint(0, 2)):
            columns = draw.sample([*kinds, *links, *links], draw.randint(1, 3))
            parts.append(f"UNIQUE ({', '.join(dict.fromkeys(columns))})")
        first, *others = draw.choice([kinds, links or kinds]).items()
        for name in [name for name, kind in others if kind == first[1]][:1]:
            parts.append(f"CHECK ({draw.choice(PAIRED).format(first[0], name)})")
        statements.append(f"CREATE TABLE {table} ({', '.join(parts)});")
    return "PRAGMA foreign_keys = OFF;\n" + "\n".join(statements)


def check_random_schema(seed, folder, scale):
    """Whether every constraint was understood. One that was not must have a column hidden."""
    ddl = random_schema(random.Random(seed))
    database, notes, _ = made(script(folder, ddl), folder, seed, scale)
    spec = DomainFile.read(folder / "made.yaml").spec
    statements = ddl.splitlines()
    for place, statement in enumerate(statements[1:], 1):
        columns = spec.tables[statement.split()[2]].columns
        for name in (name for name, column in columns.items() if column.hidden):
            assert f".{name}: no values" in notes
            for rule in re.findall(r"(?:CHECK|UNIQUE) \((?:[^()]|\([^()]*\))*\)", statement):
                if re.search(rf"\b{name}\b", rule):
                    statements[place] = statements[place].replace(rule, "CHECK (1)")
    load_into_sqlite("\n".join(statements), database)
    return statements == ddl.splitlines()


def test_random_schemas_get_rows_that_keep_to_them(tmp_path):
    understood = [
        check_random_schema(seed, tmp_path, 1.5) for seed in [*range(16), 25, 75, 98, 222]
    ]
    assert sum(understood) >= 8  # hiding everything would pass the rest


@pytest.mark.parametrize(
    "columns",
    [
        "a INT NOT NULL REFERENCES staff, b INT NOT NULL REFERENCES staff, c INT NOT NULL UNIQUE "
        "REFERENCES products, UNIQUE (a, b), CHECK (a >= b)",
        "closed_at DECIMAL(6, 2) NOT NULL, b DECIMAL(6, 2) UNIQUE, CHECK (closed_at < b)",
        "a DATE UNIQUE, b DATE UNIQUE CHECK (b < '2010-01-01'), CHECK (b >= a)",
        "a DATE, b DATE CHECK (b < '2010-01-01'), c INT REFERENCES staff, UNIQUE (a, c), "
        "UNIQUE (b, c), CHECK (b >= a)",
        "created_at TIMESTAMP NOT NULL, b TIMESTAMP NOT NULL UNIQUE, c INT REFERENCES products, "
        "sent_at TIMESTAMP NOT NULL UNIQUE, closed_at DATE CHECK (closed_at < '2010-01-01')",
    ],
    ids=[
        "parents shrink with the scale",
        "numbers in order",
        "dates in order",
        "per parent",
        "long past",
    ],
)
def test_unique_values_do_not_run_out(tmp_path, columns):
    ddl = "CREATE TABLE staff (id INTEGER PRIMARY KEY); CREATE TABLE products (id INT PRIMARY KEY);"
    ddl += f"CREATE TABLE things (id INTEGER PRIMARY KEY, {columns});"
    for seed, scale in [(0, 0.3), (1183, 0.3), (1, 5)]:
        load_into_sqlite(ddl, made(script(tmp_path, ddl), tmp_path, seed, scale)[0])


def test_postgresql_accepts_the_texts_made_for_its_patterns(postgres, tmp_path):
    patterns = [r"^(AB|CD)-\d{4}(/[xyz])?$", r"^[^ @]+@[^ @]+\.org$", "^[a-f0-9]{128}$", "^[A-C]$"]
    patterns += [r"^(\w\w)-\1$", "^[[:upper:]]{2}#[[:digit:]]+$", r"^\?\S+$"]
    checks = [f"c{n} text NOT NULL CHECK (c{n} ~ '{regex}')" for n, regex in enumerate(patterns)]
    checks += ["pin text UNIQUE CHECK (pin ~ '^[0-9]+$') CHECK (length(pin) = 9)"]
    ddl = f"CREATE TABLE codes (id int PRIMARY KEY, {', '.join(checks)});"
    database, notes, _ = made(script(tmp_path, ddl), tmp_path)
    assert not notes
    rows = plain_sql(database, "SELECT * FROM codes")
    with psycopg.connect(postgres.create("patterns", ddl)) as connection:
        connection.cursor().executemany(f"INSERT INTO codes VALUES ({', '.join(['%s'] * 9)})", rows)
    spread = "count(DISTINCT pin), count(DISTINCT left(c0, 2)), count(DISTINCT c3)"
    assert postgres.run("patterns", f"SELECT {spread} FROM codes") == [(200, 2, 3)]


@public_data
@pytest.mark.parametrize("name", ["chinook", "sakila"])
def test_a_public_schema_alone_gives_tasks_that_verify(tmp_path, name):
    select = "SELECT sql FROM sqlite_master WHERE sql NOT NULL AND type != ?"
    ddl, kept = (
        "".join(f"{sql};\n" for (sql,) in plain_sql(public_database(name), select, [without]))
        for without in ("", "trigger")
    )
    home = tmp_path / "home"
    cli(home, "add", "mine", script(tmp_path, ddl))
    (database,) = home.rglob("mine.sqlite")
    assert tables_of(database) == tables_of(public_database(name))
    load_into_sqlite(kept, database)
    cli(home, "tasks", "generate", "--domain=mine", "--count=12")
    assert len(json.loads(cli(home, "tasks", "list", "--json").stdout)) == 12
    cli(home, "tasks", "verify")
