"""Loads a large join by reading each of its tables once.

The matching rows are first listed by their rowids, in SQLite's order. DuckDB then takes the cells
from its copies of the tables, which other joins share.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import qualified, query_plan, quote
from mockiverse.domains.schema import Schema
from mockiverse.tools.chain.batches import ROW_ID
from mockiverse.tools.chain.columns import FrameColumn, Storage
from mockiverse.tools.chain.copying import (
    POSITION,
    TABLE_BYTES,
    Contents,
    Target,
    check_rows,
    copy_rows,
    out_of_memory,
)
from mockiverse.tools.chain.join_order import Cell, Matching, matching_in_duckdb
from mockiverse.tools.chain.universe import Universe, UniverseSource

_LEAST_ROWS = 1_000  # below this, the further queries cost more than they save
# A join's rows, as multiples of its largest table's. Outside these, it is better copied whole.
_LEAST_SHARE, _MOST_SHARE = 1 / 100, 4


class Part(NamedTuple):
    """One table of a join, in DuckDB. The column after the last of `columns` is the rowid."""

    table: str
    columns: Sequence[FrameColumn]
    row_bytes: float
    is_lossless: bool

    @property
    def row_id(self) -> str:
        return f"c{len(self.columns)}"


def has_row_ids(cursor: sqlite3.Cursor, table: str) -> bool:
    """Whether it is an ordinary table whose rowid can be read, and which has room for it."""
    sql = """
        SELECT 1 FROM pragma_table_list(:table) WHERE type = 'table' AND NOT wr AND (
            SELECT count(*) < :most AND NOT max(lower(name) = :id) FROM pragma_table_xinfo(:table)
        )
    """
    given = {"table": table, "most": limits.UNIVERSE_COLUMNS, "id": ROW_ID}
    return bool(cursor.execute(sql, given).fetchall())


def join_parts(
    universe: Universe,
    schema: Schema,
    storages: Sequence[Storage],
    cursor: sqlite3.Cursor,
    target: Target,
    holding: Callable[[list[Universe]], AbstractContextManager[list[Part]]],
) -> Contents | None:
    """None if it is better copied whole: it is small, or far from its largest table's size."""
    import duckdb

    counts = (f"SELECT count(*) FROM {quote(source.table)}" for source in universe.sources)
    largest = max(cursor.execute(count).fetchone()[0] for count in counts)
    if largest < _LEAST_ROWS:
        return None
    row_ids, most = _select_row_ids(universe, schema), _MOST_SHARE * largest
    # Only the same plan is sure to give the rows in the same order.
    plan = query_plan(cursor, universe.to_sql(schema))
    if query_plan(cursor, f"{row_ids} LIMIT {most}") != plan:
        return None
    if not cursor.execute(f"{row_ids} LIMIT 1 OFFSET {int(_LEAST_SHARE * largest)}").fetchall():
        return None
    matching = matching_in_duckdb(universe, schema, storages, cursor, plan)
    matches = target._replace(table=f"{target.table}_matches", is_for_a_join=True)
    tables = [Universe((UniverseSource("T1", source.table),)) for source in universe.sources]
    try:
        with holding(tables) as parts:
            if matching and all(part.is_lossless for part in parts):
                found = _match(matches, parts, matching, most)
            else:
                ids: list[Storage] = ["integer"] * len(parts)
                found = copy_rows(cursor, f"{row_ids} LIMIT {most}", ids, matches, is_bounded=True)
            if found.rows == most:
                return None
            return _gather(target, matches.table, found, parts, _cells(universe, schema))
    except (ToolError, duckdb.OutOfMemoryException) as error:
        if isinstance(error, ToolError) and error.code != "too_large":
            raise
        return None  # the join may fit by itself, although not beside its tables
    finally:
        target.connection.execute(f"DROP TABLE IF EXISTS {matches.table}")


def _match(matches: Target, parts: list[Part], matching: Matching, most: int) -> Contents:
    """DuckDB's hash join takes a tenth of the time of SQLite's lookups."""
    tables = f"{parts[0].table} AS p0"
    for number, part in enumerate(parts[1:], start=1):
        pairs = (pair for pair in matching.equalities if max(pair).source == number)
        tests = (" = ".join(f"p{n}.c{place}" for n, place in pair) for pair in pairs)
        tables += f" JOIN {part.table} AS p{number} ON {' AND '.join(tests) or 'true'}"
    ids = ", ".join(f"p{n}.{part.row_id} AS c{n}" for n, part in enumerate(parts))
    order = ", ".join(f"c{n}" for n in matching.loops)
    ((rows,),) = matches.connection.execute(f"""
        CREATE OR REPLACE TABLE {matches.table} AS
        SELECT row_number() OVER (ORDER BY {order}) - 1 AS {POSITION}, *
        FROM (SELECT {ids} FROM {tables} LIMIT {most})
    """).fetchall()
    check_rows(rows)
    return Contents(rows, 0, [False] * len(parts))


def _select_row_ids(universe: Universe, schema: Schema) -> str:
    """It names every column, and reads none, so that SQLite plans it as it does the whole join."""
    named = ", ".join(qualified(*column) for column in universe.stored_names(schema))
    first, *others = (qualified(source.alias, ROW_ID) for source in universe.sources)
    ids = ", ".join([f"CASE WHEN 0 THEN 0 IN ({named}) ELSE {first} END", *others])
    return f"SELECT {ids} {universe.from_clause()}"


def _cells(universe: Universe, schema: Schema) -> list[Cell]:
    return [Cell.of(universe, schema, *found) for found in universe.columns(schema).values()]


def _gather(
    target: Target, matches: str, found: Contents, parts: list[Part], cells: list[Cell]
) -> Contents:
    size = TABLE_BYTES + round(found.rows * sum(part.row_bytes for part in parts))
    if size > target.most_bytes:
        raise out_of_memory()
    select = f"SELECT batch.{POSITION}, {', '.join(f'p{n}.c{place}' for n, place in cells)}"
    storages = [parts[n].columns[place].storage for n, place in cells]
    with target.filling(storages):
        is_done = size < target.most_bytes / 8 and _insert_unsorted(target, select, matches, parts)
    if not is_done:
        with target.filling(storages):
            _insert_sorted(target, select, matches, parts, found.rows, size)
    tests = (
        f"count(c{index}) < count(*)"
        if found.has_nulls[n] or parts[n].columns[place].has_nulls
        else "false"
        for index, (n, place) in enumerate(cells)
    )
    (has_nulls,) = target.connection.execute(
        f"SELECT {', '.join(tests)} FROM {target.table} GROUP BY ()"
    ).fetchall()
    return Contents(found.rows, size, list(has_nulls))


def _insert_unsorted(target: Target, select: str, matches: str, parts: list[Part]) -> bool:
    """Whether the rows came out in order. On one thread they usually do, which saves a sort."""
    execute = target.connection.execute
    if execute("SELECT current_setting('threads')").fetchall() != [(1,)]:
        return False
    joins = _left_joins([part.table for part in parts], parts)
    execute(f"INSERT INTO {target.table} {select} FROM {matches} AS batch {joins}")
    return not execute(f"SELECT 1 FROM {target.table} WHERE rowid != {POSITION} LIMIT 1").fetchall()


def _insert_sorted(
    target: Target, select: str, matches: str, parts: list[Part], rows: int, size: int
) -> None:
    needed = [
        f"(FROM {part.table} AS t SEMI JOIN batch ON t.{part.row_id} = batch.c{n})"
        for n, part in enumerate(parts)
    ]
    insert = f"""
        INSERT INTO {target.table}
        WITH batch AS (FROM {matches} WHERE {POSITION} >= ? AND {POSITION} < ?)
        {select} FROM batch {_left_joins(needed, parts)} ORDER BY 1
    """
    # Joining and sorting take several times the memory of the rows, so they are done in batches.
    step = int(target.most_bytes / 32 / sum(part.row_bytes for part in parts)) + 1
    for start in range(0, rows, step):
        target.make_room_for(size)
        target.connection.execute(insert, [start, start + step])


def _left_joins(sources: list[str], parts: list[Part]) -> str:
    return " ".join(
        f"LEFT JOIN {source} AS p{n} ON p{n}.{part.row_id} = batch.c{n}"
        for n, (source, part) in enumerate(zip(sources, parts, strict=True))
    )
