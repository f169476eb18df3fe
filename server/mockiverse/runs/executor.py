"""The one path of every request: find the tool, check, run, encode, trace, and only then reply."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import anyio
import orjson

from mockiverse.core import limits
from mockiverse.core.clock import now_ms
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject, check_nesting, show, to_exact_json, to_json
from mockiverse.runs.address import Address
from mockiverse.runs.answers import SUBMIT_ANSWER, after_answer, read_answer, refusal_of
from mockiverse.runs.call_errors import as_tool_error
from mockiverse.runs.faults import inject, wait_after_commit
from mockiverse.runs.pilot import Pilot, Supply
from mockiverse.runs.request_headers import NO_SENDER, Sender
from mockiverse.runs.root_tools import Forward
from mockiverse.runs.scheduler import Scheduler
from mockiverse.runs.scopes import ROOT_RUN, Scope, Scopes
from mockiverse.state.data import RunData
from mockiverse.state.history import NO_CHANGES, History
from mockiverse.tools.api.credentials import without_credentials
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.results import Result, ResultKind
from mockiverse.tools.tool import Call, Tool
from mockiverse.traces.connection import locate_store
from mockiverse.traces.records import Kind, RunRecord, TraceRecord, Transport
from mockiverse.traces.store import RevisionConflictError, TraceStore


@dataclass(slots=True)
class Request:
    """What a transport received."""

    address: Address
    transport: Transport
    name: str | None = None
    args: object = None
    fault: ToolError | None = None
    """The transport's error, if it could not parse the request. The refusal is still traced."""
    sender: Sender = NO_SENDER
    must_only_read: bool = False
    """Set for a GET, since any web page can make a browser send one with a link or an image."""
    timestamp_ms: int | None = None
    """For a replay: when it was first made, which is the time that a playground's actions see."""


_Work = Callable[[Request, RunRecord, TraceRecord], Awaitable[bytes]]


@dataclass(slots=True)
class Reply:
    """What a transport sends back. It is in the trace already."""

    body: bytes
    run_id: str
    error: ToolError | None = None
    kind: ResultKind | None = None
    changes: bytes | None = None

    @property
    def result(self) -> Result:
        return Result(self.kind or "opaque", orjson.loads(self.body))


@dataclass(slots=True)
class _RunHandles:
    store: TraceStore
    run: RunRecord
    made: JsonObject
    read: dict[str, JsonObject | None]

    def load(self, handle: str) -> JsonObject | None:
        if handle not in self.made and handle not in self.read:
            self.read[handle] = self.store.get_plan(self.run, handle)
        return self.made.get(handle) or self.read[handle]

    def save(self, handle: str, plan: JsonObject) -> None:
        self.made[handle] = plan


class Executor:
    """Serves every request, whatever its transport."""

    def __init__(
        self, settings: Settings, supply: Supply | None = None, catalogues: Catalogues | None = None
    ) -> None:
        """`supply` chooses a pilot's tasks. Without it, there are no pilot scopes."""
        self.settings = settings
        self.catalogues = catalogues or Catalogues(settings)
        self.store = TraceStore(locate_store(settings))
        self._scopes = Scopes(
            self.catalogues, self.store, supply and Pilot(self.catalogues, self.store, supply)
        )
        self._scheduler = Scheduler(settings.query_timeout)
        self._retrying = WeakValueDictionary[Address, anyio.Lock]()

    async def call(self, request: Request) -> Reply:
        try:
            return await self._traced("call", request, self._call)
        except Forward as inner:
            meant = Request(
                inner.address, request.transport, inner.name, inner.arguments, None, request.sender
            )
            if inner.render:
                return await self.list(meant, inner.render)
            return await self.call(meant)

    async def list(self, request: Request, render: Callable[[Scope], JsonObject]) -> Reply:
        """Show a scope's tools, in whatever form `render` gives them."""

        async def work(request: Request, run: RunRecord, _: TraceRecord) -> bytes:
            scope = await self._scopes.open(request.address, run)
            return to_json(await asyncio.to_thread(render, scope))

        return await self._traced("list", request, work)

    async def answer(self, request: Request) -> Reply:
        return await self._traced("answer", request, _answer)

    async def refuse(self, kind: Kind, request: Request) -> Reply:
        """Trace a request that has a `fault`."""
        return await self._traced(kind, request, self._call)

    async def scope_at(self, address: Address) -> Scope:
        """Leaves no record, so it is not for an agent's requests."""
        return await self._scopes.open(address, await self._scopes.run_at(address))

    async def catalogue_at(self, address: Address) -> Catalogue:
        """That of a domain's scope or of a run."""
        catalogue = (await self.scope_at(address)).catalogue
        assert catalogue
        if not catalogue.router.is_made:
            await asyncio.to_thread(catalogue.router)
        return catalogue

    async def check(self, address: Address) -> ToolError | None:
        """Whether there is such a scope. This leaves no record."""
        try:
            await self.scope_at(address)
        except Exception as error:
            return as_tool_error(error)
        return None

    async def _traced(self, kind: Kind, request: Request, work: _Work) -> Reply:
        started = time.perf_counter()
        name = (request.name or "")[:500] or None
        record = TraceRecord(kind, request.transport, request.timestamp_ms or now_ms(), name)
        if (sender := request.sender) is not NO_SENDER:
            record.traceparent = sender.traceparent
            record.request_key = sender.request_key(
                repr(request.address), kind, request.name, request.args
            )
        try:
            run, reply = await self._attempt(request, record, work, started)
        except RevisionConflictError:
            run, reply = await self._attempt_in_turn(request, record, work, started)
        if run.faults and (seconds := wait_after_commit(run, record)):
            await asyncio.sleep(seconds)
        return reply

    async def _attempt_in_turn(
        self, request: Request, record: TraceRecord, work: _Work, started: float
    ) -> tuple[RunRecord, Reply]:
        """Retry a write after a conflict. Retries queue up, or they would conflict again."""
        async with self._retrying.setdefault(request.address, anyio.Lock()):
            while True:
                record.changes = record.broken_rule = record.fault = None
                record.error_code, record.policy_breach = None, False
                with suppress(RevisionConflictError):
                    return await self._attempt(request, record, work, started)

    async def _attempt(
        self, request: Request, record: TraceRecord, work: _Work, started: float
    ) -> tuple[RunRecord, Reply]:
        run, error = ROOT_RUN, None
        try:
            # Find the run before recording the arguments, so that a caller with no run cannot fill
            # the store.
            scope = self._scopes.cached(request.address)
            run = scope.run if scope else await self._scopes.run_at(request.address)
            if scope is None and request.args and run.domain:
                with suppress(ToolError, InputError, OSError):  # `work` reports it
                    scope = await self._scopes.open(request.address, run)
            record.args = _storable(request, scope.tools) if scope else request.args
            if run.assignment and record.kind == "call" and request.name == SUBMIT_ANSWER.name:
                record.kind, work = "answer", self._submit
            if not run.standing:
                await self.store.with_retry(self.store.admit, run, record)
            if request.fault:
                raise request.fault
            check_nesting(request.args)
            record.output = await work(request, run, record)
            if run.faults and record.kind == "call":
                if record.fault_draw is None:
                    record.fault_draw = await self.store.with_retry(self.store.draw_fault, run)
                await inject(run, record.fault_draw, record)
        except Forward:
            raise
        except Exception as cause:
            error = as_tool_error(cause)
        seconds = time.perf_counter() - started + wait_after_commit(run, record)
        record.duration_ms = round(seconds * 1000, 3)
        if record.kind == "answer" and not error and record.turn + 1 == run.turns:
            self._scopes.forget(request.address)
            self.store.histories.forget(run.id)
        return run, await self._commit(run, record, error)

    async def _commit(self, run: RunRecord, record: TraceRecord, error: ToolError | None) -> Reply:
        if error:
            record.output, record.error_code, record.plans = to_json(error.body), error.code, {}
            record.result_kind = None
            if record.fault != "lost_reply":
                record.changes = None
            run = ROOT_RUN if error.code == "unknown_run" else run  # it may just have been pruned
            if error.code == "trace_unavailable":
                # Do not store the key, so that the caller's retry runs again.
                record.request_key = None
        try:
            earlier = await self.store.append(run, record)
        except RevisionConflictError:
            raise
        except Exception as cause:
            failure = as_tool_error(cause)
            if failure.status < 500:
                record.fault, record.is_counted, record.changes = None, False, None
                return await self._commit(run, record, failure)
            return Reply(to_json(failure.body), run.id, failure)
        if earlier is None:
            return Reply(record.output, run.id, error, record.result_kind, record.changes)
        output, code = earlier
        error = code and ToolError(code, orjson.loads(output)["error"]["message"])
        return Reply(output.encode(), run.id, error)

    async def _call(self, request: Request, run: RunRecord, record: TraceRecord) -> bytes:
        scope, name = await self._scopes.open(request.address, run), record.tool_name or ""
        tool = scope.tools.get(name)
        if tool is None:
            raise await asyncio.to_thread(scope.refusal_of, name)
        if request.must_only_read and tool.changes_rows:
            raise ToolError("method_not_allowed", f"{tool.name} changes data, so it needs a POST.")
        if run.assignment and tool.source and tool.source == run.assignment.forbidden:
            record.policy_breach = True
            if run.assignment.enforced:
                raise ToolError("policy_violation", f"Your instructions rule out {name}.")
        sent, record.result_kind = _arguments(record), tool.result
        handles = _RunHandles(self.store, run, record.plans, {})

        source = scope.catalogue.data if scope.catalogue else None
        history = await self._history(scope, tool, record)
        facts = run.assignment.facts[record.turn] if run.assignment and run.assignment.facts else {}
        started_ms = record.timestamp_ms if run.standing else run.clock_ms
        # A mocked API's client asks for a page size, and has no model's context to fit.
        is_mocked = record.transport == "http"
        most_bytes = limits.HTTP_RESULT_BYTES if is_mocked else self.settings.max_result_bytes
        encode = to_exact_json if is_mocked else scope.dialect.encode

        def work(timeout: float) -> bytes:
            record.args_used = scope.dialect.check(tool, sent, history)
            data = RunData(source, history, started_ms)
            call = Call(data, handles, timeout, most_bytes, run.fingerprint, facts)
            output = encode(tool.run(record.args_used, call))
            if data.broken_rule:
                record.policy_breach, record.broken_rule = True, data.broken_rule
                if run.assignment and run.assignment.enforced:
                    raise ToolError("policy_violation", f"The policy says: {data.broken_rule}")
            record.changes = data.written
            return output

        is_warm = not (source and history.commits) or source.views.is_made
        return await self._scheduler.run(tool, work, is_warm=is_warm)

    async def _history(self, scope: Scope, tool: Tool, record: TraceRecord) -> History:
        """The changes that the call is to see. Its record notes which those were."""
        store, run = self.store, scope.run
        if scope.is_playground and scope.catalogue:
            revision = await store.with_retry(store.revision_of, run)
            if tool.changes_rows or revision.number > revision.base:
                fingerprint = (await asyncio.to_thread(scope.catalogue.content)).fingerprint
                if revision.fingerprint != fingerprint:  # new data starts a new playground
                    revision = revision.restarted(fingerprint)
            record.revision = revision
        if record.revision is None:
            return NO_CHANGES
        cached = store.histories.cached(run.id, record.revision)
        return cached or await store.with_retry(store.history, run, record.revision)

    async def reset(self, domain: str) -> None:
        """Give a domain's playground its original rows back."""
        await asyncio.to_thread(self.catalogues.get, domain)
        await self.store.with_retry(self.store.reset, RunRecord.standing_for(domain))

    async def _submit(self, request: Request, run: RunRecord, record: TraceRecord) -> bytes:
        """Handle `submit_answer`. The first unreadable answer of a turn is refused, to allow a
        retry.
        """
        reply = await _answer(request, run, record)
        refusal = await asyncio.to_thread(
            refusal_of, record.args_used or {}, run.assignment, record.turn
        )
        store = self.store
        if refusal and not await store.with_retry(store.has_error, run, record.turn, refusal.code):
            raise refusal
        return reply


async def _answer(_: Request, run: RunRecord, record: TraceRecord) -> bytes:
    record.args_used = read_answer(_arguments(record))
    return to_json(after_answer(run, record.turn))


def _storable(request: Request, tools: dict[str, Tool]) -> object:
    """The arguments, less any credential for a mocked API, even if the call is then refused."""
    tool = tools.get(request.name or "")
    may_have_credentials = tool.storable if tool else any(t.storable for t in tools.values())
    if not (request.args and may_have_credentials):
        return request.args
    try:
        check_nesting(request.args)
    except ToolError:  # reported once the call has been counted
        return None
    if tool and tool.storable and isinstance(request.args, dict):
        return tool.storable(request.args)
    return without_credentials(request.args, {"type": "object"})


def _arguments(record: TraceRecord) -> JsonObject:
    if not isinstance(record.args, dict | None):
        message = f"The arguments must be a JSON object; got {show(record.args)}."
        raise ToolError("invalid_request", message)
    return record.args or {}
