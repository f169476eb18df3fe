"""Evaluates an action's conditions and rules for many calls at once, and changes nothing.

A child process imports this module, so it imports little.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.state.changes import Cells
from mockiverse.state.transaction import Transaction
from mockiverse.tools.actions.program import Condition, Statement, Step, run_program


class RuleSql(NamedTuple):
    """The SELECTs of one rule of a policy."""

    rule: str
    exception: str | None
    earlier: str | None


class Checks(NamedTuple):
    """All that an action does before it writes."""

    prelude: Sequence[Step]
    """The look-ups of the rows that it refers to, and its `let`."""
    conditions: Sequence[Step]
    rules: Sequence[RuleSql]


class Ruling(NamedTuple):
    """What the checks say of one call. Each number is a place in `requires` or in `policy`."""

    failed: tuple[int, ...] = ()
    broken: tuple[int, ...] = ()
    excepted: tuple[int, ...] = ()
    """The rules that only their exception lets it pass."""
    amended: tuple[int, ...] = ()
    """The rules under which it fared otherwise before their memo."""
    is_missing: bool = False
    """Whether an argument refers to no row, or to several."""

    @property
    def is_allowed(self) -> bool:
        return not (self.failed or self.broken or self.is_missing)

    @property
    def deciding_memos(self) -> tuple[int, ...]:
        """The amended rules, unless another check rules the call out in any case."""
        return () if self.failed or set(self.broken) - set(self.amended) else self.amended


def screen(checks: Checks, calls: Sequence[Cells], transaction: Transaction) -> list[Ruling]:
    return [_ruling(checks, values, transaction) for values in calls]


def _ruling(checks: Checks, values: Cells, transaction: Transaction) -> Ruling:
    def holds(sql: str) -> bool:
        return passes(Condition(sql, ""))

    def passes(step: Step) -> bool:
        try:
            run_program((step,), values, transaction)
        except ToolError:
            return False
        return True

    for step in checks.prelude:
        if isinstance(step, Statement):
            rows = transaction.execute(step.sql, values)
            values = values | {name: rows[0][name] if rows else None for name in step.binds}
        elif not passes(step):
            return Ruling(is_missing=True)
    failed = [place for place, step in enumerate(checks.conditions) if not passes(step)]
    broken, excepted, amended = list[int](), list[int](), list[int]()
    for place, (rule, exception, earlier) in enumerate(checks.rules):
        if not holds(rule):
            (excepted if exception and holds(exception) else broken).append(place)
        if earlier and holds(earlier) == (place in broken):
            amended.append(place)
    return Ruling(tuple(failed), tuple(broken), tuple(excepted), tuple(amended))
