"""Numbers, in digits or in words, and the rule for rounding them."""

import math
import re
from decimal import Decimal

SCALES = {"thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "bn": 9, "b": 9}
"""Powers of ten."""

_UNITS = re.findall(r"\w+", "zero one two three four five six seven eight nine")
_TEENS = re.findall(
    r"\w+", "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = re.findall(r"\w+", "twenty thirty forty fifty sixty seventy eighty ninety")
_CARDINALS = {word: n for n, word in enumerate([*_UNITS, *_TEENS])}
_CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_IRREGULAR = {
    1: "first",
    2: "second",
    3: "third",
    5: "fifth",
    8: "eighth",
    9: "ninth",
    12: "twelfth",
}
_WORDS = _CARDINALS | {
    _IRREGULAR.get(n, re.sub("y$", "ie", word) + "th"): n for word, n in _CARDINALS.items()
}


def _any_word(*numbers: int) -> str:
    return "(?:" + "|".join(word for word, n in _WORDS.items() if n in numbers) + r")\b"


_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})[- ]{_any_word(*range(1, 10))}|{_any_word(*range(100))})"
_BELOW_1000 = rf"(?:{_BELOW_100} hundred(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_IN_WORDS = (
    rf"(?:{_BELOW_1000} million,? (?:and )?)?(?:{_BELOW_1000} thousand,? (?:and )?)?{_BELOW_1000}"
)
_ENGLISH = r"(?:\d{1,3}(?:[,' ]\d{3}(?!\d)){1,12}|\d{1,40})(?:\.\d{1,40})?|\.\d{1,40}"
# 1.247.376,50 and 19,05. The English form is tried first, so it decides 1.234 and 1,234.
_CONTINENTAL = r"\d{1,3}(?:[. ]\d{3}){1,12}(?:,\d{1,40})?|\d{1,40},\d{1,40}"
NUMERAL = (
    rf"(?:(?P<english>{_ENGLISH})(?P<power>e[+-]?\d{{1,3}})?|(?P<continental>{_CONTINENTAL}))"
    rf"(?![.,]?\d)|\b(?P<words>{_IN_WORDS})"
)


def number_of(found: re.Match[str]) -> Decimal:
    """The value of a match of `NUMERAL`, which keeps how many digits it was given to."""
    if found["english"]:
        return Decimal(re.sub("[,' ]", "", found["english"]) + (found["power"] or ""))
    if found["continental"]:
        return Decimal(re.sub("[. ]", "", found["continental"]).replace(",", "."))
    total = group = 0
    for word in re.findall(r"\w+", found["words"].casefold()):
        if word in SCALES:
            total, group = total + group * 10 ** SCALES[word], 0
        else:
            group = group * 100 if word == "hundred" else group + _WORDS.get(word, 0)
    return Decimal(total + group)


def rounds_to(exact: Decimal, stated: Decimal) -> bool:
    """Whether `stated` is `exact`, or that rounded to at least two digits or two decimals."""
    if exact == stated:
        return True
    _, digits, exponent = stated.as_tuple()
    are_whole = exact == exact.to_integral_value() and stated == stated.to_integral_value()
    if not are_whole and math.isclose(exact, stated, rel_tol=1e-9):
        return True
    if not isinstance(exponent, int) or not stated or (len(digits) < 2 and exponent > -2):
        return False
    return abs(exact - stated) <= Decimal("0.500000001").scaleb(exponent)
