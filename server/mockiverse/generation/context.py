"""The tools, facts and rows of a domain that tasks are drawn from."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal, TypeVar

from cachetools import LRUCache

from mockiverse.core import sqlite
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import qualified, quote
from mockiverse.documents.templates import DocumentTemplate
from mockiverse.domains.facts import Fact
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Column, Table
from mockiverse.generation.weights import peripheral_tables, table_weights
from mockiverse.generation.working_copy import is_large
from mockiverse.queries.model import Field, Query
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.dashboard.facets import Facets
from mockiverse.tools.dashboard.samples import Samples
from mockiverse.tools.retriever import retriever_name

T = TypeVar("T")
Row = tuple[Any, ...]
Split = Literal["train", "test"]

_SAMPLE_ROWS = 3_000
_SECONDS = 30
_CACHED_RESULTS = 4_096
_CACHED_SAMPLES = 200  # most are used once, and keeping them all would slow garbage collection
_TABLE_SAMPLE = 200  # a question's values come from so many rows of a larger table


class RejectedDraftError(Exception):
    """The draft would not make a fair task, so the caller draws again."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RejectedDraftError(reason)


def retrying(times: int, draw: Callable[[], T]) -> T:
    """Retry one type of draft, so that types that fail more often are still represented."""
    for _ in range(times - 1):
        with suppress(RejectedDraftError):
            return draw()
    return draw()


def literal(value: Any) -> str:
    require(not (isinstance(value, str) and "\0" in value), "SQL cannot spell the value")
    return sqlite.literal(value)


def is_nameable(table: Table) -> bool:
    """Whether a question can name one row of the table, and an answer can."""
    return bool(table.named_by) or len(table.identity) == 1


class GenerationContext:
    """A domain's tools, facts and rows, and the split that its tasks must fall in, if any."""

    def __init__(
        self,
        catalogue: Catalogue,
        split: Split | None = None,
        tables: Sequence[str] = (),
        seed: int = 0,
    ) -> None:
        """`tables` names the only ones that a task may start from."""
        self.catalogue = catalogue
        self.split, self._seed = split, seed
        self.domain = catalogue.domain
        self.schema = self.domain.schema()
        self.weights = table_weights(self.schema, tables)
        self.retriever = retriever_name(self.domain)
        self.facets = [Facets(table) for table in self.schema.tables.values() if not table.is_link]
        tools = catalogue.tools(["dashboard"]).values()
        self.queries = {tool.name: tool.query for tool in tools if tool.query}
        self._accepting: dict[tuple[Column, ...], list[tuple[str, Field]]] = defaultdict(list)
        peripheral = peripheral_tables(self.schema)
        for name, query in self.queries.items():
            for condition in query.filters if query.table not in peripheral else ():
                if condition.test == "equal" and not condition.field.part:
                    self._accepting[condition.field.columns].append((name, condition.field))
        self.fact_templates: dict[Fact, DocumentTemplate] = {
            fact: template
            for template in catalogue.library.templates()
            for fact in template.facts
            if is_nameable(fact.table) and is_nameable(fact.target or fact.table)
        }
        self.glossary = self.domain.spec().glossary
        self._samples = Samples(self.domain)
        self._samples_by_query = LRUCache[Query, list[Row]](_CACHED_SAMPLES)
        self._witnesses = LRUCache[object, list[Row]](_CACHED_RESULTS)
        self._results: dict[str, list[Row]] = {}
        self._select = lru_cache(_CACHED_RESULTS)(self._execute)
        self._repeated_names = cache(self._find_repeated_names)
        self._row_sample = cache(self._draw_row_sample)

    def starting_points(self, tables: Mapping[T, Table]) -> dict[T, float]:
        """Tools, facts or terms, each weighted by the table that it is about."""
        weights = {option: self.weights[table] for option, table in tables.items()}
        require(any(weights.values()), "nothing is about the tables")
        return weights

    def tools_accepting(self, found: Field | None) -> list[tuple[str, Field]]:
        """The tools that take a hop's result as an input, each with the field of that input."""
        accepting = self._accepting.get(found.columns, []) if found else []
        if found and found.path and found.table.is_lookup:
            # Do not pass an eye colour as a hair colour, even if one table holds both.
            return [
                (t, f) for t, f in accepting if f.path and f.path[-1].term == found.path[-1].term
            ]
        return accepting

    def select(self, sql: str, most: int = 200) -> list[Row]:
        """Up to `most` rows and one more, so that the caller can tell that there are too many."""
        return self._select(sql, most)

    def _execute(self, sql: str, most: int) -> list[Row]:
        is_stable = all(quote(view) not in sql for view in self.domain.changing_views())
        require(is_stable, "the answer depends on the current time")
        try:
            with self.domain.database().cursor(_SECONDS) as cursor:
                return cursor.execute(sql).fetchmany(most + 1)
        except (sqlite3.OperationalError, ToolError) as error:
            raise RejectedDraftError(f"the SQL failed: {error}") from None

    def cached_rows(self, sql: str) -> list[Row]:
        """Rows to draw from, in an order that does not depend on SQLite's plan."""
        if sql not in self._results:
            self._results[sql] = sorted(self.select(sql, _SAMPLE_ROWS), key=repr)
        return self._results[sql]

    def sample_inputs(self, query: Query, fixed: dict[Field, Sequence[Any]]) -> list[Row]:
        """Values for the query's inputs, each set from a row that has the `fixed` values."""
        if fixed:
            key = query, tuple(fixed), repr(list(fixed.values()))
            if key not in self._witnesses:
                self._witnesses[key] = sorted(self._samples.witnesses(query, 100, fixed), key=repr)
            return self._witnesses[key]
        if query not in self._samples_by_query:
            children = [hop.target for f in query.fields for hop in f.path if hop.to_many]
            sample = next(filter(None, map(self._row_sample, [*children, query.table])), "")
            rows = self._samples.witnesses(query, _SAMPLE_ROWS, with_clause=sample)
            if sample and len(rows) < 2:  # the values are too rare to be in the sample
                rows = self._samples.witnesses(query, _SAMPLE_ROWS)
            self._samples_by_query[query] = sorted(rows, key=repr)
        return self._samples_by_query[query]

    def _draw_row_sample(self, table: Table) -> str:
        """For a large table, a WITH clause that replaces it with a random sample.

        A question's values come from the sample, and its answer from all the rows.
        """
        name = quote(table.name)
        with self.domain.database().cursor() as cursor:
            if not is_large(cursor.connection, table, 2 * _TABLE_SAMPLE):
                return ""
            try:
                ids = cursor.execute(f"SELECT _rowid_ FROM {name} ORDER BY 1").fetchall()
            except sqlite3.OperationalError:  # a WITHOUT ROWID table
                return ""
        draws = Draws(f"rows {self._seed}", {})
        chosen = sorted({draws.pick(ids)[0] for _ in range(_TABLE_SAMPLE)})
        rows = f"SELECT * FROM main.{name} WHERE _rowid_ IN ({', '.join(map(literal, chosen))})"
        # The LIMIT stops SQLite from merging this into the join, where it would plan it badly.
        return f"WITH {name} AS ({rows} LIMIT {len(chosen)}) "

    def require_one_row(
        self, table: Table, columns: Sequence[Column], values: Sequence[Any]
    ) -> None:
        """Require a unique name. Letter case and outer spaces are ignored, as a reader would."""
        stored = [qualified(table.name, column.name) for column in columns]
        given = list(map(literal, values))
        tests = " AND ".join(f"{a} = {b}" for a, b in zip(stored, given, strict=True))
        is_text = any(isinstance(value, str) for value in values)
        # A foreign key's value may have no row. Any other value was read from this table.
        referenced = {ours for hop in table.children for ours, _ in hop.pairs}
        if referenced.intersection(columns) or not is_text:
            found = self.select(f"SELECT 1 FROM {quote(table.name)} WHERE {tests}", 1)
            require(len(found) == 1, "no row, or more than one, has that key")
        if is_text:
            (name,) = self.select(f"SELECT {_normalised(given)}")
            require(name not in self._repeated_names(table, *columns), "two rows have that name")

    def _find_repeated_names(self, table: Table, *columns: Column) -> set[Row]:
        """No index covers a normalised name, so one scan finds all the repeats."""
        name = _normalised([qualified(table.name, column.name) for column in columns])
        sql = f"SELECT {name} FROM {quote(table.name)} GROUP BY {name} HAVING COUNT(*) > 1"
        with self.domain.database().cursor() as cursor:
            return set(cursor.execute(sql))


def _normalised(values: Sequence[str]) -> str:
    return ", ".join(f"lower(trim({value}))" for value in values)
