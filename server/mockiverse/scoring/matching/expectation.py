"""What an answer is held against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mockiverse.core.names import words
from mockiverse.documents.terms import terms
from mockiverse.scoring.matching.values import Value, normalised, value_of
from mockiverse.tasks.records import Rows


@dataclass(frozen=True)
class Expectation:
    rows: Rows
    question: str
    ordered: bool = False
    earlier: str = ""
    """A dialogue's earlier questions and answers, which may be restated too."""
    working: Sequence[Any] = ()
    """Values met on the way to the answer."""
    rivals: Sequence[Any] = ()
    """Other values of the columns that hold the answer."""
    nouns: str = ""
    """What the tools call things, which may stand beside a name without changing it."""

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @cached_property
    def table(self) -> list[tuple[Value, ...]]:
        """The rows without their nulls, which have no one spelling."""
        return [tuple(value_of(cell) for cell in row if cell is not None) for row in self.rows]

    @cached_property
    def values(self) -> frozenset[Value]:
        return frozenset(value for row in self.table for value in row)

    @cached_property
    def working_numbers(self) -> set[Value]:
        return {value for value in map(value_of, self.working) if value.sort == "number"}

    @cached_property
    def asked(self) -> str:
        return normalised(f"{self.question}\n{self.earlier}")

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(terms(f"{self.asked} {' '.join(words(self.nouns))}"))
