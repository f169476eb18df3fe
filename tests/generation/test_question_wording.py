"""The grammar that joins a domain's phrases into a question."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mockiverse.core.english import plural, with_article
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import DomainSpec
from mockiverse.generation.wording.phrases import Phrases, joined
from mockiverse.generation.wording.queries import quantity
from mockiverse.generation.wording.values import filled, marked, mentions, unmarked, without_noun
from mockiverse.queries.model import Field, Measure

pytestmark = pytest.mark.quick


class OwnWords(Phrases):
    """Always takes the domain's first wording."""

    def __init__(self):
        super().__init__(Draws("0", {}))

    def prefer(self, own, otherwise):
        return own[0] if own else otherwise


def field(role, having=None, name="value"):
    """A column of the table of countries."""
    column = {"role": role, "wording": {"having": [having] if having else []}}
    tables = {"countries": {"columns": {name: column}, "named_by": [name] * (role == "name")}}
    table = Schema.visible_in(DomainSpec(version=1, tables=tables)).tables["countries"]
    return Field(table, (table.columns[name],))


@pytest.mark.parametrize(
    ("role", "having", "value", "verb"),
    [
        ("year", "founded {}", marked(2015), "were"),
        ("year", "first held {}", marked(1896), "were"),
        ("year", "founded {}", f"either {marked(2015)} or {marked(2016)}", "were"),
        ("year", "due {}", marked(2026), "are"),
        ("category", "based in {}", marked("Spain"), "are"),
        ("category", "listed in {}", marked(2000), "are"),
    ],
)
def test_only_a_past_event_is_in_the_past_tense(role, having, value, verb):
    qualifier = OwnWords().equal(field(role, having), value)
    assert f"that {verb} {qualifier}" in joined([qualifier, "with a port"])


def test_another_rows_past_event_leaves_the_tense_alone():
    founded = {"role": "year", "wording": {"having": ["founded {}"]}}
    link = {"table": "teams", "columns": "team_id", "references": "id"}
    tables = {
        "teams": {"columns": {"id": {}, "year": founded}},
        "players": {
            "columns": {"team_id": {}},
            "relations": {"team": link | {"wording": {"having": ["signed to {}"]}}},
        },
    }
    (hop,) = Schema.visible_in(DomainSpec(version=1, tables=tables)).tables["players"].parents
    qualifier = OwnWords().equal(Field.at((hop,), hop.target.columns["year"]), marked(1998))
    assert unmarked(joined([qualifier, "with a van"])) == (
        "That have a van and are signed to any team founded in 1998"
    )


@pytest.mark.parametrize("article", ["", "the "])
def test_a_noun_is_not_said_twice(article):
    assert without_noun("plane", f"{article}plane {marked('HA-RIP')}") == marked("HA-RIP")
    assert without_noun("plane", "the plane that left") == "the plane that left"


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("based in {}", "Netherlands", "Based in the Netherlands"),
        ("based in {}", "Spain", "Based in Spain"),
        ("sold to {}", "United Airlines", "Sold to United Airlines"),
        ("whose country is {}", "United Kingdom", "Whose country is the United Kingdom"),
        ("with {} as a market", "United States", "With the United States as a market"),
        ("in the {} region", "Netherlands", "In the Netherlands region"),
        ("of {} nationality", "Netherlands", "Of Netherlands nationality"),
        ("holding an {} passport", "United States", "Holding a United States passport"),
        ("working as a {}", "Engineer", "Working as an Engineer"),
    ],
)
def test_an_article_suits_the_value(template, value, expected):
    assert unmarked(filled(template, marked(value))) == expected


def test_a_country_has_its_article_wherever_it_is_named():
    either = f"either {marked('Netherlands')} or {marked('Ireland')}"
    qualifier = OwnWords().equal(field("category", "based in {}"), either)
    assert unmarked(qualifier) == "Based in either the Netherlands or Ireland"
    rows = [unmarked(OwnWords().row(field("name"), [name])) for name in ("Netherlands", "Peru")]
    assert rows == ["The Netherlands", "The country Peru"]


@pytest.mark.parametrize(
    "phrase",
    ["a unit", "a utility", "a usage record", "an uninsured loss", "an urgency", "an honour"],
)
def test_an_article_goes_by_sound(phrase):
    assert with_article(phrase.partition(" ")[2]) == phrase


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("price per night", "prices per night"),
        ("goals per game", "goals per game"),
        ("country of birth", "countries of birth"),
        ("home team", "home teams"),
    ],
)
def test_a_phrase_is_plural_at_its_head(one, many):
    assert plural(one) == many


def test_a_column_named_with_every_word_for_a_mean_still_has_one():
    measure = Measure("average", field("measure", name="mean_average_precision"))
    assert quantity(OwnWords(), measure).split(" ", 1) in (
        ["mean", "mean average precision"],
        ["average", "mean average precision"],
    )


def test_no_comma_makes_a_condition_look_like_a_remark_on_a_named_row():
    conditions = ["for the organization Acme", "whose language is en", "whose state is 2"]
    assert joined(conditions) == (
        "that are for the organization Acme and whose language is en and whose state is 2"
    )


def test_a_group_that_is_two_references_away_names_the_table_between():
    def table(parent=None):
        columns = {"id": {"role": "id"}, "name": {"role": "name"}, "parent_id": {"role": "id"}}
        link = {"table": f"{parent}s", "columns": ["parent_id"], "references": ["id"]}
        relations = {parent: link} if parent else {}
        return {"key": ["id"], "named_by": ["name"], "columns": columns, "relations": relations}

    tables = {"tracks": table("album"), "albums": table("artist"), "artists": table()}
    schema = Schema.visible_in(DomainSpec(version=1, tables=tables))
    tracks, albums, artists = (schema.tables[name] for name in tables)
    path = (*tracks.parents, *albums.parents)
    far, near = Field.at(path, *artists.named_by), Field.at(path[:1], *albums.named_by)
    assert OwnWords().route(far, "its") == " (through its albums)"
    assert OwnWords().route(near, "its") == ""


@settings(max_examples=300, derandomize=True)
@given(st.text("aA1. _", max_size=8), st.text("a1. ", max_size=3))
def test_a_value_is_mentioned_only_as_a_whole_word_or_number(text, value):
    whole = rf"(?i)(?<!\w)(?<!\d\.){re.escape(value.strip())}(?!\w|\.\d)"
    assert mentions(text, [value]) == bool(re.search(whole, text))
