"""What the checks of a user's SQL share. They compile it, and never run it."""

import sqlite3
from collections.abc import Sequence

from mockiverse.core.sqlite import column_list, quote, sql_tokens, unquote, without_semicolon
from mockiverse.domains.schema import Schema

# The authorizer is not asked about the columns that a NATURAL JOIN or USING compares.
NATURAL_JOIN = "a NATURAL JOIN could compare a hidden column; write its condition out"


class AskedParameters(dict[str, None]):
    """Notes each parameter that SQLite asks for."""

    def __missing__(self, name: str) -> None:
        self[name] = None


def strictly_quoted(tokens: list[str]) -> str:
    """Replace double quotes with backticks. SQLite reads an unknown "name" as a string."""
    return "".join(f"`{unquote(t).replace('`', '``')}`" if t[0] == '"' else t for t in tokens)


def skeleton(schema: Schema) -> sqlite3.Connection:
    """An empty database that has the visible columns and no others."""
    connection = sqlite3.connect(":memory:")
    for table in schema.tables.values():
        columns = column_list(table.columns)
        connection.execute(f"CREATE TABLE {quote(table.name)} ({columns})")
    return connection


def result_columns(visible: sqlite3.Connection, tokens: list[str]) -> list[str]:
    """The SELECT's column names, read from a view. Even with LIMIT 0, a subquery might run."""
    parts = [""]
    for token in sql_tokens(strictly_quoted(tokens)):
        if parts[-1] in (":", "@", "$") and (parts[-1] != "$" or not parts[-2].isalnum()):
            parts[-1] = f"('{token}')"  # a view has no parameters
        else:
            parts.append(token)
    sql = without_semicolon("".join(parts))
    visible.execute('DROP VIEW IF EXISTS temp."the result"')
    visible.execute(f'CREATE TEMP VIEW "the result" AS SELECT * FROM ({sql})')
    return [row[1] for row in visible.execute('PRAGMA table_info("the result")')]


def has_repeats(columns: Sequence[str]) -> bool:
    """Whether two columns have one name. In a subquery, SQLite renames the second to `name:1`."""
    return any(name.rpartition(":")[0] in columns for name in columns)
