"""Limits the size of a SQLite store's write-ahead log (WAL).

SQLite resets the log only when nobody is reading or writing it, which never happens in a busy
store. So writers are paused briefly, until the current readers finish. If a reader stays open for
longer, the only way to limit the log is to refuse writes.

The pause lasts up to 2 s, and comes when the log passes 64 MB. If a reader outlasts it, the server
warns, and tries again every 30 s. Mockiverse's own readers, even an export into a stalled pipe,
hold no transaction for that long.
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
_SHORT_TRIES = 4
_SECONDS_BETWEEN_TRIES = 30


class WriteAheadLog:
    """Watches the size of a store's WAL file, and truncates it when it is large."""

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
        """Whether the log is under its limit. Call this before each write transaction."""
        size = self._size()
        is_large, is_full = size > USUAL_BYTES, size > limits.TRACE_LOG_BYTES
        if is_large != self._is_large:
            self._is_large, self._next_try = is_large, 0
            # Turn off automatic checkpoints for a large log, since each commit would scan all of
            # it.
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
        # SQLite waits for an old reader's lock, which newer readers may take over and never free.
        # A new checkpoint sees that they are current, so several short tries come first.
        if any(map(self._truncate, [_HOLD_SECONDS / 20] * _SHORT_TRIES + [_HOLD_SECONDS])):
            self._next_try = 0
            return
        logger.warning(
            "%s has grown to %d MB, since a program keeps a transaction open on the "
            "store. Calls will fail at %d MB, until it ends.",
            *(self._path, self._size() // 10**6, limits.TRACE_LOG_BYTES // 10**6),
        )

    def _truncate(self, seconds: float) -> bool:
        with closing(self._connect(seconds)) as connection:
            # First copy what can be copied without blocking the writers.
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            deadline = time.monotonic() + seconds
            # Retry, since this fails at once while another connection is running a checkpoint.
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if self._size() <= USUAL_BYTES:
                    break
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.001)
        return True
