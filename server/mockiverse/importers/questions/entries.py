"""Reads questions about documents, each with its answer and its document."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mockiverse.core import limits
from mockiverse.importers.questions.files import read_records

_SPELLINGS = {
    "question": ("question", "questions", "query"),
    "answer": ("answer", "answers", "expected_answer", "gold_answer", "ground_truth"),
    "document": (
        *("document", "source_document", "document_id", "doc_id", "source_doc", "doc", "source"),
        *("file", "file_name", "filename", "path"),
    ),
}


@dataclass(frozen=True)
class Entry:
    """A question with its answer and its document."""

    place: str
    """Where in the file it is."""
    question: str = ""
    answer: str = ""
    document: str = ""
    flaw: str | None = None


def read_entries(path: Path, encoding: str | None, notes: list[str]) -> list[Entry]:
    records = read_records(path, _SPELLINGS, limits.OWN_QUESTIONS_BYTES, encoding, notes)
    return [Entry(r.place, flaw=r.flaw) if r.flaw else _entry(r.place, r.fields) for r in records]


def _entry(place: str, given: Mapping[str, Any]) -> Entry:
    fields = {}
    for field, spellings in _SPELLINGS.items():
        value = next((given[s] for s in spellings if given.get(s) not in (None, "", [])), "")
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(value, list | dict):
            return Entry(place, flaw=f"Its {field} has several parts. Give one text or number.")
        fields[field] = " ".join(str(value).split())
        if not fields[field]:
            return Entry(place, **fields, flaw=f"It has no {field}. Fill that in.")
    return Entry(place, **fields)
