"""Decides whether a run that declined a request had seen the fact that rules it out."""

from collections.abc import Sequence

from mockiverse.scoring.checks.grounding.fetched import Fetched
from mockiverse.scoring.results import found_by, typed_data
from mockiverse.tasks.records import GoldCall, TaskTurn
from mockiverse.traces.archive import Step


def has_seen_why(turn: TaskTurn, steps: Sequence[Step], fetched: Fetched) -> bool:
    """The last gold call finds that fact. The API's own refusal of the request tells it too."""
    if any(_is_refusal(step, call) for step in steps for call in turn.forbidden):
        return True
    if not turn.gold:
        return False
    deciding = turn.gold[-1]
    asked = typed_data(deciding.tool, deciding.arguments)
    if not (facts := found_by(deciding) - asked):  # it found nothing, which is the fact
        return any(step.has_result and asked <= typed_data(step.tool, step.used) for step in steps)
    is_exact = deciding.reads or deciding.evidence
    return (all if is_exact else any)(map(fetched.about(deciding).has, facts))


def _is_refusal(step: Step, call: GoldCall) -> bool:
    """Of the same tool, for the same subject and with the same message."""
    subject = dict(list(call.arguments.items())[:1])
    return (
        step.tool == call.tool
        and step.error_code is not None
        and call.finds == [[step.output["error"]["message"]]]
        and typed_data(call.tool, subject) <= typed_data(step.tool, step.used)
    )
