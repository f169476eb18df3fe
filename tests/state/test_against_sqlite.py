"""Random writes and reads of many runs, on two workers, against plain SQLite on private copies."""

import json
import os
import random
from collections import Counter
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from mockiverse import Mockiverse
from mockiverse.core.values import plain
from tests.support import workshop
from tests.support.needs import on_both_stores
from tests.support.processes import SHARED_STORES, cli, serving
from tests.support.transports import start_run
from tests.support.workshop import quoted, select_all

RUNS = 8
STEPS = int(os.environ.get("MOCKIVERSE_TEST_STEPS", "600"))
# Each table's noun, its key, and the columns that a caller may set.
GENERATED = {
    "teams": ("team", ["code"], ["title"]),
    "people": ("person", ["id"], ["name", "email", "team", "boss_id", "score"]),
    "order lines": ("order_line", ["person_id", "group"], ['it\'s "so"', "qty"]),
    "parcels": ("parcel", ["label"], ["person_id", "group", "place"]),
    "lockers": ("locker", ["id"], ["nickname", "is_open", "holder_id", "parcel"]),
    "notes": ("note", ["id"], ["person_id", "body", "views"]),
}
REQUIRED = {"teams": ["title"], "people": ["name"], "lockers": ["nickname"]}
VALUES = {
    ("code", "team", "other_team"): ["red", "RED", "blue", "Blue", "gold", "jade"],
    ("title", 'it\'s "so"', "body"): ["a lamp", "a desk", "O'Neil; --", "żółć", "007"],
    ("name",): ["Ann", "Zoe", "Yan", "Rollback", "Ignore", "Json"],
    ("email",): ["p1@x.org", "P2@X.ORG", "p9@x.org", "new@x.org", "NEW@x.org"],
    ("id", "boss_id", "person_id", "holder_id", "place", "views", "n", "m"): range(1, 16),
    ("group", "small"): [1, 2],
    ("qty",): [0, 1, 3],
    ("score",): [0.1, -2.5, 3],
    ("label", "parcel"): ["P1", "P2", "P5", "P8", "P20"],
    ("nickname",): ["box1", "BOX2", "Box9", "box9"],
    ("is_open",): [True, False],
}
CHOICES = {name: values for names, values in VALUES.items() for name in names}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    home = tmp_path_factory.mktemp("workshop") / "home"
    visible = workshop.add_workshop(home)
    tools = json.loads(cli(home, "tools", "workshop", "--json").stdout)
    return SimpleNamespace(home=home, visible=visible, tools=tools)


def draw_write(draw):
    """A tool, its arguments, and the statements and values that should do the same."""
    if draw.random() < 0.5:
        tool, statements = draw.choice(list(workshop.STATEMENTS.items()))
        values = {name: draw.choice(CHOICES[name]) for name in workshop.parameters_of(statements)}
        return tool, values, statements, values
    table, (noun, key, others) = draw.choice(list(GENERATED.items()))
    verb = draw.choice(["create", "update", "update", "delete"])
    given = [] if verb == "delete" else draw.sample(others, draw.randint(1, min(3, len(others))))
    if verb == "create":
        given, key = [*dict.fromkeys([*given, *REQUIRED.get(table, ()), *key])], []
        given = [name for name in given if name != "id"]
    cells = {name: draw.choice(CHOICES[name]) for name in (*given, *key)}
    where = " AND ".join(f"{quoted(name)} = ?" for name in key)
    sql = {
        "create": f"INSERT INTO {quoted(table)} ({', '.join(map(quoted, given))}) "
        f"VALUES ({', '.join('?' * len(given))})",
        "update": f"UPDATE {quoted(table)} SET {', '.join(f'{quoted(n)} = ?' for n in given)} "
        f"WHERE {where}",
        "delete": f"DELETE FROM {quoted(table)} WHERE {where}",
    }[verb]
    arguments = {name.replace('it\'s "so"', "it_s_so"): value for name, value in cells.items()}
    return f"{verb}_{noun}", arguments, sql, list(cells.values())


def rows_of(copy, sql, values=()):
    return plain(copy.execute(sql, values).fetchall())


def bag(rows):
    """In any order, and with 2.0 as 2, since a chain's column has one type of number."""
    whole = ([int(c) if isinstance(c, float) and c % 1 == 0 else c for c in row] for row in rows)
    return Counter(map(json.dumps, whole))


class Mirrored:
    """A run, with a private copy to which the same is done."""

    def __init__(self, workers, prepared, draw, seen):
        self.workers, self.prepared, self.draw, self.seen = workers, prepared, draw, seen
        self.id = start_run(workers[0], "workshop", ["slot", "sel", "dashboard", "actions"])
        self.copy, self.handles = workshop.private_copy(), []

    def send(self, tool, arguments):
        reply = self.draw.choice(self.workers).post(f"/runs/{self.id}/tools/{tool}", json=arguments)
        assert reply.status_code < 500, (tool, arguments, reply.text)
        assert not any(secret in reply.text for secret in workshop.SECRETS), reply.text
        return reply.json()

    def rows(self, tool, **arguments):
        result = self.send(tool, arguments)
        assert "rows" in result, (tool, arguments, result)
        return [list(row.values()) if isinstance(row, dict) else row for row in result["rows"]]

    def write(self):
        tool, arguments, statements, values = draw_write(self.draw)
        before = self.copy.total_changes
        is_accepted = workshop.run_plainly(self.copy, statements, values)
        error = self.send(tool, arguments).get("error", {})
        code = error.get("code")
        if code == "not_found":
            assert is_accepted, (tool, arguments)
            assert self.copy.total_changes == before, (tool, arguments)
        else:
            assert (code is None) == is_accepted, (tool, arguments, error)
        self.seen[code or tool] += 1

    def read_written(self):
        for number, (table, columns) in enumerate(self.prepared.visible.items()):
            if table not in workshop.SEARCHED and self.draw.random() < 0.3:
                expected = rows_of(self.copy, select_all(table, columns))
                assert self.rows(f"all_{number}") == expected, table

    def read_dashboard(self):
        tools = [t for t in self.prepared.tools if (t.get("sql") or "").startswith("SELECT")]
        tool = self.draw.choice(tools)
        expected = rows_of(self.copy, tool["sql"], tool["example"])
        assert self.rows(tool["name"], **tool["example"]) == expected, tool["name"]

    def start_chain(self):
        table, columns = self.draw.choice(list(self.prepared.visible.items()))
        handle = self.send("get_data", {"tool_universe_id": table})["handle"]
        self.handles.append((handle, columns, rows_of(self.copy, select_all(table, columns))))
        self.read_handle(self.handles[-1])

    def read_handle(self, made=None):
        """It keeps the rows as they were when it was made."""
        if self.handles:
            handle, columns, expected = made or self.draw.choice(self.handles)
            found = self.rows("retrieve_data", data_label=handle, key_name=columns, limit=-1)
            assert bag(found) == bag(expected), columns

    def filter_a_join(self):
        bound = self.draw.randint(1, 12)
        handle = self.send("get_data", {"tool_universe_id": "notes,people"})["handle"]
        sent = {"data_label": handle, "key_name": "people_id", "value": bound}
        sql = "SELECT count(*) FROM notes JOIN people ON people.id = person_id WHERE people.id > ?"
        found = self.send("select_data_greater_than", sent)["num_records"]
        assert [[found]] == rows_of(self.copy, sql, [bound])

    def check_changes(self, changes):
        """The original rows, less each `before` and with each `after`, are those of the copy."""
        assert not any(secret in json.dumps(changes) for secret in workshop.SECRETS)
        stored = self.prepared.visible.keys() - {*workshop.SEARCHED, "team_sizes"}
        assert {change["table"] for change in changes} <= stored
        with closing(workshop.private_copy()) as original:
            for table in stored:
                sql = select_all(table, self.prepared.visible[table])
                rows = bag(rows_of(original, sql))
                for side, apply in (("before", rows.subtract), ("after", rows.update)):
                    apply(bag(c[side].values() for c in changes if c["table"] == table and c[side]))
                assert rows == bag(rows_of(self.copy, sql)), table


@on_both_stores
def test_every_result_is_that_of_a_private_copy(prepared, copy_of, back_end):
    home = copy_of(prepared.home)
    draw, seen = random.Random(f"{back_end} {STEPS}"), Counter()
    database = home / "databases/workshop/workshop.sqlite"
    original, beside = database.read_bytes(), set(database.parent.iterdir())
    with ExitStack() as stack:
        workers = [stack.enter_context(serving(home)) for _ in range(2)]
        world = stack.enter_context(Mockiverse(home, trace_store=SHARED_STORES.get(home)))
        runs = [Mirrored(workers, prepared, draw, seen) for _ in range(RUNS)]
        runs[0].send("create_team", {"code": "red", "title": "Taken"})
        (scratch,) = (home / ".cache/indexes/workshop").glob("scratch-*")
        copied = scratch.read_bytes()
        steps = {"write": 12, "read_written": 2, "read_dashboard": 3}
        steps |= {"start_chain": 1, "read_handle": 1, "filter_a_join": 0.5}
        for number, step in enumerate(draw.choices(list(steps), list(steps.values()), k=STEPS)):
            getattr(draw.choice(runs[-RUNS:]), step)()
            if number % 50 == 49:
                runs.append(Mirrored(workers, prepared, draw, seen))
        for run in runs:
            run.check_changes(world.runtime.scorer.archive.run(run.id).changes())
            run.copy.close()
    assert {*workshop.STATEMENTS, "delete_person", "rule_violation", "not_found"} <= set(seen)
    assert (database.read_bytes(), scratch.read_bytes()) == (original, copied)
    assert set(database.parent.iterdir()) == beside
    assert list(scratch.parent.glob("scratch-*")) == [scratch]


@pytest.mark.quick
def test_no_listing_or_example_shows_a_hidden_value(prepared):
    shown = json.dumps([{k: v for k, v in tool.items() if k != "sql"} for tool in prepared.tools])
    assert "delete_person" in shown
    assert not [secret for secret in workshop.SECRETS if secret in shown]
