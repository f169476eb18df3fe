"""What an answer is held against."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from mockiverse.core.names import words
from mockiverse.documents.terms import terms
from mockiverse.scoring.matching.values import Value, Written, normalised, value_of
from mockiverse.tasks.records import Rows

# `rival` could well be the answer. `working` is a step on the way. `name` is any other thing.
Role = Literal["expected", "rival", "working", "name"]


class Others:
    """What a run met besides the answer. That may be a great deal, so it is sorted, once."""

    def __init__(self, working: Sequence[Any] = (), rivals: Sequence[Any] = ()) -> None:
        """`working` was met on the way. `rivals` are from the columns that hold the answer."""
        steps = set(map(value_of, working))
        self.roles: dict[Value, Role] = dict.fromkeys(map(value_of, rivals), "rival")
        self.roles |= dict.fromkeys(steps, "working")
        self.spellings = {rival for rival in rivals if isinstance(rival, str)}
        self.texts = sorted(value.key for value in self.roles if value.sort == "text")
        self._numbers = sorted(value for value in steps if value.sort == "number")

    def is_working(self, number: Written) -> bool:
        """Whether it gives a number that was met on the way, perhaps rounded."""
        places = (bisect_left(self._numbers, Value("number", n)) for n in number.readings)
        nearest = (value for at in places for value in self._numbers[max(at - 1, 0) : at + 1])
        return any(map(number.states, nearest))


@dataclass(frozen=True)
class Expectation:
    rows: Rows
    question: str
    ordered: bool = False
    earlier: str = ""
    """A dialogue's earlier questions and answers, which may be restated too."""
    others: Others = field(default_factory=Others)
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
    def asked(self) -> str:
        return normalised(f"{self.question}\n{self.earlier}")

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(terms(f"{self.asked} {' '.join(words(self.nouns))}"))

    def role_of(self, value: Value) -> Role:
        return "expected" if value in self.values else self.others.roles.get(value, "rival")
