"""The kinds of value that a parameter takes.

Clients send numbers as strings and lists as JSON text, and a query string has nothing else. A
value is converted only towards its kind, and only where nothing is lost.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

import orjson

from mockiverse.core.values import INT64, SAFE_INTEGER, JsonObject, check_nesting

_INTEGER = re.compile(r"[+-]?\d{1,30}", re.ASCII)
NUMBER_PATTERN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
FORMATTED_NUMBER = (
    r"[-(]?([$€£¥] ?-?\d[\d., ]*|\d[\d., ]*[$€£¥%]|\d[\d.]*(,\d+)+(\.\d+)?)\)?|\(\d[\d.]*\)"
    r"|-?\d[\d.,]* (USD|EUR|GBP|[mk]?g|lbs?|oz|[mck]?m|mi|ft|ml|[KMGT]B|min|hours?|days?)"
)
_NUMBER = re.compile(NUMBER_PATTERN)


@dataclass(frozen=True, eq=False)
class Kind:
    """A type of value, with its JSON Schema."""

    expected: str
    """Completes "... must be"."""
    convert: Callable[[Any], Any]
    """Raises ValueError for a value of another kind."""
    schema: JsonObject
    simple_schema: JsonObject | None = None
    """If `schema` is a union: a single type to use instead, for providers that refuse unions."""
    takes_null: bool = False


def as_number(value: Any) -> int | float:
    if isinstance(value, str):
        text = value.strip()
        if len(text) > 400 or not _NUMBER.fullmatch(text):
            raise ValueError
        value = int(text) if _INTEGER.fullmatch(text) else float(text)
    if type(value) is int and value in INT64:
        return value
    if type(value) is float and math.isfinite(value):
        return value
    raise ValueError


def _as_integer(value: Any) -> int:
    number = as_number(value)
    if isinstance(number, float) and not (number.is_integer() and abs(number) <= SAFE_INTEGER):
        raise ValueError
    return int(number)


def _as_string(value: Any) -> str:
    if isinstance(value, str):
        return value
    return str(as_number(value))


def _as_boolean(value: Any) -> bool:
    spelled = str(value).strip().lower() if isinstance(value, str | int) else None
    if spelled not in ("true", "false", "1", "0"):
        raise ValueError
    return spelled in ("true", "1")


def _as_date(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return date.fromisoformat(re.sub(r"[T ]00:00(:00)?Z?$", "", value.strip())).isoformat()


def _as_scalar(value: Any) -> str | int | float | None:
    if value is None or isinstance(value, str):
        return value
    return int(value) if isinstance(value, bool) else as_number(value)


def parsed(value: Any, wanted: type) -> Any:
    value = orjson.loads(value) if isinstance(value, str) else value
    if not isinstance(value, wanted):
        raise ValueError
    check_nesting(value)
    return value


def _as_numbers(value: Any) -> list[int | float | None]:
    return [None if item is None else as_number(item) for item in parsed(value, list)]


def _as_operand(value: Any) -> Any:
    is_list = isinstance(value, list) or (isinstance(value, str) and value.lstrip()[:1] == "[")
    return _as_numbers(value) if is_list else as_number(value)


def _as_names(value: Any) -> list[str]:
    if isinstance(value, str) and not re.match(r'\s*\[\s*"', value):
        return [value]
    return [_as_string(name) for name in parsed(value, list)]


def _array(items: JsonObject) -> JsonObject:
    return {"type": "array", "items": items}


def _any_of(*types: str) -> JsonObject:
    return {"anyOf": [{"type": name} for name in types]}


STRING = Kind("a string", _as_string, {"type": "string"})
INTEGER = Kind("an integer of at most 64 bits", _as_integer, {"type": "integer"})
NUMBER = Kind("a finite number", as_number, {"type": "number"})
BOOLEAN = Kind("true or false", _as_boolean, {"type": "boolean"})
DATE = Kind("a date such as 2024-01-31", _as_date, STRING.schema)
NUMBERS = Kind("a list of numbers", _as_numbers, _array(NUMBER.schema))
JSON_OBJECT = Kind("a JSON object", lambda value: parsed(value, dict), STRING.schema)
SCALAR = Kind(
    "a string, a number or null",
    _as_scalar,
    _any_of("string", "number", "null"),
    STRING.schema | {"nullable": True},
    takes_null=True,
)
KEY = Kind("a string or a number", _as_scalar, _any_of("string", "number"), STRING.schema)
BY_NAME = {"string": STRING, "integer": INTEGER, "number": NUMBER, "boolean": BOOLEAN, "date": DATE}
NAMES = Kind(
    "a column's name or a list of names",
    _as_names,
    {"anyOf": [STRING.schema, _array(STRING.schema)]},
    _array(STRING.schema),
)
OPERAND = Kind(
    "a number or a list of numbers",
    _as_operand,
    {"anyOf": [NUMBER.schema, _array(_any_of("number", "null"))]},
    NUMBERS.schema,
)
VALUES = Kind(
    "a list of values, not a handle",
    lambda value: parsed(value, list),
    _array(SCALAR.schema),
    _array(STRING.schema),
)
