"""The rows that a chain task is about, as conditions, as words and as queries."""

from collections.abc import Sequence
from typing import Any

from mockiverse.generation.chains.conditions import (
    Condition,
    any_column,
    draw_conditions,
    equal_to,
    is_simple,
    statement,
    values_of,
)
from mockiverse.generation.context import GenerationContext, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.values import marked
from mockiverse.queries.model import Field, Filter, Query, Shape
from mockiverse.tools.dashboard.facets import Facets


class ChainDraft:
    """The table, fields and conditions drawn so far for one chain task."""

    def __init__(self, context: GenerationContext, phrases: Phrases, facets: Facets) -> None:
        self.context, self.phrases, self.facets = context, phrases, facets
        self.table = facets.table
        self.fields: list[Field] = []
        self.conditions: list[Condition] = []
        self.either: list[Condition] = []
        self.words: list[str] = []

    def use(self, fields: list[Field]) -> Field:
        """Draw a field for the ending, which no condition will then be about."""
        fitting = [f for f in fields if is_simple(f) and not f.part and f not in self.fields]
        require(fitting, "the table has no such column")
        self.fields.append(self.phrases.pick(*fitting))
        return self.fields[-1]

    def identity(self) -> Field:
        return self.use([Field(self.table, self.table.identity)] if self.table.identity else [])

    def two_values(self, field: Field) -> list[Condition]:
        values = values_of(self.context, self.facets, field)
        require(len(values) > 1, "there is one value")
        pair = [self.phrases.pick(*values) for _ in range(2)]
        require(pair[0] != pair[1], "both are the same")
        return [equal_to(self.context, self.phrases, field, value) for value in pair]

    def narrow(self, least_rows: int, most_rows: int | None = None) -> None:
        """Draw the conditions, and check how many rows they leave."""
        phrases = self.phrases
        if phrases.draws.chance(0.15):
            # With another condition on the same relation, "any team" would be said twice.
            near = [f for f in self.facets.classes if len(f.path) == f.names_row]
            field = self.use([f for f in near if f.column.role != "flag"])
            self.either = self.two_values(field)
            require(len(set(values_of(self.context, self.facets, field))) > 2, "that is all rows")
            self.words.append(
                phrases.equal(field, f"either {' or '.join(marked(c.value) for c in self.either)}")
            )
        count = phrases.draws.pick({0: 1, 1: 5, 2: 14, 3: 12, 4: 3})
        self.conditions = draw_conditions(self.context, phrases, self.facets, count, self.fields)
        self.words += [condition.words for condition in self.conditions]
        # Reading stops as soon as the number of rows is known to be enough, or too many.
        listed = self.sql("list", any_column(self.table))
        rows = len(self.context.select(listed, most_rows or least_rows))
        require(least_rows <= rows <= (most_rows or rows), "too few or too many rows are left")

    def query(self, shape: Shape, *outputs: Field, **parts: Any) -> Query:
        """A query over the rows that meet the conditions. `parts` are its other attributes."""
        either = [Filter(side.field, "either") for side in self.either[:1]]
        filters = (*either, *(condition.filter for condition in self.conditions))
        return Query(shape, self.table, filters, outputs, **parts)

    def sql(
        self,
        shape: Shape,
        *outputs: Field,
        sides: Sequence[Condition] = (),
        limit: int = 0,
        **parts: Any,
    ) -> str:
        """The SQL of such a query. `sides` has the one or two values that it compares."""
        query = self.query(shape, *outputs, split=sides[0].field if sides else None, **parts)
        return statement(query, [*sides, *self.either, *self.conditions], limit)

    @property
    def rows(self) -> str:
        return f"{'the' if self.words else 'all'} {self.phrases.rows(self.table, self.words)}"
