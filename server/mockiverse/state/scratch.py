"""The copy of a database that private views open, and never commit to.

The first write to a domain copies its database into the home's cache, once. If the cache is
read-only, each connection keeps a copy in memory instead.
"""

import logging
import os
import sqlite3
from contextlib import closing

from filelock import BaseFileLock

from mockiverse.core.files import staged
from mockiverse.core.sqlite import connect
from mockiverse.state.structure import Structure
from mockiverse.state.triggers import guard_triggers, reporting_triggers

logger = logging.getLogger(__name__)


def make_scratch(structure: Structure, lock: BaseFileLock) -> None:
    """Create the scratch copy if it is missing. All processes of a home share the file."""
    path = structure.scratch
    if path.exists():
        return
    try:
        with lock:
            if path.exists():
                return
            for outdated in path.parent.glob("scratch-*.sqlite"):
                outdated.unlink()
            with staged(path) as draft:
                # Copy the source's permissions, so that the copy is no easier to read.
                draft.touch(structure.source.stat().st_mode & 0o666 | 0o600)
                with closing(sqlite3.connect(draft)) as copy:
                    _fill(copy, structure)
    except (OSError, sqlite3.OperationalError) as error:
        logger.warning("Copying %s into memory, since the cache failed: %s", path.name, error)


def open_scratch(structure: Structure, factory: type[sqlite3.Connection]) -> sqlite3.Connection:
    """Open the scratch copy. If it is missing or read-only, copy the database into memory."""
    is_cached = os.access(structure.scratch, os.W_OK)
    connection = sqlite3.connect(
        f"{structure.scratch.as_uri()}?mode=rw&nolock=1" if is_cached else ":memory:",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        factory=factory,
    )
    if not is_cached:
        _fill(connection, structure)
    # With no lock, no journal on disk and no spilling, changed pages stay in this connection.
    connection.execute("PRAGMA journal_mode = MEMORY")
    connection.execute("PRAGMA cache_spill = OFF")
    return connection


def _fill(copy: sqlite3.Connection, structure: Structure) -> None:
    copy.execute("PRAGMA synchronous = OFF")
    with closing(connect(structure.source)) as original:
        original.backup(copy)
    copy.execute("PRAGMA journal_mode = OFF")
    with copy:
        copy.execute("BEGIN")
        guard_triggers(copy, structure)
        for table in structure.tables.values():
            for sql in reporting_triggers(table):
                copy.execute(sql)
