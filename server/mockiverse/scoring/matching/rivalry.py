"""Decides whether another value in an answer competes with the expected one."""

import re

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.claim import Claim, Strength
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM
from mockiverse.scoring.matching.values import WORD, value_of

_ASKS_FOR_A_SHARE = re.compile(r"percent|%|\bshare\b|proportion", re.IGNORECASE)


def competes(other: Claim, ours: Claim, expected: Expectation) -> bool:
    mention, theirs, strength = other.mention, other.strength, ours.strength
    is_count = len(expected.rows) > 1 and mention.value == value_of(len(expected.rows))
    is_count &= bool(re.match(r"[* ]+[a-z]", other.after) or cues.COUNT.search(other.before))
    if (is_count and not other.is_listed) or _is_a_heading(other, expected):
        return False
    gloss = re.match(r"[* ]*\(\W*([\w-]+)\W*\)", other.after)
    if gloss and mention.role == "name" and value_of(gloss[1]) in expected.values:
        return False
    if mention.sort != ours.mention.sort:
        return _outshines(other, ours, expected)
    if mention.is_percent != ours.mention.is_percent:
        return mention.is_percent and bool(_ASKS_FOR_A_SHARE.search(expected.question))
    if other.is_listed:
        return theirs >= strength
    if other.is_spelled_out and other.mention.start > ours.mention.start:
        return theirs > strength  # `24 meet all three conditions`
    is_named = mention.sort == "number" and cues.NAMED_NUMBER.search(other.before)
    if mention.role == "rival" and (not is_named or _last_word(other) == _last_word(ours)):
        # In a list, an item is no less an item for being worded more quietly than the others.
        if len(expected.rows) > 1:
            return _placing(theirs) >= _placing(strength)
        return theirs >= strength
    is_marked = theirs.announced > strength.announced
    is_stressed = (
        theirs.stressed > strength.stressed and theirs >= strength and not strength.concluded
    )
    return is_marked or is_stressed or _outshines(other, ours, expected)


def _outshines(other: Claim, ours: Claim, expected: Expectation) -> bool:
    """Whether a value of another sort is plainly the answer, and ours a remark on it."""
    is_a_repeat = ours.is_asked and not (ours.strength.stressed or ours.strength.announced)
    if not other.strength.outside_brackets or other.mention.role == "working":
        return False
    if other.mention.role == "name" and not other.strength.stressed:
        return is_a_repeat and other.strength.direct
    is_earlier = other.statement < ours.statement and not ours.strength.announced
    if is_earlier and (ours.is_a_note or is_the_one(other)):
        return True
    if ours.is_spelled_out and other.strength.stressed > ours.strength.stressed:
        return True
    if not ours.strength.outside_brackets:
        if (
            other.strength.stressed
            and other.mention.role != "name"
            and other.statement != ours.statement
        ):
            return True
        glossed = ours.before.rpartition("(")[0].split()[-1:]
        return len(expected.values) == 1 and expected.vocabulary.issuperset(terms("".join(glossed)))
    return is_a_repeat or (is_earlier and other.strength.stressed > ours.strength.stressed)


def is_the_one(claim: Claim) -> bool:
    """As in `The label is **+**.`, which leaves room for no other."""
    is_last = not WORD.search(claim.after.partition("(")[0])
    return claim.strength.stressed and is_last and bool(cues.SINGULAR.search(claim.before))


def _placing(strength: Strength) -> tuple[bool, bool]:
    return strength.outside_brackets, strength.in_the_lead


def _is_a_heading(claim: Claim, expected: Expectation) -> bool:
    """Such as the year in `- 2001: 15, 17`."""
    label = re.match(r"[* ]*:(.*)", claim.after)
    if not label or (ITEM not in claim.before and claim.mention.role != "name"):
        return False
    return (claim.mention.role == "name" and not claim.is_listed) or any(
        value_of(word) in expected.values for word in re.findall(r"[\w.-]*\w", label[1])[:1]
    )


def _last_word(claim: Claim) -> list[str]:
    return claim.before.lower().split()[-1:]
