"""Tools written by hand in a domain file. SQLite's authorizer holds them to the visible schema."""

import keyword
import logging
import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing

from mockiverse.core.errors import ToolError
from mockiverse.core.names import listing
from mockiverse.core.sqlite import Database, sql_tokens
from mockiverse.core.values import JsonObject
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import ToolSpec
from mockiverse.state.data import read_guard
from mockiverse.tools.actions.parameters import bind, read_inputs
from mockiverse.tools.dashboard.select import failed_on_arguments, page_of
from mockiverse.tools.sql_checks import (
    NATURAL_JOIN,
    AskedParameters,
    has_repeats,
    result_columns,
    skeleton,
)
from mockiverse.tools.tool import OFFSET, Call, Tool

logger = logging.getLogger(__name__)


def written_tools(
    domain: Domain, specs: Mapping[str, ToolSpec], reserved: Collection[str]
) -> list[Tool]:
    checker = ToolChecker(domain)
    tools = []
    for name, spec in specs.items():
        problem = (
            "another tool set has this name" if name in reserved else checker.problem_with(spec)
        )
        if not problem:
            tools.append(_tool(domain, name, spec))
        elif name in reserved or ToolChecker(domain, domain.written_schema()).problem_with(spec):
            raise domain.file.mistake(["tools", name], problem)
        else:
            # It was right when it was written, so the other tools are still served.
            logger.warning("%s: Left out the tool %s, which reads a secret.", domain.name, name)
    return tools


def _tool(domain: Domain, name: str, spec: ToolSpec) -> Tool:
    inputs = read_inputs(domain, spec.parameters, ["tools", name, "parameters"])
    sql = spec.sql or ""

    def run(arguments: JsonObject, call: Call) -> JsonObject:
        values = bind(inputs, arguments)
        try:
            with call.data.select_confined(sql, values, call.timeout) as (columns, rows):
                return page_of(columns, rows, arguments.get(OFFSET.name, 0), call)
        except sqlite3.Error as error:
            raise failed_on_arguments(error) from None

    params = (*(given.param for given in inputs.values()), OFFSET)
    example = {n: p.example for n, p in spec.parameters.items() if p.example is not None}
    return Tool(name, spec.description, params, run, "rows", sql=sql, example=example.copy)


class ToolChecker:
    """Finds what is wrong with a written tool. It compiles the statement, and never runs it."""

    def __init__(self, domain: Domain, schema: Schema | None = None) -> None:
        self._schema = schema or domain.schema()
        self._database = Database(domain.database().path, read_guard(domain, self._schema))

    def problem_with(self, spec: ToolSpec) -> str | None:
        if spec.static or spec.requires or spec.record or spec.examples:
            return "`static`, `requires`, `record` and `examples` need `http` or `result`"
        if spec.sql is None:
            return "it needs `sql`"
        for name in spec.parameters:
            if name == OFFSET.name or keyword.iskeyword(name):
                return f"a parameter may not be named {name}"
        tokens = sql_tokens(spec.sql)
        if "natural" in map(str.lower, tokens):
            return NATURAL_JOIN
        asked = AskedParameters()
        try:
            with self._database.cursor(timeout=5) as cursor:
                cursor.execute(f"EXPLAIN {spec.sql}", asked)
            with closing(skeleton(self._schema)) as visible:
                columns = result_columns(visible, tokens)
        except (sqlite3.Error, ToolError) as error:
            return f"`sql` must be one SELECT that reads only visible columns: {error}"
        if mismatched := sorted(set(asked) ^ set(spec.parameters)):
            names = listing(mismatched)
            return f"{names} must be both in `sql`, after a colon, and in `parameters`"
        if has_repeats(columns):
            return "two result columns have the same name; rename one with AS"
        return None
