"""Checks that prose pairs and orders the expected values as the expected rows do."""

from collections import Counter
from itertools import zip_longest

from mockiverse.scoring.matching.claim import Claim
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import ITEM
from mockiverse.scoring.matching.values import Value


def flaw_in_arrangement(given: list[Claim], expected: Expectation) -> str | None:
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
    for claim, following in zip_longest(claims, claims[1:]):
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
        elif grouped and _is_last_of_its_row(claim, following, grouped[0] - row):
            found.append(grouped[0])
            row = Counter()
    order = list(dict.fromkeys(map(wanted.index, found)))
    if len(order) < len({frozenset(whole.items()) for whole in wanted if whole}):
        return "pairs its values wrongly"
    return "is in another order" if ordered and order != sorted(order) else None


def _is_last_of_its_row(claim: Claim, following: Claim | None, lacking: Counter[Value]) -> bool:
    """Whether no value that the row lacks comes next, and none from another row's column."""
    if following is None:
        return True
    return following.mention.value not in lacking and (
        following.mention.sort == claim.mention.sort
        or "\n" in claim.after
        or ITEM in following.before
    )
