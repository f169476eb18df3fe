"""Reads a table through a plain database cursor, as SQLite and DuckDB give one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from mockiverse.importers.sources.table import BATCH_ROWS, Batches, Row


@dataclass(frozen=True)
class CursorReader:
    """Reads all of a table's rows, or those with given keys."""

    cursor: Callable[[], Any]
    table: str
    """As SQL."""
    columns: Mapping[str, str]
    """The SQL that reads each."""
    convert: Callable[[Sequence[Row]], Sequence[Row]] = list

    def read(self, columns: Sequence[str]) -> Batches:
        return self._batches(f"SELECT {self._list(columns)} FROM {self.table}", [])

    def find(self, columns: Sequence[str], by: Sequence[str], values: Sequence[Row]) -> Batches:
        marks = ", ".join([f"({', '.join('?' * len(by))})"] * len(values))
        select = f"SELECT {self._list(columns)} FROM {self.table}"
        given = [value for row in values for value in row]
        return self._batches(f"{select} WHERE ({self._list(by)}) IN (VALUES {marks})", given)

    def _list(self, columns: Sequence[str]) -> str:
        return ", ".join(self.columns[name] for name in columns)

    def _batches(self, select: str, given: list[Any]) -> Batches:
        with closing(self.cursor()) as cursor:
            cursor.execute(select, given)
            while rows := cursor.fetchmany(BATCH_ROWS):
                yield self.convert(rows)
