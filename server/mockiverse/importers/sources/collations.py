"""Finds the collations that another program defined, and the built-in one nearest to each."""

import sqlite3
from itertools import pairwise

from mockiverse.core.sqlite import sql_tokens, unquote

_BUILT_IN_COLLATIONS = ("binary", "nocase", "rtrim")
# Android's LOCALIZED ignores case, as do those named in the manner of MySQL and SQL Server.
_CASE_BLIND = ("localized", "phonebook", "nocase", "_ci")


def foreign_collations(connection: sqlite3.Connection) -> set[str]:
    """The custom collations that the schema names, which plain SQLite lacks."""
    statements = connection.execute("SELECT sql FROM sqlite_master WHERE sql LIKE '%collate%'")
    return {
        unquote(tokens[place])
        for tokens in (sql_tokens(sql) for (sql,) in statements)
        for place in _foreign_collations_in(tokens)
    }


def _foreign_collations_in(tokens: list[str]) -> list[int]:
    places = [place for place, token in enumerate(tokens) if token.strip()]
    return [
        second
        for first, second in pairwise(places)
        if tokens[first].lower() == "collate"
        and unquote(tokens[second]).lower() not in _BUILT_IN_COLLATIONS
    ]


def with_built_in_collations(sql: str) -> str:
    tokens = sql_tokens(sql)
    places = _foreign_collations_in(tokens)
    for place in places:
        tokens[place] = nearest_built_in(unquote(tokens[place]))
    return "".join(tokens) if places else sql


def nearest_built_in(collation: str) -> str:
    return "NOCASE" if any(part in collation.lower() for part in _CASE_BLIND) else "BINARY"
