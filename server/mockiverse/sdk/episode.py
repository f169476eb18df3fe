"""The logic of a run in this process, which `Run` and `AsyncRun` both wait for."""

import inspect
from collections.abc import Sequence
from functools import partial
from typing import Self, TypedDict

import orjson

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject, from_json, to_json
from mockiverse.runs import lifecycle
from mockiverse.runs.address import RunAddress
from mockiverse.runs.answers import SUBMIT_ANSWER, is_accepted_answer
from mockiverse.runs.executor import Reply, Request
from mockiverse.runs.listing import list_tools
from mockiverse.runs.messages import attach
from mockiverse.runs.starting import start_run
from mockiverse.sdk.runtime import Runtime
from mockiverse.sdk.turns import NO_ANSWER, answer_body, attachment_body, is_blank
from mockiverse.traces.forks import fork_run
from mockiverse.traces.records import RunRecord


class RunOptions(TypedDict, total=False):
    """The fields of `POST /runs`, besides the task."""

    domain: str | None
    toolsets: Sequence[str] | None
    allow: Sequence[str] | None
    max_tools: int | None
    max_calls: int | None
    enforce_policy: bool
    faults: JsonObject | float | str | None
    prices: JsonObject | str | None
    label: str | None
    metadata: JsonObject | None


class Episode:
    """A run, and how far it has got. Its coroutines belong on its runtime's loop."""

    def __init__(self, runtime: Runtime, record: RunRecord) -> None:
        self.runtime, self.record = runtime, record
        self.question = record.assignment.served_question(0) if record.assignment else None
        self.history: list[JsonObject] = []
        self._executor, self._store = runtime.executor, runtime.executor.store
        self._request = partial(Request, RunAddress(record.id), "python")

    @classmethod
    async def start(cls, runtime: Runtime, task: str | None, options: RunOptions) -> Self:
        executor, sent = runtime.executor, orjson.loads(to_json({"task": task, **options}))
        return cls(runtime, await start_run(executor.catalogues, executor.store, sent))

    async def fork(self, label: str | None) -> "Episode":
        store, source = self._store, self.record
        fork = Episode(
            self.runtime, await store.with_retry(fork_run, store, source, label or source.label)
        )
        # From the store, since another thread may have answered meanwhile.
        position = await lifecycle.progress(store, fork.record.id)
        fork.question, fork.history = position["question"], position["history"]
        return fork

    async def list_tools(
        self, query: str | None, max_tools: int | None, format: str
    ) -> list[JsonObject]:
        options = {"q": query, "max_tools": max_tools, "format": format}
        reply = await self._executor.list(
            self._request(None, options), partial(list_tools, options)
        )
        tools: list[JsonObject] = _accepted(reply)["tools"]
        return tools

    async def call(self, tool: str, arguments: JsonObject | str | None) -> JsonObject:
        text = arguments if isinstance(arguments, str) else to_json(arguments or {})
        try:
            request = self._request(tool, from_json(text.strip() or "{}", "The arguments"))
        except ToolError as fault:
            request = self._request(tool, str(text), fault)
        result: JsonObject = orjson.loads((await self._executor.call(request)).body)
        self.follow(tool, request.args, result)
        return result

    async def answer(self, answer: object) -> str | None:
        sent = from_json(to_json(answer_body(answer)), "The answer")
        result = _accepted(await self._executor.answer(self._request(None, sent)))
        self.follow(SUBMIT_ANSWER.name, sent, result)
        return self.question

    async def finish_turn(self, turn: int, reply: object) -> None:
        """Take what an agent returned as its answer, unless it has already submitted one."""
        if inspect.iscoroutine(reply):
            reply.close()
            raise InputError("The agent is async. Give it to AsyncMockiverse, which awaits it.")
        if self.question is None or len(self.history) > turn:
            return
        if is_blank(reply):
            await self.end(NO_ANSWER)
            return
        try:
            await self.answer(reply)
        except ToolError as refusal:
            if refusal.status >= 500:
                raise
            await self.end(f"The agent's answer was refused: {refusal}")

    async def end(self, reason: str, *, setup_error: bool = False) -> None:
        ending = {"reason": reason, "setup_error": setup_error}
        await lifecycle.end(self._store, self.record.id, ending)
        self.question = None

    async def attach(self, messages: Sequence[object], usage: object, tools: Sequence[str]) -> None:
        await attach(self._store, self.record.id, attachment_body(messages, usage, tools))

    def follow(self, tool: str, sent: object, result: JsonObject) -> None:
        """Go on to the next question if this request was an answer, and it was taken."""
        if is_accepted_answer(tool, result) and isinstance(sent, dict):
            self.history.append({"question": self.question, "answer": sent.get("answer")})
            self.question = result["next_question"]


class RunView:
    """What can be read of a run without waiting."""

    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self.id: str = episode.record.id
        task = episode.record.assignment
        self.instructions: str | None = task.instructions if task else None

    @property
    def question(self) -> str | None:
        """The question to answer now. None once the run is over."""
        return self.episode.question

    @property
    def history(self) -> list[JsonObject]:
        """The earlier turns, each as its `question` and the `answer` that was given."""
        return self.episode.history


def _accepted(reply: Reply) -> JsonObject:
    if reply.error:
        raise reply.error
    result: JsonObject = orjson.loads(reply.body)
    return result
