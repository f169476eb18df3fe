"""The ways in which SQLite's SQL reads the clock: https://sqlite.org/lang_datefunc.html."""

import re
from collections.abc import Sequence
from typing import Any

DATE_FUNCTIONS = ("date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff")
CLOCK_KEYWORDS = {"current_date": "date", "current_time": "time", "current_timestamp": "datetime"}
"""Each with the function that gives the same."""
# Since SQLite 3.42, one of these modifiers in the place of the time also means now.
_SUBSECOND = ("subsec", "subsecond")
_NO_TIME = r"\s*('subsec(ond)?'|\))"
_CLOCK = re.compile(
    rf"""(['"])now\1|\b({"|".join(CLOCK_KEYWORDS)})\b"""
    rf"""|\b({"|".join(DATE_FUNCTIONS)})\s*\({_NO_TIME}"""
    rf"|\bstrftime\s*\(\s*'[^']*'\s*,?{_NO_TIME}",
    re.IGNORECASE,
)


def uses_clock(sql: str) -> bool:
    """Judged by the text alone, so a 'now' that comes from a cell is missed."""
    return bool(_CLOCK.search(sql))


def with_time(function: str, arguments: Sequence[Any], now: str) -> list[Any]:
    """A date function's arguments, with `now` wherever they stand for the present."""
    given = [now if as_keyword(argument) == "now" else argument for argument in arguments]
    place = int(function == "strftime")  # which takes its format first
    if len(given) == place or any(as_keyword(a) in _SUBSECOND for a in given[place : place + 1]):
        given.insert(place, now)
    return given


def as_keyword(argument: Any) -> str:
    """An argument as a date function compares it: in lower case, and up to its first NUL."""
    text = argument.decode(errors="replace") if isinstance(argument, bytes) else str(argument)
    return text.partition("\0")[0].lower()
