"""Real runs, made one call at a time, in a trace store that is then deleted."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from mockiverse.core.lazy import Lazy
from mockiverse.core.values import JsonObject
from mockiverse.generation.verify_actions import problem_with
from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.replay import scratch_executor
from mockiverse.runs.starting import start_run
from mockiverse.scoring.scorer import Scorer
from mockiverse.tasks.records import Task
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.results import Result

T = TypeVar("T")
Args = TypeVarTuple("Args")


class ScratchRuns:
    """Starts runs in the executor, for a caller that has no event loop."""

    def __init__(self, executor: Executor, loop: asyncio.AbstractEventLoop) -> None:
        self._executor = executor
        # `Runner.run` would set a signal handler each time, which is as slow as a small call.
        self._run = loop.run_until_complete
        self.scorer = Lazy(lambda: Scorer(executor.settings))

    def start(self, task: Task) -> Callable[[str, JsonObject], Result]:
        """Gives a function that makes a call in the new run, and raises its error."""
        executor = self._executor
        address = RunAddress(self._run(start_run(executor.catalogues, executor.store, {}, task)).id)

        def call(tool: str, arguments: JsonObject) -> Result:
            reply = self._run(executor.call(Request(address, "cli", tool, arguments)))
            if reply.error:
                raise reply.error
            return reply.result

        return call

    def problem_with_action(self, task: Task) -> str | None:
        return self._run(problem_with(self._executor, self.scorer(), task))


class _SerialLoop(asyncio.SelectorEventLoop):
    """Does at once what a server would send to a thread, since no other call is waiting."""

    def run_in_executor(
        self, executor: object, func: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def scratch_runs(catalogues: Catalogues) -> Iterator[ScratchRuns]:
    with (
        scratch_executor(catalogues.settings, catalogues) as executor,
        asyncio.Runner(loop_factory=_SerialLoop) as runner,
    ):
        runs = ScratchRuns(executor, runner.get_loop())
        try:
            yield runs
        finally:
            if runs.scorer.is_made:
                runs.scorer().close()
