"""Reads the parts of an xlsx file that python-calamine silently ignores."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

_ZERO_PADDED = re.compile(r"00+(\\?[- ]0+)*")
_IS_ODD = re.compile(rb't="e"|</(\w+:)?f>\s*(<(\w+:)?v\s*/>|<(\w+:)?v></|</)')
_LEFT_OUT = {"comments": "comments", "threadedComment": "comments", "drawing": "charts and shapes"}


@dataclass
class SheetDetails:
    """What a sheet shows, beyond its stored values."""

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row and column, from 0: an error, or a number that is shown with leading zeros."""
    remarks: list[str] = field(default_factory=list)
    uncalculated: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the name of each cell whose formula has no stored result."""


class WorkbookDetails:
    """The parts of an xlsx file, as ECMA-376 names them."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        book = next(part for kind, part, _ in self._links("") if kind == "officeDocument")
        links = list(self._links(book))
        parts = {name: part for _, part, name in links}
        self._sheets = {
            sheet.get("name"): parts.get(next(v for k, v in sheet.items() if k.endswith("}id")))
            for sheet in self._tree(book).iterfind("{*}sheets/{*}sheet")
        }
        styles = next((part for kind, part, _ in links if kind == "styles"), None)
        self._paddings = self._read_paddings(styles) if styles else {}

    def of(self, sheet: str) -> SheetDetails:
        details = SheetDetails()
        if not (part := self._sheets.get(sheet)):
            return details
        kinds = dict.fromkeys(_LEFT_OUT[k] for k, _, _ in self._links(part) if k in _LEFT_OUT)
        details.remarks += [f"left out its {kind}, which are not cells" for kind in kinds]
        data = self._archive.read(part)
        if self._paddings or _IS_ODD.search(data):
            self._read_cells(data, details)
        return details

    def _read_cells(self, data: bytes, details: SheetDetails) -> None:
        for _, cell in etree.iterparse(BytesIO(data), tag="{*}c", resolve_entities=False):
            kind, value, place = cell.get("t", "n"), cell.findtext("{*}v"), cell.get("r")
            padding = self._paddings.get(cell.get("s", "")) if kind == "n" else None
            if place and value and (kind == "e" or (padding and value.isdigit())):
                row, column = _position(place)
                text = _padded(value, padding) if padding else value
                details.texts.setdefault(row, {})[column] = text
            elif place and not value and kind != "str" and cell.find("{*}f") is not None:
                details.uncalculated[_position(place)] = place
            cell.clear()

    def _read_paddings(self, part: str) -> dict[str, str]:
        """By cell style, the number formats that pad with zeros, such as 00000."""
        styles = self._tree(part)
        codes = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iter("{*}numFmt")}
        used = (codes.get(xf.get("numFmtId"), "") for xf in styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(n): code for n, code in enumerate(used) if _ZERO_PADDED.fullmatch(code)}

    def _links(self, part: str) -> Iterator[tuple[str, str, str | None]]:
        """The kind, the target and the id of each of a part's relationships."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        for link in self._tree(listing) if listing in self._archive.NameToInfo else ():
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            yield link.get("Type", "").rpartition("/")[2], target.lstrip("/"), link.get("Id")

    def _tree(self, part: str) -> etree._Element:
        return etree.fromstring(self._archive.read(part), etree.XMLParser(resolve_entities=False))


def _position(reference: str) -> tuple[int, int]:
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]) - 1, column - 1


def _padded(digits: str, code: str) -> str:
    left = list(digits.zfill(code.count("0")))
    shown = [left.pop() if sign == "0" else sign for sign in reversed(code.replace("\\", ""))]
    return "".join([*left, *reversed(shown)])
