"""Reads dates as people write them, and gives them in ISO 8601."""

import re
from collections import deque
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, time
from functools import lru_cache

from anyascii import anyascii

from mockiverse.authoring.sources.files.numbers import shape_of

ORDERS = ("day-first", "month-first")
_FIRST_YEAR = 1940
_MONTHS = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<year>\d{4}|\d\d)"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<either>\d\d?)([-/])(?P<other>\d\d?)\2{_YEAR}",
        r"(?P<either>\d\d?)\. ?(?P<other>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<either>\d\d)\.(?P<other>\d\d)\.(?P<year>\d\d)",
        rf"{_WEEKDAY}{_DAY}\.?(?: de |[-/ ])?{_NAME}(?: de |,? |[-/])?{_YEAR}",
        rf"{_WEEKDAY}{_NAME}[-/ ]{_DAY}(?:,? |[-/,]){_YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}",
    )
]
_TIME = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])\.?m\.?)?"
    r"\s?(z|utc|gmt|[-+]\d\d(?::?[0-5]\d)?)?",
    re.IGNORECASE,
)
_ISO_SHAPES = {"9999-99-99", "9999-99-99 99:99:99"}


@lru_cache(maxsize=50_000)
def _day(text: str, order: str) -> str | None:
    plain = " ".join(anyascii(text).lower().split())
    found = next(filter(None, (spelling.fullmatch(plain) for spelling in _SPELLINGS)), None)
    if not found:
        return None
    parts = found.groupdict()
    if "either" in parts:
        day, month = (parts["either"], parts["other"])[:: 1 if order == "day-first" else -1]
    else:
        day, month = parts["day"], parts.get("month") or _MONTH_NUMBERS.get(parts["name"], 0)
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = _FIRST_YEAR + (year - _FIRST_YEAR) % 100
    try:
        return date(year, int(month), int(day)).isoformat()
    except ValueError:
        return None


@lru_cache(maxsize=100_000)
def _time(text: str) -> tuple[str, str, str] | None:
    """The time to the second, its fraction and its offset."""
    found = _TIME.fullmatch(text)
    if not found:
        return None
    hour, minute, second, fraction, half, zone = found.groups("")
    if half and int(hour) > 12:
        return None
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    try:
        clock = time(hours, int(minute), int(second or 0)).isoformat()
    except ValueError:
        return None
    return clock, f".{fraction}" if fraction.strip("0") else "", "Z" if zone.isalpha() else zone


def _split(text: str) -> tuple[str, str]:
    colon = text.find(":")
    if colon < 3:
        return text, ""
    start = colon - (2 if text[colon - 2].isdigit() else 1)
    if text[start - 1] not in " T":
        return text, ""
    return text[: start - 1].removesuffix(" at").rstrip(", "), text[start:]


def iso(text: str, order: str) -> str | None:
    """One with an offset becomes UTC, so that the text sorts as the moments do."""
    if len(text) > 60:
        return None
    written, clock = _split(text)
    day = _day(written, order)
    if not (day and clock):
        return day
    if not (parts := _time(clock)):
        return None
    seconds, fraction, zone = parts
    if not zone:
        return f"{day} {seconds}{fraction}"
    try:
        moment = datetime.fromisoformat(f"{day} {seconds}{zone}").astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return f"{moment.isoformat(' ')[:19]}{fraction}+00:00"


def is_date(text: str) -> bool:
    return any(iso(text.strip(), order) for order in ORDERS)


class Dates:
    """The orders of day and month by which every value seen is a date."""

    def __init__(self) -> None:
        self.orders = list(ORDERS)
        self.doubt: str | None = None
        """A value that the two orders read differently."""
        self._shapes: set[str] = set()

    def see(self, values: Collection[str]) -> None:
        shapes = set(shape_of("\n".join(values)).split("\n"))
        if shapes <= _ISO_SHAPES:
            try:
                deque(map(datetime.fromisoformat, values), maxlen=0)
            except ValueError:
                self.orders.clear()
        else:
            for value in values:
                found = [iso(value, order) for order in self.orders]
                if None in found:
                    self.orders = [o for o, read in zip(self.orders, found, strict=True) if read]
                    if not self.orders:
                        return
                elif not self.doubt and found[0] != found[-1]:
                    self.doubt = value
        self._shapes |= shapes

    def all_like(self, pattern: str) -> bool:
        return all(re.match(pattern, shape) for shape in self._shapes)

    def reader(self, order: str) -> Callable[[str], str | None] | None:
        """None where they are ISO 8601 already."""
        if self._is_iso():
            return None
        if not any(":" in shape for shape in self._shapes):
            return lambda text: _day(text, order)
        return lambda text: iso(text, order) if ":" in text else f"{_day(text, order)} 00:00:00"

    def remarks(self, order: str) -> list[str]:
        if self._is_iso():
            return []
        days, clocks = zip(*map(_split, self._shapes), strict=True)
        has_order = any(re.match(r"99?[-/.] ?9", day) for day in days)
        found = {
            f"rewrote {f'{order} ' if has_order else ''}dates as YYYY-MM-DD": True,
            f"took years of two digits to be from {_FIRST_YEAR} to {_FIRST_YEAR + 99}": any(
                "9999" not in day for day in days
            ),
            "moved times to UTC": any(re.search("[-+]", clock) for clock in clocks),
        }
        return [remark for remark, holds in found.items() if holds]

    def _is_iso(self) -> bool:
        return len(self._shapes) == 1 and self._shapes <= _ISO_SHAPES
