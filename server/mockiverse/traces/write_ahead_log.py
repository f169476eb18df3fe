"""Checkpoints a SQLite store's write-ahead log (WAL) in the background, and limits its size.

An automatic checkpoint would sync the disk on the event loop. It would also not reset the log
while another process reads or writes, and would then be repeated at every commit. So a thread
copies the log, and pauses the writers briefly until the current readers finish. If a reader stays
open for longer, the only way to limit the log is to refuse writes.

The pause lasts up to 2 s. If a reader outlasts it, the server warns, and tries again every 30 s.
Mockiverse's own readers, even an export into a stalled pipe, hold no transaction for that long.
"""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from mockiverse.core import limits
from mockiverse.core.threads import in_a_thread

logger = logging.getLogger(__name__)

_USUAL_BYTES = 4_000_000
_HOLD_SECONDS = 2.0
_SHORT_TRIES = 4
_SECONDS_BETWEEN_TRIES = 30

# A process forked during a checkpoint would inherit SQLite's record of its locks, for ever.
_checkpointing = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_checkpointing.acquire,
        after_in_parent=_checkpointing.release,
        after_in_child=_checkpointing.release,
    )


class WriteAheadLog:
    """Watches the size of a store's WAL file, and resets the log when it is large."""

    def __init__(
        self,
        store: Path,
        writer: sqlite3.Connection,
        connect: Callable[[float], sqlite3.Connection],
    ) -> None:
        """`connect` takes the seconds for which its connection is to wait for others."""
        self._path = Path(f"{store}-wal")
        self._connect = connect
        self._next_try = 0.0
        self._resetting: Future[None] | None = None
        writer.execute("PRAGMA wal_autocheckpoint = 0")
        # The first commit after a reset cuts the file to this size, and later ones reuse it.
        writer.execute(f"PRAGMA journal_size_limit = {_USUAL_BYTES}")

    def has_room(self) -> bool:
        """Whether the log is under its limit. Call this before each write transaction."""
        size = self._size()
        if size <= _USUAL_BYTES:
            self._next_try = 0
            return True
        is_full = size > limits.TRACE_LOG_BYTES
        is_due = is_full or time.monotonic() > self._next_try
        if is_due and (self._resetting is None or self._resetting.done()):
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            # A full log gets no commit that would cut it.
            self._resetting = in_a_thread(
                partial(self._reset, "TRUNCATE" if is_full else "RESTART")
            )
        return not is_full

    def close(self) -> None:
        """Wait for a checkpoint, so that the writer closes last, which deletes the log."""
        with _checkpointing:
            pass

    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size
        return 0

    def _reset(self, mode: str) -> None:
        # SQLite waits for an old reader's lock, which newer readers may take over and never free.
        # A new checkpoint sees that they are current, so several short tries come first.
        tries = [_HOLD_SECONDS / 20] * _SHORT_TRIES + [_HOLD_SECONDS]
        if any(self._checkpoint(mode, seconds) for seconds in tries):
            self._next_try = 0
            return
        logger.warning(
            "%s has grown to %d MB, since a program keeps a transaction open on the "
            "store. Calls will fail at %d MB, until it ends.",
            *(self._path, self._size() // 10**6, limits.TRACE_LOG_BYTES // 10**6),
        )

    def _checkpoint(self, mode: str, seconds: float) -> bool:
        with _checkpointing, closing(self._connect(seconds)) as connection:
            # Copy the log, and then what was written meanwhile, without blocking the writers.
            for _ in range(2):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            deadline = time.monotonic() + seconds
            # Retry, since this fails at once while another process is running a checkpoint.
            while self._size() > _USUAL_BYTES:
                if not connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]:
                    break
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.001)
        return True
