"""Reads a user's questions from CSV or JSON, as records of named fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from mockiverse.core.csv_files import SURPLUS, read_rows
from mockiverse.core.errors import InputError
from mockiverse.core.files import JSON_LINES_SUFFIXES
from mockiverse.core.names import listing, words
from mockiverse.core.text_files import TextFile, bare_json

Spellings = Mapping[str, tuple[str, ...]]
"""For each field that a question needs, the names that it may go by, in snake case."""


@dataclass(frozen=True)
class QuestionRecord:
    """One row or object of a file of questions."""

    place: str
    fields: Mapping[str, Any]
    """By their names in snake case."""
    flaw: str | None = None


def read_records(
    path: Path, needed: Spellings, most_bytes: int, encoding: str | None, notes: list[str]
) -> list[QuestionRecord]:
    if not path.is_file():
        raise InputError(f"There is no file {path} to take questions from.")
    if path.stat().st_size > most_bytes:
        limit = f"{most_bytes:,} bytes"
        raise InputError(f"{path} is over the limit of {limit}. Split it into several files.")
    file = TextFile(path, encoding)
    text = file.read(notes)
    is_json = path.suffix.lower() in (".json", *JSON_LINES_SUFFIXES)
    entries = _from_json(path, bare_json(text)) if is_json else _from_csv(file, needed)
    if not entries:
        raise InputError(f"{path} has no questions.")
    return entries


def _from_csv(file: TextFile, needed: Spellings) -> list[QuestionRecord]:
    rows = read_rows(file, lambda names: all({*s} & {*names} for s in needed.values()))
    if rows is None:
        raise InputError(f"{file.label} needs a header with the columns {listing(list(needed))}.")
    crowded = "It has more cells than the header. Put quotes around a cell that has the separator."
    return [
        QuestionRecord(f"Line {number}", row, crowded if row[SURPLUS] else None)
        for number, row in rows.items()
    ]


def _from_json(path: Path, text: str) -> list[QuestionRecord]:
    try:
        whole = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        lines = {n: line for n, line in enumerate(text.split("\n"), start=1) if line.strip()}
        entries = [_from_line(f"Line {number}", line) for number, line in lines.items()]
        if path.suffix.lower() == ".json" and entries and entries[0].flaw:
            raise InputError(f"{path}, line {error.lineno} is not JSON: {error.msg}.") from None
        return entries
    if isinstance(whole, dict) and not {*_record("", whole).fields} & {"question", "query"}:
        whole = next((value for value in whole.values() if isinstance(value, list)), whole)
    items = whole if isinstance(whole, list) else [whole]
    return [_record(f"Item {number}", item) for number, item in enumerate(items, start=1)]


def _from_line(place: str, line: str) -> QuestionRecord:
    try:
        return _record(place, orjson.loads(line))
    except orjson.JSONDecodeError as error:
        return QuestionRecord(
            place, {}, f"It is not JSON: {error.msg}. Put one object on each line."
        )


def _record(place: str, item: Any) -> QuestionRecord:
    if not isinstance(item, dict):
        return QuestionRecord(place, {}, "It is not an object with a question.")
    return QuestionRecord(place, {"_".join(words(key)): value for key, value in item.items()})
