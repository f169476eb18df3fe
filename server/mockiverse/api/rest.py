"""The REST routes of a scope."""

from dataclasses import replace
from functools import partial

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route

from mockiverse.api.docs_page import docs_response
from mockiverse.api.http import (
    SCOPE_PATHS,
    address_of,
    body_of,
    error_response,
    origin_of,
    query_of,
    reply_response,
)
from mockiverse.api.openapi import openapi_document
from mockiverse.core.errors import ToolError
from mockiverse.core.values import from_json
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.listing import list_tools

_EVERY_METHOD = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]


class Rest:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def routes(self) -> list[Route]:
        """One route serves all tools: thousands of routes would be matched one by one."""
        endpoints = [
            ("/tools/{name}", self._call, ["GET", "POST"]),
            ("/tools", self._list, ["GET"]),
            ("/tools/", self._list, ["GET"]),
            ("/openapi.json", self._openapi, ["GET"]),
            ("/docs", self._docs, ["GET"]),
        ]
        return [
            *(Route(s + path, to, methods=m) for path, to, m in endpoints for s in SCOPE_PATHS),
            Route("/runs/{run_id}/answer", self._answer, methods=["POST"]),
        ]

    def fallback_routes(self) -> list[Route]:
        """So that a request to a wrong path, or by a wrong method, is traced too."""
        paths = [path for scope in SCOPE_PATHS for path in (scope, scope + "/{rest:path}")]
        return [Route(path, self._stray, methods=_EVERY_METHOD) for path in paths]

    async def _call(self, http: HttpRequest) -> Response:
        return reply_response(await self._executor.call(await _read(http)))

    async def _answer(self, http: HttpRequest) -> Response:
        return reply_response(await self._executor.answer(await _read(http)))

    async def _list(self, http: HttpRequest) -> Response:
        options = query_of(http)
        request = Request(address_of(http), "rest", args=options)
        return reply_response(await self._executor.list(request, partial(list_tools, options)))

    async def _openapi(self, http: HttpRequest) -> Response:
        has_token = bool(self._executor.settings.token)
        path = http.scope["path"].removesuffix("/openapi.json")
        render = partial(openapi_document, origin_of(http), path, has_token)
        request = Request(address_of(http), "rest", args={"format": "openapi"})
        return reply_response(await self._executor.list(request, render))

    async def _docs(self, http: HttpRequest) -> Response:
        error = await self._executor.check(address_of(http))
        return error_response(error) if error else docs_response()

    async def _stray(self, http: HttpRequest) -> Response:
        rest = http.path_params.get("rest", "")
        is_tool = rest.startswith("tools/") and rest.count("/") == 1
        routes = "GET /tools, GET or POST /tools/{name}, GET /openapi.json, GET /docs and POST /mcp"
        if "run_id" in http.path_params:
            routes = f"POST /answer, {routes}"
        is_known = is_tool or rest in ("tools", "openapi.json", "docs", "answer")
        fault = ToolError(
            "method_not_allowed" if is_known else "not_found", f"A scope has {routes}."
        )
        name = rest.removeprefix("tools/") if rest.startswith("tools/") else None
        request = replace(await _read(http), name=name, fault=fault)
        return reply_response(await self._executor.refuse("call" if name else "list", request))


async def _read(http: HttpRequest) -> Request:
    address, name = address_of(http), http.path_params.get("name")
    args: object = query_of(http)
    body = b""
    try:
        if http.method not in ("GET", "HEAD") and (body := await body_of(http)).strip():
            sent = from_json(body, "The body")
            args = query_of(http) | sent if isinstance(sent, dict) else sent
    except ToolError as fault:
        return Request(address, "rest", name, body.decode(errors="replace") or None, fault)
    return Request(address, "rest", name, args)
