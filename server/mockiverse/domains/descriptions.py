"""Reads BIRD's `database_description` folder: a CSV file for each table, a row for each column."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from mockiverse.core.files import read_text
from mockiverse.core.names import clip, words

SURPLUS = "..."
_HEADER = re.compile(r"^.*original[ _]column[ _]name.*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Described:
    phrase: str | None
    description: str | None


def read_descriptions(database: Path, notes: list[str]) -> dict[tuple[str, str], Described]:
    """What the folder beside a database says, by lower-case table and column name."""
    described = {}
    for path in sorted((database.parent / "database_description").glob("*")):
        if path.suffix.lower() != ".csv" or path.name.startswith("."):
            continue
        try:
            rows = csv_rows(read_text(path), _HEADER, "original_column_name")
        except (OSError, csv.Error) as error:
            notes.append(f"Skipped the descriptions in {path.name}: {error}.")
            continue
        for row in rows:
            if column := row.get("original_column_name"):
                described[path.stem.strip().lower(), column.lower()] = _describe(row)
    return described


def csv_rows(text: str, header_line: re.Pattern[str], needed: str) -> list[dict[str, str]]:
    """The rows under the header, by heading. Cells past the last heading are under `SURPLUS`."""
    header = header_line.search(text)
    if header is None:
        raise csv.Error(f"it has no {needed} heading")
    delimiter = max(",;\t|", key=header.group().count)
    lines = io.StringIO(text[header.start() :])
    headings, *rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    names = ["_".join(words(heading)) for heading in headings]
    return [
        {name: cell.strip() for name, cell in zip(names, row, strict=False)}
        | {SURPLUS: "".join(row[len(names) :]).strip()}
        for row in rows
    ]


def _describe(row: dict[str, str]) -> Described:
    phrase = words(row.get("column_name", ""))
    # What follows this marker is advice on BIRD's questions, not on the values.
    values = re.split(r"common ?sense \w+:?", row.get("value_description", ""), flags=re.I)[0]
    sentences = [
        "; ".join(" ".join(line.split()) for line in part.splitlines() if line.strip())
        for part in (row.get("column_description", ""), values)
    ]
    text = " ".join(f"{s[0].upper()}{s[1:].rstrip('.')}." for s in sentences if s)
    return Described(" ".join(phrase) if 0 < len(phrase) <= 4 else None, clip(text, 300) or None)
