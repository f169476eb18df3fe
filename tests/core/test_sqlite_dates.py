"""The spellings of the present in SQLite's SQL."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from mockiverse.core.sqlite import literal
from mockiverse.core.sqlite_dates import uses_clock, with_time
from mockiverse.state.clock import Clock

pytestmark = pytest.mark.quick

NOW = "2001-02-03 04:05:06"
# A call, and the arguments with which it gives the same at that time.
PRESENT = [
    ("date", [], [NOW]),
    ("time", [], [NOW]),
    ("julianday", [], [NOW]),
    ("datetime", ["NOW", "+1 day"], [NOW, "+1 day"]),
    ("strftime", ["%Y"], ["%Y", NOW]),
    ("unixepoch", ["subsec"], [NOW, "subsec"]),
    ("strftime", ["%s", "Subsecond"], ["%s", NOW, "Subsecond"]),
    ("timediff", ["2000-01-01", "now"], ["2000-01-01", NOW]),
]
FIXED = [("date", ["2024-01-31"]), ("strftime", ["%Y", 2460000.5]), ("time", [NOW, "subsec"])]


def select(function, arguments):
    return f"SELECT {function}({', '.join(map(literal, arguments))})"


@pytest.mark.parametrize(("function", "arguments", "meant"), PRESENT)
def test_each_spelling_of_the_present_is_found_and_gets_the_runs_time(function, arguments, meant):
    assert uses_clock(select(function, arguments))
    assert with_time(function, arguments, NOW) == meant
    with closing(sqlite3.connect(":memory:")) as plain, closing(sqlite3.connect(":memory:")) as own:
        Clock(own).set(datetime.fromisoformat(NOW), "")
        if function != "timediff" or sqlite3.sqlite_version_info >= (3, 43):
            expected = plain.execute(select(function, meant)).fetchone()
            assert own.execute(select(function, arguments)).fetchone() == expected


@pytest.mark.parametrize(("function", "arguments"), FIXED)
def test_a_given_time_is_left_alone(function, arguments):
    assert not uses_clock(select(function, arguments) + ", current_date_format FROM settings")
    assert with_time(function, arguments, NOW) == arguments
