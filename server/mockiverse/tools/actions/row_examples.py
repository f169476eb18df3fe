"""Proposes arguments for a table's generated write tools, from the rows that it has."""

import random
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import count
from typing import Any

from mockiverse.core.lazy import Lazy
from mockiverse.core.sqlite import column_list, qualified, quote
from mockiverse.core.values import JsonObject
from mockiverse.state.changes import Cells
from mockiverse.state.data import DomainData
from mockiverse.state.structure import Reference, StoredTable
from mockiverse.tools.actions.columns import WritableColumn
from mockiverse.tools.dashboard.samples import is_usable

_ROWS = 200
_EMPTY_TABLE_VALUES = {"integer": 1, "number": 1, "boolean": True}


class RowExamples:
    """Each method yields candidate arguments, best first. The caller must check that they work."""

    def __init__(
        self,
        source: DomainData,
        table: StoredTable,
        columns: Sequence[WritableColumn],
        key: Sequence[WritableColumn],
    ) -> None:
        self._source, self._table, self._columns, self._key = source, table, columns, key
        self._rows = Lazy(lambda: self._select(table.name, [column.name for column in columns]))

    def to_create(self, given: Sequence[WritableColumn]) -> Iterator[JsonObject]:
        """Copies of rows, in which whatever must be unique is new."""
        links = [r for r in self._source.structure().references if r.child == self._table.name]
        unique = [{name for name, _ in index} for index in self._table.unique]
        must_differ = set(self._table.key).union(*unique)
        parents = {
            link: self._parents(link, {*link.columns} in [*unique, {*self._table.key}])
            for link in links
        }
        referring = {name for link in links for name in link.columns}
        chance = random.Random(0)
        for attempt in count(1):
            row = dict(chance.choice(self._rows() or [self._made_up_row(referring)]))
            for link, found in parents.items():
                if found and (not self._rows() or must_differ.intersection(link.columns)):
                    row |= dict(zip(link.columns, chance.choice(found).values(), strict=True))
            for column in given:
                is_name = column.column.role in ("name", "code") and attempt % 2
                if column.name not in referring and (column.name in must_differ or is_name):
                    row[column.name] = _another(row[column.name], column, attempt, chance)
            yield self._arguments(given, row)

    def to_update(self) -> Iterator[JsonObject]:
        """One cell takes another row's value, or a new one."""
        others = [column for column in self._columns if column not in self._key]
        others.sort(key=lambda column: column.column.role == "id")
        chance, rows = random.Random(0), self._rows()
        for row in rows:
            for column in others:
                old = row[column.name]
                seen = next(
                    (r[column.name] for r in rows if r[column.name] not in (old, None)), None
                )
                for value in (seen, _another(old, column, 1, chance)):
                    if is_usable(value):
                        yield self._arguments([*self._key, column], row | {column.name: value})

    def to_delete(self) -> Iterator[JsonObject]:
        """First the rows that nothing refers to, and then others, since a deletion may cascade."""
        name, tests = self._table.name, ["1"]
        for link in self._source.structure().references:
            if link.parent == name:
                tests.append(_not_in(name, link.references, link.child, link.columns))
        free = self._select(name, [column.name for column in self._key], " AND ".join(tests))
        return (self._arguments(self._key, row) for row in [*free, *self._rows()])

    def _parents(self, link: Reference, only_unused: bool) -> list[Cells]:
        if not set(link.references) <= set(self._source.structure().tables[link.parent].visible):
            # Examples are shown to agents, so they must not contain hidden values.
            return []
        unused = _not_in(link.parent, link.references, link.child, link.columns)
        return self._select(link.parent, link.references, unused if only_unused else "1")

    def _made_up_row(self, referring: set[str]) -> Cells:
        def value(column: WritableColumn) -> Any:
            if column.name in referring or column.stored.default is not None:
                return None
            text = (
                "2024-01-31" if column.column.role == "date" else f"New {column.column.term.text}"
            )
            return _EMPTY_TABLE_VALUES.get(column.param.kind.schema.get("type", ""), text)

        return {column.name: value(column) for column in self._columns}

    def _select(self, table: str, columns: Sequence[str], where: str = "1") -> list[Cells]:
        sql = f"SELECT {column_list(columns)} FROM {quote(table)} WHERE {where} LIMIT {_ROWS}"
        with self._source.domain.database().cursor() as cursor:
            return [dict(zip(columns, row, strict=True)) for row in cursor.execute(sql)]

    @staticmethod
    def _arguments(columns: Sequence[WritableColumn], row: Cells) -> JsonObject:
        return {
            column.param.name: bool(cell) if column.column.is_boolean else cell
            for column in columns
            if is_usable(cell := row[column.name])
        }


def _not_in(table: str, columns: Sequence[str], other: str, theirs: Sequence[str]) -> str:
    ours = ", ".join(qualified(table, name) for name in columns)
    are_set = " AND ".join(f"{quote(name)} NOT NULL" for name in theirs)
    return f"({ours}) NOT IN (SELECT {column_list(theirs)} FROM {quote(other)} WHERE {are_set})"


def _another(value: Any, column: WritableColumn, attempt: int, chance: random.Random) -> Any:
    """A value of the same form, and so one that is likely to pass the same checks."""
    if isinstance(value, int | float):
        return value + attempt
    if not isinstance(value, str) or not value:
        return _EMPTY_TABLE_VALUES.get(column.param.kind.schema.get("type", ""), f"New {attempt}")
    if column.column.role == "date":
        try:
            return f"{date.fromisoformat(value[:10]) + timedelta(attempt)}{value[10:]}"
        except (ValueError, OverflowError):
            return value
    if "@" in value:
        return f"new{attempt}.{value}"
    if column.column.role == "name" and attempt % 4 == 1:
        return f"{value} {attempt + 1}"
    alphabets = ("0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")
    for alphabet in alphabets:
        if any(character in alphabet for character in value):
            return "".join(chance.choice(alphabet) if c in alphabet else c for c in value)
    return f"{value}{attempt}"
