"""Dashboard tools that were imported from another server, and take the place of generated ones."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.sqlite import Database
from mockiverse.core.values import JsonObject
from mockiverse.domains.domain import Domain
from mockiverse.state.data import RunData
from mockiverse.tools import kinds
from mockiverse.tools.dashboard.select import page_of
from mockiverse.tools.tool import OFFSET, Call, Param, Tool

# Bound as an integer, a number would make SQLite divide without a remainder.
_FLOAT = replace(kinds.NUMBER, convert=lambda value: float(kinds.as_number(value)))
_KINDS = {"string": kinds.STRING, "integer": kinds.INTEGER, "number": _FLOAT}


class RouteParameter(BaseModel):
    """A query parameter of an imported route."""

    name: str
    type: Literal["string", "integer", "number"]
    description: str
    required: bool
    default: Any = None


class Route(BaseModel):
    """An imported REST route: its parameters, its SELECT and the form of its response."""

    name: str
    path: str
    description: str
    parameters: list[RouteParameter]
    sql: str
    """One SELECT, with `:name` for each parameter."""
    first_row_only: bool
    label: str
    """What to call a column that is an expression."""
    body: list[Any]
    """How that server lays the rows out."""
    empty_body: list[Any]
    """What it answers if there are none."""

    @property
    def params(self) -> tuple[Param, ...]:
        return tuple(
            Param(p.name, _KINDS[p.type], p.description, p.required, p.default)
            for p in self.parameters
        )

    @contextmanager
    def select(
        self, database: Database | RunData, arguments: JsonObject, call: Call
    ) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
        """The names of its columns, and its rows."""
        try:
            with database.select(self.sql, arguments, call.timeout) as (columns, rows):
                yield columns, islice(rows, 1 if self.first_row_only else None)
        except sqlite3.Error as error:
            raise ToolError("invalid_argument", f"The query failed on these: {error}.") from None

    def shown(self, columns: list[str]) -> list[str]:
        """Distinct names. SQLite calls an expression by its SQL, which an agent may not see."""
        names, seen = [], Counter[str]()
        for name in columns:
            is_quoted = any(mark + name in self.sql for mark in "`\"['")
            if name in self.sql and not (name.isidentifier() or is_quoted):
                name = self.label
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}:{seen[name]}")
        return names


class RouteFile(BaseModel):
    """The content of a domain's `routes.json`."""

    version: Literal[1] = 1
    routes: list[Route]


def read_routes(path: Path) -> list[Route]:
    try:
        return RouteFile.model_validate_json(path.read_bytes()).routes
    except ValidationError:
        raise InputError(f"{path} is spoilt, or of another version. Import it again.") from None


def imported_tools(domain: Domain) -> list[Tool]:
    return [_tool(route) for route in read_routes(domain.home.routes(domain.name))]


def _tool(route: Route) -> Tool:
    params = route.params
    is_paged = not route.first_row_only and all(p.name != OFFSET.name for p in params)
    return Tool(
        route.name,
        route.description,
        (*params, OFFSET) if is_paged else params,
        partial(_page, route, is_paged),
        result="rows",
        interruptible=True,
        sql=route.sql,
        example=dict,
    )


def _page(route: Route, is_paged: bool, arguments: JsonObject, call: Call) -> JsonObject:
    offset = arguments[OFFSET.name] if is_paged else None
    with route.select(call.data, arguments, call) as (columns, found):
        return page_of(route.shown(columns), found, offset, call)
