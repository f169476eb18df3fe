"""Turns the values that database drivers give into those that SQLite stores, losing nothing."""

import math
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import orjson
import pydantic_core

from mockiverse.core.values import INT64
from mockiverse.importers.sources.table import RawText, Row

_AS_THEY_ARE = {str, bytes, RawText, type(None)}


def storable_rows(rows: Sequence[Row]) -> list[Row]:
    """Convert column by column, since most columns need no conversion."""
    return list(zip(*map(_storable_column, zip(*rows, strict=True)), strict=True))


def _storable_column(values: Sequence[Any]) -> Iterable[Any]:
    types = set(map(type, values)) - _AS_THEY_ARE
    if not types:
        return values
    if types in ({int}, {float}):
        numbers = [value for value in values if type(value) in types]
        if int in types and min(numbers) in INT64 and max(numbers) in INT64:
            return values
        if float in types and not math.isnan(sum(numbers)):
            return values
    return map(storable, values)


def storable(value: Any) -> Any:
    match value:
        case None | str() | bytes():
            return value
        case int():
            return int(value) if int(value) in INT64 else str(value)
        case float():
            return "NaN" if math.isnan(value) else value  # SQLite would make it null
        case Decimal():
            return _exactly(value)
        case datetime():
            return (value.astimezone(UTC) if value.tzinfo else value).isoformat(" ")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return pydantic_core.to_jsonable_python(value)
        case bytearray() | memoryview():
            return bytes(value)
        case list() | tuple() | dict():
            return orjson.dumps(value, storable, orjson.OPT_NON_STR_KEYS).decode()
    return str(value)


def _exactly(value: Decimal) -> int | float | str:
    """A number if one can hold it exactly, and otherwise its digits as text."""
    if not value.is_finite():
        return "NaN" if value.is_nan() else float(value)
    if value.as_tuple().exponent == 0 and int(value) in INT64:
        return int(value)
    return float(value) if Decimal(repr(float(value))) == value else format(value, "f")


def decimal_type(precision: int | None, scale: int | None) -> str:
    """A wide decimal gets no declared type, or SQLite would round its digits."""
    if precision and scale == 0 and precision <= 18:
        return "INTEGER"
    return "REAL" if precision and precision <= 15 else ""
