import json

import pytest
from jsonschema import validate

from mockiverse.core.errors import InputError
from mockiverse.core.yaml_files import read_yaml
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import make_database

pytestmark = pytest.mark.quick

STAFF = """
CREATE TABLE teams (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO teams VALUES (1, 'Red'), (2, 'Blue');
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, grp INTEGER, salary INTEGER, "on" TEXT);
INSERT INTO people VALUES (1, 'Ada', 1, 7001, 'x'), (2, 'Bo', 2, 7002, 'y');
CREATE VIEW payroll AS SELECT name, salary * 12 AS yearly FROM people;
CREATE VIEW richest AS SELECT name FROM payroll ORDER BY yearly DESC;
CREATE VIRTUAL TABLE lookup USING fts5(name, salary, content='people');
ALTER TABLE people ADD COLUMN yearly AS ("salary" * 12);
ALTER TABLE people ADD COLUMN daily AS (yearly / 365);
CREATE VIEW roll AS SELECT name FROM people;
"""
WITHHELD = "version: 1\ntables: {people: {columns: {salary: {withheld: true}}}}\n"


def with_file(home, text, **settings):
    make_database(home / "databases/staff/staff.sqlite", STAFF)
    (home / "domains").mkdir()
    (home / "domains/staff.yaml").write_text(text)
    return Local.open(home, "staff", **settings)


def with_tool(home, sql, **settings):
    return with_file(
        home,
        f"{WITHHELD}tools: {{mine: {{description: Mine., sql: {json.dumps(sql)}}}}}",
        **settings,
    )


def test_what_is_written_is_kept_and_the_rest_is_guessed(tmp_path):
    local = with_file(
        tmp_path,
        """
        version: 1
        tables:
          people:
            noun: clerk
            relations: {squad: {table: teams, columns: grp}}
            columns: {on: {hidden: true}}
        """,
    )
    assert local.rows("list_clerks_by_squad", squad_name="Blue") == [(2, "Bo")]
    assert local.rows("get_clerk_by_name", clerk_name="Ada") == [
        (1, "Ada", 1, 7001, 84012, 230, "Red")
    ]


def shop_tables(home, tables):
    make_database(
        home / "databases/shop/shop.sqlite",
        """
        CREATE TABLE buyers (ref TEXT, name TEXT, tier TEXT);
        INSERT INTO buyers VALUES ('a', 'Ada', 'gold'), ('b', 'Bo', NULL), ('c', 'Cy', NULL);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer_id TEXT);
        INSERT INTO orders VALUES (1, 'a'), (2, 'a'), (3, 'c');
        """,
    )
    (home / "domains").mkdir()
    (home / "domains/shop.yaml").write_text(json.dumps({"version": 1, "tables": tables}))
    return Local.open(home, "shop").catalogue.domain.schema().tables


@pytest.mark.parametrize(
    ("written", "expected"),
    [({}, (1, True)), ({"named_by": [], "columns": {"tier": {"sparse": False}}}, (0, False))],
)
def test_a_written_no_overrules_a_guess(tmp_path, written, expected):
    buyers = shop_tables(tmp_path, {"buyers": written})["buyers"]
    assert (len(buyers.named_by), buyers.columns["tier"].sparse) == expected


def test_a_new_table_is_related_to_the_written_key_of_a_finished_one(tmp_path):
    columns = {name: {"type": "text", "role": "detail"} for name in ("ref", "name", "tier")}
    (hop,) = shop_tables(tmp_path, {"buyers": {"key": "ref", "columns": columns}})["orders"].parents
    assert [(ours.name, theirs.name) for ours, theirs in hop.pairs] == [("buyer_id", "ref")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: a domain file is a mapping"),
        ("title: x", r"line 1 \(version\): Field required"),
        ("version: 3", "a newer Mockiverse"),
        ("version: 1\ntables:\n  a: [", "line 4: not valid YAML"),
        ("version: 1\ntitle: a\ntitle: b", "line 3: not valid YAML: title is given twice"),
        ("version: 1\ntables:\n  people:\n    nown: x", "line 4 .*did you mean noun"),
        ("version: 1\ntables:\n  peeple: {}", "line 3 .*Did you mean people"),
        (
            "version: 1\ntables:\n  people:\n    columns:\n      salry: {withheld: true}",
            "line 5 .*Did you mean salary",
        ),
        (
            "version: 1\ntables:\n  people:\n    columns:\n      id: {role: key}",
            "line 5 .*should be 'id'",
        ),
        (
            "version: 1\ntables:\n  people:\n    relations:\n      team: teams",
            "line 5 .*there is no team_id",
        ),
        ("version: 1\ntables:\n  people:\n    key: nobody", "line 4 .*there is no nobody"),
        ("version: 1\nconstants: " + "[" * 40 + "]" * 40, "nested more than 32"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        with_file(tmp_path, text).tools("dashboard")


def test_whatever_is_made_from_a_withheld_column_is_hidden(tmp_path):
    local = with_file(tmp_path, WITHHELD)
    assert list(local.catalogue.domain.schema().tables) == ["teams", "people", "roll"]
    assert local.rows("get_person_by_id", person_id=1) == [(1, "Ada", 1, "x")]
    assert "salar" not in json.dumps([tool.listing() for tool in local.catalogue.tools().values()])


def test_a_written_tool_runs_with_a_with_clause_and_a_comment(tmp_path):
    sql = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 3) SELECT "
        "count(*) FROM n, people; -- six"
    )
    assert with_tool(tmp_path, sql).rows("mine") == [(6,)]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT salary FROM people",
        "SELECT * FROM people",
        "SELECT name FROM people ORDER BY salary",
        "SELECT name FROM richest",
        "SELECT a.name FROM people AS a JOIN people AS b USING (salary)",
        "SELECT name FROM people NATURAL JOIN (SELECT 7001 AS salary)",
        "SELECT sql FROM sqlite_master",
        "SELECT name FROM pragma_table_info('people')",
        "DELETE FROM people",
        "SELECT 1; DROP TABLE people",
        "ATTACH ':memory:' AS other",
        "PRAGMA user_version",
        "SELECT :undeclared",
        'SELECT "nmae" FROM people',
        "SELECT people.name, teams.name FROM people, teams",
    ],
)
def test_a_written_tool_is_one_select_over_what_is_visible(tmp_path, sql):
    with pytest.raises(InputError, match=r"line 3 \(tools.mine\)"):
        with_tool(tmp_path, sql).tools("dashboard")


def test_an_endless_query_is_stopped(tmp_path):
    sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    assert with_tool(tmp_path, sql, query_timeout=0.05).refusal("mine")["code"] == "timeout"


def test_an_agent_is_not_told_what_is_wrong_with_the_file(tmp_path, caplog):
    error = with_tool(tmp_path, "SELECT salary FROM people").refusal("mine")
    assert error["code"] == "domain_unavailable"
    assert "salary" not in error["message"]
    assert "people.salary" in caplog.text


def test_the_published_schema_accepts_real_files(home):
    schema = json.loads((ROOT / "docs/domain.schema.json").read_text())
    for path in [*sorted(ROOT.glob("domains/*.yaml"))[::6], home / "domains/awkward.yaml"]:
        validate(read_yaml(path, as_json=True), schema)
