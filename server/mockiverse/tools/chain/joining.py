"""Loads a large join by reading each of its tables once.

SQLite decides which rows match and in what order, but gives only their rowids. DuckDB then takes
the cells from its copies of the tables, which other joins share.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from mockiverse.core import limits
from mockiverse.core.sqlite import qualified, query_plan, quote
from mockiverse.domains.schema import Schema
from mockiverse.tools.chain.columns import FrameColumn, Storage
from mockiverse.tools.chain.copying import (
    POSITION,
    TABLE_BYTES,
    Contents,
    Target,
    copy_rows,
    out_of_memory,
)
from mockiverse.tools.chain.universe import Universe, UniverseSource

ROW_ID = "_rowid_"

_LEAST_ROWS = 3_000  # below this, the further queries cost more than they save
_SIZE_RATIO = 4


class Part(NamedTuple):
    """One table of a join, in DuckDB. The column after the last of `columns` is the rowid."""

    table: str
    columns: Sequence[FrameColumn]
    row_bytes: float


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
    """None if it is small, or far from its largest table's size, and so better copied whole."""
    counts = (f"SELECT count(*) FROM {quote(source.table)}" for source in universe.sources)
    largest = max(cursor.execute(count).fetchone()[0] for count in counts)
    if largest < _LEAST_ROWS:
        return None
    most = _SIZE_RATIO * largest
    select = f"{_select_row_ids(universe, schema)} LIMIT {most}"
    # Only the same plan is sure to give the rows in the same order.
    if query_plan(cursor, select) != query_plan(cursor, universe.to_sql(schema)):
        return None
    matches = target._replace(table=f"{target.table}_matches", is_for_a_join=True)
    try:
        ids: list[Storage] = ["integer"] * len(universe.sources)
        found = copy_rows(cursor, select, ids, matches, is_bounded=True)
        if not largest / _SIZE_RATIO <= found.rows < most:
            return None
        tables = [Universe((UniverseSource("T1", source.table),)) for source in universe.sources]
        with holding(tables) as parts, target.filling(storages):
            return _gather(target, matches.table, found, parts, _cells(universe, schema))
    finally:
        target.connection.execute(f"DROP TABLE IF EXISTS {matches.table}")


def _select_row_ids(universe: Universe, schema: Schema) -> str:
    """It names every column, and reads none, so that SQLite plans it as it does the whole join."""
    named = ", ".join(qualified(*column) for column in universe.stored_names(schema))
    first, *others = (qualified(source.alias, ROW_ID) for source in universe.sources)
    ids = ", ".join([f"CASE WHEN 0 THEN 0 IN ({named}) ELSE {first} END", *others])
    return f"SELECT {ids} {universe.from_clause()}"


def _cells(universe: Universe, schema: Schema) -> list[tuple[int, int]]:
    """For each column of the join, the number of its table and its place in that table."""
    return [
        (
            universe.sources.index(source),
            list(schema.tables[source.table].columns).index(column.name),
        )
        for source, column in universe.columns(schema).values()
    ]


def _gather(
    target: Target, matches: str, found: Contents, parts: list[Part], cells: list[tuple[int, int]]
) -> Contents:
    row_bytes = sum(part.row_bytes for part in parts)
    size = TABLE_BYTES + round(found.rows * row_bytes)
    if size > target.most_bytes:
        raise out_of_memory()
    joins = " ".join(
        f"LEFT JOIN (FROM {part.table} AS t SEMI JOIN batch ON t.c{len(part.columns)} = batch.c{n})"
        f" AS p{n} ON p{n}.c{len(part.columns)} = batch.c{n}"
        for n, part in enumerate(parts)
    )
    insert = f"""
        INSERT INTO {target.table}
        WITH batch AS (FROM {matches} WHERE {POSITION} >= ? AND {POSITION} < ?)
        SELECT batch.{POSITION}, {", ".join(f"p{n}.c{place}" for n, place in cells)}
        FROM batch {joins} ORDER BY 1
    """
    # Joining and sorting take several times the memory of the rows, so they are done in batches.
    step = int(target.most_bytes / 32 / row_bytes) + 1
    for start in range(0, found.rows, step):
        if size > target.most_bytes / 4:  # room may be short
            target.compress()
        target.connection.execute(insert, [start, start + step])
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
