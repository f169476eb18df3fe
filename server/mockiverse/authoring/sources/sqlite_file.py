"""Reads a user's SQLite file, without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mockiverse.authoring.sources.cursors import CursorReader
from mockiverse.authoring.sources.tables import Source, SourceTable
from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import connect, qualified, quote
from mockiverse.domains.concealment import names_in_definitions
from mockiverse.domains.reflect import ForeignKey, reflect
from mockiverse.domains.relations import RelationFinder, table_nouns, undeclared_key
from mockiverse.domains.spec import FORMAT_VERSION


@contextmanager
def open_sqlite(path: Path, notes: list[str]) -> Iterator[Source]:
    """For when only some of it is wanted. Keys that it does not declare are inferred."""
    with reading_sqlite(path) as connection:
        declared = reflect(connection, notes)
        nouns = table_nouns(declared, FORMAT_VERSION)
        for name, table in declared.items():
            table.key = table.key or undeclared_key(connection, table, nouns[name])
        finder = RelationFinder(connection, declared)
        tables = []
        for name, table in declared.items():
            columns = {column: qualified(name, column) for column in table.columns}
            reader = CursorReader(connection.cursor, quote(name), columns)
            links = [
                ForeignKey(relation.columns or [], relation.table, relation.references)
                for relation in finder.relations_of(table, notes).values()
            ]
            # Quoted, since SQLite takes any text for a type, and hands it back without its quotes.
            types = {column: kind and quote(kind) for column, kind in table.columns.items()}
            is_view = table.kind != "table"
            found = SourceTable(name, types, reader.read, reader.find, table.key, links, is_view)
            found.definition = table.sql if is_view else ""
            mentions = names_in_definitions(table.sql) if table.generated else {}
            found.formulas = {
                column: " ".join(map(quote, mentions.get(column.lower(), table.columns)))
                for column in table.generated
            }
            tables.append(found)
        yield Source(path.name, "sqlite", tables)


def copy_pages(source: Path, target: Path) -> None:
    """Page for page, with no new index: one would change the order in which joins give rows."""
    with reading_sqlite(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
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
        return  # it needs another program's collation or module; such tables are skipped later
    if problems[0].startswith("***"):
        raise sqlite3.DatabaseError("the file is damaged")
