"""Tells when DuckDB can match a join's rows, and put them in the order that SQLite would.

SQLite runs a join as nested loops. If each loop reads its table in the order of the rowids, the
result is sorted by those rowids, from the outermost loop inwards.
"""

import re
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple, Self

from mockiverse.core.sqlite import collation_of
from mockiverse.domains.schema import Column, Schema
from mockiverse.tools.chain.columns import Storage
from mockiverse.tools.chain.universe import Universe, UniverseSource

# The text of a query plan may change between versions. A step in other words is left to SQLite.
_SCAN = re.compile(r"SCAN (\w+)")
_BY_ROW_ID = re.compile(r"SEARCH (\w+) USING INTEGER PRIMARY KEY \(rowid=\?\)")
_BY_INDEX = re.compile(r"SEARCH (\w+) USING (?:COVERING )?INDEX (\w+) \((.*)\)")


class Cell(NamedTuple):
    """A column of a join: the number of its table, and its place in that table."""

    source: int
    place: int

    @classmethod
    def of(cls, universe: Universe, schema: Schema, source: UniverseSource, column: Column) -> Self:
        names = list(schema.tables[source.table].columns)
        return cls(universe.sources.index(source), names.index(column.name))


class Matching(NamedTuple):
    """An inner join's conditions, and the numbers of its tables from the outermost loop inwards."""

    equalities: list[tuple[Cell, Cell]]
    loops: list[int]


def loops_by_row_id(cursor: sqlite3.Cursor, plan: Sequence[str]) -> list[str] | None:
    """The aliases from the outermost loop inwards, or None if any loop has another order."""
    aliases = []
    for step in plan:
        if found := _SCAN.fullmatch(step) or _BY_ROW_ID.fullmatch(step):
            aliases.append(found[1])
        elif (found := _BY_INDEX.fullmatch(step)) and found[3] == _whole_key(cursor, found[2]):
            aliases.append(found[1])  # an index keeps equal keys in the order of their rowids
        elif not step.startswith("BLOOM FILTER"):
            return None
    return aliases


def _whole_key(cursor: sqlite3.Cursor, index: str) -> str:
    names = cursor.execute("SELECT name FROM pragma_index_info(?) ORDER BY seqno", [index])
    return " AND ".join(f"{name}=?" for (name,) in names)


def matching_in_duckdb(
    universe: Universe,
    schema: Schema,
    storages: Sequence[Storage],
    cursor: sqlite3.Cursor,
    plan: Sequence[str],
) -> Matching | None:
    """None unless the order is known, and both engines compare the keys alike."""
    loops = loops_by_row_id(cursor, plan)
    if not loops or any(join.kind != "inner" for join in universe.joins):
        return None
    visible = {
        (source.alias, column.name): (source, column, storage)
        for (source, column), storage in zip(
            universe.columns(schema).values(), storages, strict=True
        )
    }

    def key_at(alias: str, name: str) -> tuple[Storage, Cell] | None:
        if (alias, name) not in visible:
            return None
        source, column, storage = visible[alias, name]
        is_plain = storage == "integer" or (
            storage == "text" and collation_of(cursor.connection, source.table, name) == "binary"
        )
        return (storage, Cell.of(universe, schema, source, column)) if is_plain else None

    equalities = []
    for join in universe.joins:
        for ours, theirs in zip(join.left_columns, join.right_columns, strict=True):
            left, right = key_at(join.left, ours), key_at(join.right, theirs)
            if not (left and right and left[0] == right[0] and join.left != join.right):
                return None
            equalities.append((left[1], right[1]))
    aliases = [source.alias for source in universe.sources]
    return Matching(equalities, [aliases.index(alias) for alias in loops])
