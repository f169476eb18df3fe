"""Copies the rows of a SELECT from SQLite into a DuckDB table, numbering them as they come."""

import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import decode_text
from mockiverse.core.values import to_json
from mockiverse.tools.chain.columns import DUCKDB_TYPES, Storage, tag

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

POSITION = "position"
TABLE_BYTES = 500_000  # about what DuckDB holds for a table of a few rows

_FIRST_BATCH_ROWS = 200
_BATCH_BYTES = 2_000_000
_SAMPLE_BYTES = 16_000_000
_PYTHON_TYPES: dict[Storage, set[type]] = {"integer": {int}, "number": {int, float}, "text": {str}}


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


class Contents(NamedTuple):
    """What a filled table holds."""

    rows: int
    bytes: int
    has_nulls: list[bool]


class WrongTypeError(Exception):
    """A column has values that its storage cannot hold."""

    def __init__(self, column: int, found: set[type]) -> None:
        self.column, self.found = column, found


def copy_rows(
    cursor: sqlite3.Cursor,
    select: str,
    storages: Sequence[Storage],
    target: Target,
    *,
    is_bounded: bool = False,
) -> Contents:
    """`is_bounded` says that the rows are known to fit, and so need not be counted first."""

    def copy() -> Contents:
        with target.filling(storages):
            return _insert(cursor, select, storages, target, is_bounded)

    # Strict decoding takes a third less time, and few databases have text that is not UTF-8.
    cursor.connection.text_factory = str
    try:
        return copy()
    except sqlite3.OperationalError as error:
        if hasattr(error, "sqlite_errorcode"):  # an error of decoding is not SQLite's, and has none
            raise
    finally:
        cursor.connection.text_factory = decode_text
    return copy()


def _insert(
    cursor: sqlite3.Cursor, select: str, storages: Sequence[Storage], target: Target, fits: bool
) -> Contents:
    types = [DUCKDB_TYPES[storage] for storage in storages]
    # JSON is the quickest way in that needs no further library.
    unpacked = ", ".join(f"""unnest(from_json(?, '["{name}"]'))""" for name in types)
    insert = f"INSERT INTO {target.table} SELECT unnest(range(?, ?)), {unpacked}"
    rows, size, has_nulls = 0, TABLE_BYTES, [False] * len(types)
    batch_rows = _FIRST_BATCH_ROWS
    cursor.execute(select)
    # One flat list of cells is split into columns much faster than a list of rows is.
    while cells := list(chain.from_iterable(islice(cursor, batch_rows))):
        packed, count = [], len(cells) // len(storages)
        for index, storage in enumerate(storages):
            values = cells[index :: len(storages)]
            found = set(map(type, values))
            has_nulls[index] |= type(None) in found
            # DuckDB would turn a value of another type into null, and say nothing.
            if storage != "mixed" and found - {type(None)} - _PYTHON_TYPES[storage]:
                raise WrongTypeError(index, found)
            packed.append(_pack(values, storage))
            size += 8 * count + (len(packed[-1]) if types[index] == "VARCHAR" else 0)
        target.connection.execute(insert, [rows, rows + count, *packed])
        rows += count
        check_rows(rows)
        if size > _SAMPLE_BYTES and not fits:
            _check_room(cursor.connection, select, target.most_bytes * rows // size)
            fits = True
        batch_rows = _BATCH_BYTES * count // sum(map(len, packed)) + 1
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


def _pack(values: Sequence[Any], storage: Storage) -> str:
    if storage == "mixed":
        return orjson.dumps(list(map(tag, values))).decode()
    packed = orjson.dumps(values)
    # orjson writes an infinity as null.
    if storage == "number" and b"null" in packed and (math.inf in values or -math.inf in values):
        packed = to_json(values)
    return packed.decode()
