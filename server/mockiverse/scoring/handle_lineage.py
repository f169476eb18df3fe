"""Follows handles, to say what went into each of a run's tables and each of the gold's."""

from collections.abc import Sequence
from typing import Any

from mockiverse.core.answers.values import value_of
from mockiverse.core.values import same_value
from mockiverse.scoring.results import handles_given
from mockiverse.tasks.records import GoldCall, is_step
from mockiverse.traces.archive import Step

FOREIGN = -1

Operations = frozenset[int]
"""The operations that made a table. Each is the index of the first gold call that does it."""


class Lineages:
    """The operations behind each table of the gold (`wanted`) and of the run (`done`)."""

    def __init__(self, gold: Sequence[GoldCall], calls: Sequence[Step]) -> None:
        self.gold = gold
        self.wanted: list[Operations] = []
        for call in gold:
            name = next(n for n, other in enumerate(gold) if _does_the_same(other, call))
            self.wanted.append(frozenset([name]).union(*(self.wanted[n] for n in call.inputs)))
        self.done: dict[Step, Operations] = {}
        self.lineage: dict[Step, list[Step]] = {}
        """The calls that made a call's table, and then that call."""
        makers: dict[str, Step] = {}
        for step in (step for step in calls if step.has_result):
            self._follow(step, [makers[h] for h in handles_given(step) if h in makers])
            makers.setdefault(step.result.handle or "", step)

    def operation_of(self, step: Step) -> int:
        for number, call in enumerate(self.gold):
            if call.tool == step.tool and not differing(call, step):
                return number
        return FOREIGN

    def only_inherits(self, step: Step) -> bool:
        """Whether the step is a correct operation on a table that was already wrong."""
        was_wrong = any(FOREIGN in self.done[made] for made in self.lineage.get(step, [])[:-1])
        return was_wrong and self.operation_of(step) != FOREIGN

    def _forks(self) -> list[Operations]:
        """For each pair of tables that the gold concatenates, the operations that differ."""
        joins = [call.inputs for call in self.gold if len(call.inputs) > 1]
        return [self.wanted[one] ^ self.wanted[other] for one, other, *_ in joins]

    def _follow(self, step: Step, parents: list[Step]) -> None:
        earlier = {made for parent in parents for made in self.lineage[parent]}
        self.lineage[step] = [*sorted(earlier, key=lambda made: made.index), step]
        before = frozenset[int]().union(*(self.done[parent] for parent in parents))
        self.done[step] = before | {self.operation_of(step)}
        if len(parents) > 1 and self.done[parents[0]] ^ self.done[parents[1]] not in self._forks():
            # The two tables do not differ as the gold's do, so their union must not count as
            # correct.
            self.done[step] |= {FOREIGN}
        elif FOREIGN in self.done[step]:
            astray = [made for made in self.lineage[step] if FOREIGN in self.done[made]]
            unexplained = [made for made in astray if self.operation_of(made) == FOREIGN]
            for wanted, call in zip(self.wanted, self.gold, strict=True):
                if before - {FOREIGN} <= wanted and _is_another_way(step, unexplained, call):
                    self.done[step] = wanted


def differing(call: GoldCall, step: Step) -> list[str]:
    """The gold's arguments to which a call of the same tool gave another value. Not the handles."""
    return [
        name
        for name, value in call.arguments.items()
        if not is_step(value) and not _is_same(value, step.used.get(name))
    ]


def _is_same(left: Any, right: Any) -> bool:
    if isinstance(left, float) and isinstance(right, int | float):
        return same_value(left, right, relative=1e-3)
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return right in (left, [left]) or value_of(left) == value_of(right)


def _does_the_same(left: GoldCall, right: GoldCall) -> bool:
    plain = [{k: v for k, v in c.arguments.items() if not is_step(v)} for c in (left, right)]
    return left.tool == right.tool and plain[0] == plain[1]


def _is_another_way(step: Step, unexplained: list[Step], call: GoldCall) -> bool:
    """Whether a different filter on the same column keeps as many rows, as dates do for a year."""
    is_same_test = any(s.tool == call.tool and differing(call, s) == ["value"] for s in unexplained)
    return (
        "value" in call.arguments
        and "value" in step.used
        and all(s.used.get("key_name") == call.arguments.get("key_name") for s in unexplained)
        and step.output.get("num_records") == call.num_records
        and not is_same_test
    )
