"""Makes a run's calls again, on today's data and code, with no trace left of it."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson

from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject
from mockiverse.runs.address import (
    ALL_READ_TOOLSETS,
    ALL_TOOLSETS,
    Address,
    DomainAddress,
    RunAddress,
)
from mockiverse.runs.executor import Executor, Request
from mockiverse.state.changes import decode_changes, net_changes
from mockiverse.tools.catalogues import Catalogues
from mockiverse.traces.archive import Step, TracedRun

# With these errors, the tool did not run or its result was discarded, so the call is skipped.
_NEVER_MADE = (
    "invalid_request",
    "not_found",
    "method_not_allowed",
    "turn_answered",
    "run_closed",
    "stale_run",
    "trace_unavailable",
)


class Replayed(NamedTuple):
    """A step, and what it gives now."""

    step: Step
    result: JsonObject
    changes: list[JsonObject]

    @property
    def is_same(self) -> bool:
        """Whether it matches the trace. If a fault replaced the reply, only the changes are
        compared.
        """
        is_same_reply = self.step.is_spoilt or self.result == self.step.output
        return is_same_reply and self.changes == self.step.net_changes


@contextmanager
def scratch_executor(
    settings: Settings, catalogues: Catalogues | None = None
) -> Iterator[Executor]:
    """Its runs go to a store of their own, which no agent's trace is mixed with."""
    with tempfile.TemporaryDirectory() as folder:
        store = f"sqlite:///{Path(folder, 'traces.sqlite')}"
        executor = Executor(replace(settings, trace_store=store), catalogues=catalogues)
        with closing(executor.store):
            yield executor


async def replay(
    executor: Executor, traced: TracedRun, last: int | None, address: Address | None = None
) -> AsyncIterator[Replayed]:
    """Replay the calls up to the step `last`, except those that an injected fault cancelled.

    For a run in another dialect, pass its `address`.
    """
    run = traced.run
    if run.domain is None:
        raise InputError(f"{run.id} holds the requests to no domain, which cannot be replayed.")
    store = executor.store
    store.add_run(replace(run, faults=None, fingerprint=None))
    steps = [step for step in traced.steps if last is None or step.index <= last]
    revision = 0
    for step in _in_serial_order(steps):
        toolsets = ALL_READ_TOOLSETS if step.revision is None else ALL_TOOLSETS
        own = DomainAddress(run.domain, toolsets) if run.standing else RunAddress(run.id)
        request = Request(
            address or own, step.transport, step.tool, step.sent, timestamp_ms=step.timestamp_ms
        )
        if run.standing and (step.revision or 0) > revision:
            # A gap in the revisions means a reset, which leaves no record.
            store.reset(run)
        revision = max(revision, (step.revision or 0) + bool(step.changes))
        if step.kind == "answer" and step.error_code is None:
            await executor.answer(request)
        elif step.kind == "call" and _took_effect(step):
            reply = await executor.call(request)
            changes = net_changes([decode_changes(reply.changes or "[]")])
            yield Replayed(step, orjson.loads(reply.body), changes)


def _in_serial_order(steps: list[Step]) -> list[Step]:
    """Sort steps by revision, since a read may be stored after a write that it did not see."""
    places, newest = {}, 0
    for step in steps:
        # A step that saw no changes, as in a domain's other scopes, stays where it is.
        revision = newest if step.revision is None else step.revision
        newest = max(newest, revision + bool(step.changes))
        ends_turn = step.kind == "answer" and not step.error_code
        places[step] = step.turn, ends_turn, revision, bool(step.changes)
    return sorted(steps, key=places.__getitem__)


def _took_effect(step: Step) -> bool:
    is_missing_row = step.error_code == "not_found" and bool(step.used)
    was_made = is_missing_row or step.error_code not in _NEVER_MADE
    return bool(step.changes) or (was_made and not step.is_spoilt)
