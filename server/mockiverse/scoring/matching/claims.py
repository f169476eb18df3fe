"""How firmly prose puts each of its values forward as the answer."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM, Layout
from mockiverse.scoring.matching.mentions import Mention, find_mentions, masked
from mockiverse.scoring.matching.values import WORD, Sort, Value

_REACH = 60

Span = tuple[int, int]


class Strength(NamedTuple):
    """Compared field by field, so each outweighs all that follow it."""

    stands: bool = False
    """Not denied, and no mere bound, operand or repetition of the question."""
    announced: bool = False
    outside_brackets: bool = False
    in_the_lead: bool = False
    stressed: bool = False
    concluded: bool = False
    direct: bool = False


@dataclass
class Claim:
    mention: Mention
    strength: Strength
    statement: Span
    before: str
    after: str
    is_asked: bool
    """Whether the question has this value too."""
    is_a_note: bool
    is_spelled_out: bool
    is_listed: bool = False
    """Whether it stands in one list with an expected value."""


def read_claims(text: str, expected: Expectation) -> list[Claim]:
    mentions = find_mentions(text, expected)
    skeleton = masked(text, mentions)
    layout, asked = Layout(skeleton), _neighbours_in_question(expected)
    claims = [_claim(text, mention, layout, asked, expected) for mention in mentions]
    by_sort: dict[Sort, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_sort[claim.mention.sort].append(claim)
    for alike in by_sort.values():
        _mark_lead(skeleton, alike, expected)
        _level_lists(skeleton, alike, layout)
    return claims


def _neighbours_in_question(expected: Expectation) -> dict[Value, set[str]]:
    neighbours: dict[Value, set[str]] = defaultdict(set)
    text = expected.asked
    for mention in find_mentions(text, expected):
        neighbours[mention.value] |= _neighbours(text[: mention.start], text[mention.end :])
    return neighbours


def _neighbours(before: str, after: str) -> set[str]:
    last, first = WORD.findall(before[-_REACH:])[-1:], WORD.findall(after[:_REACH])[:1]
    return {*(f"{word.lower()}<" for word in last), *(f">{word.lower()}" for word in first)}


def _claim(
    text: str, mention: Mention, layout: Layout, asked: dict[Value, set[str]], expected: Expectation
) -> Claim:
    start, end = layout.sentences.around(mention.start) or (0, len(text))
    before = text[max(start, mention.start - _REACH) : mention.start]
    after = text[mention.end : min(end, mention.end + _REACH)]
    is_asked = mention.value in asked
    is_restated = is_asked and _is_restated(mention, before, after, asked, expected)
    statement = layout.statements.around(mention.start) or (start, end)
    opening = text[max(statement[0], mention.start - 5 * _REACH) : mention.start]
    is_beside_the_point = cues.EXAMPLE.search(opening) or _glosses_the_question(
        text, mention, layout, expected
    )
    is_denied = cues.DENIED_BEFORE.search(before) or (
        cues.DENIED_AFTER.match(after) and not cues.NEGATIVE.search(expected.question)
    )
    # In a list that is asked for, what follows the first is still a part of it.
    is_further_item = len(expected.rows) > 1 and mention.role == "expected"
    is_denied = is_denied or (not is_further_item and cues.RANKED_BELOW.search(before))
    is_operand = mention.sort == "number" and cues.is_operand(before, after)
    strength = Strength(
        stands=not (is_restated or is_denied or is_operand or is_beside_the_point),
        announced=bool(cues.ANNOUNCED.search(text[max(mention.start - _REACH, 0) : mention.start])),
        outside_brackets=not layout.brackets.around(mention.start),
        stressed=bool(layout.bold.around(mention.start)),
        concluded=bool(cues.CONCLUDED.search(before)),
        direct=not cues.OBLIQUE.search(before),
    )
    return Claim(
        mention,
        strength,
        statement,
        before,
        after,
        is_asked,
        is_a_note=bool(
            cues.NOTE.search(
                text[max(mention.start - 5 * _REACH, 0) : mention.start].rpartition("\n")[2]
            )
        ),
        is_spelled_out=mention.sort == "number" and text[mention.start].isalpha(),
    )


def _is_restated(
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


def _glosses_the_question(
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
    glossed = terms("".join(WORD.findall(text[max(brackets[0] - _REACH, 0) : brackets[0]])[-1:]))
    is_a_repeat = bool(glossed) and set(terms(expected.asked)).issuperset(glossed)
    return is_a_repeat and (is_alone or mention.role != "expected")


def _mark_lead(skeleton: str, claims: list[Claim], expected: Expectation) -> None:
    """The lead is the statement that answers. Those that only vary it are as good as it."""
    statements: dict[Span, list[Claim]] = defaultdict(list)
    for claim in claims:
        is_value = claim.mention.role in ("expected", "rival") and claim.strength.outside_brackets
        if is_value and claim.strength.stands:
            statements[claim.statement].append(claim)
    if not statements:
        return
    first, *_, last = [*statements][:1] + [*statements][-1:]
    wording = {span: skeleton[span[0] : span[1]] for span in statements}
    words = {span: set(terms(text)) for span, text in wording.items()}
    question = set(terms(expected.question))
    stressed = {
        span for span, found in statements.items() if any(c.strength.stressed for c in found)
    }

    def weight(span: Span) -> float:
        found = statements[span]
        return (
            10 * any(claim.strength.announced for claim in found)
            + 3 * bool(cues.CONCLUSION.match(wording[span]))
            + 3
            * (span == last and any(c.strength.concluded and not c.is_spelled_out for c in found))
            + 3 * len(words[span] & question) / max(len(question), 1)
            + (span in stressed) * (4 if len(stressed) == 1 else 1)
            + 1.5 * (span == first)
            + 0.5 * (span == last)
            - 3 * bool(cues.EXPLANATION.search(wording[span][:_REACH]))
        )

    lead = max(statements, key=weight)
    best = max(claim.strength for claim in statements[lead])._replace(in_the_lead=True)
    is_hedged = {span: cues.HEDGE.search(wording[span]) for span in statements if span != lead}
    for claim in claims:
        span = claim.statement
        claim.strength = claim.strength._replace(in_the_lead=span == lead)
        if span in is_hedged and claim.strength.stands and claim.strength.outside_brackets:
            is_variant = not words[span] or words[span] == words[lead]
            is_overruled = span < lead and (best.announced or cues.CONCLUSION.match(wording[lead]))
            if (is_hedged[span] or is_variant) and not is_overruled:
                claim.strength, claim.is_listed = best, not words[span]


def _level_lists(skeleton: str, claims: list[Claim], layout: Layout) -> None:
    """The items of one list are claimed as firmly as each other, or are all denied."""
    lists: list[list[Claim]] = []
    outside = [
        claim for claim in claims if claim.strength.outside_brackets or cues.OR.search(claim.before)
    ]
    for left, right in pairwise(outside):
        gap = skeleton[left.mention.end : right.mention.start][:500]
        is_alternative = bool(cues.OR.search(gap))
        goes_on = bool(lists) and lists[-1][-1] is left
        is_aside = not goes_on and any(
            c.is_asked and c.mention.role != "expected" for c in (left, right)
        )
        is_clause = not left.strength.direct and gap.strip() == ","
        if cues.LIST_GAP.fullmatch(gap) and (is_alternative or not (is_aside or is_clause)):
            if goes_on:
                lists[-1].append(right)
            else:
                lists.append([left, right])
    bullets: dict[Span, list[Claim]] = defaultdict(list)
    for claim in claims:
        if re.fullmatch(rf"[{ITEM}|][ *`\"']*", claim.before) and claim.strength.stands:
            bullets[claim.statement].append(claim)
    for items in [*lists, *bullets.values()]:
        is_denied = not items[0].strength.stands and any(
            cue.search(items[0].before)
            for cue in (cues.DENIED_BEFORE, cues.RANKED_BELOW, cues.EXAMPLE)
        )
        strength = Strength() if is_denied else max(claim.strength for claim in items)
        has_expected = any(claim.mention.role == "expected" for claim in items)
        for claim in items:
            claim.strength, claim.is_listed = strength, claim.is_listed or has_expected
