"""The tables and indexes of a database that we write ourselves."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from mockiverse.core.sqlite import column_list, quote
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import TableSpec


def table_definition(
    name: str,
    types: Mapping[str, str],
    key: Sequence[str],
    links: Iterable[ForeignKey],
    unique: Iterable[str] = (),
) -> str:
    parts = [f"{quote(column)} {kind}" for column, kind in types.items()]
    parts += [f"PRIMARY KEY ({column_list(key)})"] if key else []
    parts += [f"UNIQUE ({quote(column)})" for column in unique]
    parts += [
        f"FOREIGN KEY ({column_list(link.columns)}) REFERENCES {quote(link.table)}"
        + (f" ({column_list(link.references)})" if link.references else "")
        for link in links
    ]
    return f"CREATE TABLE {quote(name)} (\n  " + ",\n  ".join(parts) + "\n)"


def add_indexes(connection: sqlite3.Connection, name: str, table: TableSpec) -> None:
    """Index the columns that tools join and filter on, unless a key already covers them."""
    wanted = [relation.columns or [] for relation in table.relations.values()]
    wanted.append(table.named_by or [])
    wanted += [
        [column]
        for column, spec in table.columns.items()
        if spec.role in ("code", "category", "year", "date")
    ]
    found = connection.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [name])
    declared_key = [column for (column,) in found]
    wanted.append(table.key or [])
    needed = dict.fromkeys(
        column_list(columns)
        for columns in wanted
        if columns != declared_key[: len(columns)]
        and table.columns[columns[0]].visible
        and table.columns[columns[0]].unique is not True
    )
    for number, columns in enumerate(needed):
        connection.execute(
            f"CREATE INDEX {quote(f'{name}_index_{number}')} ON {quote(name)} ({columns})"
        )
