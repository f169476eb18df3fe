"""Finds, from every value of a column of text, a type that loses no information."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing, words
from mockiverse.core.values import show
from mockiverse.domains.secrets.values import may_quote
from mockiverse.domains.spec import Reading
from mockiverse.importers.sources.spelling.dates import Dates, is_date, iso
from mockiverse.importers.sources.spelling.numbers import Numbers, is_number, number_of

_DUMPED_NULLS = {"NULL", "\\N"}
_ERRORS = {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
MISSING = frozenset(
    {"NA", "na", "N/A", "n/a", "n.a.", "<NA>", "NaN", "nan", "NaT", "null", "Null", "None", "none"}
    | {"-", "--", "\u2013", "\u2014", ".", "..", "?", "0000-00-00", "0000-00-00 00:00:00"}
    | _DUMPED_NULLS
    | _ERRORS
)
_MOST_STRAYS = 1_000
_TRUTHS = {"true": 1, "false": 0}
# How exports stop a spreadsheet from dropping leading zeros.
_GUARDED = re.compile(r'(="[^"]*")?')
_PHONE_OR_POSTCODE = re.compile(
    r"(.* )?(zip|postal|post ?code|plz|(tele)?phone|fax) ?(code|number|no)?"
)
# In these, 1.10 is not 1.1, and 10.11.12 is no date.
_NUMBERED = re.compile(r"(.* )?(version|section|code|sku)")
_DATED = re.compile(
    r"(date|datum|fecha)( of .*| \w+ed| time)?|dob|birthday"
    r"|(?!.* to date).* date|.* (on|at)"
)
# As East Asian keyboards type digits and signs.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0xFFE5: ord("¥")}

Locate = Callable[[str, str], str]
"""The first line on which this column has this value."""


def plain_text(text: str) -> str:
    return text.strip() if text.isascii() else text.translate(_FULL_WIDTH).strip()


def is_value(text: str) -> bool:
    text = plain_text(text)
    return is_number(text) or is_date(text)


@dataclass(frozen=True)
class Conversion:
    """How the cells of one column become values."""

    type: str
    read: Callable[[str], Any] | None = None
    nulls: Collection[str | None] = ("",)
    strips: bool = False
    remarks: list[str] = field(default_factory=list)
    parse: Callable[[str], Any] | None = None
    """For numbers and dates: reads text that was not seen, or gives None."""
    strays: Collection[str] = ()
    """The few cells that are neither, and stay text."""

    def value_of(self, cell: Any) -> Any:
        """A value as it would be stored in this column. One of another kind stays as it is."""
        if cell is None or self.parse is None or not isinstance(cell, str | int | float):
            return cell
        text = plain_text(str(cell))
        if text in self.nulls:
            return None
        if text in self.strays:
            return cell
        if self.type != "TEXT" and not isinstance(cell, str):
            return cell
        if (parsed := self.parse(text)) is None:
            return cell
        with suppress(KeyError, ValueError):  # it has a shape that the column lacks
            return (self.read(text) if self.read else text) or parsed
        return parsed

    def __call__(self, cells: Sequence[Any]) -> Sequence[Any]:
        if self.strips:
            cells = [cell and plain_text(cell) for cell in cells]
        read, nulls = self.read, frozenset(self.nulls)
        if self.strays:
            return [None if cell in nulls else self.value_of(cell) for cell in cells]
        if all(cells) and not any(null in cells for null in nulls if null):
            return list(map(read, cells)) if read else cells
        if read:
            return [None if cell in nulls else read(cell) for cell in cells]
        return [None if cell in nulls else cell for cell in cells]


class Column:
    """Tracks which types still fit a column, as its values are seen."""

    def __init__(self, name: str, *, dates_only: bool = False, in_database: bool = False) -> None:
        self.name = name
        self._phrase = " ".join(words(name))
        self.is_named_as_a_date = bool(_DATED.fullmatch(self._phrase))
        self.numbers = Numbers()
        self.dates = Dates(takes_numbers=self.is_named_as_a_date and not dates_only)
        self.has_stored_fractions = False
        """Whether some values were numbers already, and so say nothing of the source's marks."""
        self.missing: set[str] = set()
        self.has_values = self.is_padded = False
        self.are_truths = self.are_guarded = not (dates_only or in_database)
        self.strays: dict[str, None] = {}
        """Among numbers or dates, the values that are neither, such as `ask us`."""
        self._cells = self._stray_cells = 0
        self._looks_typed = self._is_identifier = False
        if dates_only or _PHONE_OR_POSTCODE.fullmatch(self._phrase):
            self.numbers.forms.clear()
        if _NUMBERED.fullmatch(self._phrase):
            self.dates.orders.clear()

    def keep_digits(self) -> None:
        """Treat it as an identifier, whose digits are neither a number nor a date."""
        self.numbers.forms.clear()
        self.strays, self._looks_typed, self._is_identifier = {}, False, True
        self.dates.takes_numbers = False
        if self.dates.has_numbers:
            self.dates.orders.clear()

    def keep_text(self) -> None:
        self.keep_digits()
        self.dates.orders.clear()
        self.are_truths = self.are_guarded = False
        self.has_values = True

    def note_stored_fractions(self) -> None:
        """Some values are stored floats, written with a point, so a decimal comma is ruled out."""
        self.has_stored_fractions = True
        self.numbers.forms.pop("comma", None)

    def is_open(self) -> bool:
        return bool(self.numbers.forms or self.dates.orders or self.are_truths)

    def is_typed(self) -> bool:
        return bool(self.marks() or self.orders())

    def see(self, cells: Sequence[str]) -> None:
        self.are_guarded = self.are_guarded and all(map(_GUARDED.fullmatch, cells))
        if not self.is_open():
            self.missing |= MISSING.intersection(cells)
            return
        stripped, text = cells, "".join(cells)
        if not (text.isascii() and text.isprintable() and " " not in text):
            stripped = tuple(map(str.strip if text.isascii() else plain_text, cells))
            self.is_padded = self.is_padded or stripped != tuple(cells)
        values = dict.fromkeys(stripped)
        blanks = [marker for marker in ("", *MISSING) if marker in values]
        self.missing.update(filter(None, blanks))
        for marker in blanks:
            del values[marker]
        if not values:
            return
        if not (self.has_values or self._is_identifier):
            first = list(values)[:50]
            self._looks_typed = sum(map(is_value, first)) * 3 >= len(first) * 2
        self.has_values = True
        self.are_truths = self.are_truths and all(value.lower() in _TRUTHS for value in values)
        self._cells += len(stripped) - sum(map(stripped.count, blanks))
        before = deepcopy((self.numbers, self.dates)) if self._looks_typed else None
        self._see_values([v for v in values if v not in self.strays] if self.strays else [*values])
        if before and not (self.numbers.forms or self.dates.orders):
            self.strays |= {value: None for value in values if not is_value(value)}
            if self.strays and len(self.strays) <= _MOST_STRAYS:
                self.numbers, self.dates = before
                self._see_values([value for value in values if value not in self.strays])
        if self.strays:
            self._stray_cells += sum(cell in self.strays for cell in stripped)

    def _see_values(self, values: list[str]) -> None:
        if values and self.numbers.forms:
            self.numbers.see(values)
        if values and self.dates.orders:
            self.dates.see(values)

    @property
    def stray(self) -> str | None:
        return next(iter(self.strays), None)

    def _has_few_strays(self) -> bool:
        return self._stray_cells * 3 <= self._cells

    def marks(self) -> list[str]:
        marks = [] if self.dates.has_numbers and self.dates.holds else self.numbers.marks()
        # Bare digits among other text may be codes, and tools can compare them as they are.
        if self.strays and (not self._has_few_strays() or any(map(self.numbers.are_plain, marks))):
            return []
        if _NUMBERED.fullmatch(self._phrase):
            return [m for m in marks if self.numbers.reader(m) is int]
        return marks

    def orders(self) -> list[str]:
        holds = self.has_values and self.dates.holds and self._has_few_strays()
        return self.dates.orders if holds else []

    def is_unsettled(self) -> bool:
        """Whether it looks like numbers or dates, but no one format fits all its values."""
        return self._looks_typed and not self.stray


@dataclass
class FormatResolver:
    """Resolves ambiguous formats by a flag, the file's other columns, or a firm convention."""

    label: str
    columns: Sequence[Column]
    reading: Reading
    locate: Locate
    is_comma_separated: bool = False

    def conversions(self) -> dict[str, Conversion]:
        typed = {column.name: self._typed(column) for column in self.columns}
        # A database's export spells null one way throughout, and a column of numbers proves it.
        nulls = _DUMPED_NULLS & {m for c in self.columns if typed[c.name] for m in c.missing}
        return {c.name: typed[c.name] or self._text(c, nulls) for c in self.columns}

    def _typed(self, column: Column) -> Conversion | None:
        read: Callable[[str], Any] | None
        parse: Callable[[str], Any] | None = None
        if column.marks():
            mark = self._mark(column)
            parse = partial(number_of, mark=mark)
            kind = "INTEGER" if column.numbers.kind(mark) is int else "REAL"
            read, remarks = column.numbers.reader(mark), column.numbers.remarks(mark)
            if len(column.marks()) > 1 and mark == "point" and "." in (column.numbers.doubt or ""):
                remarks.append("read a decimal point")
        elif column.orders():
            # 24-03-15 is as often a code, such as a bank's.
            is_vouched_for = self.reading.dates or column.is_named_as_a_date
            if column.dates.all_like(r"99-99-99$") and not is_vouched_for:
                return None
            order = self._order(column)
            parse = column.dates.parser(order)
            kind, read, remarks = "TEXT", column.dates.reader(order), column.dates.remarks(order)
        elif column.are_truths and column.has_values:
            kind, remarks = "BOOLEAN", ["read true and false as 1 and 0"]
            read = lambda text: _TRUTHS[text.lower()]  # noqa: E731
        elif column.are_guarded and column.has_values:
            kind, remarks = "TEXT", ['dropped the ="" around each value']
            read = lambda text: text[2:-1] or None  # noqa: E731
        else:
            return None
        remarks += [f"read {_shown(column.missing)} as null"] if column.missing else []
        if column.stray:
            place = self.locate(column.name, column.stray)
            stray = show(column.stray) if may_quote(column.name, column.stray) else "that"
            remarks.append(f"kept other text as it is, such as {stray} on {place}")
        nulls = {"", *column.missing}
        return Conversion(kind, read, nulls, column.is_padded, remarks, parse, column.strays)

    def _text(self, column: Column, dumped: set[str]) -> Conversion:
        nulls = dumped & column.missing
        remarks = [f"read {_shown(nulls)} as null"] if nulls else []
        if column.stray:
            place = self.locate(column.name, column.stray)
            stray = show(column.stray) if may_quote(column.name, column.stray) else "other text"
            remarks.append(f"kept text, since {place} has {stray}")
        elif column.is_unsettled():
            remarks.append("kept text, since reading numbers or dates could change a value")
        elif doubtful := (column.missing - nulls) & {"NA", "N/A", *_DUMPED_NULLS, *_ERRORS}:
            remarks.append(f"kept {_shown(doubtful)} as text")
        return Conversion("TEXT", None, {"", *nulls}, remarks=remarks)

    def _mark(self, column: Column) -> str:
        marks, doubt = column.marks(), column.numbers.doubt
        if len(marks) == 1 or not doubt:
            return marks[0]
        others = [c for c in self.columns if not c.has_stored_fractions]
        by_custom = column.numbers.units("point") & {"$", "US$", "£"} or (
            self.is_comma_separated and "." in doubt
        )
        signs = [c.marks() for c in others] + ([["point"]] if by_custom else [])
        if mark := self.reading.decimal or _agreed(signs):
            return mark
        raise self._ambiguous(
            column, doubt, "--decimal", {m: f"{number_of(doubt, m):g}" for m in marks}
        )

    def _order(self, column: Column) -> str:
        orders, doubt = column.orders(), column.dates.doubt
        if len(orders) == 1 or not doubt:
            return orders[0]
        order = self.reading.dates or _agreed([c.orders() for c in self.columns])
        if order in orders or column.dates.all_like(r"99?\."):
            return order if order and order in orders else "day-first"
        raise self._ambiguous(column, doubt, "--dates", {o: iso(doubt, o) for o in orders})

    def _ambiguous(
        self, column: Column, value: str, flag: str, meanings: Mapping[str, object]
    ) -> InputError:
        choices = ", or ".join(f"{flag} {way} for {meant}" for way, meant in meanings.items())
        problem = f"{show(value)} can be read in two ways. Pass {choices}."
        if not may_quote(column.name, value):
            problem = f"a value can be read in two ways. Pass {flag} or --keep-text."
        place = self.locate(column.name, value)
        return InputError(f"{self.label}, {place}, column {show(column.name)}: {problem}")


def _agreed(possible: list[list[str]]) -> str | None:
    proven = {ways[0] for ways in possible if len(ways) == 1}
    return proven.pop() if len(proven) == 1 else None


def _shown(markers: Collection[str]) -> str:
    return listing([f'"{marker}"' for marker in sorted(markers)])


def remarks_on(label: str, conversions: Mapping[str, Conversion]) -> list[str]:
    """A note for each thing that was done, with the columns that it was done to."""
    names = defaultdict(list)
    for name, conversion in conversions.items():
        for remark in conversion.remarks:
            names[remark].append(name)
    return [
        f"{label}: in {clip(listing(found), 400)}, {remark}." for remark, found in names.items()
    ]
