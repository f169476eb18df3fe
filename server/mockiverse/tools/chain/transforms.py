"""Replaces one column of a frame with something worked out from it."""

from dataclasses import replace

from mockiverse.tools.chain.aggregates import count_numbers
from mockiverse.tools.chain.columns import FrameColumn, Storage
from mockiverse.tools.chain.frame import Fetch, Frame

_DATE_PARTS = {"%Y": "year", "%m": "month", "%d": "day"}
_LONGEST_TEXT = 2**30


def substring(_: Fetch, frame: Frame, key: str, start: int | str, end: int | str) -> Frame:
    """Python's slice. DuckDB's counts from 1 and includes its end."""
    column = frame.column(key)
    first, last = (max(-_LONGEST_TEXT, min(int(index), _LONGEST_TEXT)) for index in (start, end))
    bounds = f"{first + 1 if first >= 0 else first}:{last if last >= 0 else last - 1}"
    return _replacing(frame, column, "text", f"{column.as_text}[{bounds}]")


def absolute(fetch: Fetch, frame: Frame, key: str) -> Frame:
    column = frame.column(key)
    if column.holds_numbers:
        return _replacing(frame, column, column.storage, f"abs({column.sql})")
    count_numbers(fetch, frame, column, required=True)
    return _replacing(frame, column, "number", f"abs({column.as_number})")


def date_part(fetch: Fetch, frame: Frame, key: str, pattern: str) -> Frame:
    """A value that is no ISO 8601 date stays as it is, and an unknown pattern gives null."""
    column = frame.column(key)
    text = column.as_text
    day = f"TRY_CAST(CASE WHEN {text} LIKE '____-__-__%' THEN {text}[1:10] END AS DATE)"
    if pattern not in _DATE_PARTS:
        return _replacing(frame, replace(column, has_nulls=True), "integer", "NULL::BIGINT")
    part = f"{_DATE_PARTS[pattern]}({day})"
    filled, dates = frame.aggregates(fetch, f"count({column.sql})", f"count({day})")
    if dates == filled:
        return _replacing(frame, column, "integer", part)
    if not dates:
        return frame
    return _replacing(
        frame, column, "mixed", f"coalesce('i' || {part}, {column.stored_as('mixed')})"
    )


def _replacing(frame: Frame, old: FrameColumn, storage: Storage, expression: str) -> Frame:
    new = replace(old, storage=storage, sql=f"t{frame.steps}")
    columns = tuple(new if column.name == old.name else column for column in frame.columns)
    return replace(frame.adding(new.sql, expression), columns=columns)
