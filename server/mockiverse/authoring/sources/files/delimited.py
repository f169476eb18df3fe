"""Splits a CSV or TSV file into cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from mockiverse.authoring.sources.files.grid import Grid
from mockiverse.authoring.sources.files.numbers import is_number
from mockiverse.authoring.sources.files.text import SAVE_AS_UTF8, TextFile
from mockiverse.core.errors import InputError
from mockiverse.core.limits import CELL_CHARACTERS

# Where two fit alike, the first is the less likely to be part of a value.
_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
_DECLARATION = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_SAMPLE_LINES = 200


def open_delimited(path: Path, label: str) -> Grid:
    csv.field_size_limit(CELL_CHARACTERS)
    file = TextFile(path, label)
    with file.lines() as lines:
        sample = list(islice(lines, _SAMPLE_LINES))
    if sample and "\0" in sample[0]:
        raise InputError(
            f"{label} is not text, or is UTF-16 with no byte-order mark. If it is a workbook, "
            f"give it that ending. Otherwise: {SAVE_AS_UTF8}"
        )
    declared = _DECLARATION.fullmatch(sample[0]) if sample else None
    sample = [line for line in sample[bool(declared) :] if line.strip()]
    separator = declared[1] if declared else _separator(sample)
    split = [line for line in sample if separator in line]
    cells = _Cells(
        file,
        label,
        separator,
        skipped=int(bool(declared)),
        space_before=bool(split) and all(f"{separator} " in line for line in split[:20]),
        space_after=bool(split) and all(line.rstrip("\r\n").endswith(" ") for line in split),
    )
    remarks = list(file.remarks)
    # Many programs write tabs with no quoting, so that a quote is a character like any other.
    if separator == "\t" and split and '"' not in split[0]:
        try:
            deque(cells.rows(), maxlen=0)
        except InputError:
            cells = replace(cells, is_quoted=False)
            remarks.append("kept every quotation mark, since they do not enclose whole cells")
    return Grid(label, cells.rows, cells.place, separator == ",", remarks)


def _separator(sample: list[str]) -> str:
    best = max(_SEPARATORS, key=lambda separator: _evenness(sample, separator))
    return best if _evenness(sample, best) else _ONE_COLUMN


def _evenness(sample: list[str], separator: str) -> int:
    """The most rows in a run that it splits into as many cells each."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    if len(rows[0]) == 1:
        # Under a title; or else one column, some of whose values have this character.
        below = len(rows) - rows.index(split[0])
        if len(split) < max(2, below / 2) or all(is_number(separator.join(r)) for r in split):
            return 0
    return max(len(list(run)) for width, run in groupby(map(len, rows)) if width > 1)


@dataclass(frozen=True)
class _Cells:
    file: TextFile
    label: str
    separator: str
    skipped: int
    space_before: bool
    space_after: bool
    is_quoted: bool = True

    def rows(self) -> Iterator[list[str]]:
        try:
            with self._reader() as reader:
                yield from reader
        except csv.Error as error:
            problem = (
                f"a cell has over {CELL_CHARACTERS:,} characters, or its quote is never closed."
                if "field limit" in str(error)
                else 'a quoted cell is not closed where it ends. Inside one, write a quote as "".'
            )
            raise InputError(f"{self.label}, {self.place(None)}: {problem}") from None

    def place(self, index: int | None) -> str:
        """Where a row starts, or else the row that cannot be read. A row may take several lines."""
        lines = 0
        with self._reader() as reader, suppress(csv.Error):
            for _ in islice(reader, index):
                lines = reader.line_num
        return f"line {self.skipped + lines + 1}"

    @contextmanager
    def _reader(self) -> Iterator[Any]:
        with self.file.lines() as file:
            lines: Iterable[str] = islice(file, self.skipped, None)
            if self.space_after:
                lines = (re.sub(r" ([\r\n]*)\Z", r"\1", line) for line in lines)
            yield csv.reader(
                lines,
                delimiter=self.separator,
                skipinitialspace=self.space_before,
                quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
                strict=True,
            )
