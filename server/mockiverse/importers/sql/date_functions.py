"""Rewrites other dialects' date and time functions with SQLite's, which work on text."""

import re

from sqlglot import exp

from mockiverse.importers.sql.parsing import TODAY, Node, SkipError
from mockiverse.importers.sql.value_types import MOMENT, ValueType

_TRUNCATED = {
    "year": "%Y-01-01 00:00:00",
    "month": "%Y-%m-01 00:00:00",
    "day": "%Y-%m-%d 00:00:00",
    "hour": "%Y-%m-%d %H:00:00",
    "minute": "%Y-%m-%d %H:%M:00",
}
_PARTS = {
    "year": "%Y",
    "month": "%m",
    "day": "%d",
    "hour": "%H",
    "minute": "%M",
    "dow": "%w",
    "doy": "%j",
}
_FIXED_SPAN = re.compile(r"(-?\d+) (week|day|hour|minute|second|month|year)s?")
_SHARED_FORMAT = re.compile(r"(?:%[YmdHMS]|[-/:., ])+")


def call(name: str, *arguments: Node | str | int) -> Node:
    """A call of a SQLite function, which sqlglot will write unchanged."""
    return exp.Anonymous(this=name, expressions=[exp.convert(a, copy=True) for a in arguments])


def as_integer(node: Node) -> Node:
    return exp.Cast(this=node, to=exp.DataType.build("INT"))


def check_not_today(value: Node) -> None:
    if value.is_string and value.name.strip().lower() in ("now", "today", "yesterday", "tomorrow"):
        raise SkipError(TODAY)


def as_moment(value: Node, wanted: ValueType | None) -> Node:
    """A date, or a timestamp in UTC, in the format that the copy stores."""
    check_not_today(value)
    if value.is_string and not MOMENT.fullmatch(value.name):
        raise SkipError(f"the date '{value.name}' must be written as in 2024-01-31 09:30:00")
    return call("date" if wanted == "date" else "datetime", value)


def comparable(value: Node) -> Node:
    """As text, midnight would come after its own date, and a zone would count as a later time."""
    if value.is_string:
        as_moment(value, "timestamp")
    return call("julianday", value)


def truncated(value: Node, unit: str) -> Node:
    if unit in _TRUNCATED:
        return call("strftime", _TRUNCATED[unit], value)
    if unit == "week":
        return call("datetime", value, "start of day", "-6 days", "weekday 1")
    if unit == "quarter":
        back = -((part(value, "month") - 1) % 3)
        months = exp.DPipe(this=exp.paren(back), expression=exp.convert(" months"))
        return call("datetime", value, "start of month", months)
    raise SkipError(f"SQLite cannot cut a date to its {unit}")


def part(value: Node, unit: str) -> Node:
    if unit in _PARTS:
        return as_integer(call("strftime", _PARTS[unit], value))
    if unit == "quarter":
        months = exp.paren(part(value, "month") + 2)
        return exp.paren(exp.Div(this=months, expression=exp.convert(3), typed=True))
    if unit == "isodow":
        return exp.paren((part(value, "dow") + 6) % 7 + 1)
    raise SkipError(f"SQLite cannot take the {unit} of a date")


def formatted(value: Node, pattern: str) -> Node:
    if not _SHARED_FORMAT.fullmatch(pattern):
        raise SkipError("SQLite writes only the numbers of a date, from its year to its second")
    return call("strftime", pattern, value)


def shifted(value: Node, interval: Node, sign: int) -> Node:
    span = f"{interval.this.name} {interval.text('unit')}".strip().lower()
    if not (found := _FIXED_SPAN.fullmatch(span)):
        raise SkipError(f"SQLite has no interval such as '{span}'; give one number and one unit")
    count, unit = sign * int(found[1]), found[2]
    count, unit = (7 * count, "day") if unit == "week" else (count, unit)
    moved = call("datetime", value, f"{count:+} {unit}s")
    if unit not in ("month", "year"):
        return moved
    # A month after 31 January is the end of February, where SQLite would run on into March.
    last_day = call("date", value, "start of month", f"{count:+} {unit}s", "+1 month", "-1 day")
    at_end = call("printf", "%s %s", last_day, call("time", value))
    return call("min", moved, at_end)
