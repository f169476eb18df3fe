"""Asks every request for the viewer's token, in a header or in the URL.

No cookie holds it: a browser would send that to the host's other ports, where an agent may listen.
"""

import hmac

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from mockiverse.api.pages import html_response
from mockiverse.core.errors import ToolError
from mockiverse.viewer.rendering import POLICY, render


class Access(BaseHTTPMiddleware):
    """Refuses a request that lacks the token."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        super().__init__(app)
        self._token = token

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        path, in_url = request.scope["path"], request.query_params.get("token")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        given = [
            (in_url or "").strip().encode(),
            bearer.strip().encode("latin-1") if scheme.lower() == "bearer" else b"",
        ]
        is_right = [hmac.compare_digest(token, self._token.encode()) for token in given]
        if any(is_right) or path == "/healthz":
            response = await call_next(request)
        else:
            response = _refusal(request)
        # A poll has the page's own URL, so a stored 204 would replace the page in the history.
        is_poll = "x-shown-version" in request.headers
        response.headers["Cache-Control"] = "no-store" if is_poll else "private, no-cache"
        return response


def _refusal(request: Request) -> Response:
    response: Response
    if request.scope["path"].startswith("/api/"):
        message = (
            "Send the token that `mockiverse view` printed, as `Authorization: Bearer <token>`."
        )
        response = JSONResponse(ToolError("unauthorized", message).body, 401)
    else:
        response = html_response(render("token", query=request.query_params), POLICY, 401)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response
