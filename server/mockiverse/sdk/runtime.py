"""What the sync and the async API share: an open home, and the event loop that serves it."""

import asyncio
import os
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings
from mockiverse.core.threads import BackgroundLoop
from mockiverse.core.values import JsonObject
from mockiverse.generation.built_in_suites import served_tasks, supply
from mockiverse.runs.executor import Executor
from mockiverse.scoring.metrics import summarise
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.records import Task
from mockiverse.tasks.selection import Selection

T = TypeVar("T")
HomePath = str | os.PathLike[str] | None

_USE_SPAWN = 'start processes with multiprocessing.get_context("spawn")'


class Runtime:
    """The executor's coroutines go through `wait` or `wait_async`. The other methods block."""

    _open: ClassVar[WeakSet["Runtime"]] = WeakSet()

    def __init__(self, home: HomePath, trace_store: str | None) -> None:
        for other in list(self._open):
            other._release_if_inherited()
        home = home or os.environ.get("MOCKIVERSE_HOME")
        trace_store = trace_store or os.environ.get("MOCKIVERSE_TRACE_STORE")
        settings = Settings(home=Path(home) if home else None, trace_store=trace_store)
        self.executor = Executor(settings)
        self.scorer = Scorer(settings)
        # A loop of its own, so that any thread and any other loop can use it, as in a notebook.
        self._loop = BackgroundLoop()
        self._process = os.getpid()
        self._uses: set[object] = set()
        self._open.add(self)

    def wait(self, work: Coroutine[Any, Any, T]) -> T:
        with self._in_use(work):
            return self._loop.submit(work).result()

    async def wait_async(self, work: Coroutine[Any, Any, T]) -> T:
        with self._in_use(work):
            outcome = asyncio.wrap_future(self._loop.submit(work))
            # Shielded, since a call that its caller cancels was still made, and must be traced.
            return await asyncio.shield(outcome)

    def tasks(
        self, suite: str | None, domains: Sequence[str], kinds: Sequence[str], limit: int | None
    ) -> list[str]:
        if limit is not None and limit < 1:
            raise InputError(f"limit must be at least 1; got {limit}.")
        domains, kinds = ([n] if isinstance(n, str) else n for n in (domains, kinds))
        with self._in_use():
            chosen = supply(self.executor.catalogues, Selection(suite, (), domains, kinds, limit))
        return [task.id for task in chosen]

    def task(self, task_id: str) -> Task:
        with self._in_use():
            return served_tasks(self.executor.catalogues, [task_id])[0]

    def verdict(self, run_id: str) -> Verdict:
        with self._in_use():
            return self.scorer.score_run(run_id)

    def metrics(self, label: str | None) -> JsonObject:
        with self._in_use():
            return summarise(self.scorer.score_label(label))

    def changes(self, run_id: str) -> list[JsonObject]:
        with self._in_use():
            return self.scorer.archive.run(run_id).changes()

    def close(self) -> None:
        if self in self._open and self._process == os.getpid():
            self._loop.close()
            self._close_store()

    def _close_store(self) -> None:
        self._open.discard(self)
        self.scorer.close()
        self.executor.store.close()

    def _release_if_inherited(self) -> None:
        """A forked process inherits SQLite's record of its locks, but not the locks themselves.

        New connections would rely on that record, so the inherited ones must be closed first.
        A PostgreSQL connection is left alone, since closing it would close the parent's too.
        """
        if self._process == os.getpid():
            return
        if self._uses:
            raise InputError(
                "This process was forked while another thread was using Mockiverse, so its locks "
                f"may never be released. Fork while it is idle, or {_USE_SPAWN}."
            )
        if not self.executor.store.location.spans_machines:
            self._close_store()

    @contextmanager
    def _in_use(self, work: Coroutine[Any, Any, Any] | None = None) -> Iterator[None]:
        if problem := self._why_unusable():
            if work:
                work.close()  # or Python warns that it was never awaited
            raise InputError(problem)
        self._uses.add(use := object())
        try:
            yield
        finally:
            self._uses.remove(use)

    def _why_unusable(self) -> str | None:
        if self._process != os.getpid():
            return (
                "This Mockiverse was opened before the process forked, and its threads are not "
                f"here. Open one in each process, or {_USE_SPAWN}."
            )
        return None if self in self._open else "This Mockiverse has been closed. Open another."
