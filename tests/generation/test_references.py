"""How a question of several hops refers to what an earlier hop finds."""

import pytest

from mockiverse.generation.context import RejectedDraftError
from mockiverse.generation.wording.phrases import joined
from mockiverse.generation.wording.references import INTRODUCTIONS, Referent, compose, head_noun

PERSON = "the person in question"


def referent(description, reference=PERSON, introduction=INTRODUCTIONS[0]):
    return Referent(description, reference, head_noun(description), introduction)


@pytest.mark.parametrize(
    ("description", "noun"),
    [
        ("the executive sponsor of the client Acme", "executive sponsor"),
        ("the pilot in command of flight 7", "pilot"),
        ("the firm that referred Acme", "firm"),
        ("the parent unit with the highest budget", "parent unit"),
        ("the dissertation breed of Ann Lee", "dissertation breed"),
        ("the phone line held by the team Otter", "phone line"),
        ("the airport used when Oslo is closed", "airport"),
    ],
)
def test_the_head_noun_ends_where_its_clause_starts(description, noun):
    assert head_noun(description) == noun


def test_a_description_is_nested_at_the_end_of_a_short_question():
    question = compose([referent("the owner of deal D-1")], f"who mentors {PERSON}?")
    assert question == "Who mentors the owner of deal D-1?"


def test_a_description_is_never_nested_in_the_middle_of_a_clause():
    question = compose([referent("the owner of deal D-1")], f"Where was {PERSON} born?")
    assert question == "I have a question about the owner of deal D-1. Where was that owner born?"


def test_a_noun_is_not_repeated_after_whose():
    question = compose([], "List the teams whose phone line is the phone line of call 7.")
    assert question == "List the teams whose phone line is that of call 7."


def test_a_shared_value_is_asked_for_as_the_same_as_another_rows():
    trade = Referent("the trade of the oldest shop", "that trade", None, INTRODUCTIONS[0])
    question = compose([trade], "Which shops are in Leeds and have that same trade?")
    assert question == "Which shops are in Leeds and have the same trade as the oldest shop?"


@pytest.mark.parametrize(
    ("qualifiers", "text"),
    [
        (["based in Spain", "run by Ann", "open"], "that are based in Spain, run by Ann and open"),
        (["with that same trade", "open"], "that are open and have that same trade"),
        (["whose owner is Ann", "open"], "that are open and whose owner is Ann"),
        (
            ["in any town by the sea", "run by any firm in Leeds", "open"],
            "that are open, that are in any town by the sea and that are run by any firm in Leeds",
        ),
    ],
)
def test_conditions_share_their_verb_unless_two_of_them_nest(qualifiers, text):
    assert joined(qualifiers) == text


def test_a_noun_that_could_mean_two_rows_makes_no_question():
    twice = "the colleague who trained the colleague who trained Ann"
    with pytest.raises(RejectedDraftError):
        compose([referent(twice)], f"Where was {PERSON} born?")


def test_a_plural_is_no_rival_to_the_row():
    shop = referent("the shop in the town with the most shops", "the shop in question")
    question = compose([shop], "When was the shop in question built?")
    assert question.endswith("most shops. When was that shop built?")


def test_the_answer_to_who_is_that_person():
    named = "the person you just named"
    answer = referent("the manager who runs Acme", named, introduction=None)
    assert (
        compose([answer], f"Who trained {named}?", "Who runs Acme?") == "Who trained that person?"
    )


@pytest.mark.parametrize(
    ("previous", "reference"),
    [
        ("Which is the firm that referred the client Acme?", "that firm"),
        ("Which is the firm that referred the firm Acme?", "the client you just named"),
    ],
)
def test_a_later_turn_refers_to_the_last_answer(previous, reference):
    named = "the client you just named"
    answer = referent("the firm that referred Acme", named, introduction=None)
    assert compose([answer], f"Who owns {named}?", previous) == f"Who owns {reference}?"
