"""Finds the relations among tables, and checks each against the rows."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from mockiverse.core.english import noun_of, nouns_of, relation_name
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import settle_clashes, slug
from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.key_names import NameMatcher, is_reference, likely_keys
from mockiverse.domains.reflect import Declared, ForeignKey
from mockiverse.domains.spec import FORMAT_VERSION, RelationSpec

_SAMPLE_ROWS = 20_000
_PROBE_ROWS = 1_000
_LEAST_TEXTS = 3
_LEAST_FOUND = 0.95
_LEAST_DISTINCTIVE_KEY = 1_000


class _UnusableError(Exception):
    """Says why a foreign key cannot be followed."""


class RelationFinder:
    """Finds relations by the rules of one domain file version, since tool names depend on them."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        tables: Mapping[str, Declared],
        needing_keys: Iterable[Declared],
        version: int = FORMAT_VERSION,
    ) -> None:
        """Each table in `needing_keys` that has no key is given its likely one."""
        self._connection, self._tables, self._version = connection, tables, version
        self.nouns = _table_nouns(tables, version)
        for table in needing_keys:
            table.key = table.key or _undeclared_key(connection, table, self.nouns[table.name])
        self._names = NameMatcher({name: table.key for name, table in tables.items()}, self.nouns)
        # Where the author declared some keys, a looser guess is more often wrong than right.
        self._has_no_foreign_keys = not any(table.foreign_keys for table in tables.values())
        self._tables_by_key = Lazy(self._sample_keys)
        self._with_large_keys = Lazy(self._find_with_large_keys)

    def relations_of(self, table: Declared, notes: list[str]) -> dict[str, RelationSpec]:
        """The declared foreign keys that work, and the likely ones that the rows confirm."""
        found: dict[str, RelationSpec] = {}
        for link in _declared(table):
            try:
                relation = _checked_relation(self._connection, table, link, self._tables, 0)
            except _UnusableError as reason:
                source = f"{table.name}.{', '.join(link.columns)}"
                notes.append(f"Dropped the relation from {source} to {link.table}: {reason}.")
            else:
                found.setdefault(f"{' '.join(link.columns)} {relation.table}", relation)
        linked = {column for link in table.foreign_keys for column in link.columns}
        for column in (column for column in table.columns if column not in linked):
            for target in self._suggested(table, column):
                with suppress(_UnusableError):
                    link = ForeignKey([column], target, None)
                    relation = _checked_relation(
                        self._connection, table, link, self._tables, _LEAST_FOUND
                    )
                    found[f"{column} {target}"] = relation
                    break
        wanted = {
            label: slug(relation_name(relation.columns or [], self.nouns[relation.table]))
            for label, relation in found.items()
        }
        return {name: found[label] for label, name in settle_clashes(wanted).items()}

    def _suggested(self, table: Declared, column: str) -> Iterator[str]:
        yield from self._names.plainly(table.name, column)
        if self._has_no_foreign_keys and [column] != table.key:
            yield from self._names.loosely(table.name, column)
            yield from self._by_values(table, column)
            if self._version > 1 and is_reference(column):
                yield from self._unique_match(table, column, self._names.by_synonym(column))
                yield from self._unique_match(table, column, self._with_large_keys())

    def _unique_match(self, table: Declared, column: str, targets: Iterable[str]) -> list[str]:
        """The one of these tables that has the column's values as keys, if only one has."""
        value = qualified(table.name, column)
        select = f"SELECT 1 FROM {quote(table.name)} WHERE {value} IS NOT NULL"
        fits = []
        for target in targets if self._connection.execute(select).fetchone() else ():
            with suppress(_UnusableError):
                link = ForeignKey([column], target, None)
                _checked_relation(self._connection, table, link, self._tables, _LEAST_FOUND)
                fits.append(target)
        return fits if len(fits) == 1 and fits != [table.name] else []

    def _find_with_large_keys(self) -> list[str]:
        """The tables whose keys are all large numbers, which no column would match by chance."""
        found = []
        for name, table in self._tables.items():
            if len(table.key) == 1:
                select = f"SELECT min({qualified(name, table.key[0])}) FROM {quote(name)}"
                (least,) = self._connection.execute(select).fetchone()
                if isinstance(least, int) and least >= _LEAST_DISTINCTIVE_KEY:
                    found.append(name)
        return found

    def _by_values(self, table: Declared, column: str) -> list[str]:
        """The one table whose keys match this column's text values.

        Small numbers would match any table.
        """
        if not self._tables_by_key():
            return []
        texts = self._texts(table.name, column, _PROBE_ROWS)
        targets = {name for text in texts for name in self._tables_by_key().get(text, ())}
        return list(targets) if len(targets) == 1 and len(texts) >= _LEAST_TEXTS else []

    def _sample_keys(self) -> dict[str, list[str]]:
        holders = defaultdict(list)
        for name, table in self._tables.items():
            for text in (
                self._texts(name, table.key[0], _SAMPLE_ROWS) if len(table.key) == 1 else ()
            ):
                holders[text].append(name)
        return holders

    def _texts(self, table: str, column: str, rows: int) -> set[str]:
        select = f"SELECT {qualified(table, column)} FROM {quote(table)} LIMIT {rows}"
        values = (value for (value,) in self._connection.execute(select))
        return {value for value in values if isinstance(value, str) and not value.isdigit()} - {""}


def _table_nouns(tables: Mapping[str, Declared], version: int) -> dict[str, str]:
    if version == 1:
        return {name: noun_of(name) for name in tables}
    return nouns_of({name: table.columns for name, table in tables.items()})


def _undeclared_key(connection: sqlite3.Connection, table: Declared, noun: str) -> list[str]:
    if table.kind == "view":
        return []
    names = [table.name, noun] if noun != noun_of(table.name) else [table.name]
    candidates = (key for name in names for key in likely_keys(name, list(table.columns)))
    for key in candidates:
        if _numbers_the_rows(connection, table, key[0]) or is_unique(connection, table.name, key):
            return key
    return []


def _numbers_the_rows(connection: sqlite3.Connection, table: Declared, column: str) -> bool:
    """Most keys do, which shows that they are unique without a sort."""
    if not table.has_rowid or "_rowid_" in map(str.lower, table.columns):
        return False
    other = f"SELECT 1 FROM {quote(table.name)} WHERE {quote(column)} IS NOT _rowid_ LIMIT 1"
    return connection.execute(other).fetchone() is None


def _declared(table: Declared) -> Iterator[ForeignKey]:
    for link in table.foreign_keys:
        # `(a, b) REFERENCES person (id, id)` is how some tools write two keys to one table.
        if link.references and len(set(link.references)) == 1:
            yield from (ForeignKey([c], link.table, link.references[:1]) for c in link.columns)
        else:
            yield link


def _checked_relation(
    connection: sqlite3.Connection,
    table: Declared,
    link: ForeignKey,
    tables: Mapping[str, Declared],
    least_found: float,
) -> RelationSpec:
    target = tables[_declared_spelling(link.table, tables, "there is no such table")]
    references = [
        _declared_spelling(name, target.columns, f"it has no column {name}")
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


def _declared_spelling(name: str, known: Iterable[str], otherwise: str) -> str:
    """SQLite matches names without regard to case."""
    for candidate in known:
        if candidate.lower() == name.lower():
            return candidate
    raise _UnusableError(otherwise)
