"""Splits a CSV or TSV file into cells, whatever its encoding and separator."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.limits import CELL_CHARACTERS
from mockiverse.core.names import words
from mockiverse.core.text_files import TextFile

Row = dict[str, str]
IsHeader = Callable[[list[str]], bool]
"""Takes a row's cells in snake case."""

SURPLUS = ""
# In a tie the earlier separator wins, since it is less likely to be part of a value.
_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
_DECLARATION = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_NUMBER_WITH_COMMAS = re.compile(r"[^\d,]{0,5}\d[\d.\s'’]*(,\d[\d.]*)+[^\d,]{0,5}")
# A Markdown code fence, from a table copied out of a chat, or the DOS end-of-file character.
_NOT_A_ROW = re.compile(r"(```\w*|\x1a)\s*")
_SAMPLE_LINES = 200
_BATCH_ROWS = 200


class CsvFile:
    """The rows of a file. A caller that knows the headings finds the separator by them."""

    def __init__(self, file: TextFile, is_header: IsHeader | None = None) -> None:
        csv.field_size_limit(CELL_CHARACTERS)
        self._file = file
        with file.lines() as lines:
            sample = list(islice(lines, _SAMPLE_LINES))
        if sample and "\0" in sample[0]:
            raise InputError(f"{file.label} is not text. Save it as UTF-8.")
        declared = _DECLARATION.fullmatch(sample[0]) if sample else None
        self._skipped = int(bool(declared))
        sample = [line for line in sample[self._skipped :] if line.strip()]
        self.separator = declared[1] if declared else _separator(sample, is_header)
        split = [line for line in sample if self.separator in line]
        self._space_before = bool(is_header) or (
            bool(split) and all(f"{self.separator} " in line for line in split[:20])
        )
        self._space_after = bool(split) and all(s.rstrip("\r\n").endswith(" ") for s in split)
        self._is_quoted = True
        self._stray_quotes: int | None = None
        # Many programs write tabs with no quoting, so that a quote is a character like any other.
        if self.separator == "\t" and split and '"' not in split[0]:
            try:
                deque(self.numbered_rows(), maxlen=0)
            except InputError:
                self._is_quoted = False
            self._is_quoted &= not self._stray_quotes

    def rows(self) -> Iterator[list[str]]:
        """The same rows as `numbered_rows`, read several times faster until one is malformed."""
        done = 0
        if not self._space_after:
            with self._file.lines() as file, suppress(csv.Error):
                reader = self._reader(islice(file, self._skipped, None), self._is_quoted)
                while batch := list(islice(reader, _BATCH_ROWS)):
                    done += len(batch)
                    yield from map(_without_fence, batch) if 1 in map(len, batch) else batch
                return
        yield from (row for _, row in islice(self.numbered_rows(), done, None))

    def numbered_rows(self) -> Iterator[tuple[int, list[str]]]:
        """Every row, with the line on which it starts. A row may take several lines."""
        line = ""

        def remembered(lines: Iterable[str]) -> Iterator[str]:
            nonlocal line
            for line in lines:
                yield re.sub(r" ([\r\n]*)\Z", r"\1", line) if self._space_after else line
            line = ""

        with self._file.lines() as file:
            reader = self._reader(remembered(islice(file, self._skipped, None)), self._is_quoted)
            done = 0
            while True:
                number = self._skipped + done + 1
                try:
                    row = next(reader, None)
                except csv.Error as error:
                    # A stray quote within one line is kept as text. An unclosed quote that takes in
                    # the next line is an error.
                    if reader.line_num > done + 1 or not line or "field limit" in str(error):
                        raise self._unclosed(number, error) from None
                    self._stray_quotes = self._stray_quotes or number
                    row = next(self._reader([line], is_quoted=False))
                if row is None:
                    return
                done = reader.line_num
                yield number, _without_fence(row)

    def place(self, index: int) -> str:
        number, _ = next(islice(self.numbered_rows(), index, None))
        return f"line {number}"

    def remarks(self) -> list[str]:
        """What the user should know, once the rows have been read."""
        remarks = list(self._file.decoding.remarks)
        if not self._is_quoted:
            remarks.append("kept every quotation mark, since they do not enclose whole cells")
        elif self._stray_quotes:
            remarks.append(
                "kept the quotation marks of rows where they do not enclose whole cells, "
                f"first on line {self._stray_quotes}"
            )
        return remarks

    def _reader(self, lines: Iterable[str], is_quoted: bool) -> Any:
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self._space_before,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
            strict=True,
        )

    def _unclosed(self, number: int, error: csv.Error) -> InputError:
        problem = (
            f"a cell has over {CELL_CHARACTERS:,} characters, or its quote is never closed."
            if "field limit" in str(error)
            else 'a quoted cell is not closed where it ends. Inside one, write a quote as "".'
        )
        return InputError(f"{self._file.label}, line {number}: {problem}")


def read_rows(file: TextFile, is_header: IsHeader) -> dict[int, Row] | None:
    """The rows below the header that are not empty, by line; None if there is no header.

    Headings are in snake case. A row's cells beyond the last heading are under `SURPLUS`.
    """
    rows = CsvFile(file, is_header).numbered_rows()
    names = next(filter(is_header, (_headings(cells) for _, cells in rows)), None)
    if names is None:
        return None
    found = {}
    for number, row in rows:
        cells = [cell.replace("\0", "").strip() for cell in row]
        if any(cells) and (len(names) > len(cells) or _headings(cells) != names):
            # Of two columns with one heading, the first counts.
            found[number] = dict(reversed(list(zip(names, cells, strict=False))))
            found[number][SURPLUS] = " ".join(cells[len(names) :]).strip()
    return found


def _without_fence(row: list[str]) -> list[str]:
    return [] if len(row) == 1 and _NOT_A_ROW.fullmatch(row[0]) else row


def _headings(cells: list[str]) -> list[str]:
    return ["_".join(words(cell)) for cell in cells]


def _separator(sample: list[str], is_header: IsHeader | None) -> str:
    for line in sample if is_header else ():
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if is_header and any(is_header(_headings(row)) for row in _split([line], separator)):
                return separator
    best = max(_SEPARATORS, key=lambda separator: _longest_even_run(sample, separator))
    return best if _longest_even_run(sample, best) else _ONE_COLUMN


def _split(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return rows


def _longest_even_run(sample: list[str], separator: str) -> int:
    """The largest number of consecutive rows that this separator splits into equally many cells."""
    rows = _split([line for line in sample if not _NOT_A_ROW.fullmatch(line)], separator)
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    if len(rows[0]) == 1:
        # Either the first line is a title, or the file has one column and some of its values
        # contain this character.
        below = len(rows) - rows.index(split[0])
        are_numbers = all(_NUMBER_WITH_COMMAS.fullmatch(separator.join(row)) for row in split)
        if len(split) < max(2, below / 2) or are_numbers:
            return 0
    return max(len(list(run)) for width, run in groupby(map(len, rows)) if width > 1)
