"""Splits a document into passages, small enough that ten fit in one result."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject
from mockiverse.documents.corpus import Document

PASSAGE_CHARACTERS = 1_300

# Where to cut, best first: before a heading, between paragraphs, rows, sentences, lines and words.
_BREAKS = [re.compile(p) for p in (r"\n(?=#)", r"\n\s*\n", r"\|\n", r"[.!?]\s|。", r"\n", r"\s")]
_TABLE = re.compile(r"^(\|.{0,400}\n\|[ :|]*-[-:| ]{0,200}\n)((?:\|.*\n?)+)", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """A part of a document, and the unit that a search returns."""

    id: str
    text: str
    metadata: JsonObject

    @property
    def with_title(self) -> str:
        """A passage is about its document's subject, even where it does not repeat it."""
        return f"{self.metadata.get('title', '')}\n{self.text}"


def passages_of(document: Document) -> Iterator[Passage]:
    title = {"title": clip(document.title, 200)} if document.title else {}
    metadata = document.metadata | title | {"doc_id": document.id}
    for number, text in enumerate(split(document.text or document.title)):
        yield Passage(f"{document.id}_{number}", text, metadata)


def split(text: str) -> Iterator[str]:
    start, tables = 0, _TABLE.finditer(text)
    table = next(tables, None)
    while (left := len(text) - start) > 0:
        while table and table.end() <= start:
            table = next(tables, None)
        # A table's rows mean little without its header.
        header = table[1] if table and table.start(2) <= start else ""
        end, room = len(text), PASSAGE_CHARACTERS - len(header)
        if left > room:
            # Parts of similar size, so that the last is not tiny.
            ideal = left // math.ceil(left / room)
            end = start + _cut(text[start : start + room], ideal)
        if passage := text[start:end].strip():
            yield header + passage
        start = end


def _cut(window: str, ideal: int) -> int:
    for pattern in _BREAKS:
        places = [match.end() for match in pattern.finditer(window, ideal // 2)]
        if places:
            return min(places, key=lambda place: abs(place - ideal))
    return ideal
