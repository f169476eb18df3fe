"""Makes a universe into a DuckDB table, with a column for each row's position."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import collation_of, query_plan, quote
from mockiverse.domains.domain import Domain
from mockiverse.state.data import RunData
from mockiverse.tools.chain.batches import ROW_ID, Reader, WrongTypeError, table_batches
from mockiverse.tools.chain.columns import FrameColumn, Origin, Storage, common_storage
from mockiverse.tools.chain.copying import TABLE_BYTES, Contents, Target, copy_rows
from mockiverse.tools.chain.disk_cache import SavedTable
from mockiverse.tools.chain.join_order import loops_by_row_id
from mockiverse.tools.chain.joining import Part, has_row_ids, join_parts
from mockiverse.tools.chain.universe import Universe

_JOIN_CACHE_KIB = 200_000


@dataclass(frozen=True)
class Loaded:
    """A universe that has been copied into a DuckDB table."""

    table: str
    columns: tuple[FrameColumn, ...]
    rows: int
    bytes: int
    is_literal: bool
    """Whether values are taken as they are stored, as VAKRA's tools take them."""
    is_lossless: bool


Holding = Callable[[list[Universe]], AbstractContextManager[list[Loaded]]]
"""Loads other universes, and keeps them until its block ends."""


def load(
    target: Target, holding: Holding, data: RunData, universe: Universe, timeout: float
) -> Loaded:
    """Fill the target's table. A large one is also kept on disk."""
    domain = data.source.domain
    sources = universe.columns(domain.schema())
    if len(sources) > limits.UNIVERSE_COLUMNS:
        limit = f"{limits.UNIVERSE_COLUMNS:,} columns"
        raise ToolError("too_large", f"A universe may have at most {limit}. Join fewer tables.")
    is_literal = domain.is_vakras
    as_numbers = [column.needs_cast and not is_literal for _, column in sources.values()]
    storages: list[Storage] = [
        "mixed" if column.type == "blob" or is_cast else column.type
        for (_, column), is_cast in zip(sources.values(), as_numbers, strict=True)
    ]
    with data.cursor(timeout, universe.version) as cursor, _room_to_join(cursor, universe):
        loader = _Loader(domain, universe, storages, cursor, target)
        contents = loader.fill(holding)
        columns = tuple(
            FrameColumn(
                name,
                storages[n],
                f"c{n}",
                contents.has_nulls[n],
                collation_of(cursor.connection, source.table, column.name)
                if storages[n] == "text" and not is_literal
                else "binary",
                as_numbers[n],
                may_spell_numbers=storages[n] == "text" and column.role not in ("id", "code"),
                origin=Origin(target.table, f"c{n}") if storages[n] == "text" else None,
            )
            for n, (name, (source, column)) in enumerate(sources.items())
        )
    return Loaded(
        target.table, columns, contents.rows, contents.bytes, is_literal, contents.is_lossless
    )


@contextmanager
def _room_to_join(cursor: sqlite3.Cursor, universe: Universe) -> Iterator[None]:
    """A join reads pages in any order, so it gets a large page cache while it runs."""
    (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
    cursor.execute(f"PRAGMA cache_size = {-_JOIN_CACHE_KIB if universe.joins else usual}")
    try:
        yield
    finally:
        cursor.execute(f"PRAGMA cache_size = {usual}")


@dataclass
class _Loader:
    domain: Domain
    universe: Universe
    storages: list[Storage]
    """These are widened where a run has written a value of another type."""
    cursor: sqlite3.Cursor
    target: Target

    def fill(self, holding: Holding) -> Contents:
        """Take the quickest way: from disk, from the join's tables, or row by row from SQLite."""
        universe, schema = self.universe, self.domain.schema()
        select = universe.to_sql(schema)
        # A run's changes are its own, and a view's rows may depend on the clock.
        if universe.version or not all(has_row_ids(self.cursor, s.table) for s in universe.sources):
            return self._copy(select, self.storages)
        saved = SavedTable(self.domain, self.cursor, select, self.storages)
        if contents := saved.restore(self.target, is_a_join=bool(universe.joins)):
            return contents
        if universe.joins:
            parts = partial(_parts, holding)
            contents = join_parts(universe, schema, self.storages, self.cursor, self.target, parts)
            contents = contents or self._copy(select, self.storages)
        else:
            contents = self._copy_table()
        if not self.target.is_for_a_join:
            saved.save(self.target, contents)
        return contents

    def _copy_table(self) -> Contents:
        """The last column is the rowid, by which joins take rows from this table."""
        schema, (source,) = self.domain.schema(), self.universe.sources
        columns = [*self.universe.stored_names(schema), (source.alias, ROW_ID)]
        select = self.universe.to_sql(schema, columns)
        storages: list[Storage] = [*self.storages, "integer"]
        if not loops_by_row_id(self.cursor, query_plan(self.cursor, select)):
            return self._copy(select, storages)
        names = [name for _, name in columns]
        read = partial(table_batches, self.cursor, source.table, names, storages)
        return self._copy(f"SELECT 1 FROM {quote(source.table)}", storages, read)

    def _copy(self, select: str, storages: list[Storage], read: Reader | None = None) -> Contents:
        while True:
            try:
                return copy_rows(self.cursor, select, storages, self.target, read=read)
            except WrongTypeError as error:
                self._widen(error.column, error.found)

    def _widen(self, index: int, found: set[type]) -> None:
        storage = self.storages[index]
        if not self.universe.version:
            source, column = list(self.universe.columns(self.domain.schema()).values())[index]
            where = ["tables", source.table, "columns", column.name]
            problem = f"not all of its values are of type {storage}; set `type: mixed`"
            raise self.domain.file.mistake(where, problem) from None
        wider: Storage = "number" if found <= {int, float, type(None)} else "mixed"
        self.storages[index] = common_storage(storage, wider)


@contextmanager
def _parts(holding: Holding, tables: list[Universe]) -> Iterator[list[Part]]:
    with holding(tables) as loaded:
        yield [
            Part(t.table, t.columns, (t.bytes - TABLE_BYTES) / max(t.rows, 1), t.is_lossless)
            for t in loaded
        ]
