"""Copies the rows of a SELECT from SQLite into a DuckDB table, numbering them as they come."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import read_quickly
from mockiverse.tools.chain.batches import Batch, Reader, first_two_as_one, select_batches
from mockiverse.tools.chain.columns import DUCKDB_TYPES, Storage

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

POSITION = "position"
TABLE_BYTES = 500_000  # about what DuckDB holds for a table of a few rows

_SAMPLE_BYTES = 16_000_000


class Target(NamedTuple):
    """A DuckDB table to fill. Its columns are `position`, and then `c0`, `c1` and so on."""

    connection: "DuckDBPyConnection"
    table: str
    most_bytes: int
    is_for_a_join: bool = False
    """Whether it is loaded only to make another, and so is not worth compressing or saving."""

    @contextmanager
    def filling(self, storages: Sequence[Storage]) -> Iterator[None]:
        """Create the table, for the block to insert into."""
        declared = ", ".join(f"c{n} {DUCKDB_TYPES[storage]}" for n, storage in enumerate(storages))
        sql = f"CREATE OR REPLACE TABLE {self.table} ({POSITION} BIGINT, {declared})"
        self.connection.execute(sql)
        if not self.is_for_a_join:
            yield
            return
        # DuckDB compresses rows between transactions, which takes longer than inserting them.
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit()

    def compress(self) -> None:
        """Compress all tables, unless another thread is writing."""
        import duckdb

        with suppress(duckdb.TransactionException):
            self.connection.execute("CHECKPOINT")

    def make_room_for(self, size: int) -> None:
        if size > self.most_bytes / 4:
            self.compress()


class Contents(NamedTuple):
    """What a filled table holds."""

    rows: int
    bytes: int
    has_nulls: list[bool]
    is_lossless: bool = True
    """False if some text was not UTF-8, so that different values may now be equal."""


def copy_rows(
    cursor: sqlite3.Cursor,
    select: str,
    storages: Sequence[Storage],
    target: Target,
    *,
    is_bounded: bool = False,
    read: Reader | None = None,
) -> Contents:
    """`is_bounded` says that the rows are known to fit, and so need not be counted first.

    If `read` is given, it reads the rows, and `select` only counts them.
    """

    def copy() -> Contents:
        batches = read() if read else select_batches(cursor, select, storages)
        check_room = None if is_bounded else partial(_check_room, cursor.connection, select)
        with target.filling(storages):
            contents = _insert(batches, storages, target, check_room)
        return contents._replace(is_lossless=cursor.connection.text_factory is str)

    return read_quickly(cursor.connection, copy)


def _insert(
    batches: Iterator[Batch],
    storages: Sequence[Storage],
    target: Target,
    check_room: Callable[[int], None] | None,
) -> Contents:
    types = [DUCKDB_TYPES[storage] for storage in storages]
    unpacked = ", ".join(f"""unnest(from_json(?, '["{name}"]'))""" for name in types)
    insert = f"INSERT INTO {target.table} SELECT unnest(range(?, ?)), {unpacked}"
    rows, size, has_nulls = 0, TABLE_BYTES, [False] * len(types)
    for count, columns in first_two_as_one(batches):
        for index, column in enumerate(columns):
            has_nulls[index] |= column.has_nulls
            size += 8 * count + (len(column.json) if types[index] == "VARCHAR" else 0)
        target.connection.execute(insert, [rows, rows + count, *(c.json for c in columns)])
        rows += count
        check_rows(rows)
        if size > _SAMPLE_BYTES and check_room:
            check_room(target.most_bytes * rows // size)
            check_room = None
    return Contents(rows, size, has_nulls)


def _check_room(source: sqlite3.Connection, select: str, fitting_rows: int) -> None:
    """Count the rows first, which is fast, to refuse a join that is too large before loading it."""
    most = min(fitting_rows, limits.TABLE_ROWS)
    (rows,) = source.execute(f"SELECT count(*) FROM ({select} LIMIT {most + 1})").fetchone()
    check_rows(rows)
    if rows > most:
        raise out_of_memory()


def out_of_memory() -> ToolError:
    message = "The table does not fit in memory. Join fewer tables, or raise --cache-mb."
    return ToolError("too_large", message)


def check_rows(rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise ToolError("too_large", f"A table may have at most {limits.TABLE_ROWS:,} rows.")
