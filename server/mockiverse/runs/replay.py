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
from mockiverse.runs.address import Address, DomainAddress, RunAddress
from mockiverse.runs.executor import Executor, Request
from mockiverse.traces.archive import Step, TracedRun

# The transport or the worker refused these, or they lost a race: no tool was asked.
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
    step: Step
    result: JsonObject

    @property
    def is_same(self) -> bool:
        return self.result == self.step.output


@contextmanager
def scratch_executor(settings: Settings) -> Iterator[Executor]:
    """Its runs go to a store of their own, which no agent's trace is mixed with."""
    with tempfile.TemporaryDirectory() as folder:
        store = f"sqlite:///{Path(folder, 'traces.sqlite')}"
        executor = Executor(replace(settings, trace_store=store))
        with closing(executor.store):
            yield executor


async def replay(
    executor: Executor, traced: TracedRun, last: int | None, address: Address | None = None
) -> AsyncIterator[Replayed]:
    """The calls up to the step `last`, less those that an injected fault spoilt.

    A run in another dialect comes with its `address`.
    """
    run = traced.run
    if run.domain is None:
        raise InputError(f"{run.id} holds the requests to no domain, which cannot be replayed.")
    address = address or (DomainAddress(run.domain) if run.standing else RunAddress(run.id))
    executor.store.add_run(replace(run, faults=None, fingerprint=None))
    for step in traced.steps:
        if last is not None and step.index > last:
            break
        request = Request(address, "cli", step.tool, step.sent)
        if step.kind == "answer" and step.error_code is None:
            await executor.answer(request)
        elif step.kind == "call" and not step.is_spoilt and step.error_code not in _NEVER_MADE:
            yield Replayed(step, orjson.loads((await executor.call(request)).body))
