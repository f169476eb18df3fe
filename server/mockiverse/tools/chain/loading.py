"""Copies a universe from SQLite into a DuckDB table, with a column for each row's position."""

import math
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import Collation, collation_of
from mockiverse.core.values import to_json
from mockiverse.state.data import RunData
from mockiverse.tools.chain.columns import (
    DUCKDB_TYPES,
    FrameColumn,
    Origin,
    Storage,
    common_storage,
    tag,
)
from mockiverse.tools.chain.universe import Universe

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

POSITION = "position"

_FIRST_BATCH_ROWS = 200
_BATCH_BYTES = 2_000_000
_SAMPLE_BYTES = 16_000_000
_TABLE_BYTES = 500_000  # about what DuckDB holds for a table of a few rows
_PYTHON_TYPES: dict[Storage, set[type]] = {"integer": {int}, "number": {int, float}, "text": {str}}


@dataclass(frozen=True)
class Loaded:
    """A universe that has been copied into a DuckDB table."""

    table: str
    columns: tuple[FrameColumn, ...]
    rows: int
    bytes: int
    is_literal: bool
    """Whether values are taken as they are stored, as VAKRA's tools take them."""


def load(
    connection: "DuckDBPyConnection",
    table: str,
    data: RunData,
    universe: Universe,
    timeout: float,
    most_bytes: int,
    widened: Mapping[int, Storage] = {},
) -> Loaded:
    """Copy a universe into `table`. `widened` has new types for columns that a run wrote."""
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
    storages = [widened.get(index, storage) for index, storage in enumerate(storages)]
    types = [DUCKDB_TYPES[storage] for storage in storages]
    declared = ", ".join(f"c{index} {name}" for index, name in enumerate(types))
    connection.execute(f"CREATE OR REPLACE TABLE {table} ({POSITION} BIGINT, {declared})")
    # JSON is the quickest way in that needs no further library.
    unpacked = ", ".join(f"""unnest(from_json(?, '["{name}"]'))""" for name in types)
    insert = f"INSERT INTO {table} SELECT unnest(range(?, ?)), {unpacked}"

    rows, size, has_nulls = 0, _TABLE_BYTES, [False] * len(types)
    batch_rows, is_measured = _FIRST_BATCH_ROWS, False
    select = universe.to_sql(domain.schema())
    with data.cursor(timeout, universe.version) as cursor:
        collations: list[Collation] = [
            collation_of(cursor.connection, source.table, column.name)
            if storage == "text" and not is_literal
            else "binary"
            for (source, column), storage in zip(sources.values(), storages, strict=True)
        ]
        cursor.execute(select)
        while batch := cursor.fetchmany(batch_rows):
            packed = []
            columns = zip(sources.values(), storages, zip(*batch, strict=True), strict=True)
            for index, ((source, column), storage, values) in enumerate(columns):
                found = set(map(type, values))
                has_nulls[index] |= type(None) in found
                # DuckDB would turn a value of another type into null, and say nothing.
                if storage != "mixed" and found - {type(None)} - _PYTHON_TYPES[storage]:
                    if universe.version:
                        wider: Storage = "number" if found <= {int, float, type(None)} else "mixed"
                        wider = common_storage(storage, wider)
                        more = {**widened, index: wider}
                        return load(connection, table, data, universe, timeout, most_bytes, more)
                    where = ["tables", source.table, "columns", column.name]
                    problem = f"not all of its values are of type {storage}; set `type: mixed`"
                    raise domain.file.mistake(where, problem)
                packed.append(_pack(values, storage))
                size += 8 * len(values) + (len(packed[-1]) if types[index] == "VARCHAR" else 0)
            connection.execute(insert, [rows, rows + len(batch), *packed])
            rows += len(batch)
            check_rows(rows)
            if size > _SAMPLE_BYTES and not is_measured:
                _check_room(cursor.connection, select, most_bytes * rows // size)
                is_measured = True
            batch_rows = _BATCH_BYTES * len(batch) // sum(map(len, packed)) + 1
    frame_columns = (
        FrameColumn(
            name,
            storages[n],
            f"c{n}",
            has_nulls[n],
            collations[n],
            as_numbers[n],
            may_spell_numbers=storages[n] == "text" and column.role not in ("id", "code"),
            origin=Origin(table, f"c{n}") if storages[n] == "text" else None,
        )
        for n, (name, (_, column)) in enumerate(sources.items())
    )
    return Loaded(table, tuple(frame_columns), rows, size, is_literal)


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
    if storage == "number" and (math.inf in values or -math.inf in values):
        return to_json(values).decode()
    return orjson.dumps(values).decode()
