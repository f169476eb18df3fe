"""Reads numbers as people write them.

A column is judged by its shapes, which are its values with every digit a 9, since they are few.
"""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import NamedTuple

from mockiverse.core.values import INT64

MARKS = {"point": ".", "comma": ","}
_SHAPE = str.maketrans("012345678", "9" * 9)
_UNIT = r"(?:US|[ACR])?\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
_SIGN = "[-+\u2212]"
_SPACES = " \xa0\u202f\u2009'’"
_LEADING_ZERO = re.compile(r"\n[^0-9\n.,]*0[0-9]")
_FRACTION = re.compile(r"\.(?!0(?:\n|$))")
_ZERO_BEFORE = re.compile(r"\n[^0-9\n]*0([.,])")


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    lakhs = "|9{1,2}(?:,99)+,999" if group == "," else ""
    whole = rf"9+|9{{1,3}}(?P<group>[{group}{_SPACES}])999(?:(?P=group)999)*{lakhs}"
    return re.compile(
        rf"(?P<sign>{_SIGN})?(?:(?P<before>{_UNIT})\s*)?(?P<bracket>\()?"
        rf"(?:(?P<inside>{_UNIT})\s*)?(?P<late>{_SIGN})?"
        rf"(?P<digits>(?=[{mark}]?9)(?:{whole})?(?P<fraction>[{mark}]9+)?"
        rf"(?P<exponent>[eE][-+]9+|e9+|(?(fraction)E9+|(?!)))?)"
        rf"(?P<last>-)?(?:\s*(?P<after>{_UNIT}|%))?(?(bracket)\))"
    )


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


class Form(NamedTuple):
    """How the numbers of one shape are written."""

    digits: slice
    sign: str
    unit: str
    is_whole: bool
    is_grouped: bool
    is_plain: bool
    """Whether Python reads it as it is."""

    def __deepcopy__(self, memo: object) -> "Form":
        """It is immutable, and a column's forms are copied for each batch of rows."""
        return self


def shape_of(text: str) -> str:
    return text.translate(_SHAPE)


def _form_of(shape: str, mark: str) -> Form | None:
    found = _PATTERNS[mark].fullmatch(shape) if len(shape) < 100 else None
    if not found:
        return None
    signs = [found[name] for name in ("sign", "late", "last", "bracket") if found[name]]
    units = [found[name] for name in ("before", "inside", "after") if found[name]]
    if len(signs) > 1 or len(units) > 1:
        return None
    return Form(
        slice(*found.span("digits")),
        sign="" if not signs else "+" if signs == ["+"] else "-",
        unit="".join(units),
        is_whole=not (found["fraction"] or found["exponent"]),
        is_grouped=bool(found["group"]) or (mark == "point" and "," in shape),
        is_plain=not shape.strip("9.eE+-") and not (found["last"] or found["group"]),
    )


def is_number(text: str) -> bool:
    return any(_form_of(shape_of(text.strip()), mark) for mark in MARKS)


def number_of(text: str, mark: str) -> float | None:
    form = _form_of(shape_of(text := text.strip()), mark)
    return float(_digits(text, form, mark)) if form else None


_PLAIN = {
    "point": str.maketrans("", "", f",{_SPACES}"),
    "comma": str.maketrans(",", ".", f".{_SPACES}"),
}


def _digits(text: str, form: Form, mark: str) -> str:
    return form.sign + text[form.digits].translate(_PLAIN[mark])


class Numbers:
    """Tracks the decimal marks under which every value seen is a number, with no loss."""

    def __init__(self) -> None:
        self.forms: dict[str, dict[str, Form]] = {mark: {} for mark in MARKS}
        self.doubt: str | None = None
        """A value that the two marks read differently."""
        self._has_fraction = False
        self._too_long: set[tuple[str, type]] = set()

    def see(self, values: Collection[str]) -> None:
        text = "\n" + "\n".join(values)
        shapes = set(shape_of(text[1:]).split("\n"))
        if text.count("\n") > len(values) or _LEADING_ZERO.search(text):
            self.forms.clear()
        self._has_fraction = self._has_fraction or bool(_FRACTION.search(text))
        if len(self.forms) > 1 and ("." in text or "," in text):
            self.doubt = self.doubt or next(v for v in values if "." in v or "," in v)
        for mark, known in list(self.forms.items()):
            new = {shape: _form_of(shape, mark) for shape in shapes - known.keys()}
            known.update((shape, form) for shape, form in new.items() if form)
            grouped = any(known[shape].is_grouped for shape in shapes & known.keys())
            # No thousands start with a zero, so 0.125 settles it.
            if None in new.values() or (grouped and {*_ZERO_BEFORE.findall(text)} - {MARKS[mark]}):
                del self.forms[mark]
            elif long := {s for s in shapes if s.count("9") > 15 or "e" in s.lower()}:
                self._check_precision([value for value in values if shape_of(value) in long], mark)

    def marks(self) -> list[str]:
        return [mark for mark in self.forms if self._holds(mark)]

    def kind(self, mark: str) -> type[int] | type[float]:
        is_whole = all(form.is_whole for form in self.forms[mark].values())
        return int if is_whole or self._ends_in_point_zero(mark) else float

    def are_plain(self, mark: str) -> bool:
        return all(form.is_plain for form in self.forms[mark].values())

    def units(self, mark: str) -> set[str]:
        return {form.unit for form in self.forms[mark].values()}

    def reader(self, mark: str) -> Callable[[str], int | float]:
        kind, forms = self.kind(mark), self.forms[mark]
        if self._ends_in_point_zero(mark):
            return lambda text: int(text.removesuffix(".0"))
        if self.are_plain(mark):
            return kind
        if mark == "comma" and all(re.fullmatch("-?9+(,9+)?", shape) for shape in forms):
            return lambda text: kind(text.replace(",", "."))
        return lambda text: kind(_digits(text, forms[shape_of(text)], mark))

    def remarks(self, mark: str) -> list[str]:
        forms = self.forms[mark]
        odd_minus = any(
            form.sign == "-" and "-" not in s[: form.digits.start] for s, form in forms.items()
        )
        found = {
            "read a decimal comma": mark == "comma" and any("," in shape for shape in forms),
            "dropped the .0 of whole numbers": self._ends_in_point_zero(mark),
            "dropped the thousands separators": any(form.is_grouped for form in forms.values()),
            "read brackets or another kind of minus as a negative number": odd_minus,
        } | {f"dropped the {unit} sign": True for unit in self.units(mark) if unit}
        return [remark for remark, holds in found.items() if holds]

    def _ends_in_point_zero(self, mark: str) -> bool:
        """Whether these are integers such as 7.0, as pandas writes a column that has a null."""
        shapes = self.forms[mark]
        are_short = all(re.fullmatch(r"-?9{1,15}(\.9)?", shape) for shape in shapes)
        return are_short and not self._has_fraction and any("." in shape for shape in shapes)

    def _check_precision(self, values: list[str], mark: str) -> None:
        for value in values:
            form = self.forms[mark][shape_of(value)]
            digits = _digits(value, form, mark)
            if form.is_whole and int(digits) not in INT64:
                self._too_long.add((mark, int))
            if not _survives(digits):
                self._too_long.add((mark, float))

    def _holds(self, mark: str) -> bool:
        forms, units = self.forms[mark], self.units(mark)
        signs = {form.sign for form in forms.values()}
        # Such as 612 345 678 or 192.168.100.200, all of one length.
        is_code = len(forms) == 1 and re.fullmatch(r"9+([ .]999){2,}", next(iter(forms)))
        is_phone_number = (
            "+" in signs and "-" not in signs and self.kind(mark) is int and units == {""}
        )
        has_one_unit = len(units if "%" in units else units - {""}) <= 1
        is_exact = (mark, self.kind(mark)) not in self._too_long
        return bool(forms) and has_one_unit and is_exact and not (is_code or is_phone_number)


def _survives(digits: str) -> bool:
    """Whether a float gives the same number back, in its shortest form or to as many digits."""
    number = float(digits)
    if repr(number) == digits:
        return True
    if len(digits.lower().partition("e")[2]) > 4:
        return False
    exact = Decimal(digits)
    places = len(exact.as_tuple().digits) - 1
    return exact in (Decimal(repr(number)), Decimal(f"{number:.{places}e}"))
