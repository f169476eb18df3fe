"""Finds, from every value of a column of text, the type that changes none of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mockiverse.authoring.sources.files.dates import Dates, is_date, iso
from mockiverse.authoring.sources.files.numbers import Numbers, is_number, number_of
from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing, words
from mockiverse.core.values import show
from mockiverse.domains.spec import Reading

_DUMPED_NULLS = {"NULL", "\\N"}
_ERRORS = {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
MISSING = frozenset(
    {"NA", "na", "N/A", "n/a", "n.a.", "<NA>", "NaN", "nan", "NaT", "null", "Null", "None", "none"}
    | {"-", "--", "\u2013", "\u2014", ".", "..", "?", "0000-00-00", "0000-00-00 00:00:00"}
    | _DUMPED_NULLS
    | _ERRORS
)
_TRUTHS = {"true": 1, "false": 0}
# How exports stop a spreadsheet from dropping leading zeros.
_GUARDED = re.compile(r'(="[^"]*")?')
_DIALLED = re.compile(r"(.* )?(zip|postal|post ?code|plz|(tele)?phone|fax) ?(code|number|no)?")
# In these, 1.10 is not 1.1, and 10.11.12 is no date.
_NUMBERED = re.compile(r"(.* )?(version|section|code|sku)")
_DATED = re.compile(r"date( .*)?|.* (date|on|at)")

Locate = Callable[[str, str], str]
"""The first line on which this column has this value."""


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


@dataclass(frozen=True)
class Conversion:
    type: str
    read: Callable[[str], Any] | None = None
    nulls: Collection[str | None] = ("",)
    strips: bool = False
    remarks: list[str] = field(default_factory=list)

    def __call__(self, cells: Sequence[Any]) -> Sequence[Any]:
        if self.strips:
            cells = [cell and cell.strip() for cell in cells]
        read, nulls = self.read, frozenset(self.nulls)
        if not any(null in cells for null in nulls):
            return list(map(read, cells)) if read else cells
        if read:
            return [None if cell in nulls else read(cell) for cell in cells]
        return [None if cell in nulls else cell for cell in cells]


class Column:
    def __init__(self, name: str, *, dates_only: bool = False) -> None:
        self.name = name
        self.numbers, self.dates = Numbers(), Dates()
        self.missing: set[str] = set()
        self.has_values = self.is_padded = False
        self.are_truths = self.are_guarded = not dates_only
        self.stray: str | None = None
        """A value that is why a column of numbers or dates stays text."""
        self._looks_typed = False
        self._phrase = " ".join(words(name))
        if dates_only or _DIALLED.fullmatch(self._phrase):
            self.numbers.forms.clear()
        if _NUMBERED.fullmatch(self._phrase):
            self.dates.orders.clear()

    def see(self, cells: Sequence[str]) -> None:
        self.are_guarded = self.are_guarded and all(map(_GUARDED.fullmatch, cells))
        if not (self.numbers.forms or self.dates.orders or self.are_truths):
            self.missing |= MISSING.intersection(cells)
            return
        stripped = tuple(map(str.strip, cells))
        self.is_padded = self.is_padded or stripped != tuple(cells)
        values = dict.fromkeys(stripped)
        for marker in ("", *MISSING):
            if marker in values:
                del values[marker]
                self.missing.update([marker] if marker else [])
        if not values:
            return
        if not self.has_values:
            first = list(values)[:50]
            self._looks_typed = sum(map(is_value, first)) * 3 >= len(first) * 2
        self.has_values = True
        self.are_truths = self.are_truths and all(value.lower() in _TRUTHS for value in values)
        if self.numbers.forms:
            self.numbers.see(values)
        if self.dates.orders:
            self.dates.see(values)
        if self._looks_typed and not (self.numbers.forms or self.dates.orders):
            self.stray = next((value for value in values if not is_value(value)), None)

    def marks(self) -> list[str]:
        marks = self.numbers.marks()
        if _NUMBERED.fullmatch(self._phrase):
            return [m for m in marks if self.numbers.reader(m) is int]
        return marks

    def orders(self) -> list[str]:
        return self.dates.orders if self.has_values else []

    def may_count_days(self) -> bool:
        """A spreadsheet's dates are the days since 1900, until they are given a format."""
        shapes = self.numbers.forms.get("point", {"": None})
        are_days = all(re.fullmatch(r"9{5}(\.9+)?", shape) for shape in shapes)
        return are_days and bool(_DATED.fullmatch(self._phrase))

    def is_unsettled(self) -> bool:
        """Whether it is numbers or dates by their looks, with no one way to read them all."""
        return self._looks_typed and not self.stray


@dataclass
class Settling:
    """Settles what a column leaves open: by a flag, the file's other columns, or a firm custom."""

    label: str
    columns: Sequence[Column]
    reading: Reading
    locate: Locate
    is_comma_separated: bool = False
    stored_as_numbers: Collection[str] = ()
    """Columns of a workbook whose fractions are not text, and so say nothing of its marks."""

    def conversions(self, notes: list[str]) -> dict[str, Conversion]:
        typed = {column.name: self._typed(column) for column in self.columns}
        # A database's export spells null one way throughout, and a column of numbers proves it.
        nulls = _DUMPED_NULLS & {m for c in self.columns if typed[c.name] for m in c.missing}
        found = {c.name: typed[c.name] or self._text(c, nulls) for c in self.columns}
        notes += _grouped(self.label, found)
        return found

    def _typed(self, column: Column) -> Conversion | None:
        read: Callable[[str], Any] | None
        if column.marks():
            mark = self._mark(column)
            kind = "INTEGER" if column.numbers.kind(mark) is int else "REAL"
            read, remarks = column.numbers.reader(mark), column.numbers.remarks(mark)
            if len(column.marks()) > 1 and mark == "point" and "." in (column.numbers.doubt or ""):
                remarks.append("read a decimal point")
            if column.may_count_days():
                remarks.append(
                    "kept numbers that may be a spreadsheet's dates; if so, save them as dates"
                )
        elif column.orders():
            # 24-03-15 is as often year first.
            if column.dates.all_like(r"99-99-99(?!9)") and not self.reading.dates:
                return None
            order = self._order(column)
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
        return Conversion(kind, read, {"", *column.missing}, column.is_padded, remarks)

    def _text(self, column: Column, dumped: set[str]) -> Conversion:
        nulls = dumped & column.missing
        remarks = [f"read {_shown(nulls)} as null"] if nulls else []
        if column.stray:
            place = self.locate(column.name, column.stray)
            remarks.append(f"kept text, since {place} has {show(column.stray)}")
        elif column.is_unsettled():
            remarks.append("kept text, since reading numbers or dates could change a value")
        elif doubtful := (column.missing - nulls) & {"NA", "N/A", *_DUMPED_NULLS, *_ERRORS}:
            remarks.append(f"kept {_shown(doubtful)} as text")
        return Conversion("TEXT", None, {"", *nulls}, remarks=remarks)

    def _mark(self, column: Column) -> str:
        marks, doubt = column.marks(), column.numbers.doubt
        if len(marks) == 1 or not doubt:
            return marks[0]
        others = [c for c in self.columns if c.name not in self.stored_as_numbers]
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
        if order or column.dates.all_like(r"99?\."):
            return order or "day-first"
        raise self._ambiguous(column, doubt, "--dates", {o: iso(doubt, o) for o in orders})

    def _ambiguous(
        self, column: Column, value: str, flag: str, meanings: Mapping[str, object]
    ) -> InputError:
        choices = ", or ".join(f"{flag} {way} for {meant}" for way, meant in meanings.items())
        return InputError(
            f"{self.label}, {self.locate(column.name, value)}, column {show(column.name)}: "
            f"{show(value)} can be read in two ways. Pass {choices}."
        )


def _agreed(possible: list[list[str]]) -> str | None:
    proven = {ways[0] for ways in possible if len(ways) == 1}
    return proven.pop() if len(proven) == 1 else None


def _shown(markers: Collection[str]) -> str:
    return listing([f'"{marker}"' for marker in sorted(markers)])


def _grouped(label: str, conversions: Mapping[str, Conversion]) -> list[str]:
    names = defaultdict(list)
    for name, conversion in conversions.items():
        for remark in conversion.remarks:
            names[remark].append(name)
    return [
        f"{label}: in {clip(listing(found), 400)}, {remark}." for remark, found in names.items()
    ]
