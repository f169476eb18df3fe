"""The Python API for asyncio. Each method does what its namesake in `world` does."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from typing import Self, Unpack

from mockiverse.core.values import JsonObject
from mockiverse.scoring.verdict import Verdict
from mockiverse.sdk.episode import Episode, RunOptions, RunView
from mockiverse.sdk.runtime import HomePath, Runtime
from mockiverse.sdk.turns import DECLINE, NO_ANSWER


class AsyncMockiverse:
    """`Mockiverse`, with methods to await. Any number of tasks and loops may use it at once."""

    def __init__(self, home: HomePath = None, *, trace_store: str | None = None) -> None:
        self.runtime = Runtime(home, trace_store)

    async def tasks(
        self,
        *,
        suite: str | None = None,
        domains: Sequence[str] = (),
        kinds: Sequence[str] = (),
        limit: int | None = None,
    ) -> list[str]:
        return await to_thread(self.runtime.tasks, suite, domains, kinds, limit)

    async def task(self, task_id: str) -> JsonObject:
        return (await to_thread(self.runtime.task, task_id)).model_dump(mode="json")

    async def start(self, task: str | None = None, **options: Unpack[RunOptions]) -> "AsyncRun":
        return AsyncRun(await self.runtime.wait_async(Episode.start(self.runtime, task, options)))

    async def attempt(
        self,
        task: str,
        agent: Callable[["AsyncRun"], Awaitable[object]],
        **options: Unpack[RunOptions],
    ) -> Verdict:
        run = await self.start(task, **options)
        await run.play(agent)
        return await run.score()

    async def verdict(self, run_id: str) -> Verdict:
        return await to_thread(self.runtime.verdict, run_id)

    async def score(self, label: str | None = None) -> JsonObject:
        return await to_thread(self.runtime.metrics, label)

    async def close(self) -> None:
        await to_thread(self.runtime.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncRun(RunView):
    """`Run`, with methods to await. `AsyncMockiverse.start` makes it."""

    def __init__(self, episode: Episode) -> None:
        super().__init__(episode)
        self._runtime, self._wait = episode.runtime, episode.runtime.wait_async

    async def list_tools(
        self, query: str | None = None, max_tools: int | None = None, format: str = "mcp"
    ) -> list[JsonObject]:
        return await self._wait(self.episode.list_tools(query, max_tools, format))

    async def call(self, tool: str, arguments: JsonObject | str | None = None) -> JsonObject:
        return await self._wait(self.episode.call(tool, arguments))

    async def answer(self, answer: object) -> str | None:
        return await self._wait(self.episode.answer(answer))

    async def decline(self) -> str | None:
        return await self.answer(DECLINE)

    async def play(self, agent: Callable[["AsyncRun"], Awaitable[object]]) -> None:
        while self.question:
            turn = len(self.history)
            await self._wait(self.episode.finish_turn(turn, await agent(self)))

    async def end(self, reason: str = NO_ANSWER, *, setup_error: bool = False) -> None:
        await self._wait(self.episode.end(reason, setup_error=setup_error))

    async def attach(
        self, messages: Sequence[object] = (), usage: object = None, *, tools: Sequence[str] = ()
    ) -> None:
        await self._wait(self.episode.attach(messages, usage, tools))

    async def fork(self, label: str | None = None) -> "AsyncRun":
        return AsyncRun(await self._wait(self.episode.fork(label)))

    async def changes(self) -> list[JsonObject]:
        return await to_thread(self._runtime.changes, self.id)

    async def score(self) -> Verdict:
        return await to_thread(self._runtime.verdict, self.id)
