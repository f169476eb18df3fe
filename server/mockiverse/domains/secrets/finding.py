"""Looks through a domain's columns for secrets."""

import sqlite3
from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from mockiverse.core.names import words
from mockiverse.core.sqlite import connect, qualified, quote
from mockiverse.domains.secrets.names import KEYS, Candidate, is_its_own_credential, secret_by_name
from mockiverse.domains.secrets.values import (
    SHORTEST_UNMISTAKABLE,
    secret_among,
    secret_by_values,
    secret_in_batches,
)
from mockiverse.domains.spec import DomainSpec, TableSpec

Secrets = dict[str, dict[str, str]]
"""By table and column, the kind of secret."""
_Row = tuple[str | None, ...]

_ROWS_AT_EACH_END = 10_000
_CHARACTERS = 2_000
_BATCH_ROWS = 500
_MOST_SHARED_BY_CHANCE = 2
_SETTING_NAMES = {"key", "name", "setting", "option", "variable", "parameter", "param", "property"}
_SETTING_VALUES = {"value", "val", "data", "content"}


def find_secrets(spec: DomainSpec, database: Path | None) -> Secrets:
    """Without a database, names alone decide."""
    found = {}
    for name, table in spec.tables.items():
        if not table.hidden:
            rows = _sample(database, name, table.columns) if database else []
            found[name] = _in_table(name, table, rows)
            if database and _is_partial(rows):
                found[name] |= _in_all_rows(database, name, table, found[name])
    return {name: columns for name, columns in found.items() if columns}


def _in_table(name: str, table: TableSpec, rows: list[_Row]) -> dict[str, str]:
    keys = {*(table.key or []), *(c for r in table.relations.values() for c in r.columns or [])}
    endings = [set(words(column)[-1:]) for column in table.columns]
    labels = [place for place, ending in enumerate(endings) if ending & _SETTING_NAMES]
    found, credentials, texts = {}, {}, {}
    for place, (column, spec) in enumerate(table.columns.items()):
        values = list(dict.fromkeys(value for row in rows if (value := (row[place] or "").strip())))
        is_text = spec.type not in ("integer", "number")
        is_key, is_blob = column in keys, spec.type == "blob"
        candidate = Candidate(column, values, name, table.columns, is_text, is_key, is_blob)
        kind = secret_by_name(candidate) or secret_by_values(candidate)
        if not kind and endings[place] & _SETTING_VALUES:
            # A table of settings names each value in another column.
            pairs = ((row[label], row[place]) for label in labels for row in rows)
            kind = secret_among((setting, value) for setting, value in pairs if setting and value)
        texts[column] = set(values) if is_text and not is_key else set()
        if kind:
            found[column], texts[column] = kind, set(values)
        elif is_its_own_credential(candidate):
            credentials[column] = KEYS
    return (found | _copies(found, texts)) or credentials


def _copies(found: dict[str, str], texts: dict[str, set[str]]) -> dict[str, str]:
    """The columns that mostly hold a secret column's values, as a token's `parent` does."""
    return {
        column: kind
        for secret, kind in found.items()
        for column, values in texts.items()
        if column not in found
        and len(values & texts[secret]) > max(len(values) / 2, _MOST_SHARED_BY_CHANCE)
    }


def _is_partial(rows: list[_Row]) -> bool:
    """Whether the sample may have left out some rows, or the end of a value."""
    cells = filter(None, chain.from_iterable(rows))
    return len(rows) >= _ROWS_AT_EACH_END or _CHARACTERS in map(len, cells)


def _in_all_rows(
    database: Path, name: str, table: TableSpec, known: Collection[str]
) -> dict[str, str]:
    """One key that was pasted into a note is a leak, in whichever row it is."""
    found = {}
    with closing(connect(database)) as connection:
        for column, spec in table.columns.items():
            if spec.type not in ("text", "mixed") or spec.role == "date" or column in known:
                continue
            value = qualified(name, column)
            is_long = f"length({value}) >= {SHORTEST_UNMISTAKABLE}"
            select = f"SELECT CAST({value} AS TEXT) FROM {quote(name)} WHERE {is_long}"
            with suppress(sqlite3.DatabaseError), closing(connection.execute(select)) as cursor:
                batches = iter(partial(cursor.fetchmany, _BATCH_ROWS), [])
                texts = ("\n".join(["", *chain.from_iterable(rows), ""]) for rows in batches)
                if kind := secret_in_batches(texts):
                    found[column] = kind
    return found


def _sample(database: Path, table: str, columns: Iterable[str]) -> list[_Row]:
    """The first rows and the last, as text."""
    texts = ", ".join(_as_text(qualified(table, column)) for column in columns)
    select, limit = f"SELECT {texts} FROM {quote(table)}", f"LIMIT {_ROWS_AT_EACH_END}"
    rows: list[_Row] = []
    # A view has no rowid, and may fail on some row. Tools that read that row say so themselves.
    with closing(connect(database)) as connection, suppress(sqlite3.DatabaseError):
        rows += connection.execute(f"{select} {limit}")
        if len(rows) == _ROWS_AT_EACH_END:
            rows += connection.execute(f"{select} ORDER BY _rowid_ DESC {limit}")
    return rows


def _as_text(column: str) -> str:
    """A whole number is often stored as a float, by a program that allowed for nulls."""
    whole = f"CAST({column} AS INTEGER)"
    number = f"iif(typeof({column}) = 'real' AND {column} = {whole}, {whole}, {column})"
    return f"CAST(substr({number}, 1, {_CHARACTERS}) AS TEXT)"
