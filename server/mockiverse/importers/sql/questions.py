"""Reads questions with their SQL, and takes those that are about this database."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePosixPath

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing, slug
from mockiverse.core.sqlite import sql_tokens, unquote
from mockiverse.domains.domain import Domain
from mockiverse.importers.questions.files import QuestionRecord, read_records

_NEEDED = {
    "question": ("question", "questions", "question_text", "prompt", "utterance"),
    "SQL": ("sql", "query", "sql_query", "gold_sql", "statement"),
}


@dataclass(frozen=True)
class Question:
    """One question from the user's file, with its SQL."""

    number: int
    """Its place among the file's questions, counting from 1."""
    text: str
    sql: str
    evidence: str
    database: str
    flaw: str | None

    @property
    def asked(self) -> str:
        return f"{self.text}\nHint: {self.evidence}" if self.evidence else self.text


def read_questions(path: Path, encoding: str | None, notes: list[str]) -> list[Question]:
    records = read_records(path, _NEEDED, limits.QUESTION_FILE_BYTES, encoding, notes)
    questions = [_question(number, record) for number, record in enumerate(records, start=1)]
    if all(question.flaw for question in questions):
        first = f"{records[0].place}: {questions[0].flaw}"
        raise InputError(f"{path} has no question with its SQL. {first}")
    return questions


def questions_for(
    domain: Domain, questions: list[Question], path: Path, notes: list[str]
) -> list[Question]:
    """The questions for this domain. BIRD's and Spider's files cover many databases."""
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


def _question(number: int, record: QuestionRecord) -> Question:
    def first(*names: str) -> str:
        # Only text counts: Spider's `sql` is a parse of its `query`.
        texts = (value for value in map(record.fields.get, names) if isinstance(value, str))
        return next(filter(None, map(str.strip, texts)), "")

    given = {field: first(*spellings) for field, spellings in _NEEDED.items()}
    lack = next((f"It has no {field}." for field, text in given.items() if not text), None)
    evidence, database = first("evidence", "hint"), first("db_id")
    return Question(
        number, given["question"], given["SQL"], evidence, database, record.flaw or lack
    )


def _our_database(path: Path, by_database: dict[str, list[Question]], domain: Domain) -> str:
    """The `db_id` that matches the source's or the domain's name, or else its tables."""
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
    return {name for lead, name in pairwise(tokens) if lead in ("from", "join") and name != "("}
