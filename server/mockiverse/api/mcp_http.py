"""MCP over Streamable HTTP. It is stateless, so any worker serves any request."""

from contextlib import AbstractAsyncContextManager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request as HttpRequest
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from mockiverse.api.http import (
    SCOPE_PATHS,
    address_of,
    body_of,
    error_response,
    query_of,
    sender_of,
)
from mockiverse.api.mcp_server import Caller, Context, build_server, trace_unread
from mockiverse.core.errors import ToolError
from mockiverse.runs.executor import Executor

_CALLER = "mockiverse.caller"


class McpOverHttp:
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
        """Both spellings answer directly, since some clients follow no redirect."""
        scopes = (*SCOPE_PATHS, "/pilot/{label}", "")
        return [Route(f"{scope}/mcp{slash}", self) for scope in scopes for slash in ("", "/")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = HttpRequest(scope, receive)
        options = {name: v for name, v in query_of(http).items() if name in ("q", "max_tools")}
        caller = scope[_CALLER] = Caller(address_of(http), "mcp_http", options, sender_of(http))
        body = b""
        try:
            body = await body_of(http)
            if error := await self._executor.check(caller.address):
                raise error
        except ToolError as error:
            await trace_unread(self._executor, caller, body, error)
            await error_response(error)(scope, receive, send)
            return
        if http.method == "GET":
            # The SDK would hold open a stream that never carries a message, and that never drains.
            refusal = error_response(ToolError("method_not_allowed", "Send MCP messages by POST."))
            refusal.headers["Allow"] = "POST"
            await refusal(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_once_traced(message: Message) -> None:
            status = message.get("status", 200)
            # 202 is the answer to a call that has no id, which the SDK takes for a notification.
            if status != 200 and http.method == "POST" and not caller.reached_server:
                fault = ToolError("invalid_request", f"Not a valid MCP request: HTTP {status}.")
                await trace_unread(self._executor, caller, body, fault)
            await send(message)

        await self._manager.handle_request(scope, replay, send_once_traced)


def _caller_of(context: Context) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.scope[_CALLER]
    return caller
