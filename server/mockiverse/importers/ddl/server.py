"""Reads a schema from a server's catalogue."""

import re
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from mockiverse.core.database_urls import label_of, parse_url
from mockiverse.core.names import clip
from mockiverse.importers.databases.connecting import connected
from mockiverse.importers.databases.server import dialect_of, foreign_keys_of, reflect_tables
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable, set_type
from mockiverse.importers.ddl.scripts.outcome import add_unique_index


def read_server(source: str, notes: list[str]) -> tuple[str, str, list[DeclaredTable]]:
    url = parse_url(source)
    with connected(url) as connection:
        if dialect_of(connection) == "postgres":  # so that checks are spelled as in a dump
            connection.exec_driver_sql("SET LOCAL IntervalStyle = 'postgres'")
        found = reflect_tables(connection)
        if views := [name for name, table in found.items() if table.info["is_view"]]:
            notes.append(f"Skipped the views: {clip(', '.join(views), 300)}.")
        tables = [_table(table, connection) for name, table in found.items() if name not in views]
        return label_of(url), dialect_of(connection), tables


def _table(found: sa.Table, connection: sa.Connection) -> DeclaredTable:
    table = DeclaredTable(
        found.info["name"], key=[c.name for c in found.primary_key], comment=found.comment
    )
    for column in found.columns:
        table.columns[column.name] = _column(column, table, connection)
    table.links = list(foreign_keys_of(found))
    for constraint in sorted(found.constraints, key=lambda each: str(each.name)):
        if isinstance(constraint, sa.UniqueConstraint):
            table.uniques.append([column.name for column in constraint.columns])
        elif isinstance(constraint, sa.CheckConstraint):
            table.checks.append((_text(constraint.sqltext), None))
    for index in sorted(found.indexes, key=lambda each: str(each.name)):
        if index.unique:
            parts = [getattr(part, "name", None) or _text(part) for part in index.expressions]
            names = [part if part in table.columns else _column_in(part, table) for part in parts]
            is_partial = any(k.endswith("_where") and v for k, v in index.dialect_kwargs.items())
            add_unique_index(table, names, is_partial)
    return table


def _column(
    found: sa.Column[Any], table: DeclaredTable, connection: sa.Connection
) -> DeclaredColumn:
    column = DeclaredColumn(found.name, required=not found.nullable, comment=found.comment)
    kind = found.type
    while isinstance(kind, postgresql.DOMAIN):
        table.checks += [] if kind.check is None else [(_text(kind.check), column.name)]
        kind = kind.data_type
    if isinstance(kind, sa.Enum):
        column.values = list(kind.enums)
    elif isinstance(kind, sa.types.NullType):
        column.kind = "unknown"
    else:
        set_type(column, kind.compile(connection.dialect), dialect_of(connection))
    if found.computed is not None:
        column.generated = _text(found.computed.sqltext)
    elif isinstance(found.server_default, sa.DefaultClause):
        column.default = _text(found.server_default.arg).partition("::")[0].strip("()'")
    return column


def _text(clause: object) -> str:
    return str(getattr(clause, "text", clause))


def _column_in(expression: str, table: DeclaredTable) -> str:
    return next((w for w in re.findall(r"\w+", expression) if w in table.columns), expression)
