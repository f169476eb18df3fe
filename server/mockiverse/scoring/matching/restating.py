"""Tells a value that only repeats the question from one that answers it."""

from collections import defaultdict

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM, REACH, Layout
from mockiverse.scoring.matching.mentions import Mention, find_mentions
from mockiverse.scoring.matching.values import WORD, Value


def neighbours_in_question(expected: Expectation) -> dict[Value, set[str]]:
    neighbours: dict[Value, set[str]] = defaultdict(set)
    text = expected.asked
    for mention in find_mentions(text, expected):
        neighbours[mention.value] |= _neighbours(text[: mention.start], text[mention.end :])
    return neighbours


def is_restated(
    mention: Mention, before: str, after: str, asked: dict[Value, set[str]], expected: Expectation
) -> bool:
    """Of a value that the question has too: whether it is only repeated, and not given."""
    if not any(value in asked for value in expected.values if value.sort == mention.sort):
        return True
    if expected.width > 1:
        return mention.role != "expected"  # a row may well name what it is about
    # The question holds the answer among other things, so only the wording tells them apart.
    if cues.PREDICATE.search(before) and not WORD.search(after):
        return False
    is_a_choice = mention.sort != "text" or cues.CHOICE.search(expected.question)
    has_same_neighbour = asked[mention.value] & _neighbours(before, after)
    return bool(has_same_neighbour) or not (is_a_choice or ITEM in before)


def glosses_the_question(
    text: str, mention: Mention, layout: Layout, expected: Expectation
) -> bool:
    """As `Sn` does in `tin (Sn)`, where the question speaks of tin."""
    brackets = layout.brackets.around(mention.start)
    if (
        not brackets
        or mention.sort != "text"
        or (mention.role == "expected" and expected.width > 1)
    ):
        return False
    is_alone = not WORD.search(text[brackets[0] : mention.start] + text[mention.end : brackets[1]])
    glossed = terms("".join(WORD.findall(text[max(brackets[0] - REACH, 0) : brackets[0]])[-1:]))
    is_a_repeat = bool(glossed) and set(terms(expected.asked)).issuperset(glossed)
    return is_a_repeat and (is_alone or mention.role != "expected")


def _neighbours(before: str, after: str) -> set[str]:
    last, first = WORD.findall(before[-REACH:])[-1:], WORD.findall(after[:REACH])[:1]
    return {*(f"{word.lower()}<" for word in last), *(f">{word.lower()}" for word in first)}
