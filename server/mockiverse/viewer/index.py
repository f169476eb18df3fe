"""Keeps the cache in step with the store and the tasks, and has the scorer fill in its verdicts."""

import logging
import sqlite3
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import orjson

from mockiverse.core.errors import InputError, MockiverseError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.names import clip, digest
from mockiverse.core.settings import Settings
from mockiverse.core.values import to_json
from mockiverse.scoring.metrics import tool_range
from mockiverse.scoring.scorer import Scorer, tally
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.suites import Suites
from mockiverse.traces.archive import Extent, Header, Planned, Started
from mockiverse.traces.connection import store_path
from mockiverse.traces.store import now_ms
from mockiverse.viewer.cache import open_cache

logger = logging.getLogger(__name__)

_Tasks = Collection[str | None]

# A run is stamped a moment before it is committed.
_LATE_COMMIT_MS = 10_000
_SLICE_SECONDS = 0.03
_FEW_TASKS = 500
_FORGET = """UPDATE runs SET outcome = NULL, verdict = NULL, kind = NULL, stage = NULL,
    failure_mode = NULL, hops = NULL, policy = NULL, tools = NULL WHERE task_id IS NOT NULL"""
_HEADER = ", ".join(Header._fields)
_ENTRY = "key, run_id, label, task_id, closed_ms, problem"


class Index:
    """Any thread may use it. One at a time has the cache, and scoring gives it up often."""

    def __init__(self, settings: Settings) -> None:
        self.store = store_path(settings)
        self.suites = Suites(Home.locate(settings.home))
        self._lock = threading.RLock()
        self._idle = threading.Condition()
        self._requests = 0
        self._epoch = now_ms()
        self._settings = settings
        self._held = ExitStack()
        self._cache = open_cache(Home.locate(settings.home), str(self.store), self._held)
        self._scorer: Scorer | None = None
        self._inode: int | None = None
        self._extent: Extent | None = None
        self._read_ms = 0
        self._plans: dict[str, object] = {}
        self._task = cache(lambda task_id: self.scorer.task(task_id))

    def close(self) -> None:
        with self._lock:
            if self._scorer:
                self._scorer.close()
            self._held.close()

    @property
    def scorer(self) -> Scorer:
        if self._scorer is None:
            self.refresh()
        if self._scorer is None:
            raise ToolError("unknown_run", f"There are no runs yet, and no store at {self.store}.")
        return self._scorer

    @property
    def version(self) -> str:
        """Changes whenever a page may have."""
        with self._lock:
            return f"{self._epoch}-{self._cache.total_changes}"

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        with self._lock:
            return self._cache.execute(sql, values).fetchall()

    def count(self, where: str, values: Sequence[object] = ()) -> int:
        return int(self.rows(f"SELECT count(*) FROM runs WHERE {where}", values)[0][0])

    def refresh(self) -> None:
        with self._lock:
            try:
                with self._cache:
                    self._open_store()
                    self._follow_tasks()
                    if self._scorer:
                        self._follow_store()
            except BaseException:
                self._extent = None  # what was read has been rolled back
                raise

    def score(self, where: str = "1", values: Sequence[object] = ()) -> bool:
        """Score some of these runs, newest first. Returns whether any was waiting."""
        with self._lock, self._cache:
            deadline = time.monotonic() + _SLICE_SECONDS
            waiting = self.rows(
                f"""SELECT {_ENTRY} FROM runs WHERE outcome IS NULL AND {where}
                ORDER BY created_ms DESC, key DESC LIMIT 100""",
                values,
            )
            for row in waiting:
                self._score(row)
                if time.monotonic() > deadline:
                    break
        time.sleep(0.001)  # a lock is not fair, so let whoever waits take it
        return bool(waiting)

    def verdicts(self, label: str | None) -> list[Verdict]:
        """What `Scorer.score_label` gives, from the cache."""
        where, values = of_label(label)
        while self.score(where, values):
            pass
        sql = f"SELECT key, verdict FROM runs WHERE counted AND {where}"
        with self._lock:
            kept = dict(map(tuple, self.rows(sql, values)))
            counted = self._tally(label)
        verdicts = [
            Verdict(**orjson.loads(kept[key]))
            if kept.get(key)
            else self.scorer.verdict_on(entry, self._task(entry.task_id))
            for key, entry in counted.items()
        ]
        return verdicts or self.scorer.score_label(label)  # which says why there are none

    @contextmanager
    def attending(self) -> Iterator[None]:
        """While a request is served, `keep_up` leaves the interpreter and the cache to it."""
        with self._idle:
            self._requests += 1
        try:
            yield
        finally:
            with self._idle:
                self._requests -= 1
                self._idle.notify()

    def keep_up(self, stop: threading.Event) -> None:
        """Follow the store and score whatever waits, until told to stop."""
        complaint = None
        while not stop.is_set():
            try:
                self.refresh()
                while not stop.is_set() and self.score():
                    with self._idle:
                        self._idle.wait_for(lambda: not self._requests, timeout=2)
            except Exception as error:
                if str(error) != complaint:
                    logger.error("The store cannot be followed: %s", error)
                complaint = str(error)
            stop.wait(2)

    def _open_store(self) -> None:
        """The store may be made after the viewer starts, or be deleted and made again."""
        inode = self.store.stat().st_ino if self.store.exists() else None
        if inode != self._inode:
            if self._scorer:
                self._scorer.close()
            self._scorer = self._extent = self._inode = None
            if inode is not None:
                self._scorer, self._inode = Scorer(self._settings), inode
        if inode is None:
            self._cache.execute("DELETE FROM runs")

    def _follow_tasks(self) -> None:
        stamps = self.suites.stamps()
        retired = [entry for entry in stamps.items() if entry[0].startswith(".")]
        now = digest(repr(stamps), 16), digest(repr(retired), 16)
        was = next(map(tuple, self.rows("SELECT * FROM task_files")), (None, None))
        if now == was:
            return
        self._task.cache_clear()
        tasks = set()
        for suite in self.suites.names():
            for domain in self.suites.domains(suite):
                with suppress(InputError):  # the runs that need a spoilt file say so
                    found = self.suites.of_domain(suite, domain)
                    tasks |= {(task.id, digest(task.model_dump_json(), 16)) for task in found}
        changed = tasks ^ set(map(tuple, self.rows("SELECT * FROM tasks")))
        run = self._cache.execute
        self._cache.executemany(f"{_FORGET} AND task_id = ?", {(name,) for name, _ in changed})
        run(_FORGET if now[1] != was[1] else f"{_FORGET} AND outcome = 'unscorable'")
        run("DELETE FROM tasks")
        self._cache.executemany("INSERT OR REPLACE INTO tasks VALUES (?, ?)", tasks)
        run("DELETE FROM task_files")
        run("INSERT INTO task_files VALUES (?, ?)", now)

    def _follow_store(self) -> None:
        archive, began, was = self.scorer.archive, now_ms(), self._extent
        extent, plans = archive.extent(), archive.plan_marks()
        changed: list[Header] = []
        if was and extent != was:
            since = self._read_ms - _LATE_COMMIT_MS
            changed = self._store(archive.headers_since(since, was.newest_record))
        if not was or (extent != was and not self._agrees_with(extent, was)):
            changed += self._read_all()
        if not was:
            # The cache may have followed plans that have since gone.
            odd = (
                "SELECT DISTINCT label FROM runs WHERE run_id ISNULL OR counted < (task_id NOTNULL)"
            )
            self._plans = {label: "unknown" for (label,) in self.rows(odd)}
        tasks = defaultdict(set)
        for header in changed:
            tasks[header.label].add(header.task_id)
        # Without a plan, every run counts.
        for label in {*plans, *self._plans}:
            if plans.get(label) != self._plans.get(label) or len(tasks[label]) > _FEW_TASKS:
                self._settle(label)
            elif tasks[label]:
                self._settle(label, tasks[label])
        self._extent, self._read_ms, self._plans = extent, began, dict(plans)

    def _agrees_with(self, before: Extent, last_time: Extent) -> bool:
        """If not, runs were pruned, or came from a machine with another clock."""
        sql = "SELECT count(*), count(closed_ms) FROM runs WHERE run_id IS NOT NULL"
        (made, closed), after = self.rows(sql)[0], self.scorer.archive.extent()
        return bool(
            last_time.newest_record <= before.newest_record
            and before.runs <= made <= after.runs
            and before.closed_runs <= closed <= after.closed_runs
        )

    def _read_all(self) -> list[Header]:
        """Returns the runs that have come, changed or gone."""
        headers = set(self.scorer.archive.headers())
        known = set(
            map(Header._make, self.rows(f"SELECT {_HEADER} FROM runs WHERE run_id NOTNULL"))
        )
        gone = known - headers
        self._cache.executemany("DELETE FROM runs WHERE key = ?", [(h.run_id,) for h in gone])
        return [*gone, *self._write(sorted(headers - known, key=lambda h: h.created_ms))]

    def _store(self, headers: Iterable[Header]) -> list[Header]:
        known = f"SELECT {_HEADER} FROM runs WHERE key = ?"
        return self._write(
            [h for h in headers if h not in map(tuple, self.rows(known, [h.run_id]))]
        )

    def _write(self, headers: list[Header]) -> list[Header]:
        """A run that has changed loses its verdict."""
        self._cache.executemany(
            f"""INSERT OR REPLACE INTO runs (key, {_HEADER}, counted, outcome)
            VALUES (?, {", ".join("?" * len(Header._fields))}, ?, ?)""",
            ((h.run_id, *h, bool(h.task_id), None if h.task_id else "no_task") for h in headers),
        )
        return headers

    def _tally(self, label: str | None, tasks: _Tasks = ()) -> dict[str, Started | Planned]:
        where, values = of_label(label, tasks)
        made = self.rows(
            f"""SELECT run_id, label, task_id, closed_ms IS NOT NULL FROM runs
            WHERE {where} AND run_id NOTNULL AND task_id NOTNULL ORDER BY created_ms, key""",
            values,
        )
        plans = (p for p in self.scorer.archive.planned(label) if not tasks or p.task_id in tasks)
        counted: dict[str, Started | Planned] = {}
        plan, repeat = None, 0
        for entry in tally(map(Started._make, made), plans):
            if isinstance(entry, Started):
                counted[entry.run_id] = entry
            else:
                plan, repeat = entry, (repeat + 1) * (entry is plan)
                counted[f"{digest(repr(entry), 24)}-{repeat}"] = entry
        return counted

    def _settle(self, label: str, tasks: _Tasks = ()) -> None:
        """Mark the label's runs that count, with a row for each that was never made."""
        counted, (where, values) = self._tally(label, tasks), of_label(label, tasks)
        sql = f"SELECT key, run_id, counted FROM runs WHERE {where} AND task_id NOTNULL"
        rows = self.rows(sql, values)
        known, run = {row["key"] for row in rows}, self._cache.execute
        for key, run_id, was_counted in rows:
            if run_id is None and key not in counted:
                run("DELETE FROM runs WHERE key = ?", [key])
            elif was_counted != (key in counted):
                run("UPDATE runs SET counted = NOT counted WHERE key = ?", [key])
        self._cache.executemany(
            "INSERT INTO runs (key, label, task_id, problem, counted) VALUES (?, ?, ?, ?, 1)",
            (
                (key, label, entry.task_id, entry.problem)
                for key, entry in counted.items()
                if key not in known and isinstance(entry, Planned)
            ),
        )

    def _score(self, row: sqlite3.Row) -> None:
        key, run_id, label, task_id, closed_ms, problem = row
        entry: Started | Planned = Planned(label, task_id, 1, problem)
        if run_id:
            entry = Started(run_id, label, task_id, closed_ms is not None)
        values: dict[str, Any]
        try:
            task = self._task(task_id)
            verdict = self.scorer.verdict_on(entry, task)
        except Exception as error:
            # One run must not hold up the rest. Its own page, and its label's, give the error.
            if not isinstance(error, MockiverseError):
                logger.exception("%s cannot be scored", key)
            values = {"outcome": "unscorable"}
        else:
            shown = ("domain", "kind", "stage", "failure_mode", "hops", "policy")
            values = {name: getattr(verdict, name) for name in shown} | {
                "outcome": outcome_of(verdict),
                "tools": verdict.tools and tool_range(verdict.tools),
                "question": task and clip(task.turns[0].question, 300),
                "verdict": to_json(verdict.as_json()).decode(),
            }
        changes = ", ".join(f"{name} = :{name}" for name in values)
        self._cache.execute(f"UPDATE runs SET {changes} WHERE key = :key", values | {"key": key})


def outcome_of(verdict: Verdict) -> str:
    if verdict.passed or verdict.setup_error:
        return "passed" if verdict.passed else "setup_error"
    return "failed" if verdict.finished else "unfinished"


def of_label(label: str | None, tasks: _Tasks = ()) -> tuple[str, list[object]]:
    """A condition and its values. No label stands for all, and so do no tasks."""
    if tasks:
        # The plus keeps SQLite from walking through the whole label.
        return f"+label = ? AND task_id IN ({', '.join('?' * len(tasks))})", [label, *tasks]
    return ("1", []) if label is None else ("label = ?", [label])
