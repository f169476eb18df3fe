"""Handles, and the plans behind them.

A plan is one step over the handles before it. It is all that is stored: any process can rebuild
the frame from it, and its hash is the handle, so workers, retries and replays agree.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject, show, to_json
from mockiverse.tools.chain import filters, reshape, transforms
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.frame import Fetch, Frame
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.tool import Call

PLAN_VERSION = 2

_NOT_OPTIONS = ("version", "operation", "inputs", "data", "revisions")
# Each stored operation: the word that its handles start with, and the function that applies it.
_STEPS: dict[str, tuple[str, Callable[..., Frame]]] = {
    "filter": ("filtered", filters.filtered),
    "sort": ("sorted", reshape.sort),
    "rank": ("sorted", reshape.rank),
    "retrieve": ("retrieved", reshape.narrow),
    "concatenate": ("concatenated", reshape.concatenate),
    "substring": ("transformed", transforms.substring),
    "absolute": ("transformed", transforms.absolute),
    "date_part": ("transformed", transforms.date_part),
}


class Plans:
    """Stores each step of a chain under a handle, and rebuilds a handle's frame."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, call: Call, operation: str, inputs: list[str], **options: Any) -> str:
        """Carry out a step, and give the run its handle."""
        if inputs:
            revisions = [key for h in inputs for key in self._plan(call, h).get("revisions", ())]
        else:
            revisions = list(filter(None, [options["universe"].get("version")]))
        plan = {"version": 1, "operation": operation, "inputs": inputs, **options}
        if revisions:  # any other plan is written as in version 1, and so keeps its handle
            plan |= {"version": PLAN_VERSION, "revisions": sorted(set(revisions))}
        encoded = to_json(plan)
        word = _STEPS[operation][0] if inputs else "retrieved"
        handle = f"{word}_{digest(encoded, 12)}"
        # From the stored form, so that the frame is the same when another process rebuilds it.
        stored = orjson.loads(encoded)
        self._frame(call, handle, stored)
        call.handles.save(handle, stored | {"data": self._data(call)})
        return handle

    def starting(self, call: Call, universe: Universe) -> AbstractContextManager[object]:
        return self._engine.holding(call.data, [universe], call.timeout, starts=True)

    @contextmanager
    def opened(self, call: Call, handle: str) -> Iterator[tuple[Fetch, Frame]]:
        """A handle's frame, and the means to read it."""
        frame = self._frame(call, handle, self._plan(call, handle))
        with self._reading(call, [frame]) as fetch:
            yield fetch, frame

    def _plan(self, call: Call, handle: str) -> JsonObject:
        plan = call.handles.load(handle)
        if plan is None:
            raise ToolError(
                "unknown_handle",
                f"There is no handle {show(handle)} in this run. Pass the `handle` from an earlier "
                "result, or start with get_data.",
            )
        if plan["version"] > PLAN_VERSION:
            message = "A newer Mockiverse made this handle. Start again with get_data."
            raise ToolError("unknown_handle", message)
        history = call.data.history
        is_reset = any(history.length_at(key) is None for key in plan.get("revisions", ()))
        if is_reset or plan["data"] != self._data(call):
            message = "The data has changed since this handle was made. Start again with get_data."
            raise ToolError("unknown_handle", message)
        return plan

    def _data(self, call: Call) -> str:
        # Replicas can have the same rows in files whose bytes differ.
        return call.fingerprint or call.data.source.domain.file_digest()

    def _frame(self, call: Call, handle: str, plan: JsonObject) -> Frame:
        return self._engine.frames.get(
            call.data.source.domain, handle, lambda: self._build(call, plan)
        )

    def _build(self, call: Call, plan: JsonObject) -> Frame:
        if plan["operation"] == "universe":
            universe = Universe.from_record(plan["universe"])
            with self._engine.holding(call.data, [universe], call.timeout) as (loaded,):
                return Frame.of(universe, loaded)
        inputs = [self._frame(call, handle, self._plan(call, handle)) for handle in plan["inputs"]]
        steps = 1 + sum(frame.steps for frame in inputs)
        if steps > limits.CHAIN_STEPS:
            raise ToolError(
                "too_large",
                f"A table may take at most {limits.CHAIN_STEPS} steps to make, counting both sides "
                "of each concatenation. Start again with get_data.",
            )
        options = {k: v for k, v in plan.items() if k not in _NOT_OPTIONS}
        with self._reading(call, inputs) as fetch:
            return replace(_STEPS[plan["operation"]][1](fetch, *inputs, **options), steps=steps)

    @contextmanager
    def _reading(self, call: Call, frames: list[Frame]) -> Iterator[Fetch]:
        universes = {universe for frame in frames for universe in frame.universes}
        with self._engine.holding(call.data, universes, call.timeout):
            fetch = partial(self._engine.fetch, timeout=call.timeout)
            # Cache results only for runs with a fingerprint, since runs of one task repeat the same
            # steps.
            cached = partial(self._engine.frames.fetch, call.data.source.domain, fetch)
            yield cached if call.fingerprint else fetch
