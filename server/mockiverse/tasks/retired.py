"""Keeps every task that has left its suite, so that its runs can still be scored or resumed.

They are in a SQLite file under `tasks/.retired/`, whose format is in its `user_version`. A run
records which task it was given. If a line is changed by hand, and its questions and fingerprint
stay the same, its earlier runs are scored against the new line.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.values import plain
from mockiverse.tasks.records import Task

# Version 1 was a JSON Lines file for each fingerprint. `Suites` still reads those.
FORMAT_VERSION = 2

_CREATE = f"""
BEGIN;
CREATE TABLE tasks (
    id TEXT NOT NULL, digest TEXT NOT NULL, retired_ns INTEGER NOT NULL, line TEXT NOT NULL,
    UNIQUE (id, digest)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT"""
_ADD = """INSERT INTO tasks VALUES (?, ?, ?, ?)
ON CONFLICT (id, digest) DO UPDATE SET retired_ns = excluded.retired_ns"""
_BUSY_SECONDS = 60


class RetiredTasks:
    """Retired tasks, in SQLite, since training may replace a suite thousands of times."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "tasks.sqlite"

    def add(self, tasks: Iterable[tuple[Task, str]]) -> None:
        """Keep each task's line. The caller holds the lock on the home's tasks."""
        now = time.time_ns()
        if rows := [(task.id, task.digest(), now, line) for task, line in tasks]:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as (connection, version), connection:
                if not version:
                    connection.executescript(_CREATE)
                connection.executemany(_ADD, rows)

    def exact(self, task_id: str, digest: str) -> list[Task]:
        return self._select("AND digest = ?", task_id, digest)

    def latest(self, task_id: str) -> list[Task]:
        return self._select("ORDER BY retired_ns DESC LIMIT 1", task_id)

    def oldest_first(self, task_id: str) -> list[Task]:
        return self._select("ORDER BY rowid", task_id)

    def _select(self, rest: str, *values: str) -> list[Task]:
        if not self._path.exists():
            return []
        with self._open() as (connection, version):
            select = f"SELECT line FROM tasks WHERE id = ? {rest}"
            rows = connection.execute(select, plain(values)).fetchall() if version else []
        return [Task.model_validate_json(line) for (line,) in rows]

    @contextmanager
    def _open(self) -> Iterator[tuple[sqlite3.Connection, int]]:
        """A connection and the file's version, which is 0 until it has its table."""
        try:
            with closing(sqlite3.connect(self._path, _BUSY_SECONDS)) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise InputError(f"A newer Mockiverse wrote {self._path}. Upgrade to read it.")
                yield connection, version
        except sqlite3.Error as error:
            raise InputError(
                f"{self._path}, which holds replaced tasks, cannot be used: {error}. If it is "
                "damaged, restore it or move it away."
            ) from None
