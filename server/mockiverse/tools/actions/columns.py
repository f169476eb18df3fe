"""Decides how a generated write tool takes each of a table's columns."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from mockiverse.core.lazy import Lazy
from mockiverse.core.names import (
    DESCRIPTION_LENGTH,
    clip,
    listing,
    settle_clashes,
    shorten,
    slug,
    words,
)
from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Column, Table
from mockiverse.state.structure import StoredColumn, StoredTable
from mockiverse.tools import kinds
from mockiverse.tools.actions.parameters import kind_of_column
from mockiverse.tools.tool import Param

CLEAR = "clear"

_PARAMETER_LENGTH = 64
_LISTED_VALUES = 12
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:([ T])\d\d:\d\d(:\d\d)?(?:\.\d+)?(Z|\+00:00)?)?")


@dataclass(frozen=True)
class WritableColumn:
    """A visible column that is stored, with the parameter that sets it."""

    column: Column
    stored: StoredColumn
    param: Param

    @property
    def name(self) -> str:
        return self.column.name


def writable_columns(domain: Domain, table: Table, stored: StoredTable) -> list[WritableColumn]:
    """The visible, stored columns. Blobs are left out, since JSON cannot hold them."""
    found = [
        (table.columns[column.name], column)
        for column in stored.columns
        if column.is_visible
        and not column.is_generated
        and table.columns[column.name].type != "blob"
    ]
    wanted = {
        c.name: shorten(slug(" ".join(words(c.name)) or c.name), _PARAMETER_LENGTH - 5)
        for c, _ in found
    }
    names = settle_clashes({n: f"{p}_value" if p == CLEAR else p for n, p in wanted.items()})
    return [
        WritableColumn(
            column, declared, _param(domain, table, column, declared, names[column.name])
        )
        for column, declared in found
    ]


def _param(domain: Domain, table: Table, column: Column, stored: StoredColumn, name: str) -> Param:
    samples = Lazy(partial(_distinct_values, domain, table, column))
    kind = kind_of_column(column)
    description = f"The {column.term.text}" + (f", in {column.unit}." if column.unit else ".")
    hops = [hop for hop in table.parents if len(hop.pairs) == 1 and hop.pairs[0][0] is column]
    if hops:
        description = f"The {hops[0].pairs[0][1].term.text} of its {hops[0].term.text}."
    elif column.is_boolean:
        kind = kinds.BOOLEAN
    elif column.is_numeric and "INT" not in stored.declared_type.upper():
        # Its values are all integers so far, but its type allows fractions.
        kind = kinds.NUMBER
    elif column.role == "date" and column.type == "text":
        kind = _moment_like(next(iter(samples()), "2024-01-31"))
        description = f"The {column.term.text}: {kind.expected}."
    elif column.role in ("category", "flag") and 0 < len(samples()) <= _LISTED_VALUES:
        description += f" The values in use are {listing(sorted(map(str, samples())))}."
    return Param(
        name, kind, clip(f"{description} {column.description or ''}".strip(), DESCRIPTION_LENGTH)
    )


def _distinct_values(domain: Domain, table: Table, column: Column) -> list[Any]:
    """From the first rows alone, so that a large table is no slower."""
    cell = qualified(table.name, column.name)
    first = f"SELECT {cell} AS value FROM {quote(table.name)} WHERE {cell} <> '' LIMIT 5000"
    with domain.database().cursor() as cursor:
        cursor.execute(f"SELECT DISTINCT value FROM ({first}) LIMIT {_LISTED_VALUES + 1}")
        return [value for (value,) in cursor]


def _moment_like(sample: object) -> kinds.Kind:
    """Dates are compared as text, so a new one must be spelled as the column's others are."""
    found = _ISO.fullmatch(str(sample))
    if found is None:
        return replace(kinds.STRING, expected="a date, spelled as the others are")
    separator, seconds, zone = found.groups()
    if separator is None:
        return kinds.DATE

    def convert(value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError
        moment = datetime.fromisoformat(value.strip())
        moment = (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None)
        precision = "auto" if seconds or moment.second else "minutes"
        return moment.isoformat(separator, precision) + (zone or "")

    return kinds.Kind("a time such as 2024-01-31 09:30:00", convert, kinds.STRING.schema)
