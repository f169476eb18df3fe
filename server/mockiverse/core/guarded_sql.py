"""Runs a user's SELECT in a child process, where it can read only the columns it is given."""

import math
import pickle
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from mockiverse.core.child_process import Answerer, Child, child_process, send_part
from mockiverse.core.sqlite import JSON_TABLES, READING_ACTIONS, Database, Selected

_OPEN_DATABASES = 16
_BATCH_ROWS = 256
_BATCH_BYTES = 65_000

Row = tuple[Any, ...]
_Select = Callable[[str, Mapping[str, Any], float], Selected]


@dataclass(frozen=True)
class ReadGuard:
    """An authorizer that lets a statement read the visible columns, and do nothing else."""

    columns: Mapping[str, Mapping[str, bool]]
    """Every table, by its name in lower case, with whether each of its columns is visible."""

    def __call__(self, action: int, table: str | None, column: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            if table in JSON_TABLES and table not in self.columns:
                return sqlite3.SQLITE_OK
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
    error: Exception | None = None
    """It is raised only if the caller reads past these rows."""


class GuardedDatabase:
    """A SQLite file, for SQL that the user wrote."""

    def __init__(self, database: Database, guard: ReadGuard) -> None:
        self.path = database.path
        # The stamps make a child open the file again once it has been replaced.
        self._key = pickle.dumps((database.path.resolve(), guard, database.stamps))

    def select(self, sql: str, arguments: Mapping[str, Any], timeout: float) -> Selected:
        return select_in_child(partial(_select_from_file, self._key), sql, arguments, timeout)


@contextmanager
def select_in_child(
    select: _Select,
    sql: str,
    arguments: Mapping[str, Any],
    timeout: float,
    answer: Answerer | None = None,
) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """Call `select` in a child process, and read its rows here."""
    with child_process() as child:
        first = child.start(partial(_send_rows, select, sql, dict(arguments)), timeout, answer)
        if first.error and not first.rows:
            raise first.error
        yield first.columns, _receive_rows(child, first)


def _receive_rows(child: Child, batch: _Batch) -> Iterator[Row]:
    yield from batch.rows
    while child.has_more:
        batch = child.next_part()
        yield from batch.rows
    if batch.error:
        raise batch.error


def _send_rows(select: _Select, sql: str, arguments: Mapping[str, Any]) -> _Batch:
    columns: list[str] = []
    rows: list[Row] = []
    size = 0
    try:
        with select(sql, arguments, math.inf) as (columns, found):
            for row in found:
                rows.append(row)
                size += sum(len(cell) for cell in row if isinstance(cell, str | bytes))
                if len(rows) == _BATCH_ROWS or size > _BATCH_BYTES:
                    batch, rows, size = _Batch(columns, rows), [], 0
                    if not send_part(batch):
                        break
    except (sqlite3.Error, ValueError, OverflowError, OSError) as error:
        return _Batch(columns, rows, error)
    return _Batch(columns, rows)


def _select_from_file(
    key: bytes, sql: str, arguments: Mapping[str, Any], timeout: float
) -> Selected:
    return _database(key).select(sql, arguments, timeout)


@lru_cache(_OPEN_DATABASES)
def _database(key: bytes) -> Database:
    path: Path
    path, guard, _ = pickle.loads(key)
    return Database(path, guard)
