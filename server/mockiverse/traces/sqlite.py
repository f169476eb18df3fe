"""A trace store in a SQLite file, for the workers of one machine."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from filelock import FileLock
from sqlalchemy import Connection, Engine, create_engine, inspect
from sqlalchemy.pool import QueuePool

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.permissions import first_read_only
from mockiverse.traces import tables
from mockiverse.traces.back_end import P, StoreSession, T, unavailable
from mockiverse.traces.batches import Batches, Write
from mockiverse.traces.write_ahead_log import WriteAheadLog

logger = logging.getLogger(__name__)

URL_START = "sqlite:///"
_BUSY_SECONDS = 15
_BLOCKING_SECONDS = 0.001
_SPINNING_SECONDS = 0.000_15
_PAUSE_SECONDS = 0.000_01
_LOG_IS_FULL = "a program's open transaction has let the store's log reach its limit"


class SqliteFile:
    """The `Location` of a trace store in a SQLite file."""

    spans_machines = False

    def __init__(self, path: Path) -> None:
        self.path = path

    def __str__(self) -> str:
        return str(self.path)

    def identity(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def connect(self, mode: str, timeout: float = _BUSY_SECONDS) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode={mode}",
            uri=True,
            timeout=_BUSY_SECONDS,
            check_same_thread=False,
        )
        # A commit survives a crash of the process; only a power cut can take the last few.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(f"PRAGMA busy_timeout = {round(timeout * 1000)}")
        return connection

    def engine(self, *, writable: bool) -> Engine:
        return create_engine(
            "sqlite://",
            creator=lambda: self.connect("rwc" if writable else "ro"),
            poolclass=QueuePool,
            max_overflow=-1,
        )

    def check_writable(self) -> None:
        # SQLite would open a read-only file without an error, and fail at the first write.
        files = (Path(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm"))
        if path := first_read_only(self.path.parent, *files):
            raise InputError(
                f"The trace store {self} cannot be written, since {path} is read-only for this "
                "user. Make it writable, or give another --home or --trace-store."
            )

    def create_if_new(self, engine: Engine) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if inspect(engine).get_table_names():
            return
        with FileLock(f"{self.path}.lock"), engine.begin() as connection:
            if not inspect(connection).get_table_names():
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                self.lock_format(connection)
                tables.create(connection)

    def lock_format(self, connection: Connection) -> None:
        # Python's driver would otherwise commit each CREATE or ALTER by itself.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def writer(self) -> "_Writer":
        return _Writer(self)

    def reason_of(self, error: BaseException) -> str:
        return f"{error}."


class _BusyError(ToolError):
    """Another connection holds the lock, or the log is full. The operation can be retried."""

    def __init__(self, cause: str) -> None:
        super().__init__("trace_unavailable", str(unavailable(cause)))


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _begin(connection: sqlite3.Connection) -> None:
    """Take the write lock by polling. SQLite's shortest busy wait is as long as ten commits."""
    began = time.monotonic()
    while True:
        try:
            connection.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.Error as error:
            waited = time.monotonic() - began
            if not _is_busy(error) or waited > _BLOCKING_SECONDS:
                raise
        # Even the shortest sleep lasts as long as another worker's commit, so spin at first.
        if waited > _SPINNING_SECONDS:
            time.sleep(_PAUSE_SECONDS)


class _Writer:
    """One connection, used on the event loop: a commit is faster than a thread switch."""

    def __init__(self, file: SqliteFile) -> None:
        self._connection = file.connect("rw", timeout=0)  # `_begin` and `with_retry` do the waiting
        self._lock = threading.Lock()
        self._last_write = 0.0
        self._queues = WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()
        self._batches = Batches(lambda writes: self.with_retry(self._write_all, writes))
        self._log = WriteAheadLog(
            file.path, self._connection, lambda timeout: file.connect("rw", timeout)
        )

    def close(self) -> None:
        self._log.close()
        with self._lock:
            self._connection.close()

    @contextmanager
    def session(self, lock: str | None = None) -> Iterator[StoreSession]:
        try:
            with self._lock, self._connection as connection:
                if lock is not None:
                    if not self._log.has_room():
                        raise _BusyError(_LOG_IS_FULL)
                    _begin(connection)
                    self._last_write = time.monotonic()
                yield connection
        except sqlite3.Error as error:
            if _is_busy(error):
                raise _BusyError(str(error)) from None
            logger.error("The trace store failed: %s", error)
            raise unavailable(str(error)) from None

    async def with_retry(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return operation(*args, **kwargs)
        except _BusyError:
            began, pause = time.monotonic(), 0.001
        # Only one caller retries at a time, so that retries do not starve the event loop.
        async with self._queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            while True:
                try:
                    return operation(*args, **kwargs)
                except _BusyError as error:
                    # Keep waiting while other writers make progress.
                    if time.monotonic() > max(began, self._last_write) + _BUSY_SECONDS:
                        logger.error("%s", error)
                        raise
                await asyncio.sleep(pause)
                pause = min(pause * 2, 0.02)

    async def commit(self, lock: str, write: Callable[[StoreSession], T]) -> T:
        return await self._batches.add(write)

    def _write_all(self, writes: Sequence[Write]) -> list[Any]:
        with self.session(lock="") as session:
            return [write(session) for write in writes]
