"""Imported routes at their own paths, `GET /v1/{domain}/{name}`."""

import asyncio
from functools import lru_cache

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route

from mockiverse.api.http import json_response, reply_response, sender_of
from mockiverse.core.errors import ToolError
from mockiverse.core.files import stamp
from mockiverse.integrations.vakra.dialect import REST
from mockiverse.integrations.vakra.index import PREFIX
from mockiverse.integrations.vakra.offers import NO_RUN, rest_address
from mockiverse.runs.address import DialectAddress
from mockiverse.runs.executor import Executor, Request

_NOWHERE = DialectAddress(NO_RUN, {}, REST)
_CACHED_DOMAINS = 128


def imported_routes(executor: Executor) -> list[Route]:
    home, registry = executor.catalogues.home, executor.catalogues.registry

    @lru_cache(_CACHED_DOMAINS)
    def opening(domain: str, _stamp: object) -> asyncio.Task[tuple[DialectAddress, dict[str, str]]]:
        return asyncio.create_task(asyncio.to_thread(rest_address, home, domain))

    async def call(http: HttpRequest) -> Response:
        domain, path = http.path_params["domain"], http.scope["path"]
        address, names, name = _NOWHERE, dict[str, str](), PREFIX + domain
        if registry.exists(name) and (version := stamp(home.routes(name))):
            address, names = await asyncio.shield(opening(domain, version))
        fault = None if path in names else ToolError("not_found", "Not Found")
        sent = dict(http.query_params)
        request = Request(address, "rest", names.get(path, path), sent, fault, sender_of(http))
        reply = await executor.call(request)
        if reply.error is None:
            return reply_response(reply)
        status, detail = reply.error.status, str(reply.error)
        problems = [{"type": reply.error.code, "loc": ["query"], "msg": detail}]
        response = json_response(
            {"detail": problems if status == 400 else detail}, 422 if status == 400 else status
        )
        response.headers["X-Run-Id"] = reply.run_id
        return response

    return [Route("/v1/{domain}/{name:path}", call, methods=["GET"])]
