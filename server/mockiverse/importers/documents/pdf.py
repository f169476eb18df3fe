"""Reads a PDF's text. Headings and tables are inferred from font size and position."""

import logging
import math
import re
import unicodedata
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader

from mockiverse.core.names import clip
from mockiverse.importers.documents.page import (
    NO_EMBEDDED_FILES,
    NO_OCR,
    Page,
    UnreadableError,
    first_heading,
)

_HEADING_SCALE = 1.15
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# The operators that fill or stroke a shape, or draw an image (ISO 32000-1, 8.5.3 and 8.9).
_PAINTS = re.compile(rb"(?:^|\s)(?:[fFBb]\*?|[Ss]|Do|BI|T[jJ])(?:\s|$)")
_BULLET = re.compile("^[•◦▪●\uf0b7\uf0a7] *")

# pypdf warns of each error that it repairs, without naming the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_pdf(path: Path) -> Page:
    with path.open("rb") as file:
        reader = PdfReader(file)
        # Many are encrypted only against editing, with an empty password for reading.
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnreadableError("encrypted; save a copy with no password")
        pages = [_lines(page) for page in reader.pages]
        additions = _additions(reader)
        unread = [n for n, page in enumerate(reader.pages, 1) if _is_unread(page, pages[n - 1])]
        remarks = _remarks(reader, unread)
    if unread and not any(pages) and not additions:
        raise UnreadableError("scanned, with no text; run it through OCR first")
    usage: Counter[float] = Counter()
    for line, size in (line for lines in pages for line in lines):
        usage[size] += len(line)
    body = max(usage, key=usage.__getitem__, default=0)
    larger = sorted((size for size in usage if size > body * _HEADING_SCALE), reverse=True)
    blocks = []
    for lines in pages:
        for size, run in groupby(lines, lambda line: line[1] if line[1] in larger else 0):
            texts = [_BULLET.sub("- ", text) for text, _ in run]
            marks = "#" * min(larger.index(size) + 1, 6) if size else ""
            blocks.append(f"{marks} {' '.join(texts)}" if size else "\n".join(texts))
    blocks += additions
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), "\n\n".join(blocks))
    # The title in a PDF's properties is too often that of its template, or a file's name.
    return Page(first_heading(text), text, remarks=remarks)


def _is_unread(page: PageObject, lines: list[tuple[str, float]]) -> bool:
    """Whether a page has content but no text that can be extracted."""
    text = "".join(line for line, _ in lines)
    if not text:
        contents = page.get_contents()
        return contents is not None and bool(_PAINTS.search(contents.get_data()))
    return sum(unicodedata.category(c) in ("Cc", "Co") or c == "\ufffd" for c in text) * 5 > len(
        text
    )


def _remarks(reader: PdfReader, unread: list[int]) -> list[str]:
    numbers = clip(", ".join(map(str, unread)), 100)
    has_pictures = any(len(p.images) for n, p in enumerate(reader.pages, 1) if n not in unread)
    found = {
        f"these pages have no text that can be read, and need OCR: {numbers}": unread,
        NO_OCR: has_pictures,
        NO_EMBEDDED_FILES: list(reader.attachments),
    }
    return [remark for remark, holds in found.items() if holds]


def _additions(reader: PdfReader) -> list[str]:
    """Form values and annotations, which are not in the pages' own text."""
    fields = [
        f"{field.get('/TU') or name}: {str(field['/V']).removeprefix('/')}"
        for name, field in (reader.get_fields() or {}).items()
        if field.get("/V") not in (None, "", "/Off") and field.get("/FT") != "/Sig"
    ]
    marks = (mark.get_object() for page in reader.pages for mark in page.annotations or ())
    comments = [
        str(mark["/Contents"])
        for mark in marks
        if isinstance(mark, dict) and mark.get("/Contents") and mark.get("/Subtype") != "/Link"
    ]
    sections = {"## Form fields": fields, "## Comments": comments}
    return [line for heading, lines in sections.items() if lines for line in (heading, *lines)]


def _lines(page: PageObject) -> list[tuple[str, float]]:
    """Each line in reading order, with the size of its smallest type; or 0, for a table's row."""
    pieces: list[tuple[str, float]] = []

    def visit(text: str, outer: list[float], inner: list[float], _: Any, size: float) -> None:
        pieces.append((text, round(size * math.hypot(*outer[2:4]) * math.hypot(*inner[2:4]), 1)))

    lines = [" ".join(line.split()) for line in page.extract_text(visitor_text=visit).split("\n")]
    lines = [line for line in lines if line]
    sizes, line, smallest = {}, "", math.inf
    for text, size in [*pieces, ("\n", 0)]:
        for part in text.splitlines(keepends=True):
            line, smallest = line + part, min(smallest, size) if part.strip() else smallest
            if part.endswith("\n"):
                sizes[_squeezed(line)], line, smallest = smallest, "", math.inf
    rows = _table_rows(page, set(map(_squeezed, lines))) if lines else {}
    return [
        (rows[key], 0) if (key := _squeezed(line)) in rows else (line, sizes.get(key, 0))
        for line in lines
    ]


def _table_rows(page: PageObject, lines: set[str]) -> dict[str, str]:
    """Markdown for the lines that have wide gaps. Columns of prose are not one line in `lines`."""
    laid_out = page.extract_text(extraction_mode="layout", layout_mode_space_vertically=False)
    split = [list(_CELL.finditer(line)) for line in laid_out.split("\n") if line.strip()]

    def is_row(cells: list[re.Match[str]]) -> bool:
        is_item = re.fullmatch(r"\W|\w{1,2}[.)]", cells[0][0])
        return len(cells) > 1 and not is_item and _squeezed(cells[0].string) in lines

    rows = {}
    for is_table, run in groupby(split, is_row):
        table = list(run)
        if not is_table or len(table) < 2:
            continue
        widest = max(table, key=len)
        for cells in table:
            row = f"| {' | '.join(_in_columns(cells, widest))} |"
            rule = f"\n|{' --- |' * len(widest)}" if cells is table[0] else ""
            rows[_squeezed(cells[0].string)] = row + rule
    return rows


def _in_columns(cells: list[re.Match[str]], widest: list[re.Match[str]]) -> list[str]:
    """Where a row has empty cells, each of its others goes to the column that is nearest."""
    if len(cells) == len(widest):
        return [cell[0] for cell in cells]
    columns = [""] * len(widest)
    for cell in cells:
        distances = [abs(sum(cell.span()) - sum(other.span())) for other in widest]
        place = distances.index(min(distances))
        columns[place] = f"{columns[place]} {cell[0]}".strip()
    return columns


def _squeezed(line: str) -> str:
    return "".join(line.split())
