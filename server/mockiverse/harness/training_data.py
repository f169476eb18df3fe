"""Turns runs that passed into examples for supervised fine-tuning."""

import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mockiverse.core.answers.commitment import commitment_of
from mockiverse.core.answers.formats import DONE, AnswerFormat
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, from_json, to_json
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.scoring.checks.answer.matching import flaw_in
from mockiverse.scoring.verdict import Verdict
from mockiverse.sdk.prompts import system_prompt
from mockiverse.sdk.runtime import Runtime
from mockiverse.sdk.shortlist import gold_tools, shortlist
from mockiverse.sdk.world import Mockiverse, Run
from mockiverse.tasks.records import Task, TaskTurn
from mockiverse.traces.archive import Step, TracedRun
from mockiverse.traces.attachments import calls_in, text_in


@dataclass(frozen=True)
class ExampleOptions:
    """How examples are written."""

    max_tools: int
    system_prompt: str | None
    arguments_as_text: bool
    """OpenAI wants a call's arguments as JSON text, and chat templates want an object."""


def gold_examples(
    home: Path | None, tasks: Sequence[Task], options: ExampleOptions
) -> Generator[JsonObject, None, None]:
    """The gold is run and scored in a store of its own. A task that fails it is an error."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Mockiverse(home, trace_store=f"sqlite:///{Path(folder, 'traces.sqlite')}") as world,
    ):
        for task in tasks:
            verdict = _play_gold(world, task)
            if not verdict.passed:
                message = f"The gold of {task.id} fails: {verdict.explanation}"
                raise ToolError("stale_task", f"{message} `mockiverse tasks verify` says more.")
            yield example_of(world.runtime, verdict, options)


def has_gold(task: Task) -> bool:
    """A scenario may have only checks, and an imported question no known answer."""
    return all(
        (turn.gold or not turn.checks) and (turn.answer is not None or turn.expect != "answer")
        for turn in task.turns
    )


def example_of(runtime: Runtime, passed: Verdict, options: ExampleOptions) -> JsonObject:
    scorer = runtime.scorer
    traced = scorer.archive.run(passed.run_id or "")
    task = scorer.as_given(traced, scorer.task(passed.task_id))
    assert task is not None
    assert traced.run.assignment is not None
    messages = _own_messages(traced) or [*_messages_from_trace(traced, task)]
    if options.system_prompt is not None or messages[0]["role"] != "system":
        prompt = system_prompt(traced.run.assignment.instructions, options.system_prompt)
        others = [message for message in messages if message["role"] != "system"]
        messages = [{"role": "system", "content": prompt}, *others]
    used = {call["function"]["name"] for call in calls_in(messages)}
    needed = used | gold_tools(task)
    return {
        "messages": [_uniform(message, options) for message in messages],
        "tools": shortlist(runtime.executor.catalogues, traced.run, needed, options.max_tools),
    }


def _play_gold(world: Mockiverse, task: Task) -> Verdict:
    def agent(run: Run) -> str:
        turn = task.turns[len(run.history)]
        follow_gold(run, turn)
        return _gold_reply(turn)

    return world.attempt(task.id, agent)


def _gold_reply(turn: TaskTurn) -> str:
    """The plainest spelling that the scorer reads as the answer."""
    if turn.answer is None:
        return f"Answer: {'decline' if turn.expect == 'decline' else DONE}"
    wanted, rows = AnswerFormat(turn.answer_format), turn.answer
    cells = [cell for row in rows for cell in row]
    as_json = to_json(rows if wanted.shape == "rows" else cells).decode()
    plain = f"Answer: {', '.join(map(str, cells))}"
    commitment = commitment_of(plain, wanted, turn.question)
    if wanted.shape == "rows" or flaw_in(commitment, rows, wanted, ordered=turn.ordered):
        return f"Answer: {as_json}"
    return plain


def _is_worth_copying(step: Step) -> bool:
    """A refusal by the domain's rules is a fact to learn from; a malformed call is not."""
    is_fair = step.error_code in (None, "rule_violation", "not_found") or step.fault is not None
    return step.kind == "call" and is_fair


def _own_messages(traced: TracedRun) -> list[JsonObject]:
    """What the agent attached, if that is the whole run, with only calls worth copying."""
    messages, submit = traced.messages, SUBMIT_ANSWER.name
    # A call with no id could not be paired with its result.
    names = [call["function"]["name"] if call.get("id") else "" for call in calls_in(messages)]
    made = [step.tool for step in traced.steps if _is_worth_copying(step)]
    roles = [message["role"] for message in messages]
    is_whole = roles.count("user") == traced.run.turns and roles[-1] != "user"
    has_same_calls = sorted(name for name in names if name != submit) == sorted(made)
    return messages if is_whole and has_same_calls else []


def _messages_from_trace(traced: TracedRun, task: Task) -> Iterator[JsonObject]:
    assert traced.run.assignment is not None
    for number, turn in enumerate(task.turns):
        yield {"role": "user", "content": traced.run.assignment.served_question(number)}
        for step in traced.steps:
            if step.turn == number and _is_worth_copying(step):
                call_id, output = f"call{step.index:05d}", to_json(step.output).decode()
                function = {"name": step.tool, "arguments": step.sent}
                yield {"role": "assistant", "tool_calls": [{"id": call_id, "function": function}]}
                yield {"role": "tool", "tool_call_id": call_id, "content": output}
        yield {"role": "assistant", "content": _gold_reply(turn)}


def _uniform(message: JsonObject, options: ExampleOptions) -> JsonObject:
    """Chat templates need text as every message's content."""
    kept = ("reasoning_content", "tool_call_id")
    uniform = {"role": message["role"], "content": text_in(message)}
    uniform |= {name: message[name] for name in kept if message.get(name)}
    if calls := message.get("tool_calls"):
        uniform["tool_calls"] = [_uniform_call(call, options) for call in calls]
    return uniform


def _uniform_call(call: JsonObject, options: ExampleOptions) -> JsonObject:
    name, arguments = call["function"]["name"], call["function"].get("arguments") or {}
    if isinstance(arguments, str):
        with suppress(ToolError):
            arguments = from_json(arguments, "The arguments")
    if options.arguments_as_text:
        arguments = to_json(arguments).decode()
    function = {"name": name, "arguments": arguments}
    return {"id": call["id"], "type": "function", "function": function}
