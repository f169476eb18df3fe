"""Writes a recipe's rows into a new, indexed SQLite file."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import column_list, quote, read_header
from mockiverse.core.values import INT64
from mockiverse.domains.file import DomainFile
from mockiverse.domains.layout import add_indexes, table_definition
from mockiverse.domains.recipe.rows import MadeTable, World
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import ColumnType, DomainSpec, TableSpec

_APPLICATION_ID = b"MkVs"
_FORMAT_VERSION = 1
_SQL_TYPES = {"integer": "INTEGER", "number": "REAL", "text": "TEXT", "blob": "BLOB", "mixed": ""}
_PYTHON_TYPES = {"integer": int, "number": float, "text": str}


def was_built(path: Path) -> bool:
    """Whether a recipe made this file, so that making it again loses nothing of a user's."""
    return read_header(path)[68:72] == _APPLICATION_ID


def refuse_if_newer(path: Path) -> None:
    """The `user_version` of a database that no recipe made is the user's own."""
    if was_built(path) and int.from_bytes(read_header(path)[60:64]) > _FORMAT_VERSION:
        raise InputError(
            f"A newer Mockiverse built {path}. Upgrade to read it, or delete it to build it anew."
        )


def build_database(file: DomainFile, spec: DomainSpec, path: Path, seed: int, scale: float) -> None:
    world = World(file, spec, seed, scale)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
        connection.execute(f"PRAGMA user_version = {_FORMAT_VERSION}")
        for table in world.tables.values():
            columns = [_values(world, table, name) for name in table.spec.columns]
            with world.blame(["tables", table.name]):
                connection.execute(_definition(table.name, table.spec))
                marks = ", ".join("?" * len(columns))
                insert = f"INSERT INTO {quote(table.name)} VALUES ({marks})"
                connection.executemany(insert, zip(*columns, strict=True))
                add_indexes(connection, table.name, table.spec)
        for name in world.tables:
            with world.blame(["tables", name, "relations"]):
                _index_targets(connection, spec, name)
                _check_references(connection, name)
        for name in world.tables:
            _replace_nulls(connection, name, spec.tables[name])
        connection.execute("ANALYZE")
        connection.commit()


def _values(world: World, table: MadeTable, name: str) -> list[Any]:
    kind = table.spec.columns[name].type or "mixed"
    with world.blame(["tables", table.name, "columns", name]):
        values = table.values(name)
        return values if _are_storable(values, kind) else [_storable(v, kind) for v in values]


def _are_storable(values: list[Any], kind: ColumnType) -> bool:
    """Whether they need no conversion, as most columns do not."""
    if set(map(type, values)) - {type(None), _PYTHON_TYPES.get(kind)}:
        return False
    return kind != "integer" or max(map(abs, filter(None, values)), default=0) in INT64


def _storable(value: Any, kind: ColumnType) -> Any:
    if isinstance(value, datetime):
        value = value.isoformat(" ", "seconds")
    elif isinstance(value, date):
        value = value.isoformat()
    if value is None or (kind == "mixed" and isinstance(value, str | int | float)):
        return value
    if kind == "text" and isinstance(value, str | int) and not isinstance(value, bool):
        return str(value)
    if kind == "blob" and isinstance(value, bytes):
        return value
    if kind == "number" and isinstance(value, int | float):
        return float(value)
    if kind == "integer" and isinstance(value, int) and int(value) in INT64:
        return int(value)
    raise ValueError(f"its type is {kind}, but it was given {value!r:.60}; set `type`")


def _definition(name: str, table: TableSpec) -> str:
    types = {n: _SQL_TYPES[column.type or "mixed"] for n, column in table.columns.items()}
    links = (ForeignKey(r.columns or [], r.table, r.references) for r in table.relations.values())
    unique = (n for n, column in table.columns.items() if column.unique is True)
    return table_definition(name, types, table.key or [], links, unique)


def _index_targets(connection: sqlite3.Connection, spec: DomainSpec, table: str) -> None:
    """SQLite follows a reference only to columns that it knows to be unique."""
    for relation in spec.tables[table].relations.values():
        target, names = spec.tables[relation.table], relation.references or []
        is_marked = len(names) == 1 and target.columns[names[0]].unique is True
        if set(names) != set(target.key or []) and not is_marked:
            index = quote(f"{relation.table}_unique_{'_'.join(names)}")
            connection.execute(
                f"CREATE UNIQUE INDEX IF NOT EXISTS {index} "
                f"ON {quote(relation.table)} ({column_list(names)})"
            )


def _replace_nulls(connection: sqlite3.Connection, name: str, table: TableSpec) -> None:
    for column, spec in table.columns.items():
        if spec.null_as is not None:
            update = f"UPDATE {quote(name)} SET {quote(column)} = ? WHERE {quote(column)} IS NULL"
            connection.execute(update, [spec.null_as])


def _check_references(connection: sqlite3.Connection, table: str) -> None:
    broken = connection.execute(f"PRAGMA foreign_key_check({quote(table)})").fetchone()
    if broken:
        raise ValueError(f"a row refers to a row of {broken[2]} that is not there")
