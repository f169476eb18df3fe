"""Weighs claims of one sort against each other: which statement leads, and which form a list."""

import re
from collections import defaultdict
from itertools import pairwise

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.claim import Claim, Span, Strength
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM, REACH

_HEADS_AN_ITEM = re.compile(rf"[{ITEM}|][ *`\"']*")
_LONGEST_GAP = 500


def mark_lead(skeleton: str, claims: list[Claim], expected: Expectation) -> None:
    """The lead is the statement that answers. One that hedges or varies it counts as much."""
    statements: dict[Span, list[Claim]] = defaultdict(list)
    for claim in filter(_is_in_the_open, claims):
        if claim.mention.role in ("expected", "rival"):
            statements[claim.statement].append(claim)
    if not statements:
        return
    wording = {span: skeleton[span[0] : span[1]] for span in statements}
    words = {span: set(terms(text)) for span, text in wording.items()}
    lead = _lead(statements, wording, words, set(terms(expected.question)))
    best = max(claim.strength for claim in statements[lead])._replace(in_the_lead=True)
    is_final = best.announced or cues.CONCLUSION.match(wording[lead])
    # A single figure is not added to, whatever else is `also` so.
    is_a_figure = len(expected.rows) == 1 and claims[0].mention.sort == "number"
    hedges = [cues.HEDGE] if is_a_figure else [cues.HEDGE, cues.ADDITION]
    equals = {
        span
        for span in statements
        if (span > lead or (span < lead and not is_final))
        and (
            words[span] in (set(), words[lead]) or any(cue.search(wording[span]) for cue in hedges)
        )
    }
    for claim in claims:
        claim.strength = claim.strength._replace(in_the_lead=claim.statement == lead)
        if claim.statement in equals and _is_in_the_open(claim):
            claim.strength, claim.is_listed = best, not words[claim.statement]


def _is_in_the_open(claim: Claim) -> bool:
    return claim.strength.stands and claim.strength.outside_brackets


def _lead(
    statements: dict[Span, list[Claim]],
    wording: dict[Span, str],
    words: dict[Span, set[str]],
    question: set[str],
) -> Span:
    first, last = min(statements), max(statements)
    stressed = {c.statement for found in statements.values() for c in found if c.strength.stressed}

    def weight(span: Span) -> float:
        claims = statements[span]
        is_worked_out = any(c.strength.concluded and not c.is_spelled_out for c in claims)
        signs = (
            (10, any(claim.strength.announced for claim in claims)),
            (4 if len(stressed) == 1 else 1, span in stressed),
            (3, bool(cues.CONCLUSION.match(wording[span]))),
            (3, span == last and is_worked_out),
            (3, len(words[span] & question) / max(len(question), 1)),
            (1.5, span == first),
            (0.5, span == last),
            (-3, bool(cues.EXPLANATION.search(wording[span][:REACH]))),
        )
        return sum(worth * degree for worth, degree in signs)

    return max(statements, key=weight)


def level_lists(skeleton: str, claims: list[Claim]) -> None:
    """The items of one list are claimed as firmly as each other, or are all denied."""
    bullets: dict[Span, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.strength.stands and _HEADS_AN_ITEM.fullmatch(claim.before):
            bullets[claim.statement].append(claim)
    for items in [*_lists_in_sentences(skeleton, claims), *bullets.values()]:
        denials = (cues.DENIED_BEFORE, cues.RANKED_BELOW, cues.EXAMPLE)
        is_denied = not items[0].strength.stands and any(c.search(items[0].before) for c in denials)
        strength = Strength() if is_denied else max(claim.strength for claim in items)
        strength = strength._replace(direct=items[0].strength.direct)
        has_expected = any(claim.mention.role == "expected" for claim in items)
        for claim in items:
            claim.strength, claim.is_listed = strength, claim.is_listed or has_expected


def _lists_in_sentences(skeleton: str, claims: list[Claim]) -> list[list[Claim]]:
    lists: list[list[Claim]] = []
    items = [c for c in claims if c.strength.outside_brackets or cues.OR.search(c.before)]
    for left, right in pairwise(items):
        gap = skeleton[left.mention.end : right.mention.start][:_LONGEST_GAP]
        is_set_against = right.mention.sort == "number" and cues.VERSUS.search(gap)
        is_alike = left.mention.is_percent == right.mention.is_percent
        if is_set_against or not (is_alike and cues.LIST_GAP.fullmatch(gap)):
            continue
        goes_on = bool(lists) and lists[-1][-1] is left
        # `In 2021, 42 deals` and `Of the 130, 42` are no lists.
        is_restated = any(c.is_asked and c.mention.role != "expected" for c in (left, right))
        is_a_clause = (is_restated and not goes_on) or (
            not left.strength.direct and gap.strip() == ","
        )
        if is_a_clause and not cues.OR.search(gap):
            continue
        if goes_on:
            lists[-1].append(right)
        else:
            lists.append([left, right])
    return lists
