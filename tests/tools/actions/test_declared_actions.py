"""Declared actions: their parameters, their steps, their confinement and their mistakes."""

import json
import shutil

import pytest

from mockiverse import Mockiverse
from mockiverse.core import limits
from tests.support.processes import cli
from tests.support.shop import add_shop

ACTIONS = """
now: 2025-06-30 09:00:00
actions:
  open_tickets:
    description: Open several tickets.
    parameters:
      customer: {refers_to: customers.email, optional: true}
      tickets:
        minimum: 1
        items:
          properties:
            subject: string
            priority: {enum: [low, high], default: low}
            about: {refers_to: payments, optional: true}
    do:
      - each: tickets
        as: t
        do:
          - sql: SELECT :t_subject <> 'Spam'
            error: Ticket {t_index} is spam.
          - |
            INSERT INTO tickets (customer_id, subject, priority)
            VALUES ((SELECT id FROM customers WHERE email = :customer), :t_subject, :t_priority)
            RETURNING id AS ticket_id
          - INSERT INTO comments VALUES (NULL, :ticket_id, date('now', '+1 day') || random())
  flood:
    description: Add many comments.
    parameters: {rows: integer}
    do:
      - |
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :rows)
        INSERT INTO refunds (payment_id, amount) SELECT 1, i FROM n
  rename:
    description: Take over a customer's address, and give a ticket a count that is no integer.
    do:
      - UPDATE OR REPLACE customers SET email = 'c12@example.com' WHERE id = 1
      - UPDATE tickets SET comment_count = 'many' WHERE id = 1
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return add_shop(tmp_path_factory.mktemp("declared") / "home", more=ACTIONS)


@pytest.fixture(scope="module")
def start(shop):
    with Mockiverse(shop) as world:
        yield lambda: world.start(domain="shop", toolsets=["slot", "actions"])


def test_steps_repeat_over_a_list_and_give_the_same_rows_in_every_run(shop, start):
    sent = {
        "customer": "c2@example.com",
        "tickets": [{"subject": "A"}, {"subject": "B", "priority": "high"}],
    }
    runs = [start(), start()]
    for run in runs:
        assert run.call("open_tickets", sent)["rows"] == [{"status": "done"}]
    rows = [change["after"] for change in runs[0].changes()]
    assert [tuple(row.values()) for row in rows[::2]] == [
        (31, 2, "A", "low", 1),
        (32, 2, "B", "high", 1),
    ]
    assert [(row["ticket_id"], row["body"][:10]) for row in rows[1::2]] == [
        (31, "2025-07-01"),
        (32, "2025-07-01"),
    ]
    assert runs[0].changes() == runs[1].changes()
    assert json.loads(cli(shop, "trace", "changes", runs[0].id).stdout) == runs[0].changes()
    assert "0 of 1 results changed" in cli(shop, "trace", "replay", runs[0].id).stdout
    assert (
        '+ tickets (id 31): id 31, customer_id 2, subject "A"'
        in cli(shop, "trace", "show", runs[0].id).stdout
    )


@pytest.mark.parametrize(
    ("sent", "code", "words"),
    [
        (
            {"tickets": [{"subject": "A"}, {"subject": "Spam"}]},
            "rule_violation",
            "Ticket 1 is spam.",
        ),
        ({"tickets": [{"subject": "A", "about": 999}]}, "not_found", "no payment with the id 999"),
        (
            {"tickets": [{"subject": "A"}], "customer": "x"},
            "not_found",
            "no customer with the email x",
        ),
        ({"tickets": [{"subject": "A", "priority": "top"}]}, "invalid_argument", '"low" or "high"'),
        ({"tickets": [{}]}, "missing_argument", "subject"),
        ({"tickets": []}, "invalid_argument", "at least 1"),
    ],
)
def test_a_call_is_one_transaction(start, sent, code, words):
    run = start()
    error = run.call("open_tickets", sent)["error"]
    assert (error["code"], words in error["message"]) == (code, True), error
    assert run.changes() == []


def test_a_run_is_refused_past_its_limit_of_rows(start):
    run = start()
    assert run.call("flood", {"rows": 10**6})["error"]["code"] == "too_large"
    assert "rows" in run.call("flood", {"rows": limits.RUN_CHANGED_ROWS})
    assert run.call("flood", {"rows": 1})["error"]["code"] == "too_large"
    assert len(run.changes()) == limits.RUN_CHANGED_ROWS


def test_a_replaced_row_is_a_change_and_a_value_of_another_type_is_read(start):
    run = start()
    run.call("rename")
    assert [c["key"] for c in run.changes() if c["after"] is None] == [{"id": 12}]
    columns = run.call("get_data", {"tool_universe_id": "tickets"})["key_details"]
    assert columns[-1]["first_3_values"] == ["many", 1, 0]


GOOD = "UPDATE tickets SET priority = 'low'"


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("do: [UPDATE customers SET password_hash = 'x']", "cannot be changed"),
        ("do: [UPDATE customers SET name = password_hash]", "prohibited"),
        ("do: ['INSERT INTO customers (name, password_hash) VALUES (1, 2)']", "no column named"),
        ("do: [DELETE FROM customers RETURNING *]", "prohibited"),
        (
            "do: ['SELECT 1 FROM customers JOIN customers c USING (password_hash)']",
            "cannot join",
        ),
        ("do: [COMMIT]", "must be one SELECT, INSERT"),
        ("do: [DROP TABLE refunds]", "must be one SELECT, INSERT"),
        ("do: [ATTACH 'x' AS y]", "must be one SELECT, INSERT"),
        ("do: [PRAGMA cache_spill = ON]", "must be one SELECT, INSERT"),
        (f"do: [{GOOD}; {GOOD}]", "one statement"),
        ("do: ['UPDATE tickets SET priority = \"hgih\"']", "no such column"),
        ("do: ['UPDATE tickets SET priority = :level']", "no parameter :level"),
        ("do: [SELECT 1 AS one]", "changes no row"),
        (f"do: [{{each: things, do: [{GOOD}]}}]", "no list things"),
        (f"do: [{{sql: SELECT 1, eror: No.}}, {GOOD}]", "did you mean error"),
        (f"requires: [{{sql: {GOOD}, error: No.}}]\n    do: [{GOOD}]", "only a step under `do`"),
        (f"parameters: {{x: {{refers_to: ticket}}}}\n    do: [{GOOD}]", "Did you mean tickets"),
        (f"policy: [{{sql: SELECT 1, rule: No., instead: other}}]\n    do: [{GOOD}]", "no other"),
    ],
)
def test_a_mistake_is_reported_with_its_line(shop, tmp_path, setting, words):
    home = shutil.copytree(shop, tmp_path / "home", ignore=shutil.ignore_patterns("traces"))
    path = home / "domains/shop.yaml"
    text = f"{path.read_text()}  bad:\n    description: Bad.\n"
    path.write_text(f"{text}    {setting}\n")
    refused = " ".join(cli(home, "tools", "shop", "--toolset=actions", status=2).stderr.split())
    assert f"line {len(text.splitlines()) + 1} " in refused
    assert words in refused


COMMENTED = """
actions:
  lower:
    description: Lower a ticket's priority.
    parameters: {ticket: {refers_to: tickets}}
    examples: SELECT 7 AS ticket; -- any will do
    policy:
      - sql: SELECT :ticket <> 8; /* the board's own */ -- see the handbook
        rule: Ticket 8 keeps its priority.
    do: ["UPDATE tickets SET priority = 'low; --' WHERE id = :ticket; -- for good"]
"""


def test_a_comment_may_follow_a_statements_semicolon(tmp_path):
    home = add_shop(tmp_path / "home", more=COMMENTED)
    tools = json.loads(cli(home, "tools", "shop", "--toolset=actions", "--json").stdout)
    assert next(tool for tool in tools if tool["name"] == "lower")["example"] == {"ticket": 7}
    with Mockiverse(home) as world:
        run = world.start(domain="shop", toolsets=["actions"])
        run.call("lower", {"ticket": 7})
        assert [change["after"]["priority"] for change in run.changes()] == ["low; --"]
