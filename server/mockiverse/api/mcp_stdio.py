"""MCP over standard input and output, for one scope.

The SDK's own transport answers a malformed line before it can be traced, drops the replies that
are pending when the input ends, and goes through a thread for each write.
"""

import asyncio
import os
import sys
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import anyio
import mcp_types as types
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.server.lowlevel import Server
from mcp.shared.message import SessionMessage
from uvicorn.loops.auto import auto_loop_factory

from mockiverse.api import json_rpc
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


def run_event_loop(serving: Coroutine[Any, Any, None]) -> None:
    """Run on the event loop that uvicorn would choose."""
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(serving)


@dataclass
class _Batch:
    """The replies to a batch, which are sent together."""

    unanswered: int
    replies: list[bytes] = field(default_factory=list)


class _Wire:
    def __init__(self, executor: Executor, caller: Caller, output: BinaryIO) -> None:
        self._executor = executor
        self._caller = caller
        self._output = output
        self._revision: object = None
        # For each id, the batch of each request that has it. A client may repeat an id by mistake.
        self._unanswered: dict[object, list[_Batch | None]] = {}

    async def read(self, server: MemoryObjectSendStream[SessionMessage | Exception]) -> None:
        async with server:
            async for line in input_lines(limits.BODY_BYTES, self._output.fileno()):
                parts, batch = await self._split(line)
                for part in parts:
                    if message := await self._parse(part, batch):
                        await server.send(SessionMessage(message))
            with anyio.move_on_after(self._executor.settings.query_timeout):
                while self._unanswered:
                    await anyio.sleep(0.01)

    async def _split(self, line: bytes) -> tuple[list[bytes], _Batch | None]:
        """The messages on a line."""
        try:
            if len(line) > limits.BODY_BYTES:
                raise ToolError("too_large", f"A message may have {limits.BODY_BYTES:,} bytes.")
            if not line.lstrip().startswith(b"["):
                return [line] if line.strip() else [], None
            sent = from_json(line, "The line")
            json_rpc.check_batch(sent, self._revision)
        except ToolError as fault:
            await self._refuse(line, fault, None)
            return [], None
        return list(json_rpc.split_batch(sent)), _Batch(len(sent))

    async def _parse(self, raw: bytes, batch: _Batch | None) -> types.JSONRPCMessage | None:
        try:
            message = types.jsonrpc_message_adapter.validate_json(raw, by_name=False)
        except ValueError:
            fault = ToolError("invalid_request", "Not a valid JSON-RPC message.")
            await self._refuse(raw, fault, batch)
            return None
        if isinstance(message, types.JSONRPCRequest):
            self._unanswered.setdefault(message.id, []).append(batch)
            if message.method == "initialize":  # the server agrees to each revision that it knows
                self._revision = (message.params or {}).get("protocolVersion")
            return message
        if isinstance(message, types.JSONRPCNotification):
            if message.method.startswith("tools/"):
                fault = ToolError("invalid_request", "A request needs a string or an integer id.")
                await self._refuse(raw, fault, batch)
                return None
            cancelled = (message.params or {}).get("requestId")
            if message.method == "notifications/cancelled" and isinstance(cancelled, str | int):
                self._reply(None, self._batch_of(cancelled))
        self._reply(None, batch)
        return message

    async def _refuse(self, raw: bytes, fault: ToolError, batch: _Batch | None) -> None:
        await trace_unread(self._executor, self._caller, raw, fault)
        try:
            sent, code = from_json(raw, "The line"), types.INVALID_REQUEST
        except ToolError:
            sent, code = None, types.PARSE_ERROR
        self._reply(to_json(json_rpc.error_reply(sent, fault, code)), batch)

    async def write(self, server: MemoryObjectReceiveStream[SessionMessage]) -> None:
        async for outgoing in server:
            message, batch = outgoing.message, None
            if isinstance(message, types.JSONRPCResponse | types.JSONRPCError):
                batch = self._batch_of(message.id)
            self._reply(message.model_dump_json(by_alias=True, exclude_unset=True).encode(), batch)

    def _batch_of(self, request_id: object) -> _Batch | None:
        """The request's batch, if it has one. This marks the request as answered."""
        first, *others = self._unanswered.pop(request_id, [None])
        if others:
            self._unanswered[request_id] = others
        return first

    def _reply(self, reply: bytes | None, batch: _Batch | None) -> None:
        """None is for a message that gets no reply."""
        if batch:
            batch.unanswered -= 1
            batch.replies += [reply] if reply else []
            is_complete = batch.replies and not batch.unanswered
            reply = json_rpc.join_batch(batch.replies) if is_complete else None
        if reply:
            self._output.write(reply + b"\n")
            self._output.flush()
