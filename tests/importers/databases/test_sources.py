"""`add` from PostgreSQL, DuckDB and other databases; and leaving out, sampling and refreshing."""

import json
import sqlite3
from contextlib import closing

import duckdb
import pytest

from mockiverse import Mockiverse
from mockiverse.core.database_urls import parse_url
from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Reading
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.databases.duckdb_file import open_duckdb
from mockiverse.importers.databases.server import open_server
from mockiverse.tasks.suites import Suites
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.needs import PUBLIC, public_data
from tests.support.postgres import PASSWORD
from tests.support.processes import cli, make_database, plain_sql
from tests.support.sameness import assert_like_chinook

pytestmark = pytest.mark.quick

SHOP = """
CREATE TABLE staff (
    id INTEGER PRIMARY KEY, name TEXT, ssn TEXT, boss_id INTEGER REFERENCES staff (id)
);
CREATE TABLE orders (
    region TEXT, number INTEGER, total INTEGER, seller_id INTEGER REFERENCES staff (id),
    PRIMARY KEY (region, number)
);
CREATE TABLE parcels (
    id INTEGER PRIMARY KEY, region TEXT, number INTEGER,
    FOREIGN KEY (region, number) REFERENCES orders (region, number)
);
CREATE TABLE audit_log (entry TEXT);
CREATE VIEW payroll AS SELECT name, ssn FROM staff;
INSERT INTO audit_log VALUES ('private-entry');
"""
SHOP += "".join(
    f"INSERT INTO staff VALUES ({n}, 'S{n}', 'private-{n}', {n - 1 if n % 8 != 1 else 'NULL'});"
    for n in range(1, 41)
)
SHOP += "".join(
    f"INSERT INTO orders VALUES ('R{n % 3}', {n}, {n * 7}, {40 - n % 40});" for n in range(60)
)
SHOP += "".join(
    f"INSERT INTO parcels VALUES ({60 - n}, 'R{n % 3}', {n});" for n in range(59, -1, -1)
)

TYPES = r"""
CREATE TYPE mood AS ENUM ('calm', 'cross');
CREATE DOMAIN price AS numeric(8, 2);
CREATE TABLE things (
    id uuid PRIMARY KEY, exact numeric, price price, span interval, seen timestamptz, day date,
    sizes int[], moods mood[], mood mood, extra jsonb, ratio float8, small real, is_on boolean,
    raw bytea, code char(5), fee money, "100% ""odd"" :name" text
);
INSERT INTO things VALUES
    ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 12345678901234567890.10, 4.50, '1 mon 2 days 3 hours',
     '2024-03-01 12:00:00+02', 'infinity', '{1,2}', '{calm,cross}', 'calm', '7', 'NaN', 0.1, true,
     '\x00ff', '007', 12.5, 'x'),
    ('00000000-0000-0000-0000-000000000001', 2.5, NULL, NULL, NULL, '2024-02-29', '{}', NULL,
     'cross', '{"a": []}', 'Infinity', NULL, false, NULL, NULL, NULL, NULL);
CREATE TABLE parts (thing_id uuid REFERENCES things, name text);
INSERT INTO parts VALUES ('00000000-0000-0000-0000-000000000001', 'lid');
CREATE SCHEMA sales; CREATE SCHEMA care;
CREATE TABLE sales.account (id int PRIMARY KEY, total int); INSERT INTO sales.account VALUES (1, 5);
CREATE TABLE care.account (id int PRIMARY KEY REFERENCES sales.account, email text);
INSERT INTO care.account VALUES (1, 'a@example.com');
CREATE TABLE visits (day date) PARTITION BY RANGE (day);
CREATE TABLE visits_2024 PARTITION OF visits FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
INSERT INTO visits VALUES ('2024-05-05');
"""


@pytest.fixture(scope="module", params=["sqlite", "duckdb", "postgres"])
def shop(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.db"
    if request.param == "postgres":
        return request.getfixturevalue("postgres").create("shop", SHOP)
    if request.param == "duckdb":
        with closing(duckdb.connect(path)) as connection:
            connection.execute(SHOP)
        return str(path)
    return str(make_database(path, SHOP))


def add(home, source, **options):
    flags = {name: options.pop(name) for name in ("force", "refresh") if name in options}
    added = add_domain(
        Home(home), "mine", Addition(str(source), reading=Reading(**options), **flags)
    )
    return Local.open(home, "mine"), added


def every_byte(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@public_data
def test_chinook_in_postgresql_gives_what_its_sqlite_file_gives(postgres, tmp_path):
    script = (PUBLIC / "data/samples/chinook/chinook_postgresql.sql").read_text("utf-8")
    url = postgres.create("chinook", script.partition("\\c chinook;")[2])
    done = cli(tmp_path / "home", "add", "mine", url)
    assert "Added mine: 11 tables, 15,607 rows" in done.stdout
    assert PASSWORD.encode() not in every_byte(tmp_path) + (done.stdout + done.stderr).encode()
    local = Local.open(tmp_path / "home", "mine")
    select = "SELECT * FROM customer ORDER BY customer_id"
    assert plain_sql(local.database, select) == postgres.run("chinook", select)
    assert_like_chinook(local, tmp_path / "original")


def test_postgresqls_own_types_schemas_and_partitions(postgres, tmp_path):
    url = postgres.create("types", TYPES)
    local, _ = add(tmp_path, url)
    key = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
    (thing,) = local.call("get_thing_by_id", thing_id=key)["rows"]
    assert thing == {
        "id": key,
        "exact": "12345678901234567890.10",
        "price": 4.5,
        "span": "P1M2DT3H",
        "seen": "2024-03-01 10:00:00+00:00",
        "day": "infinity",
        "sizes": "[1,2]",
        "moods": '["calm","cross"]',
        "mood": "calm",
        "extra": "7",
        "ratio": "NaN",
        "small": 0.1,
        "is_on": 1,
        "raw": {"$base64": "AP8="},
        "code": "007",
        "fee": 12.5,
        '100% "odd" :name': "x",
    }
    table = local.table("things")
    for name in ("id", "exact", "span", "seen", "sizes", "moods", "extra", "ratio", "code"):
        found = local.call(
            "filter_data", data_label=table, key_name=name, value=thing[name], condition="equal_to"
        )
        assert found["num_records"] == 1, name
    tables = local.catalogue.domain.spec().tables
    assert set(tables) == {"things", "parts", "sales.account", "care.account", "visits"}
    assert [link.table for link in tables["care.account"].relations.values()] == ["sales.account"]
    assert local.rows("count_visits") == [(1,)]
    check_dashboard(local, may_be_empty=["ratio"])  # it has no finite value
    sampled, _ = add(tmp_path, url, force=True, tables=["things", "parts"], sample=1)
    assert plain_sql(sampled.database, "SELECT mood FROM things") == [("cross",)]


def test_a_table_that_may_not_be_read_is_named_and_can_be_left_out(postgres, tmp_path):
    grants = (
        f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT (id, name) ON staff TO guest"
    )
    postgres.create("guarded", SHOP + grants)
    url = postgres.url("guarded", "guest")
    with pytest.raises(InputError, match=r"permission denied.*--exclude staff"):
        add(tmp_path, url, tables=["staff"])
    local, _ = add(tmp_path, url, tables=["staff"], exclude=["*.ssn", "staff.boss_id"])
    assert local.rows("count_staff_members") == [(40,)]


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgres://tester:wrong-secret@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgresql://tester@127.0.0.1:{port}/postgres?password=wrong-secret", "authentication"),
        ("postgresql://tester:wrong@secret@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://tester:wrong-secret@127.0.0.1:port/postgres", "not a database URL"),
        ("nosuch://tester:wrong-secret@127.0.0.1:{port}/x", "no driver for nosuch"),
    ],
)
def test_a_failed_connection_is_explained_without_the_password(postgres, tmp_path, url, message):
    said = cli(tmp_path, "add", "mine", url.format(port=postgres.port), status=2).stderr
    assert message in said
    assert "secret" not in said
    assert [path.name for path in tmp_path.iterdir()] == [".cache"]


@pytest.mark.parametrize("url", ["sqlite://shop.db", "postgresql:///shop?port=first", "a+b+c://"])
def test_a_url_that_its_driver_does_not_take_is_bad_input(tmp_path, url):
    with pytest.raises(InputError, match="cannot be read"):
        add(tmp_path, url)


def test_duckdbs_keys_may_be_declared_in_another_letter_case(tmp_path):
    with closing(duckdb.connect(tmp_path / "pets.duckdb")) as connection:
        connection.execute("""
            CREATE TABLE People (ID INT PRIMARY KEY);
            CREATE TABLE pets (
                Tag INT, fed INT, PRIMARY KEY (tag), FOREIGN KEY (FED) REFERENCES people (id)
            )
        """)
    with open_duckdb(tmp_path / "pets.duckdb") as opened:
        pets = next(table for table in opened.tables if table.name == "pets")
    assert (pets.key, pets.foreign_keys) == (["Tag"], [ForeignKey(["fed"], "People", ["ID"])])


def test_duckdbs_own_types(tmp_path):
    with closing(duckdb.connect(tmp_path / "types.duckdb")) as connection:
        connection.execute("""
            CREATE TABLE things AS SELECT 1 AS id, 12345678901234567890.10::DECIMAL(30, 2) AS exact,
                4.5::DECIMAL(8, 2) AS price, 0.1::FLOAT AS small, 'NaN'::DOUBLE AS ratio,
                TIMESTAMPTZ '2024-03-01 12:00:00+02' AS seen, INTERVAL 36 HOUR AS span,
                [1, 2] AS sizes, {'a': 1} AS extra, 18446744073709551615::UBIGINT AS big
        """)
    before = every_byte(tmp_path)
    local, _ = add(tmp_path / "home", f"duckdb:///{tmp_path}/types.duckdb")
    assert plain_sql(local.database, "SELECT * FROM things") == [
        (
            *(1, "12345678901234567890.10", 4.5, 0.1, "NaN", "2024-03-01 10:00:00+00:00"),
            *("P1DT12H", "[1,2]", '{"a":1}', "18446744073709551615"),
        )
    ]
    assert (tmp_path / "types.duckdb").read_bytes() == before


def test_a_database_of_another_dialect_is_read_through_sqlalchemy(tmp_path):
    source = make_database(tmp_path / "shop.db", SHOP)
    with open_server(parse_url(f"sqlite:///{source}")) as opened:
        tables = {table.name: table for table in opened.tables}
        assert tables["parcels"].foreign_keys == [
            ForeignKey(["region", "number"], "orders", ["region", "number"])
        ]
        found = tables["orders"].find(["total"], ["region", "number"], [("R1", 4), ("R1", 5)])
        assert (list(found), tables["payroll"].is_view) == ([[(28,)]], True)


def test_what_is_left_out_is_never_copied(shop, tmp_path):
    local, added = add(tmp_path, shop, exclude=["*.SSN", "audit_*"])
    assert b"private" not in every_byte(tmp_path)
    assert set(local.catalogue.domain.spec().tables) == {"staff", "orders", "parcels"}
    assert added.notes == [
        "Skipped the views payroll. `--table` can name one.",
        "Left out audit_log, payroll.ssn, staff.ssn.",
    ]
    assert add(tmp_path, shop, refresh=True)[1].notes == added.notes
    assert b"private" not in every_byte(tmp_path)
    local, _ = add(tmp_path / "view", shop, tables=["payroll"])
    assert plain_sql(local.database, "SELECT count(ssn) FROM payroll") == [(40,)]
    with pytest.raises(InputError, match=r"--exclude ssn matches nothing. Did you mean \w+\.ssn"):
        add(tmp_path, shop, force=True, exclude=["ssn"])


def test_a_sample_keeps_relations_whole(shop, tmp_path):
    local, _ = add(tmp_path, shop, sample=3)
    tables = ("parcels", "orders", "staff")
    sizes = [plain_sql(local.database, f"SELECT count(*) FROM {name}")[0][0] for name in tables]
    assert sizes[:2] == [3, 3]
    assert 3 < sizes[2] <= 20
    assert plain_sql(local.database, "PRAGMA foreign_key_check") == []
    assert len(plain_sql(local.database, "PRAGMA foreign_key_list(parcels)")) == 2


def test_a_sample_follows_relations_that_were_only_inferred(tmp_path):
    with closing(duckdb.connect(tmp_path / "bare.duckdb")) as connection:
        connection.execute("""
            CREATE TABLE customers AS SELECT range AS id, 'C' || range AS name FROM range(100);
            CREATE TABLE orders AS SELECT range AS id, 99 - range AS customer_id FROM range(100)
        """)
    local, _ = add(tmp_path / "home", tmp_path / "bare.duckdb", sample=2)
    assert plain_sql(local.database, "SELECT id FROM customers ORDER BY id") == [(98,), (99,)]
    assert [path.name for path in local.database.parent.glob("*.sqlite*")] == ["mine.sqlite"]


def test_a_refresh_keeps_the_file_names_stale_tasks_and_leaves_runs_scorable(tmp_path):
    home, source = tmp_path / "home", make_database(tmp_path / "shop.db", SHOP)
    add(home, source)
    file = home / "domains/mine.yaml"
    edited = f"# Mine!\n{file.read_text().replace('noun: staff member', 'noun: clerk')}"
    file.write_text(edited)
    generate = ("tasks", "generate", "--domain=mine", "--count=3", "--kind=selection")
    cli(home, *generate)
    ids = [task["id"] for task in json.loads(cli(home, "tasks", "list", "--json").stdout)]
    with Mockiverse(home) as world:
        for task in Suites(Home(home)).of_domain("default", "mine"):
            run = world.start(task.id, label="before")
            run.answer(follow_gold(run, task.turns[0]))
    assert add(home, source, refresh=True)[1].stale_tasks == {}

    make_database(source, "UPDATE orders SET total = total + 1; ALTER TABLE staff ADD desk TEXT")
    printed = cli(home, "add", "mine", source, "--refresh").stdout
    assert all(task_id in printed for task_id in ids)
    assert "New in the source, and now served: staff.desk" in printed
    assert file.read_text() == edited
    assert Local.open(home, "mine").rows("count_clerks") == [(40,)]
    cli(home, *generate)
    scored = json.loads(cli(home, "score", "--label=before", "--json", cwd=tmp_path).stdout)
    assert [verdict["passed"] for verdict in scored["runs"]] == [True] * 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DROP TABLE audit_log", "the database has no table audit_log"),
        ("UPDATE orders SET total = 'lots' WHERE number = 3", "set `type: mixed`"),
    ],
)
def test_a_refresh_that_does_not_fit_the_file_changes_nothing(tmp_path, change, message):
    home, source = tmp_path / "home", make_database(tmp_path / "shop.db", SHOP)
    before = add(home, source)[0].database.read_bytes()
    with closing(sqlite3.connect(source)) as connection:
        connection.executescript(change)
    with pytest.raises(InputError, match=message):
        add(home, source, refresh=True)
    assert Local.open(home, "mine").database.read_bytes() == before
