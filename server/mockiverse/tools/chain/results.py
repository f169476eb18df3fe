"""What the caller sees of a frame or a list.

A preview's `dtype` is `int64`, `float64`, `str` or `object`, for the whole universe's column. As in
VAKRA, integers with a null among them are `float64`. Unlike there, they stay integers, and the
dtypes do not change after a retrieval or a transform.
"""

from collections.abc import Sequence
from typing import Any

from mockiverse.core.values import JsonObject, shrink, take_within, to_json
from mockiverse.tools.chain.columns import FrameColumn
from mockiverse.tools.chain.frame import Fetch, Frame

_PREVIEW_ROWS = 3
_DTYPES = {"integer": "int64", "number": "float64", "text": "str", "mixed": "object"}


def preview(
    fetch: Fetch, handle: str, frame: Frame, budget: int, *, has_rows: bool = True
) -> JsonObject:
    rows = frame.read(fetch, _PREVIEW_ROWS) if has_rows else []
    details: list[JsonObject] = [
        {"name": column.name, "dtype": _dtype(column), "first_3_values": [row[n] for row in rows]}
        for n, column in enumerate(frame.columns)
    ]
    if len(to_json(details)) > budget:
        share = budget // (2 * _PREVIEW_ROWS * len(details))
        for detail in details:
            detail["first_3_values"] = [shrink(value, share) for value in detail["first_3_values"]]
    return {"handle": handle, "num_records": frame.rows, "key_details": details}


def _dtype(column: FrameColumn) -> str:
    """The names are pandas', in which a null makes a column of integers `float64`."""
    return _DTYPES["number" if column.storage == "integer" and column.has_nulls else column.storage]


def page_of_rows(fetch: Fetch, frame: Frame, offset: int, budget: int) -> JsonObject:
    names = [column.name for column in frame.columns]
    most = budget // len(to_json(dict.fromkeys(names, 0))) + 2
    found = (dict(zip(names, row, strict=True)) for row in frame.read(fetch, most, offset))
    rows, truncated = take_within(found, budget)
    more = {"next_offset": offset + len(rows)} if truncated else {}
    return {"rows": rows, "truncated": truncated, **more}


def page_of_column(fetch: Fetch, frame: Frame, offset: int, budget: int) -> JsonObject:
    found = [value for (value,) in frame.read(fetch, budget // 2 + 2, offset)]
    page = page_of_values(found, budget)
    if page.get("truncated"):
        page |= {"num_records": frame.rows, "next_offset": offset + len(page["values"])}
    return page


def page_of_values(values: Sequence[Any], budget: int) -> JsonObject:
    taken, truncated = take_within(values, budget)
    more = {"truncated": True, "num_records": len(values)} if truncated else {}
    return {"values": taken, **more}
