"""MCP over Streamable HTTP. It is stateless, so any worker serves any request.

It issues no session id and opens no stream on GET, and a URL may end with a slash. Batches are
served under 2025-03-26, the one revision that has them. A revision in a message's `_meta` must be
the one in its `MCP-Protocol-Version` header.

A wrong URL and refused access keep their HTTP status, but `initialize` at a wrong URL gets 200,
since older clients do not show the body of a 404.
"""

from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Any

import mcp_types as types
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from mockiverse.api import json_rpc
from mockiverse.api.http import (
    SCOPE_PATHS,
    address_of,
    body_of,
    error_response,
    json_rpc_refusal,
    query_of,
    refusal_of,
    sender_of,
)
from mockiverse.api.mcp_server import Caller, Context, build_server, trace_unread
from mockiverse.core.errors import ToolError
from mockiverse.core.values import show, to_json
from mockiverse.runs.executor import Executor

_CALLER = "mockiverse.caller"


class _VersionMismatchError(ToolError):
    """A message names one revision in its `_meta`, and its header another or none."""


class McpOverHttp:
    """The `/mcp` route of every scope."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._manager = StreamableHTTPSessionManager(
            build_server(executor, _caller_of),
            stateless=True,
            json_response=True,
            # The guard checks Host and Origin for every route.
            security_settings=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._manager.run()

    def routes(self) -> list[Route]:
        """With and without a trailing slash, since some clients do not follow redirects."""
        scopes = (*SCOPE_PATHS, "/pilot/{label}", "")
        return [Route(f"{scope}/mcp{slash}", self) for scope in scopes for slash in ("", "/")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = HttpRequest(scope, receive)
        options = {name: v for name, v in query_of(http).items() if name in ("q", "max_tools")}
        caller = Caller(address_of(http), "mcp_http", options, sender_of(http))
        body = b""
        try:
            body = await body_of(http)
            if error := await self._executor.check(caller.address):
                raise error
            batch = _read_batch(http, body)
        except ToolError as error:
            await trace_unread(self._executor, caller, body, error)
            await _refusal(error, body)(scope, receive, send)
            return
        if http.method == "GET":
            # The SDK would keep an empty SSE stream open, which blocks a graceful shutdown.
            refusal = error_response(ToolError("method_not_allowed", "Send MCP messages by POST."))
            refusal.headers["Allow"] = "POST"
            await refusal(scope, receive, send)
        elif batch:
            response = await self._serve_batch(http, caller, batch)
            await response(scope, receive, send)
        else:
            await self._serve(http, caller, body, send)

    async def _serve(self, http: HttpRequest, caller: Caller, body: bytes, send: Send) -> None:
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await http.receive()

        async def send_once_traced(message: Message) -> None:
            status = message.get("status", 200)
            # 202 is the answer to a call that has no id, which the SDK treats as a notification.
            if status != 200 and http.method == "POST" and not caller.reached_server:
                await trace_unread(self._executor, caller, body, _invalid(status))
            await send(message)

        scope = {**http.scope, _CALLER: caller}
        await self._manager.handle_request(scope, replay, send_once_traced)

    async def _serve_batch(self, http: HttpRequest, caller: Caller, batch: list[Any]) -> Response:
        """Each message is served in turn, as if it had come alone."""
        replies, key = [], caller.sender.idempotency_key
        for place, body in enumerate(json_rpc.split_batch(batch)):
            # Two equal calls in one batch are two calls, and not a retry.
            sender = caller.sender._replace(idempotency_key=key and f"{key} {place}")
            status, reply = await self._collect(http, replace(caller, sender=sender), body)
            if status == 200:
                replies.append(reply)
            elif status != 202:
                replies.append(to_json(json_rpc.error_reply(batch[place], _invalid(status))))
        if not replies:
            return Response(status_code=202)
        return Response(json_rpc.join_batch(replies), media_type="application/json")

    async def _collect(self, http: HttpRequest, caller: Caller, body: bytes) -> tuple[int, bytes]:
        parts: list[Message] = []

        async def keep(part: Message) -> None:
            parts.append(part)

        await self._serve(http, caller, body, keep)
        return parts[0]["status"], b"".join(part.get("body", b"") for part in parts)


def _read_batch(http: HttpRequest, body: bytes) -> list[Any] | None:
    """The messages, if the body is a batch. Refuses a body that does not fit its revision."""
    header = http.headers.get("mcp-protocol-version")
    if http.method != "POST" or header not in (None, *HANDSHAKE_PROTOCOL_VERSIONS):
        return None  # the SDK checks the later revisions itself
    sent = json_rpc.parse_or_none(body)
    for message in sent if isinstance(sent, list) else [sent]:
        _check_version(message, header)
    if not isinstance(sent, list):
        return None
    # Revision 2025-06-18 added the header, and says that a request without it is 2025-03-26.
    json_rpc.check_batch(sent, header or json_rpc.BATCHING_REVISION)
    return sent


def _check_version(message: object, header: str | None) -> None:
    match message:
        case {"method": method, "params": {"_meta": {types.PROTOCOL_VERSION_META_KEY: version}}}:
            if version != header and method != "initialize":
                raise _VersionMismatchError(
                    "invalid_request",
                    f"The MCP-Protocol-Version header is {header or 'missing'}, but _meta has "
                    f"{show(version)}. Send the same revision in both.",
                )


def _refusal(error: ToolError, body: bytes) -> Response:
    sent = json_rpc.parse_or_none(body)
    if isinstance(error, _VersionMismatchError):
        return json_rpc_refusal(error, sent, types.HEADER_MISMATCH)
    if error.code in ("too_large", "invalid_request"):  # the body may be unreadable
        return json_rpc_refusal(error, sent)
    return refusal_of(error, sent)


def _invalid(status: int) -> ToolError:
    return ToolError("invalid_request", f"Not a valid MCP request: HTTP {status}.")


def _caller_of(context: Context) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.scope[_CALLER]
    return caller
