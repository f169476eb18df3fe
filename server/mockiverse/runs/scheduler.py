"""Decides where each call runs, so that quick ones stay quick and slow ones stall nobody.

A dashboard tool that last took under 2 ms runs on the event loop, and moves to a thread if it
overruns. A tool has two threads, or three on a larger machine. Slow tools have a pool of their own,
which on Linux has a lower priority.
"""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakValueDictionary

import anyio

from mockiverse.core.errors import ToolError
from mockiverse.tools.tool import Tool

# Going to a thread and back costs more than most dashboard queries do.
_INLINE_SECONDS = 0.002
_SLOW_SECONDS = 0.25
# Limit each tool's threads, since many calls may arrive before it is known to be slow.
_THREADS_A_TOOL = 3 if (os.cpu_count() or 1) > 2 else 2
# With this, three slow threads together get the CPU share of one other thread.
_SLOW_NICENESS = 5


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere, it would apply to the whole process
        with suppress(OSError):  # a sandbox may forbid it
            os.nice(_SLOW_NICENESS)


class Scheduler:
    """Runs each call on the event loop or in a thread pool, by how long its tool last took."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._usual_pool = ThreadPoolExecutor(16, "call")
        self._slow_pool = ThreadPoolExecutor(4, "slow-call", _lower_priority)
        self._last_seconds: WeakKeyDictionary[Tool, float] = WeakKeyDictionary()
        self._threads: WeakValueDictionary[Tool, anyio.Semaphore] = WeakValueDictionary()

    async def run(self, tool: Tool, work: Callable[[float], bytes], *, is_warm: bool) -> bytes:
        """Call `work` with a timeout. It commits nothing, so it is safe to retry in a thread."""
        last = self._last_seconds.get(tool)
        if is_warm and tool.interruptible and last is not None and last < _INLINE_SECONDS:
            try:
                return work(_INLINE_SECONDS)
            except ToolError as error:
                if error.code != "timeout":
                    raise

        def timed() -> bytes:
            # Measure this thread's CPU time, which leaves out the time spent waiting for other
            # threads.
            started, was_refused = time.thread_time(), False
            try:
                return work(self._timeout)
            except ToolError as error:
                was_refused = error.code != "timeout"
                raise
            finally:
                if not was_refused:
                    self._last_seconds[tool] = time.thread_time() - started

        unused = anyio.Semaphore(_THREADS_A_TOOL, fast_acquire=True)
        async with self._threads.setdefault(tool, unused):
            is_slow = self._last_seconds.get(tool, 0) > _SLOW_SECONDS
            pool = self._slow_pool if is_slow else self._usual_pool
            return await asyncio.get_running_loop().run_in_executor(pool, timed)
