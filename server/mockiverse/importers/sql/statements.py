"""Turns a user's SQL into one checked SELECT in SQLite's dialect, and runs it."""

import re
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.guarded_sql import GuardedDatabase
from mockiverse.core.sqlite import Database, literal, sql_tokens, unquote
from mockiverse.core.values import plain
from mockiverse.domains.domain import Domain
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.selection import matched
from mockiverse.importers.sql.determinism import check_deterministic
from mockiverse.importers.sql.dialects import Translator
from mockiverse.importers.sql.parsing import Names, SkipError, parse
from mockiverse.importers.sql.spellings import Spellings
from mockiverse.state.data import DomainData
from mockiverse.tasks.records import Rows
from mockiverse.tools.sql_checks import strictly_quoted

COMPARED_ROWS = 10_000

_MOST_READ_CHARACTERS = 20_000_000


@dataclass(frozen=True)
class CheckedSelect:
    """A SELECT that is safe to run on the copy, with its result."""

    sql: str
    tree: exp.Query
    """Resolved. Its literals know their places in `sql`."""
    columns: list[str]
    rows: Rows
    """The first `COMPARED_ROWS`."""
    is_as_on_source: bool = True
    """False if the source compares numbers or dates as text, and so gives other rows."""


class Statements:
    """Reads, checks and runs the statements for one domain."""

    def __init__(self, domain: Domain, dialect: str, converted: Converted | None = None) -> None:
        self.names = Names(domain.schema())
        self.database = DomainData(domain).guarded()
        self._spellings = Spellings(converted or Converted(), self.names)
        self._excluded = domain.file.spec.reading.exclude
        self._translator = (
            None if dialect == "sqlite" else Translator(domain.database(), self.names, dialect)
        )

    def read(self, given: str) -> CheckedSelect:
        if len(given) > limits.STATEMENT_CHARACTERS:
            raise SkipError(f"its SQL has over {limits.STATEMENT_CHARACTERS:,} characters")
        sql = _tidied(self._translator.translate(given) if self._translator else given)
        parse(sql, "sqlite")
        sql = self._with_plain_strings(sql)
        columns, rows = select(self.database, sql)
        check_deterministic(self.database.path, sql, COMPARED_ROWS)
        is_as_on_source = True
        if places := self._spellings.columns_in(sql):
            as_given, sql = sql, self._spellings.rewritten(sql)
            columns, rows = select(self.database, sql)
            is_as_on_source = self._spellings.check(as_given, places, rows, select)
        tree = self.names.resolve(parse(sql, "sqlite"))
        return CheckedSelect(sql, tree, columns, rows, is_as_on_source)

    def _with_plain_strings(self, sql: str) -> str:
        """SQLite treats a "name" that matches no column as a string.

        Only SQLite can tell which those are.
        """
        tokens = sql_tokens(sql)
        select(self.database, f"EXPLAIN {sql}")
        for place, token in enumerate(tokens):
            if token[0] != '"':
                continue
            name = unquote(token)
            strict = [*tokens[:place], strictly_quoted([token]), *tokens[place + 1 :]]
            try:
                select(self.database, f"EXPLAIN {''.join(strict)}")
            except SkipError:
                places = [f"{table}.{name}" for table in self.names.schema.tables]
                if self._translator or any(matched(pattern, places) for pattern in self._excluded):
                    raise SkipError(f"its SQL failed: no such column: {name}") from None
                tokens[place] = literal(name)
        return "".join(tokens)


def select(
    database: GuardedDatabase | Database, sql: str, arguments: Mapping[str, Any] | None = None
) -> tuple[list[str], Rows]:
    """The names of its columns, and its first rows."""
    try:
        with database.select(sql, arguments or {}, limits.STATEMENT_SECONDS) as (columns, found):
            rows, size = [], 0
            for row in found:
                rows.append(plain(row))
                size += sum(len(cell) for cell in row if isinstance(cell, str | bytes))
                if len(rows) == COMPARED_ROWS or size > _MOST_READ_CHARACTERS:
                    break
            return columns, rows
    except ToolError as error:
        if error.code != "timeout":
            raise
        raise SkipError(f"its SQL ran for more than {limits.STATEMENT_SECONDS:g} s") from None
    except (sqlite3.Error, ValueError, OverflowError) as error:
        if re.search("prohibited|not authorized", str(error)):
            raise SkipError(f"its SQL reads what no tool may show: {error}") from None
        raise SkipError(f"its SQL failed: {str(error).rstrip('.')}") from None


def _tidied(sql: str) -> str:
    """On one line, with no comments and no closing semicolon."""
    kept = [" "]
    for token in sql_tokens(sql):
        if not (token.isspace() and kept[-1] == " "):
            kept.append(" " if token.isspace() else token)
    return "".join(kept).strip("; ")
