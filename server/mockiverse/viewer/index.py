"""Shares the cache among requests, and has the scorer fill in its verdicts.

Every run is scored in the background, newest first, into the home's `.cache/viewer/`. A verdict is
made again when its run, its task or the scorer changes. Whatever a page shows is scored at once, a
filter says how many runs are still to be scored, and charts wait for all of theirs. If the cache
cannot be written, or another viewer has it, a temporary one is used.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import orjson

from mockiverse.core.clock import now_ms
from mockiverse.core.errors import MockiverseError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.names import clip
from mockiverse.core.settings import Settings
from mockiverse.core.values import to_json
from mockiverse.scoring.metrics import tool_range
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.suites import Suites
from mockiverse.traces.archive import Planned, Started
from mockiverse.traces.connection import locate_store
from mockiverse.viewer.cache import of_label, open_cache
from mockiverse.viewer.cache_sync import CacheSync, follow_tasks

logger = logging.getLogger(__name__)

_SLICE_SECONDS = 0.03
_ENTRY = "key, run_id, label, task_id, closed_ms NOTNULL AND NOT setup_error, problem"


class RunIndex:
    """The cached runs and verdicts. It is thread-safe, and scoring releases its lock often."""

    def __init__(self, settings: Settings) -> None:
        self.store = locate_store(settings)
        self.suites = Suites(Home.locate(settings.home))
        self._lock = threading.RLock()
        self._idle = threading.Condition()
        self._requests = 0
        self._epoch = now_ms()
        self._settings = settings
        self._held = ExitStack()
        self._cache = open_cache(Home.locate(settings.home), str(self.store), self._held)
        self._scorer: Scorer | None = None
        self._follower: CacheSync | None = None
        self._identity: int | None = None
        self.task = cache(lambda task_id: self.scorer.task(task_id))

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
                    if follow_tasks(self._cache, self.suites):
                        self.task.cache_clear()
                    if self._follower:
                        self._follower.follow()
            except BaseException:
                if self._follower:
                    self._follower.start_again()  # what it read has been rolled back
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
        time.sleep(0.001)  # locks are not fair, so let a waiting thread take it
        return bool(waiting)

    def verdicts(self, label: str | None) -> list[Verdict]:
        """What `Scorer.score_label` gives, from the cache."""
        where, values = of_label(label)
        while self.score(where, values):
            pass
        sql = f"SELECT key, verdict FROM runs WHERE counted AND {where}"
        with self._lock:
            kept = dict(map(tuple, self.rows(sql, values)))
            counted = self._follower.counted(label) if self._follower else {}
        verdicts = [
            Verdict(**orjson.loads(kept[key]))
            if kept.get(key)
            else self.scorer.verdict_on(entry, self.task(entry.task_id))
            for key, entry in counted.items()
        ]
        return verdicts or self.scorer.score_label(label)  # which says why there are none

    @contextmanager
    def serving_request(self) -> Iterator[None]:
        """Pauses background scoring, so that the request does not wait for the GIL or the lock."""
        with self._idle:
            self._requests += 1
        try:
            yield
        finally:
            with self._idle:
                self._requests -= 1
                self._idle.notify()

    def score_in_background(self, stop: threading.Event) -> None:
        """Follow the store and score whatever waits, until told to stop."""
        last_error = None
        while not stop.is_set():
            try:
                self.refresh()
                while not stop.is_set() and self.score():
                    with self._idle:
                        self._idle.wait_for(lambda: not self._requests, timeout=2)
            except Exception as error:
                if str(error) != last_error:
                    logger.error("The store cannot be followed: %s", error)
                last_error = str(error)
            stop.wait(2)

    def _open_store(self) -> None:
        """The store may be made after the viewer starts, or be deleted and made again."""
        identity = self.store.identity()
        if identity != self._identity:
            if self._scorer:
                self._scorer.close()
            self._scorer = self._follower = self._identity = None
            if identity is not None:
                self._scorer, self._identity = Scorer(self._settings), identity
                archive = self._scorer.archive
                self._follower = CacheSync(self._cache, archive, self.store.spans_machines)
        if identity is None:
            self._cache.execute("DELETE FROM runs")

    def _score(self, row: sqlite3.Row) -> None:
        key, run_id, label, task_id, is_final, problem = row
        entry: Started | Planned = Planned(label, task_id, 1, problem)
        if run_id:
            entry = Started(run_id, label, task_id, bool(is_final))
        values: dict[str, Any]
        try:
            task = self.task(task_id)
            verdict = self.scorer.verdict_on(entry, task)
        except Exception as error:
            # One run must not hold up the rest. Its own page, and its label's, give the error.
            if not isinstance(error, MockiverseError):
                logger.exception("%s cannot be scored", key)
            values = {"outcome": "unscorable"}
        else:
            questions = [turn.question for turn in task.turns] if task else []
            shown = ("domain", "kind", "stage", "failure_mode", "hops", "policy")
            values = {name: getattr(verdict, name) for name in shown} | {
                "outcome": outcome_of(verdict),
                "tools": verdict.tools and tool_range(verdict.tools),
                "harm": verdict.did_harm,
                "search_text": " ".join([*questions, verdict.explanation or ""]).casefold(),
                "question": task and clip(task.turns[0].question, 300),
                "verdict": to_json(verdict.as_json()).decode(),
            }
        changes = ", ".join(f"{name} = :{name}" for name in values)
        self._cache.execute(f"UPDATE runs SET {changes} WHERE key = :key", values | {"key": key})


def outcome_of(verdict: Verdict) -> str:
    if verdict.passed or verdict.setup_error:
        return "passed" if verdict.passed else "setup_error"
    return "failed" if verdict.finished else "unfinished"
