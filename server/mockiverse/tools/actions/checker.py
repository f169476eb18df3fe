"""Checks an action's SQL by compiling it. It may read and write the visible columns, no more."""

import sqlite3
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from mockiverse.core.names import hint
from mockiverse.core.sqlite import (
    READING_ACTIONS,
    confine,
    connect,
    quote,
    sql_tokens,
    unquote,
    without_semicolon,
)
from mockiverse.state.data import DomainData
from mockiverse.tools.sql_checks import (
    NATURAL_JOIN,
    AskedParameters,
    has_repeats,
    result_columns,
    skeleton,
    strictly_quoted,
)

_WRITES = {
    sqlite3.SQLITE_INSERT: "insert",
    sqlite3.SQLITE_UPDATE: "update",
    sqlite3.SQLITE_DELETE: "delete",
}
# The schema-only copy has no indexes, so these errors from it are ignored.
_NEEDS_AN_INDEX = ("ON CONFLICT clause does not match", "no such index")


class SqlMistake(Exception):  # noqa: N818 - it is reported as a mistake in a file
    """What is wrong with a statement."""


class Compiled(NamedTuple):
    """What a statement would do."""

    columns: tuple[str, ...]
    writes: set[tuple[str, str]]
    """Each table, with `insert`, `update` or `delete`. Those of its triggers are not included."""
    has_short_steps: bool
    """Whether it has no function and no `||`, so that a time limit can stop it at any point."""


class SqlChecker:
    """Checks the statements of one domain. Close it after use."""

    def __init__(self, source: DomainData) -> None:
        self._source = source
        self._connection = connect(source.domain.database().path)
        found = self._connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        self._triggers = {name.lower() for (name,) in found}
        self._writes: set[tuple[str, str]] = set()
        self._refusal: str | None = None
        self._has_functions = False
        self._visible = skeleton(source.domain.schema())

    def close(self) -> None:
        self._visible.close()
        self._connection.close()

    def compile(self, sql: str, known: Collection[str], *, may_write: bool) -> Compiled:
        tokens = sql_tokens(sql)
        if "natural" in map(str.lower, tokens):
            raise SqlMistake(NATURAL_JOIN)
        # An authorizer cannot tell a trigger from a subquery with the same name.
        if clash := next((t for t in tokens if unquote(t).lower() in self._triggers), None):
            raise SqlMistake(f"{clash} is the name of a trigger; choose another")
        asked, self._writes, self._refusal = AskedParameters(), set(), None
        self._has_functions = False
        self._connection.set_authorizer(None)
        confine(self._connection, self._authorize)  # which also forgets the compiled statements
        try:
            self._connection.execute(f"EXPLAIN {strictly_quoted(tokens)}", asked)
            columns = self._columns(strictly_quoted(tokens), asked)
        except sqlite3.Error as error:
            raise SqlMistake(self._refusal or str(error)) from None
        if self._writes and not may_write:
            raise SqlMistake("only a step under `do` may change rows; this must be a SELECT")
        for name in asked:
            if name not in known:
                raise SqlMistake(f"there is no parameter :{name}. {hint(name, known, 'names')}")
        if has_repeats(columns):
            raise SqlMistake("two of its columns have the same name; rename one with AS")
        words = [token.lower() for token in tokens if not token.isspace()]
        if any(word == "replace" and after != "(" for word, after in pairwise(words)):
            self._writes |= {(table, "delete") for table, _ in self._writes}
        return Compiled(columns, self._writes, not self._has_functions and "|" not in tokens)

    def _authorize(self, action: int, *about: str | None) -> int:
        table, column, _, inside = about
        self._has_functions |= action == sqlite3.SQLITE_FUNCTION
        if (inside or "").lower() in self._triggers:
            return sqlite3.SQLITE_OK
        if action in _WRITES:
            stored = self._source.structure().tables.get(table or "")
            if stored and stored.noun and (column is None or column in stored.visible):
                self._writes.add((stored.name, _WRITES[action]))
                return sqlite3.SQLITE_OK
            if table and not table.startswith("sqlite_"):
                name = f"{table}.{column}" if column else table
                self._refusal = f"{name} cannot be changed: it is hidden, or is no ordinary table"
                return sqlite3.SQLITE_DENY
        elif action in READING_ACTIONS:
            return self._source.guard()(action, *about)
        self._refusal = "it must be one SELECT, INSERT, UPDATE or DELETE"
        return sqlite3.SQLITE_DENY

    def _columns(self, sql: str, asked: AskedParameters) -> tuple[str, ...]:
        """The result's columns, from empty tables that have only the visible ones.

        This also checks that an INSERT names no hidden column.
        """
        select = _returned_by(sql, self._writes)
        try:
            self._visible.execute(f"EXPLAIN {sql}", asked)
        except sqlite3.OperationalError as error:
            if not str(error).startswith(_NEEDS_AN_INDEX):
                raise
        return tuple(result_columns(self._visible, sql_tokens(select))) if select else ()


def _returned_by(sql: str, writes: set[tuple[str, str]]) -> str | None:
    """A SELECT with the statement's columns, if it has any."""
    if not writes:
        return sql
    tokens, (table, _) = sql_tokens(sql), min(writes)
    places = [n for n, token in enumerate(tokens) if token.lower() == "returning"]
    returned = without_semicolon("".join(tokens[places[-1] + 1 :])) if places else None
    return returned and f"SELECT {returned} FROM {quote(table)}"
