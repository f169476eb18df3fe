"""Checks the messages and usage that an agent sends, and attaches them to its run."""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field, ValidationError

from mockiverse.core.errors import ToolError, first_problem
from mockiverse.core.values import JsonObject, check_nesting
from mockiverse.runs.request_headers import NO_SENDER, Sender
from mockiverse.traces.attachments import Attachment, Usage, add_attachment
from mockiverse.traces.store import TraceStore

_Tokens = Annotated[int, Field(ge=0, le=10**12)]


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _ToolCall(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    """A message of OpenAI's Chat Completions. Its other fields are kept as they are."""

    role: str
    content: str | list[JsonObject] | None = None
    tool_calls: list[_ToolCall] | None = None
    tool_call_id: str | None = None


class _Usage(BaseModel):
    """Tokens, under the names of either of OpenAI's APIs."""

    input_tokens: _Tokens = Field(validation_alias=AliasChoices("input_tokens", "prompt_tokens"))
    output_tokens: _Tokens = Field(
        validation_alias=AliasChoices("output_tokens", "completion_tokens")
    )
    cached_tokens: _Tokens | None = Field(
        None,
        validation_alias=AliasChoices(
            "cached_tokens",
            AliasPath("input_tokens_details", "cached_tokens"),
            AliasPath("prompt_tokens_details", "cached_tokens"),
        ),
    )


class _Request(BaseModel):
    """What is new since the run's last attachment."""

    model_config = ConfigDict(extra="forbid")

    messages: list[_Message] = []
    usage: _Usage | None = None
    tools: list[str] = []


async def attach(
    store: TraceStore, run_id: str, sent: JsonObject, sender: Sender = NO_SENDER
) -> None:
    run = await store.with_retry(store.get_run, run_id)
    key = sender.request_key(run.id, "messages", sent)
    await store.with_retry(add_attachment, store, run.id, _read_attachment(sent), key)


def _read_attachment(sent: JsonObject) -> Attachment:
    check_nesting(sent)
    try:
        request = _Request.model_validate(sent)
    except ValidationError as error:
        raise ToolError(
            "invalid_argument",
            f"{first_problem(error)}. Send messages in the form of OpenAI's Chat Completions, and "
            "usage with input_tokens and output_tokens.",
        ) from None
    usage = None
    if tokens := request.usage:
        cached = min(tokens.cached_tokens or 0, tokens.input_tokens)
        usage = Usage(tokens.input_tokens, cached, tokens.output_tokens)
    return Attachment(sent.get("messages", []), request.tools, usage)
