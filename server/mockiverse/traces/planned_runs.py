"""The runs that each label is meant to have."""

from collections.abc import Sequence

import orjson

from mockiverse.core.errors import ToolError
from mockiverse.core.values import plain, show
from mockiverse.traces.back_end import StoreSession
from mockiverse.traces.store import TraceStore

_ITS_RUNS = "FROM runs WHERE runs.label = planned.label AND runs.task_id = planned.task_id"
_THE_TASK = "WHERE label = :label AND task_id = :task_id"

_ADD = """
INSERT INTO planned (label, task_id, position, repeats)
VALUES (:label, :task_id, :position, :repeats)
ON CONFLICT (label, task_id) DO UPDATE SET repeats = excluded.repeats
WHERE excluded.repeats > planned.repeats"""
_COUNT = "SELECT count(*) FROM planned WHERE label = :label"
_HAS_RUNS = "SELECT EXISTS (SELECT 1 FROM runs WHERE label = :label)"
_LACKING = f"""
SELECT task_id, repeats - (SELECT count(closed_ms) {_ITS_RUNS} AND NOT setup_error)
FROM planned WHERE label = :label ORDER BY position"""
_UNCLAIMED = f"""
SELECT task_id FROM planned
WHERE label = :label AND NOT claimed AND NOT EXISTS (SELECT 1 {_ITS_RUNS}) ORDER BY position"""
_OPEN = "SELECT id FROM runs WHERE label = :label AND closed_ms IS NULL ORDER BY created_ms"
_CLAIM = f"UPDATE planned SET claimed = TRUE {_THE_TASK}"
_NOTE = f"UPDATE planned SET problem = :problem {_THE_TASK}"
_NOTE_ALL = "UPDATE planned SET problem = :problem WHERE label = :label AND problem IS NULL"
_FORGET_PROBLEMS = "UPDATE planned SET problem = NULL WHERE label = :label AND problem IS NOT NULL"
_LATEST_METADATA = "SELECT metadata FROM runs WHERE label = :label ORDER BY created_ms DESC LIMIT 1"


def is_planned(store: TraceStore, label: str) -> bool:
    with store.session() as session:
        return bool(session.execute(_COUNT, {"label": label}).fetchone()[0])


def add_to_plan(
    store: TraceStore,
    label: str,
    task_ids: Sequence[str],
    repeats: int,
    *,
    resume: bool,
    agent: str | None = None,
) -> list[str]:
    """Returns a task's id for each run that the label still lacks, with the repeats last."""
    named = {"label": label}
    with store.session(lock=label) as session:
        (count,) = session.execute(_COUNT, named).fetchone()
        if not resume and (count or session.execute(_HAS_RUNS, named).fetchone()[0]):
            raise ToolError(
                "label_in_use",
                f"The label {show(label)} is in use. Choose another, or go on with --resume.",
            )
        if not (count or task_ids):
            message = f"The label {show(label)} has no plan, so there is nothing to resume."
            raise ToolError("invalid_argument", message)
        if agent is not None:
            _check_agent(session, label, agent)
        session.execute(_FORGET_PROBLEMS, named)
        session.executemany(
            _ADD,
            (
                named | {"task_id": task_id, "position": position, "repeats": repeats}
                for position, task_id in enumerate(task_ids, count)
            ),
        )
        lacking = session.execute(_LACKING, named).fetchall()
    rounds = max((missing for _, missing in lacking), default=0)
    return [task_id for done in range(rounds) for task_id, missing in lacking if missing > done]


def _check_agent(session: StoreSession, label: str, agent: str) -> None:
    """Refuse to mix the runs of different agents under one label."""
    latest = session.execute(_LATEST_METADATA, {"label": label}).fetchone()
    if latest and (earlier := orjson.loads(latest[0]).get("agent", agent)) != agent:
        raise ToolError(
            "label_in_use",
            f"The label {show(label)} has runs of another agent, {show(earlier)}. Resume it with "
            "the same --agent, or choose another label.",
        )


def claim_task(store: TraceStore, label: str) -> tuple[str, int] | None:
    """The next task with no run, and how many follow it. No two workers get the same one."""
    with store.session(lock=label) as session:
        waiting = session.execute(_UNCLAIMED, {"label": label}).fetchall()
        if not waiting:
            return None
        session.execute(_CLAIM, {"label": label, "task_id": waiting[0][0]})
        return waiting[0][0], len(waiting) - 1


def open_runs(store: TraceStore, label: str) -> list[str]:
    with store.session() as session:
        return [run_id for (run_id,) in session.execute(_OPEN, {"label": label})]


def note_problem(store: TraceStore, label: str, task_id: str | None, problem: str) -> None:
    """Keep why a planned run could not start, for the scorer. With no task, it holds for all."""
    values = plain({"label": label, "task_id": task_id, "problem": problem})
    with store.session(lock=label) as session:
        session.execute(_NOTE_ALL if task_id is None else _NOTE, values)
