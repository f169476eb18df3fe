"""A plain tool-calling loop over any endpoint that speaks OpenAI's Chat Completions."""

import os
import re
import time
from contextvars import ContextVar
from typing import Any

import openai
import orjson
from openai.types.chat import ChatCompletionMessage

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject, to_json
from mockiverse.harness.agents.agent import Agent, AgentError, Attempt
from mockiverse.harness.turns import Turn
from mockiverse.tasks.records import Task

_MOST_REPLIES = 30
_PROMPT = (
    "Answer the user's questions with the tools. The data is private, so look up every fact. When "
    "you have the answer, state just what was asked for, or pass it to submit_answer."
)
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
# These would fail every run alike, and say nothing of the model.
_ENDPOINT_STATUSES = (401, 402, 403, 404, 405, 429, 502, 503, 504)

_deadline: ContextVar[float] = ContextVar("deadline")


def _refuse_if_late(_: object) -> None:
    """The client would repeat a request that timed out, and keep the model busy for no run."""
    if time.monotonic() >= _deadline.get():
        raise openai.OpenAIError("The run's time is over.")


class ChatAgent(Agent):
    most_tools = 128

    def __init__(self, model: str) -> None:
        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise InputError(
                "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, such as "
                "http://localhost:11434/v1."
            )
        http = openai.DefaultHttpx2Client(event_hooks={"request": [_refuse_if_late]})
        self._client = openai.OpenAI(api_key=key or "none", max_retries=6, http_client=http)
        self._model = model

    def attempt(self, task: Task, deadline: float) -> Attempt:
        return _Conversation(self._client, self._model, deadline).answer


class _Conversation:
    def __init__(self, client: openai.OpenAI, model: str, deadline: float) -> None:
        self._client = client
        self._model = model
        self._deadline = deadline
        self._messages: list[Any] = []
        self._tools: list[Any] = []

    def answer(self, turn: Turn) -> object:
        if not self._messages:
            self._tools = turn.list_tools(format="openai")
            prompt = "\n\n".join(filter(None, [_PROMPT, turn.instructions]))
            self._messages.append({"role": "system", "content": prompt})
        self._messages.append({"role": "user", "content": turn.question})
        for _ in range(_MOST_REPLIES):
            reply = self._ask()
            if not reply.tool_calls:
                text = _text_of(reply)
                self._messages.append({"role": "assistant", "content": text})
                return text
            if self._call_tools(turn, reply):
                return None
        raise AgentError(f"the model was still calling tools after {_MOST_REPLIES} replies.")

    def _ask(self) -> ChatCompletionMessage:
        _deadline.set(self._deadline)
        seconds = max(self._deadline - time.monotonic(), 0)
        try:
            completion = self._client.chat.completions.create(
                model=self._model, messages=self._messages, tools=self._tools, timeout=seconds
            )
        except openai.APIStatusError as error:
            if error.status_code not in _ENDPOINT_STATUSES:
                raise
            raise self._unusable(str(error)) from None
        except openai.APIConnectionError as error:
            raise self._unusable(str(error)) from None
        if not getattr(completion, "choices", None):
            raise self._unusable(f"Its reply is no chat completion: {completion}")
        return completion.choices[0].message

    def _unusable(self, cause: str) -> InputError:
        return InputError(
            f"The model {self._model} at {self._client.base_url} cannot be used. "
            f"{clip(cause, 300)} Check the model's name, OPENAI_BASE_URL and OPENAI_API_KEY."
        )

    def _call_tools(self, turn: Turn, reply: ChatCompletionMessage) -> bool:
        """Make the calls in order, and say whether one of them answered the question."""
        # Whole, since some providers want their own fields back, such as a thought's signature.
        message = reply.model_dump(exclude_none=True, warnings=False)
        self._messages.append(message)
        has_answered = False
        for number, call in enumerate(message["tool_calls"]):
            call["id"] = call.get("id") or f"call_{len(self._messages)}_{number}"
            function = call["function"]
            sent = function.get("arguments") or "{}"
            result: JsonObject = {"skipped": "The question has been answered."}
            if not has_answered:
                result = turn.call(function.get("name", ""), sent)
                has_answered = "next_question" in result
            function["arguments"] = _valid_json(sent)
            content = to_json({"submitted": True} if "next_question" in result else result)
            self._messages.append(
                {"role": "tool", "tool_call_id": call["id"], "content": content.decode()}
            )
        return has_answered


def _text_of(reply: ChatCompletionMessage) -> str:
    content: Any = reply.content or reply.refusal or ""
    if isinstance(content, list):  # some endpoints reply in parts, as a request may be written
        content = "".join(part.get("text") or "" for part in content)
    return _THINKING.sub("", content).strip()


def _valid_json(arguments: object) -> str:
    """Servers that parse earlier calls for their templates refuse a history with broken JSON."""
    try:
        return to_json(
            orjson.loads(arguments) if isinstance(arguments, str) else arguments
        ).decode()
    except orjson.JSONDecodeError:
        return "{}"
