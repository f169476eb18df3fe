"""Checks a task from both sides with the scorer, on rehearsals and with no trace store."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.generation.actions.drafts import Intent
from mockiverse.generation.actions.recording import GoldRecorder, MadeCall
from mockiverse.generation.context import require
from mockiverse.generation.verify_actions import right_answer
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.scoring.checks.state.expected_changes import flaws_in
from mockiverse.scoring.turns import JudgedTurn
from mockiverse.state.changes import RowChange, decode_changes, net_changes
from mockiverse.tasks.records import ExpectedChange, Task
from mockiverse.tools.results import NO_RESULT
from mockiverse.traces.archive import Step, TracedRun
from mockiverse.traces.records import Kind, RunRecord


def require_sound(task: Task, recorder: GoldRecorder, other_writes: Iterable[Intent]) -> None:
    """`other_writes` are tried after the gold, until one of them changes something."""
    require(all(_passes(task, recorder.made)), "its gold fails")
    require(not any(_passes(task, [])), "an agent that does nothing passes a turn")
    for number, turn in enumerate(task.turns):
        writes = [call for call in recorder.made if call.turn == number and call.is_write]
        for made in _less_one(writes):
            require(_differs(turn.changes, made), "it passes with a write left out")
    for tool, arguments, _ in other_writes:
        trial = replace(recorder.rehearsal)
        with suppress(ToolError):
            trial.call(tool, arguments)
        if trial.history is not recorder.rehearsal.history:
            require(_differs(task.turns[-1].changes, trial.changes()), "another write passes too")
            return


def _differs(expected: Sequence[ExpectedChange], made: Sequence[JsonObject]) -> bool:
    return len(expected) != len(made) or bool(flaws_in(expected, made))


def _less_one(writes: Sequence[MadeCall]) -> Iterator[list[JsonObject]]:
    """The net changes without each write. Later calls are made again only if they could hide it."""
    changes = list(map(_changes, writes))
    earlier = writes[0].before.history.changes() if writes else []
    rows = [{(change.table, *change.row_id) for change in call} for call in changes]
    for place, write in enumerate(writes):
        if rows[place].difference(*rows[place + 1 :]):
            yield net_changes([*earlier, *changes[:place], *changes[place + 1 :]])
            continue
        trial = replace(write.before)
        for later in writes[place + 1 :]:
            with suppress(ToolError):
                trial.call(later.tool, later.arguments)
        yield trial.changes()


def _changes(call: MadeCall) -> list[RowChange]:
    return decode_changes(call.history.commits[-1].encoded) if call.is_write else []


def _passes(task: Task, calls: Sequence[MadeCall]) -> list[bool]:
    """For each turn of a run that makes these calls, and gives the right answers."""
    steps: list[Step] = []

    def add(turn: int, kind: Kind, tool: str, sent: JsonObject, call: MadeCall | None) -> None:
        result = call.result if call else NO_RESULT
        step = Step(
            len(steps),
            turn,
            kind,
            tool,
            sent,
            sent,
            result.body,
            None,
            False,
            None,
            0,
            0,
            result.kind,
        )
        steps.append(replace(step, changes=_changes(call)) if call else step)

    for number, turn in enumerate(task.turns):
        for call in (call for call in calls if call.turn == number):
            add(number, "call", call.tool, call.arguments, call)
        answer = {"answer": None, "decline": False} | right_answer(turn)
        add(number, "answer", SUBMIT_ANSWER.name, answer, None)
    run = RunRecord(id="rehearsal", domain=task.domain, toolsets=tuple(task.toolsets), tools=())
    traced = TracedRun(run, steps, closed_ms=1, ended_because=None)
    return [JudgedTurn(task, number, traced).passed for number in range(len(task.turns))]
