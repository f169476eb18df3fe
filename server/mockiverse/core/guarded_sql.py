"""Runs a user's SQL in a child process, which can only read, and only the columns it is given.

SQLite checks for a timeout between steps, and one step can take hours: `instr`, `replace`, `trim`
and LIKE are quadratic in their arguments. Only a process can be stopped in the middle of one.
"""

import atexit
import faulthandler
import math
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import READING_ACTIONS, Database, timed_out

_IDLE_PROCESSES = 3
_OPEN_DATABASES = 16
_BATCH_ROWS = 256
_BATCH_BYTES = 65_000

Row = tuple[Any, ...]


@dataclass(frozen=True)
class ReadGuard:
    """An authorizer that lets a statement read the visible columns, and do nothing else."""

    columns: Mapping[str, Mapping[str, bool]]
    """Every table, by its name in lower case, with whether each of its columns is visible."""

    def __call__(self, action: int, table: str | None, column: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            # SQLite spells a table as the statement does, if it reads none of its stored columns.
            allowed = self._may_read(self.columns.get((table or "").lower()), column)
        else:
            allowed = action in READING_ACTIONS
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    @staticmethod
    def _may_read(columns: Mapping[str, bool] | None, column: str | None) -> bool:
        if columns is None:
            return not column  # as for count(*) from a WITH clause
        if column and column in columns:
            return columns[column]
        return column in ("", None, "ROWID") and any(columns.values())


class _Batch(NamedTuple):
    columns: list[str]
    rows: list[Row]
    is_last: bool
    error: Exception | None
    """It is raised only if the caller reads past these rows."""


class GuardedDatabase:
    """A SQLite file, for SQL that the user wrote."""

    def __init__(self, database: Database, guard: ReadGuard) -> None:
        self.path = database.path
        # The stamps make a child open the file again once it has been replaced.
        self._key = pickle.dumps((database.path.resolve(), guard, database.stamps))

    @contextmanager
    def select(
        self, sql: str, arguments: Mapping[str, Any], timeout: float
    ) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """The names of its columns, and its rows."""
        with _child() as child:
            first = child.start((self._key, sql, dict(arguments), timeout), timeout)
            if first.error and not first.rows:
                raise first.error
            yield first.columns, child.rows(first)


class _Child:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._timeout = self._deadline = 0.0
        self._has_more = self._is_busy = False

    @property
    def is_ready(self) -> bool:
        return not self._is_busy and self._process.poll() is None

    def start(self, request: object, timeout: float) -> _Batch:
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        return self._exchange(request)

    def rows(self, batch: _Batch) -> Iterator[Row]:
        yield from batch.rows
        while not batch.is_last:
            batch = self._exchange(True)
            yield from batch.rows
        if batch.error:
            raise batch.error

    def finish(self) -> None:
        """Drop the rows that were not read."""
        if self._has_more and self.is_ready:
            with suppress(ToolError):
                self._exchange(False)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._requests.close()
        self._replies.close()
        self._process.wait()

    def _exchange(self, message: object) -> _Batch:
        self._is_busy = True
        try:
            _send(message, self._requests)
            batch: _Batch = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            if time.monotonic() >= self._deadline:
                raise timed_out(self._timeout) from None
            raise ToolError("internal_error", "The query's process ended. Try again.") from None
        self._is_busy, self._has_more = False, not batch.is_last
        return batch


_idle: list[_Child] = []


@contextmanager
def _child() -> Iterator[_Child]:
    child = None
    with suppress(IndexError):
        while not (idle := _idle.pop()).is_ready:
            idle.close()
        child = idle
    child = child or _Child()
    try:
        yield child
    finally:
        child.finish()
        if child.is_ready and len(_idle) < _IDLE_PROCESSES:
            _idle.append(child)
        else:
            child.close()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """The child's loop. It ends itself at a timeout, so a killed parent leaves nothing running."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    with open(os.devnull, "w") as nowhere, suppress(EOFError, BrokenPipeError):  # noqa: PTH123
        while True:
            key, sql, arguments, timeout = pickle.load(requests)
            faulthandler.dump_traceback_later(timeout, exit=True, file=nowhere)
            columns: list[str] = []
            rows: list[Row] = []
            failure, size = None, 0
            try:
                with _database(key).select(sql, arguments, math.inf) as (columns, found):
                    for row in found:
                        rows.append(row)
                        size += sum(len(cell) for cell in row if isinstance(cell, str | bytes))
                        if len(rows) == _BATCH_ROWS or size > _BATCH_BYTES:
                            _send(_Batch(columns, rows, False, None), replies)
                            rows, size = [], 0
                            if not pickle.load(requests):
                                break
            except (sqlite3.Error, ValueError, OverflowError, OSError) as error:
                failure = error
            faulthandler.cancel_dump_traceback_later()
            _send(_Batch(columns, rows, True, failure), replies)


@lru_cache(_OPEN_DATABASES)
def _database(key: bytes) -> Database:
    path: Path
    path, guard, _ = pickle.loads(key)
    return Database(path, guard)
