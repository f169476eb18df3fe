"""The Python API: runs in this process, through the same executor and into the same store."""

import asyncio
import os
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import orjson

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.settings import Settings
from mockiverse.core.threads import background_loop
from mockiverse.core.values import JsonObject, from_json, to_json
from mockiverse.generation.built_in_suites import supply
from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Executor, Reply, Request
from mockiverse.runs.listing import list_tools
from mockiverse.runs.starting import start_run
from mockiverse.scoring.metrics import summarise
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.sdk.turns import DECLINE, answer_body
from mockiverse.tasks.selection import Selection
from mockiverse.traces.records import RunRecord

T = TypeVar("T")


class Mockiverse:
    """An open home. Any number of threads may use it at once."""

    def __init__(
        self, home: str | os.PathLike[str] | None = None, *, trace_store: str | None = None
    ) -> None:
        home = home or os.environ.get("MOCKIVERSE_HOME")
        trace_store = trace_store or os.environ.get("MOCKIVERSE_TRACE_STORE")
        settings = Settings(home=Path(home) if home else None, trace_store=trace_store)
        self._executor = Executor(settings)
        self._scorer = Scorer(settings)
        # A loop of its own, so that it also works where one is running, as in a notebook.
        self._loop = background_loop()
        self._is_closed = False

    def tasks(
        self,
        *,
        suite: str | None = None,
        domains: Sequence[str] = (),
        kinds: Sequence[str] = (),
        limit: int | None = None,
    ) -> list[str]:
        """The ids of the tasks that `mockiverse run` would choose, generated if there are none."""
        if limit is not None and limit < 1:
            raise InputError(f"limit must be at least 1; got {limit}.")
        domains, kinds = (
            [names] if isinstance(names, str) else names for names in (domains, kinds)
        )
        selection = Selection(suite, (), domains, kinds, limit)
        return [task.id for task in supply(self._executor.catalogues, selection)]

    def start(
        self,
        task: str | None = None,
        *,
        domain: str | None = None,
        toolsets: Sequence[str] | None = None,
        allow: Sequence[str] | None = None,
        max_tools: int | None = None,
        max_calls: int | None = None,
        enforce_policy: bool = False,
        faults: JsonObject | float | str | None = None,
        label: str | None = None,
        metadata: JsonObject | None = None,
    ) -> "Run":
        """Start a run on a task, or on a domain's tool sets, as `POST /runs` does."""
        sent = {
            "task": task,
            "domain": domain,
            "toolsets": toolsets,
            "allow": allow,
            "max_tools": max_tools,
            "max_calls": max_calls,
            "enforce_policy": enforce_policy,
            "faults": faults,
            "label": label,
            "metadata": metadata,
        }
        executor = self._executor
        return Run(
            self,
            self._wait(start_run(executor.catalogues, executor.store, orjson.loads(to_json(sent)))),
        )

    def score(self, label: str | None = None) -> JsonObject:
        """What `mockiverse score` writes as `metrics.json`."""
        return summarise(self._scorer.score_label(label))

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._scorer.close()
        self._executor.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        return self._submit(work).result()

    def _submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        if self._is_closed:
            work.close()
            raise InputError("This Mockiverse has been closed. Open another.")
        return asyncio.run_coroutine_threadsafe(work, self._loop)


class Run:
    """One attempt. `Mockiverse.start` makes it."""

    def __init__(self, home: Mockiverse, run: RunRecord) -> None:
        self._home, self._executor = home, home._executor
        self._request = partial(Request, RunAddress(run.id), "python")
        self.id: str = run.id
        self.instructions: str | None = run.assignment.instructions if run.assignment else None
        self.question: str | None = run.assignment.served_question(0) if run.assignment else None
        """The question to answer now. None once the run is over."""
        self.history: list[JsonObject] = []

    def list_tools(
        self, query: str | None = None, max_tools: int | None = None, format: str = "mcp"
    ) -> list[JsonObject]:
        """The run's tools, or those that match `query`, in a provider's format."""
        options = {"q": query, "max_tools": max_tools, "format": format}
        listing = self._executor.list(self._request(None, options), partial(list_tools, options))
        tools: list[JsonObject] = _accepted(self._home._wait(listing))["tools"]
        return tools

    def call(self, tool: str, arguments: JsonObject | str | None = None) -> JsonObject:
        """The result, or `{"error": ...}`. Text is taken as a model's JSON, valid or not."""
        text = arguments if isinstance(arguments, str) else to_json(arguments or {})
        try:
            request = self._request(tool, from_json(text.strip() or "{}", "The arguments"))
        except ToolError as fault:
            request = self._request(tool, str(text), fault)
        result: JsonObject = orjson.loads(self._home._wait(self._executor.call(request)).body)
        self._go_on(request.args, result)
        return result

    def answer(self, answer: object) -> str | None:
        """Answer the current question, as text or as JSON. Returns the next one, if any."""
        sent = from_json(to_json(answer_body(answer)), "The answer")
        self._go_on(
            sent, _accepted(self._home._wait(self._executor.answer(self._request(None, sent))))
        )
        return self.question

    def decline(self) -> str | None:
        return self.answer(DECLINE)

    def changes(self) -> list[JsonObject]:
        """Its net changes so far, each as `table`, `key`, and the row `before` and `after`."""
        return self._home._scorer.archive.run(self.id).changes()

    def score(self) -> Verdict:
        """The verdict on the run as it stands."""
        return self._home._scorer.score_run(self.id)

    def _go_on(self, sent: object, result: JsonObject) -> None:
        if "next_question" in result and isinstance(sent, dict):
            self.history.append({"question": self.question, "answer": sent.get("answer")})
            self.question = result["next_question"]


def _accepted(reply: Reply) -> JsonObject:
    if reply.error:
        raise reply.error
    result: JsonObject = orjson.loads(reply.body)
    return result
