"""Reads what a gold call finds in its result, and compares rows exactly."""

from typing import Any

from mockiverse.core.values import same_value
from mockiverse.tasks.records import GoldCall, Rows
from mockiverse.tools.results import Result


def found_by(call: GoldCall, result: Result) -> Rows | None:
    """The rows that matter, or None if they lack a column that the call reads."""
    if not call.reads:
        return result.cells()
    rows = result.rows()
    if result.kind == "json":  # whose rows are of many shapes
        rows = [row for row in rows if set(call.reads) <= set(row)] or rows
    if not all(set(call.reads) <= set(row) for row in rows):
        return None
    return [[row[name] for name in call.reads] for row in rows]


def same_rows(left: Rows, right: Rows | None, ordered: bool) -> bool:
    if right is None or len(left) != len(right):
        return False
    if not ordered:
        left, right = (sorted(rows, key=_sort_key) for rows in (left, right))
    return all(
        len(a) == len(b) and all(map(same_value, a, b)) for a, b in zip(left, right, strict=True)
    )


def _sort_key(row: list[Any]) -> list[tuple[float, str]]:
    return [(cell, "") if isinstance(cell, int | float) else (0, str(cell)) for cell in row]
