"""Reads BIRD's `database_description` folder: a CSV file for each table, a row for each column."""

import re
from dataclasses import dataclass
from pathlib import Path

from mockiverse.core.csv_files import read_rows
from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, words
from mockiverse.core.text_files import TextFile


@dataclass(frozen=True)
class Described:
    """A column's phrase and description."""

    phrase: str | None
    description: str | None


def read_descriptions(
    database: Path, notes: list[str], encoding: str | None = None
) -> dict[tuple[str, str], Described]:
    """What the folder beside a database says, by lower-case table and column name."""
    described = {}
    for path in sorted((database.parent / "database_description").glob("*")):
        if path.suffix.lower() != ".csv" or path.name.startswith("."):
            continue
        try:
            rows = read_rows(
                TextFile(path, encoding), lambda names: "original_column_name" in names
            )
            if rows is None:
                raise InputError("it has no original_column_name heading")
        except (OSError, InputError) as error:
            notes.append(f"Skipped the descriptions in {path.name}: {str(error).rstrip('.')}.")
            continue
        for row in rows.values():
            if column := row.get("original_column_name"):
                described[path.stem.strip().lower(), column.lower()] = _describe(row)
    return described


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
