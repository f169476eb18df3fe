"""Decides whether prose gives the expected rows, and nothing against them."""

import re
from bisect import bisect_left
from itertools import pairwise

from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.arrangement import flaw_in_arrangement
from mockiverse.scoring.matching.claim import Claim, Strength
from mockiverse.scoring.matching.claims import TooManyValuesError, read_claims
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM, without_bullets
from mockiverse.scoring.matching.rivalry import competes, is_the_one
from mockiverse.scoring.matching.values import normalised, value_of

_SHORT_ITEM = re.compile(rf"{ITEM}((?:[^\s:(]+ ?){{1,4}}+)(?:\([^()\n]*\))?$", re.MULTILINE)
_INCLUDING = re.compile(r"\b(\d{1,3})[* ]+[a-z ]{1,40},? including\b")
_NOTHING = re.compile(r"\b(?:no|none|not \w+ any|nothing|nobody|null|empty)\b", re.IGNORECASE)


def flaw_in_prose(answer: str, expected: Expectation) -> str | None:
    """What is wrong with it, to follow "the answer", or None if it is right."""
    text = without_bullets(normalised(answer).strip())
    try:
        claims = read_claims(text, expected)
    except TooManyValuesError:
        return "has far too many values"
    given = [claim for claim in claims if claim.mention.role == "expected"]
    if not given:
        has_a_value = any(claim.mention.role == "rival" for claim in claims)
        is_nothing = expected.values <= {value_of(0)} and _NOTHING.search(text) and not has_a_value
        return None if is_nothing else "is another value"
    firmest = {claim.mention.value: claim for claim in sorted(given, key=_strength)}
    for cell in (cell for row in expected.rows for cell in row if cell is not None):
        if value_of(cell) not in firmest:
            return f"lacks {cell}"
    weakest = {c.mention.sort: c for c in sorted(firmest.values(), key=_strength, reverse=True)}
    for other in (claim for claim in claims if claim.mention.role != "expected"):
        if any(competes(other, ours, expected) for ours in weakest.values()):
            return f"also gives {text[other.mention.start : other.mention.end]}"
    is_settled = expected.width == 1 and any(map(is_the_one, given))
    for claim in firmest.values():
        if (is_settled and not claim.strength.in_the_lead) or _is_a_turn_of_phrase(claim):
            return f"has {text[claim.mention.start : claim.mention.end]} only in passing"
    if len(expected.rows) > 1 and _is_open_ended(text, given, len(expected.rows)):
        return "leaves its list open"
    if stray := _stray_item(text, given):
        return f"also gives {stray}"
    return flaw_in_arrangement(given, expected)


def _strength(claim: Claim) -> Strength:
    return claim.strength


def _is_a_turn_of_phrase(claim: Claim) -> bool:
    """Such as `the two figures`, in a later statement."""
    is_counted = claim.strength.concluded or cues.COUNTED.search(claim.before)
    return claim.is_spelled_out and claim.statement[0] > 0 and not is_counted


def _is_open_ended(text: str, given: list[Claim], length: int) -> bool:
    """As `A or B` is, and `5 in all, including A and B`."""
    gaps = (text[one.mention.end : other.mention.start] for one, other in pairwise(given))
    counts = _INCLUDING.findall(text)
    return any(gap.strip(" ,*") == "or" for gap in gaps) or any(int(n) > length for n in counts)


def _stray_item(text: str, given: list[Claim]) -> str | None:
    """A short item with no expected value, in a list whose other items start with one."""
    starts = sorted(claim.mention.start for claim in given)
    for statement in {c.statement for c in given if re.fullmatch(rf"{ITEM}\W*", c.before)}:
        for item in _SHORT_ITEM.finditer(text, *statement):
            if bisect_left(starts, item.start()) == bisect_left(starts, item.end()):
                return item[1].strip("*` ")
    return None
