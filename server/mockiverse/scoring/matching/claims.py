"""Reads prose as claims: each of its values, with what the words around it make of it."""

import re
from collections import defaultdict

from mockiverse.core import limits
from mockiverse.scoring.matching import cues, restating
from mockiverse.scoring.matching.claim import Claim, Strength
from mockiverse.scoring.matching.emphasis import level_lists, mark_lead
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import REACH, Layout
from mockiverse.scoring.matching.mentions import Mention, find_mentions, masked
from mockiverse.scoring.matching.values import Sort, Value

_COMPARED = re.compile(r"[* ]+(?:is|was|has|had) (?!the \w+st\b)")


class TooManyValuesError(Exception):
    """The prose is a dump of data, and not worth the time that reading it would take."""


def read_claims(text: str, expected: Expectation) -> list[Claim]:
    """Those that stand, in their order."""
    mentions = find_mentions(text, expected) if len(text) <= limits.ANSWER_CHARACTERS else None
    if mentions is None or len(mentions) > limits.ANSWER_VALUES + 5 * len(expected.values):
        raise TooManyValuesError
    skeleton = masked(text, mentions)
    layout, asked = Layout(skeleton), restating.neighbours_in_question(expected)
    claims = [_claim(text, mention, layout, asked, expected) for mention in mentions]
    by_sort: dict[Sort, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_sort[claim.mention.sort].append(claim)
    for alike in by_sort.values():
        mark_lead(skeleton, alike, expected)
        level_lists(skeleton, alike)
    return [claim for claim in claims if claim.strength.stands]


def _claim(
    text: str, mention: Mention, layout: Layout, asked: dict[Value, set[str]], expected: Expectation
) -> Claim:
    start, end = layout.sentences.around(mention.start) or (0, len(text))
    statement = layout.statements.around(mention.start) or (start, end)
    run_up = text[max(mention.start - 5 * REACH, 0) : mention.start]
    before = text[max(start, mention.start - REACH) : mention.start]
    after = text[mention.end : min(end, mention.end + REACH)]
    is_asked = mention.value in asked
    is_dismissed = (
        (is_asked and restating.is_restated(mention, before, after, asked, expected))
        or restating.glosses_the_question(text, mention, layout, expected)
        or cues.EXAMPLE.search(text, max(statement[0], mention.start - 5 * REACH), mention.start)
        or _is_denied(mention, before, after, expected)
        or (mention.sort == "number" and cues.is_operand(before, after))
    )
    strength = Strength(
        stands=not is_dismissed,
        announced=bool(cues.ANNOUNCED.search(run_up[-REACH:])),
        outside_brackets=not layout.brackets.around(mention.start),
        stressed=bool(layout.bold.around(mention.start)),
        concluded=bool(cues.CONCLUDED.search(before)),
        direct=not cues.OBLIQUE.search(before),
    )
    is_a_note = bool(cues.NOTE.search(run_up.rpartition("\n")[2]))
    is_spelled_out = mention.sort == "number" and text[mention.start].isalpha()
    return Claim(mention, strength, statement, before, after, is_asked, is_a_note, is_spelled_out)


def _is_denied(mention: Mention, before: str, after: str, expected: Expectation) -> bool:
    if mention.sort == "text" and (opposite := _opposite_of(expected.question)):
        # In `A has less than B`, where the question asks which has more, it is B that is given.
        if opposite.search(before) and before.rstrip(" *").endswith("than"):
            return False
        if _COMPARED.match(after) and opposite.search(" ".join(after.split()[:4])):
            return True
    if mention.sort == "number":
        is_a_year = mention.end - mention.start == len("2000") and cues.BOUND.search(before)
        if is_a_year or cues.VERSUS.search(before):
            return True
    # In a list that is asked for, what follows the first is still a part of it.
    is_further_item = len(expected.rows) > 1 and mention.role == "expected"
    return bool(
        cues.DENIED_BEFORE.search(before)
        or (not is_further_item and cues.RANKED_BELOW.search(before))
        or (cues.DENIED_AFTER.match(after) and not cues.NEGATIVE.search(expected.question))
    )


def _opposite_of(question: str) -> re.Pattern[str] | None:
    """The words for the other end of the scale from that which the question ends by asking for."""
    last = question.rpartition(". ")[2]
    more, less = cues.MORE.search(last), cues.LESS.search(last)
    return None if bool(more) == bool(less) else cues.LESS if more else cues.MORE
