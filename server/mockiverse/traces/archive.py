"""Reads whole runs, for the scorer and for whatever else judges or compares them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, select

from mockiverse.core.values import JsonObject, plain
from mockiverse.traces.back_end import Location
from mockiverse.traces.reader import labels_in, no_such_run, open_existing
from mockiverse.traces.records import Fault, Kind, Run, spoils
from mockiverse.traces.tables import planned, records, runs

_RUN = select(runs).where(runs.c.id == bindparam("run_id"))
_STEPS = select(records).where(records.c.run_id == bindparam("run_id")).order_by("step_index")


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


class Archive:
    def __init__(self, location: Location) -> None:
        self._engine = open_existing(location)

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

    def _of_label(self, wanted: Any, column: Any, label: str | None) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(
                wanted if label is None else wanted.where(column == plain(label))
            ).all()

    def run(self, run_id: str) -> TracedRun:
        named = {"run_id": plain(run_id)}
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
                )
                for step in connection.execute(_STEPS, named)
            ]
        return TracedRun(Run.from_row(row), steps, bool(row["closed_ms"]), row["ended_because"])
