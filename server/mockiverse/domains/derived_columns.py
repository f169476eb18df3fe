"""Hides what would give away a hidden or withheld column: views, search tables, derived columns."""

import re
import sqlite3
from collections.abc import Iterable, Mapping

from mockiverse.core.names import folded
from mockiverse.core.sqlite import sql_tokens, unquote
from mockiverse.domains.reflect import Declared, columns_read
from mockiverse.domains.spec import TableSpec


def hide_what_reveals(
    connection: sqlite3.Connection,
    declared: Mapping[str, Declared],
    tables: dict[str, TableSpec],
    notes: list[str],
) -> None:
    for name, table in tables.items():
        if not table.hidden and declared[name].generated:
            _hide_generated_columns(declared[name], table, notes)
    _hide_copies(tables, notes)
    concealed = {
        (name, column)
        for name, table in tables.items()
        for column in declared[name].columns
        if table.hidden or not table.columns[column].visible
    }
    if not concealed:
        return
    owners = {name.lower() for name, _ in concealed}
    for name, found in declared.items():
        if tables[name].hidden:
            continue
        if found.kind == "view":
            reveals = any(
                read in concealed for read in columns_read(connection, name) if read[0] != name
            )
        else:
            # A full-text table names the table whose text it indexes, as in `content=posts`.
            options = found.sql.partition("(")[2] if found.kind == "virtual" else ""
            reveals = bool(owners & {unquote(token).lower() for token in sql_tokens(options)})
        if reveals:
            notes.append(f"Hid {name}, which could show a hidden or withheld column.")
            tables[name] = tables[name].model_copy(update={"hidden": True})


def hide_by_name(names: Iterable[str], tables: Mapping[str, TableSpec]) -> None:
    """Hide these tables, and columns as `table.column`, however they are spelt now."""
    wanted = set(map(folded, names))
    for name, table in tables.items():
        table.hidden |= folded(name) in wanted
        for column, spec in table.columns.items():
            if spec.hidden is None and folded(f"{name}.{column}") in wanted:
                spec.hidden = True


def _hide_copies(tables: Mapping[str, TableSpec], notes: list[str]) -> None:
    """A copied view or generated column is plain values. Only `made_from` gives its origin."""
    columns = {f"{n}.{c}": (t, spec) for n, t in tables.items() for c, spec in t.columns.items()}
    concealed = {
        place for place, (table, spec) in columns.items() if table.hidden or not spec.visible
    }
    for place, (_, column) in columns.items():
        if place not in concealed and column.hidden is None and concealed & set(column.made_from):
            notes.append(f"Hid {place}, made from a hidden or withheld column.")
            column.hidden = True


def _hide_generated_columns(declared: Declared, table: TableSpec, notes: list[str]) -> None:
    mentions = names_in_definitions(declared.sql)
    # Make several passes, since one generated column may depend on another.
    for name in declared.generated * len(declared.generated):
        concealed = {other.lower() for other, column in table.columns.items() if not column.visible}
        if table.columns[name].visible and concealed & mentions.get(name.lower(), concealed):
            notes.append(f"Hid {declared.name}.{name}, made from a hidden or withheld column.")
            table.columns[name] = table.columns[name].model_copy(update={"hidden": True})


def names_in_definitions(create_table: str) -> dict[str, set[str]]:
    """For each column, the words in its part of the CREATE TABLE statement."""
    definitions: list[list[str]] = []
    depth = 0
    for token in sql_tokens(create_table):
        depth += (token == "(") - (token == ")")
        if (token == "," and depth == 1) or (token == "(" and not definitions):
            definitions.append([])
        elif definitions and re.search(r"\S", token):
            definitions[-1].append(unquote(token).lower())
    return {words[0]: set(words[1:]) for words in definitions if words}
