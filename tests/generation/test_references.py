"""How a question of several hops refers to what an earlier hop finds."""

import pytest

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


def test_a_noun_that_could_mean_two_rows_is_not_used_to_refer_back():
    twice = "the colleague who trained the colleague who trained Ann"
    question = compose([referent(twice)], f"Where was {PERSON} born?")
    assert question == f"My question is about {twice}. Where was {PERSON} born?"


def test_only_the_last_description_is_the_one_in_question():
    first = referent("the colleague who trained the colleague who trained Ann")
    second = referent(f"the colleague whom {PERSON} hired as a colleague")
    assert compose([first, second], f"Where was {PERSON} born?") == (
        f"I have a question about {first.description}. My question is about the colleague whom "
        f"the person I just described hired as a colleague. Where was {PERSON} born?"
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
