"""An agent that is a Python function, plain or async."""

import asyncio
import importlib
import inspect
import sys
import time
from collections.abc import Awaitable
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.lazy import Lazy
from mockiverse.core.threads import BackgroundLoop
from mockiverse.harness.agents.agent import Agent, Attempt
from mockiverse.sdk.turns import Turn
from mockiverse.tasks.records import Task


def load_function(name: str) -> Attempt:
    module, _, attribute = name.rpartition(":")
    if not module:
        raise InputError(f"python:{name} names no function. Give python:module:function.")
    path = Path(module)
    folder, module = (path.parent, path.stem) if path.suffix == ".py" else (Path(), module)
    sys.path.insert(0, str(folder.resolve()))
    try:
        function: Attempt = getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise InputError(f"{name} cannot be loaded: {type(error).__name__}: {error}") from None
    if not callable(function):
        raise InputError(f"{name} is not a function.")
    return function


class FunctionAgent(Agent):
    """Calls a function with each `Turn`, in the runner's process."""

    def __init__(self, function: Attempt) -> None:
        self._function = function
        # One loop for all runs, since an async client belongs to the loop that first used it.
        self._loop = Lazy(BackgroundLoop)

    def attempt(self, task: Task, deadline: float) -> Attempt:
        def answer(turn: Turn) -> object:
            reply = self._function(turn)
            if not inspect.isawaitable(reply):
                return reply
            return self._loop().submit(_until(deadline, reply)).result()

        return answer


async def _until(deadline: float, reply: Awaitable[object]) -> object:
    try:
        async with asyncio.timeout(deadline - time.monotonic()):
            return await reply
    except (SystemExit, KeyboardInterrupt) as error:  # either would stop the loop for every run
        raise RuntimeError(repr(error)) from None
