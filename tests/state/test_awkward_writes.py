"""Writes that the random ones do not reach."""

import json

import pytest
from jsonschema import Draft202012Validator

from mockiverse import Mockiverse
from tests.support.in_process import Local
from tests.support.processes import cli, make_database
from tests.tools.test_schemas import nodes

pytestmark = pytest.mark.quick

SQL = """
CREATE TABLE links (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES links ON DELETE CASCADE);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
INSERT INTO links SELECT i, nullif(i - 1, 0) FROM n;
CREATE INDEX links_by_parent ON links (parent_id);
CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, log TEXT);
INSERT INTO boats VALUES (1, 'Tern', 'Rough'), (2, 'Gull', 'Calm');
"""
MORE = """
tools:
  get_raw_log: {description: Its bytes., sql: SELECT hex(log) AS log FROM boats WHERE id = 1}
  list_names: {description: The boats' names., sql: SELECT name FROM boats ORDER BY id}
actions:
  put_boat:
    description: Add a boat, or replace the one that has its id.
    parameters:
      boat: {properties: {id: integer, name: {optional: true}}}
      stops:
        optional: true
        items:
          properties: {port: {enum: [Oban, 'The "Rock"']}, nights: {type: integer, default: 1}}
    do: ["INSERT OR REPLACE INTO boats (id, name) VALUES (:boat_id, :boat_name)"]
  stall:
    description: Change a row, and then never end.
    do:
      - UPDATE boats SET name = 'Stalled'
      - WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) AS n FROM n
  rename_boat:
    description: Give the first boat another name.
    do: ["UPDATE boats SET name = replace(name, 'T', 'F') WHERE id = 1"]
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("harbour") / "home"
    cli(home, "add", "harbour", make_database(home.with_name("harbour.db"), SQL))
    # As in a database that is mounted, since `add` would mend it.
    damage = "UPDATE boats SET log = CAST(x'41ff' AS TEXT) WHERE id = 1"
    make_database(home / "databases/harbour/harbour.sqlite", damage)
    with (home / "domains/harbour.yaml").open("a") as file:
        file.write(MORE)
    return home


@pytest.fixture(scope="module")
def world(home):
    with Mockiverse(home) as opened:
        yield opened


@pytest.fixture
def run(world):
    return world.start(domain="harbour", toolsets=["dashboard", "actions"])


def test_a_cascade_goes_hundreds_of_levels_down_and_past_its_limit_changes_nothing(run):
    assert run.call("delete_link", {"id": 1})["error"]["code"] == "too_large"
    assert run.changes() == []
    run.call("delete_link", {"id": 2801})
    assert run.call("count_links")["rows"] == [{"link_count": 2800}]


def test_text_that_is_not_utf8_keeps_its_bytes_when_another_cell_changes(run):
    run.call("rename_boat")
    assert [change["after"]["name"] for change in run.changes()] == ["Fern"]
    assert run.call("get_raw_log")["rows"] == [{"log": "41FF"}]


def test_a_write_that_times_out_changes_nothing_and_keeps_the_earlier_ones(home):
    harbour = Local.open(home, "harbour", query_timeout=2)
    harbour.call("rename_boat")
    assert harbour.refusal("stall")["code"] == "timeout"
    harbour.call("put_boat", boat={"id": 3, "name": "Auk"})
    assert harbour.rows("list_names") == [("Fern",), ("Gull",), ("Auk",)]


def test_an_action_that_may_replace_a_row_is_destructive(world):
    assert world.runtime.executor.catalogues.get("harbour").tools()["put_boat"].effect == "change"


@pytest.mark.parametrize("form", ["mcp", "openai", "openai-strict", "anthropic", "gemini"])
def test_nested_parameters_in_each_format(run, form):
    tools = (tool.get("function", tool) for tool in run.list_tools(format=form))
    tool = next(tool for tool in tools if tool["name"] == "put_boat")
    schema = tool.get("parameters") or tool.get("input_schema") or tool["inputSchema"]
    Draft202012Validator.check_schema(schema)
    is_valid = Draft202012Validator(schema).is_valid
    sent = {"boat": {"id": 3, "name": "Auk"}, "stops": [{"port": "Oban", "nights": 2}]}
    assert is_valid(sent)
    assert not is_valid(sent | {"stops": [{"port": "Oban", "nights": "two"}]})
    if form == "openai-strict":
        for node in (node for node in nodes(schema) if node.get("type") == "object"):
            assert (node["required"], node["additionalProperties"]) == (
                [*node["properties"]],
                False,
            )
        sent = {"boat": {"id": 3, "name": None}, "stops": [{"port": "Oban", "nights": None}]}
        assert is_valid(sent)
    if form == "gemini":
        assert "anyOf" not in json.dumps(schema)
    assert run.call("put_boat", sent)["rows"] == [{"status": "done"}]
