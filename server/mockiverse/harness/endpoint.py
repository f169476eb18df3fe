"""A client for any Chat Completions endpoint, which retries and classifies errors.

These are retried six times, after pauses of up to 8 s or as `Retry-After` asks: a 408, 409, 429 or
5xx, a lost connection, and a 200 with an `error` body, with `finish_reason: "error"` or with no
completion. An endpoint that cannot be reached is retried once, unless it has replied before.
"""

import os
import random
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

import httpx2
import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionMessage

from mockiverse.core.answers.markers import without_reasoning
from mockiverse.core.errors import InputError
from mockiverse.core.names import clip
from mockiverse.traces.attachments import text_in

_RETRIES = 6
_CONNECT_SECONDS = 5
_ACCESS_STATUSES = (401, 402, 404, 405)
_LOAD_STATUSES = (429, 503, 529)
# Providers have no common error code for these. An error may quote the model's own text, so a match
# must never excuse the model, or it could earn itself another attempt.
_CAUSED_BY_MODEL = re.compile(
    r"context.(length|window|size|limit)|(prompt|input) is too long|maximum (model|prompt) length"
    r"|input token count|tool_use_failed|pars(e|ing) tool call|failed to parse input at pos",
    re.IGNORECASE,
)


class Cause(Enum):
    """The class of an endpoint's error, which decides retries and whose failure it is."""

    UNUSABLE = auto()
    """It cannot be reached, or refuses the key or the model's name."""
    OVERLOADED = auto()
    """It limits the rate of requests, or has no capacity."""
    FAILED = auto()
    """It failed on this request, and may fail on others."""
    REFUSED = auto()
    """It refused this request, and may refuse others."""
    MODEL = auto()
    """The model's context is full, or it wrote a tool call that cannot be parsed."""


class EndpointError(InputError):
    """A request that got no reply from the model."""

    def __init__(
        self, message: str, cause: Cause, status: int | None, retry_after: float | None
    ) -> None:
        super().__init__(message)
        self.cause, self.status, self.retry_after = cause, status, retry_after


class ModelReply(NamedTuple):
    """A model's message, with its tokens if the endpoint counts them."""

    message: ChatCompletionMessage
    usage: CompletionUsage | None


class Endpoint:
    """One model, at `OPENAI_BASE_URL`. Any number of threads may share it."""

    def __init__(self, model: str) -> None:
        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise InputError(
                "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, such as "
                "http://localhost:11434/v1."
            )
        # The SDK's retries ignore our deadline, and miss errors that come with status 200.
        self._client = openai.OpenAI(api_key=key or "none", max_retries=0)
        self._model = model
        self._has_replied = False

    def complete(
        self, messages: Sequence[Any], deadline: float, *, retries: int = _RETRIES, **options: Any
    ) -> ModelReply:
        """The model's reply, or `EndpointError`, or `TimeoutError` at the monotonic `deadline`.

        `options`, such as `tools`, go into the request.
        """
        failures = 0
        while True:
            try:
                return self._request(messages, deadline, options)
            except EndpointError as error:
                pause = error.retry_after or min(0.5 * 2**failures, 8) * random.uniform(0.75, 1)
                failures += 1
                is_late = time.monotonic() + pause >= deadline
                if is_late or failures > min(retries, self._retries_for(error)):
                    raise
            time.sleep(pause)

    def _retries_for(self, error: EndpointError) -> int:
        if error.cause is Cause.UNUSABLE and error.status is None:
            # An endpoint that has replied may be restarting. Otherwise the URL is probably wrong.
            return _RETRIES if self._has_replied else 1
        return _RETRIES if error.cause in (Cause.OVERLOADED, Cause.FAILED) else 0

    def _request(
        self, messages: Sequence[Any], deadline: float, options: dict[str, Any]
    ) -> ModelReply:
        timeout = httpx2.Timeout(_seconds_until(deadline), connect=_CONNECT_SECONDS)
        try:
            completion = self._client.chat.completions.create(
                model=self._model, messages=messages, timeout=timeout, **options
            )
        except openai.APIStatusError as error:
            status, wait = error.status_code, error.response.headers.get("retry-after")
            raise self._error(str(error), _cause_of(status, str(error)), status, wait) from None
        except openai.APIConnectionError as error:
            reason = error.__cause__ or error
            if isinstance(reason, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise self._error(f"It cannot be reached: {reason}.", Cause.UNUSABLE) from None
            _seconds_until(deadline)
            raise self._error(f"The connection failed: {reason}", Cause.FAILED) from None
        except ValueError as error:
            raise self._error(f"Its reply is not JSON: {error}.", Cause.FAILED) from None
        _seconds_until(deadline)
        message = self._message_in(completion)
        self._has_replied = True
        return ModelReply(message, getattr(completion, "usage", None))

    def _message_in(self, completion: ChatCompletion) -> ChatCompletionMessage:
        """A gateway that has already sent status 200 reports a later error in the body."""
        choice = next(iter(getattr(completion, "choices", None) or []), None)
        problem = getattr(completion, "error", None) or getattr(choice, "error", None)
        if not problem and getattr(choice, "finish_reason", None) == "error":
            problem = 'finish_reason is "error".'
        if problem:
            cause = Cause.MODEL if _CAUSED_BY_MODEL.search(str(problem)) else Cause.FAILED
            raise self._error(f"Its reply has an error: {problem}", cause, 200)
        message = getattr(choice, "message", None)
        if not isinstance(message, ChatCompletionMessage):
            raise self._error(f"Its reply is no chat completion: {completion}", Cause.FAILED, 200)
        return message

    def _error(
        self, detail: str, cause: Cause, status: int | None = None, retry_after: str | None = None
    ) -> EndpointError:
        # The message is kept with the run, and the URL may hold a password.
        url = self._client.base_url.copy_with(userinfo=b"", query=None)
        message = f"The request to {self._model} at {url} failed. {clip(detail, 300)}"
        if cause is Cause.UNUSABLE or status == 403:
            message += " Check the model's name, OPENAI_BASE_URL and OPENAI_API_KEY."
        seconds = None
        with suppress(ValueError):  # Retry-After may also be a date
            seconds = max(0.0, float(retry_after or ""))
        return EndpointError(message, cause, status, seconds)


def text_of(reply: ChatCompletionMessage) -> str:
    """What the model said, without its reasoning."""
    # Some endpoints reply in parts, as a request may be written.
    return without_reasoning(text_in({"content": reply.content or reply.refusal})).strip()


def _cause_of(status: int, text: str) -> Cause:
    if _CAUSED_BY_MODEL.search(text):
        return Cause.MODEL
    if status in _ACCESS_STATUSES:
        return Cause.UNUSABLE
    # OpenAI answers 429 to one request that exceeds the tokens allowed in a minute.
    if "request too large" in text.lower():
        return Cause.REFUSED
    if status in _LOAD_STATUSES:
        return Cause.OVERLOADED
    return Cause.FAILED if status >= 500 or status in (408, 409) else Cause.REFUSED


def _seconds_until(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError("The model had not replied in time.")
    return seconds
