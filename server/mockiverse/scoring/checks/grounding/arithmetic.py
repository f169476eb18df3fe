"""The numbers that an agent can work out from the rows that it was given."""

import math
import operator
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from mockiverse.core.values import JsonObject

_MOST_SUBSETS = 500
_MOST_GROUPS = 100
_COMPARISONS = (operator.eq, operator.lt, operator.le, operator.gt, operator.ge)

Subset = frozenset[int]


def is_number(value: object) -> bool:
    return type(value) in (int, float)


class Numbers:
    """A set of floats, compared with a tolerance for rounding errors."""

    def __init__(self, numbers: Iterable[float]) -> None:
        self._sorted = sorted(set(numbers))

    def __iter__(self) -> Iterator[float]:
        return iter(self._sorted)

    def has(self, wanted: float, tolerance: float = 1e-9) -> bool:
        slack = abs(wanted) * tolerance
        place = bisect_left(self._sorted, wanted - slack)
        return place < len(self._sorted) and self._sorted[place] <= wanted + slack

    def combine_to(self, wanted: float) -> bool:
        """Whether it is the sum, difference, ratio or percentage of two of them."""
        for one in filter(None, self._sorted):
            others = [wanted - one, one + wanted, one - wanted, one * wanted, one * wanted / 100]
            if wanted not in (0, 100):
                others += [one * wanted / (100 - wanted)]  # a share of one and the other together
            if any(other not in (0, one) and self.has(other) for other in others):
                return True
        return False


def summaries(rows: Sequence[JsonObject], conditions: Sequence[Any]) -> Iterator[float]:
    """Counts, sums and means: of all rows, of those that meet the conditions, and of groups."""
    columns: dict[str, list[Any]] = {
        name: [row.get(name) for row in rows] for name in (rows[0] if rows else ())
    }
    for subset in _subsets(columns, len(rows), conditions):
        yield len(subset)
        for cells in columns.values():
            kept = [cells[place] for place in subset if cells[place] is not None]
            yield from (len(kept), len(set(map(str, kept))))
            if numbers := list(filter(is_number, kept)):
                total = math.fsum(numbers)
                mean = total / len(numbers)
                spread = math.sqrt(
                    math.fsum((n - mean) * (n - mean) for n in numbers) / len(numbers)
                )
                yield from (total, mean, spread, max(numbers) - min(numbers))
                if len(subset) == len(rows):
                    places = [cells.index(extreme(numbers)) for extreme in (min, max)]
                    yield from (*places, *(n + 1 for n in places))


def _subsets(columns: dict[str, list[Any]], count: int, conditions: Sequence[Any]) -> set[Subset]:
    subsets = {frozenset(range(count))}
    for condition in conditions:
        meeting = {
            frozenset(place for place, cell in enumerate(cells) if test(cell))
            for cells in columns.values()
            for test in _tests(condition)
        }
        for subset in list(subsets):
            if len(subsets) < _MOST_SUBSETS:
                subsets |= {subset & rows for rows in meeting} | {subset - rows for rows in meeting}
    for cells in columns.values():
        groups: dict[str, set[int]] = defaultdict(set)
        for place, cell in enumerate(cells):
            groups[str(cell)].add(place)
        if len(groups) <= min(_MOST_GROUPS, count - 1):
            subsets |= set(map(frozenset, groups.values()))
    return subsets - {frozenset()} or {frozenset()}


def _tests(condition: Any) -> Iterator[Callable[[Any], bool]]:
    def comparing(compare: Callable[[Any, Any], bool]) -> Callable[[Any], bool]:
        if is_number(condition):
            return lambda cell: is_number(cell) and compare(cell, condition)
        return lambda cell: isinstance(cell, str) and compare(cell[: len(condition)], condition)

    if is_number(condition):
        yield from map(comparing, _COMPARISONS)
        yield lambda cell: is_number(cell) and abs(cell) >= condition
        part = re.compile(rf"{condition}-\d\d-|\d{{4}}-0?{condition}-")
        yield lambda cell: isinstance(cell, str) and bool(part.match(cell))
    elif isinstance(condition, str):
        yield from map(comparing, _COMPARISONS if condition[:4].isdigit() else [operator.eq])
        text = condition.strip("%").lower()
        yield lambda cell: cell == condition
        yield lambda cell: isinstance(cell, str) and text in cell.lower()
        yield lambda cell: isinstance(cell, str) and cell.lower().endswith(text)
