"""MCP over standard input and output, for one scope."""

import sys
from collections.abc import AsyncIterator
from typing import Any

import anyio
from mcp.server.stdio import stdio_server
from mcp_types import jsonrpc_message_adapter
from pydantic import ValidationError

from mockiverse.api.mcp_server import Caller, build_server, trace_unread
from mockiverse.core.errors import ToolError
from mockiverse.runs.address import Address
from mockiverse.runs.executor import Executor


async def serve_stdio(executor: Executor, address: Address) -> None:
    if error := await executor.check(address):
        raise error
    caller = Caller(address, "mcp_stdio", {})
    server = build_server(executor, lambda _: caller)
    lines: Any = _lines(executor, caller)  # the SDK only iterates over its `stdin`
    async with stdio_server(stdin=lines) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _lines(executor: Executor, caller: Caller) -> AsyncIterator[str]:
    """The SDK answers a malformed line by itself, so it is traced here, before that."""
    async for raw in anyio.wrap_file(sys.stdin.buffer):
        line = raw.decode(errors="replace")
        if not line.strip():
            continue
        try:
            jsonrpc_message_adapter.validate_json(line, by_name=False)
        except ValidationError:
            fault = ToolError("invalid_request", "Not a valid JSON-RPC message.")
            await trace_unread(executor, caller, raw.strip(), fault)
        yield line
