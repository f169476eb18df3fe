"""The operations that a runner needs: plan a label, get a run's progress, and end a run."""

from dataclasses import replace

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.tool import Param
from mockiverse.traces.planned_runs import add_to_plan, note_problem
from mockiverse.traces.store import TraceStore

_IDS = replace(kinds.NAMES, expected="a list of tasks' ids")
_LABEL = Param("label", kinds.STRING, "A name shared by the runs of one experiment.")

PLAN_PARAMS = (
    _LABEL,
    Param("tasks", _IDS, "The ids of its tasks."),
    Param("repeat", kinds.INTEGER, "How many runs each is to have.", False, 1, minimum=1),
    Param("resume", kinds.BOOLEAN, "Add to a label that is in use.", False, False),
    Param("agent", kinds.STRING, "Refuse if the label's runs have another metadata.agent.", False),
)
STOP_PARAMS = (_LABEL, Param("reason", kinds.STRING, "What is wrong with the set-up."))
END_PARAMS = (
    Param("reason", kinds.STRING, "What became of the agent, as a sentence."),
    Param(
        "setup_error",
        kinds.BOOLEAN,
        "The fault is not the agent's, so the run is pending again.",
        False,
        False,
    ),
)


async def plan(store: TraceStore, sent: JsonObject) -> list[str]:
    label, tasks, repeat, resume, agent = validate(PLAN_PARAMS, sent).values()
    if max(len(tasks), 1) * repeat > limits.PLANNED_RUNS:
        raise ToolError("too_large", f"A plan may have at most {limits.PLANNED_RUNS:,} runs.")
    return await store.with_retry(
        add_to_plan, store, label, tasks, repeat, resume=resume, agent=agent
    )


async def stop_plan(store: TraceStore, sent: JsonObject) -> None:
    label, reason = validate(STOP_PARAMS, sent).values()
    await store.with_retry(note_problem, store, label, None, reason)


async def progress(store: TraceStore, run_id: str) -> JsonObject:
    run = await store.with_retry(store.get_run, run_id)
    answers, closed = await store.with_retry(store.answers, run)
    task = run.assignment
    questions = map(task.served_question, range(run.turns)) if task else ()
    return {
        "question": task.served_question(len(answers)) if task and not closed else None,
        "instructions": task and task.instructions,
        "history": [
            {"question": question, "answer": None if given["decline"] else given["answer"]}
            for question, given in zip(questions, answers, strict=False)
        ],
    }


async def end(store: TraceStore, run_id: str, sent: JsonObject) -> None:
    reason, setup_error = validate(END_PARAMS, sent).values()
    run = await store.with_retry(store.get_run, run_id)
    await store.with_retry(store.end_run, run, reason, setup_error=setup_error)
