"""Reads what a gold call finds in its result, and compares rows exactly."""

import math
from typing import Any

from mockiverse.core.values import JsonObject, plain
from mockiverse.tasks.records import GoldCall, Rows


def found_by(call: GoldCall, result: JsonObject) -> Rows | None:
    """The rows that matter, or None if they lack a column that the call reads."""
    if not call.reads:
        return rows_of(result)
    rows = result.get("rows", [])
    if not all(set(call.reads) <= set(row) for row in rows):
        return None
    return [[row[name] for name in call.reads] for row in rows]


def rows_of(result: JsonObject) -> Rows:
    if "value" in result:
        return [[result["value"]]]
    texts = [found["text"] for found in result.get("results", [])]
    return [list(row.values()) for row in result.get("rows", [])] or [
        [v] for v in result.get("values", texts)
    ]


def same_rows(left: Rows, right: Rows | None, ordered: bool) -> bool:
    if right is None or len(left) != len(right):
        return False
    if not ordered:
        left, right = (sorted(rows, key=_sort_key) for rows in (left, right))
    return all(
        len(a) == len(b) and all(map(_same_value, a, b)) for a, b in zip(left, right, strict=True)
    )


def _sort_key(row: list[Any]) -> list[tuple[float, str]]:
    return [(cell, "") if isinstance(cell, int | float) else (0, str(cell)) for cell in row]


def _same_value(left: Any, right: Any) -> bool:
    if (
        isinstance(left, float | int)
        and isinstance(right, float | int)
        and float in (type(left), type(right))
    ):
        return math.isclose(left, right, rel_tol=1e-9)
    return bool(plain(left) == plain(right))
