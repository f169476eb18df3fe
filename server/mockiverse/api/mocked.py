"""Serves a mocked API's own routes, under `{scope}/http`.

The server URL's own path may follow it, and so may a whole link that the mock gave, since some
clients append every link to their base URL.
"""

import base64
import re
from dataclasses import replace
from urllib.parse import quote, unquote, urlsplit

import orjson
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mockiverse.api.http import (
    SCOPE_PATTERN,
    address_of,
    body_of,
    origin_of,
    reply_response,
    sender_of,
)
from mockiverse.api.mocked_links import Links
from mockiverse.api.mocked_requests import body_arguments, query_arguments
from mockiverse.core.errors import ToolError
from mockiverse.core.names import nearest
from mockiverse.core.values import JsonObject, to_exact_json, to_json
from mockiverse.domains.api_spec import ErrorClass, ErrorSpec
from mockiverse.runs.call_errors import as_tool_error
from mockiverse.runs.executor import Executor, Reply, Request
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.replies import NEXT_URL, WRAPPER
from mockiverse.tools.api.routes import PATH_PARAMETER, Route
from mockiverse.tools.api.templates import error_response
from mockiverse.tools.catalogue import Catalogue

_MOCKED = re.compile(rf"(?P<base>{SCOPE_PATTERN}/http)(?P<path>/.*)?")
_CUT_OFF = b'{"cut_off":true,"partial":'


class MockedApis:
    """An ASGI app that passes every other request on."""

    def __init__(self, executor: Executor, others: ASGIApp) -> None:
        self._executor, self._others = executor, others

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The raw path, since an id may have an escaped slash.
        path = scope["raw_path"] if scope["type"] == "http" else b""
        found = b"/http" in path and _MOCKED.fullmatch(path.decode("latin-1"))
        if not found:
            await self._others(scope, receive, send)
            return
        scope["path_params"] = {n: unquote(v) for n, v in found.groupdict().items() if v}
        response = await self._serve(
            HttpRequest(scope, receive), found["base"], found["path"] or "/"
        )
        await response(scope, receive, send)

    async def _serve(self, http: HttpRequest, base: str, path: str) -> Response:
        # Some specs call for absolute links while their clients append each to the base URL.
        path = path.rpartition(base)[2] if "://" in path else path
        # Until an operation is found, the request is traced under its method and path.
        request = Request(address_of(http), "http", f"{http.method} {path}", sender=sender_of(http))
        try:
            catalogue = await self._executor.catalogue_at(request.address)
        except Exception as error:
            return reply_response(await self._refuse(request, as_tool_error(error)))
        api, served = catalogue.domain.file.spec.api, _served_at(catalogue, path)
        found = served.get(http.method) or (served.get("GET") if http.method == "HEAD" else None)
        if found is None:
            reply = await self._refuse(request, _no_route(catalogue, http.method, path, served))
            response = _error(reply, api.errors)
            response.headers.update({"Allow": ", ".join(served)} if served else {})
            return response

        (operation, route), arguments = found
        is_safe = http.method in ("GET", "HEAD")
        request = replace(request, name=operation.tool.name, args=arguments, must_only_read=is_safe)
        try:
            schemas = catalogue.domain.json_schemas
            arguments |= query_arguments(operation, route, schemas, http.scope["query_string"])
            if not is_safe:
                content_type, body = http.headers.get("content-type", ""), await body_of(http)
                arguments |= body_arguments(operation, route, schemas, content_type, body)
        except ToolError as fault:
            request = replace(request, fault=fault)
        reply = await self._executor.call(request)
        if reply.error:
            response = _error(reply, api.errors | route.http.errors)
        else:
            if api.server.encode() in reply.body:
                links = Links(api.server, origin_of(http) + base, route)
                reply = replace(reply, body=links.moved_in(reply.body, operation))
            response = _success(operation, route, reply)
            if template := route.http.location:
                location = _location(template, orjson.loads(reply.body) | arguments)
                response.headers["Location"] = origin_of(http) + base + location
        if operation.why_static:
            response.headers["X-Mockiverse-Static"] = "true"
        return response

    async def _refuse(self, request: Request, fault: ToolError) -> Reply:
        return await self._executor.refuse("call", replace(request, fault=fault))


def _served_at(
    catalogue: Catalogue, path: str
) -> dict[str, tuple[tuple[Operation, Route], JsonObject]]:
    """A client that lets only its host be replaced still sends the path of the server's URL."""
    router = catalogue.router()
    return router.find(path) or router.find(
        path.removeprefix(urlsplit(catalogue.domain.file.spec.api.server).path.rstrip("/"))
    )


def _no_route(catalogue: Catalogue, method: str, path: str, served: JsonObject) -> ToolError:
    if served:
        return ToolError("method_not_allowed", f"This path takes {', '.join(served)}.")
    routes = [o.route.http.route for o in catalogue.operations().values() if o.route]
    if not routes:
        return ToolError("not_found", f"{catalogue.domain.name} has no tool with an HTTP route.")
    advice = "".join(f" Did you mean {close}?" for close in nearest(f"{method} {path}", routes, 1))
    return ToolError("not_found", f"The API has no such path.{advice}")


def _location(template: str, known: JsonObject) -> str:
    return quote(PATH_PARAMETER.sub(lambda m: quote(str(known.get(m[1])), ""), template), "/%")


def _success(operation: Operation, route: Route, reply: Reply) -> Response:
    status, media_type, headers = (
        route.http.status,
        route.http.content_type,
        {"X-Run-Id": reply.run_id},
    )
    body = reply.body
    if operation.spec.result is None or status in (204, 304):
        return Response(None, status, headers)
    if body.startswith(_CUT_OFF):
        body = orjson.loads(body)["partial"].encode()
    elif operation.is_wrapped:
        result = orjson.loads(body)
        if link := result.get(NEXT_URL):
            headers["Link"] = f'<{link}>; rel="next"'
        if "json" in media_type:
            body = to_exact_json(result[WRAPPER])
        else:
            body = str(result[WRAPPER] or "").encode()
            body = body if media_type.startswith("text/") else base64.b64decode(body + b"==")
    return Response(body, status, headers, media_type)


def _error(reply: Reply, errors: dict[ErrorClass, ErrorSpec]) -> Response:
    assert reply.error
    own = orjson.loads(reply.body)["error"].get("response")
    if own is None:
        spec = errors.get(_class_of(reply.error)) or errors.get("other") or ErrorSpec()
        own = error_response(reply.error, spec.status, spec.body)
    response = reply_response(replace(reply, body=to_json(own["body"])))
    response.status_code = own["status"]
    return response


def _class_of(error: ToolError) -> ErrorClass:
    if error.code in ("not_found", "rule_violation", "rate_limited"):
        return error.code
    return "invalid_argument" if error.status == 400 else "other"
