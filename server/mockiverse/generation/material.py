"""What a domain offers to make tasks from."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, TypeVar

from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import qualified, quote
from mockiverse.documents.templates import DocumentTemplate
from mockiverse.domains.facts import Fact
from mockiverse.domains.schema import Column, Table
from mockiverse.generation.weights import outlying_tables, table_weights
from mockiverse.queries.model import Field, Query
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.dashboard.facets import Facets
from mockiverse.tools.dashboard.samples import Samples
from mockiverse.tools.retriever import retriever_name

T = TypeVar("T")
Row = tuple[Any, ...]
Split = Literal["train", "test"]

_WITNESSES = 3_000
_SECONDS = 30


class UnsoundError(Exception):
    """What was drawn would not make a fair task. Draw again."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UnsoundError(reason)


def retrying(times: int, draw: Callable[[], T]) -> T:
    """Gives a plan several tries, or the plans that succeed easily would crowd out the rest."""
    for _ in range(times - 1):
        with suppress(UnsoundError):
            return draw()
    return draw()


def literal(value: Any) -> str:
    if isinstance(value, str):
        require("\0" not in value, "SQL cannot spell the value")
        return "'" + value.replace("'", "''") + "'"
    return repr(int(value) if isinstance(value, bool) else value)


def is_nameable(table: Table) -> bool:
    """Whether a question can name one row of the table, and an answer can."""
    return bool(table.named_by) or len(table.identity) == 1


class Material:
    """A domain's tools, facts and rows, and the split that its tasks must fall in, if any."""

    def __init__(
        self, catalogue: Catalogue, split: Split | None = None, tables: Sequence[str] = ()
    ) -> None:
        """`tables` names the only ones that a task may start from."""
        self.catalogue = catalogue
        self.split = split
        self.domain = catalogue.domain
        self.schema = self.domain.schema()
        self.weights = table_weights(self.schema, tables)
        self.retriever = retriever_name(self.domain)
        self.facets = [Facets(table) for table in self.schema.tables.values() if not table.is_link]
        tools = catalogue.tools(["dashboard"]).values()
        self.queries = {tool.name: tool.query for tool in tools if tool.query}
        self._takers: dict[tuple[Column, ...], list[tuple[str, Field]]] = defaultdict(list)
        outlying = outlying_tables(self.schema)
        for name, query in self.queries.items():
            for condition in query.filters if query.table not in outlying else ():
                if condition.test == "equal" and not condition.field.part:
                    self._takers[condition.field.columns].append((name, condition.field))
        self.tellers: dict[Fact, DocumentTemplate] = {
            fact: template
            for template in catalogue.library.templates()
            for fact in template.facts
            if is_nameable(fact.table) and is_nameable(fact.target or fact.table)
        }
        self.glossary = self.domain.spec().glossary
        self._samples = Samples(self.domain.database)
        self._witnesses: dict[Query, list[Row]] = {}
        self._results: dict[str, list[Row]] = {}

    def starting_points(self, tables: Mapping[T, Table]) -> dict[T, float]:
        """Tools, facts or terms, each weighted by the table that it is about."""
        weights = {option: self.weights[table] for option, table in tables.items()}
        require(any(weights.values()), "nothing is about the tables")
        return weights

    def takers_of(self, found: Field | None) -> list[tuple[str, Field]]:
        """The tools that can be fed what a hop found, each with the field that it is for."""
        takers = self._takers.get(found.columns, []) if found else []
        if found and found.path and found.table.is_lookup:
            # An eye colour is nobody's idea of a hair colour, though one table holds both.
            return [(t, f) for t, f in takers if f.path and f.path[-1].term == found.path[-1].term]
        return takers

    def select(self, sql: str, most: int = 200) -> list[Row]:
        """Up to `most` rows and one more, so that the caller can tell that there are too many."""
        is_lasting = all(quote(view) not in sql for view in self.domain.changing_views())
        require(is_lasting, "the answer may be another tomorrow")
        try:
            with self.domain.database().cursor(_SECONDS) as cursor:
                return cursor.execute(sql).fetchmany(most + 1)
        except (sqlite3.OperationalError, ToolError) as error:
            raise UnsoundError(f"the SQL failed: {error}") from None

    def remembered(self, sql: str) -> list[Row]:
        """Rows to draw from, in an order that does not depend on SQLite's plan."""
        if sql not in self._results:
            self._results[sql] = sorted(self.select(sql, _WITNESSES), key=repr)
        return self._results[sql]

    def witnesses(self, query: Query, fixed: dict[Field, Sequence[Any]]) -> list[Row]:
        if fixed:
            return sorted(self._samples.witnesses(query, 100, fixed), key=repr)
        if query not in self._witnesses:
            self._witnesses[query] = sorted(self._samples.witnesses(query, _WITNESSES), key=repr)
        return self._witnesses[query]

    def require_one_row(
        self, table: Table, columns: Sequence[Column], values: Sequence[Any]
    ) -> None:
        """A reader does not mind letter case or spaces, so names that differ only so are one."""
        tests = [
            f"lower(trim({qualified(table.name, column.name)})) = lower(trim({literal(value)}))"
            if isinstance(value, str)
            else f"{qualified(table.name, column.name)} = {literal(value)}"
            for column, value in zip(columns, values, strict=True)
        ]
        found = self.select(f"SELECT 1 FROM {quote(table.name)} WHERE {' AND '.join(tests)}", 1)
        require(len(found) == 1, "two rows have that name")
