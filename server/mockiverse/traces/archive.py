"""Reads whole runs, for the scorer and for whatever else judges or compares them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, func, select, union

from mockiverse.core.values import JsonObject, plain
from mockiverse.traces.reader import labels_in, no_such_run, open_existing
from mockiverse.traces.records import Fault, Kind, Run, spoils
from mockiverse.traces.tables import planned, records, runs

_RUN = select(runs).where(runs.c.id == bindparam("run_id"))
_STEPS = select(records).where(records.c.run_id == bindparam("run_id")).order_by("step_index")
_STEP_COUNT = select(func.coalesce(func.max(records.c.step_index) + 1, 0))
_HEADERS = select(
    *runs.c["id", "label", "task_id", "domain", "created_ms", "closed_ms"],
    _STEP_COUNT.where(records.c.run_id == runs.c.id).scalar_subquery(),
)


@dataclass(frozen=True, eq=False)
class Step:
    index: int
    turn: int
    kind: Kind
    tool: str
    sent: Any
    used: JsonObject
    """The arguments as converted, with defaults. Empty if they were refused."""
    result: JsonObject
    """Empty for a listing."""
    error_code: str | None
    policy_breach: bool
    fault: Fault | None
    timestamp_ms: int
    duration_ms: float

    @property
    def is_spoilt(self) -> bool:
        return spoils(self.fault)

    @property
    def has_result(self) -> bool:
        return self.kind == "call" and self.error_code is None and not self.is_spoilt


@dataclass(frozen=True)
class TracedRun:
    run: Run
    steps: Sequence[Step]
    is_closed: bool
    ended_because: str | None


class Started(NamedTuple):
    run_id: str
    label: str | None
    task_id: str
    is_closed: bool


class Planned(NamedTuple):
    label: str
    task_id: str
    repeats: int
    problem: str | None


class Header(NamedTuple):
    """What tells one run from another, and a run from what it was a moment ago."""

    run_id: str
    label: str | None
    task_id: str | None
    domain: str | None
    created_ms: int
    closed_ms: int | None
    steps: int


class Extent(NamedTuple):
    """Changes whenever a run does."""

    runs: int
    closed_runs: int
    newest_run_ms: int
    newest_record: int


class Archive:
    def __init__(self, path: Path) -> None:
        self._engine = open_existing(path)

    def close(self) -> None:
        self._engine.dispose()

    def labels(self) -> list[str]:
        with self._engine.connect() as connection:
            return labels_in(connection)

    def started(self, label: str | None) -> Iterator[Started]:
        """The runs on tasks, oldest first. With no label, all of them."""
        columns = (runs.c.id, runs.c.label, runs.c.task_id, runs.c.closed_ms.is_not(None))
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
        )
        with self._engine.connect() as connection:
            row = connection.execute(select(*(part.scalar_subquery() for part in parts))).one()
        return Extent._make(value or 0 for value in row)

    def headers(self) -> list[Header]:
        return self._headers(_HEADERS)

    def headers_since(self, time_ms: int, record_id: int) -> list[Header]:
        """Those of the runs that began or ended from that time on, or have a later record."""
        changed = union(
            select(runs.c.id).where(runs.c.created_ms >= time_ms),
            select(runs.c.id).where(runs.c.closed_ms >= time_ms),
            select(records.c.run_id).where(records.c.id > record_id),
        )
        return self._headers(_HEADERS.where(runs.c.id.in_(changed)))

    def header(self, run_id: str) -> Header | None:
        return next(iter(self._headers(_HEADERS.where(runs.c.id == plain(run_id)))), None)

    def _headers(self, wanted: Any) -> list[Header]:
        with self._engine.connect() as connection:
            return list(map(Header._make, connection.execute(wanted).all()))

    def _of_label(self, wanted: Any, column: Any, label: str | None) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(
                wanted if label is None else wanted.where(column == plain(label))
            ).all()

    def run(self, run_id: str, only: range | None = None) -> TracedRun:
        """With all its steps, or `only` these: a standing run can have millions."""
        named, wanted = {"run_id": plain(run_id)}, _STEPS
        if only is not None:
            wanted = wanted.where(records.c.step_index.between(only.start, only.stop - 1))
        with self._engine.connect() as connection:
            row = connection.execute(_RUN, named).mappings().first()
            if row is None:
                raise no_such_run(connection, run_id)
            steps = [
                Step(
                    step.step_index,
                    step.turn,
                    step.kind,
                    step.tool_name or "",
                    orjson.loads(step.args),
                    orjson.loads(step.args_used) or {},
                    orjson.loads(step.tool_output or "{}"),
                    step.error_code,
                    step.policy_breach,
                    step.fault,
                    step.timestamp_ms,
                    step.duration_ms,
                )
                for step in connection.execute(wanted, named)
            ]
        return TracedRun(Run.from_row(row), steps, bool(row["closed_ms"]), row["ended_because"])
