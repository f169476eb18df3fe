"""Copies a source of any kind into a new SQLite file."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import NamedTuple

from mockiverse.authoring.sources.choosing import choose
from mockiverse.authoring.sources.kinds import is_duckdb, is_sqlite, locate
from mockiverse.authoring.sources.lineage import Lineage, trace
from mockiverse.authoring.sources.sampling import sample
from mockiverse.authoring.sources.sqlite_file import copy_pages, open_sqlite
from mockiverse.authoring.sources.tables import Source, SourceTable
from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import quote
from mockiverse.domains.layout import table_definition
from mockiverse.domains.spec import Reading

Report = Callable[[str], None]
"""Is told, now and then, what is being done."""


class Copied(NamedTuple):
    label: str
    dialect: str
    is_converted: bool
    """Whether the rows were written anew, and so have no indexes yet."""
    lineage: Lineage


def copy_source(
    source: str, target: Path, reading: Reading, notes: list[str], report: Report
) -> Copied:
    path, left_out = locate(source), reading.exclude or reading.exclude_if_present
    if path and is_sqlite(path) and not (reading.tables or left_out or reading.sample):
        copy_pages(path, target)
        return Copied(path.name, "sqlite", is_converted=False, lineage=Lineage())
    with _opened(source, path, reading, notes) as opened:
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
    return Copied(opened.label, opened.dialect, is_converted=True, lineage=lineage)


def _opened(
    source: str, path: Path | None, reading: Reading, notes: list[str]
) -> AbstractContextManager[Source]:
    """Each kind's libraries are loaded only for it."""
    if path is None:
        from mockiverse.authoring.sources.sql_server import open_server
        from mockiverse.core.database_urls import parse_url

        return open_server(parse_url(source))
    if is_sqlite(path):
        return open_sqlite(path, notes)
    if is_duckdb(path):
        from mockiverse.authoring.sources.duckdb_file import open_duckdb

        return open_duckdb(path)
    from mockiverse.authoring.sources.files import open_files

    return open_files(path, reading, notes)


def _write(tables: Sequence[SourceTable], target: Path, report: Report) -> None:
    with closing(sqlite3.connect(target)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -100000")
        for table in tables:
            marks = ", ".join("?" * len(table.columns))
            insert, count = f"INSERT INTO {quote(table.name)} VALUES ({marks})", 0
            try:
                connection.execute(
                    table_definition(table.name, table.columns, table.key, table.foreign_keys)
                )
                for rows in table.read(list(table.columns)):
                    connection.executemany(insert, rows)
                    count += len(rows)
                    report(f"Copying {table.name}: {count:,} rows")
            except sqlite3.DatabaseError as error:
                raise InputError(
                    f"{table.name} cannot be copied into SQLite: {error}. "
                    "`--exclude` can leave out the table, or a column."
                ) from None
        connection.commit()
