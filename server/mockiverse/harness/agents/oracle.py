"""Follows the gold: the ceiling for any agent."""

from typing import Protocol

from mockiverse.core.values import JsonObject
from mockiverse.harness.agents.agent import Agent, Attempt
from mockiverse.sdk.turns import DECLINE
from mockiverse.tasks.records import Task, TaskTurn

_TRIES = 50
_PASSING_ERRORS = ("rate_limited", "gateway_timeout", "internal_error")


class ToolCaller(Protocol):
    def call(self, tool: str, arguments: JsonObject) -> JsonObject: ...


class Oracle(Agent):
    def attempt(self, task: Task, deadline: float) -> Attempt:
        return lambda asked: follow_gold(asked, task.turns[len(asked.history)])


def follow_gold(caller: ToolCaller, turn: TaskTurn) -> object:
    results: list[JsonObject] = []
    for call in turn.gold:
        arguments = call.with_handles([result.get("handle") for result in results])
        for _ in range(_TRIES):
            result = caller.call(call.tool, arguments)
            if (
                "cut_off" not in result
                and result.get("error", {}).get("code") not in _PASSING_ERRORS
            ):
                break
        results.append(result)
    return DECLINE if turn.expect == "decline" else turn.answer
