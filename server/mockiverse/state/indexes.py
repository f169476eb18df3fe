"""Reads a table's unique indexes, including partial ones and those on expressions."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from mockiverse.core.sqlite import quote, sql_tokens, unquote


class UniqueIndex(NamedTuple):
    """One unique index, or the index of a PRIMARY KEY or UNIQUE constraint."""

    parts: tuple[tuple[str, str], ...]
    """Its columns with their collations. Empty if it has an expression."""
    is_primary: bool
    is_partial: bool
    reads: frozenset[str]
    conflict: str
    """SQL for a trigger, true of the rows that have the same entry as NEW."""


def unique_indexes(
    connection: sqlite3.Connection, table: str, columns: Sequence[str]
) -> list[UniqueIndex]:
    found = connection.execute(
        "SELECT list.name, origin, sql FROM pragma_index_list(?) AS list "
        "LEFT JOIN sqlite_master AS stored ON stored.name = list.name AND type = 'index' "
        'WHERE "unique"',
        [table],
    )
    return [_index(connection, columns, *row) for row in found.fetchall()]


def _index(
    connection: sqlite3.Connection, columns: Sequence[str], name: str, origin: str, sql: str | None
) -> UniqueIndex:
    select = "SELECT name, coll FROM pragma_index_xinfo(?) WHERE key"
    parts = tuple(connection.execute(select, [name]))
    terms, condition = _terms_and_condition(sql) if sql else ([], "")
    words = {unquote(token).lower() for token in sql_tokens(" ".join([*terms, condition]))}
    reads = [c for c in columns if c.lower() in words or c in dict(parts)]
    new_row = ", ".join(f"NEW.{quote(column)} AS {quote(column)}" for column in reads) or "1"
    tests = []
    for place, (column, collation) in enumerate(parts):
        term = quote(column) if column else f"({terms[place]})"
        new = f"NEW.{term}" if column else f"(SELECT {term} FROM (SELECT {new_row}))"
        tests.append(f"{term} = {new} COLLATE {quote(collation)}")
    return UniqueIndex(
        parts if all(column for column, _ in parts) else (),
        origin == "pk",
        bool(condition),
        frozenset(reads),
        " AND ".join([*tests, f"({condition or 1})"]),
    )


def _terms_and_condition(sql: str) -> tuple[list[str], str]:
    """https://sqlite.org/lang_createindex.html: ON table (term [ASC|DESC], ...) [WHERE test]."""
    tokens = sql_tokens(sql)
    rest, terms, depth = iter(tokens[tokens.index("(") + 1 :]), [""], 0
    for token in rest:
        depth += (token == "(") - (token == ")")
        if depth < 0:
            break
        if token == "," and depth == 0:
            terms.append("")
        elif depth or not (terms[-1].strip() and token.lower() in ("asc", "desc")):
            terms[-1] += token
    return terms, "".join(rest).strip()[len("where") :]
