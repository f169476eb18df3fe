"""A table result, as SQL over loaded universes. No rows are copied until they are read.

Filters and sorts gather into one WHERE and one ORDER BY, however many there are: numbering the
rows after each step would take a second on a million of them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import digest, hint
from mockiverse.core.values import show
from mockiverse.tools.chain.columns import FrameColumn
from mockiverse.tools.chain.copying import POSITION
from mockiverse.tools.chain.loading import Loaded
from mockiverse.tools.chain.universe import Universe, safe_name

Fetch = Callable[[str, Mapping[str, Any]], list[tuple[Any, ...]]]


@dataclass(frozen=True)
class SortKey:
    """One term of an ORDER BY clause. Nulls always come last."""

    sql: str
    descending: bool = False

    def __str__(self) -> str:
        return f"{self.sql} {'DESC' if self.descending else 'ASC'} NULLS LAST"


_AS_LOADED = (SortKey(POSITION),)


@dataclass(frozen=True)
class Frame:
    """An immutable table, held as the parts of a query that runs when rows are read."""

    universes: frozenset[Universe]
    source: str
    columns: tuple[FrameColumn, ...]
    rows: int
    where: tuple[str, ...] = ()
    order: tuple[SortKey, ...] = _AS_LOADED
    """Always a total order."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """The callers' values, which `source` and `where` refer to as `$name`."""
    steps: int = 1
    keeps_order: bool = True
    """Whether `source` only scans, filters and computes, which leave rows as they were loaded."""
    is_literal: bool = False
    """See `Loaded`."""

    @classmethod
    def of(cls, universe: Universe, loaded: Loaded) -> "Frame":
        return cls(
            frozenset([universe]),
            loaded.table,
            loaded.columns,
            loaded.rows,
            is_literal=loaded.is_literal,
        )

    def column(self, name: str) -> FrameColumn:
        found = [column for column in self.columns if column.name == name]
        found = found or [column for column in self.columns if safe_name(column.name) == name]
        if len(found) != 1:
            known = hint(name, [column.name for column in self.columns], "columns")
            raise ToolError("unknown_column", f"The table has no column {show(name)}. {known}")
        return found[0]

    def select(self, columns: str) -> str:
        where = f" WHERE {' AND '.join(self.where)}" if self.where else ""
        return f"SELECT {columns} FROM {self.source}{where}"

    @property
    def order_by(self) -> str:
        return f"ORDER BY {', '.join(map(str, self.order))}"

    def bind(self, value: object) -> tuple["Frame", str]:
        """A frame that carries a value, and the SQL that stands for it."""
        name = f"v{digest(repr(value), 16)}"
        return replace(self, values={**self.values, name: value}), f"${name}"

    def over(self, select: str) -> "Frame":
        """The same frame, read from a subquery that has applied its filters."""
        return replace(self, source=f"({select})", where=(), keeps_order=False)

    def adding(self, name: str, expression: str) -> "Frame":
        # OFFSET 0 stops the optimiser from inlining each expression into the next, which takes
        # it exponential time that no timeout interrupts.
        added = self.over(f"{self.select(f'*, {expression} AS {name}')} OFFSET 0")
        return replace(added, keeps_order=self.keeps_order)

    def numbered(self) -> "Frame":
        """The same rows, ordered by one new column that counts from 1."""
        name = f"n{self.steps}"
        frame = self.adding(name, f"row_number() OVER ({self.order_by})")
        return replace(frame, order=(SortKey(name),), keeps_order=False)

    def sorted_by(self, keys: Sequence[str], *, descending: bool) -> "Frame":
        ties = [key for key in self.order if key.sql not in keys]
        return replace(self, order=(*(SortKey(key, descending) for key in keys), *ties))

    def aggregates(self, fetch: Fetch, *expressions: str) -> tuple[Any, ...]:
        return fetch(self.select(", ".join(expressions)), self.values)[0]

    def counted(self, fetch: Fetch) -> "Frame":
        return replace(self, rows=self.aggregates(fetch, "count(*)")[0])

    def read(self, fetch: Fetch, count: int, offset: int = 0) -> list[list[Any]]:
        if offset >= self.rows:
            return []
        columns = ", ".join(column.sql for column in self.columns)
        page = f"LIMIT {count} OFFSET {offset}"
        if self.order == _AS_LOADED and self.keeps_order:
            select = f"{self.select(columns)} {page}"  # so that DuckDB stops at the page's end
        elif any(column.is_computed for column in self.columns):
            # Apply the limit first, so that computed columns are evaluated only for this page's
            # rows.
            select = f"SELECT {columns} FROM ({self.select('*')} {self.order_by} {page})"
            select += f" {self.order_by}"
        else:
            select = f"{self.select(columns)} {self.order_by} {page}"
        found = fetch(select, self.values)
        return [list(map(FrameColumn.decode, self.columns, row)) for row in found]
