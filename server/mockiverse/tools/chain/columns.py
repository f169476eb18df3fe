"""How a SQLite column is held in DuckDB.

A DuckDB column has one type, and a SQLite column need not. A mixed column is so held as text whose
first letter says what each value is: i an integer, f a float, t text and b a blob.

A mixed column keeps its stored values. Its numbers compare as numbers and sort before its text, and
an aggregate reports `skipped_non_numbers`.
"""

import base64
import string
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from mockiverse.core.sqlite import Collation
from mockiverse.tools.kinds import NUMBER_PATTERN

Storage = Literal["integer", "number", "text", "mixed"]

DUCKDB_TYPES = {"integer": "BIGINT", "number": "DOUBLE", "text": "VARCHAR", "mixed": "VARCHAR"}
_TAGS = {"integer": "i", "number": "f", "text": "t"}
_READERS: dict[str, Callable[[str], Any]] = {"i": int, "f": float, "t": str, "b": base64.b64decode}


@dataclass
class Origin:
    """A column of a loaded universe."""

    table: str
    column: str
    sorts_as_text: bool | None = None
    """Whether every subset of its rows can be sorted as plain text. It is computed on first use."""


@dataclass(frozen=True)
class FrameColumn:
    """A column of a frame, with the SQL to read, compare and sort it."""

    name: str
    storage: Storage
    sql: str
    """Its name in DuckDB, or an expression over such names. It never holds a user's text."""
    has_nulls: bool
    collation: Collation = "binary"
    """How SQLite compares its text."""
    is_meant_as_numbers: bool = False
    """Whether the dashboard takes it for numbers, although it stores some as text."""
    may_spell_numbers: bool = False
    """Whether it is stored text, and no key or code."""
    origin: "Origin | None" = field(default=None, compare=False)
    """The loaded column that it comes from, if it is text that has not been transformed."""

    def holding(self, storage: Storage) -> "FrameColumn":
        """This column with another storage type. As in SQL, computed values have no collation."""
        return FrameColumn(self.name, storage, self.sql, self.has_nulls)

    def collated(self, text: str) -> str:
        """SQL that applies this column's collation to `text`. NOCASE folds only A to Z."""
        if self.collation == "nocase":
            return f"translate({text}, '{string.ascii_uppercase}', '{string.ascii_lowercase}')"
        return f"rtrim({text}, ' ')" if self.collation == "rtrim" else text

    @property
    def is_computed(self) -> bool:
        return not self.sql.isidentifier()

    @property
    def holds_numbers(self) -> bool:
        return self.storage in ("integer", "number")

    @property
    def as_number(self) -> str:
        """SQL for the value where it is a number, and null elsewhere."""
        if self.holds_numbers:
            return self.sql
        is_number = f"regexp_full_match({self.as_text}, '{NUMBER_PATTERN}')"
        if self.storage == "mixed":
            is_number = f"starts_with({self.sql}, 'f') OR {is_number}"
        return f"CASE WHEN {is_number} THEN CAST({self.as_text} AS DOUBLE) END"

    @property
    def as_text(self) -> str:
        if self.storage == "mixed":
            return f"(CASE WHEN NOT starts_with({self.sql}, 'b') THEN {self.sql}[2:] END)"
        return self.sql if self.storage == "text" else f"CAST({self.sql} AS VARCHAR)"

    def stored_as(self, storage: Storage) -> str:
        if storage == self.storage:
            return self.sql
        if storage == "mixed":
            return f"'{_TAGS[self.storage]}' || {self.as_text}"
        return f"CAST({self.sql} AS {DUCKDB_TYPES[storage]})"

    @property
    def sort_keys(self) -> list[str]:
        """In a mixed column the numbers come first, whichever the direction."""
        if self.storage != "mixed":
            return [self.collated(self.sql)]
        return [self.as_number, self.sql]

    @property
    def distinct_key(self) -> str:
        """SQL for the value that DISTINCT compares, in which 1 and 1.0 are equal."""
        whole = rf"regexp_replace({self.sql}, '^f(-?\d+)\.0$', 'i\1')"
        if self.is_meant_as_numbers:
            return f"coalesce(CAST({self.as_number} AS VARCHAR), {self.sql})"
        return whole if self.storage == "mixed" else self.collated(self.sql)

    def decode(self, value: Any) -> Any:
        if self.storage != "mixed" or value is None:
            return value
        return _READERS[value[0]](value[1:])


def tag(value: object) -> str | None:
    if isinstance(value, bytes):
        return f"b{base64.b64encode(value).decode()}"
    if value is None:
        return None
    return f"{'t' if isinstance(value, str) else 'i' if isinstance(value, int) else 'f'}{value}"


def common_storage(first: Storage, second: Storage) -> Storage:
    if first == second:
        return first
    return "number" if {first, second} == {"integer", "number"} else "mixed"
