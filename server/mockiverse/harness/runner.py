"""Takes an agent through tasks, several at a time, and survives its crashes and timeouts."""

import queue
import threading
import time
import traceback
from collections.abc import Generator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.names import clip
from mockiverse.core.threads import in_a_thread
from mockiverse.core.values import JsonObject
from mockiverse.harness.agents.agent import Agent, AgentError, SetupError
from mockiverse.harness.control import ControlClient
from mockiverse.sdk.turns import NO_ANSWER, answer_body, is_blank
from mockiverse.tasks.records import Task

Ending = Literal["answered", "gave_no_answer", "crashed", "timed_out", "not_started", "setup_error"]

_SETUP_ERROR_CODES = ("unknown_task", "unknown_domain", "stale_task", "domain_unavailable")
_MAX_CONSECUTIVE_OUTAGES = 8


@dataclass(frozen=True)
class RunOutcome:
    """How one run ended. Whether it passed is for the scorer to say."""

    task_id: str
    run_id: str | None
    ending: Ending
    reason: str | None = None


class Runner:
    """Starts a run for each task, gives the agent each turn, and submits its answers."""

    def __init__(
        self, control: ControlClient, agent: Agent, options: JsonObject, timeout: float
    ) -> None:
        """`options` are sent with each `POST /runs`."""
        self._control = control
        self._agent = agent
        self._options = options
        self._timeout = timeout
        self._stopping = threading.Event()
        self._outages = 0
        self._fatal: str | None = None

    def run(self, tasks: Sequence[Task], concurrency: int) -> Generator[RunOutcome, None, None]:
        """Yield each outcome. If the caller stops early, unfinished runs stay open to be resumed.

        A set-up error that would fail every run is raised once the runs in progress have ended.
        """
        waiting: queue.SimpleQueue[Task | None] = queue.SimpleQueue()
        results: queue.SimpleQueue[RunOutcome | Exception | None] = queue.SimpleQueue()
        workers = min(concurrency, len(tasks))
        for task in [*tasks, *[None] * workers]:
            waiting.put(task)

        def work() -> None:
            try:
                while not (self._stopping.is_set() or self._fatal) and (task := waiting.get()):
                    results.put(self._run_one(task))
                results.put(None)
            except Exception as error:
                results.put(error)

        try:
            for _ in range(workers):
                threading.Thread(target=work, daemon=True).start()
            for _ in range(workers):
                while result := results.get():
                    if isinstance(result, Exception):
                        raise result
                    yield result
            if self._fatal:
                self._control.stop_plan(self._options["label"], self._fatal)
                raise InputError(self._fatal)
        finally:
            self._stopping.set()
            self._agent.close()

    def _run_one(self, task: Task) -> RunOutcome:
        try:
            run_id = self._control.start(self._options | {"task": task.id})
        except ToolError as error:
            if error.code not in _SETUP_ERROR_CODES:
                raise
            return RunOutcome(task.id, None, "not_started", str(error))
        deadline = time.monotonic() + self._timeout
        attempt, turn = self._agent.attempt(task, deadline), self._control.turn(run_id)
        while turn:
            reply = in_a_thread(partial(attempt, turn))
            wait([reply], deadline + self._agent.grace_seconds - time.monotonic())
            if self._stopping.is_set():
                raise InputError("The runner was stopped.")
            current = self._control.turn(run_id)
            has_submitted = current is None or len(current.history) > len(turn.history)
            is_late = not reply.done() or time.monotonic() > deadline
            if current and (is_late or not has_submitted):
                failure = self._setup_error(reply) or (
                    self._time_out() if is_late else self._submit(run_id, reply)
                )
                if failure:
                    ending, reason = failure
                    is_setup_error = ending == "setup_error"
                    self._control.end(run_id, clip(reason, 1_000), setup_error=is_setup_error)
                    return RunOutcome(task.id, run_id, ending, reason)
                current = self._control.turn(run_id)
            turn = current
        self._outages = 0
        return RunOutcome(task.id, run_id, "answered")

    def _setup_error(self, reply: Future[object]) -> tuple[Ending, str] | None:
        error = reply.exception() if reply.done() else None
        if not isinstance(error, SetupError):
            return None
        self._outages += error.extent == "outage"
        if error.extent == "all" or self._outages >= _MAX_CONSECUTIVE_OUTAGES:
            self._fatal = str(error)
        return "setup_error", str(error)

    def _time_out(self) -> tuple[Ending, str]:
        return "timed_out", f"The agent had not finished after {self._timeout:g} s."

    def _submit(self, run_id: str, reply: Future[object]) -> tuple[Ending, str] | None:
        if error := reply.exception():
            cause = error if isinstance(error, AgentError) else _described(error)
            return "crashed", f"The agent crashed: {cause}"
        answer = reply.result()
        if is_blank(answer):
            return "gave_no_answer", NO_ANSWER
        try:
            self._control.answer(run_id, answer_body(answer))
        except ToolError as refusal:
            if refusal.status >= 500:
                raise
            return "crashed", f"The agent's answer was refused: {refusal}"
        return None


def _described(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}, line {frame.lineno}: {error}"
