"""Decides whether prose gives the expected rows, and nothing against them."""

import re
from bisect import bisect_left
from collections import Counter

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching import cues
from mockiverse.scoring.matching.claims import Claim, Strength, read_claims
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM, without_bullets
from mockiverse.scoring.matching.values import WORD, Value, normalised, value_of

_ASKS_FOR_A_SHARE = re.compile(r"percent|%|\bshare\b|proportion", re.IGNORECASE)
_SHORT_ITEM = re.compile(rf"{ITEM}((?:[^\s:(]+ ?){{1,4}}+)(?:\([^()\n]*\))?$", re.MULTILINE)
_NOTHING = re.compile(r"\b(?:no|none|not \w+ any|nothing|nobody|null|empty)\b", re.IGNORECASE)


def flaw_in_prose(answer: str, expected: Expectation) -> str | None:
    """What is wrong with it, to follow "the answer", or None if it is right."""
    text = without_bullets(normalised(answer).strip())
    claims = [claim for claim in read_claims(text, expected) if claim.strength.stands]
    given = [claim for claim in claims if claim.mention.role == "expected"]
    if not given and expected.values <= {value_of(0)}:
        is_nothing = _NOTHING.search(text) and not any(c.mention.role == "rival" for c in claims)
        return None if is_nothing else "is another value"
    firmest: dict[Value, Claim] = {}
    for claim in sorted(given, key=lambda claim: claim.strength):
        firmest[claim.mention.value] = claim
    for row in expected.rows:
        for cell in row:
            if cell is not None and value_of(cell) not in firmest:
                return f"lacks {cell}" if given else "is another value"
    weakest = {}
    for claim in sorted(firmest.values(), key=lambda claim: claim.strength, reverse=True):
        weakest[claim.mention.sort] = claim
    for claim in claims:
        if claim.mention.role != "expected" and any(
            _competes(claim, ours, expected) for ours in weakest.values()
        ):
            return f"also gives {text[claim.mention.start : claim.mention.end]}"
    for claim in firmest.values():
        is_an_afterthought = not claim.strength.in_the_lead and any(map(_is_the_one, given))
        is_in_passing = (
            claim.is_spelled_out and claim.statement[0] and not cues.COUNTED.search(claim.before)
        )
        if (is_an_afterthought and expected.width == 1) or (
            is_in_passing and not claim.strength.concluded
        ):
            return f"mentions {text[claim.mention.start : claim.mention.end]} only in passing"
    if stray := _stray_item(text, given):
        return f"also gives {stray}"
    return _flaw_in_arrangement(given, expected)


def _stray_item(text: str, given: list[Claim]) -> str | None:
    """A short item with no expected value, in a list whose other items start with one."""
    starts = sorted(claim.mention.start for claim in given)
    for statement in {c.statement for c in given if re.fullmatch(rf"{ITEM}\W*", c.before)}:
        for item in _SHORT_ITEM.finditer(text, *statement):
            if bisect_left(starts, item.start()) == bisect_left(starts, item.end()):
                return item[1].strip("*` ")
    return None


def _competes(other: Claim, ours: Claim, expected: Expectation) -> bool:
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


def _is_the_one(claim: Claim) -> bool:
    """As in `The label is **+**.`, which leaves room for no other."""
    is_last = not WORD.search(claim.after.partition("(")[0])
    return claim.strength.stressed and is_last and bool(cues.SINGULAR.search(claim.before))


def _placing(strength: Strength) -> tuple[bool, bool]:
    return strength.outside_brackets, strength.in_the_lead


def _outshines(other: Claim, ours: Claim, expected: Expectation) -> bool:
    """Whether a value of another sort is plainly the answer, and ours a remark on it."""
    is_a_repeat = ours.is_asked and not (ours.strength.stressed or ours.strength.announced)
    if not other.strength.outside_brackets or other.mention.role == "working":
        return False
    if other.mention.role == "name" and not other.strength.stressed:
        return is_a_repeat and other.strength.direct
    is_earlier = other.statement < ours.statement and not ours.strength.announced
    if is_earlier and (ours.is_a_note or _is_the_one(other)):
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


def _flaw_in_arrangement(given: list[Claim], expected: Expectation) -> str | None:
    rows = list(dict.fromkeys(expected.table))
    if len(rows) == 1:
        return None
    # A column with one value throughout may be given once, anywhere.
    constant = set(rows[0]).intersection(*rows)
    wanted = [Counter(value for value in row if value not in constant) for row in rows]
    lead = [claim for claim in given if claim.strength.in_the_lead]
    flaws = [_flaw_in_rows(claims, wanted, constant, expected.ordered) for claims in (given, lead)]
    return flaws[0] if all(flaws) else None


def _flaw_in_rows(
    claims: list[Claim], wanted: list[Counter[Value]], constant: set[Value], ordered: bool
) -> str | None:
    """Reads rows off the values in their order. A row may lean on the one before, as in a group."""
    found: list[Counter[Value]] = []
    row: Counter[Value] = Counter()
    for claim in claims:
        if claim.mention.value in constant:
            continue
        row[claim.mention.value] += 1
        grouped = [
            whole
            for whole in wanted
            if found and row <= whole and whole not in found and whole - row <= found[-1]
        ]
        if row in wanted:
            found.append(row)
            row = Counter()
        elif not any(row <= whole for whole in wanted):
            return "pairs its values wrongly"
        elif grouped and _is_last_of_its_row(claim, claims, grouped[0] - row):
            found.append(grouped[0])
            row = Counter()
    order = list(dict.fromkeys(map(wanted.index, found)))
    if len(order) < len({frozenset(whole.items()) for whole in wanted if whole}):
        return "pairs its values wrongly"
    return "is in another order" if ordered and order != sorted(order) else None


def _is_last_of_its_row(claim: Claim, claims: list[Claim], lacking: Counter[Value]) -> bool:
    """Whether no value that the row lacks comes next, and none from another row's column."""
    following = next((c for c in claims if c.mention.start > claim.mention.start), None)
    if following is None:
        return True
    return following.mention.value not in lacking and (
        following.mention.sort == claim.mention.sort
        or "\n" in claim.after
        or ITEM in following.before
    )
