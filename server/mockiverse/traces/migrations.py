"""Brings a store that an earlier release wrote up to the current format."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, select
from sqlalchemy.schema import CreateColumn

from mockiverse.tools.results import ResultKind
from mockiverse.traces.tables import FORMAT_VERSION, metadata, store_format


def stored_version(connection: Connection) -> int:
    version: int = connection.execute(select(store_format)).scalar_one()
    return version


def migrate(connection: Connection) -> None:
    """The caller holds the store's lock, in a transaction, so a kill leaves the old version."""
    for version in range(stored_version(connection) + 1, FORMAT_VERSION + 1):
        _MIGRATIONS[version](connection)
        connection.execute(store_format.update().values(version=version))


def as_stored(column: Column[Any], version: int) -> ColumnElement[Any]:
    """The column, or its default if that version lacks it. Readers never migrate a store."""
    if column.info.get("since", 1) <= version:
        return column
    default: ColumnElement[Any] = column.info["default"]
    return default.label(column.name)


def result_kind_in_version_1(output: object) -> ResultKind:
    """Version 1 stored no kinds. Each of its own tools had one of these shapes."""
    match output:
        case {"handle": str(), "key_details": list(), "rows": list()}:
            return "table"
        case {"handle": str(), "key_details": list()}:
            return "preview"
        case {"cut_off": True, "partial": str(start)} if start.startswith('{"handle"'):
            return "preview"
        case {"rows": [] | [dict(), *_]}:
            return "rows"
        case {"results": [] | [{"text": str(), "metadata": {"doc_id": _}}, *_]}:
            return "passages"
        case {"values": list()}:
            return "values"
        case {"value": _}:
            return "value"
    return "opaque"


def _add_tables_and_columns(version: int, connection: Connection) -> None:
    for table in metadata.sorted_tables:
        if table.info.get("since") == version:
            table.create(connection)
        for column in table.columns:
            if column.info.get("since") == version:
                definition = CreateColumn(column).compile(connection)
                connection.exec_driver_sql(f"ALTER TABLE {table.name} ADD COLUMN {definition}")
        for index in table.indexes:
            if max(column.info.get("since", 1) for column in index.columns) == version:
                index.create(connection)


# Each takes a store from the version before it.
_MIGRATIONS: dict[int, Callable[[Connection], None]] = {2: partial(_add_tables_and_columns, 2)}
