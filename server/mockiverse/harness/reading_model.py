"""Connects `score --reader` to a model's endpoint."""

import time

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.values import JsonObject, show
from mockiverse.harness.endpoint import Cause, Endpoint, EndpointError, text_of
from mockiverse.scoring.reader import AnswerReader

_TIMEOUT_SECONDS = 600


def load_reader(name: str, home: Home) -> AnswerReader:
    provider, _, model = name.partition(":")
    if provider != "openai" or not model:
        raise InputError(f"--reader takes openai:MODEL; got {show(name)}.")
    endpoint = Endpoint(model)

    def complete(messages: list[JsonObject]) -> str:
        try:
            return text_of(endpoint.complete(messages, time.monotonic() + _TIMEOUT_SECONDS).message)
        except TimeoutError:
            raise InputError(f"The reader {name} gave no reply in {_TIMEOUT_SECONDS} s.") from None
        except EndpointError as error:
            if error.cause is Cause.MODEL:
                return ""  # one answer that overflows its context stays unreadable
            raise

    return AnswerReader(name, complete, home.cache / "readings")
