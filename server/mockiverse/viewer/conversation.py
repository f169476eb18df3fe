"""The messages that an agent attached, with each call joined to its result and its traced step."""

from collections import defaultdict, deque

from mockiverse.core.values import JsonObject
from mockiverse.traces.archive import TracedRun
from mockiverse.traces.attachments import text_in


def conversation(traced: TracedRun) -> list[JsonObject]:
    """A tool's message is shown within its call. A call that never reached us has no step."""
    steps: dict[str, deque[int]] = defaultdict(deque)
    for step in traced.steps:
        steps[step.tool].append(step.index)
    shown: list[JsonObject] = []
    waiting: list[JsonObject] = []
    for message in traced.messages:
        if message["role"] == "tool" and (call := _answered_by(message, waiting)):
            call["result"] = text_in(message)
            continue
        waiting = [_call(call, steps) for call in message.get("tool_calls") or ()]
        shown.append(
            {
                "role": message["role"],
                "text": text_in(message),
                "reasoning": message.get("reasoning_content") or message.get("reasoning"),
                "calls": waiting,
            }
        )
    return shown


def _call(call: JsonObject, steps: dict[str, deque[int]]) -> JsonObject:
    name = call["function"]["name"]
    return {
        "id": call.get("id"),
        "tool_name": name,
        "arguments": call["function"].get("arguments"),
        "step_index": steps[name].popleft() if name and steps[name] else None,
        "result": None,
    }


def _answered_by(result: JsonObject, calls: list[JsonObject]) -> JsonObject | None:
    """With no ids, as from TRL, results come in the order of their calls."""
    open_calls = (call for call in calls if call["result"] is None)
    return next((c for c in open_calls if result.get("tool_call_id") in (None, c["id"])), None)
