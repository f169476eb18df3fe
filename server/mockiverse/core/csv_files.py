"""Reads a small CSV file of text, whatever its separator and whatever stands above its header."""

import csv
import io
from collections.abc import Callable

from mockiverse.core.names import words

Row = dict[str, str]
_SURPLUS = ""


def read_rows(text: str, is_header: Callable[[list[str]], bool]) -> dict[int, Row] | None:
    """The rows that are not empty, by the line on which each starts; None if there is no header.

    Headings are in snake case. A row's cells beyond the last heading are under the empty one.
    """
    lines = list(io.StringIO(text))
    for above, line in enumerate(lines):
        for delimiter in sorted(",;\t|", key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = ["_".join(words(cell)) for cell in cells]
            if is_header(names):
                return _rows(lines, above + 1, delimiter, names)
    return None


def _rows(lines: list[str], above: int, delimiter: str, names: list[str]) -> dict[int, Row]:
    reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
    rows, number = {}, above + 1
    for cells in ([cell.strip() for cell in row] for row in reader):
        if len(spanned := lines[number - 1 : above + reader.line_num]) > 1:
            _check_closed(spanned, delimiter, number)
        if any(cells):
            surplus = {_SURPLUS: " ".join(cells[len(names) :]).strip()}
            rows[number] = dict(zip(names, cells, strict=False)) | surplus
        number = above + reader.line_num + 1
    return rows


def _check_closed(lines: list[str], delimiter: str, number: int) -> None:
    """A stray quote does no harm within a line, but one left open swallows the rows below."""
    try:
        next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise csv.Error(f"a cell that starts on line {number} does not end") from None
