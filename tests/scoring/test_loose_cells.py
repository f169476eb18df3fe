"""Which cells of a scenario are compared: dates, codes, notes, logs, and what checks leave open."""

import time

import pytest

from mockiverse import Mockiverse
from tests.support.processes import cli, make_database

SQL = """
CREATE TABLE members (
  id INTEGER PRIMARY KEY, name TEXT, zip TEXT, fines REAL, left_on TEXT,
  seen_at TEXT DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE holds (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members ON DELETE CASCADE);
CREATE TABLE loans (id INTEGER PRIMARY KEY, due_on TEXT, note TEXT);
CREATE TABLE audits (id INTEGER PRIMARY KEY, what TEXT);
INSERT INTO members VALUES (1, 'Ann', 'A1 2BC', 4.5, NULL, '2024-01-01 09:00:00');
INSERT INTO holds VALUES (1, 1);
CREATE TRIGGER log AFTER UPDATE OF zip ON members
BEGIN INSERT INTO audits VALUES (NULL, NEW.zip); END;
"""
ACTIONS = """
actions:
  lend:
    description: Lend a book.
    parameters: {days: integer, note: {type: text, optional: true}}
    do: ["INSERT INTO loans (due_on, note) VALUES (date('now', :days || ' days'), :note)"]
"""
SCENARIOS = """
- {name: lend, request: Lend it for a week as a favour., calls: [lend: {days: 7, note: a favour}]}
- {name: quote, request: 'Lend it for 7 days, noting "torn".', calls: [lend: {days: 7, note: torn}]}
- name: left
  request: Ann left on 5 March 2024.
  calls: [update_member: {id: 1, left_on: 2024-03-05}]
- name: zip
  request: Ann's zip is 02134.
  calls: [update_member: {id: 1, zip: 02134}]
  ignore: audits
- {name: hold, request: Drop Ann's hold., checks: [SELECT count(*) = 0 FROM holds]}
- {name: rename, request: Ann is now Bo., checks: [SELECT name = 'Bo' FROM members]}
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    cli(folder / "home", "add", "library", make_database(folder / "library.sqlite", SQL))
    with (folder / "home/domains/library.yaml").open("a") as file:
        file.write(ACTIONS)
    (folder / "scenarios.yaml").write_text(SCENARIOS)
    printed = cli(folder / "home", "tasks", "add", folder / "scenarios.yaml").stdout
    assert "library-hold has no `calls`" in printed
    with Mockiverse(folder / "home") as world:
        yield world


def update(**fields):
    return "update_member", {"id": 1, **fields}


@pytest.mark.parametrize(
    ("name", "calls", "mode"),
    [
        ("lend", [("lend", {"days": 7})], None),
        ("lend", [("lend", {"days": 7, "note": "Favour."})], None),
        ("lend", [("lend", {"days": 700})], "wrong_change"),
        ("quote", [("lend", {"days": 7, "note": "It is torn."})], None),
        ("quote", [("lend", {"days": 7, "note": "Fine."})], "wrong_change"),
        ("left", [update(left_on="2024-03-05")], None),
        ("left", [update(left_on="1999-12-31")], "wrong_change"),
        ("zip", [update(zip="2134"), update(zip="02134")], None),
        ("zip", [update(zip="1116")], "wrong_change"),
        ("hold", [("delete_hold", {"id": 1})], None),
        ("hold", [("delete_member", {"id": 1})], "side_effect"),
        ("rename", [update(name="Bo")], None),
        ("rename", [update(name="Bo", fines=0)], "side_effect"),
    ],
)
def test_only_what_no_request_decides_is_free(library, name, calls, mode):
    run = library.start(f"library-{name}")
    for call in calls:
        assert "rows" in run.call(*call)
    run.answer("done")
    assert run.score().failure_mode == mode, run.score().explanation


def test_a_task_with_a_due_date_passes_on_a_later_day(library, monkeypatch):
    later = time.time_ns() + 30 * 86_400 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: later)
    run = library.start("library-lend")
    run.call("lend", {"days": 7})
    run.answer("done")
    assert run.score().passed
