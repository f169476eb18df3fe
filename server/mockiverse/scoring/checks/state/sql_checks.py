"""Checks a run's final rows with its task's SQL. This alone of the checks needs the database.

The checks say only what must hold. So a side effect is whatever they can do without: a call, an
optional argument, or the deletion of a row from a table that none of them reads.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from mockiverse.core.errors import ToolError
from mockiverse.core.names import clip
from mockiverse.core.sqlite import sql_tokens, unquote
from mockiverse.core.values import JsonObject
from mockiverse.scoring.checks.state.expected_changes import Flaw, describe
from mockiverse.state.changes import changed_columns, encode_changes, net_changes
from mockiverse.tasks.records import StateCheck
from mockiverse.traces.archive import Step

if TYPE_CHECKING:
    from mockiverse.tools.rehearsal import Rehearsal

# Each try makes all the other calls again.
_MOST_TRIES = 100

_Calls = dict[Step, JsonObject]


def flaws_by_sql(
    start: "Rehearsal", checks: Sequence[StateCheck], steps: Sequence[Step]
) -> list[Flaw]:
    writes = [step for step in steps if step.changes]
    final = replace(start)
    for step in writes:
        final.history = final.history.then(encode_changes(step.changes))
    made, failed = final.changes(), [check for check in checks if not final.holds(check.sql)]
    kept: _Calls = {step: step.sent or {} for step in writes}
    needed = made
    for step in writes[::-1][:_MOST_TRIES]:
        fewer = {other: sent for other, sent in kept.items() if other is not step}
        # If a check fails, a call is needless only where all of them hold without it.
        if (changes := _if_enough(start, fewer, checks)) is not None and _size(changes) < _size(
            needed
        ):
            kept, needed, failed = fewer, changes, []
    extra = net_changes(step.changes for step in writes if step not in kept)
    if not failed:
        extra += _from_needless_arguments(start, kept, checks, needed)
        extra += _unchecked_deletions(kept, checks, made)
    flaws = [Flaw("side_effect", f"{describe(c)}, which was not asked for", c) for c in extra]
    return flaws + [
        Flaw("wrong_change" if made else "incomplete", f"did not meet this check: {_name(check)}")
        for check in failed
    ]


def _if_enough(
    start: "Rehearsal", calls: _Calls, checks: Sequence[StateCheck]
) -> list[JsonObject] | None:
    """The net changes of these calls, if every check then holds."""
    rehearsal = replace(start)
    for step, arguments in calls.items():
        with suppress(ToolError):
            rehearsal.call(step.tool, arguments)
    return rehearsal.changes() if all(rehearsal.holds(check.sql) for check in checks) else None


def _from_needless_arguments(
    start: "Rehearsal", calls: _Calls, checks: Sequence[StateCheck], needed: list[JsonObject]
) -> Iterator[JsonObject]:
    """Only a value that was overwritten counts, so a note in an empty cell does not."""
    optional = (
        (step, param.name)
        for step, sent in calls.items()
        for param in start.tools[step.tool].params
        if not param.required and sent.get(param.name) is not None
    )
    for step, name in islice(optional, _MOST_TRIES):
        fewer = calls | {step: {n: value for n, value in calls[step].items() if n != name}}
        if (changes := _if_enough(start, fewer, checks)) is not None:
            rest = {(c["table"], repr(c["key"]), n) for c in changes for n in changed_columns(c)}
            for change in (c for c in needed if c["before"] and c["after"]):
                row = change["table"], repr(change["key"])
                lost = [n for n in changed_columns(change) if change["before"][n] is not None]
                if spared := [n for n in lost if (*row, n) not in rest]:
                    yield change | {
                        "after": change["before"] | {n: change["after"][n] for n in spared}
                    }


def _unchecked_deletions(
    calls: _Calls, checks: Sequence[StateCheck], made: list[JsonObject]
) -> Iterator[JsonObject]:
    """As when a parent is deleted to be rid of its child. A call's first change is its target."""
    named = {unquote(token).lower() for check in checks for token in sql_tokens(check.sql)}
    for step in calls:
        for change in step.net_changes[:1]:
            if change["after"] is None and change["table"].lower() not in named and change in made:
                yield change


def _size(changes: Sequence[JsonObject]) -> int:
    return sum(len(changed_columns(change)) for change in changes)


def _name(check: StateCheck) -> str:
    return clip(" ".join((check.says or check.sql).split()), 200).rstrip(".")
