"""Reads a user's SQLite file, without changing it."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import collation_of, connect, qualified, quote
from mockiverse.domains.derived_columns import names_in_definitions
from mockiverse.domains.reflect import Declared, ForeignKey, reflect
from mockiverse.domains.relations import RelationFinder
from mockiverse.importers.databases.cursors import CursorReader
from mockiverse.importers.sources.collations import foreign_collations
from mockiverse.importers.sources.rebuilding import replace_foreign_collations
from mockiverse.importers.sources.table import Source, SourceTable, text_or_raw


@contextmanager
def open_sqlite(path: Path, notes: list[str]) -> Iterator[Source]:
    """Open a file to copy a part of it. Keys that it does not declare are inferred."""
    with reading_sqlite(path) as source, _with_known_collations(source, notes) as connection:
        declared = reflect(connection, notes)
        relations = keys_and_links(connection, declared, notes)
        tables = []
        for name, table in declared.items():
            columns = {column: qualified(name, column) for column in table.columns}
            reader, links = CursorReader(connection.cursor, quote(name), columns), relations[name]
            types = {column: _type_of(connection, table, column) for column in table.columns}
            is_view = table.kind != "table"
            found = SourceTable(name, types, reader.read, reader.find, table.key, links, is_view)
            found.definition = table.sql if is_view else ""
            mentions = names_in_definitions(table.sql) if table.generated else {}
            found.formulas = {
                column: " ".join(map(quote, mentions.get(column.lower(), table.columns)))
                for column in table.generated
            }
            tables.append(found)
        connection.text_factory = text_or_raw
        yield Source(path.name, "sqlite", tables)


def keys_and_links(
    connection: sqlite3.Connection, declared: Mapping[str, Declared], notes: list[str]
) -> dict[str, list[ForeignKey]]:
    """Each table's relations, declared or likely. One with no key is given its likely one."""
    finder = RelationFinder(connection, declared, declared.values())
    return {
        name: [
            ForeignKey(relation.columns or [], relation.table, relation.references)
            for relation in finder.relations_of(table, notes).values()
        ]
        for name, table in declared.items()
    }


def _type_of(connection: sqlite3.Connection, table: Declared, column: str) -> str:
    # Quoted, since SQLite takes any text for a type, and hands it back without its quotes.
    kind = table.columns[column] and quote(table.columns[column])
    collation = collation_of(connection, table.name, column)
    return kind if collation == "binary" else f"{kind} COLLATE {collation.upper()}"


@contextmanager
def _with_known_collations(
    source: sqlite3.Connection, notes: list[str]
) -> Iterator[sqlite3.Connection]:
    """The source, or a copy with only built-in collations.

    The copy is in memory, so that the excluded columns are never written to disk.
    """
    if not foreign_collations(source):
        yield source
        return
    with closing(sqlite3.connect(":memory:")) as copy:
        source.backup(copy)
        copy.text_factory = source.text_factory
        replace_foreign_collations(copy, notes)
        yield copy


def copy_pages(source: Path, target: Path, notes: list[str]) -> None:
    """Page for page, with no new index: one would change the order in which joins give rows."""
    with reading_sqlite(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.text_factory = original.text_factory
        replace_foreign_collations(copy, notes)
        _check_pages(copy)


@contextmanager
def reading_sqlite(source: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(source, frozen=False)) as connection:
            # Fails if a writer holds the file, where a backup would wait for ever.
            connection.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchone()
            yield connection
    except sqlite3.DatabaseError as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        fix = "Close the program that is writing to it." if is_busy else "Add an intact copy."
        raise InputError(f"{source} cannot be copied: {error}. {fix}") from None


def _check_pages(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA ignore_check_constraints = ON")
    try:
        problems = [text for (text,) in connection.execute("PRAGMA quick_check(1)")]
    except sqlite3.OperationalError:
        return  # it needs another program's module; such tables are skipped later
    if problems[0].startswith("***"):
        raise sqlite3.DatabaseError("the file is damaged")
