"""Reads a DuckDB file."""

import re
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path

import duckdb

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import quote
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.databases.cursors import CursorReader
from mockiverse.importers.sources.storable import decimal_type, storable_rows
from mockiverse.importers.sources.table import Source, SourceTable, table_names

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",  # or a spill would be written beside the source
    "memory_limit": "400MB",
}
_COLUMNS = """
SELECT schema_name, table_name, table_oid IN (SELECT view_oid FROM duckdb_views()),
       column_name, data_type, numeric_precision, numeric_scale
FROM duckdb_columns() WHERE NOT internal ORDER BY schema_name, table_name, column_index
"""
_VIEWS = "SELECT schema_name, view_name, sql FROM duckdb_views() WHERE NOT internal"
# A generated column's expression is listed as its default.
_FORMULAS = """
SELECT schema_name, table_name, column_name, column_default
FROM duckdb_columns() WHERE NOT internal AND column_default IS NOT NULL
"""
_KEYS = """
SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names
FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')
"""


@contextmanager
def open_duckdb(path: Path) -> Iterator[Source]:
    with reading_duckdb(path) as connection:
        yield Source(path.name, "duckdb", _tables(connection))


@contextmanager
def reading_duckdb(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        with closing(duckdb.connect(path, read_only=True, config=CONFIG)) as connection:
            connection.execute("SET GLOBAL TimeZone = 'UTC'")
            connection.execute("SET enable_external_access = false")  # a view could read any file
            yield connection
    except duckdb.Error as error:
        fix = "If another program has it open for writing, close that."
        raise InputError(f"{path} cannot be read: {str(error).splitlines()[0]} {fix}") from None


def _tables(connection: duckdb.DuckDBPyConnection) -> list[SourceTable]:
    found = connection.execute(_COLUMNS).fetchall()
    names, tables = table_names({row[:2] for row in found}, "main"), {}
    for (schema, name, is_view), rows in groupby(found, lambda row: row[:3]):
        columns = {row[3]: reading_of(*row[3:]) for row in rows}
        selected = {column: sql for column, (_, sql) in columns.items()}
        place = f"{quote(schema)}.{quote(name)}"
        reader = CursorReader(connection.cursor, place, selected, storable_rows)
        types = {column: kind for column, (kind, _) in columns.items()}
        for column in [c for c, (kind, _) in columns.items() if kind == "TEXT"]:
            types[column] += " COLLATE NOCASE" * _ignores_case(connection, place, column)
        table = SourceTable(names[schema, name], types, reader.read, reader.find, is_view=is_view)
        tables[schema, name] = table
    for schema, name, sql in connection.execute(_VIEWS).fetchall():
        tables[schema, name].definition = sql
    for schema, name, column, sql in connection.execute(_FORMULAS).fetchall():
        tables[schema, name].formulas[column] = sql
    for schema, name, own, target, references in connection.execute(_KEYS).fetchall():
        table = tables[schema, name]
        own = [_spelled(column, table.columns) for column in own]
        if target is None:
            table.key = own
            continue
        beside = {other: found for (place, other), found in tables.items() if place == schema}
        if parent := beside.get(_spelled(target, beside)):
            references = [_spelled(column, parent.columns) for column in references]
            table.foreign_keys.append(ForeignKey(own, parent.name, references))
    return list(tables.values())


def _ignores_case(connection: duckdb.DuckDBPyConnection, table: str, column: str) -> bool:
    """DuckDB's catalogue omits a column's collation, so this tests an expression over it."""
    letter = f"coalesce(any_value({quote(column)}), 'a')"
    with suppress(duckdb.Error):  # a broken view, which matters only if it is wanted
        return (
            connection.execute(f"SELECT {letter} = 'A' FROM {table} WHERE false").fetchall()[0][0]
            is True
        )
    return False


def _spelled(name: str, known: Collection[str]) -> str:
    """A constraint keeps its names in the letter case in which it was written."""
    alike = (other for other in known if other.lower() == name.lower())
    return name if name in known else next(alike, name)


def reading_of(name: str, kind: str, precision: int | None, scale: int | None) -> tuple[str, str]:
    """A DuckDB column's type in SQLite, and SQL that reads it as what `storable_rows` takes."""
    column = quote(name)
    if kind.endswith("]") or kind.startswith(("STRUCT", "MAP", "UNION")):
        return "TEXT", f"CAST(to_json({column}) AS VARCHAR)"
    if kind.startswith("DECIMAL"):
        return decimal_type(precision, scale), column
    if kind in ("UBIGINT", "HUGEINT", "UHUGEINT"):
        return "", column
    if re.fullmatch(r"U?(TINYINT|SMALLINT|INTEGER|BIGINT)", kind):
        return "INTEGER", column
    if kind == "FLOAT":
        # Cast through text, or 0.1 would become 0.10000000149.
        return "REAL", f"CAST(CAST({column} AS VARCHAR) AS DOUBLE)"
    if kind == "TIMESTAMP WITH TIME ZONE":
        return "TEXT", f"regexp_replace(CAST({column} AS VARCHAR), '\\+00$', '+00:00')"
    plain = {"DOUBLE": "REAL", "BOOLEAN": "BOOLEAN", "BLOB": "BLOB", "INTERVAL": "TEXT"}
    return (plain[kind], column) if kind in plain else ("TEXT", f"CAST({column} AS VARCHAR)")
