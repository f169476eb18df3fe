"""Does the same work for many domains, in as many processes as there are cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from mockiverse.core.errors import InputError
from mockiverse.core.logs import log_to_stderr

A = TypeVar("A")
T = TypeVar("T")

# Each takes a second to start, and a few hundred megabytes.
_MOST_PROCESSES = 8


def in_processes(work: Callable[[A], T], items: Sequence[A]) -> Generator[T, None, None]:
    """Yield the results in order. If the caller stops early, the workers are killed mid-work."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, len(items), _MOST_PROCESSES)
    if count < 2:
        yield from map(work, items)
        return
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, _start_worker, (gc.get_threshold(),)) as pool:
        try:
            # `pool.map` would cancel the remaining futures, and Python 3.11 fails on cancelled
            # futures when it finds that the workers were killed.
            waiting = deque(pool.submit(work, item) for item in items)
            while waiting:
                yield waiting.popleft().result()
        except BrokenProcessPool:
            raise InputError(
                "A worker was killed, perhaps for want of memory. Name fewer domains at a time."
            ) from None
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()


def _start_worker(gc_thresholds: tuple[int, ...]) -> None:
    gc.set_threshold(*gc_thresholds)
    log_to_stderr()
    # Ctrl+C is sent to every process of the terminal. Only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()


def exit_with_parent() -> None:
    """Have this child process exit when its parent does, even if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
