"""The peers that are made of libraries. uvicorn runs them, under the Python of `--peers`."""

import os
import sqlite3

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


def echo():
    async def reply(request):
        return JSONResponse(dict(request.query_params))

    return Starlette(routes=[Route("/echo", reply)])


def from_fastapi():
    """Set up to be quick: no sessions, no event stream, and no thread for the query."""
    from fastapi import FastAPI
    from fastmcp import FastMCP

    api, database = FastAPI(), sqlite3.connect(os.environ["DATABASE"])
    database.row_factory, sql = sqlite3.Row, os.environ["SQL"]

    @api.get("/powers", operation_id=os.environ["TOOL"])
    async def powers(superhero_name: str):
        rows = database.execute(sql, {"superhero_name": superhero_name})
        return {"rows": list(map(dict, rows))}

    return FastMCP.from_fastapi(api).http_app(stateless_http=True, json_response=True)
