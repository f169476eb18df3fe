"""The parts of JSON-RPC that the MCP SDK leaves to us: our own refusals, and batches."""

import json
from collections.abc import Iterator
from typing import Any

import mcp_types as types

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, from_json

# The one revision of MCP that has batches. A server that agrees to it must accept them.
BATCHING_REVISION = "2025-03-26"


def parse_or_none(raw: bytes) -> Any:
    try:
        return from_json(raw, "The message")
    except ToolError:
        return None


def is_json_rpc(sent: object) -> bool:
    first = sent[0] if isinstance(sent, list) and sent else sent
    return isinstance(first, dict) and first.get("jsonrpc") == "2.0"


def is_initialize(sent: object) -> bool:
    return isinstance(sent, dict) and sent.get("method") == "initialize"


def error_reply(sent: object, error: ToolError, code: int | None = None) -> JsonObject:
    """Its `data` is the error as REST gives it."""
    request_id = sent.get("id") if isinstance(sent, dict) else None
    code = code or (types.INTERNAL_ERROR if error.status >= 500 else types.INVALID_REQUEST)
    return {
        "jsonrpc": "2.0",
        "id": request_id if type(request_id) in (str, int) else None,
        "error": {"code": code, "message": str(error), "data": error.body},
    }


def check_batch(batch: list[Any], revision: object) -> None:
    if revision != BATCHING_REVISION:
        message = f"Only MCP {BATCHING_REVISION} has batches. Send each message by itself."
        raise ToolError("invalid_request", message)
    if not batch or any(map(is_initialize, batch)):
        raise ToolError("invalid_request", "A batch may not be empty, or include initialize.")
    if len(batch) > limits.BATCH_MESSAGES:
        raise ToolError("too_large", f"A batch may have at most {limits.BATCH_MESSAGES} messages.")


def split_batch(batch: list[Any]) -> Iterator[bytes]:
    # Not `to_json`, which would turn a large integer into a string.
    return (json.dumps(message).encode() for message in batch)


def join_batch(replies: list[bytes]) -> bytes:
    return b"[%b]" % b",".join(replies)
