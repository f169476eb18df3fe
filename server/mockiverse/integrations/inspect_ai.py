"""Any suite as an Inspect AI task, for `inspect eval mockiverse/suite`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, messages_to_openai
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolParams
from inspect_ai.util import LimitExceededError

from mockiverse.core.clock import dated_label
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject, to_json
from mockiverse.runs.starting import preview_run
from mockiverse.sdk.async_world import AsyncMockiverse, AsyncRun
from mockiverse.sdk.prompts import MAX_REPLIES, MAX_TOOLS, SKIPPED
from mockiverse.sdk.prompts import system_prompt as prompt_with

_RUN_ID = "mockiverse_run_id"


@task
def suite(
    suite: str | None = None,
    domains: str | Sequence[str] = (),
    kinds: str | Sequence[str] = (),
    limit: int | None = None,
    label: str | None = None,
    max_tools: int = MAX_TOOLS,
    system_prompt: str | None = None,
    faults: str | float | None = None,
    home: str | None = None,
) -> Task:
    """Each argument means what it does for `mockiverse run`.

    A sample's score is C or I, with our explanation, and the whole verdict as its metadata. After a
    set-up error it is unscored. Reaching one of Inspect's limits counts against the model, and a
    provider's error does not.
    """
    runtime = _world(home).runtime
    label = str(label or dated_label("inspect"))
    samples = []
    for task_id in runtime.tasks(suite, domains, kinds, limit):
        record, run = runtime.task(task_id), preview_run(runtime.executor.catalogues, task_id)
        question = run.assignment and run.assignment.served_question(0)
        metadata = {"domain": record.domain, "kind": record.kind}
        samples.append(Sample(question or "", id=task_id, metadata=metadata))
    return Task(
        samples,
        solver=agent(label, max_tools, system_prompt, faults, home),
        scorer=verdict(home),
        metadata={"label": label},
    )


@solver
def agent(
    label: str,
    max_tools: int,
    system_prompt: str | None,
    faults: str | float | None,
    home: str | None,
) -> Solver:
    """Takes the model through a run, and attaches its messages and usage to that."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        run = await _world(home).start(
            str(state.sample_id),
            label=label,
            max_tools=max_tools,
            faults=faults,
            metadata={"agent": f"inspect:{state.model}"},
        )
        state.metadata[_RUN_ID] = run.id
        state.messages = [ChatMessageSystem(content=prompt_with(run.instructions, system_prompt))]
        usage = Counter[str]()
        try:
            await run.play(partial(_take_turn, await run.list_tools(), state, generate, usage))
        except Exception as error:
            # Inspect itself handles what a model does wrong, such as filling its context.
            is_setup = not isinstance(error, LimitExceededError)
            await run.end(clip(f"Inspect stopped it: {error}", 1_000), setup_error=is_setup)
            raise
        finally:
            with anyio.CancelScope(shield=True):  # a time limit cancels the solver
                await run.attach(await messages_to_openai(state.messages), dict(usage) or None)
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()])
def verdict(home: str | None = None) -> Scorer:
    """Our verdict on the sample's run. A set-up error leaves the sample unscored."""

    async def score(state: TaskState, target: Target) -> Score:
        found = await _world(home).verdict(state.metadata[_RUN_ID])
        details: JsonObject = {"explanation": found.explanation, "metadata": found.as_json()}
        if found.setup_error:
            return Score.unscored(**details)
        value = CORRECT if found.passed else INCORRECT
        return Score(value=value, answer=state.output.completion, **details)

    return score


@cache
def _world(home: str | None) -> AsyncMockiverse:
    """Inspect has no hook for a task's end, so a home stays open until the process exits."""
    return AsyncMockiverse(home)


async def _take_turn(
    tools: list[JsonObject],
    state: TaskState,
    generate: Generate,
    usage: Counter[str],
    run: AsyncRun,
) -> str | None:
    turn = len(run.history)
    state.messages.append(ChatMessageUser(content=run.question or ""))
    state.tools = [_as_tool(listed, run, turn) for listed in tools]
    for _ in range(MAX_REPLIES):
        await generate(state, tool_calls="single")
        if tokens := state.output.usage:
            cached, written = tokens.input_tokens_cache_read, tokens.input_tokens_cache_write
            usage["input_tokens"] += tokens.input_tokens + (cached or 0) + (written or 0)
            usage["cached_tokens"] += cached or 0
            usage["output_tokens"] += tokens.output_tokens
        if len(run.history) > turn or not state.output.message.tool_calls:
            return state.output.completion
    await run.end(f"The model was still calling tools after {MAX_REPLIES} replies.")
    return None


def _as_tool(listed: JsonObject, run: AsyncRun, turn: int) -> Tool:
    # Inspect passes the arguments on unconverted only if they are named kwargs.
    async def call(**kwargs: Any) -> str:
        is_late = len(run.history) > turn
        return to_json(SKIPPED if is_late else await run.call(listed["name"], kwargs)).decode()

    parameters = ToolParams.model_validate(listed["inputSchema"])
    # The executor has already cut a long result, and says how to get the rest.
    return ToolDef(call, listed["name"], listed["description"], parameters, max_output=0).as_tool()
