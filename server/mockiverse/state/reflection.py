"""Reads a domain's `Structure` from its database and its domain file."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from mockiverse import __version__
from mockiverse.core.names import digest
from mockiverse.core.sqlite import collation_of, planned_actions, quote, sql_tokens, unquote
from mockiverse.domains.domain import Domain
from mockiverse.domains.reflect import Declared, reflect
from mockiverse.state.indexes import unique_indexes
from mockiverse.state.structure import Reference, StoredColumn, StoredTable, Structure
from mockiverse.state.triggers import reporting_triggers

_ROWID_NAMES = ("rowid", "_rowid_", "oid")


def structure_of(domain: Domain) -> Structure:
    database = domain.database()
    with database.cursor() as cursor:
        connection = cursor.connection
        declared = [table for table in reflect(connection, []).values() if table.kind == "table"]
        tables = {table.name: _table(connection, domain, table) for table in declared}
        keys = {table.name: table.key for table in declared}
        references = list(_foreign_keys(connection, tables, keys))
        enforced = {(link.child, link.columns, link.parent) for link in references}
        for link in dict.fromkeys(_relations(domain, tables)):
            is_history = link.child in _filled_on_delete(connection, link.parent)
            if (link.child, link.columns, link.parent) not in enforced and not is_history:
                references.append(link)
        collated = tuple(_with_collations(connection, link) for link in references)
        triggers = connection.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
        tokens = [token for (sql,) in triggers for token in sql_tokens(sql)]
    added = [sql for table in tables.values() for sql in reporting_triggers(table)]
    shown = [table.visible for table in tables.values()]
    version = digest(ascii([__version__, database.stamps, str(database.path), added, shown]), 16)
    return Structure(
        tables,
        collated,
        frozenset(unquote(token) for token in tokens if token[0] in "'\""),
        database.path,
        domain.home.indexes(domain.name) / f"scratch-{version}.sqlite",
    )


def _table(connection: sqlite3.Connection, domain: Domain, declared: Declared) -> StoredTable:
    name = declared.name
    shown, described = domain.schema().tables.get(name), domain.spec().tables.get(name)
    found = connection.execute(
        'SELECT name, type, "notnull", dflt_value, hidden FROM pragma_table_xinfo(?)', [name]
    )
    visible = shown.columns if shown else {}
    columns = tuple(
        StoredColumn(column, kind, column in visible, bool(required), default, bool(hidden))
        for column, kind, required, default, hidden in found
    )
    indexes = unique_indexes(connection, name, [column.name for column in columns])
    # https://sqlite.org/lang_createtable.html#rowid: any other primary key has an index.
    is_alias = declared.has_rowid and declared.key and not any(i.is_primary for i in indexes)
    alias = declared.key[0] if is_alias else None
    taken = {column.name.lower() for column in columns}
    rowid = [alias] if alias else [word for word in _ROWID_NAMES if word not in taken][:1]
    key = tuple((described and described.key) or declared.key)
    whole = (index for index in indexes if index.parts and not index.is_partial)
    return StoredTable(
        name=name,
        noun=shown.noun.text if shown else None,
        columns=columns,
        row_id=tuple(rowid if declared.has_rowid else declared.key),
        has_rowid=declared.has_rowid,
        rowid_alias=alias,
        is_autoincrement="autoincrement" in map(str.lower, sql_tokens(declared.sql)),
        key=key,
        unique=tuple(index.parts for index in indexes if index.parts),
        is_key_enforced=alias in key or any(dict(i.parts).keys() <= set(key) for i in whole),
        indexed=frozenset(column for index in indexes for column in index.reads),
        conflicts=tuple(index.conflict for index in indexes),
    )


def _filled_on_delete(connection: sqlite3.Connection, table: str) -> set[str]:
    """The tables that delete triggers insert into. Such log rows may refer to a deleted row."""
    delete = f"DELETE FROM {quote(table)}"
    with suppress(sqlite3.Error):  # a trigger that does not compile fills nothing
        return {name for name, _ in planned_actions(connection, sqlite3.SQLITE_INSERT, delete)}
    return set()


def _with_collations(connection: sqlite3.Connection, link: Reference) -> Reference:
    collations = (collation_of(connection, link.parent, name) for name in link.references)
    return replace(link, collations=tuple(collations))


def _foreign_keys(
    connection: sqlite3.Connection, tables: dict[str, StoredTable], keys: dict[str, list[str]]
) -> Iterator[Reference]:
    """The declared foreign keys, except those to a missing table or column, which SQLite allows."""
    by_name = {name.lower(): table for name, table in tables.items()}
    for child in reversed(tables.values()):
        found = connection.execute(
            'SELECT id, "table", "from", "to", on_delete, on_update '
            "FROM pragma_foreign_key_list(?) ORDER BY id, seq",
            [child.name],
        )
        for _, group in groupby(found, key=lambda row: row[0]):
            _, targets, sources, wanted, on_delete, on_update = zip(*group, strict=True)
            if parent := by_name.get(targets[0].lower()):
                spelled = {name.lower(): name for name in parent.names}
                named = keys[parent.name] if None in wanted else wanted
                references = tuple(spelled[n.lower()] for n in named if n.lower() in spelled)
                if len(references) == len(sources):
                    link = Reference(child.name, sources, parent.name, references)
                    yield replace(link, on_delete=on_delete[0], on_update=on_update[0])


def _relations(domain: Domain, tables: dict[str, StoredTable]) -> Iterator[Reference]:
    for name, table in domain.spec().tables.items():
        for link in table.relations.values():
            if name in tables and link.table in tables and link.columns and link.references:
                yield Reference(name, tuple(link.columns), link.table, tuple(link.references))
