"""The hops of one task, in the order in which an agent would make them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mockiverse.domains.schema import Table
from mockiverse.generation.context import GenerationContext, Row, literal, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.queries.model import Field
from mockiverse.tasks.records import MOST_ROWS, GoldCall


@dataclass(frozen=True)
class HopValue:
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
    """One gold call, with its SQL, its result and the question that it answers."""

    call: GoldCall
    sql: str
    """It reads the hops before it as `hop1`, `hop2` and so on."""
    rows: list[Row]
    question: str
    answer_format: str
    ordered: bool = False
    gives: Field | None = None
    """The field that its one row holds, if another hop can take that as input."""
    phrase: str = ""
    """Its result as a noun phrase, if it is one row or one number."""


@dataclass
class HopChain:
    """The hops drawn so far. The SQL of each can read the results of those before it."""

    context: GenerationContext
    phrases: Phrases
    hops: list[TaskHop] = field(default_factory=list)

    def select(self, sql: str, most: int = MOST_ROWS) -> list[Row]:
        """Run `sql` over the known results of the hops so far, without running those again."""
        if "FROM hop" not in sql:  # without the WITH clause, its result may be in the cache
            return self.context.select(sql, most)
        known = [f"VALUES ({', '.join(map(literal, hop.rows[0]))})" for hop in self.hops]
        return self.context.select(self._with_hops(known, sql), most)

    def statement(self, sql: str, count: int) -> str:
        """One statement: `sql`, over the SQL of the first `count` hops."""
        return self._with_hops([hop.sql for hop in self.hops[:count]], sql)

    def _with_hops(self, sources: list[str], sql: str) -> str:
        parts = [
            f"hop{number}({', '.join(f'v{n + 1}' for n in range(len(hop.rows[0])))}) AS ({source})"
            for number, (hop, source) in enumerate(zip(self.hops, sources, strict=False), start=1)
        ]
        return f"WITH {', '.join(parts)} {sql}" if parts else sql

    def add(self, hop: TaskHop) -> None:
        require(0 < len(hop.rows) <= MOST_ROWS, "there is no answer, or a long one")
        # It is unclear whether "those with the same title" includes the row that it came from.
        found = {earlier.rows[0] for earlier in self.hops if earlier.gives}
        require(not found & set(hop.rows), "it returns to an earlier result")
        if hop.gives:
            require(len(hop.rows) == 1 and None not in hop.rows[0], "it finds no single value")
            if hop.gives.names_row:
                self.context.require_one_row(hop.gives.table, hop.gives.columns, hop.rows[0])
            if hop.gives.names_row and hop.gives.path and hop.gives.table.stays_near:
                require(hop.gives.table not in self._passed(hop), "its relations go in a circle")
        self.hops.append(hop)

    def _passed(self, hop: TaskHop) -> list[Table]:
        """The tables of the rows that lead up to this hop."""
        before = [self.hops[number] for number, _ in hop.call.uses.values()]
        found = [each.gives.table for each in before if each.gives and each.gives.names_row]
        return found + [table for each in before for table in self._passed(each)]

    def last_result(self, text: str | None = None) -> HopValue:
        hop = self.hops[-1]
        return HopValue(hop.rows[0], text or hop.phrase, len(self.hops) - 1)

    def stated(self, field: Field, values: Sequence[Any], *, bare: bool = False) -> HopValue:
        """A row that the question names."""
        self.context.require_one_row(field.table, field.columns, values)
        is_seldom_known = field.column.role == "id" and field.table.identity != field.columns
        require(not is_seldom_known or self.phrases.draws.chance(0.2), "people seldom know the id")
        return HopValue(tuple(values), self.phrases.row(field, values, bare=bare))
