"""Runs an action's program as a tool."""

from collections.abc import Sequence
from functools import partial

from mockiverse.core.values import JsonObject, take_within
from mockiverse.state.changes import Cells
from mockiverse.tools.actions.program import Step, run_program
from mockiverse.tools.tool import Call


def run_action(
    steps: tuple[Step, ...], values: Cells, call: Call, no_cascade_to: Sequence[str] = ()
) -> JsonObject:
    rows, truncated = take_within(run_steps(steps, values, call, no_cascade_to), call.result_budget)
    return {"rows": rows, "num_records": len(rows), "truncated": truncated}


def run_steps(
    steps: tuple[Step, ...], values: Cells, call: Call, no_cascade_to: Sequence[str] = ()
) -> list[Cells]:
    """The rows of the program's reply."""
    outcome = call.data.write(partial(run_program, steps, values), call.timeout, no_cascade_to)
    call.data.broken_rule = outcome.broken_rule
    return outcome.rows
