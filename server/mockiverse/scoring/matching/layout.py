"""The parts of a piece of prose: its statements, its asides and what it stresses."""

import re
from bisect import bisect_right
from collections.abc import Iterable

_BULLET = re.compile(r"^[ \t]*(?:[-*+]|\d{1,3}[.)])[ \t]+(?=\S)", re.MULTILINE)
_HEADING = re.compile(r"^#{1,3}[ \t]+(?:\d{1,3}[.)] )?|^\|(?=.*\n\|[ :]*--)", re.MULTILINE)
_NUMBERED_TABLE = re.compile(r"^\| ?(?:#|no\.?|rank|place) ?\|", re.IGNORECASE | re.MULTILINE)
_ROW_NUMBER = re.compile(r"^\| ?\d{1,3} ?\|", re.MULTILINE)
_BREAK = re.compile(r"(?<=[.!?])[*\"')]*[ \t]+(?=[*\"'(]*[A-Z\0])|\s*\n\s*")
_BOLD = re.compile(r"\*\*[^*\n]{1,200}\*\*|\\boxed\{[^{}]{1,200}\}")
_BRACKETS = re.compile(r"(?<=\S)[ ]{0,3}\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\)")
REACH = 60
"""How many characters on either side of a value are read for cues."""
ITEM = "\1"
"""Stands where a list's bullet or number was."""


def without_bullets(text: str) -> str:
    """A list's numbers are no values, and headings are no items."""
    if _NUMBERED_TABLE.search(text):
        text = _ROW_NUMBER.sub("|", text)
    return _BULLET.sub(ITEM, _HEADING.sub("", text))


class Spans:
    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self._spans = list(spans)

    def around(self, place: int) -> tuple[int, int] | None:
        index = bisect_right(self._spans, place, key=lambda span: span[0]) - 1
        return self._spans[index] if index >= 0 and place < self._spans[index][1] else None


class Layout:
    def __init__(self, masked: str) -> None:
        """`masked` has nulls for its values, whose own stops and brackets part nothing."""
        self.bold = Spans(found.span() for found in _BOLD.finditer(masked))
        self.brackets = Spans(found.span() for found in _BRACKETS.finditer(masked))
        sentences, statements, start = [], [(0, 0)], 0
        for end, following in [
            *(found.span() for found in _BREAK.finditer(masked)),
            (len(masked), 0),
        ]:
            if not self.brackets.around(end):
                sentences.append((start, end))
                # A list or a table is one statement with the line that introduces it.
                opening = masked[max(statements[-1][1] - 4, 0) : statements[-1][1]]
                if masked[start : start + 1] in (ITEM, "|") or opening.rstrip("*").endswith(":"):
                    statements[-1] = (statements[-1][0], end)
                else:
                    statements.append((start, end))
                start = following
        self.sentences, self.statements = Spans(sentences), Spans(statements)
