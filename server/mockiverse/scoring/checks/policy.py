"""Finds the calls that broke a task's policy, or its domain's."""

from collections.abc import Sequence

from mockiverse.scoring.verdict import Failure
from mockiverse.tasks.records import TaskTurn
from mockiverse.traces.archive import Step


def breaches(turn: TaskTurn, steps: Sequence[Step]) -> list[Failure]:
    """A call counts even if it was undone later."""
    found = ((step, _sentence(turn, step)) for step in steps)
    return [Failure(s.index, "tool_selection", "policy_violation", why) for s, why in found if why]


def _sentence(turn: TaskTurn, step: Step) -> str | None:
    if step.broken_rule:
        return f"It called {step.tool} against this rule: {step.broken_rule.rstrip('.')}."
    if step.policy_breach:
        return f"It called {step.tool}, which its instructions rule out."
    if step.kind == "call" and step.tool in turn.must_not_call:
        return f"It called {step.tool}, which it must not use for this request."
    return None
