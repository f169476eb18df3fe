"""A write tool with the ways to ask for it, and calls of it to draw from."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from mockiverse.core.values import JsonObject
from mockiverse.domains.description_spec import GroupSpec
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.actions.rules import Rules
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.context import require
from mockiverse.tools.actions.parameters import Input, Target, bound_names

SLOT = re.compile(r"\{(\w+)(\.bare)?\}")

Sort = Literal[
    "allowed", "exception", "allowed by memo", "forbidden", "forbidden by memo", "refused"
]
ALLOWED: tuple[Sort, ...] = ("allowed", "exception", "allowed by memo")


class Outcome(NamedTuple):
    """How a call fares, with the place of the condition or the rule that decides it."""

    sort: Sort
    place: int = 0

    @classmethod
    def of(cls, ruling: Ruling) -> "Outcome":
        if ruling.failed:
            return cls("refused", ruling.failed[0])
        if ruling.broken:
            sort: Sort = "forbidden by memo" if ruling.deciding_memos else "forbidden"
            return cls(sort, ruling.broken[0])
        if ruling.excepted:
            return cls("exception", ruling.excepted[0])
        return cls("allowed by memo", ruling.amended[0]) if ruling.amended else cls("allowed")


class Candidate(NamedTuple):
    """A call that someone might ask for."""

    arguments: JsonObject
    ruling: Ruling


@dataclass(eq=False)
class WordedAction:
    """A declared action, or one sort of edit with a generated tool."""

    name: str
    tool: str
    inputs: dict[str, Input]
    clauses: Sequence[str]
    find_examples: Callable[[], list[JsonObject]]
    screen: Callable[["WordedAction"], list[Candidate]]
    rules: Rules | None = None
    in_bulk: bool = False
    otherwise: str | None = None
    groups: Sequence[GroupSpec] = ()

    @cached_property
    def subject(self) -> str | None:
        """The parameter for the row that it is done to."""
        return subject_of(self.inputs)

    @property
    def target(self) -> Target:
        target = self.inputs[self.subject].target if self.subject else None
        require(target, "the action has no subject")
        assert target
        return target

    @cached_property
    def examples(self) -> list[JsonObject]:
        return self.find_examples()

    @cached_property
    def candidates(self) -> dict[Outcome, list[Candidate]]:
        """A sample of the examples, by how each fares on the original rows."""
        grouped = defaultdict(list)
        for candidate in self.screen(self):
            grouped[Outcome.of(candidate.ruling)].append(candidate)
        return dict(sorted(grouped.items()))

    @cached_property
    def allowed(self) -> list[Candidate]:
        return [c for found in self.candidates.values() for c in found if c.ruling.is_allowed]

    def draw(self, draws: Draws, weights: dict[Sort, float]) -> Candidate:
        """A sort of outcome is as likely as its weight, however rare it is among the rows."""
        sorts = {o.sort: weights[o.sort] for o in self.candidates if o.sort in weights}
        require(sorts, "no example has the outcome that is needed")
        sort = draws.pick(sorts)
        outcome = draws.pick([outcome for outcome in self.candidates if outcome.sort == sort])
        candidate: Candidate = draws.pick(self.candidates[outcome])
        return candidate

    @cached_property
    def choices(self) -> set[str]:
        """The parameters whose value could suit any row, as a price or an address does not."""
        return {
            name
            for name, given in self.inputs.items()
            if given.target or given.spec.enum or given.spec.type in ("text", "boolean")
        }

    def stated_in(self, clause: str) -> set[str]:
        """The parameters that a clause gives, whole or by their properties."""
        slots = {name for name, _ in SLOT.findall(clause)}
        return {n for n, i in self.inputs.items() if slots & dict(bound_names({n: i})).keys()}

    def left_out_of(self, clause: str) -> list[str]:
        """The parameters that only the user can then give."""
        needed = (n for n, i in self.inputs.items() if i.param.required and i.spec.type != "text")
        return [name for name in needed if name not in self.stated_in(clause)]

    def problem(self, arguments: JsonObject) -> tuple[str, Any]:
        return self.name, arguments.get(self.subject) if self.subject else sorted(arguments.items())


def subject_of(inputs: dict[str, Input]) -> str | None:
    return next((name for name, given in inputs.items() if given.target), None)
