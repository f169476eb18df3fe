"""Decides which of an answer's cells a stretch of text states."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from mockiverse.core.answers.dates import read_moment
from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.core.answers.markers import without_citations
from mockiverse.core.answers.numerals import rounds_to
from mockiverse.core.answers.quantities import is_unit, read_quantity
from mockiverse.core.answers.text import normalised, text_key
from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.values import to_json
from mockiverse.tasks.records import Rows

_ARTICLE = re.compile(r"(?i:the|an?) (?=[^\W\d_]{2})")
_SIGN = re.compile(r"(?<![\w-])-(?=\d)|(?<=\d)\.(?=\d)|[<>]=?|[+~%$]")
_IDENTIFIES = re.compile(r"\b(?:id|year|code|no)$")
_SIGNIFICANT = ("Sm", "Sc", "Mn", "Mc")


def cell_value(cell: Any) -> Value:
    """As `value_of`, but text keeps the signs that change its meaning, as in `< 5 years`."""
    value = value_of(cell)
    return _text_value(_as_text(cell)) if value.sort == "text" else value


class Cells:
    """The distinct cells of a gold answer, indexed by the ways in which they can be written."""

    def __init__(self, rows: Rows, answer_format: AnswerFormat) -> None:
        self._units = answer_format.units
        self._by_text: dict[Value, list[Value]] = defaultdict(list)
        self._moments: dict[tuple[int, ...], list[Value]] = defaultdict(list)
        self._exact: dict[Decimal, list[tuple[Value, list[str]]]] = defaultdict(list)
        self._roundable: list[Decimal] = []
        self.blanks: set[Value] = set()
        """Null and empty cells, which an answer may leave out."""
        # In a table, only the last column's integers may be rounded. Others are mostly ids and
        # years.
        ends_in_figures = answer_format.shape == "rows" and not _IDENTIFIES.search(
            answer_format.label
        )
        cells = {
            (repr(cell), answer_format.holds_numbers or (ends_in_figures and n == len(row))): cell
            for row in rows
            for n, cell in enumerate(row, 1)
        }
        for (_, is_quantity), cell in cells.items():
            self._add(cell, is_quantity=is_quantity)
        self._roundable.sort()

    def stated_by(self, text: str, *, is_numbered: bool) -> Iterator[Value]:
        """The cells that the text states. If it starts with a list number, only text matches."""
        yield from self._by_text.get(_text_value(text), ())
        if is_numbered:
            return
        if self._moments and (moment := read_moment(text)):
            for value in self._moments.get(moment.parts[:2], ()):
                if value.sort == moment.sort and moment.states(value.key):
                    yield value
        quantity = read_quantity(text) if self._exact or self._roundable else None
        if quantity is None:
            return
        for value, units in self._exact.get(quantity.number, ()):
            if quantity.number_in(units) == quantity.number:
                yield value
        if (number := quantity.number_in(self._units)) is not None:
            yield from self._rounding_to(number)

    def _add(self, cell: Any, *, is_quantity: bool) -> None:
        value = cell_value(cell)
        if value.sort == "text":
            self._add_text(cell, value)
        elif value.sort != "number":
            self._moments[value.key[:2]].append(value)
        elif is_quantity or isinstance(cell, float):
            self._roundable.append(value.key)
        elif isinstance(cell, str) and "." in cell:  # version 1.10 is not version 1.1
            self._by_text[_text_value(cell)].append(value)
        else:
            self._exact[value.key].append((value, self._units))

    def _add_text(self, cell: Any, value: Value) -> None:
        for spelling in _spellings(cell):
            self._by_text[_text_value(spelling)].append(value)
        text = _as_text(cell)
        if cell is None or not text:
            self.blanks.add(value)
        # A document's "45 days" or "two" is a number too, though the code 007 is not.
        quantity = read_quantity(text)
        if quantity and all(map(is_unit, quantity.unit)) and (quantity.unit or text[0].isalpha()):
            self._exact[quantity.number].append((value, [" ".join(quantity.unit)]))

    def _rounding_to(self, number: Decimal) -> Iterator[Value]:
        # Two significant digits are within 5%, and two decimals within 0.005.
        slack = abs(number) / 20 + Decimal("0.006")
        low, high = (bisect_left(self._roundable, number + by) for by in (-slack, slack * 2))
        near = sorted(self._roundable[low:high], key=lambda exact: abs(exact - number))
        yield from (Value("number", exact) for exact in near if rounds_to(exact, number))


def _as_text(cell: Any) -> str:
    return normalised(cell if isinstance(cell, str) else to_json(cell).decode()).strip()


def _spellings(cell: Any) -> list[str]:
    if cell is None:
        return ["null", "none", "n/a"]
    text = _as_text(cell)
    if (uncited := without_citations(text)) != text:
        return [text, uncited]
    article = _ARTICLE.match(text)
    if article:
        return [text, text[article.end() :]]
    articles = ("the", "a", "an") if text[:1].islower() else ("the",)
    return [text, *(f"{article} {text}" for article in articles)]


def _text_value(text: str) -> Value:
    text = text.strip().replace(" & ", " and ")
    signs = "".join(_SIGN.findall(text))
    if not text.isascii():  # symbols, and the vowel signs of scripts such as Devanagari
        signs += "".join(c for c in text if c > "~" and unicodedata.category(c) in _SIGNIFICANT)
    key = text_key(text)
    return Value("text", (key, signs) if key else text)
