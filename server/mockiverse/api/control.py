"""The routes outside any scope."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from mockiverse.api.http import body_of, json_response, origin_of
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, from_json
from mockiverse.runs.executor import Executor
from mockiverse.runs.root import list_domains
from mockiverse.runs.starting import RUN_PARAMS, start_run
from mockiverse.tools.tool import object_schema


def control_routes(executor: Executor) -> APIRouter:
    router, catalogues = APIRouter(), executor.catalogues

    @router.get("/healthz")
    async def health() -> Response:
        """Answers once the server is serving."""
        return json_response({"status": "ok"})

    @router.get("/domains")
    def domains() -> Response:
        """Every domain's name, title and topic."""
        return json_response(list_domains(catalogues))

    @router.get("/domains/{domain}")
    def domain(domain: str) -> Response:
        """One domain, with its counts of tables, rows, documents and tools."""
        return json_response(catalogues.get(domain).summary())

    body = {
        "required": True,
        "content": {"application/json": {"schema": object_schema(RUN_PARAMS)}},
    }

    @router.post("/runs", openapi_extra={"requestBody": body})
    async def runs(request: Request) -> Response:
        """Start a run: a URL with a fixed list of tools, and a trace of its own."""
        sent = from_json(await body_of(request), "The body")
        if not isinstance(sent, dict):
            message = 'Send an object such as {"domain": "...", "toolsets": ["dashboard"]}.'
            raise ToolError("invalid_request", message)
        run = await start_run(catalogues, executor.store, sent)
        url = f"{origin_of(request)}/runs/{run.id}"
        started: JsonObject = {"id": run.id, "url": url, "mcp_url": f"{url}/mcp"}
        if task := run.assignment:
            started |= {"question": task.questions[0], "instructions": task.instructions}
        return json_response(started)

    return router
