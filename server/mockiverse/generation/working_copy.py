"""A temporary, indexed copy of a large database, on which tasks are drawn and replayed.

`add` keeps a SQLite file as it is, so its foreign keys and names may have no index. Generation
looks rows up by those thousands of times, and each look-up would scan a whole table.
"""

import logging
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mockiverse.core.sqlite import column_list, quote
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Table

logger = logging.getLogger(__name__)

LARGE_TABLE_ROWS = 50_000


@contextmanager
def working_copy(domain: Domain) -> Iterator[None]:
    """Within the block, the domain reads a copy with the same rows, if that is faster."""
    database = domain.database()
    with tempfile.TemporaryDirectory() as folder:
        with database.cursor() as cursor:
            copy = _indexed_copy(domain, cursor.connection, Path(folder, "copy.sqlite"))
        with database.reading_in_bulk(copy or database.path):
            yield


def is_large(connection: sqlite3.Connection, table: Table, rows: int = LARGE_TABLE_ROWS) -> bool:
    """Whether it is an ordinary table, and not a view, with more than so many rows."""
    beyond = f"SELECT 1 FROM {quote(table.name)} LIMIT 1 OFFSET {rows}"
    return _can_be_indexed(connection, table) and bool(connection.execute(beyond).fetchone())


def _indexed_copy(domain: Domain, source: sqlite3.Connection, path: Path) -> Path | None:
    tables = [t for t in domain.schema().tables.values() if _can_be_indexed(source, t)]
    missing = {table: _missing_indexes(source, table) for table in tables}
    if not any(missing[table] and is_large(source, table) for table in tables):
        return None
    wanted = [(table, columns) for table in tables for columns in missing[table]]
    try:
        with closing(sqlite3.connect(path)) as copy:
            source.backup(copy)
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for number, (table, columns) in enumerate(wanted):
                indexed = f"{quote(table.name)} ({column_list(columns)})"
                copy.execute(f"CREATE INDEX mockiverse_generation_{number} ON {indexed}")
            copy.executescript("PRAGMA analysis_limit = 10000; ANALYZE")
    except sqlite3.OperationalError as error:  # such as a full disk
        logger.warning("%s: no indexed copy can be made, so this is slower: %s", domain.name, error)
        return None
    return path


def _can_be_indexed(connection: sqlite3.Connection, table: Table) -> bool:
    # A view or a virtual table has no root page.
    stored = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? AND rootpage > 0"
    return bool(connection.execute(stored, [table.name]).fetchone())


def _missing_indexes(connection: sqlite3.Connection, table: Table) -> list[tuple[str, ...]]:
    """The foreign keys and the identifying columns that no index starts with."""
    leading = connection.execute(
        "SELECT part.name FROM pragma_index_list(:table) AS list, pragma_index_info(list.name) "
        "AS part WHERE part.seqno = 0 AND NOT list.partial "
        "UNION SELECT name FROM pragma_table_info(:table) WHERE pk = 1",
        {"table": table.name},
    )
    covered = {name for (name,) in leading}
    keys = [table.identity, *(tuple(ours for ours, _ in hop.pairs) for hop in table.parents)]
    names = (tuple(column.name for column in key) for key in keys if key)
    return [key for key in dict.fromkeys(names) if key[0] not in covered]
