"""Changes a table of our own SQLite copy in ways that ALTER TABLE cannot."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import column_list, qualified, quote, sql_tokens, unquote
from mockiverse.importers.sources.collations import (
    foreign_collations,
    nearest_built_in,
    with_built_in_collations,
)

_SET_ASIDE = quote("table being rebuilt")
_CONSTRAINTS = frozenset(
    [
        "constraint",
        "primary",
        "not",
        "null",
        "unique",
        "check",
        "default",
        "collate",
        "references",
        "generated",
        "as",
    ]
)
_TABLE_CONSTRAINTS = ("constraint", "primary", "unique", "check", "foreign")


def rebuild_table(
    connection: sqlite3.Connection, name: str, definition: str, values: Mapping[str, str]
) -> None:
    """Give a table a new CREATE TABLE, and to some columns new `values`, as SQL over `old`.

    Its rows keep their order and their rowids, and it keeps its indexes and triggers.
    """
    attached = connection.execute(
        "SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL "
        "AND type IN ('index', 'trigger')",
        [name],
    ).fetchall()
    stored = connection.execute("SELECT name FROM pragma_table_xinfo(?) WHERE NOT hidden", [name])
    columns = [column for (column,) in stored]
    listed = connection.execute("SELECT wr FROM pragma_table_list(?)", [name]).fetchone()
    columns += [] if listed[0] or "_rowid_" in columns else ["_rowid_"]
    # With this, views and other tables go on referring to the name, and not to the old table.
    connection.execute("PRAGMA legacy_alter_table = ON")
    connection.execute("PRAGMA ignore_check_constraints = ON")
    connection.execute(f"ALTER TABLE {quote(name)} RENAME TO {_SET_ASIDE}")
    connection.execute(definition)
    selected = ", ".join(values.get(column) or qualified("old", column) for column in columns)
    try:
        connection.execute(
            f"INSERT OR ABORT INTO {quote(name)} ({column_list(columns)}) "
            f"SELECT {selected} FROM {_SET_ASIDE} AS old NOT INDEXED"
        )
    except sqlite3.IntegrityError as error:
        raise InputError(
            f"{name} spells one value in two ways, in a column that is unique ({error}). Correct "
            "that, or leave the column as it is with --keep-text, or out with --exclude."
        ) from None
    connection.execute(f"DROP TABLE {_SET_ASIDE}")
    for (statement,) in attached:
        # No result depends on one, and it may need another program's function.
        with suppress(sqlite3.OperationalError, sqlite3.IntegrityError):
            connection.execute(with_built_in_collations(statement))


def with_types(definition: str, types: Mapping[str, str]) -> str:
    """A CREATE TABLE in which these columns have other types, and may be null."""
    types = {name.lower(): kind for name, kind in types.items()}
    written: list[str] = []
    column: list[str] = []
    depth = 0
    for token in sql_tokens(definition):
        depth -= token == ")"
        if depth == 0 or (depth == 1 and token == ","):
            written += [*_retyped(column, types), token]
            column = []
        else:
            column.append(token)
        depth += token == "("
    return "".join(written)


def _retyped(tokens: list[str], types: dict[str, str]) -> list[str]:
    places = [place for place, token in enumerate(tokens) if token.strip()]
    if not places or tokens[places[0]].lower() in _TABLE_CONSTRAINTS:
        return tokens
    name = tokens[places[0]]
    if (kind := types.pop(unquote(name).lower(), None)) is None:
        return tokens
    tokens = tokens.copy()
    rest = next((at for at in places[1:] if tokens[at].lower() in _CONSTRAINTS), len(tokens))
    depth = 0
    for first, second in pairwise(places):
        depth += (tokens[first] == "(") - (tokens[first] == ")")
        if not depth and (tokens[first].lower(), tokens[second].lower()) == ("not", "null"):
            tokens[first] = ""
    return [f"{name} {kind} ", *tokens[rest:]]


def replace_foreign_collations(connection: sqlite3.Connection, notes: list[str]) -> None:
    """SQLite can neither compare nor sort a column whose collation it lacks."""
    for name in sorted(foreign_collations(connection)):
        connection.create_collation(name, lambda left, right: (left > right) - (left < right))
        notes.append(
            f"SQLite has no collation {name}, so {nearest_built_in(name)} takes its place."
        )
    found = connection.execute(
        "SELECT type, tbl_name, sql FROM sqlite_master WHERE sql LIKE '%collate%'"
    ).fetchall()
    owners = (owner for _, owner, sql in found if with_built_in_collations(sql) != sql)
    for owner in dict.fromkeys(owners):
        kind, name, definition = connection.execute(
            "SELECT type, name, sql FROM sqlite_master "
            "WHERE name = ? COLLATE NOCASE AND type IN ('table', 'view')",
            [owner],
        ).fetchone()
        definition = with_built_in_collations(definition)
        if kind == "view":
            connection.execute(f"DROP VIEW {quote(name)}")
            connection.execute(definition)
        else:
            rebuild_table(connection, name, definition, {})
    connection.commit()
