"""Verifies an action task from both sides, through the executor and the scorer."""

from collections.abc import Sequence

from mockiverse.core.answers.formats import DONE
from mockiverse.core.values import JsonObject, plain
from mockiverse.runs.address import RunAddress
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.runs.executor import Executor, Reply, Request
from mockiverse.runs.starting import start_run
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.records import GoldCall, Task, TaskTurn


async def problem_with(executor: Executor, scorer: Scorer, task: Task) -> str | None:
    """Its gold must pass, if it has any, and an agent that makes no call must fail."""
    if (await attempt(executor, scorer, task, [[] for _ in task.turns])).passed:
        return (
            "an agent that does nothing would pass it. Its calls must change a row, which a "
            "static operation never does, or its checks must fail at the start"
        )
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

    async def send(tool: str, arguments: JsonObject) -> Reply:
        return await executor.call(Request(RunAddress(run.id), "cli", tool, arguments))

    for turn, made in zip(task.turns, calls, strict=True):
        handles: list[str | None] = []
        for call in made:
            if not all(step in range(len(handles)) for step in call.inputs):
                break  # a suite is a file that people edit, and its calls can refer to anything
            reply = await send(call.tool, plain(call.with_handles(handles)))
            handles.append(None if reply.error else reply.result.handle)
        await send(SUBMIT_ANSWER.name, right_answer(turn))
    return scorer.judge(scorer.archive.run(run.id), task)


def right_answer(turn: TaskTurn) -> JsonObject:
    if turn.expect == "decline":
        return {"decline": True}
    return {"answer": DONE if turn.answer is None else turn.answer}
