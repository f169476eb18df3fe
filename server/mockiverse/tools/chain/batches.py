"""Reads SQLite's rows in batches, with each column as a JSON array.

JSON is the quickest way into DuckDB that needs no further library.
"""

import math
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import orjson

from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import to_json
from mockiverse.tools.chain.columns import Storage, tag

ROW_ID = "_rowid_"

_FIRST_BATCH_ROWS = 200
_BATCH_BYTES = 2_000_000
_LAST_ROW_ID = 2**63 - 1
_PYTHON_TYPES: dict[Storage, set[type]] = {"integer": {int}, "number": {int, float}, "text": {str}}
# Numbers sort before text, and text before blobs. `typeof` would take three times as long.
_HAS_OTHER_TYPE = {
    "integer": "+{0} != {0} | 0",
    "text": "+{0} < '' COLLATE BINARY OR +{0} >= x''",
}
_SQL_COLUMNS = 400  # SQLite allows an expression 1,000 levels


class Packed(NamedTuple):
    """One column of a batch."""

    json: str
    has_nulls: bool


class Batch(NamedTuple):
    """Some consecutive rows."""

    rows: int
    columns: list[Packed]

    @property
    def next_size(self) -> int:
        return _BATCH_BYTES * self.rows // sum(len(column.json) for column in self.columns) + 1


Reader = Callable[[], Iterator[Batch]]


class WrongTypeError(Exception):
    """A column has values that its storage cannot hold."""

    def __init__(self, column: int, found: set[type]) -> None:
        self.column, self.found = column, found


def select_batches(
    cursor: sqlite3.Cursor, select: str, storages: Sequence[Storage]
) -> Iterator[Batch]:
    cursor.execute(select)
    size = _FIRST_BATCH_ROWS
    while cells := list(chain.from_iterable(islice(cursor, size))):
        columns = _pack_columns(cells, dict(enumerate(storages)))
        batch = Batch(len(cells) // len(storages), list(columns.values()))
        yield batch
        size = batch.next_size


def table_batches(
    cursor: sqlite3.Cursor, table: str, names: Sequence[str], storages: Sequence[Storage]
) -> Iterator[Batch]:
    """In the order of its rowids. This takes half the time, as most cells never reach Python."""
    columns = [qualified(table, name) for name in names]
    source = f"FROM {quote(table)} NOT INDEXED WHERE {ROW_ID} BETWEEN ?1 AND ?2"
    # SQLite's JSON would round a float, and would not quote what a generated column made as JSON.
    stored = cursor.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()
    in_sql = {
        n: storage
        for n, storage in enumerate(storages[:_SQL_COLUMNS])
        if storage in _HAS_OTHER_TYPE and (names[n] == ROW_ID or (names[n],) in stored)
    }
    first, size = -_LAST_ROW_ID - 1, _FIRST_BATCH_ROWS
    while first <= _LAST_ROW_ID:
        end = f"SELECT {ROW_ID} {source} LIMIT 1 OFFSET ?3"
        found = cursor.execute(end, [first, _LAST_ROW_ID, size - 1]).fetchone()
        span = [first, found[0] if found else _LAST_ROW_ID]
        rows = size if found else cursor.execute(f"SELECT count(*) {source}", span).fetchone()[0]
        if not rows:
            return
        packed = _pack_in_sql(cursor, columns, in_sql, source, span, rows)
        if rest := {n: storage for n, storage in enumerate(storages) if n not in packed}:
            cursor.execute(f"SELECT {', '.join(columns[n] for n in rest)} {source}", span)
            packed |= _pack_columns(list(chain.from_iterable(cursor)), rest)
        batch = Batch(rows, [packed[n] for n in range(len(columns))])
        yield batch
        first, size = span[1] + 1, batch.next_size


def first_two_as_one(batches: Iterator[Batch]) -> Iterator[Batch]:
    """The first batch only tells the rows' size, and is seldom worth an INSERT of its own."""
    found = list(islice(batches, 1))
    if found and found[0].next_size > 2 * found[0].rows:
        found += islice(batches, 1)
    if len(found) == 2:
        columns = [
            Packed(f"{first.json[:-1]},{second.json[1:]}", first.has_nulls or second.has_nulls)
            for first, second in zip(found[0].columns, found[1].columns, strict=True)
        ]
        found = [Batch(found[0].rows + found[1].rows, columns)]
    return chain(found, batches)


def _pack_in_sql(
    cursor: sqlite3.Cursor,
    columns: Sequence[str],
    chosen: Mapping[int, Storage],
    source: str,
    span: list[int],
    rows: int,
) -> dict[int, Packed]:
    """It leaves a value of another type to Python, which reports it."""
    arrays = "".join(f", json_group_array({columns[n]})" for n in chosen)
    tests = "".join(f" OR {_HAS_OTHER_TYPE[chosen[n]].format(columns[n])}" for n in chosen)
    try:
        sql = f"SELECT count(*){arrays} {source} AND (0{tests}) IS NOT 1"
        count, *found = cursor.execute(sql, span).fetchone()
    except sqlite3.DataError:  # an array is longer than a value may be
        return {}
    return {
        n: Packed(json, "null" in json and None in orjson.loads(json))
        for n, json in zip(chosen, found, strict=True)
        if count == rows and not (chosen[n] == "integer" and "." in json)
    }


def _pack_columns(cells: list[Any], storages: dict[int, Storage]) -> dict[int, Packed]:
    """One flat list of cells is split into columns much faster than a list of rows is."""
    packed = {}
    for place, (n, storage) in enumerate(storages.items()):
        values = cells[place :: len(storages)]
        found = set(map(type, values))
        # DuckDB would turn a value of another type into null, and say nothing.
        if storage != "mixed" and found - {type(None)} - _PYTHON_TYPES[storage]:
            raise WrongTypeError(n, found)
        packed[n] = Packed(_to_json(values, storage), type(None) in found)
    return packed


def _to_json(values: Sequence[Any], storage: Storage) -> str:
    if storage == "mixed":
        return orjson.dumps(list(map(tag, values))).decode()
    packed = orjson.dumps(values)
    # orjson writes an infinity as null.
    if storage == "number" and b"null" in packed and (math.inf in values or -math.inf in values):
        packed = to_json(values)
    return packed.decode()
