"""One MCP server for every scope, on either transport.

It is built on the SDK's low-level server. Tools are listed from data and the executor checks
arguments, so a framework above it would add only time.

All tools are listed on one page, and a result is given both as text and as `structuredContent`.
Tools are annotated as read-only, except actions, `call_tool`, `submit_answer` and `next_task`. An
action's `destructiveHint` is true unless it only inserts.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

import anyio
import mcp_types as types
import orjson
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError

from mockiverse import __version__
from mockiverse.api.json_rpc import parse_or_none
from mockiverse.core import limits
from mockiverse.core.errors import ToolError, first_problem
from mockiverse.core.values import JsonObject
from mockiverse.runs.address import Address, PilotAddress, RootAddress
from mockiverse.runs.executor import Executor, Reply, Request
from mockiverse.runs.listing import list_tools
from mockiverse.runs.request_headers import NO_SENDER, Sender
from mockiverse.runs.root_tools import CALL_TOOL
from mockiverse.runs.scopes import Scope
from mockiverse.tools.tool import Effect
from mockiverse.traces.records import Transport

Context = ServerRequestContext[Any, Any]


@dataclass
class Caller:
    """Who sent an MCP message, over which transport, and to which scope."""

    address: Address
    transport: Transport
    list_options: JsonObject
    sender: Sender = NO_SENDER
    reached_server: bool = False
    """False if the SDK refused the message first. The transport must then trace it."""

    def request(self, params: object, fault: ToolError | None = None) -> Request:
        given = params if isinstance(params, dict) else {}
        name, sent = given.get("name"), given.get("arguments")
        name = name if isinstance(name, str) else None
        # MCP carries trace context in `_meta`, which takes precedence over the HTTP header.
        meta = given.get("_meta")
        sender = self.sender.within(meta.get("traceparent") if isinstance(meta, dict) else None)
        sent = {} if sent is None else sent
        return Request(self.address, self.transport, name, sent, fault, sender)


class TracedError(MCPError):
    """A JSON-RPC error that is in the trace already."""

    def __init__(self, reply: Reply, error: ToolError) -> None:
        code = types.INTERNAL_ERROR if error.status >= 500 else types.INVALID_PARAMS
        super().__init__(code, str(error), orjson.loads(reply.body))


def build_server(executor: Executor, caller_of: Callable[[Context], Caller]) -> Server[Any]:
    async def on_list_tools(
        context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        caller = caller_of(context)
        has_cursor = params is not None and bool(params.cursor)
        fault = ToolError("invalid_argument", "All tools are on one page; send no cursor.")
        options = caller.list_options
        request = replace(
            caller.request(context.params, fault if has_cursor else None), name=None, args=options
        )
        return types.ListToolsResult(tools=await traced_listing(executor, request))

    async def on_call_tool(context: Context, _: object) -> types.CallToolResult:
        return await traced_call(executor, caller_of(context).request(context.params))

    return tracing_server(executor, caller_of, on_list_tools, on_call_tool)


async def traced_listing(executor: Executor, request: Request) -> list[types.Tool]:
    """The reply to `tools/list`. The request's arguments are the options of the listing."""
    options = request.args if isinstance(request.args, dict) else {}
    effects: dict[str, Effect] = {}

    def render(scope: Scope) -> JsonObject:
        effects.update((tool.name, tool.effect) for tool in scope.tools.values())
        return list_tools(options, scope)

    reply = await executor.list(request, render)
    if reply.error:
        raise TracedError(reply, reply.error)
    listed = orjson.loads(reply.body)["tools"]
    return [annotated(tool, effects[tool["name"]]) for tool in listed]


async def traced_call(executor: Executor, request: Request) -> types.CallToolResult:
    """The reply to `tools/call`."""
    reply = await executor.call(request)
    text = types.TextContent(text=reply.body.decode())
    if reply.error is None:
        return types.CallToolResult(content=[text], structured_content=orjson.loads(reply.body))
    # Every revision makes an unknown tool a protocol error. `call_tool` itself is known.
    forwards = isinstance(request.address, RootAddress | PilotAddress)
    is_forwarded = forwards and request.name == CALL_TOOL
    if reply.error.code == "unknown_tool" and not is_forwarded:
        raise TracedError(reply, reply.error)
    return types.CallToolResult(content=[text], is_error=True)


def tracing_server(
    executor: Executor,
    caller_of: Callable[[Context], Caller],
    on_list_tools: Callable[[Context, Any], Awaitable[types.ListToolsResult]],
    on_call_tool: Callable[[Context, Any], Awaitable[types.CallToolResult]],
) -> Server[Any]:
    """A server that traces the requests which the SDK refuses before they reach a handler."""

    async def trace_every_request(ctx: Context, call_next: CallNext) -> HandlerResult:
        caller = caller_of(ctx)
        caller.reached_server = ctx.request_id is not None
        is_traced, result = ctx.method in ("tools/call", "tools/list"), None
        # A call that the client cancels was still made.
        with anyio.CancelScope(shield=is_traced):
            try:
                result = await call_next(ctx)
            except (MCPError, ValidationError) as error:
                if is_traced and not isinstance(error, TracedError):
                    message = {"method": ctx.method, "params": ctx.params}
                    await _trace_malformed(executor, caller, message, _reason(error))
                raise
        return result

    server: Server[Any] = Server(
        "mockiverse",
        version=__version__,
        on_list_tools=on_list_tools,
        on_call_tool=on_call_tool,
        # Without this, the SDK lists every tool before each call to look for header parameters.
        get_tool_input_schema=lambda _: None,
    )
    server.middleware = [trace_every_request]
    return server


def annotated(listed: JsonObject, effect: Effect) -> types.Tool:
    """A listed tool, with MCP's hints on what a call of it may change."""
    hints = types.ToolAnnotations(
        read_only_hint=effect == "read", destructive_hint=effect == "change", open_world_hint=False
    )
    return types.Tool.model_validate(listed | {"annotations": hints})


def _reason(error: Exception) -> ToolError:
    reason = first_problem(error) if isinstance(error, ValidationError) else error
    return ToolError("invalid_request", f"Not a valid MCP request: {reason}.")


async def trace_unread(executor: Executor, caller: Caller, raw: bytes, fault: ToolError) -> None:
    """Trace a message that the SDK refused before any handler saw it."""
    message = parse_or_none(raw)
    if isinstance(message, dict) and ("result" in message or "error" in message):
        return
    if isinstance(message, dict) and isinstance(message.get("method"), str):
        # Clients probe for the protocol's revision with requests that they expect to be refused.
        if message["method"].startswith("tools/"):
            await _trace_malformed(executor, caller, message, fault)
        return
    text = raw[: limits.BODY_BYTES].decode(errors="replace") or None
    await executor.refuse(
        "call", Request(caller.address, caller.transport, None, text, fault, caller.sender)
    )


async def _trace_malformed(
    executor: Executor, caller: Caller, message: JsonObject, fault: ToolError
) -> None:
    request = caller.request(message.get("params"), fault)
    await executor.refuse("list" if message["method"] == "tools/list" else "call", request)
