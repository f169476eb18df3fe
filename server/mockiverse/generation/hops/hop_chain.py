"""The hops of one task, in the order in which an agent would make them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mockiverse.generation.material import Material, Row, literal, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.queries.model import Field
from mockiverse.tasks.records import GoldCall

MOST_ROWS = 20


@dataclass(frozen=True)
class Given:
    """A value for a hop: one that the question states, or one that an earlier hop finds."""

    values: Row
    text: str
    hop: int | None = None

    def sql(self, index: int) -> str:
        if self.hop is None:
            return literal(self.values[index])
        return f"(SELECT v{index + 1} FROM hop{self.hop + 1})"


@dataclass(frozen=True)
class TaskHop:
    call: GoldCall
    sql: str
    """It reads the hops before it as `hop1`, `hop2` and so on."""
    rows: list[Row]
    question: str
    answer_format: str
    ordered: bool = False
    gives: Field | None = None
    """What its one row is, if that can be fed to another hop."""
    phrase: str = ""
    """Its result as a noun phrase, if it is one row or one number."""


@dataclass
class Trail:
    material: Material
    phrases: Phrases
    hops: list[TaskHop] = field(default_factory=list)

    def select(self, sql: str, most: int = MOST_ROWS) -> list[Row]:
        return self.material.select(self.statement(sql, len(self.hops)), most)

    def statement(self, sql: str, count: int) -> str:
        """One statement: `sql`, over the first `count` hops."""
        parts = [
            f"hop{number}({', '.join(f'v{n + 1}' for n in range(len(hop.rows[0])))}) AS ({hop.sql})"
            for number, hop in enumerate(self.hops[:count], start=1)
        ]
        return f"WITH {', '.join(parts)} {sql}" if parts else sql

    def add(self, hop: TaskHop) -> None:
        require(0 < len(hop.rows) <= MOST_ROWS, "there is no answer, or a long one")
        # It is unclear whether "those with the same title" takes in the one who had it first.
        found = {earlier.rows[0] for earlier in self.hops if earlier.gives}
        require(not found & set(hop.rows), "it goes in a circle")
        if hop.gives:
            require(len(hop.rows) == 1 and None not in hop.rows[0], "it finds no one value")
            if hop.gives.names_row:
                self.material.require_one_row(hop.gives.table, hop.gives.columns, hop.rows[0])
        self.hops.append(hop)

    def last_as_given(self, text: str | None = None) -> Given:
        hop = self.hops[-1]
        return Given(hop.rows[0], text or hop.phrase, len(self.hops) - 1)

    def stated(self, field: Field, values: Sequence[Any], *, bare: bool = False) -> Given:
        """A row that the question names."""
        self.material.require_one_row(field.table, field.columns, values)
        is_seldom_known = field.column.role == "id" and field.table.identity != field.columns
        require(not is_seldom_known or self.phrases.draws.chance(0.2), "people seldom know the id")
        return Given(tuple(values), self.phrases.row(field, values, bare=bare))
