"""A plain tool-calling loop over any endpoint that speaks OpenAI's Chat Completions.

Each reply is sent back with the provider's own fields, such as `reasoning_content`. A tool call
with no id gets one of nine letters and digits.
"""

import time
from contextlib import suppress
from typing import Any

import orjson

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, to_json
from mockiverse.harness.agents.agent import Agent, AgentError, Attempt, SetupError
from mockiverse.harness.agents.model_options import ModelOptions
from mockiverse.harness.endpoint import Cause, Endpoint, EndpointError, ModelReply, text_of
from mockiverse.runs.answers import is_accepted_answer
from mockiverse.sdk.prompts import MAX_REPLIES, MAX_TOOLS, SKIPPED, system_prompt
from mockiverse.sdk.turns import Turn
from mockiverse.tasks.records import Task

_PROBE_SECONDS = 30


class ChatAgent(Agent):
    """A model behind a Chat Completions endpoint, which can use only its run's tools."""

    max_tools = MAX_TOOLS
    is_isolated = True
    grace_seconds = 2 * _PROBE_SECONDS

    def __init__(self, model: str, options: ModelOptions) -> None:
        self._endpoint, self._options = Endpoint(model), options

    def attempt(self, task: Task, deadline: float) -> Attempt:
        return _Conversation(self._endpoint, self._options, deadline).answer


class _Conversation:
    def __init__(self, endpoint: Endpoint, options: ModelOptions, deadline: float) -> None:
        self._endpoint = endpoint
        self._options = options
        self._deadline = deadline
        self._messages: list[Any] = []
        self._attached = 0
        self._tools: list[Any] = []

    def answer(self, turn: Turn) -> object:
        if not self._messages:
            self._tools = turn.list_tools(format="openai")
            prompt = system_prompt(turn.instructions, self._options.system_prompt)
            self._messages.append({"role": "system", "content": prompt})
        self._messages.append({"role": "user", "content": turn.question})
        try:
            return self._work_on(turn)
        finally:
            self._attach(turn)

    def _work_on(self, turn: Turn) -> object:
        for _ in range(MAX_REPLIES):
            reply, usage = self._ask()
            self._attach(turn, usage)
            # Keep every field, since some providers want their own back, such as reasoning_content.
            message = reply.model_dump(exclude_none=True, warnings=False) | {"role": "assistant"}
            if not reply.tool_calls:
                text = text_of(reply)
                message.pop("tool_calls", None)  # OpenAI refuses an empty list
                self._messages.append(message | {"content": text})
                return text
            if self._call_tools(turn, message):
                # Mistral refuses a user's message straight after a tool's.
                self._messages.append(_synthetic_reply(message, content="Submitted."))
                return None
        raise AgentError(f"the model was still calling tools after {MAX_REPLIES} replies.")

    def _attach(self, turn: Turn, usage: object = None) -> None:
        """Record what is new. A part that is refused, as for its size, must not fail the run."""
        messages, self._attached = self._messages[self._attached :], len(self._messages)
        try:
            turn.attach(messages, usage)
        except ToolError:
            for part in [([], usage), *(([message], None) for message in messages)]:
                with suppress(ToolError):
                    turn.attach(*part)

    def _ask(self) -> ModelReply:
        request: JsonObject = {"tools": self._tools, "extra_body": self._options.request}
        try:
            return self._endpoint.complete(self._messages, self._deadline, **request)
        except EndpointError as error:
            self._check_endpoint(error)
            if error.cause is not Cause.FAILED:
                raise AgentError(str(error)) from None
        # The endpoint works now, so an outage may just have ended.
        try:
            return self._endpoint.complete(self._messages, self._deadline, retries=0, **request)
        except EndpointError as error:
            self._check_endpoint(error)
            raise AgentError(str(error)) from None

    def _check_endpoint(self, error: EndpointError) -> None:
        """Raise `SetupError`, unless what the model wrote or fetched may have caused the error."""
        if error.cause is Cause.MODEL:
            return
        if error.cause is Cause.UNUSABLE:
            raise SetupError(str(error), "all")
        has_written = any(message["role"] == "assistant" for message in self._messages)
        if error.cause is Cause.OVERLOADED or not has_written or self._probe_fails(error):
            raise SetupError(str(error), "run" if error.cause is Cause.REFUSED else "outage")

    def _probe_fails(self, error: EndpointError) -> bool:
        """Whether a probe request, which has none of the model's own output, fails too."""
        messages, options = self._messages[:2], dict[str, Any]()
        first, *later = (message for message in self._messages if message["role"] == "assistant")
        if not later and "tool_calls" in first:
            # Some endpoints refuse every tool result, and this one has not accepted one yet.
            function = {"name": self._tools[0]["function"]["name"], "arguments": "{}"}
            call = {"id": _call_id(0, 0), "type": "function", "function": function}
            result = {"role": "tool", "tool_call_id": call["id"], "content": "{}"}
            messages += [_synthetic_reply(first, tool_calls=[call]), result]
            options = {"tools": self._tools, "tool_choice": "none"}
        try:
            deadline = time.monotonic() + _PROBE_SECONDS
            self._endpoint.complete(messages, deadline, retries=0, **options)
        except TimeoutError:
            return False  # a model can be slow on purpose
        except EndpointError as second:
            is_same_error = error.cause is Cause.FAILED or second.status == error.status
            return is_same_error and second.cause is not Cause.MODEL
        return False

    def _call_tools(self, turn: Turn, message: JsonObject) -> bool:
        """Make the calls in order, and say whether one of them answered the question."""
        self._messages.append(message)
        has_answered, ids = False, set[str]()
        for number, call in enumerate(message["tool_calls"]):
            if not call.get("id") or call["id"] in ids:
                call["id"] = _call_id(len(self._messages), number)
            ids.add(call["id"])
            call.setdefault("type", "function")
            function = call["function"]
            sent = function.get("arguments") or "{}"
            result: JsonObject = SKIPPED
            if not has_answered:
                result = turn.call(function.get("name", ""), sent)
                if has_answered := is_accepted_answer(function.get("name"), result):
                    result = {"submitted": True}
            function["arguments"] = _valid_json(sent)
            content = to_json(result)
            self._messages.append(
                {"role": "tool", "tool_call_id": call["id"], "content": content.decode()}
            )
        return has_answered


def _call_id(position: int, number: int) -> str:
    """Mistral takes only nine letters and digits."""
    return f"c{position:05d}{number:03d}"


def _synthetic_reply(like: JsonObject, **fields: object) -> JsonObject:
    """An assistant message. Endpoints that return reasoning_content require it on each."""
    reasoning = {"reasoning_content": "Next."} if "reasoning_content" in like else {}
    return {"role": "assistant", **reasoning, **fields}


def _valid_json(arguments: object) -> str:
    """Servers that parse earlier calls for their templates refuse a history with broken JSON."""
    try:
        return to_json(
            orjson.loads(arguments) if isinstance(arguments, str) else arguments
        ).decode()
    except orjson.JSONDecodeError:
        return "{}"
