"""MCP over standard input and output, for one scope.

The SDK's own transport answers a malformed line before it can be traced, drops the replies that
are pending when the input ends, and goes through a thread for each write.
"""

import asyncio
import gc
import os
import sys
from collections.abc import Coroutine
from typing import Any, BinaryIO

import anyio
import mcp_types as types
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.server.lowlevel import Server
from mcp.shared.message import SessionMessage
from uvicorn.loops.auto import auto_loop_factory

from mockiverse.api.input_lines import input_lines
from mockiverse.api.mcp_server import Caller, build_server, trace_unread
from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import from_json, to_json
from mockiverse.runs.address import Address
from mockiverse.runs.executor import Executor


async def serve_stdio(executor: Executor, address: Address) -> None:
    if error := await executor.check(address):
        raise error
    caller = Caller(address, "mcp_stdio", {})
    await run_on_stdio(executor, caller, build_server(executor, lambda _: caller))


async def run_on_stdio(executor: Executor, caller: Caller, server: Server[Any]) -> None:
    # Whatever else writes to standard output now goes to standard error.
    wire = _Wire(executor, caller, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    to_server, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
    outgoing, from_server = anyio.create_memory_object_stream[SessionMessage]()
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(wire.read, to_server)
        tasks.start_soon(wire.write, from_server)
        async with outgoing:
            await server.run(incoming, outgoing, server.create_initialization_options())


def run_quickly(serving: Coroutine[Any, Any, None]) -> None:
    """On the loop that uvicorn would choose, and with what the imports made left uncollected."""
    gc.freeze()
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(serving)


class _Wire:
    def __init__(self, executor: Executor, caller: Caller, output: BinaryIO) -> None:
        self._executor = executor
        self._caller = caller
        self._output = output
        self._unanswered: set[object] = set()

    async def read(self, server: MemoryObjectSendStream[SessionMessage | Exception]) -> None:
        async with server:
            async for line in input_lines(limits.BODY_BYTES, self._output.fileno()):
                if line.strip() and (message := await self._parse(line)):
                    await server.send(SessionMessage(message))
            with anyio.move_on_after(self._executor.settings.query_timeout):
                while self._unanswered:
                    await anyio.sleep(0.01)

    async def _parse(self, line: bytes) -> types.JSONRPCMessage | None:
        try:
            if len(line) > limits.BODY_BYTES:
                raise ToolError("too_large", f"A message may have {limits.BODY_BYTES:,} bytes.")
            message = types.jsonrpc_message_adapter.validate_json(line, by_name=False)
        except (ValueError, ToolError) as cause:
            malformed = ToolError("invalid_request", "Not a valid JSON-RPC message.")
            await self._refuse(line, cause if isinstance(cause, ToolError) else malformed)
            return None
        if isinstance(message, types.JSONRPCRequest):
            self._unanswered.add(message.id)
        elif isinstance(message, types.JSONRPCNotification):
            if message.method.startswith("tools/"):
                fault = ToolError("invalid_request", "A request needs a string or an integer id.")
                await self._refuse(line, fault)
                return None
            if message.method == "notifications/cancelled":
                self._unanswered -= {
                    i for i in self._unanswered if i == (message.params or {}).get("requestId")
                }
        return message

    async def _refuse(self, line: bytes, fault: ToolError) -> None:
        await trace_unread(self._executor, self._caller, line, fault)
        try:
            sent, code = from_json(line, "The line"), types.INVALID_REQUEST
        except ToolError:
            sent, code = None, types.PARSE_ERROR
        request_id = sent.get("id") if isinstance(sent, dict) else None
        error = {"code": code, "message": str(fault), "data": fault.body}
        is_id = isinstance(request_id, str | int)
        self._send(to_json({"jsonrpc": "2.0", "id": request_id if is_id else None, "error": error}))

    async def write(self, server: MemoryObjectReceiveStream[SessionMessage]) -> None:
        async for outgoing in server:
            message = outgoing.message
            self._send(message.model_dump_json(by_alias=True, exclude_unset=True).encode())
            if isinstance(message, types.JSONRPCResponse | types.JSONRPCError):
                self._unanswered.discard(message.id)

    def _send(self, line: bytes) -> None:
        self._output.write(line + b"\n")
        self._output.flush()
