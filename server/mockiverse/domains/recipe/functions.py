"""The functions that a recipe's expressions can call."""

import calendar
import math
import random
import string
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from itertools import accumulate, islice
from statistics import NormalDist
from typing import TYPE_CHECKING, Any
from uuid import UUID

from mockiverse.core.names import hint, slug
from mockiverse.core.values import canonical_json
from mockiverse.domains.recipe import regex_strings

if TYPE_CHECKING:
    from faker import Generator

Fakers = dict[tuple[str, bool], "Generator"]
"""By locale, and by whether it makes only people's names."""

_NAME_KINDS = ("first_name", "first_name_female", "first_name_male", "last_name")
# Faker's other providers read the clock, or invent addresses and numbers that may be real.
_FAKE_KINDS = (
    *_NAME_KINDS,
    "company",
    "job",
    "street_address",
    "street_name",
    "postcode",
    "city",
    "country",
    "color_name",
)
# Ranges that regulators keep for fiction: NANPA's 555-0100 to 0199, and Ofcom's for drama.
_AREA_CODES = (202, 206, 212, 303, 312, 404, 415, 503, 512, 602, 617, 702, 713, 816, 919)
_PHONE_SHAPES = {
    "US": [f"+1 {area} 555 01##" for area in _AREA_CODES],
    "GB": ["+44 7700 900###", "+44 20 7946 0###", "+44 113 496 0###", "+44 161 496 0###"],
}
_ALPHABETS = {"#": list(string.digits), "?": list(string.ascii_uppercase)}
_STANDARD_NORMAL = NormalDist()


class Draws:
    """One column's random values. Only `random()` is promised to be the same in every Python."""

    def __init__(self, seed: str, fakers: Fakers) -> None:
        self._generator = random.Random(seed)
        self._random = self._generator.random
        self._fakers = fakers

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {
            "pick": self.pick,
            "integer": self.integer,
            "number": self.number,
            "normal": self.normal,
            "skewed": self.skewed,
            "chance": self.chance,
            "day": self.day,
            "moment": self.moment,
            "uuid": self.uuid,
            "pattern": self.pattern,
            "matching": self.matching,
            "phone": self.phone,
            "fake": self.fake,
            "date": _as_date,
            "midnight": lambda day: datetime.combine(_as_date(day), time()),
            "days": lambda count: timedelta(days=count),
            "minutes": lambda count: timedelta(minutes=count),
            "add_months": _add_months,
            "season": _season,
            "running_totals": _running_totals,
            "slug": lambda text, separator="": slug(text).replace("_", separator),
            "json": canonical_json,
            "min": min,
            "max": max,
            "round": round,
        }

    def pick(self, options: Sequence[Any] | Mapping[Any, float], skew: float = 0) -> Any:
        if not options:
            raise ValueError("there is nothing to pick from")
        if type(options) is list or not isinstance(options, Mapping):
            return options[int(len(options) * self._random() ** (1 + skew))]
        point = self._random() * sum(options.values())
        for option, weight in options.items():
            point -= weight
            if point < 0:
                return option
        raise ValueError("the weights must add up to more than 0")

    def integer(self, low: int, high: int) -> int:
        if high < low:
            raise ValueError(f"the range from {low} to {high} is empty")
        return low + int(self._random() * (high - low + 1))

    def number(self, low: float, high: float, digits: int = 2) -> float:
        return round(low + self._random() * (high - low), digits)

    def normal(
        self, mean: float, spread: float, low: float = -math.inf, high: float = math.inf
    ) -> float:
        # Rounded, since maths libraries differ in the last bit.
        deviation = round(_STANDARD_NORMAL.inv_cdf(self._random() or 0.5), 9)
        return min(max(mean + spread * deviation, low), high)

    def skewed(self, median: float, spread: float = 1) -> float:
        return median * round(math.exp(self.normal(0, spread)), 9)

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def day(self, first: date | str, last: date | str) -> date:
        start, end = _as_date(first), _as_date(last)
        if end < start:
            raise ValueError(f"the range from {start} to {end} is empty")
        return start + timedelta(self.integer(0, (end - start).days))

    def moment(self, first: date | str, last: date | str) -> datetime:
        morning = datetime.combine(self.day(first, last), time(7))
        return morning + timedelta(seconds=self.integer(0, 13 * 3600))

    def uuid(self) -> str:
        return str(UUID(bytes=bytes(self.integer(0, 255) for _ in range(16)), version=4))

    def pattern(self, shape: str) -> str:
        return "".join([self.pick(_ALPHABETS[c]) if c in _ALPHABETS else c for c in shape])

    def matching(self, regex: str, shortest: int = 1, longest: int | None = None) -> str:
        return regex_strings.matching(self._random, regex, shortest, longest)

    def phone(self, country: str = "US") -> str:
        if country not in _PHONE_SHAPES:
            raise ValueError(f"phone() has numbers for {' and '.join(_PHONE_SHAPES)} only")
        return self.pattern(self.pick(_PHONE_SHAPES[country]))

    def fake(self, kind: str, locale: str = "en_US") -> str:
        if kind not in _FAKE_KINDS:
            raise ValueError(f"fake() cannot make {kind}. {hint(kind, _FAKE_KINDS, 'kinds')}")
        key = locale, kind in _NAME_KINDS
        if key not in self._fakers:
            from faker import Factory

            # Loading all of a locale's providers takes longer than making a table's names.
            providers = ["faker.providers.person"] if kind in _NAME_KINDS else None
            self._fakers[key] = Factory.create(locale, providers, use_weighting=False)
        faker = self._fakers[key]
        faker.random = self._generator
        return str(getattr(faker, kind)())


def _add_months(day: date | str, count: int) -> date:
    start = _as_date(day)
    year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
    return date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def _season(day: date | str, peak_month: int) -> float:
    when = _as_date(day)
    distance = (when - date(when.year, peak_month, 15)).days
    return round(math.cos(math.tau * distance / 365), 6)


def _running_totals(rows: Sequence[Any], column: str, start: float = 0) -> dict[Any, float]:
    totals = accumulate((row[column] for row in rows), initial=start)
    return dict(zip(rows, islice(totals, 1, None), strict=True))


def _as_date(value: date | str) -> date:
    if isinstance(value, str):
        return date.fromisoformat(value)
    return value.date() if isinstance(value, datetime) else value
