"""Group commit: writes that are ready together share one commit, which is the costly part.

On SQLite, the records that are ready in one turn of the event loop go in one transaction, and each
reply waits for it. On PostgreSQL each has its own, so that a locked run holds up no other.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.traces.back_end import StoreSession, T

Write = Callable[[StoreSession], Any]


class _Waiting(NamedTuple):
    write: Write
    outcome: asyncio.Future[Any]


class Batches:
    """Commits one batch at a time on each event loop, while it collects the next."""

    def __init__(self, commit: Callable[[Sequence[Write]], Awaitable[list[Any]]]) -> None:
        """`commit` makes all the writes or none, and gives their results."""
        self._commit = commit
        self._waiting: dict[asyncio.AbstractEventLoop, list[_Waiting]] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # the loop does not keep them alive

    def add(self, write: Callable[[StoreSession], T]) -> asyncio.Future[T]:
        """The write is made even if its caller stops waiting."""
        loop = asyncio.get_running_loop()
        if loop not in self._waiting:
            self._waiting[loop] = []
            task = loop.create_task(self._work_off(loop))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        outcome = loop.create_future()
        self._waiting[loop].append(_Waiting(write, outcome))
        return outcome

    async def _work_off(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            while batch := self._waiting[loop]:
                self._waiting[loop] = []
                await self._settle(batch)
        finally:
            del self._waiting[loop]

    async def _settle(self, batch: list[_Waiting]) -> None:
        try:
            results = await self._commit([waiting.write for waiting in batch])
        except Exception as error:
            is_the_stores = isinstance(error, ToolError) and error.code == "trace_unavailable"
            if len(batch) > 1 and not is_the_stores:
                # One write was refused. Split the batch, so that the others still succeed.
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
                return
            for _, outcome in batch:
                if not outcome.cancelled():
                    outcome.set_exception(error)
        else:
            for (_, outcome), result in zip(batch, results, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(result)
