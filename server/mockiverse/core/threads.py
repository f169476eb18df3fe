"""Runs work in daemon threads, which do not delay the process's exit as a thread pool does."""

import asyncio
import atexit
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_last_finished = deque[threading.Thread](maxlen=100)


def in_a_thread(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            finish = partial(result.set_result, work())
        except BaseException as error:
            finish = partial(result.set_exception, error)
        _last_finished.append(threading.current_thread())
        finish()

    threading.Thread(target=run, daemon=True).start()
    return result


@atexit.register
def _join_finished() -> None:
    """An ending thread frees its DuckDB cursor. If Python exits meanwhile, the process aborts."""
    while _last_finished:
        _last_finished.pop().join()


class _DaemonThreads(ThreadPoolExecutor):
    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return in_a_thread(partial(work, *args, **kwargs))


class BackgroundLoop:
    """An event loop on a thread of its own."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(_DaemonThreads())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def close(self) -> None:
        """Waits for the thread: if it is still in native code at exit, the process aborts."""
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):  # which cancels what is left
            self._loop.run_forever()
