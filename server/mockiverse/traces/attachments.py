"""The chat messages and token usage that an agent attaches to its run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from mockiverse.core import limits
from mockiverse.core.clock import now_ms
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, to_json
from mockiverse.traces.store import TraceStore, pruned

_ADD = """
INSERT INTO attachments (run_id, messages, tools, input_tokens, cached_tokens, output_tokens,
    request_key)
VALUES (:run_id, :messages, :tools, :input_tokens, :cached_tokens, :output_tokens, :request_key)
ON CONFLICT (request_key) WHERE request_key IS NOT NULL DO NOTHING"""
_GET_SIZE = "SELECT attached_bytes FROM runs WHERE id = :run_id AND NOT standing"
_GROW = "UPDATE runs SET attached_bytes = :size, attached_ms = :now WHERE id = :run_id"
_BYTES_A_ROW = 100


class Usage(NamedTuple):
    """The tokens of one or more requests to a model."""

    input_tokens: int
    cached_tokens: int
    """The part of the input that the provider read from its cache."""
    output_tokens: int


@dataclass(frozen=True)
class Attachment:
    """Messages and token usage that an agent reports for its run."""

    messages: Sequence[JsonObject]
    """In the form of OpenAI's Chat Completions."""
    tools: Sequence[str] = ()
    """The names of tools that the model was offered besides its run's."""
    usage: Usage | None = None

    @classmethod
    def from_row(cls, row: Any) -> "Attachment":
        usage = Usage(row.input_tokens, row.cached_tokens, row.output_tokens)
        has_usage = row.input_tokens is not None
        return cls(
            orjson.loads(row.messages), orjson.loads(row.tools), usage if has_usage else None
        )


def calls_in(messages: Iterable[JsonObject]) -> list[JsonObject]:
    return [call for message in messages for call in message.get("tool_calls") or ()]


def text_in(message: JsonObject) -> str:
    content = message.get("content") or ""
    if isinstance(content, list):
        return "".join(str(part.get("text") or "") for part in content)
    return str(content)


def add_attachment(
    store: TraceStore, run_id: str, attachment: Attachment, request_key: str | None
) -> None:
    """Store an attachment. A closed run accepts it, since the last messages follow the answer."""
    messages, tools = to_json(attachment.messages), to_json(attachment.tools)
    tokens = attachment.usage._asdict() if attachment.usage else dict.fromkeys(Usage._fields)
    row = {"run_id": run_id, "messages": messages.decode(), "tools": tools.decode(), **tokens}
    with store.session(lock=run_id) as session:
        found = session.execute(_GET_SIZE, row).fetchone()
        if found is None:
            raise pruned()
        size = found[0] + len(messages) + len(tools) + _BYTES_A_ROW
        if size > limits.RUN_MESSAGE_BYTES:
            limit = f"{limits.RUN_MESSAGE_BYTES:,} bytes"
            raise ToolError("too_large", f"A run's messages may have at most {limit} in all.")
        if session.execute(_ADD, row | {"request_key": request_key}).rowcount:
            session.execute(_GROW, {"run_id": run_id, "size": size, "now": now_ms()})
