"""Finds the relations among tables, and checks each against the rows."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping

from mockiverse.core.names import settle_clashes, slug, words
from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.english import noun_of, relation_name
from mockiverse.domains.reflect import Declared, ForeignKey
from mockiverse.domains.spec import RelationSpec

_SAMPLE_ROWS = 20_000


class _UnusableError(Exception):
    """Says why a foreign key cannot be followed."""


def find_relations(
    connection: sqlite3.Connection,
    table: Declared,
    tables: Mapping[str, Declared],
    notes: list[str],
) -> dict[str, RelationSpec]:
    """The declared foreign keys that work, and those that names suggest and rows confirm."""
    found: dict[str, RelationSpec] = {}
    implied = list(_implied_by_names(table, tables))
    for link in [*_declared(table), *implied]:
        try:
            relation = _follow(connection, table, link, tables, 0.95 if link in implied else 0)
        except _UnusableError as reason:
            if link not in implied:
                source = f"{table.name}.{', '.join(link.columns)}"
                notes.append(f"Dropped the relation from {source} to {link.table}: {reason}.")
            continue
        found.setdefault(f"{' '.join(link.columns)} {relation.table}", relation)

    wanted = {
        label: slug(relation_name(relation.columns or [], noun_of(relation.table)))
        for label, relation in found.items()
    }
    return {name: found[label] for label, name in settle_clashes(wanted).items()}


def _declared(table: Declared) -> Iterator[ForeignKey]:
    for link in table.foreign_keys:
        # `(a, b) REFERENCES person (id, id)` is how some tools write two keys to one table.
        if link.references and len(set(link.references)) == 1:
            yield from (ForeignKey([c], link.table, link.references[:1]) for c in link.columns)
        else:
            yield link


def _implied_by_names(table: Declared, tables: Mapping[str, Declared]) -> Iterator[ForeignKey]:
    """A column such as `customer_id`, where there is a table of customers with a simple key."""
    linked = {column for link in table.foreign_keys for column in link.columns}
    by_name = {"".join(words(name)): name for name in table.columns if name not in linked}
    for target in tables.values():
        column = by_name.get("".join(words(noun_of(target.name))) + "id")
        if column and target is not table and len(target.key) == 1:
            yield ForeignKey([column], target.name, None)


def _follow(
    connection: sqlite3.Connection,
    table: Declared,
    link: ForeignKey,
    tables: Mapping[str, Declared],
    least_found: float,
) -> RelationSpec:
    target = tables[_spelled(link.table, tables, "there is no such table")]
    references = [
        _spelled(name, target.columns, f"it has no column {name}")
        for name in link.references or target.key
    ]
    if len(references) != len(link.columns):
        raise _UnusableError("that table has no key of the same length")
    if set(references) != set(target.key) and not is_unique(connection, target.name, references):
        raise _UnusableError(f"{', '.join(references)} is not unique there")

    sources = ", ".join(qualified("child", name) for name in link.columns)
    targets = ", ".join(qualified("parent", name) for name in references)
    sample = f"SELECT {sources} FROM {quote(table.name)} AS child"
    is_found = f"({sources}) IN (SELECT {targets} FROM {quote(target.name)} AS parent)"
    rows, filled, found = connection.execute(
        f"SELECT count(*), count({qualified('child', link.columns[0])}), total({is_found}) "
        f"FROM ({sample} LIMIT {_SAMPLE_ROWS}) AS child"
    ).fetchone()
    if rows and not found and not connection.execute(f"{sample} WHERE {is_found}").fetchone():
        raise _UnusableError("no row refers to a row that is there")
    if found < least_found * filled:
        raise _UnusableError("too few values are found there")
    return RelationSpec(
        table=target.name,
        columns=link.columns,
        references=references,
        sparse=rows > 0 and found * 2 <= rows,
    )


def is_unique(connection: sqlite3.Connection, table: str, columns: list[str]) -> bool:
    names = [qualified(table, column) for column in columns]
    filled = " AND ".join(f"{name} IS NOT NULL" for name in names)
    repeated = connection.execute(
        f"SELECT 1 FROM {quote(table)} WHERE {filled} "
        f"GROUP BY {', '.join(names)} HAVING count(*) > 1 LIMIT 1"
    )
    return repeated.fetchone() is None


def _spelled(name: str, known: Iterable[str], otherwise: str) -> str:
    """SQLite matches names without regard to case."""
    for candidate in known:
        if candidate.lower() == name.lower():
            return candidate
    raise _UnusableError(otherwise)
