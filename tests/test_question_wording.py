"""The grammar that joins a domain's phrases into a question."""

import pytest

from mockiverse.authoring.tasks.phrases import joined
from mockiverse.authoring.tasks.text import filled, marked, without_noun


@pytest.mark.parametrize(
    ("qualifier", "verb"),
    [
        (f"hired in {marked(2015)}", "were"),
        (f"begun on or after {marked('2024-03-01')}", "were"),
        (f"paid in {marked('May')} (month {marked(5)}) of any year", "were"),
        (f"signed to any team founded in {marked(1998)}", "are"),
        (f"due in {marked(2026)}", "are"),
        (f"based in {marked('Spain')}", "are"),
        (f"priced between {marked(20)} and {marked(30)}", "are"),
    ],
)
def test_only_a_past_event_is_in_the_past_tense(qualifier, verb):
    assert f"that {verb} {qualifier}" in joined([qualifier, "with a van"])


@pytest.mark.parametrize("article", ["", "the "])
def test_a_noun_is_not_said_twice(article):
    assert without_noun("plane", f"{article}plane {marked('HA-RIP')}") == marked("HA-RIP")
    assert without_noun("plane", "the plane that left") == "the plane that left"


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("based in {}", "Netherlands", "based in the "),
        ("based in {}", "Spain", "based in "),
        ("whose country is {}", "United Kingdom", "whose country is "),
        ("working as a {}", "Engineer", "working as an "),
    ],
)
def test_an_article_suits_the_value(template, value, expected):
    assert filled(template, marked(value)) == expected + marked(value)
