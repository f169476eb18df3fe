"""Checks the Host, the Origin and the token of every request."""

import hmac
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from mockiverse.api.http import body_of, error_response, refusal_of
from mockiverse.api.json_rpc import parse_or_none
from mockiverse.core.errors import ToolError
from mockiverse.core.settings import Settings
from mockiverse.core.values import show

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ADVICE = "To allow it, pass --allowed-host or set MOCKIVERSE_ALLOWED_HOSTS."
_EMPTY_PAGE = re.compile(r"/|/domains/[^/]+/[^/]+/docs")


def is_empty_page(scope: Scope) -> bool:
    """Whether a browser is opening a page that holds no data, and asks for the token itself."""
    return (
        scope.get("method") == "GET"
        and _EMPTY_PAGE.fullmatch(scope["path"]) is not None
        and any(name == b"accept" and b"text/html" in value for name, value in scope["headers"])
    )


class AccessGuard:
    """ASGI middleware that refuses an unknown host or origin, or a missing token."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *map(_host_name, settings.allowed_hosts)} - {None}
        self._token = settings.token.encode() if settings.token else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_checked = scope["type"] != "lifespan" and scope["path"] != "/healthz"
        error = self._refusal(scope) if is_checked else None
        if error is None:
            await self._app(scope, receive, send)
            return
        if scope["type"] == "websocket":  # which any web page may open, whatever its origin
            await WebSocket(scope, receive, send).send_denial_response(error_response(error))
            return
        sent = None
        with suppress(ToolError):
            sent = parse_or_none(await body_of(Request(scope, receive)))
        response = refusal_of(error, sent)
        if error.code == "unauthorized":
            response.headers["WWW-Authenticate"] = "Bearer"
        await response(scope, receive, send)

    def _refusal(self, scope: Scope) -> ToolError | None:
        # Reversed, so that the first value of a repeated header wins, as it does in the routes.
        headers: dict[bytes, bytes] = dict(scope["headers"][::-1])
        # DNS rebinding: a web page can point its own name at 127.0.0.1, and then reach us.
        host = headers.get(b"host", b"localhost").decode("latin-1")
        if _host_name(host) not in self._hosts and "*" not in self._hosts:
            return ToolError("host_not_allowed", f"The host {show(host)} is unknown. {_ADVICE}")
        if b"origin" in headers:
            origin = headers[b"origin"].decode("latin-1")
            if _host_name(origin) not in {*self._hosts, _host_name(host)} - {None}:
                message = f"The origin {show(origin)} is unknown. {_ADVICE}"
                return ToolError("origin_not_allowed", message)
        # A run's URL needs no token: its id is the agent's credential.
        if self._token and not (scope["path"].startswith("/runs/") or is_empty_page(scope)):
            scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
            is_right = hmac.compare_digest(given.strip(), self._token)
            if scheme.lower() != b"bearer" or not is_right:
                message = "Send the server's MOCKIVERSE_TOKEN as `Authorization: Bearer <token>`."
                return ToolError("unauthorized", message)
        return None


@lru_cache(maxsize=64)
def _host_name(address: str) -> str | None:
    """The name in a URL, or in a host with a port."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return None
