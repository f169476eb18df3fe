"""Runs a job in a child process, so that it can be stopped at its time limit.

SQLite checks for a timeout between steps, and one step can take hours: `instr`, `replace`, `trim`
and LIKE are quadratic in their arguments. Only a process can be stopped in the middle of one.
"""

import atexit
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Literal, TypeVar, cast

from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import timed_out

T = TypeVar("T")
Answerer = Callable[[Any], object]
_Tag = Literal["question", "part", "result", "error"]

_IDLE_PROCESSES = 3
_WATCH_SECONDS = 0.05


class Child:
    """One process. A job is any function that can be pickled."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._answer: Answerer | None = None
        self._timeout = self._deadline = 0.0
        self._is_busy = False
        self.has_more = False
        """Whether the job's last reply was a part from `send_part`, so that more will follow."""

    @property
    def is_ready(self) -> bool:
        return not self._is_busy and self._process.poll() is None

    def start(self, job: Callable[[], T], timeout: float, answer: Answerer | None = None) -> T:
        """The job's result, or its first part. `answer` replies to its `ask_parent`."""
        self._timeout, self._deadline, self._answer = timeout, time.monotonic() + timeout, answer
        return cast(T, self._exchange((job, timeout)))

    def next_part(self) -> Any:
        return self._exchange(True)

    def finish(self) -> None:
        """Drop the parts that were not read."""
        if self.has_more and self.is_ready:
            with suppress(ToolError):
                self._exchange(False)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._requests.close()
        self._replies.close()
        self._process.wait()

    def _exchange(self, message: object) -> Any:
        self._is_busy = True
        try:
            _send(message, self._requests)
            tag, content = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            if time.monotonic() >= self._deadline:
                raise timed_out(self._timeout) from None
            raise ToolError("internal_error", "The query's process ended. Try again.") from None
        if tag == "question" and self._answer:
            return self._exchange(self._answer(content))
        self._is_busy, self.has_more = False, tag == "part"
        if tag == "error":
            raise content
        return content


_idle: list[Child] = []


@contextmanager
def child_process() -> Iterator[Child]:
    """Lend an idle process, or start one."""
    child = None
    with suppress(IndexError):
        while not (idle := _idle.pop()).is_ready:
            idle.close()
        child = idle
    child = child or Child()
    try:
        yield child
    finally:
        child.finish()
        if child.is_ready and len(_idle) < _IDLE_PROCESSES:
            _idle.append(child)
        else:
            child.close()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _tell_parent(tag: _Tag, content: object) -> None:
    _send((tag, content), sys.stdout.buffer)


def ask_parent(question: object) -> Any:
    """Called in a job: send a question to the parent's `answer` function, and return its reply."""
    _tell_parent("question", question)
    return pickle.load(sys.stdin.buffer)


def send_part(part: object) -> bool:
    """Called in a job: send a part of the result, and return whether the parent wants more."""
    _tell_parent("part", part)
    return bool(pickle.load(sys.stdin.buffer))


def serve() -> None:
    """The child's loop. It ends itself at a timeout, so a killed parent leaves nothing running."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    deadline = math.inf

    def watch() -> None:
        """Exit once the deadline has passed.

        This thread can run during a query, since SQLite releases the GIL. Polling is cheaper than
        starting a timer for each job.
        """
        while time.monotonic() < deadline:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, timeout = pickle.load(sys.stdin.buffer)
            deadline = time.monotonic() + timeout
            outcome: tuple[_Tag, object]
            try:
                outcome = "result", job()
            except Exception as error:
                outcome = "error", error
            deadline = math.inf
            _tell_parent(*outcome)
