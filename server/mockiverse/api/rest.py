"""The REST routes of a scope."""

import re
from dataclasses import replace
from functools import partial

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from mockiverse.api.access import is_empty_page
from mockiverse.api.http import (
    SCOPE_PATHS,
    SCOPE_PATTERN,
    address_of,
    body_of,
    error_response,
    origin_of,
    query_of,
    refusal_of,
    reply_response,
    sender_of,
)
from mockiverse.api.json_rpc import is_json_rpc
from mockiverse.api.openapi import openapi_document
from mockiverse.api.pages import page_response
from mockiverse.core.errors import ErrorCode, ToolError
from mockiverse.core.values import from_json
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.listing import list_tools
from mockiverse.traces.records import Kind

# A name that a model makes up may have a slash or be empty, and is an unknown tool like any other.
_A_CALL = re.compile(rf"{SCOPE_PATTERN}/tools/(?P<name>.*)", re.DOTALL)
_IN_A_SCOPE = re.compile(
    rf"{SCOPE_PATTERN}(?:/tools/(?P<name>.+)|(?P<answer>/answer)|/.*)?", re.DOTALL
)
_CALLING_METHODS = ("GET", "HEAD", "POST")
_SERVER_ROUTES = (
    "Try GET /domains, GET /domains/{domain}/{toolset}/tools or POST /runs. MCP is at POST /mcp "
    "and POST /domains/{domain}/{toolset}/mcp."
)
_SCOPE_ROUTES = (
    "A scope has GET /tools, GET or POST /tools/{name}, GET /openapi.json, GET /docs and POST "
    "/mcp. A run also has POST /answer and POST /messages."
)


class Rest:
    """Translates the REST requests of every scope for the executor."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def routes(self) -> list[Route]:
        endpoints = [
            ("/tools", self._list, ["GET"]),
            ("/tools/", self._list, ["GET"]),
            ("/openapi.json", self._openapi, ["GET"]),
            ("/docs", self._docs, ["GET"]),
        ]
        return [
            *(Route(s + path, to, methods=m) for path, to, m in endpoints for s in SCOPE_PATHS),
            Route("/runs/{run_id}/answer", self._answer, methods=["POST"]),
        ]

    def taking_calls(self, others: ASGIApp) -> ASGIApp:
        """ASGI middleware that serves tool calls directly, since FastAPI's routing is slow."""

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            found = scope["type"] == "http" and _A_CALL.fullmatch(scope["path"])
            if not found or not (found["name"] or scope["method"] == "POST"):
                await others(scope, receive, send)
                return
            scope["path_params"] = _path_params(found)
            response = await self._call(HttpRequest(scope, receive))
            await response(scope, receive, send)

        return app

    async def _call(self, http: HttpRequest) -> Response:
        if http.method in _CALLING_METHODS:
            response = reply_response(await self._executor.call(await _read(http)))
            if response.status_code == 405:
                response.headers["Allow"] = "POST"
            return response
        response = await self.stray(http, "method_not_allowed")
        response.headers["Allow"] = ", ".join(_CALLING_METHODS)
        return response

    async def _answer(self, http: HttpRequest) -> Response:
        return reply_response(await self._executor.answer(await _read(http)))

    async def _list(self, http: HttpRequest) -> Response:
        options = query_of(http)
        request = Request(address_of(http), "rest", args=options, sender=sender_of(http))
        return reply_response(await self._executor.list(request, partial(list_tools, options)))

    async def _openapi(self, http: HttpRequest) -> Response:
        has_token = bool(self._executor.settings.token)
        path = http.scope["path"].removesuffix("/openapi.json")
        render = partial(openapi_document, origin_of(http), path, has_token)
        request = Request(
            address_of(http), "rest", args={"format": "openapi"}, sender=sender_of(http)
        )
        return reply_response(await self._executor.list(request, render))

    async def _docs(self, http: HttpRequest) -> Response:
        needs_token = bool(self._executor.settings.token) and "domain" in http.path_params
        # A browser gets here without the token, and must not learn which domains exist.
        may_lack_token = needs_token and is_empty_page(http.scope)
        if not may_lack_token and (error := await self._executor.check(address_of(http))):
            return error_response(error)
        return page_response("docs", needs_token=needs_token)

    async def stray(self, http: HttpRequest, code: ErrorCode) -> Response:
        """Refuse a wrong path or method, and trace it if it was sent to a scope."""
        found = _IN_A_SCOPE.fullmatch(http.scope["path"])
        if found is None:
            return refusal_of(ToolError(code, _SERVER_ROUTES), (await _read(http)).args)
        http.scope["path_params"] = _path_params(found)
        advice = _SCOPE_ROUTES
        if found["toolsets"] in ("mcp", "tools", "docs", "openapi.json"):
            advice = f"Name a tool set first: /domains/{{domain}}/dashboard/{found['toolsets']}."
        request = replace(await _read(http), fault=ToolError(code, advice))
        kind: Kind = "call" if request.name else "answer" if found["answer"] else "list"
        reply = await self._executor.refuse(kind, request)
        if reply.error and is_json_rpc(request.args):
            return refusal_of(reply.error, request.args)
        return reply_response(reply)


def _path_params(found: re.Match[str]) -> dict[str, str]:
    return {name: value for name, value in found.groupdict().items() if value is not None}


async def _read(http: HttpRequest) -> Request:
    address, name = address_of(http), http.path_params.get("name")
    query, body = query_of(http), b""
    args: object = query
    try:
        if http.method not in ("GET", "HEAD") and (body := await body_of(http)).strip():
            sent = from_json(body, "The body")
            args = query | (sent or {}) if isinstance(sent, dict | None) else sent
    except ToolError as fault:
        return Request(
            address, "rest", name, body.decode(errors="replace") or None, fault, sender_of(http)
        )
    return Request(address, "rest", name, args, None, sender_of(http), http.method != "POST")
