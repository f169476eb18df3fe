"""Keeps a SQLite store's log bounded.

SQLite starts its log again only at a moment when nobody reads or writes it, which a busy store
never has. So writers are held back for a moment, until the readers under way have ended. One that
outlasts this cannot be ended from outside, and then the only bound is to stop writing.
"""

import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path

from mockiverse.core import limits
from mockiverse.core.threads import in_a_thread

logger = logging.getLogger(__name__)

USUAL_BYTES = 64_000_000
_USUAL_PAGES = 1_000
_HOLD_SECONDS = 2.0
_SECONDS_BETWEEN_TRIES = 30


class WriteAheadLog:
    def __init__(
        self,
        store: Path,
        writer: sqlite3.Connection,
        connect: Callable[[float], sqlite3.Connection],
    ) -> None:
        """`connect` takes the seconds for which its connection is to wait for others."""
        self._path = Path(f"{store}-wal")
        self._writer = writer
        self._connect = connect
        self._is_large = False
        self._next_try = 0.0
        self._emptying: Future[None] | None = None

    def has_room(self) -> bool:
        """Ask before each transaction."""
        size = self._size()
        is_large, is_full = size > USUAL_BYTES, size > limits.TRACE_LOG_BYTES
        if is_large != self._is_large:
            self._is_large, self._next_try = is_large, 0
            # SQLite's own tries would go through the whole of a large log at every commit.
            self._writer.execute(f"PRAGMA wal_autocheckpoint = {0 if is_large else _USUAL_PAGES}")
        is_due = is_full or (is_large and time.monotonic() > self._next_try)
        if is_due and (self._emptying is None or self._emptying.done()):
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            self._emptying = in_a_thread(self._empty)
        return not is_full

    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size
        return 0

    def _empty(self) -> None:
        with closing(self._connect(_HOLD_SECONDS)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # what needs no holding back
            deadline = time.monotonic() + _HOLD_SECONDS
            # While another connection makes a checkpoint of its own, this gives up at once.
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if self._size() <= USUAL_BYTES:
                    return
                if time.monotonic() > deadline:
                    logger.warning(
                        "%s has grown to %d MB, since a program keeps a transaction open on the "
                        "store. Calls will fail at %d MB, until it ends.",
                        *(self._path, self._size() // 10**6, limits.TRACE_LOG_BYTES // 10**6),
                    )
                    return
                time.sleep(0.001)
        self._next_try = 0
