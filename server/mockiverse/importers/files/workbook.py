"""Reads the sheets of a workbook as rows of text."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from lxml import etree
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mockiverse.core.errors import InputError
from mockiverse.domains.spec import Reading
from mockiverse.importers.files.grid import Grid, GridReader
from mockiverse.importers.files.reader import FileReader, Unreadable
from mockiverse.importers.files.sheet_details import SheetDetails, WorkbookDetails
from mockiverse.importers.sources.selection import matched
from mockiverse.importers.sources.storable import storable
from mockiverse.importers.sources.table import Report

_DAMAGE = (CalamineError, BadZipFile, KeyError, StopIteration, etree.XMLSyntaxError)


def open_workbook(
    path: Path, label: str, reading: Reading, stack: ExitStack, notes: list[str], report: Report
) -> dict[str, FileReader]:
    try:
        book = stack.enter_context(CalamineWorkbook.from_path(path))
        is_xlsx = path.suffix.lower() in (".xlsx", ".xlsm") and is_zipfile(path)
        extras = WorkbookDetails(stack.enter_context(ZipFile(path))) if is_xlsx else None
    except _DAMAGE as error:
        raise _unreadable(label, error) from None
    readers: dict[str, FileReader] = {}
    for sheet in book.sheets_metadata:
        place = f"{label}, sheet {sheet.name}"
        is_named = any(matched(pattern, [sheet.name]) for pattern in reading.tables)
        if sheet.visible != SheetVisibleEnum.Visible and not is_named:
            notes.append(f"Skipped {place}, which is hidden. `--table` can name it.")
        elif sheet.typ != SheetTypeEnum.WorkSheet:
            notes.append(f"Skipped {place}, which has no cells.")
        else:
            report(f"Reading {place}")
            try:
                details = extras.of(sheet.name) if extras else SheetDetails()
                cells = _Sheet(book.get_sheet_by_name(sheet.name), details)
                readers[sheet.name] = cells.reader(place, reading, report)
            except _DAMAGE as error:
                readers[sheet.name] = Unreadable(_unreadable(place, error))
            if not readers[sheet.name].names:
                notes.append(f"Skipped {place}, which is empty.")
    return readers


def _unreadable(label: str, error: Exception) -> InputError:
    if isinstance(error, PasswordError):
        return InputError(f"{label} has a password. Save a copy without one.")
    return InputError(
        f"{label} cannot be read as a workbook: {error}. Save it again from a spreadsheet program."
    )


class _Sheet:
    def __init__(self, sheet: CalamineSheet, details: SheetDetails) -> None:
        self._sheet, self._details = sheet, details
        self._fractions: set[int] = set()
        self._merged_upwards: dict[int, list[int]] = defaultdict(list)
        """By row, the columns whose cell is part of the one above."""

    def reader(self, label: str, reading: Reading, report: Report) -> GridReader:
        remarks = list(self._details.remarks)
        grid = Grid(
            label, self._sheet.name, self._rows, lambda index: f"row {index + 1}", remarks.copy
        )
        grid.stored_as_numbers = self._fractions
        reader = GridReader(grid, reading.header, report)
        if not (reader.names and self._sheet.start):
            return reader
        first_column = self._sheet.start[1]
        grid.uncalculated = {
            (row, column - first_column): name
            for (row, column), name in self._details.uncalculated.items()
        }
        for (top, left), (bottom, _) in self._sheet.merged_cell_ranges or []:
            place = left - first_column
            if top > reader.header.last and place in range(len(reader.names)):
                for index in range(top + 1, bottom + 1):
                    self._merged_upwards[index].append(place)
        if self._merged_upwards:
            remarks.append("repeated the value of each merged cell in all its rows")
        return reader

    def _rows(self) -> Iterator[list[str]]:
        above: list[str] = []
        for index, cells in enumerate(self._sheet.iter_rows() if self._sheet.start else []):
            row = [self._text(place, cell) for place, cell in enumerate(cells)]
            for column, text in self._details.texts.get(index, {}).items():
                if self._sheet.start and (place := column - self._sheet.start[1]) in range(
                    len(row)
                ):
                    row[place] = text
            for place in self._merged_upwards.get(index, ()):
                row[place] = above[place]
            yield (above := row)

    def _text(self, place: int, cell: object) -> str:
        if isinstance(cell, str):
            return cell
        if isinstance(cell, bool):
            return str(cell).upper()
        if isinstance(cell, float):
            if cell.is_integer() and abs(cell) <= 2**53:
                return str(int(cell))
            self._fractions.add(place)
        return str(storable(cell))
