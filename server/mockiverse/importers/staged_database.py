"""Writes a domain's database into the staging home, for a first `add` or a refresh."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mockiverse.core.home import Home
from mockiverse.domains.layout import add_indexes
from mockiverse.domains.spec import DomainSpec, Reading
from mockiverse.importers.addition import Addition
from mockiverse.importers.sources.copying import Copied, copy_source
from mockiverse.importers.sources.table import Report


def copy_database(
    stage: Home,
    name: str,
    addition: Addition,
    reading: Reading,
    version: int,
    notes: list[str],
    report: Report,
) -> Copied:
    """The tools of a version 1 domain file, and the SQL in it, expect the source's own text."""
    original = stage.cache / "original.sqlite" if addition.queries else None
    source, database = addition.source, stage.database(name)
    return copy_source(
        source, database, reading, notes, report, converts=version > 1, original=original
    )


def index_database(database: Path, copied: Copied, spec: DomainSpec, report: Report) -> None:
    """A page-for-page copy gets no index, since one would change the row order of its joins."""
    if not copied.is_converted:
        return
    with closing(sqlite3.connect(database)) as connection:
        # A larger cache makes this slower, since SQLite then sorts runs that miss the CPU's cache.
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN")
        for name, table in spec.tables.items():
            if not table.hidden:
                report(f"Indexing {name}")
                add_indexes(connection, name, table)
        connection.executescript("PRAGMA analysis_limit = 10000; ANALYZE")
