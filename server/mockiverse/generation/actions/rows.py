"""Reads a domain's original rows, and says how a run would find and recognise them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.drafts import Lookup
from mockiverse.generation.context import GenerationContext, RejectedDraftError, literal, require

_CACHED_RESULTS = 512


class Row(dict[str, Any]):
    """The visible cells of one row."""

    table: Table

    def values_of(self, columns: tuple[Column, ...]) -> list[Any]:
        return [self[column.name] for column in columns]

    @property
    def handles(self) -> list[Any]:
        """The values that it may be known by."""
        table = self.table
        known = [*self.values_of((*table.key, *table.identity, *table.with_role("code")))]
        if len(table.named_by) > 1:
            known.append(" ".join(map(str, self.values_of(table.named_by))))
        return [value for value in dict.fromkeys(known) if value is not None]


class RowReader:
    """Each result is cached, and is in an order that does not depend on SQLite's plan."""

    def __init__(self, context: GenerationContext) -> None:
        self._context = context
        self.where = lru_cache(_CACHED_RESULTS)(self._where)
        """Up to `most` rows and one more, so that the caller can tell that there are too many."""

    def _where(self, table: Table, test: str, most: int) -> list[Row]:
        names = list(table.columns)
        cells = ", ".join(qualified(table.name, name) for name in names)
        sql = f"SELECT {cells} FROM {quote(table.name)} WHERE {test}"
        rows = [
            Row(zip(names, found, strict=True))
            for found in sorted(self._context.select(sql, most), key=_sort_key)
        ]
        for row in rows:
            row.table = table
        return rows

    def found_by(self, lookup: Lookup, most: int) -> list[Row]:
        tests = [equals(lookup.table, column, value) for column, value in lookup.equal]
        return self.where(lookup.table, " AND ".join(tests) or "1", most)

    def one(self, table: Table, column: Column, value: Any) -> Row:
        rows = self.where(table, equals(table, column, value), 1)
        require(
            len(rows) == 1, f"no row of {table.name}, or more than one, has an argument's value"
        )
        return rows[0]

    def parent(self, row: Row, hop: Hop) -> Row | None:
        ((ours, theirs),) = hop.pairs
        with suppress(RejectedDraftError):
            return None if row[ours.name] is None else self.one(hop.target, theirs, row[ours.name])
        return None

    def has_own_name(self, row: Row) -> bool:
        """Whether no other row has its name or code."""
        identity = row.table.identity
        values = row.values_of(identity)
        if not identity or not all(isinstance(v, int | float | str) and v != "" for v in values):
            return False
        try:
            self._context.require_one_row(row.table, identity, values)
        except RejectedDraftError:
            return False
        return True

    def lookup_of(self, row: Row) -> Lookup:
        table = row.table
        return lookup_by(row, table.identity if self.has_own_name(row) else table.key)


def lookup_by(row: Row, columns: tuple[Column, ...]) -> Lookup:
    return Lookup(row.table, tuple(zip(columns, row.values_of(columns), strict=True)))


def children_of(row: Row, hop: Hop) -> Lookup:
    ((ours, theirs),) = hop.pairs
    return Lookup(hop.target, ((theirs, row[ours.name]),))


def visible_hops(hops: list[Hop]) -> Iterator[Hop]:
    """Those that one visible column at each end makes."""
    for hop in hops:
        (ours, theirs), *more = hop.pairs
        if not more and ours.name in hop.source.columns and theirs.name in hop.target.columns:
            yield hop


def equals(table: Table, column: Column, value: Any) -> str:
    return f"{qualified(table.name, column.name)} IS {literal(value)}"


def _sort_key(cells: tuple[Any, ...]) -> tuple[float, str]:
    return cells[0] if isinstance(cells[0], int | float) else 0, repr(cells)
