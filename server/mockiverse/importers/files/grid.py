"""Reads a table from rows of text, as a CSV file or a sheet has them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, counted, listing
from mockiverse.core.values import show
from mockiverse.domains.secrets.values import may_quote
from mockiverse.domains.spec import Reading
from mockiverse.importers.files.footer import footer_start, may_have_totals, subtotals
from mockiverse.importers.files.header import filled, find_header
from mockiverse.importers.files.reader import distinct, tidy
from mockiverse.importers.sources.spelling.columns import (
    Column,
    Conversion,
    FormatResolver,
    plain_text,
    remarks_on,
)
from mockiverse.importers.sources.table import Batches, Report

_HEAD_ROWS = 100
_BATCH_ROWS = 500
_EMPTY, _REPEAT, _COMMENT = (
    "skipped {} with no value",
    "skipped {} with the header again",
    "skipped {} with a comment",
)
_SHORT = "filled up with nulls {} with too few cells"
_SUBTOTAL = "skipped {} with totals of the rows above"


@dataclass
class Grid:
    """The rows of text in a CSV file or a sheet."""

    label: str
    name: str
    """Of the file or the sheet."""
    rows: Callable[[], Iterator[list[str]]]
    """Every row from the top, with the empty ones."""
    place: Callable[[int], str]
    """What a person calls the row of this index, such as `line 3`."""
    remarks: Callable[[], list[str]]
    is_comma_separated: bool = False
    stored_as_numbers: Collection[int] = ()
    """The columns in which `rows` has so far spelled a fraction itself, with a point."""
    uncalculated: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the name of each cell whose formula has no stored result."""


class GridReader:
    """Goes through the rows twice: to learn from all the values, and then to convert them."""

    def __init__(self, grid: Grid, has_header: bool | None, report: Report) -> None:
        self._grid, self._has_header, self._report = grid, has_header, report
        rows = ((index, row) for index, row in enumerate(grid.rows()) if filled(row))
        self._head = dict(islice(rows, _HEAD_ROWS))
        self.names: list[str] = []
        if self._head:
            self.header = find_header(self._head, has_header, grid.name)
            self.names = distinct(self.header.headings, "column")
        self._end: int | None = None
        self._subtotals: set[int] | None = None
        """Looked for only if some row is called a total."""
        self._conversions: dict[str, Conversion] = {}
        self._odd_rows: dict[str, tuple[int, int]] = {}
        """By what was done with them, the first one's index and their count."""

    def settle(
        self, wanted: Sequence[str], reading: Reading, notes: list[str], keep_text: Collection[str]
    ) -> dict[str, str]:
        grid, label = self._grid, self._grid.label
        self._check_header()
        columns = {self.names.index(name): Column(name) for name in wanted}
        for column in columns.values():
            if column.name in keep_text:
                column.keep_text()
        footer: list[list[str]] = []
        for start, rows in self._without_footer(footer):
            self._report(f"Reading {label}: {start + len(rows) - self.header.last - 1:,} rows")
            cells = self._columns(start, rows)
            for place, column in columns.items():
                column.see(cells[place])
        self._subtotals = self._subtotals or set()
        self._check_formulas(columns.keys(), footer)
        for place in columns.keys() & set(grid.stored_as_numbers):
            columns[place].note_stored_fractions()
        kept = [
            column
            for place, column in columns.items()
            if column.has_values or column.missing or tidy(self.header.headings[place])
        ]
        remarks = self._remarks(wanted, [column.name for column in kept], footer)
        notes += [f"{label}: {remark}." for remark in (*grid.remarks(), *remarks)]
        resolver = FormatResolver(label, kept, reading, self._locate, grid.is_comma_separated)
        self._conversions = resolver.conversions()
        notes += remarks_on(label, self._conversions)
        return {name: conversion.type for name, conversion in self._conversions.items()}

    def read(self, columns: Sequence[str]) -> Batches:
        conversions = [(self.names.index(name), self._conversions[name]) for name in columns]
        for start, rows in self._batches():
            cells = self._columns(start, rows)
            yield list(zip(*(convert(cells[place]) for place, convert in conversions), strict=True))

    def _body(self, end: int | None) -> Iterator[list[str]]:
        return islice(self._grid.rows(), self.header.last + 1, end)

    def _batches(self) -> Iterator[tuple[int, list[list[str]]]]:
        body, start = self._body(self._end), self.header.last + 1
        while rows := list(islice(body, _BATCH_ROWS)):
            yield start, rows
            start += len(rows)

    def _without_footer(self, footer: list[list[str]]) -> Iterator[tuple[int, list[list[str]]]]:
        """Batches of rows. The last ones are buffered until it is known where the table ends."""
        start = self.header.last + 1
        held: list[list[str]] = []
        for index, rows in self._batches():
            if sum(1 for _ in islice(filter(any, rows), _HEAD_ROWS)) == _HEAD_ROWS:
                yield start, held
                start, held = index, rows
            elif any(map(any, rows)):
                held += [[]] * (index - start - len(held)) + rows
        end = footer_start(held, lambda at: self._body(start + at))
        footer += filter(filled, held[end:])
        self._end = start + end
        while end and not filled(held[end - 1]):
            end -= 1
        yield start, held[:end]

    def _columns(self, start: int, rows: list[list[str]]) -> list[tuple[str, ...]]:
        """Transpose a batch.

        It is checked row by row only if a quick test finds an irregular row.
        """
        width = len(self.names)
        is_even = set(map(len, rows)) == {width} and self._head.get(self.header.last) not in rows
        cells = list(zip(*rows, strict=True)) if is_even else []
        if self._subtotals is None and may_have_totals(cells or zip_longest(*rows, fillvalue="")):
            self._subtotals = subtotals(lambda: enumerate(self._body(None), self.header.last + 1))
        has_subtotals = self._subtotals and self._subtotals & set(range(start, start + len(rows)))
        if not has_subtotals and any(all(map(str.strip, column)) for column in cells):
            return cells
        normalised = [self._normalised(index, row) for index, row in enumerate(rows, start)]
        return list(zip(*filter(None, normalised), strict=True)) or [()] * width

    def _normalised(self, index: int, row: list[str]) -> list[str] | None:
        width, text = len(self.names), "".join(row).strip()
        if not text:
            self._count(_EMPTY, index)
        elif index in (self._subtotals or ()):
            self._count(_SUBTOTAL, index)
        elif width > 1 and row in map(self._head.get, (self.header.first, self.header.last)):
            self._count(_REPEAT, index)
        elif len(row) == width:
            return row
        elif text.startswith("# "):
            self._count(_COMMENT, index)
        elif len(row) < width:
            self._count(_SHORT, index)
            return row + [""] * (width - len(row))
        elif not filled(row[width:]):
            return row[:width]
        else:
            first = self.header.first
            model = f"the header on {self._grid.place(first)}" if first >= 0 else "the first row"
            raise InputError(
                f"{self._grid.label}, {self._grid.place(index)} has {len(row)} cells, but "
                f"{model} has {width}. Put quotes around any value that holds the separator, and "
                "keep one table to a file."
            )
        return None

    def _count(self, what: str, index: int) -> None:
        first, count = self._odd_rows.get(what, (index, 0))
        self._odd_rows[what] = first, count + 1

    def _check_header(self) -> None:
        if self.header.doubt:
            where = f"{self._grid.label}, {self._grid.place(self.header.first)}"
            raise InputError(
                f"{where} should name the columns, but {self.header.doubt}. "
                "Pass --no-header if it is data, or --header if it is the names."
            )

    def _check_formulas(self, places: Collection[int], footer: list[list[str]]) -> None:
        """A formula without a result would become null. One in a title or a total does no harm."""
        for (index, place), cell in self._grid.uncalculated.items():
            is_in_footer = footer and index >= (self._end or 0)
            if place in places and index > self.header.last and not is_in_footer:
                raise InputError(
                    f"{self._grid.label}: the formula in {cell} has no stored result. Open the "
                    "file in a spreadsheet program and save it, or --exclude the column "
                    f"{show(self.names[place])}."
                )

    def _locate(self, name: str, value: str) -> str:
        place, rows = self.names.index(name), enumerate(self._body(None), self.header.last + 1)
        found = (
            index for index, row in rows if place < len(row) and plain_text(row[place]) == value
        )
        return self._grid.place(next(found))

    def _remarks(
        self, wanted: Sequence[str], kept: list[str], footer: list[list[str]]
    ) -> list[str]:
        place, header = self._grid.place, self.header

        def skipped(rows: list[list[str]], where: str) -> str:
            # Any cell could belong to a column that is left out, or to a secret.
            cells = [tidy(row[filled(row)[0]]) for row in rows if wanted == self.names]
            quoted = [show(cell) for cell in cells if all(may_quote(n, cell) for n in wanted)]
            starts = f": {clip(', '.join(quoted), 400)}" if quoted else ""
            return f"skipped {counted(len(rows), 'row')} {where}{starts}"

        remarks = [f"the columns are {clip(', '.join(kept), 400)}"]
        if header.first < 0 and self._has_header is None:
            remarks.append(
                "there is no header, since the first row has values like those below; "
                "if it is the names, add it again with --force --header"
            )
        elif self._has_header is None:
            remarks[0] += (
                f"; if {place(header.first)} is data, add it again with --force --no-header"
            )
        if titles := [row for index, row in self._head.items() if index < header.first]:
            remarks.append(skipped(titles, f"above the header on {place(header.first)}"))
        if header.last > header.first:
            remarks.append(f"joined {place(header.first)} and {place(header.last)} as the header")
        headings = dict(zip(self.names, map(tidy, header.headings), strict=True))
        if header.first >= 0 and (renamed := [name for name in kept if name != headings[name]]):
            remarks.append(f"named blank or repeated headings {clip(listing(renamed), 400)}")
        if empty := len(wanted) - len(kept):
            remarks.append(f"skipped {counted(empty, 'empty column')} with no heading")
        for what, (first, count) in self._odd_rows.items():
            remarks.append(
                f"{what.format(counted(count, 'row'))}, {'first ' * (count > 1)}on {place(first)}"
            )
        if footer and self._end:
            remarks.append(skipped(footer, f"of totals or notes, from {place(self._end)} on"))
        return remarks
