"""Reads a SQLite file's schema one object at a time, so that a broken one can be skipped."""

import re
import sqlite3
from dataclasses import dataclass, field
from itertools import groupby

from mockiverse.core.sqlite import planned_actions, qualified, quote, sql_tokens, unquote
from mockiverse.core.sqlite_dates import uses_clock

_CHANCE = re.compile(r"\brandom(blob)?\s*\(", re.IGNORECASE)


@dataclass
class ForeignKey:
    """A foreign key. If `references` is None, it refers to the table's primary key."""

    columns: list[str]
    table: str
    references: list[str] | None


@dataclass
class Declared:
    """A table or view, as the SQLite file declares it."""

    name: str
    kind: str
    """table, view or virtual."""
    sql: str
    has_rowid: bool
    columns: dict[str, str]
    """Each column's declared type."""
    key: list[str]
    generated: list[str]
    foreign_keys: list[ForeignKey] = field(default_factory=list)


def reflect(connection: sqlite3.Connection, notes: list[str]) -> dict[str, Declared]:
    """The tables and views that hold a user's data. Those that cannot be read go to `notes`."""
    kinds = {
        name: (kind, without_rowid)
        for name, kind, without_rowid in connection.execute(
            "SELECT name, type, wr FROM pragma_table_list WHERE schema = 'main'"
        )
    }
    names = connection.execute(
        "SELECT name, sql FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid"
    )
    tables = {}
    for name, sql in names.fetchall():
        kind, without_rowid = kinds[name]
        if kind == "shadow" or name.lower().startswith("sqlite_"):
            continue
        try:
            tables[name] = _reflect_table(connection, name, kind, sql, without_rowid)
        except sqlite3.OperationalError as error:
            noun = "view" if kind == "view" else "table"
            fix = " `mockiverse add` converts such a table." * ("collation" in str(error))
            notes.append(f"Skipped the {noun} {name}: {error}.{fix}")
    return tables


def _reflect_table(
    connection: sqlite3.Connection, name: str, kind: str, sql: str, without_rowid: bool
) -> Declared:
    # 1 marks a virtual table's hidden column; 2 and 3 are generated columns, which are data.
    found = connection.execute(
        "SELECT name, type, pk, hidden FROM pragma_table_xinfo(?) WHERE hidden != 1", [name]
    ).fetchall()
    columns = {column: declared_type for column, declared_type, *_ in found}
    # Sorting needs each column's collation, which another program may have defined.
    every = ", ".join(qualified(name, column) for column in columns)
    connection.execute(f"EXPLAIN SELECT {every} FROM {quote(name)} ORDER BY {every}")
    key = [column for column, _, place, _ in sorted(found, key=lambda row: row[2]) if place]
    has_rowid = kind == "table" and not without_rowid
    table = Declared(name, kind, sql, has_rowid, columns, key, [row[0] for row in found if row[3]])

    links = connection.execute(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq', [name]
    )
    for _, group in groupby(links, key=lambda row: row[0]):
        _, targets, sources, references = zip(*group, strict=True)
        named = None if None in references else list(references)
        table.foreign_keys.append(ForeignKey(list(sources), targets[0], named))
    table.foreign_keys.sort(key=lambda link: list(columns).index(link.columns[0]))
    return table


def changing_views(connection: sqlite3.Connection) -> set[str]:
    """The views that read the clock or draw at random, and those that are made from them."""
    views = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'")
    tokens = {name: sql_tokens(sql) for name, sql in views}
    texts = {name: "".join(tokens[name]) for name in tokens}
    changing = {name for name, text in texts.items() if uses_clock(text) or _CHANCE.search(text)}
    named = {name: {unquote(token).lower() for token in tokens[name]} for name in tokens}
    while more := {n for n in named if named[n] & set(map(str.lower, changing))} - changing:
        changing |= more
    return changing


def columns_read(connection: sqlite3.Connection, view: str) -> set[tuple[str, str]]:
    """Every table and column that a view reads, however indirectly."""
    return planned_actions(connection, sqlite3.SQLITE_READ, f"SELECT * FROM {quote(view)}")
