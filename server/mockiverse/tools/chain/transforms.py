"""Replaces one column of a frame with something worked out from it.

A substring is a Python slice. A date part is a number. A pattern other than `%Y`, `%m` or `%d` is
an error, and so is a column with no ISO 8601 date, except on VAKRA's databases.
"""

from dataclasses import replace

from mockiverse.core.errors import ToolError
from mockiverse.tools.arguments import invalid
from mockiverse.tools.chain.aggregates import count_numbers
from mockiverse.tools.chain.columns import FrameColumn, Storage
from mockiverse.tools.chain.frame import Fetch, Frame
from mockiverse.tools.chain.ordering import check_order

_DATE_PARTS = {"%Y": "year", "%m": "month", "%d": "day"}
_LONGEST_TEXT = 2**30


def substring(_: Fetch, frame: Frame, key: str, start: int | str, end: int | str) -> Frame:
    """Python's slice. DuckDB's counts from 1 and includes its end."""
    frame, column = _stored(frame, key)
    first, last = (max(-_LONGEST_TEXT, min(int(index), _LONGEST_TEXT)) for index in (start, end))
    bounds = f"{first + 1 if first >= 0 else first}:{last if last >= 0 else last - 1}"
    return _replacing(frame, column, "text", f"({column.as_text}[{bounds}])")


def absolute(fetch: Fetch, frame: Frame, key: str) -> Frame:
    frame, column = _stored(frame, key)
    if column.holds_numbers:
        return _replacing(frame, column, column.storage, f"abs({column.sql})")
    check_order(fetch, frame, column)
    count_numbers(fetch, frame, column, required=True)
    return _replacing(frame, column, "number", f"abs({column.as_number})")


def date_part(fetch: Fetch, frame: Frame, key: str, pattern: str) -> Frame:
    """Among dates, any other value stays as it is."""
    frame, column = _stored(frame, key)
    if pattern not in _DATE_PARTS:
        if not frame.is_literal:
            raise invalid("The pattern", "%Y, %m or %d", pattern)
        return _replacing(frame, replace(column, has_nulls=True), "integer", "(NULL::BIGINT)")
    text = column.as_text
    day = f"CASE WHEN {text} LIKE '____-__-__%' THEN TRY_CAST({text} AS DATE) END"
    part = f"{_DATE_PARTS[pattern]}({day})"
    filled, dates = frame.aggregates(fetch, f"count({column.sql})", f"count({day})")
    if dates == filled:
        return _replacing(frame, column, "integer", part)
    if not dates:
        if frame.is_literal:
            return frame
        message = f"{column.name} holds no dates in the form 2024-01-31. Choose another column."
        raise ToolError("invalid_argument", message)
    check_order(fetch, frame, column)
    either = f"coalesce('i' || {part}, {column.stored_as('mixed')})"
    return _replacing(frame, column, "mixed", either)


def _stored(frame: Frame, key: str) -> tuple[Frame, FrameColumn]:
    """Give a computed column a name, so that its SQL does not grow with each transform."""
    column = frame.column(key)
    if column.is_computed:
        name = f"t{frame.steps}"
        frame = _replacing(frame.adding(name, column.sql), column, column.storage, name)
    return frame, frame.column(key)


def _replacing(frame: Frame, old: FrameColumn, storage: Storage, sql: str) -> Frame:
    new = replace(old.holding(storage), sql=sql)
    return replace(frame, columns=tuple(new if c.name == old.name else c for c in frame.columns))
