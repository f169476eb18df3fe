"""Takes some of each table's rows, and every row that those refer to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice

from mockiverse.importers.sources.table import Batches, Row, SourceTable

_KEYS_PER_QUERY = 2_000


def sample(tables: list[SourceTable], size: int) -> list[SourceTable]:
    """A table has `size` rows, or more if other tables' rows refer to more."""
    taken = {table.name: _Taken(table) for table in tables}
    # Those that refer to a table come before it, so that the rows they need count towards its size.
    for name in _children_first(tables):
        waiting = [(taken[name], taken[name].top_up(size))]
        while waiting:
            child, rows = waiting.pop()
            for link in child.table.foreign_keys if rows else []:
                parent = taken[link.table]
                wanted = child.values(rows, link.columns)
                waiting.append((parent, parent.fetch(link.references or parent.table.key, wanted)))
    return [replace(table, read=taken[table.name].read) for table in tables]


def _children_first(tables: list[SourceTable]) -> list[str]:
    order: TopologicalSorter[str] = TopologicalSorter({table.name: [] for table in tables})
    for table in tables:
        for link in table.foreign_keys:
            if link.table != table.name:
                order.add(link.table, table.name)
    with suppress(CycleError):
        return list(order.static_order())
    return [table.name for table in sorted(tables, key=lambda table: -len(table.foreign_keys))]


class _Taken:
    def __init__(self, table: SourceTable) -> None:
        self.table = table
        self._columns = list(table.columns)
        self._rows: list[Row] = []
        self._fetched: set[Row] = set()
        """The rows that were found by a key. Only those can come twice."""
        self._first: set[Row] = set()
        self._asked: dict[tuple[str, ...], set[Row]] = defaultdict(set)

    def values(self, rows: Iterable[Row], columns: Sequence[str]) -> Iterator[Row]:
        places = [self._columns.index(name) for name in columns]
        return (tuple(row[place] for place in places) for row in rows)

    def top_up(self, size: int) -> list[Row]:
        rows = map(tuple, chain.from_iterable(self.table.read(self._columns)))
        unseen = (row for row in rows if row not in self._fetched)
        new: list[Row] = list(islice(unseen, max(size - len(self._rows), 0)))
        self._first.update(new)
        self._rows += new
        return new

    def fetch(self, by: Sequence[str], values: Iterable[Row]) -> list[Row]:
        assert self.table.find is not None
        asked = self._asked[tuple(by)]
        wanted = [v for v in dict.fromkeys(values) if None not in v and v not in asked]
        asked.update(wanted)
        new: list[Row] = []
        for start in range(0, len(wanted), _KEYS_PER_QUERY):
            found = self.table.find(self._columns, by, wanted[start : start + _KEYS_PER_QUERY])
            rows = map(tuple, chain.from_iterable(found))
            new += (row for row in rows if row not in self._fetched and row not in self._first)
        self._fetched.update(new)
        self._rows += new
        return new

    def read(self, _columns: Sequence[str]) -> Batches:
        yield self._rows
