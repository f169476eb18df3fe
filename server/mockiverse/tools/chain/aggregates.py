"""Reduces a frame's column to one value.

`distinct` is applied first, then `limit`, then the aggregate. Over only nulls, `count` is 0 and the
others are null. On more than about 100,000 rows, threads share a sum, so the last digit of a float
may vary.
"""

from contextlib import suppress
from dataclasses import replace

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.tools.chain.columns import FrameColumn
from mockiverse.tools.chain.frame import Fetch, Frame
from mockiverse.tools.chain.ordering import check_order
from mockiverse.tools.kinds import as_number

AGGREGATES = ("min", "max", "sum", "mean", "count", "std", "argmin", "argmax")

# Kahan summation (`fsum`) hardly depends on how threads split the rows, but it turns an infinity
# into NaN.
_FLOAT_SUM = "CASE WHEN isfinite(sum({0})) THEN fsum({0}) ELSE sum({0}) END"


def aggregate(fetch: Fetch, frame: Frame, operation: str) -> JsonObject:
    """Aggregate the frame's only column. As in SQL, nulls are skipped."""
    (column,) = frame.columns
    if operation == "count":
        return {"value": frame.aggregates(fetch, f"count({column.sql})")[0]}
    needs_numbers = operation in ("sum", "mean", "std")
    value, skipped = column.collated(column.sql), {}
    if (order := check_order(fetch, frame, column)) and not needs_numbers:
        value, skipped = order.key, {f"skipped_non_{order.kind}": order.words}
    elif column.storage == "mixed" or (column.storage == "text" and needs_numbers):
        filled, numbers = count_numbers(fetch, frame, column, required=needs_numbers)
        value = column.as_number if numbers or needs_numbers else column.as_text
        skipped = {"skipped_non_numbers": filled - numbers if numbers else 0}

    if needs_numbers:
        total = f"sum({value})" if column.storage == "integer" else _FLOAT_SUM.format(value)
        formulas = {
            "sum": total,
            "mean": f"{total} / count({value})",
            "std": f"stddev_pop({value})",
        }
        (result,) = frame.aggregates(fetch, formulas[operation])
    elif operation in ("min", "max"):
        (stored,) = frame.aggregates(fetch, f"arg_{operation}({column.sql}, {value})")
        result = column.decode(stored)
        if column.is_meant_as_numbers and isinstance(result, str):
            with suppress(ValueError):
                result = as_number(result)
    else:
        result = _position_of_extreme(fetch, frame, value, highest=operation == "argmax")
    return {"value": result} | {name: count for name, count in skipped.items() if count}


def count_numbers(
    fetch: Fetch, frame: Frame, column: FrameColumn, *, required: bool
) -> tuple[int, int]:
    """How many of a column's values are not null, and how many are numbers."""
    filled, numbers = frame.aggregates(fetch, f"count({column.sql})", f"count({column.as_number})")
    if required and filled and not numbers:
        raise ToolError(
            "invalid_argument", f"{column.name} holds no numbers. Choose another column."
        )
    return filled, numbers


def _position_of_extreme(fetch: Fetch, frame: Frame, value: str, *, highest: bool) -> int | None:
    """Find the first extreme and count the rows before it, which needs no full sort."""
    keys = ", ".join(f"{key.sql} AS best{index}" for index, key in enumerate(frame.order))
    ranked = frame.sorted_by([f"({value})"], descending=highest)
    ranked = replace(ranked, where=(*frame.where, f"{value} IS NOT NULL"))
    best = f"{ranked.select(keys)} {ranked.order_by} LIMIT 1"
    earlier = "false"
    for index, key in reversed(list(enumerate(frame.order))):
        ahead = f"{key.sql} {'>' if key.descending else '<'} best{index}"
        earlier = (
            f"CASE WHEN {key.sql} IS NOT DISTINCT FROM best{index} THEN {earlier} "
            f"ELSE coalesce({ahead}, best{index} IS NULL) END"
        )
    both = replace(frame, source=f"{frame.source}, ({best})")
    found, position = both.aggregates(fetch, "count(*)", f"count(*) FILTER ({earlier})")
    return int(position) if found else None
