"""Reads whole runs, for the scorer and for whatever else judges or compares them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, func, null, select, union

from mockiverse.core.values import JsonObject, plain
from mockiverse.state.changes import RowChange, decode_changes, net_changes
from mockiverse.tools.results import NO_RESULT, Result, ResultKind
from mockiverse.traces.attachments import Attachment, Usage
from mockiverse.traces.back_end import Location
from mockiverse.traces.migrations import as_stored, result_kind_in_version_1, stored_version
from mockiverse.traces.reader import labels_in, no_such_run, open_existing
from mockiverse.traces.records import Fault, Kind, RunRecord, Transport, spoils
from mockiverse.traces.tables import FORMAT_VERSION, attachments, planned, records, runs

_STEP_COUNT = select(func.coalesce(func.max(records.c.step_index) + 1, 0))
_ATTACHMENTS = select(attachments).where(attachments.c.run_id == bindparam("run_id")).order_by("id")


@cache
def _select_run(version: int) -> Any:
    columns = (as_stored(column, version) for column in runs.columns)
    return select(*columns).where(runs.c.id == bindparam("run_id"))


@cache
def _select_steps(version: int) -> Any:
    columns = (as_stored(column, version) for column in records.columns)
    return select(*columns).where(records.c.run_id == bindparam("run_id")).order_by("step_index")


@cache
def _select_headers(version: int) -> Any:
    return select(
        *runs.c["id", "label", "task_id", "domain", "created_ms", "closed_ms"],
        _STEP_COUNT.where(records.c.run_id == runs.c.id).scalar_subquery(),
        as_stored(runs.c.setup_error, version),
        as_stored(runs.c.attached_bytes, version),
    )


@dataclass(frozen=True, eq=False)
class Step:
    """One request of a run, with its reply."""

    index: int
    turn: int
    kind: Kind
    tool: str
    sent: Any
    used: JsonObject
    """The arguments as converted, with defaults. Empty if they were refused."""
    output: JsonObject
    """What the agent got, which may be an error. Empty for a listing."""
    error_code: str | None
    policy_breach: bool
    fault: Fault | None
    timestamp_ms: int
    duration_ms: float
    result_kind: ResultKind
    revision: int | None = None
    """How many calls had changed the run's rows when it was made, in a scope that can write."""
    changes: Sequence[RowChange] = ()
    broken_rule: str | None = None
    transport: Transport = "cli"

    @cached_property
    def result(self) -> Result:
        """What the tool gave, if the agent received it."""
        return Result(self.result_kind, self.output) if self.has_result else NO_RESULT

    @cached_property
    def net_changes(self) -> list[JsonObject]:
        """Its changes as they are shown."""
        return net_changes([self.changes])

    @property
    def is_spoilt(self) -> bool:
        return spoils(self.fault)

    @property
    def has_result(self) -> bool:
        return self.kind == "call" and self.error_code is None and not self.is_spoilt


@dataclass(frozen=True)
class TracedRun:
    """A run with its steps."""

    run: RunRecord
    steps: Sequence[Step]
    closed_ms: int | None
    ended_because: str | None
    setup_error: bool = False
    """Whether its runner ended it for a fault that is not the agent's."""
    base_revision: int = 0
    attachments: Sequence[Attachment] = ()

    @property
    def is_closed(self) -> bool:
        return self.closed_ms is not None

    @property
    def messages(self) -> list[JsonObject]:
        """The conversation that its agent has attached."""
        return [message for attachment in self.attachments for message in attachment.messages]

    @property
    def usage(self) -> Usage | None:
        parts = [attachment.usage for attachment in self.attachments if attachment.usage]
        return Usage._make(map(sum, zip(*parts, strict=True))) if parts else None

    def changes(self, last_turn: int | None = None) -> list[JsonObject]:
        """Its net changes; for a playground, those since it was last reset."""
        return net_changes(
            step.changes
            for step in self.steps
            if (step.revision or 0) >= self.base_revision
            and (last_turn is None or step.turn <= last_turn)
        )


class Started(NamedTuple):
    """A run that was started on a task."""

    run_id: str
    label: str | None
    task_id: str
    is_final: bool
    """Closed, and not by a set-up error. Any other run may be replaced by a later one."""


class Planned(NamedTuple):
    """A task that a label is meant to run. `problem` says why it could not start."""

    label: str
    task_id: str
    repeats: int
    problem: str | None


class RunHeader(NamedTuple):
    """A short summary of a run, which is enough to list it and to notice that it has changed."""

    run_id: str
    label: str | None
    task_id: str | None
    domain: str | None
    created_ms: int
    closed_ms: int | None
    steps: int
    setup_error: bool
    attached_bytes: int


class Extent(NamedTuple):
    """Counters over the whole store, which change whenever any run does."""

    runs: int
    closed_runs: int
    newest_run_ms: int
    newest_record: int
    newest_attachment: int


class Archive:
    """Read-only access to the runs in a trace store."""

    def __init__(self, location: Location) -> None:
        self._engine = open_existing(location)
        self._last_version = 0

    def _version(self) -> int:
        """The store's format version. It is read again while old, since a server may migrate it."""
        if self._last_version < FORMAT_VERSION:
            with self._engine.connect() as connection:
                self._last_version = stored_version(connection)
        return self._last_version

    def _has_attachments(self) -> bool:
        return bool(self._version() >= attachments.info["since"])

    def close(self) -> None:
        self._engine.dispose()

    def labels(self) -> list[str]:
        with self._engine.connect() as connection:
            return labels_in(connection)

    def started(self, label: str | None) -> Iterator[Started]:
        """The runs on tasks, oldest first. With no label, all of them."""
        is_final = runs.c.closed_ms.is_not(None) & ~as_stored(runs.c.setup_error, self._version())
        columns = (runs.c.id, runs.c.label, runs.c.task_id, is_final)
        wanted = select(*columns).where(runs.c.task_id.is_not(None)).order_by("created_ms", "id")
        yield from map(Started._make, self._of_label(wanted, runs.c.label, label))

    def planned(self, label: str | None) -> Iterator[Planned]:
        wanted = select(*(planned.c[name] for name in Planned._fields)).order_by(
            "label", "position"
        )
        yield from map(Planned._make, self._of_label(wanted, planned.c.label, label))

    def plan_marks(self) -> dict[str, tuple[Any, ...]]:
        """For each label with a plan, a value that changes when the plan does."""
        sums = map(func.sum, (planned.c.repeats, func.length(planned.c.problem)))
        wanted = select(planned.c.label, func.count(), *sums).group_by(planned.c.label)
        with self._engine.connect() as connection:
            return {label: tuple(mark) for label, *mark in connection.execute(wanted)}

    def extent(self) -> Extent:
        parts = (
            select(func.count()).select_from(runs),
            select(func.count()).where(runs.c.closed_ms.is_not(None)),
            select(func.max(runs.c.created_ms)),
            select(func.max(records.c.id)),
            select(func.max(attachments.c.id) if self._has_attachments() else null()),
        )
        with self._engine.connect() as connection:
            row = connection.execute(select(*(part.scalar_subquery() for part in parts))).one()
        return Extent._make(value or 0 for value in row)

    def headers(self) -> list[RunHeader]:
        return self._headers()

    def headers_since(self, time_ms: int, record_id: int) -> list[RunHeader]:
        """Those of the runs that began or ended from that time on, or have a later record."""
        changed = [
            select(runs.c.id).where(runs.c.created_ms >= time_ms),
            select(runs.c.id).where(runs.c.closed_ms >= time_ms),
            select(records.c.run_id).where(records.c.id > record_id),
        ]
        if self._has_attachments():
            changed.append(select(runs.c.id).where(runs.c.attached_ms >= time_ms))
        return self._headers(runs.c.id.in_(union(*changed)))

    def header(self, run_id: str) -> RunHeader | None:
        return next(iter(self._headers(runs.c.id == plain(run_id))), None)

    def _headers(self, *conditions: Any) -> list[RunHeader]:
        wanted = _select_headers(self._version()).where(*conditions)
        with self._engine.connect() as connection:
            return list(map(RunHeader._make, connection.execute(wanted).all()))

    def _of_label(self, wanted: Any, column: Any, label: str | None) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(
                wanted if label is None else wanted.where(column == plain(label))
            ).all()

    def run(self, run_id: str, only: range | None = None) -> TracedRun:
        """With all its steps, or `only` these: a standing run can have millions."""
        named, wanted = {"run_id": plain(run_id)}, _select_steps(self._version())
        if only is not None:
            wanted = wanted.where(records.c.step_index.between(only.start, only.stop - 1))
        select_run = _select_run(self._version())
        with self._engine.connect() as connection:
            row = connection.execute(select_run, named).mappings().first()
            if row is None:
                raise no_such_run(connection, run_id)
            steps = list(map(_step, connection.execute(wanted, named)))
            attached = connection.execute(_ATTACHMENTS, named).all() if row["attached_ms"] else []
        ending = row["closed_ms"], row["ended_because"], bool(row["setup_error"])
        parts = list(map(Attachment.from_row, attached))
        return TracedRun(RunRecord.from_row(row), steps, *ending, row["base_revision"], parts)


def _step(record: Any) -> Step:
    output = orjson.loads(record.tool_output or "{}")
    return Step(
        record.step_index,
        record.turn,
        record.kind,
        record.tool_name or "",
        orjson.loads(record.args),
        orjson.loads(record.args_used) or {},
        output,
        record.error_code,
        record.policy_breach,
        record.fault,
        record.timestamp_ms,
        record.duration_ms,
        record.result_kind or result_kind_in_version_1(output),
        record.revision,
        decode_changes(record.changes) if record.changes else (),
        record.broken_rule,
        record.transport,
    )
