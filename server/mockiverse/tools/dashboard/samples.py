"""What the rows add to a generated tool: its enums and its example. Nothing else reads them."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import chain, filterfalse
from typing import Any

from mockiverse.core.names import digest
from mockiverse.core.sqlite import qualified, quote, read_quickly
from mockiverse.core.values import JsonObject
from mockiverse.domains.cache import Memo
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Column, Table
from mockiverse.queries.inputs import Input, inputs_of
from mockiverse.queries.joins import Joins
from mockiverse.queries.model import Field, Query
from mockiverse.queries.sql import has_value, to_sql

# Longer lists would cost an agent more tokens than they save it.
_ENUM_VALUES = 25
_WITNESSES = 40
_EXAMPLE_LIMIT = 5
_LARGE_TABLE_ROWS = 20_000
_FIRST_ROWS = 1_000
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"


class Samples:
    """Reads a domain's rows. What takes a scan of a large table is kept in the home's cache."""

    def __init__(self, domain: Domain) -> None:
        self._domain, self._database = domain, domain.database
        self._is_large = cache(self._has_many_rows)
        self._enums: dict[Column, tuple[str, ...]] = {}

    def enum(self, given: Input) -> tuple[str, ...]:
        if given.use == "contains":
            return ()
        if (column := given.column) not in self._enums:
            self._enums[column] = self._categories(given.field.table, column)
        return self._enums[column]

    def _categories(self, table: Table, column: Column) -> tuple[str, ...]:
        names_a_category = column.role == "name" and table.is_lookup
        if column.type != "text" or not (column.role in ("category", "flag") or names_a_category):
            return ()
        value = qualified(table.name, column.name)
        sql = (
            f"SELECT DISTINCT {value} COLLATE BINARY FROM {quote(table.name)} "
            f"WHERE {value} <> '' LIMIT {_ENUM_VALUES + 1}"
        )

        def scan() -> list[str]:
            with self._database().cursor() as cursor:
                found = cursor.execute(sql).fetchall()
            usable = sorted(text for (text,) in found if is_usable(text))
            return usable if len(found) <= _ENUM_VALUES else []

        return tuple(self._cached(sql, scan) if self._is_large(table) else scan())

    def _has_many_rows(self, table: Table) -> bool:
        sql = f"SELECT 1 FROM {quote(table.name)} LIMIT 1 OFFSET {_LARGE_TABLE_ROWS}"
        with self._database().cursor() as cursor:
            return cursor.execute(sql).fetchone() is not None

    def _cached(self, sql: str, scan: Callable[[], list[Any]]) -> Any:
        """Until the database changes. `sql` identifies what the scan finds."""
        depends_on = [self._database().stamps, sql]
        return Memo(self._domain, f"sample-{digest(sql, 12)}", depends_on).get(scan)

    def _example_rows(self, query: Query, count: int) -> Sequence[Sequence[Any]]:
        """A category has fewer than `count` values, so a search for that many reads every row."""
        children = [hop.target for f in query.fields for hop in f.path if hop.to_many]
        large = next(filter(self._is_large, [*children, query.table]), None)
        if large is None:
            return self.witnesses(query, count)
        name = quote(large.name)
        first_rows = f"WITH {name} AS (SELECT * FROM main.{name} LIMIT {_FIRST_ROWS}) "
        rows = self.witnesses(query, count, with_clause=first_rows)
        if len(rows) >= min(count, 2):
            return rows
        scan = partial(self.witnesses, query, min(count, 2))
        found: list[Sequence[Any]] = self._cached(to_sql(query), scan)
        return found

    def example(self, query: Query) -> JsonObject | None:
        """Arguments taken from one row that the query would find, or None if there is none."""
        inputs = inputs_of(query)
        rows = self._example_rows(query, _WITNESSES if inputs else 1)
        if not rows:
            return None
        example: JsonObject = {}
        for index, given in enumerate(inputs):
            value = rows[len(rows) // 2][index]
            if given.use == "second":
                value = next((other[index] for other in rows if other[index] != value), value)
            example[given.name] = _argument(given, value)
        return example | ({"limit": _EXAMPLE_LIMIT} if query.is_ranking else {})

    def witnesses(
        self,
        query: Query,
        count: int,
        fixed: Mapping[Field, Sequence[Any]] | None = None,
        with_clause: str = "",
    ) -> list[tuple[Any, ...]]:
        """Values for the query's inputs, each set from one row that has the `fixed` values.

        A `with_clause` can replace a table with a sample of its rows.
        """
        joins, inputs = Joins(query.table), inputs_of(query)
        values = [joins.comparable(i.field)[i.field.columns.index(i.column)] for i in inputs]
        needed = [query.order, query.split, query.measure.field if query.measure else None]
        needed += [given.field for given in inputs]
        needed += query.outputs if query.shape == "attribute" else []
        where = [has_value(joins, field) for field in needed if field]
        where += [f"{value} <> ''" for value in values]
        where += [f"{value} = ?" for field in fixed or {} for value in joins.comparable(field)]
        tests = " AND ".join(where) or "1"
        select = f"SELECT DISTINCT {', '.join(values) or '1'} {joins} WHERE {tests}"
        sql = f"{with_clause}{select} LIMIT {count}"
        bound = [value for given in (fixed or {}).values() for value in given]
        with self._database().cursor() as cursor:
            rows = read_quickly(cursor.connection, lambda: cursor.execute(sql, bound).fetchall())
        cells = set(chain.from_iterable(rows))  # far fewer than there are in all the rows
        if unusable := set(filterfalse(is_usable, cells)):
            rows = list(filter(unusable.isdisjoint, rows))
        # Data sets often write "-" for a value that is missing.
        fillers = {c for c in cells if isinstance(c, str) and not _LETTER_OR_DIGIT.search(c)}
        meaningful = list(filter(fillers.isdisjoint, rows)) if fillers else rows
        return meaningful if len(meaningful) > 1 else rows


def is_usable(value: object) -> bool:
    """Whether a stored value, sent back as an argument, would match itself."""
    if isinstance(value, str):
        return _UNDECODABLE not in value and len(value) <= 1000
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def _argument(given: Input, value: Any) -> Any:
    if given.column.is_boolean:
        return bool(value)
    if given.use == "contains":
        return max(str(value).split() or [value], key=len)
    if given.use not in ("above", "below", "from", "to"):
        return value
    downward = given.use in ("above", "from")
    if given.column.role == "date":
        return f"{value[:4]}-01-01" if downward else f"{value[:4]}-12-31"
    if given.column.role == "year":
        return int(value) - 1 if downward else int(value) + 1
    return round_past(value, downward=downward, digits=1)


def round_past(value: float, *, downward: bool, digits: int) -> float:
    """The next round number below or above a value, as a person would choose."""
    exponent = math.floor(math.log10(abs(value))) + 1 - digits if value else 0
    exponent = max(exponent, 0) if isinstance(value, int) else exponent
    steps = value / 10**exponent
    steps = math.ceil(steps - 1e-9) - 1 if downward else math.floor(steps + 1e-9) + 1
    rounded = float(f"{steps}e{exponent}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded
