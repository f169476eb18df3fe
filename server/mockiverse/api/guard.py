"""Checks the Host, the Origin and the token of every request."""

import hmac
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from mockiverse.api.http import error_response
from mockiverse.core.errors import ToolError
from mockiverse.core.settings import Settings
from mockiverse.core.values import show

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ADVICE = "To allow it, pass --allowed-host or set MOCKIVERSE_ALLOWED_HOSTS."


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *map(_host_name, settings.allowed_hosts)} - {None}
        self._token = settings.token.encode() if settings.token else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_checked = scope["type"] == "http" and scope["path"] != "/healthz"
        error = self._refusal(scope["path"], Headers(scope=scope)) if is_checked else None
        if error is None:
            await self._app(scope, receive, send)
            return
        response = error_response(error)
        if error.code == "unauthorized":
            response.headers["WWW-Authenticate"] = "Bearer"
        await response(scope, receive, send)

    def _refusal(self, path: str, headers: Headers) -> ToolError | None:
        # A web page can point a name of its own at 127.0.0.1, and then reach us from the browser.
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        if _host_name(host) not in self._hosts and "*" not in self._hosts:
            return ToolError("host_not_allowed", f"The host {show(host)} is unknown. {_ADVICE}")
        if origin is not None and _host_name(origin) not in {*self._hosts, _host_name(host)} - {
            None
        }:
            return ToolError(
                "origin_not_allowed", f"The origin {show(origin)} is unknown. {_ADVICE}"
            )
        # A browser cannot send the token for the front page, which holds no data and asks for it.
        is_front_page = path == "/" and "text/html" in headers.get("accept", "")
        # A run's id is all that its agent needs.
        if self._token and not (path.startswith("/runs/") or is_front_page):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(given.strip().encode("latin-1"), self._token)
            if scheme.lower() != "bearer" or not is_right:
                message = "Send the server's MOCKIVERSE_TOKEN as `Authorization: Bearer <token>`."
                return ToolError("unauthorized", message)
        return None


def _host_name(address: str) -> str | None:
    """The name in a URL, or in a host with a port."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return None
