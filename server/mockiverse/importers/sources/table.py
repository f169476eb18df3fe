"""The common form in which every kind of source is read."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mockiverse.domains.reflect import ForeignKey

BATCH_ROWS = 5_000

Row = Sequence[Any]
"""Values that SQLite stores as they are: None, a 64-bit int, a float, a str or bytes."""
Report = Callable[[str], None]
"""Receives progress messages."""
Batches = Iterator[Sequence[Row]]


class RawText(bytes):
    """Text that is not UTF-8. It is copied as it is, and decoded once all of it can be judged."""


def text_or_raw(data: bytes) -> str | RawText:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return RawText(data)


@dataclass
class SourceTable:
    """A table of the source, and how to read its rows."""

    name: str
    columns: dict[str, str]
    """Each column's type in SQLite: INTEGER, REAL, TEXT, BLOB, BOOLEAN, or "" for any value."""
    read: Callable[[Sequence[str]], Batches]
    """All the rows, with these columns and no other, in batches of a bounded size."""
    find: Callable[[Sequence[str], Sequence[str], Sequence[Row]], Batches] | None = None
    """The same, for the rows whose second list of columns has one of these values."""
    key: list[str] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    is_view: bool = False
    definition: str = ""
    """A view's SQL."""
    formulas: dict[str, str] = field(default_factory=dict)
    """The SQL of each generated column."""
    is_settled: bool = False
    """Whether its reader has already looked for numbers and dates in its text."""


@dataclass(frozen=True)
class Source:
    """An open source of rows."""

    label: str
    """What to call it in messages and in the domain file. It has no password."""
    dialect: str
    """sqlglot's name for the SQL that it speaks."""
    tables: list[SourceTable]


def table_names(found: Collection[tuple[str, str]], usual: str) -> dict[tuple[str, str], str]:
    """Each table's name in the domain. With several schemas, all but `usual` are prefixes."""
    schemas = {schema for schema, _ in found}
    return {
        (schema, name): name if schema == usual or len(schemas) == 1 else f"{schema}.{name}"
        for schema, name in found
    }
