"""Compares a query's rows before and after text was converted to numbers and dates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from mockiverse.importers.sources.spelling.columns import Conversion
from mockiverse.importers.sources.table import Row


def column_checksums(rows: Iterable[Row], ways: Sequence[Conversion] = ()) -> list[set[int]]:
    """For each column, a checksum of its values as they are, and one as each way reads them.

    The order of the rows does not matter. Two results differ only in spelling if each column has
    a checksum in common.
    """
    readers: list[Callable[[Any], Any]] = [lambda cell: cell]
    readers += [lru_cache(10_000)(way.value_of) for way in ways]
    sums: dict[int, list[int]] = defaultdict(lambda: [0] * len(readers))
    for row in rows:
        for place, cell in enumerate(row):
            for number, read in enumerate(readers):
                sums[place][number] += hash((read(cell), "salt"))
    return [set(found) for found in sums.values()]


def differ_only_in_spelling(before: list[set[int]], after: list[set[int]]) -> bool:
    return len(before) == len(after) and all(map(set.intersection, before, after))
