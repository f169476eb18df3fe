"""Reads PostgreSQL, or any other database that SQLAlchemy has a driver for."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.engine.reflection import ObjectKind
from sqlalchemy.exc import DBAPIError, SAWarning

from mockiverse.core.database_urls import label_of, reason_of
from mockiverse.core.errors import InputError
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.databases.connecting import connected
from mockiverse.importers.sources.storable import decimal_type, storable_rows
from mockiverse.importers.sources.table import (
    BATCH_ROWS,
    Batches,
    Row,
    Source,
    SourceTable,
    table_names,
    text_or_raw,
)

_DIALECTS = {"postgresql": "postgres", "mssql": "tsql", "mariadb": "mysql"}
# Their rows are those of the table that they are part of.
_PARTITIONS = """
SELECT nspname, relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE relispartition
"""


@contextmanager
def open_server(url: sa.URL) -> Iterator[Source]:
    with connected(url) as connection:
        is_sql_ascii = (
            connection.dialect.name == "postgresql"
            and connection.exec_driver_sql("SHOW server_encoding").scalar() == "SQL_ASCII"
        )
        found = reflect_tables(connection).items()
        tables = [_table(connection, *table, is_sql_ascii=is_sql_ascii) for table in found]
        yield Source(label_of(url), dialect_of(connection), tables)


def dialect_of(connection: sa.Connection) -> str:
    return _DIALECTS.get(connection.dialect.name, connection.dialect.name)


def reflect_tables(connection: sa.Connection) -> dict[str, sa.Table]:
    """By their names in the domain. Each one's `info` has that `name`, and whether it `is_view`."""
    inspector, metadata = sa.inspect(connection), sa.MetaData()
    usual = inspector.default_schema_name or ""
    # In most other products, a schema is another database.
    has_schemas = connection.dialect.name in ("postgresql", "mssql")
    schemas = set(inspector.get_schema_names() if has_schemas else []) | {usual}
    skipped = set()
    if connection.dialect.name == "postgresql":
        skipped = set(map(tuple, connection.exec_driver_sql(_PARTITIONS)))
    found = {}
    for schema in sorted(schemas - {"information_schema", "INFORMATION_SCHEMA", "sys"}):
        given = None if schema == usual else schema
        with warnings.catch_warnings(action="ignore", category=SAWarning):
            metadata.reflect(connection, given, views=True, resolve_fks=False)
            real = {name for _, name in inspector.get_multi_columns(given, kind=ObjectKind.TABLE)}
        for table in metadata.tables.values():
            if table.schema == given and (schema, table.name) not in skipped:
                table.info["is_view"] = table.name not in real
                found[schema, table.name] = table
    names = table_names(found, usual)
    for place, table in found.items():
        table.info["name"] = names[place]
    return {names[place]: found[place] for place in sorted(found)}


def foreign_keys_of(table: sa.Table) -> Iterator[ForeignKey]:
    for link in table.foreign_key_constraints:
        try:
            target = link.referred_table.info.get("name")
        except sa.exc.NoReferenceError:
            continue
        if target:
            pairs = [(element.parent.name, element.column.name) for element in link.elements]
            yield ForeignKey([ours for ours, _ in pairs], target, [theirs for _, theirs in pairs])


def _table(
    connection: sa.Connection, name: str, table: sa.Table, *, is_sql_ascii: bool
) -> SourceTable:
    is_postgres = connection.dialect.name == "postgresql"
    read = {c.name: _postgres_reading(c) if is_postgres else c for c in table.columns}
    undecoded = set()
    if is_sql_ascii:
        # The server would refuse to send any text that is not UTF-8.
        undecoded = {c.name for c in table.columns if not _is_not_text(c)}
        read |= {name: sa.func.convert_to(read[name], "SQL_ASCII") for name in undecoded}
    reader = _Reader(connection, table, read, undecoded)
    places = list(read)
    return SourceTable(
        name,
        {
            column.name: _declared(column) + _collation(column, connection)
            for column in table.columns
        },
        reader.read,
        reader.find,
        [column.name for column in table.primary_key],
        sorted(
            foreign_keys_of(table), key=lambda link: (places.index(link.columns[0]), link.table)
        ),
        table.info["is_view"],
        _definition(connection, table) if table.info["is_view"] else "",
        {column.name: str(column.computed.sqltext) for column in table.columns if column.computed},
    )


def _definition(connection: sa.Connection, view: sa.Table) -> str:
    """A view's SQL. It is empty if the database does not show it to this user."""
    with suppress(NotImplementedError, sa.exc.NoSuchTableError, DBAPIError):
        return sa.inspect(connection).get_view_definition(view.name, view.schema) or ""
    return ""


def _base_type(kind: sa.types.TypeEngine[Any]) -> sa.types.TypeEngine[Any]:
    return _base_type(kind.data_type) if isinstance(kind, postgresql.DOMAIN) else kind


def _declared(column: sa.Column[Any]) -> str:
    """The copy's type. Integers keep their kind, since imported SQL divides each differently."""
    declared, kind = _type_in_sqlite(column.type), _base_type(column.type)
    if declared != "INTEGER" or column.primary_key:
        return declared
    if isinstance(kind, sa.Numeric):
        return "DECIMAL INTEGER"
    return "BIGINT" if isinstance(kind, sa.BigInteger) else declared


def _collation(column: sa.Column[Any], connection: sa.Connection) -> str:
    """Where the source ignores the case of a column's text, so does the copy."""
    kind = _base_type(column.type)
    named = (getattr(kind, "collation", None) or "").lower()
    if dialect_of(connection) == "postgres":
        loose = (
            "SELECT 1 FROM pg_collation WHERE lower(collname) = :name AND NOT collisdeterministic"
        )
        is_loose = named and connection.execute(sa.text(loose), {"name": named}).first()
        ignores_case = isinstance(kind, postgresql.CITEXT) or bool(is_loose)
    elif dialect_of(connection) in ("mysql", "tsql") and isinstance(kind, sa.String):
        # Both ignore it unless the column says otherwise.
        ignores_case = not named or "_ci" in named
    else:
        ignores_case = "nocase" in named
    return " COLLATE NOCASE" * ignores_case


def _is_not_text(column: sa.Column[Any]) -> bool:
    kinds = (sa.Boolean, sa.Integer, sa.Float, sa.Numeric, sa.LargeBinary, postgresql.MONEY)
    return isinstance(_base_type(column.type), kinds)


def _type_in_sqlite(declared: sa.types.TypeEngine[Any]) -> str:
    match _base_type(declared):
        case sa.Boolean():
            return "BOOLEAN"
        case sa.Integer() as kind:
            return "" if getattr(kind, "unsigned", False) else "INTEGER"
        case sa.Float():
            return "REAL"
        case sa.Numeric() as kind:
            return decimal_type(kind.precision, kind.scale)
        case sa.LargeBinary():
            return "BLOB"
        case sa.String() | sa.Date() | sa.DateTime() | sa.Time() | sa.Uuid() | sa.JSON():
            return "TEXT"
    return ""


def _postgres_reading(column: sa.Column[Any]) -> sa.ColumnElement[Any]:
    """Most values are read as text, since Python has no `infinity` date or month interval."""
    match _base_type(column.type):
        case postgresql.MONEY():
            return sa.cast(column, sa.Numeric)
        case _ if _is_not_text(column):
            return column
        case sa.ARRAY():
            return sa.cast(sa.func.to_json(column), sa.Text)
        case sa.DateTime(timezone=True):
            return sa.func.regexp_replace(sa.cast(column, sa.Text), r"\+00$", "+00:00")
    return sa.cast(column, sa.Text)


@dataclass(frozen=True)
class _Reader:
    connection: sa.Connection
    table: sa.Table
    columns: dict[str, sa.ColumnElement[Any]]
    undecoded: Collection[str]
    """The columns whose text comes as bytes."""

    def read(self, columns: Sequence[str]) -> Batches:
        return self._batches(self._select(columns), columns)

    def find(self, columns: Sequence[str], by: Sequence[str], values: Sequence[Row]) -> Batches:
        # Untyped, so that the database reads each value as its column's, and can use its index.
        given = [[sa.literal(value, sa.types.NullType()) for value in row] for row in values]
        key = [sa.type_coerce(self.table.columns[name], sa.types.NullType()) for name in by]
        if len(key) == 1:
            test = key[0].in_([value for (value,) in given])
        else:
            test = sa.tuple_(*key).in_([sa.tuple_(*row) for row in given])
        return self._batches(self._select(columns).where(test), columns)

    def _select(self, columns: Sequence[str]) -> sa.Select[*tuple[Any, ...]]:
        # As the driver gives them: SQLAlchemy's own types would round some.
        raw = [sa.type_coerce(self.columns[name], sa.types.NullType()) for name in columns]
        labelled = (column.label(f"c{number}") for number, column in enumerate(raw))
        return sa.select(*labelled).select_from(self.table)

    def _batches(self, select: sa.Select[*tuple[Any, ...]], columns: Sequence[str]) -> Batches:
        def decoded(row: Row) -> Row:
            cells = zip(columns, row, strict=True)
            return [
                text_or_raw(bytes(v)) if v is not None and c in self.undecoded else v
                for c, v in cells
            ]

        try:
            with self.connection.execute(select.execution_options(yield_per=BATCH_ROWS)) as result:
                for rows in result.partitions():
                    yield storable_rows(list(map(decoded, rows)) if self.undecoded else rows)
        except DBAPIError as error:
            name, reason = self.table.info["name"], reason_of(error, self.connection.engine.url)
            raise InputError(
                f"The table {name} cannot be read: {reason} `--exclude {name}` leaves it out."
            ) from None
