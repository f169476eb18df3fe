"""Decides whether a run that declined a request had seen the fact that rules it out."""

from collections.abc import Sequence, Set

from mockiverse.core.answers.values import Value, value_of
from mockiverse.scoring.checks.grounding.shown_rows import readings_of
from mockiverse.scoring.results import found_by, typed_data
from mockiverse.tasks.records import GoldCall, TaskTurn
from mockiverse.traces.archive import Step


def has_seen_why(turn: TaskTurn, steps: Sequence[Step]) -> bool:
    """Whether the run saw the fact that the last gold call finds, or the API's refusal."""
    if any(_is_refusal(step, call) for step in steps for call in turn.forbidden):
        return True
    if not turn.gold:
        return False
    deciding = turn.gold[-1]
    if deciding.evidence:
        found = {doc_id for step in steps for doc_id, _ in step.result.passages()}
        if deciding.evidence.doc_id in found or not turn.subject:
            return deciding.evidence.doc_id in found
    subject = set(map(value_of, turn.subject)) or typed_data(deciding.tool, deciding.arguments)
    facts = (
        found_by(deciding) if turn.grounds is None else set(map(value_of, turn.grounds))
    ) - subject
    if not subject and not facts:
        return any(step.has_result and step.tool == deciding.tool for step in steps)
    return any(_shows(values, subject, facts) for values in _rows_seen(steps))


def _shows(values: frozenset[Value], subject: Set[Value], facts: Set[Value]) -> bool:
    """Whether a row has the subject and a fact. If there are no facts, the subject is enough."""
    return all(not wanted or not values.isdisjoint(wanted) for wanted in (subject, facts))


def _rows_seen(steps: Sequence[Step]) -> list[frozenset[Value]]:
    """The cells of each row that the agent saw, together with the arguments that fetched it."""
    return [
        reading.echoes.union(map(value_of, row.values()))
        for reading in readings_of(steps)
        for row in reading.rows or [{}]
        if reading.echoes or not reading.is_a_glimpse
    ]


def _is_refusal(step: Step, call: GoldCall) -> bool:
    """Whether the step is the expected refusal: the same tool, subject and error message."""
    subject = dict(list(call.arguments.items())[:1])
    return (
        step.tool == call.tool
        and step.error_code is not None
        and call.finds == [[step.output["error"]["message"]]]
        and typed_data(call.tool, subject) <= typed_data(step.tool, step.used)
    )
