"""Copies a source of any kind into a new SQLite file."""

import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import quote
from mockiverse.domains.layout import table_definition
from mockiverse.domains.spec import Reading
from mockiverse.importers.databases.legacy_text import decode_legacy_text
from mockiverse.importers.databases.sqlite_file import copy_pages, open_sqlite
from mockiverse.importers.sources.converting import Converted, convert_text, note_unconverted
from mockiverse.importers.sources.detection import is_duckdb, is_sqlite, locate
from mockiverse.importers.sources.lineage import Lineage, trace
from mockiverse.importers.sources.sampling import sample
from mockiverse.importers.sources.selection import choose
from mockiverse.importers.sources.table import RawText, Report, Row, Source, SourceTable

_VALUES_PER_INSERT = 800


class Copied(NamedTuple):
    """What copying a source found."""

    label: str
    dialect: str
    is_converted: bool
    """Whether the rows were written anew, and so have no indexes yet."""
    lineage: Lineage
    settled: Sequence[str] = ()
    """The tables whose text has been read as numbers and dates, where it is such."""
    converted: Converted = Converted()


def copy_source(
    source: str,
    target: Path,
    reading: Reading,
    notes: list[str],
    report: Report,
    *,
    converts: bool = True,
    original: Path | None = None,
) -> Copied:
    """If it converts any text, the unconverted copy is saved at `original`."""
    copied = _copy_rows(source, target, reading, notes, report)
    if converts:
        report("Looking for numbers and dates in text")
        decode_legacy_text(target, copied.label, reading.encoding, notes, copied.settled)
        done = convert_text(target, copied.label, reading, notes, copied.settled, original)
        return copied._replace(converted=done)
    note_unconverted(target, copied.label, reading, notes, copied.settled)
    return copied


def _copy_rows(
    source: str, target: Path, reading: Reading, notes: list[str], report: Report
) -> Copied:
    path, left_out = locate(source), reading.exclude or reading.exclude_if_present
    if path and is_sqlite(path) and not (reading.tables or left_out or reading.sample):
        copy_pages(path, target, notes)
        return Copied(path.name, "sqlite", is_converted=False, lineage=Lineage())
    with _opened(source, path, reading, notes, report) as opened:
        tables = choose(opened.tables, reading, notes)
        if not reading.sample:
            _write(tables, target, report)
        elif any(table.foreign_keys for table in tables):
            _write(sample(tables, reading.sample), target, report)
        else:
            # The relations have to be found before they can be kept whole, and that takes the rows.
            whole = target.with_name("whole.sqlite")
            _write(tables, whole, report)
            with open_sqlite(whole, []) as copy:
                _write(sample(copy.tables, reading.sample), target, report)
            whole.unlink()
    lineage = trace(opened.tables, tables, opened.dialect)
    settled = [table.name for table in tables if table.is_settled]
    return Copied(opened.label, opened.dialect, is_converted=True, lineage=lineage, settled=settled)


def _opened(
    source: str, path: Path | None, reading: Reading, notes: list[str], report: Report
) -> AbstractContextManager[Source]:
    """Each kind's libraries are loaded only for it."""
    if path is None:
        from mockiverse.core.database_urls import parse_url
        from mockiverse.importers.databases.server import open_server

        return open_server(parse_url(source))
    if is_sqlite(path):
        return open_sqlite(path, notes)
    if is_duckdb(path):
        from mockiverse.importers.databases.duckdb_file import open_duckdb

        return open_duckdb(path)
    from mockiverse.importers.files import open_files

    return open_files(path, reading, notes, report)


def _write(tables: Sequence[SourceTable], target: Path, report: Report) -> None:
    with closing(sqlite3.connect(target)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -100000")
        for table in tables:
            count = 0
            try:
                connection.execute(
                    table_definition(table.name, table.columns, table.key, table.foreign_keys)
                )
                for rows in table.read(list(table.columns)):
                    _insert(connection, table, rows)
                    count += len(rows)
                    report(f"Copying {table.name}: {count:,} rows")
            except sqlite3.DatabaseError as error:
                raise InputError(
                    f"{table.name} cannot be copied into SQLite: {error}. "
                    "`--exclude` can leave out the table, or a column."
                ) from None
        connection.commit()


def _insert(connection: sqlite3.Connection, table: SourceTable, rows: Sequence[Row]) -> None:
    insert = f"INSERT INTO {quote(table.name)} VALUES"
    if table.is_settled or RawText not in map(type, chain.from_iterable(rows)):
        # A statement for each row would take twice as long.
        one_row = f"({', '.join('?' * len(table.columns))})"
        step = max(1, _VALUES_PER_INSERT // len(table.columns))
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            values = list(chain.from_iterable(some))
            connection.execute(f"{insert} {', '.join([one_row] * len(some))}", values)
        return
    for row in rows:
        marks = ("CAST(? AS TEXT)" if isinstance(cell, RawText) else "?" for cell in row)
        connection.execute(f"{insert} ({', '.join(marks)})", row)
