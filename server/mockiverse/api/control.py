"""The routes outside any scope."""

from collections.abc import Sequence

from fastapi import APIRouter, Request
from starlette.responses import Response

from mockiverse.api.http import body_of, json_response, origin_of, sender_of
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, from_json, show
from mockiverse.runs.executor import Executor
from mockiverse.runs.isolation import exposure, private_paths
from mockiverse.runs.lifecycle import (
    END_PARAMS,
    PLAN_PARAMS,
    STOP_PARAMS,
    end,
    plan,
    progress,
    stop_plan,
)
from mockiverse.runs.messages import attach
from mockiverse.runs.root_tools import list_domains
from mockiverse.runs.starting import RUN_PARAMS, start_run
from mockiverse.tools.summaries import summary
from mockiverse.tools.tool import Param, object_schema


def control_routes(executor: Executor) -> APIRouter:
    router, catalogues, store = APIRouter(), executor.catalogues, executor.store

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
        return json_response(summary(catalogues, domain))

    @router.post("/domains/{domain}/reset")
    async def reset(domain: str) -> Response:
        """Undo every change in the domain's playground. Runs are not affected."""
        await executor.reset(domain)
        return json_response({})

    @router.post("/runs", openapi_extra=_takes(RUN_PARAMS))
    async def runs(request: Request) -> Response:
        """Start a run: a URL with a fixed list of tools, and a trace of its own.

        The reply has its `id`, `url` and `mcp_url`, and for a mocked API its `http_url`. For a
        task, it also has the first `question` and any `instructions`.
        """
        sent, is_guarded = await _object_in(request), bool(executor.settings.token)
        run = await start_run(
            catalogues, store, sent, sender=sender_of(request), is_guarded=is_guarded
        )
        url = f"{origin_of(request)}/runs/{run.id}"
        started: JsonObject = {"id": run.id, "url": url, "mcp_url": f"{url}/mcp"}
        if "api" in run.toolsets:
            started["http_url"] = f"{url}/http"
        if task := run.assignment:
            started |= {"question": task.served_question(0), "instructions": task.instructions}
        return json_response(started)

    @router.post("/runs/{run_id}/messages")
    async def messages(run_id: str, request: Request) -> Response:
        """Add an agent's chat messages and token usage to its run, even after it has closed.

        Send only what is new. They are shown and counted, and never decide a verdict. Each field is
        optional.

        - `messages` is a list in the form of OpenAI's Chat Completions.
        - `usage` has `input_tokens`, `output_tokens` and optionally `cached_tokens`, which are a
          part of the input. OpenAI's own `usage` object also serves.
        - `tools` names any tools of the agent's own. A call of any other tool that the run lacks
          counts as made up, even if a framework refused it by itself.
        """
        await attach(store, run_id, await _object_in(request), sender_of(request))
        return json_response({})

    @router.get("/control/isolation")
    def isolation() -> Response:
        """The `private_paths` to hide from an agent.

        `exposure` is any other way past this server, or null.
        """
        settings = executor.settings
        paths = private_paths(settings) if settings.token else []
        return json_response({"private_paths": [*map(str, paths)], "exposure": exposure(settings)})

    @router.post("/control/plans", openapi_extra=_takes(PLAN_PARAMS))
    async def plans(request: Request) -> Response:
        """Say which runs a label is to have. The scorer counts them, made or not.

        `pending` has a task's id for each run that is still to be made.
        """
        return json_response({"pending": await plan(store, await _object_in(request))})

    @router.post("/control/plans/stop", openapi_extra=_takes(STOP_PARAMS))
    async def stop(request: Request) -> Response:
        """Say why a label's other runs will not be made, so that they score as set-up errors."""
        await stop_plan(store, await _object_in(request))
        return json_response({})

    @router.get("/control/runs/{run_id}")
    async def run_progress(run_id: str) -> Response:
        """A run's current `question` or null, its `instructions`, and its answers as `history`."""
        return json_response(await progress(store, run_id))

    @router.post("/control/runs/{run_id}/end", openapi_extra=_takes(END_PARAMS))
    async def end_run(run_id: str, request: Request) -> Response:
        """Close a run whose agent has crashed, given up or run out of time, or cannot go on."""
        await end(store, run_id, await _object_in(request))
        return json_response(await progress(store, run_id))

    return router


def _takes(params: Sequence[Param]) -> JsonObject:
    content = {"application/json": {"schema": object_schema(params)}}
    return {"requestBody": {"required": True, "content": content}}


async def _object_in(request: Request) -> JsonObject:
    sent = from_json(await body_of(request), "The body")
    if not isinstance(sent, dict):
        raise ToolError("invalid_request", f"The body must be a JSON object; got {show(sent)}.")
    return sent
