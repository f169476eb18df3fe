"""Typed values, and the ways in which people write them."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, starmap
from typing import Any, Literal, NamedTuple

from mockiverse.core.values import to_json

Sort = Literal["number", "date", "time", "text"]

WORD = re.compile(r"[^\W_]+(?:(?<=[^\W\d_])(?:[+#]+|(?<=\b[A-Z])-|(?<=\b[A-Z]{2})-)(?![\w-]))?")

_PLAIN_MARKS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2212\u2010\u2011\u2013\u2022", "''\"\"----*"
)
_SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINALS = re.findall(r"\w+", "first second third fourth fifth sixth seventh eighth ninth tenth")
_SPELLED = {word: n for n, word in enumerate(_SMALL)}
_SPELLED |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SPELLED |= {word: n for n, word in enumerate(ORDINALS, 1)}
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "bn": 9}
_MONTH_NAMES = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
_MONTHS = [name[:3] for name in _MONTH_NAMES]

_MONTH = "|".join([*_MONTH_NAMES, "sept", *_MONTHS])
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b)?|\d\d? ?[ap]\.?m\b"
_DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|(?:{_MONTH})\.? {_DAY},? \d{{4}}|{_DAY}[- ](?:of )?(?:{_MONTH})[-.,]? ?\d{{4}}"
)
_MOMENT = (
    rf"(?P<date>{_DATE})(?:(?:T|,? (?:at )?)(?P<clock>{_CLOCK})(?:Z|[+-]\d\d:\d\d)?)?"
    rf"|(?P<month>\d{{4}}-(?:0\d|1[0-2])|(?:{_MONTH}),? \d{{4}})|(?P<time>{_CLOCK})"
)
_DIGITS = r"(?:\d{1,3}(?:[,']\d{3}(?!\d)){1,12}|\d{1,40})(?:\.\d{1,40})?|\.\d{1,40}"
_IN_WORDS = rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SPELLED)}"
_NUMBER = (
    r"(?P<sign>(?<![\w)])-|(?:minus|negative) (?<!\d minus ))?[$€£¥]?"
    rf"(?:(?P<digits>{_DIGITS})(?P<power>e[+-]?\d\d?)?|(?P<spelled>{_IN_WORDS})\b)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
    # Then a percent sign, or a unit with no space; but nothing that would make it part of a code.
    r"(?:(?P<percent> ?(?:%|per ?cent\b))|(?-i:[a-z]{0,4})(?!\w|\.\d|-[^\W\d]{1,3}\d))"
)
_LITERAL = re.compile(
    rf"(?<![\w.:/])(?<!\w-)(?:{_MOMENT})(?![\w-])|(?<![\w.])(?<![^\W\d]-){_NUMBER}", re.IGNORECASE
)
# 47.376,50 and 47 376: told apart from two numbers only by what is expected.
_UNUSUAL = re.compile(
    r"(?<![\w.,])-?(?:\d{1,3}(?: \d{3}){1,12}\.\d{1,40}"
    r"|(?P<continental>\d{1,3}(?:[. ]\d{3}){1,12}(?:,\d{1,40})?|\d{1,40},\d{1,40}))(?!\w|[.,]\d)"
)


class Value(NamedTuple):
    sort: Sort
    key: Any
    """A Decimal; the parts of a date or time; or text's letters and digits."""


@dataclass(frozen=True)
class Written:
    """A value as a text gives it: perhaps rounded, and perhaps with several readings."""

    start: int
    end: int
    sort: Sort
    readings: tuple[Any, ...]
    is_percent: bool = False

    def states(self, value: Value) -> bool:
        if self.sort != value.sort:
            return False
        if self.sort == "number":
            return any(_rounds_to(value.key, stated) for stated in self.readings)
        # A date may leave out its time, and a time its seconds, but not the other way round.
        least = min(len(value.key), 3 if self.sort == "date" else 2)
        return any(
            len(stated) >= least
            and stated[: len(value.key)] == value.key[: len(stated)]
            and not any(stated[len(value.key) :])
            for stated in self.readings
        )


def normalised(text: str) -> str:
    """Without accents, or the typographic forms of quotes, hyphens and spaces."""
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFKD", text).translate(_PLAIN_MARKS)
    return re.sub("[\u0300-\u036f]", "", apart)


def key_part(before: str, word: str) -> str:
    """What a word adds to text's key. `e-mail` is `email`, but `1_26` is not `12_6`."""
    return "|" * (before[-1:].isdigit() and word[0].isdigit()) + word.casefold()


def value_of(cell: Any) -> Value:
    return _value_of(cell if isinstance(cell, str | int | float) else to_json(cell).decode())


@lru_cache(maxsize=65_536, typed=True)
def _value_of(cell: str | int | float) -> Value:
    if not isinstance(cell, str):
        return Value("number", Decimal(repr(cell + 0)))
    text = normalised(cell).strip()
    if re.fullmatch(r"-?(?:0|[1-9]\d{0,39})(?:\.\d{1,40})?", text, re.ASCII):
        return Value("number", Decimal(text))
    found = _LITERAL.fullmatch(text) if text[:1].isdigit() else None
    if found and (written := _read(found)).sort != "number" and len(written.readings) == 1:
        return Value(written.sort, written.readings[0])
    key = "".join(starmap(key_part, pairwise(["", *WORD.findall(text)])))
    return Value("text", key or text)


def literals(text: str, wanted: frozenset[Value] = frozenset()) -> Iterator[Written]:
    """The numbers, dates and times in a normalised text, in no order."""
    unusual: list[Written] = []

    def set_aside(found: re.Match[str]) -> str:
        digits = found[0].replace(" ", "")
        digits = digits.replace(".", "").replace(",", ".") if found["continental"] else digits
        written = Written(found.start(), found.end(), "number", (Decimal(digits),))
        # In English, 1.234 and 1,234 have a reading already.
        if re.fullmatch(r"-?\d{1,3}[.,]\d{3}", found[0]) or not any(map(written.states, wanted)):
            return found[0]
        unusual.append(written)
        return "\0" * len(found[0])

    for found in _LITERAL.finditer(_UNUSUAL.sub(set_aside, text)):
        written, parts = _read(found), _as_a_list(found) if len(wanted) > 1 else []
        is_a_list = (
            parts
            and not any(map(written.states, wanted))
            and all(any(map(part.states, wanted)) for part in parts)
        )
        yield from parts if is_a_list else [written]
    yield from unusual


def _as_a_list(found: re.Match[str]) -> list[Written]:
    """`197,256` may be two numbers."""
    if "," not in (found["digits"] or ""):
        return []
    parts = re.compile(r"\d+(?:\.\d+)?").finditer(found.string, *found.span("digits"))
    return [Written(part.start(), part.end(), "number", (Decimal(part[0]),)) for part in parts]


def _read(found: re.Match[str]) -> Written:
    start, end = found.span()
    if found["time"]:
        return Written(start, end, "time", (_clock(found["time"]),))
    if day := found["date"] or found["month"]:
        clock = _clock(found["clock"]) if found["clock"] else ()
        return Written(start, end, "date", tuple((*parts, *clock) for parts in _days(day)))
    if spelled := found["spelled"]:
        number = Decimal(sum(_SPELLED[word] for word in re.split("[- ]", spelled.casefold())))
    else:
        number = Decimal(re.sub("[,']", "", found["digits"]) + (found["power"] or ""))
    number = number.copy_negate() if found["sign"] else number
    scale = (found["scale"] or "").casefold()
    readings = [number.scaleb(_SCALES[scale]) if scale else number]
    # Metres, or a column that counts in millions.
    readings += [number] if scale == "m" else []
    readings += [number.scaleb(-2)] if found["percent"] else []
    return Written(start, end, "number", tuple(readings), bool(found["percent"]))


def _days(text: str) -> list[tuple[int, ...]]:
    numbers = re.findall(r"\d+", text)
    year = next(number for number in numbers if len(number) == 4)
    rest = tuple(int(number) for number in numbers if len(number) < 4)
    if name := re.search(_MONTH, text, re.IGNORECASE):
        return [(int(year), _MONTHS.index(name[0][:3].casefold()) + 1, *rest)]
    orders = [rest] if numbers[0] == year else dict.fromkeys([rest, rest[::-1]])
    return [(int(year), *order) for order in orders if order[0] <= 12]


def _clock(text: str) -> tuple[int, ...]:
    hour, *rest = map(int, re.findall(r"\d+", text)[:3])
    if half := re.search("[ap]", text.lower()):
        hour = hour % 12 + 12 * (half[0] == "p")
    return (hour, *(rest or [0]))


def _rounds_to(exact: Decimal, stated: Decimal) -> bool:
    """Whether `stated` is `exact`, or that rounded to two digits or two decimals at the least."""
    if exact == stated:
        return True
    _, digits, exponent = stated.as_tuple()
    is_whole = exact == exact.to_integral_value()
    if not (is_whole and stated == stated.to_integral_value()) and math.isclose(
        exact, stated, rel_tol=1e-9
    ):
        return True
    if not isinstance(exponent, int) or not stated or (len(digits) < 2 and exponent > -2):
        return False
    return abs(exact - stated) <= Decimal("0.500000001").scaleb(exponent)
