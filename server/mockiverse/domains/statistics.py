"""Measures a table's values. Types are exact; the rest comes from a fixed sample."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import SAFE_INTEGER
from mockiverse.domains.reflect import Declared
from mockiverse.domains.spec import ColumnType

_SAMPLE_ROWS = 20_000
_COLUMNS_PER_SCAN = 500
_FIRST_ROWS = 1_000
_SAFE_INTEGERS = f"-{SAFE_INTEGER} AND {SAFE_INTEGER}"
ISO_DATE_GLOB = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*"


@dataclass(frozen=True)
class ColumnStatistics:
    """A column's type, and a sample of its values."""

    type: ColumnType
    declared_type: str
    rows: int
    """The size of the sample."""
    values: list[Any]
    """The sample, less nulls and empty text."""
    distinct: int
    all_dates: bool
    """Whether every value in the table that is not empty starts with an ISO 8601 date."""

    @property
    def variety(self) -> float:
        """1 where no value is repeated, near 0 where most are."""
        return self.distinct / len(self.values) if self.values else 1.0

    @property
    def sparse(self) -> bool:
        return len(self.values) * 2 <= self.rows and self.rows > 0


def column_batches(names: Sequence[str]) -> Iterator[Sequence[str]]:
    """As many columns as one scan may test, well within SQLite's limit on an expression's depth."""
    starts = range(0, len(names), _COLUMNS_PER_SCAN)
    return (names[start : start + _COLUMNS_PER_SCAN] for start in starts)


def measure_table(connection: sqlite3.Connection, table: Declared) -> dict[str, ColumnStatistics]:
    source = quote(table.name)
    (rows,) = connection.execute(f"SELECT count(*) FROM {source}").fetchone()
    where = ""
    if rows > _SAMPLE_ROWS and table.has_rowid:
        # Sample by a multiplicative hash. Taking every nth row is biased if the data is periodic.
        share = 2**31 * _SAMPLE_ROWS // rows
        where = f"WHERE (_rowid_ & 2147483647) * 1327217885 % 2147483648 < {share}"
    names = list(table.columns)
    statistics = {}
    for batch in column_batches(names):
        columns = [qualified(table.name, name) for name in batch]
        found = _kinds_in(connection, source, columns, is_large=rows > _SAMPLE_ROWS)
        sample = connection.execute(
            f"SELECT {', '.join(columns)} FROM {source} {where} LIMIT {_SAMPLE_ROWS}"
        ).fetchall()
        for index, name in enumerate(batch):
            present = found[index]
            values = [row[index] for row in sample if row[index] not in (None, "")]
            statistics[name] = ColumnStatistics(
                type=_type_of(present, table.columns[name]),
                declared_type=table.columns[name].lower(),
                rows=len(sample),
                values=values,
                distinct=len(set(values)),
                all_dates=present - {"empty"} == {"date"},
            )
    return statistics


def _kinds_in(
    connection: sqlite3.Connection, source: str, columns: list[str], is_large: bool
) -> list[set[str]]:
    """The kinds of value in each column. Rows like the first ones are passed over quickly."""

    def kinds_where(clause: str) -> list[set[str]]:
        kinds = ", ".join(f"group_concat(DISTINCT {_kind_of(column)})" for column in columns)
        found = connection.execute(f"SELECT {kinds} FROM {clause}").fetchone()
        return [set(text.split(",")) if text else set() for text in found]

    if not is_large:
        return kinds_where(source)
    first = kinds_where(f"(SELECT * FROM {source} LIMIT {_FIRST_ROWS}) AS {source}")
    tests = " AND ".join(map(_adds_no_kind, columns, first))
    return list(map(set.union, first, kinds_where(f"{source} WHERE NOT ({tests})")))


def _adds_no_kind(column: str, kinds: set[str]) -> str:
    """A quick test that a value changes neither the column's type nor `all_dates`."""
    tests = {
        "text": f"typeof({column}) = 'text'",
        "date": f"typeof({column}) = 'text' AND {column} GLOB '{ISO_DATE_GLOB}'",
        "real": f"typeof({column}) = 'real'",
        "integer": f"typeof({column}) = 'integer' AND {column} BETWEEN {_SAFE_INTEGERS}",
    }
    passing = [test for kind, test in tests.items() if kind in kinds]
    return f"({' OR '.join([*passing, f'{column} IS NULL'])})"


def _kind_of(column: str) -> str:
    return f"""CASE typeof({column})
        WHEN 'text' THEN
            CASE WHEN {column} GLOB '{ISO_DATE_GLOB}' THEN 'date'
                 WHEN {column} = '' THEN 'empty' ELSE 'text' END
        WHEN 'integer' THEN
            CASE WHEN {column} BETWEEN {_SAFE_INTEGERS} THEN 'integer'
                 ELSE 'large' END
        WHEN 'real' THEN 'real'
        WHEN 'blob' THEN 'blob' END"""


def _type_of(present: set[str], declared_type: str) -> ColumnType:
    if not present:
        return _type_by_affinity(declared_type.upper())
    types: list[tuple[ColumnType, set[str]]] = [
        ("integer", {"integer", "large"}),
        ("number", {"integer", "real"}),
        ("text", {"text", "date", "empty"}),
        ("blob", {"blob"}),
    ]
    return next((name for name, kinds in types if present <= kinds), "mixed")


def _type_by_affinity(declared: str) -> ColumnType:
    """After https://sqlite.org/datatype3.html#determination_of_column_affinity."""
    if "INT" in declared or "BOOL" in declared:
        return "integer"
    if any(part in declared for part in ("REAL", "FLOA", "DOUB", "NUM", "DEC")):
        return "number"
    return "blob" if "BLOB" in declared else "text"
