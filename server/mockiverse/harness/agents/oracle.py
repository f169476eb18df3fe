"""An agent that replays each task's gold calls, and so gives the highest possible score."""

from typing import Protocol

from mockiverse.core.answers.formats import DONE
from mockiverse.core.values import JsonObject
from mockiverse.harness.agents.agent import Agent, Attempt
from mockiverse.sdk.turns import DECLINE
from mockiverse.tasks.records import Task, TaskTurn

_MAX_TRIES = 50
_TRANSIENT_ERRORS = ("rate_limited", "gateway_timeout", "internal_error")


class ToolCaller(Protocol):
    """Anything that can call a run's tools, such as a `Turn` or a `Run`."""

    def call(self, tool: str, arguments: JsonObject) -> JsonObject: ...


class Oracle(Agent):
    """Makes the gold calls, retrying after injected faults, and gives the gold answer."""

    def attempt(self, task: Task, deadline: float) -> Attempt:
        return lambda asked: follow_gold(asked, task.turns[len(asked.history)])


def follow_gold(caller: ToolCaller, turn: TaskTurn) -> object:
    results: list[JsonObject] = []
    for call in turn.gold:
        arguments = call.with_handles([result.get("handle") for result in results])
        for _ in range(_MAX_TRIES):
            result = caller.call(call.tool, arguments)
            error = result.get("error")  # a mocked API's record may have such a field
            is_transient = isinstance(error, dict) and error.get("code") in _TRANSIENT_ERRORS
            if "cut_off" not in result and not is_transient:
                break
        results.append(result)
    return DECLINE if turn.expect == "decline" else DONE if turn.answer is None else turn.answer
