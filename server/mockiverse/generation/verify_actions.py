"""Verifies an action task from both sides, through the executor and the scorer."""

from collections.abc import Sequence

from mockiverse.core.answers.formats import DONE
from mockiverse.core.values import JsonObject, plain
from mockiverse.runs.address import RunAddress
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.starting import start_run
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.records import GoldCall, Task, TaskTurn


async def problem_with(executor: Executor, scorer: Scorer, task: Task) -> str | None:
    """Its gold must pass, if it has any, and an agent that makes no call must fail."""
    if (await attempt(executor, scorer, task, [[] for _ in task.turns])).passed:
        return "an agent that does nothing would pass it"
    if all(turn.gold or not turn.checks for turn in task.turns):
        gold = [turn.gold or turn.forbidden for turn in task.turns]
        verdict = await attempt(executor, scorer, task, gold)
        if not verdict.passed:
            return f"its own calls fail it. {verdict.explanation}".rstrip(".")
    return None


async def attempt(
    executor: Executor, scorer: Scorer, task: Task, calls: Sequence[Sequence[GoldCall]]
) -> Verdict:
    """The verdict on a run that makes these calls in each turn, and gives the right answers."""
    run = await start_run(executor.catalogues, executor.store, {}, task)
    for turn, made in zip(task.turns, calls, strict=True):
        requests = [(call.tool, plain(call.arguments)) for call in made]
        for tool, arguments in [*requests, (SUBMIT_ANSWER.name, _right_answer(turn))]:
            await executor.call(Request(RunAddress(run.id), "cli", tool, arguments))
    return scorer.judge(scorer.archive.run(run.id), task)


def _right_answer(turn: TaskTurn) -> JsonObject:
    if turn.expect == "decline":
        return {"decline": True}
    return {"answer": DONE if turn.answer is None else turn.answer}
