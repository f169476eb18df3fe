"""How requests speak of rows, in a domain that has wording of its own."""

import re

import pytest

from tests.generation.actions.test_action_suites import asked_for, calls_of, generated
from tests.support.lending_library import add_library
from tests.support.processes import plain_sql

pytestmark = pytest.mark.quick


def with_wording(spec):
    loans = spec["tables"]["loans"]
    loans["relations"] = {
        "member": {
            "table": "members",
            "columns": ["member_id"],
            "wording": {"having": ["lent to {}"]},
        },
        "desk": {"table": "desks", "columns": ["desk_id"], "wording": {"having": ["moved to {}"]}},
    }
    spec["tables"]["members"]["wording"] = {"person": True}
    spec["actions"]["make_patron"] = {
        "description": "Make a member a patron.",
        "parameters": {"member_id": {"refers_to": "members"}},
        "do": ["UPDATE members SET grade = 'Patron' WHERE id = :member_id"],
        "examples": "SELECT id AS member_id FROM members WHERE name <> 'Sam Twin'",
        "asked": ["make {member_id} a patron"],
    }
    spec["actions"]["write_off"]["in_bulk"] = False


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return add_library(tmp_path_factory.mktemp("worded") / "home", edit=with_wording)


@pytest.fixture(scope="module")
def tasks(database):
    home = database.parent / "home"
    return generated(home, "actions", "--count=60") + generated(home, "hard", "--count=22")


@pytest.fixture(scope="module")
def text(tasks):
    return "\n".join(turn.question for task in tasks for turn in task.turns)


def test_named_rows_go_by_their_names_alone(tasks, text):
    people = re.findall(r"[Mm]ake (.+?) a patron", text)
    assert len(people) == len(calls_of(tasks, "make_patron")) > 3
    assert [name for name in people if not re.fullmatch(r"Reader \w+", name)] == []
    assert re.search("to (North|South|Annex)", text)
    assert not re.search("the (desk|member)", text)


def test_a_loan_is_described_by_its_member_and_its_date_and_no_field_is_read_out(text):
    assert re.search(r"Reader \w+'s most recent loan", text)
    assert re.search(r"Reader \w+'s loan of \d+ \w+ 2025", text)
    assert not re.search(r"whose|that has|[Mm]ove [^.?\n]* moved|dated on", text)


def test_a_group_leaves_out_the_loans_that_have_ended(tasks, database):
    out = {code for (code,) in plain_sql(database, "SELECT code FROM loans WHERE status = 'Out'")}
    turns = [t.turns[0] for t in tasks if "many_rows" in t.tests and "report" not in t.tests]
    waivers = [turn for turn in turns if "aive the fine" in turn.question]
    assert len(waivers) > 3
    for turn in waivers:
        assert re.search("that (is|are) still out", turn.question)
        assert asked_for(turn) <= out


def test_a_row_that_is_spared_by_name_is_not_touched(tasks):
    turns = [task.turns[0] for task in tasks if "many_rows" in task.tests]
    spared = [(turn, code) for turn in turns for code in re.findall(r"LN-\d+", turn.question)]
    assert spared
    assert [code for turn, code in spared if code in asked_for(turn)] == []


def test_a_question_is_only_about_an_action_that_is_done_in_bulk(tasks):
    questions = [task.turns[0].question for task in tasks if "report" in task.tests]
    assert questions
    assert all("waive the fine" in question and "none" not in question for question in questions)
