"""The rows that a chain task is about, as words, as SQL and as conditions."""

from mockiverse.generation.chains.conditions import (
    Condition,
    draw_conditions,
    equal_to,
    is_simple,
    values_of,
)
from mockiverse.generation.material import Material, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.values import marked
from mockiverse.queries.joins import Joins
from mockiverse.queries.model import Field
from mockiverse.tools.dashboard.facets import Facets


class ChainDraft:
    def __init__(self, material: Material, phrases: Phrases, facets: Facets) -> None:
        self.material, self.phrases, self.facets = material, phrases, facets
        self.table = facets.table
        self.joins = Joins(facets.table)
        self.fields: list[Field] = []
        self.conditions: list[Condition] = []
        self.either: list[Condition] = []
        self.words: list[str] = []
        self._where: list[str] = []

    def use(self, fields: list[Field]) -> Field:
        """Draw a field for the ending, which no condition will then be about."""
        fitting = [f for f in fields if is_simple(f) and not f.part and f not in self.fields]
        require(fitting, "the table has no such column")
        self.fields.append(self.phrases.pick(*fitting))
        return self.fields[-1]

    def identity(self) -> Field:
        return self.use([Field(self.table, self.table.identity)] if self.table.identity else [])

    def two_values(self, field: Field) -> list[Condition]:
        values = values_of(self.material, self.facets, field)
        require(len(values) > 1, "there is one value")
        pair = [self.phrases.pick(*values) for _ in range(2)]
        require(pair[0] != pair[1], "both are the same")
        return [equal_to(self.material, self.phrases, field, value) for value in pair]

    def narrow(self, least_rows: int, most_rows: int | None = None) -> None:
        """Draw the conditions."""
        phrases = self.phrases
        if phrases.draws.chance(0.15):
            # With another condition on the same relation, "any team" would be said twice.
            near = [f for f in self.facets.classes if len(f.path) == f.names_row]
            field = self.use([f for f in near if f.column.role != "flag"])
            self.either = self.two_values(field)
            require(len(set(values_of(self.material, self.facets, field))) > 2, "that is all rows")
            self.words.append(
                phrases.equal(field, f"either {' or '.join(marked(c.value) for c in self.either)}")
            )
            self._where.append(f"({' OR '.join(c.sql(self.joins) for c in self.either)})")
        count = phrases.draws.pick({0: 1, 1: 5, 2: 14, 3: 12, 4: 3})
        self.conditions = draw_conditions(self.material, phrases, self.facets, count, self.fields)
        self.words += [condition.words for condition in self.conditions]
        self._where += [condition.sql(self.joins) for condition in self.conditions]
        ((rows,),) = self.material.select(self.select("COUNT(*)"))
        require(least_rows <= rows <= (most_rows or rows), "too few or too many rows are left")

    def value(self, field: Field) -> str:
        return self.joins.values(field, optional=True)[0]

    def select(self, columns: str, *tests: str) -> str:
        where = " AND ".join([*self._where, *tests])
        return f"SELECT {columns} {self.joins}" + (f" WHERE {where}" if where else "")

    @property
    def rows(self) -> str:
        return f"{'the' if self.words else 'all'} {self.phrases.rows(self.table, self.words)}"
