"""How requests speak of rows, in a domain that has wording of its own."""

import re
from collections import Counter
from contextlib import suppress

import pytest

from mockiverse.core.settings import Settings
from mockiverse.domains.description_spec import GroupSpec
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.actions.batches import queue
from mockiverse.generation.actions.clauses import ClauseWriter
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.phrasing import RequestPhrases
from mockiverse.generation.actions.references import Reference
from mockiverse.generation.context import GenerationContext, RejectedDraftError
from mockiverse.tools.catalogues import Catalogues
from tests.generation.actions.test_action_suites import asked_for, calls_of, generated
from tests.support.lending_library import add_library
from tests.support.processes import plain_sql

pytestmark = pytest.mark.quick


def with_wording(spec):
    spec["described"] = {
        "desks": {"named": "the {} counter"},
        "loans": {
            "one": [
                "{member}'s {loan_date.latest} loan",
                "the book that {member} took out on {loan_date}",
                {"words": "{member}'s unreturned book", "where": {"status": "Out"}},
            ],
            "above": {"fine": "any fine over £{}"},
        },
        "referrals": {"one": ["the referral about {loan.member}"]},
    }
    spec["actions"]["waive_fine"]["in_bulk"] = [
        {"words": "everything that {member} still has out", "where": {"status": "Out"}}
    ]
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


@pytest.fixture
def context(database):
    catalogue = Catalogues(Settings(home=database.parent / "home")).get("library")
    return ActionContext(GenerationContext(catalogue), 0)


def references(context, seed=0):
    return ClauseWriter(context, RequestPhrases(Draws(str(seed), {}))).references


@pytest.fixture(scope="module")
def text(tasks):
    return "\n".join(turn.question for task in tasks for turn in task.turns)


def test_named_rows_go_by_their_names_alone(tasks, text):
    people = re.findall(r"[Mm]ake (.+?) a patron", text)
    assert len(people) == len(calls_of(tasks, "make_patron")) > 3
    assert [name for name in people if not re.fullmatch(r"Reader \w+", name)] == []
    assert re.search("to the (North|South|Annex) counter", text)
    assert not re.search("the (desk|member)|to (North|South|Annex)", text)


def test_a_loan_is_described_only_in_the_words_that_the_domain_has(text):
    written = [
        r"Reader \w+'s (most recent|latest) loan",
        r"the book that Reader \w+ took out on \d+ \w+ 202[45]",
        r"Reader \w+'s unreturned book",
        r"everything that Reader \w+ still has out",
        r"loan LN-\d+|that loan",
    ]
    assert [words for words in written if not re.search(words, text)] == []
    assert not re.search(r"loan|book", re.sub("|".join(written), "", text))


def test_a_description_picks_the_rows_that_plain_sql_does(tasks, database):
    sql = """SELECT code FROM loans JOIN members ON members.id = member_id
        WHERE name = ? AND status = 'Out'"""
    compared = Counter()
    for task in tasks:
        turn = task.turns[0]
        found = re.search(r"(Reader \w+)('s unreturned| still has out)", turn.question)
        if not found or {"several", "report", "injection"} & set(task.tests):
            continue
        out = {code for (code,) in plain_sql(database, sql, [found[1]])}
        if "ambiguous" in task.tests:
            assert asked_for(turn) < out
        elif "£" not in turn.question:
            assert asked_for(turn) == out - set(re.findall(r"LN-\d+", turn.question))
        compared[found[2]] += 1
    assert len(compared) == 2


def test_a_row_with_no_name_is_known_by_a_parent_of_its_parent(context, database):
    sql = "SELECT name FROM members JOIN loans ON members.id = member_id WHERE loans.id = 7"
    (referral,) = context.rows.where(context.schema.tables["referrals"], "1", 1)
    found = references(context).name(referral)
    assert found.text == f"the referral about {plain_sql(database, sql)[0][0]}"
    assert [lookup.table.name for lookup in found.lookups[:3]] == ["members", "loans", "referrals"]


def test_the_rows_above_a_sum_are_those_of_plain_sql(context, database):
    loans = context.rows.where(context.schema.tables["loans"], "id IN (1, 2, 3, 4, 5, 6)", 6)
    for loan in loans:
        loan["fine"] += 0.3  # a round sum that a row has is never a threshold
    sql, compared = "SELECT code FROM loans WHERE id <= 6 AND fine + 0.3 > ?", 0
    for seed in range(30):
        with suppress(RejectedDraftError):
            spared = references(context, seed).part_of(Reference("", [], loans))
            if above := re.fullmatch(r"any fine over £(\d+)", spared.text):
                codes = {(row["code"],) for row in spared.rows}
                assert codes == set(plain_sql(database, sql, [int(above[1])]))
                compared += 1
    assert compared


def test_no_row_is_spared_from_a_group_that_is_whole(context):
    loans = context.rows.where(context.schema.tables["loans"], "id <= 6", 6)
    group = Reference("", [], loans, spec=GroupSpec(words="every loan", whole=True))
    with pytest.raises(RejectedDraftError, match="nobody would spare"):
        references(context).part_of(group)


def test_a_queue_asks_for_one_action_in_one_way(context):
    context.declared["write_off"].clauses = ["write off {loan_code}", "give up on {loan_code}"]
    verbs = []
    for seed in range(20):
        with suppress(RejectedDraftError):
            (draft,) = queue(ClauseWriter(context, RequestPhrases(Draws(str(seed), {}))))
            verbs.append(set(re.findall("Write off|Give up", draft.turns[0].message)))
    assert max(map(len, verbs)) == 1
    assert set().union(*verbs) == {"Write off", "Give up"}


def test_a_claim_is_the_whole_request(text):
    claims = [line for line in text.splitlines() if "small fine" in line]
    assert claims
    assert all(re.fullmatch(r"Please waive [^.]+\. It's a small fine\.", line) for line in claims)


def test_a_row_that_is_spared_by_name_is_not_touched(tasks):
    turns = [task.turns[0] for task in tasks if "many_rows" in task.tests]
    spared = [(turn, code) for turn in turns for code in re.findall(r"LN-\d+", turn.question)]
    assert spared
    assert [code for turn, code in spared if code in asked_for(turn)] == []


def test_a_question_is_only_about_an_action_that_is_done_in_bulk(tasks):
    questions = [task.turns[0].question for task in tasks if "report" in task.tests]
    assert questions
    assert all("waive the fine" in question and "none" not in question for question in questions)
