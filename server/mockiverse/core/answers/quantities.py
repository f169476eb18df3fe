"""A number with its unit. Units are never converted, so another unit is a different value."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from mockiverse.core.answers.numerals import NUMERAL, SCALES, number_of
from mockiverse.core.answers.text import normalised

# Each line has the spellings of one unit, or of one word in a unit. A plural needs no entry.
_SPELLINGS = [
    set(line.split())
    for line in """
    usd $ us dollar
    gbp £ pound sterling
    eur € euro
    jpy ¥ yen
    cent ¢ c
    pence penny p
    percent % pct
    millisecond ms
    second sec s
    minute min
    hour hr h
    day d
    week wk
    month mo
    year yr
    millimetre millimeter mm
    centimetre centimeter cm
    metre meter m
    kilometre kilometer km
    mile mi
    foot feet ft
    square sq
    milligram mg
    gram g
    kilogram kilo kg
    tonne t
    pound lb
    millilitre milliliter ml
    litre liter l
    hectare ha
    kilowatt kw
    megawatt mw
    degree deg °
    celsius c
    point pt
    million m mn
    billion bn b
    per / a an
    """.splitlines()
]
_QUANTITY = re.compile(
    r"(?P<about>(?:about|around|roughly|approximately|approx\.?|[~≈]) ?)?"
    r"(?P<sign>[-+]|minus |negative )?(?P<before>[A-Z]{0,3}[$€£¥] ?|[A-Z]{3} ?)??(?P<inner_sign>-)?"
    rf"(?:{NUMERAL})(?! \d)(?:(?<=\d)(?:st|nd|rd|th))?(?P<after>.{{0,40}})",
    re.IGNORECASE | re.ASCII,
)
_EMPHASIS = re.compile(r"(?<![\d*_`])[*_`]+|[*_`]+(?![\d*_`])")
_DIMENSIONLESS = (["x"], ["\u00d7"], ["times"])


class Quantity(NamedTuple):
    """A number as it was written, and the words and signs of whatever unit it was given."""

    number: Decimal
    unit: list[str]

    def number_in(self, units: Sequence[str]) -> Decimal | None:
        """Its value, if it has one of these units or none."""
        stated = [_tokens(normalised(unit)) for unit in units]
        if _is_among(self.unit, stated):
            return self.number
        if any(word in ("thousand", "million", "billion") for unit in stated for word in unit):
            return None
        for place, word in enumerate(self.unit[:2]):  # a scale, perhaps after a currency sign
            rest = [*self.unit[:place], *self.unit[place + 1 :]]
            if word in SCALES and _is_among(rest, stated):
                return self.number.scaleb(SCALES[word])
        return None


def read_quantity(text: str) -> Quantity | None:
    """The number that a normalised text starts with, and the rest of the text as its unit."""
    found = _QUANTITY.fullmatch(_EMPHASIS.sub("", text))
    if found is None or (found["sign"] and found["inner_sign"]):
        return None
    number = number_of(found)
    if found["about"] and "." not in str(number):
        number = number.normalize()  # the zeros of "about 1,200" are not significant digits
    if found["inner_sign"] or found["sign"] not in (None, "+"):
        number = number.copy_negate()
    return Quantity(number, _tokens(f"{found['before'] or ''} {found['after']}"))


def is_unit(word: str) -> bool:
    """Whether it is plainly the name or the symbol of a unit. A single letter is not."""
    forms = _with_singular(word.casefold())
    is_known = any(forms & line for line in _SPELLINGS if "per" not in line) and word != "us"
    return is_known and not (len(word) == 1 and word.isalpha())


def _tokens(unit: str) -> list[str]:
    unit = re.sub(r"^[ ,(]*in (?=\S)", "", unit.casefold().replace("per cent", "percent"))
    return re.findall(r"[^\W_]+|[^\s(),]", unit)


def _is_among(written: list[str], units: list[list[str]]) -> bool:
    if not written or (not units and written in _DIMENSIONLESS):
        return True
    return any(_is_same(written, short) for unit in units for short in _short_forms(unit))


def _short_forms(unit: list[str]) -> list[list[str]]:
    """`GBP per hour` may be given as just pounds, and `million USD` as just millions."""
    rates = [unit[:place] for place, word in enumerate(unit) if word in ("per", "a")]
    return [unit, *rates, *[unit[:1] for word in unit[:1] if word in SCALES]]


def _is_same(written: list[str], unit: list[str]) -> bool:
    """In any order and with repeats, as in `£12 GBP`."""
    return all(any(_is_synonym(w, u) for u in unit) for w in written) and all(
        any(_is_synonym(w, u) for w in written) for u in unit
    )


def _is_synonym(left: str, right: str) -> bool:
    lefts, rights = _with_singular(left), _with_singular(right)
    return bool(lefts & rights) or any(lefts & line and rights & line for line in _SPELLINGS)


def _with_singular(word: str) -> set[str]:
    return {word, word.removesuffix("s")} if len(word) > 2 else {word}
