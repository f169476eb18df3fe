"""Reads dates as people write them, and gives them in ISO 8601."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise

from anyascii import anyascii

from mockiverse.importers.sources.spelling.numbers import shape_of

ORDERS = ("day-first", "month-first", "year-first")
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
_YEAR_FIRST = re.compile(r"(?P<year>\d\d)-(?P<month>\d\d)-(?P<day>\d\d)")
_CJK = str.maketrans("年月년월", "----", "日일")
# A spreadsheet counts days from here. Numbers outside 1970 to 2050 are as likely anything else.
_DAY_ZERO = datetime(1899, 12, 30)
_USUAL_DAYS = range(25_569, 55_153)
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")


@lru_cache(maxsize=50_000)
def _day(text: str, order: str) -> str | None:
    plain = " ".join(anyascii(text.translate(_CJK)).lower().replace("- ", "-").split())
    spellings = [_YEAR_FIRST] if order == "year-first" else _SPELLINGS
    found = next(filter(None, (spelling.fullmatch(plain) for spelling in spellings)), None)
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
    """The date in ISO 8601. A time with an offset becomes UTC, so that the text sorts by time."""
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


def _from_number(text: str) -> str:
    """A spreadsheet's count of days, or 20240131, as a date. Any other text stays as it is."""
    if packed := _PACKED.fullmatch(text):
        return "-".join(packed.groups())
    if not _SERIAL.fullmatch(text) or int(text[:5]) >= _USUAL_DAYS.stop or text[0] == "0":
        return text
    seconds = round(float(text.replace(",", ".")) * 86_400)
    return (_DAY_ZERO + timedelta(seconds=seconds)).isoformat(" ").removesuffix(" 00:00:00")


def _shapes_of(values: Collection[str]) -> set[str]:
    return set(shape_of("\n".join(values)).split("\n"))


class Dates:
    """Tracks the orders of day and month under which every value seen is a date."""

    def __init__(self, *, takes_numbers: bool = False) -> None:
        self.orders = list(ORDERS)
        self.takes_numbers = takes_numbers
        self.has_numbers = False
        self._is_usual = False
        self.doubt: str | None = None
        """A value that the two orders read differently."""
        self._shapes: set[str] = set()
        self._years: dict[str, set[int]] = defaultdict(set)
        """By order, the last two digits of the years seen."""

    def see(self, values: Collection[str]) -> None:
        shapes = _shapes_of(values)
        if self.takes_numbers and shapes <= _ISO_SHAPES:
            self._is_usual = True
        elif self.takes_numbers:
            values = self._spelled_out(values)
            shapes = _shapes_of(values)
        if shapes <= _ISO_SHAPES:
            self.orders = [order for order in self.orders if order != "year-first"]
            try:
                deque(map(datetime.fromisoformat, values), maxlen=0)
            except ValueError:
                self.orders.clear()
        else:
            for value in values:
                found = [iso(value, order) for order in self.orders]
                for order, read in zip(self.orders, found, strict=True):
                    if read:
                        self._years[order].add(int(read[2:4]))
                if None in found:
                    self.orders = [o for o, read in zip(self.orders, found, strict=True) if read]
                    if not self.orders:
                        return
                if not self.doubt and len({*found} - {None}) > 1:
                    self.doubt = value
        self._shapes |= shapes

    def _spelled_out(self, values: Collection[str]) -> Collection[str]:
        spelled = list(map(_from_number, values))
        self.has_numbers |= spelled != list(values)
        self._is_usual = self._is_usual or any(
            not _SERIAL.fullmatch(value) or int(value[:5]) in _USUAL_DAYS for value in values
        )
        return spelled

    @property
    def holds(self) -> bool:
        return bool(self.orders) and (self._is_usual or not self.has_numbers)

    def parser(self, order: str) -> Callable[[str], str | None]:
        """A parser for any text, and not only the values that were seen."""
        first = self._first_year(order)

        def parse(text: str) -> str | None:
            found = iso(_from_number(text) if self.has_numbers else text, order)
            if not found or first == _FIRST_YEAR or found[:4] in text:
                return found
            return f"{first + (int(found[:4]) - first) % 100}{found[4:]}"

        return parse

    def _first_year(self, order: str) -> int:
        """The start of the 100-year window for two-digit years.

        A run such as 37 to 16 stays in order.
        """
        years = sorted(self._years[order])
        if not years or any("9999" in shape for shape in self._shapes):
            return _FIRST_YEAR
        gap, start = max((b - a, b % 100) for a, b in pairwise([*years, years[0] + 100]))
        length = 100 - gap
        middle = _FIRST_YEAR + (start + length // 2 - _FIRST_YEAR) % 100
        first = middle - length // 2
        return min(first, max(_FIRST_YEAR, first + length - 99))

    def all_like(self, pattern: str) -> bool:
        return all(re.match(pattern, shape) for shape in self._shapes)

    def reader(self, order: str) -> Callable[[str], str | None] | None:
        """None where they are ISO 8601 already."""
        if self._is_iso():
            return None
        parse = self.parser(order)
        if not any(":" in shape for shape in self._shapes):
            return lru_cache(50_000)(parse)
        return lambda text: (found := parse(text)) and found + " 00:00:00" * (":" not in found)

    def remarks(self, order: str) -> list[str]:
        if self._is_iso():
            return []
        days, clocks = zip(*map(_split, self._shapes), strict=True)
        first = self._first_year(order)
        has_order = any(re.match(r"99?[-/.] ?9", day) for day in days)
        found = {
            f"rewrote {f'{order} ' if has_order else ''}dates as YYYY-MM-DD": True,
            f"took years of two digits to be from {first} to {first + 99}": any(
                "9999" not in day for day in days
            ),
            "read numbers as dates": self.has_numbers,
            "moved times to UTC": any(re.search("[-+]", clock) for clock in clocks),
        }
        return [remark for remark, holds in found.items() if holds]

    def _is_iso(self) -> bool:
        return len(self._shapes) == 1 and self._shapes <= _ISO_SHAPES and not self.has_numbers
