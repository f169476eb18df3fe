"""The runs that each label is meant to have."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, exists, func, literal_column, select
from sqlalchemy.dialects import sqlite

from mockiverse.core.errors import ToolError
from mockiverse.core.values import plain, show
from mockiverse.traces.store import TraceStore, compiled
from mockiverse.traces.tables import planned, runs

_ONE: Any = literal_column("1")
_OF_LABEL = planned.c.label == bindparam("label")
_THE_TASK = (_OF_LABEL, planned.c.task_id == bindparam("task_id"))
_ITS_RUNS = (runs.c.label == planned.c.label, runs.c.task_id == planned.c.task_id)
_CLOSED = select(func.count()).where(*_ITS_RUNS, runs.c.closed_ms.is_not(None)).scalar_subquery()

_NEW = sqlite.insert(planned).values(
    {name: bindparam(name) for name in ("label", "task_id", "position", "repeats")}
)
_ADD = compiled(
    _NEW.on_conflict_do_update(
        index_elements=planned.primary_key,
        set_={"repeats": func.max(planned.c.repeats, _NEW.excluded.repeats)},
    )
)
_COUNT = compiled(select(func.count()).where(_OF_LABEL))
_HAS_RUNS = compiled(select(exists().where(runs.c.label == bindparam("label"))))
_LACKING = compiled(
    select(planned.c.task_id, planned.c.repeats - _CLOSED)
    .where(_OF_LABEL)
    .order_by(planned.c.position)
)
_UNCLAIMED = compiled(
    select(planned.c.task_id)
    .where(_OF_LABEL, planned.c.claimed != _ONE, ~exists().where(*_ITS_RUNS))
    .order_by(planned.c.position)
)
_OPEN = compiled(
    select(runs.c.id)
    .where(runs.c.label == bindparam("label"), runs.c.closed_ms.is_(None))
    .order_by(runs.c.created_ms)
)
_CLAIM = compiled(planned.update().where(*_THE_TASK).values(claimed=_ONE))
_NOTE = compiled(planned.update().where(*_THE_TASK).values(problem=bindparam("problem")))


def is_planned(store: TraceStore, label: str) -> bool:
    with store.transaction() as connection:
        return bool(connection.execute(_COUNT, {"label": label}).fetchone()[0])


def add_to_plan(
    store: TraceStore, label: str, task_ids: Sequence[str], repeats: int, *, resume: bool
) -> list[str]:
    """Returns a task's id for each run that the label still lacks, with the repeats last."""
    named = {"label": label}
    with store.transaction() as connection:
        connection.execute("BEGIN IMMEDIATE")
        (count,) = connection.execute(_COUNT, named).fetchone()
        if not resume and (count or connection.execute(_HAS_RUNS, named).fetchone()[0]):
            raise ToolError(
                "label_in_use",
                f"The label {show(label)} is in use. Choose another, or go on with --resume.",
            )
        if not (count or task_ids):
            message = f"The label {show(label)} has no plan, so there is nothing to resume."
            raise ToolError("invalid_argument", message)
        connection.executemany(
            _ADD,
            (
                named | {"task_id": task_id, "position": position, "repeats": repeats}
                for position, task_id in enumerate(task_ids, count)
            ),
        )
        lacking = connection.execute(_LACKING, named).fetchall()
    rounds = max((missing for _, missing in lacking), default=0)
    return [task_id for done in range(rounds) for task_id, missing in lacking if missing > done]


def claim_task(store: TraceStore, label: str) -> tuple[str, int] | None:
    """The next task with no run, and how many follow it. No two workers get the same one."""
    with store.transaction() as connection:
        connection.execute("BEGIN IMMEDIATE")
        waiting = connection.execute(_UNCLAIMED, {"label": label}).fetchall()
        if not waiting:
            return None
        connection.execute(_CLAIM, {"label": label, "task_id": waiting[0][0]})
        return waiting[0][0], len(waiting) - 1


def open_runs(store: TraceStore, label: str) -> list[str]:
    with store.transaction() as connection:
        return [run_id for (run_id,) in connection.execute(_OPEN, {"label": label})]


def note_problem(store: TraceStore, label: str, task_id: str, problem: str) -> None:
    """Keep why a planned run could not start, for the scorer to report."""
    with store.transaction() as connection:
        connection.execute(_NOTE, plain({"label": label, "task_id": task_id, "problem": problem}))
