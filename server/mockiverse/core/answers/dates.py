"""Dates and times, in the ways that people write them."""

import re
from typing import Literal, NamedTuple

Parts = tuple[int, ...]

_MONTH_NAMES = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
_MONTHS = [name[:3] for name in _MONTH_NAMES]
_MONTH = "|".join([*_MONTH_NAMES, "sept", *_MONTHS])
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? "
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b)?|\d\d? ?[ap]\.?m\b"
_DATE = (
    rf"\d{{4}}-(?:{_MONTH})-\d\d?|"
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|(?:{_MONTH})\.? {_DAY},? \d{{4}}|(?:the )?{_DAY}[- ](?:of )?(?:{_MONTH})[-.,]? ?\d{{4}}"
)
MOMENT = (
    rf"(?:{_WEEKDAY})?(?P<date>{_DATE})"
    rf"(?:(?:T|,? (?:at )?)(?P<clock>{_CLOCK})(?:Z| UTC|[+-]\d\d:\d\d)?)?"
    rf"|(?P<month>\d{{4}}-(?:0\d|1[0-2])|(?:{_MONTH}),? \d{{4}})|(?P<time>{_CLOCK})"
)
_MOMENT = re.compile(MOMENT, re.IGNORECASE | re.ASCII)


class Moment(NamedTuple):
    """A date, a month or a time, as its parts from the largest to the smallest."""

    sort: Literal["date", "time"]
    parts: Parts

    def states(self, exact: Parts) -> bool:
        """A date may omit its time, and a time its seconds. Any added parts must be zero."""
        stated = self.parts
        return (
            len(stated) >= min(len(exact), 3 if self.sort == "date" else 2)
            and stated[: len(exact)] == exact[: len(stated)]
            and not any(stated[len(exact) :])
        )


def read_moment(text: str) -> Moment | None:
    """Parse the whole text as a date or time. An ambiguous one, such as 03/04/2021, gives None."""
    found = _MOMENT.fullmatch(text)
    moments = moments_of(found) if found else []
    return moments[0] if len(moments) == 1 else None


def moments_of(found: re.Match[str]) -> list[Moment]:
    """Each reading of a match of `MOMENT`."""
    if found["time"]:
        return [Moment("time", _clock(found["time"]))]
    clock = _clock(found["clock"]) if found["clock"] else ()
    return [Moment("date", (*day, *clock)) for day in _days(found["date"] or found["month"])]


def _days(text: str) -> list[Parts]:
    numbers = re.findall(r"\d+", text)
    year = next(number for number in numbers if len(number) == 4)
    rest = tuple(int(number) for number in numbers if len(number) < 4)
    if name := re.search(_MONTH, text, re.IGNORECASE):
        return [(int(year), _MONTHS.index(name[0][:3].casefold()) + 1, *rest)]
    if numbers[0] == year:
        orders = [rest]
    else:  # those who write dates with dots put the day first
        orders = [rest[::-1]] if "." in text else list(dict.fromkeys([rest, rest[::-1]]))
    return [(int(year), *order) for order in orders if order[0] <= 12]


def _clock(text: str) -> Parts:
    hour, *rest = map(int, re.findall(r"\d+", text)[:3])
    if half := re.search("[ap]", text.lower()):
        hour = hour % 12 + 12 * (half[0] == "p")
    return (hour, *(rest or [0]))
