"""Finds the cells that a write takes from the clock or from chance, by making it under others."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.state.changes import RowChange, decode_changes
from mockiverse.tools.rehearsal import Rehearsal

ColumnId = tuple[str, str]

# 400 days, an hour, a minute and a second, so that every part of a date and a time differs.
_CLOCK_SHIFT_MS = ((400 * 24 + 1) * 3_600 + 61) * 1_000


class Volatility(NamedTuple):
    """How one call's changes depend on what no request decides."""

    columns: set[ColumnId]
    """Those that got a timestamp, a random value or an optional note."""
    needs_its_date: bool
    """Whether anything else depends on the clock, as a due date or a deadline does."""


def volatility(
    before: Rehearsal, after: Rehearsal, tool: str, arguments: JsonObject, other_notes: JsonObject
) -> Volatility:
    """`other_notes` are other values for the optional texts that the request does not give."""
    made = _last_changes(after)
    by_chance = _differing(made, replace(before, salt="other"), tool, arguments | other_notes)
    columns = set(by_chance or ())
    if before.source.domain.file.spec.now:
        return Volatility(columns, needs_its_date=False)
    later = replace(before, started_ms=before.started_ms + _CLOCK_SHIFT_MS)
    if (by_clock := _differing(made, later, tool, arguments)) is None:
        return Volatility(columns, needs_its_date=True)
    stamps = {column for column, cell in by_clock.items() if _is_the_time(cell, before.data.now)}
    return Volatility(columns | stamps, needs_its_date=bool(by_clock.keys() - stamps))


def _last_changes(rehearsal: Rehearsal) -> list[RowChange]:
    return decode_changes(rehearsal.history.commits[-1].encoded)


def _differing(
    made: list[RowChange], trial: Rehearsal, tool: str, arguments: JsonObject
) -> dict[ColumnId, Any] | None:
    """The cells that come out otherwise in the trial, or None if it has another outcome."""
    start = trial.history
    try:
        trial.call(tool, arguments)
    except ToolError:
        return None
    if (
        trial.history is start
        or trial.broken_rule
        or len(other := _last_changes(trial)) != len(made)
    ):
        return None
    return {
        (ours.table, name): cell
        for ours, theirs in zip(made, other, strict=True)
        for name, cell in (ours.after or {}).items()
        if cell != (theirs.after or {}).get(name)
    }


def _is_the_time(cell: Any, now: datetime) -> bool:
    """As a date, a time or both, in any ISO spelling, or as Unix time."""
    digits = re.sub(r"\D", "", str(cell).removesuffix(".0")).rstrip("0")
    forms = (f"{now:%Y%m%d}", f"{now:%Y%m%d%H%M}", f"{now:%Y%m%d%H%M%S}", f"{now:%H%M%S}")
    return digits in (form.rstrip("0") for form in (*forms, f"{now.timestamp():.0f}"))
