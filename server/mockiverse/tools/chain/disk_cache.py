"""Keeps large universes in the home's cache as Parquet, for other processes and for a restart."""

import glob
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import orjson

from mockiverse import __version__
from mockiverse.core.files import staged
from mockiverse.core.names import digest
from mockiverse.core.sqlite import query_plan
from mockiverse.domains.domain import Domain
from mockiverse.tools.chain.columns import Storage
from mockiverse.tools.chain.copying import Contents, Target, out_of_memory

logger = logging.getLogger(__name__)

_LEAST_BYTES = 32_000_000


class SavedTable:
    """The file for one SELECT on a domain's own rows.

    Its name is a hash of all that decides its content, so an outdated file is never read. A
    domain's files together are no larger than its database.
    """

    def __init__(
        self, domain: Domain, cursor: sqlite3.Cursor, select: str, storages: Sequence[Storage]
    ) -> None:
        self._domain = domain
        database = domain.database()
        # Unlike the time in a stamp, the time of the last change cannot be set back.
        self._source = database.path.stat()
        state = [__version__, database.stamps, self._source.st_ctime_ns, domain.meaning_digest()]
        self._prefix = f"rows-{digest(ascii(state), 16)}-"
        # The plan decides the order of the rows.
        query = [select, storages, sqlite3.sqlite_version, query_plan(cursor, select)]
        name = f"{self._prefix}{digest(ascii(query), 24)}.parquet"
        self._path = domain.home.indexes(domain.name) / name

    def restore(self, target: Target, *, is_a_join: bool) -> Contents | None:
        """Fill the target from the file. None if there is no file, or it cannot be read."""
        import duckdb

        path = glob.escape(str(self._path))
        metadata = "SELECT value FROM parquet_kv_metadata(?) WHERE key = 'contents'"
        rows = "FROM read_parquet(?, hive_partitioning = false)"
        with suppress(duckdb.Error, OSError, ValueError):
            if self._path.exists():
                ((stored,),) = target.connection.execute(metadata, [path]).fetchall()
                contents = Contents(**orjson.loads(stored))
                if contents.bytes > target.most_bytes:
                    raise out_of_memory()
                target.connection.execute(
                    f"CREATE OR REPLACE TABLE {target.table} AS {rows}", [path]
                )
                # Compressed text is quicker to scan. For a wide join, it would double the wait.
                if is_a_join or target.is_for_a_join:
                    target.make_room_for(contents.bytes)
                else:
                    target.compress()
                with suppress(OSError):
                    self._path.touch()  # the least recently used are deleted first
                return contents
        return None

    def save(self, target: Target, contents: Contents) -> None:
        """A small table is not worth a file. A failure only makes the next load slower."""
        import duckdb

        if contents.bytes < _LEAST_BYTES:
            return
        domain, source = self._domain, self._source
        options = (
            "FORMAT parquet, PARQUET_VERSION v2, WRITE_BLOOM_FILTER false, USE_TMP_FILE false, "
            "KV_METADATA {contents: $contents}"
        )
        try:
            with domain.home.lock(f"{domain.name}.rows"):
                with staged(self._path) as draft:
                    # Copy the source's permissions, so that the file is no easier to read.
                    draft.touch(source.st_mode & 0o666 | 0o600)
                    target.connection.execute(
                        f"COPY {target.table} TO $path ({options})",
                        {"path": str(draft), "contents": orjson.dumps(contents._asdict()).decode()},
                    )
                self._trim(source.st_size)
        except (duckdb.Error, OSError) as error:
            logger.info("%s: a table was not cached: %s", domain.name, error)

    def _trim(self, room: int) -> None:
        """Delete outdated files, a killed process's drafts, and the oldest that do not fit."""
        for path in sorted(self._path.parent.glob("*rows-*.parquet*"), key=_last_use, reverse=True):
            size = path.stat().st_size
            if path.name.startswith(self._prefix) and size <= room:
                room -= size
            else:
                path.unlink()


def _last_use(path: Path) -> int:
    return path.stat().st_mtime_ns
