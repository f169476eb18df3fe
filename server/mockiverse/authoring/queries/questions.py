"""Reads questions with their SQL: BIRD's or Spider's JSON, JSON Lines, or a CSV file."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.core.names import clip, listing, slug, words
from mockiverse.core.sqlite import sql_tokens, unquote
from mockiverse.domains.descriptions import SURPLUS, csv_rows
from mockiverse.domains.domain import Domain

_QUESTION = ("question", "questions", "question_text", "prompt", "utterance")
_SQL = ("sql", "query", "sql_query", "gold_sql", "statement")
_EVIDENCE = ("evidence", "hint")


def _has_cell(names: tuple[str, ...]) -> str:
    either = "|".join(name.replace("_", "[ _-]?") for name in names)
    return rf'(?=(?:.*[,;\t|])?[ "]*(?:{either})[^\w,;\t|\n]*(?:[,;\t|]|$))'


_HEADER = re.compile(f"^{_has_cell(_QUESTION)}{_has_cell(_SQL)}.*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Question:
    number: int
    """Its place in the file, counting from 1."""
    text: str
    sql: str
    evidence: str
    database: str
    is_ragged: bool

    @property
    def asked(self) -> str:
        return f"{self.text}\nHint: {self.evidence}" if self.evidence else self.text

    @property
    def flaw(self) -> str | None:
        if self.is_ragged:
            return "its row has more cells than the header; put its question and SQL in quotes"
        return "it has no question" if not self.text else None if self.sql else "it has no SQL"


def read_questions(path: Path, domain: Domain, notes: list[str]) -> list[Question]:
    questions = [_question(n, record) for n, record in enumerate(_records(path), start=1)]
    if not any(question.text and question.sql for question in questions):
        raise InputError(f"{path} has no question with its SQL. Each needs `question` and `SQL`.")
    by_database = defaultdict(list)
    for question in questions:
        by_database[question.database].append(question)
    by_database.pop("", None)
    if len(by_database) > 1:
        ours = _our_database(path, by_database, domain)
        taken = [question for question in questions if question.database in (ours, "")]
        notes.append(
            f"{path.name} has questions for {len(by_database):,} databases. Took the "
            f"{len(taken):,} for {ours}, and left the other {len(questions) - len(taken):,}."
        )
        questions = taken
    if len(questions) > limits.IMPORTED_QUESTIONS:
        raise InputError(f"{path} has over {limits.IMPORTED_QUESTIONS:,} questions. Take fewer.")
    return questions


def _records(path: Path) -> list[Any]:
    if not path.is_file():
        raise InputError(f"There is no file {path}. --queries takes a JSON or CSV file.")
    if path.stat().st_size > limits.QUESTION_FILE_BYTES:
        raise InputError(f"{path} is over {limits.QUESTION_FILE_BYTES:,} bytes. Split it.")
    text = read_text(path)
    if path.suffix.lower() not in (".csv", ".tsv") and text.lstrip()[:1] in ("[", "{"):
        return _json_records(path, text)
    try:
        return [row for row in csv_rows(text, _HEADER, "`question` and `SQL`") if any(row.values())]
    except csv.Error as error:
        raise InputError(f"{path} is not JSON, and cannot be read as CSV: {error}.") from None


def _json_records(path: Path, text: str) -> list[Any]:
    lines = {n: line for n, line in enumerate(text.split("\n")) if line.strip()}
    first = next(iter(lines.values())).strip()
    is_by_line = first.startswith("{") and first.endswith("}")
    records = []
    for before, part in (lines if is_by_line else {0: text}).items():
        try:
            found = orjson.loads(part)
        except orjson.JSONDecodeError as error:
            place = f"{path}, line {before + error.lineno}"
            raise InputError(f"{place}: not valid JSON: {error.msg}.") from None
        if isinstance(found, dict) and len(found) == 1:  # as in {"questions": [...]}
            (inner,) = found.values()
            found = inner if isinstance(inner, list) else found
        records += found if isinstance(found, list) else [found]
    return records


def _question(number: int, record: Any) -> Question:
    items = record.items() if isinstance(record, dict) else ()
    # Only text counts: Spider's `sql` is a parse of its `query`.
    fields = {"_".join(words(key)): v.strip() for key, v in items if isinstance(v, str)}

    def first(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "")

    is_ragged = bool(items and record.get(SURPLUS))
    text, sql, evidence = first(*_QUESTION), first(*_SQL), first(*_EVIDENCE)
    return Question(number, text, sql, evidence, first("db_id"), is_ragged)


def _our_database(path: Path, by_database: dict[str, list[Question]], domain: Domain) -> str:
    """The one that the source or the domain is named after, or else whose tables these are."""
    for name in (PurePosixPath(domain.file.spec.source or "").stem, domain.name):
        for database in by_database:
            if slug(database) == slug(name):
                return database
    tables = {name.lower() for name in domain.schema().tables}
    fitting = [
        database
        for database, questions in by_database.items()
        if sum(_tables_in(question.sql) <= tables for question in questions) > len(questions) / 2
    ]
    if len(fitting) != 1:
        names = clip(listing(fitting or list(by_database)), 300)
        raise InputError(
            f"{path} has questions for several databases: {names}. Name the domain after the "
            "db_id of this one."
        )
    return fitting[0]


def _tables_in(sql: str) -> set[str]:
    tokens = [unquote(token).lower() for token in sql_tokens(sql) if token.strip()]
    pairs = zip(tokens, tokens[1:], strict=False)
    return {name for lead, name in pairs if lead in ("from", "join") and name != "("}
