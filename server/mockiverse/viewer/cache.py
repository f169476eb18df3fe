"""The viewer's own file, which holds a row and a verdict for each run. It is safe to delete."""

import logging
import sqlite3
from collections.abc import Collection
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from mockiverse import __version__
from mockiverse.core.home import Home
from mockiverse.core.names import digest

logger = logging.getLogger(__name__)

TaskIds = Collection[str | None]

_TABLES = """
CREATE TABLE runs (
    key TEXT PRIMARY KEY,  -- the run's id, or a stand-in for one that was planned and never made
    run_id TEXT, label TEXT, task_id TEXT, domain TEXT, created_ms INT, closed_ms INT, steps INT,
    setup_error INT,  -- whether its runner ended it for one
    attached_bytes INT,
    problem TEXT,  -- why it could not be made
    counted INT,  -- whether `score` counts it
    outcome TEXT,  -- null until it is scored, as are the rest
    kind TEXT, stage TEXT, failure_mode TEXT, hops INT, policy TEXT, tools TEXT,
    harm INT, question TEXT, verdict TEXT,
    search_text TEXT  -- its questions and its explanation, case-folded
);
CREATE INDEX by_time ON runs (created_ms, key);
CREATE INDEX by_label ON runs (label, created_ms, key, counted, outcome);
CREATE INDEX by_task ON runs (task_id);
CREATE INDEX by_domain ON runs (domain);
CREATE INDEX made ON runs (closed_ms) WHERE run_id IS NOT NULL;
CREATE INDEX waiting ON runs (created_ms, key) WHERE outcome IS NULL;
CREATE TABLE tasks (id TEXT PRIMARY KEY, digest TEXT);
CREATE TABLE task_files (digest TEXT, retired_digest TEXT);
"""


def open_cache(home: Home, store: str, held: ExitStack) -> sqlite3.Connection:
    """In the home's cache; or a temporary one, if that is read-only or another viewer has it."""
    path = home.cache / "viewer" / f"{digest(store, 12)}.sqlite"
    try:
        held.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
        return _connect(path, held)
    except (OSError, sqlite3.Error) as error:
        logger.warning("Verdicts will not be kept, since %s cannot be used: %s", path, error)
        return _connect("", held)


def of_label(label: str | None, tasks: TaskIds = ()) -> tuple[str, list[object]]:
    """A condition and its values. No label stands for all, and so do no tasks."""
    if tasks:
        # The unary plus stops SQLite from using the label's index, which would scan the label.
        return f"+label = ? AND task_id IN ({', '.join('?' * len(tasks))})", [label, *tasks]
    return ("1", []) if label is None else ("label = ?", [label])


def _connect(path: Path | str, held: ExitStack) -> sqlite3.Connection:
    connection = held.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
    connection.row_factory = sqlite3.Row
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA mmap_size = 1000000000")  # a filter reads every row
    version = _version()
    if connection.execute("PRAGMA user_version").fetchone()[0] != version:
        old = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        drops = "".join(f"DROP TABLE {name};" for (name,) in old)
        connection.executescript(f"BEGIN; {drops}{_TABLES} PRAGMA user_version = {version}; COMMIT")
    return connection


def _version() -> int:
    """It covers the scorer's source, since a checkout's rules change while its version stays."""
    folders = (Path(str(files(f"mockiverse.{name}"))) for name in ("scoring", "core.answers"))
    sources = sorted(path for folder in folders for path in folder.rglob("*.py"))
    rules = b"".join(path.read_bytes() for path in sources)
    return int(digest(f"{__version__}{_TABLES}".encode() + rules, 7), 16)
