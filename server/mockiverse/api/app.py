"""The HTTP application."""

import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from mockiverse import __version__
from mockiverse.api.access import AccessGuard
from mockiverse.api.control import control_routes
from mockiverse.api.front_page import front_page_routes
from mockiverse.api.http import error_response
from mockiverse.api.mcp_http import McpOverHttp
from mockiverse.api.mocked import MockedApis
from mockiverse.api.rest import Rest
from mockiverse.core.errors import MockiverseError
from mockiverse.core.settings import Settings
from mockiverse.runs.call_errors import as_tool_error
from mockiverse.runs.executor import Executor
from mockiverse.runs.pilot import Supply

MoreRoutes = Callable[[Executor], list[Route]]


def create_app(settings: Settings, supply: Supply, more: MoreRoutes | None = None) -> ASGIApp:
    executor = Executor(settings, supply)
    rest, mcp = Rest(executor), McpOverHttp(executor)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # What a worker has built so far is never freed, so exclude it from garbage collection.
        gc.freeze()
        async with mcp.running():
            yield
        executor.store.close()

    async def on_error(request: Request, error: Exception) -> Response:
        if not isinstance(error, HTTPException):
            return error_response(as_tool_error(error))
        is_method = error.status_code == 405
        response = await rest.stray(request, "method_not_allowed" if is_method else "not_found")
        response.headers.update(error.headers or {})
        return response

    app = FastAPI(
        title="Mockiverse",
        version=__version__,
        routes=[*rest.routes(), *mcp.routes(), *(more(executor) if more else [])],
        lifespan=lifespan,
        redirect_slashes=False,
        # FastAPI's own pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        exception_handlers=dict.fromkeys([MockiverseError, OSError, HTTPException, 500], on_error),
    )
    app.include_router(control_routes(executor))
    app.include_router(front_page_routes(executor.catalogues))
    return AccessGuard(MockedApis(executor, rest.taking_calls(app)), settings)
