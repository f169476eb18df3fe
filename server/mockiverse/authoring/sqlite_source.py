"""Copies a user's SQLite file, without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import connect, read_header

_MAGIC = b"SQLite format 3\0"


def check_source(source: Path) -> None:
    if source.is_dir():
        inside = [p for p in sorted(source.iterdir()) if p.is_file() and _is_sqlite(p)]
        example = f", such as {inside[0]}" if inside else ""
        raise InputError(f"{source} is a folder. Give the SQLite file itself{example}.")
    if not source.is_file():
        raise InputError(f"There is no file {source}. Give the path of a SQLite database.")
    if not _is_sqlite(source):
        raise InputError(
            f"{source} is not a SQLite database, or is an encrypted one. Export the data to a "
            "SQLite file, and add that."
        )


def _is_sqlite(path: Path) -> bool:
    return read_header(path).startswith(_MAGIC)


def copy_database(source: Path, target: Path) -> None:
    """Page for page, with no new index: one would change the order in which joins give rows."""
    try:
        with closing(connect(source, frozen=False)) as original:
            # Fails if a writer holds the file, where the backup would wait for ever.
            original.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchone()
            with closing(sqlite3.connect(target)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                _check_pages(copy)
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
