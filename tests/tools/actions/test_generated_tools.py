"""The generated write tools keep what the database and the domain file declare."""

import json

import pytest

from mockiverse import Mockiverse
from tests.support.needs import public_data, public_database
from tests.support.processes import cli
from tests.support.shop import add_shop


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    home = add_shop(tmp_path_factory.mktemp("generated") / "home", more="")
    with Mockiverse(add_shop(home, "ruled")) as world:
        yield world


@pytest.fixture
def run(shop):
    return shop.start(domain="shop", toolsets=["slot", "dashboard", "actions"])


def summary(run):
    return [
        (c["table"], *c["key"].values(), bool(c["before"]), bool(c["after"])) for c in run.changes()
    ]


def test_a_new_row_gets_its_id_its_defaults_and_its_triggers(run):
    (ticket,) = run.call("create_ticket", {"subject": "Lid", "customer_id": "2"})["rows"]
    assert ticket == {
        "id": 31,
        "customer_id": 2,
        "subject": "Lid",
        "priority": "low",
        "comment_count": 0,
    }
    for _ in range(2):
        run.call("create_comment", {"ticket_id": 31})
    assert run.changes()[0] == {
        "table": "tickets",
        "key": {"id": 31},
        "before": None,
        "after": ticket | {"comment_count": 2},
    }


def test_foreign_keys_take_their_actions(run):
    run.call("delete_ticket", {"id": 1})
    assert summary(run) == [
        ("tickets", 1, True, False),
        *(("comments", n, True, False) for n in (1, 2)),
    ]
    run.call("delete_customer", {"id": 11})
    assert [c["after"]["customer_id"] for c in run.changes()[4:]] == [None, None]


def test_autoincrement_never_gives_an_id_again(run):
    for expected in (13, 14):
        (row,) = run.call("create_customer", {"name": "New"})["rows"]
        assert row["id"] == expected
        run.call("delete_customer", {"id": expected})
    assert run.changes() == []


@pytest.mark.parametrize(
    ("tool", "arguments", "code", "words"),
    [
        (
            "update_customer",
            {"id": 1, "email": "C2@EXAMPLE.COM"},
            "rule_violation",
            "has this email",
        ),
        ("update_customer", {"id": 1, "balance": -1}, "rule_violation", "balance >= 0"),
        ("update_customer", {"id": 1, "password_hash": "x"}, "unknown_argument", "no argument"),
        ("update_customer", {"id": 1, "joined_at": "soon"}, "invalid_argument", "a time such as"),
        ("update_customer", {"id": 1, "clear": ["name"]}, "invalid_argument", "Each item of clear"),
        ("update_customer", {"id": 1}, "missing_argument", "at least one field"),
        ("update_customer", {"id": 99, "name": "x"}, "not_found", "no customer with the id 99"),
        ("update_ticket", {"id": 1, "subject": ""}, "rule_violation", "A ticket needs a subject."),
        ("create_comment", {"ticket_id": 99}, "rule_violation", "refers to no ticket"),
        ("delete_customer", {"id": 1}, "rule_violation", "payments still refers"),
    ],
)
def test_a_refused_call_changes_nothing(run, tool, arguments, code, words):
    error = run.call(tool, arguments)["error"]
    assert (error["code"], words in error["message"]) == (code, True), error
    assert run.changes() == []


def test_a_time_is_stored_as_its_column_spells_it_and_a_cell_can_be_cleared(run):
    sent = {"id": 1, "joined_at": "2025-03-01T12:00+02:00", "clear": ["email"]}
    (row,) = run.call("update_customer", sent)["rows"]
    assert (row["joined_at"], row["email"]) == ("2025-03-01 10:00:00", None)


def test_no_secret_is_shown_or_stored(shop, run, tmp_path):
    seen = [run.list_tools(), run.call("update_customer", {"id": 1, "name": "Ada"})]
    seen += [run.call("delete_customer", {"id": 12}), run.changes()]
    assert len(run.changes()) == 2
    assert "password" not in json.dumps(seen)
    store = shop.runtime.executor.store.location.path
    assert all(b"SECRET" not in path.read_bytes() for path in store.parent.iterdir())


def test_reads_see_the_changes_and_a_handle_keeps_its_revision(shop, run):
    def count(handle, of=run):
        sent = {"data_label": handle, "key_name": "priority", "condition": "equal_to"}
        return of.call("filter_data", sent | {"value": "urgent"})

    def table(of=run):
        return of.call("get_data", {"tool_universe_id": "tickets"})["handle"]

    first = table()
    run.call("update_ticket", {"id": 1, "priority": "urgent"})
    second = table()
    run.call("update_ticket", {"id": 2, "priority": "urgent"})
    assert [count(handle)["num_records"] for handle in (first, second, table())] == [0, 1, 2]
    assert run.call("list_tickets_by_priority", {"priority": "urgent"})["num_records"] == 2
    other = shop.start(domain="shop", toolsets=["slot", "dashboard", "actions"])
    assert count(table(other), other)["num_records"] == 0
    assert count(second, other)["error"]["code"] == "unknown_handle"
    assert "error" in other.call("list_tickets_by_priority", {"priority": "urgent"})


def test_a_table_that_an_action_writes_has_no_generated_tool(shop):
    names = {tool["name"] for tool in shop.start(domain="ruled", toolsets=["actions"]).list_tools()}
    generated = {
        f"{verb}_{noun}"
        for verb in ("create", "update", "delete")
        for noun in ("ticket", "comment")
    }
    assert names == {"refund_payment", "spend", *generated}


def assert_examples_succeed(home, name):
    """Returns the tools that have none."""
    tools = json.loads(cli(home, "tools", name, "--toolset=actions", "--json").stdout)
    with Mockiverse(home) as world:
        for tool in (tool for tool in tools if tool["example"] is not None):
            run = world.start(domain=name, toolsets=["actions"])
            assert "rows" in run.call(tool["name"], tool["example"]), tool["name"]
            assert run.changes(), tool["name"]
    return [tool["name"] for tool in tools if tool["example"] is None]


def test_the_examples_of_awkward_tables_succeed(home):
    lacking = assert_examples_succeed(home, "awkward")
    empty_tables = ["update_cell", "update_vacancy"]
    assert [tool for tool in lacking if not tool.startswith("delete_")] == empty_tables


@public_data
@pytest.mark.parametrize("name", ["chinook", "sakila", "superhero"])
def test_the_examples_of_public_databases_succeed(tmp_path, name):
    cli(tmp_path / "home", "add", name, public_database(name))
    lacking = assert_examples_succeed(tmp_path / "home", name)
    # Each of Sakila's films has its one text already.
    assert all(tool.startswith(("delete_", "create_film_text")) for tool in lacking), lacking
