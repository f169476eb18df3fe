"""Checks a run's final rows with its task's SQL. This alone of the checks needs the database."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mockiverse.core.errors import ToolError
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject
from mockiverse.scoring.checks.state.expected_changes import Flaw, describe
from mockiverse.state.changes import changed_columns, encode_changes, net_changes
from mockiverse.tasks.records import StateCheck
from mockiverse.tools.rehearsal import Rehearsal
from mockiverse.traces.archive import Step

# Each try makes all the other calls again.
_MOST_TRIES = 100


def flaws_by_sql(
    start: Rehearsal, checks: Sequence[StateCheck], steps: Sequence[Step]
) -> list[Flaw]:
    """The failed checks, and the side effects: writes without which all the checks still pass."""
    writes = [step for step in steps if step.changes]
    final = replace(start)
    for step in writes:
        final.history = final.history.then(encode_changes(step.changes))
    failed = [check for check in checks if not final.holds(check.sql)]
    made = final.changes()
    kept, needed = writes, made
    for step in writes[::-1][:_MOST_TRIES]:
        without = _rehearsed(start, [other for other in kept if other is not step])
        is_less = _size(without.changes()) < _size(needed)
        # If a check fails, a call is needless only where all of them hold without it.
        if is_less and all(without.holds(check.sql) for check in checks):
            kept, needed, failed = [s for s in kept if s is not step], without.changes(), []
    extra = net_changes(step.changes for step in writes if step not in kept)
    flaws = [Flaw("side_effect", f"{describe(c)}, which was not asked for", c) for c in extra]
    return flaws + [
        Flaw("wrong_change" if made else "incomplete", f"did not meet this check: {_name(check)}")
        for check in failed
    ]


def _rehearsed(start: Rehearsal, writes: Sequence[Step]) -> Rehearsal:
    rehearsal = replace(start)
    for step in writes:
        with suppress(ToolError):
            rehearsal.call(step.tool, step.sent)
    return rehearsal


def _size(changes: Sequence[JsonObject]) -> int:
    return sum(len(changed_columns(change)) for change in changes)


def _name(check: StateCheck) -> str:
    return clip(" ".join((check.says or check.sql).split()), 200).rstrip(".")
