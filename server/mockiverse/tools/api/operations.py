"""Makes the tool set `api` of the tools and actions that have `http` or `result`.

A read runs in the worker if its SQL has no function and no `||`, since a time limit can then stop
it at any point. Any other SQL of a user's runs in a child process, of which a worker keeps up to
three.
"""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from mockiverse.core import limits
from mockiverse.core.lazy import Lazy
from mockiverse.core.values import JsonObject
from mockiverse.core.yaml_files import Location
from mockiverse.domains.action_spec import ActionSpec
from mockiverse.domains.spec import ToolSpec
from mockiverse.state.changes import Cells
from mockiverse.state.data import DomainData
from mockiverse.tools.actions.checker import SqlChecker
from mockiverse.tools.actions.declared import Compiler, Lookup
from mockiverse.tools.actions.examples import declared_candidates, first_success
from mockiverse.tools.actions.parameters import Input, bind, read_inputs
from mockiverse.tools.actions.program import run_program
from mockiverse.tools.actions.running import run_steps
from mockiverse.tools.api import paging
from mockiverse.tools.api.credentials import storable_arguments
from mockiverse.tools.api.replies import DONE, SKIP, WRAPPER, Replier, is_wrapped
from mockiverse.tools.api.routes import Route
from mockiverse.tools.api.schema_kinds import check_references
from mockiverse.tools.dashboard.select import failed_on_arguments
from mockiverse.tools.tool import Call, Tool

_Run = Callable[[JsonObject, Call], JsonObject]


@dataclass(frozen=True, eq=False)
class Operation:
    """A tool of the set `api`, with what its HTTP route and its tasks need to know."""

    tool: Tool
    spec: ToolSpec | ActionSpec
    inputs: dict[str, Input]
    route: Route | None
    writes: frozenset[tuple[str, str]]
    """Each table that it writes, with `insert`, `update` or `delete`."""

    @property
    def why_static(self) -> str | None:
        return self.spec.static if isinstance(self.spec, ToolSpec) else None

    @property
    def is_wrapped(self) -> bool:
        """Whether the HTTP body is the value under `WRAPPER` in the tool's result."""
        result = self.spec.result
        return not isinstance(result, dict | None) if self.why_static else is_wrapped(result)


def declared_operations(
    source: DomainData, taken_names: Callable[[], set[str]]
) -> dict[str, Operation]:
    file = source.domain.file
    reads = {name: spec for name, spec in file.spec.tools.items() if spec.is_operation}
    writes = {name: spec for name, spec in file.spec.actions.items() if spec.is_operation}
    declared: dict[str, ToolSpec | ActionSpec] = {**reads, **writes}
    if not declared:
        return {}
    for name in (declared.keys() & taken_names()) | (reads.keys() & writes.keys()):
        section = "actions" if name in writes else "tools"
        raise file.mistake([section, name], "another tool has this name")
    for name, schema in file.spec.api.schemas.items():
        check_references(source.domain, schema, ["api", "schemas", name])
    with closing(SqlChecker(source)) as checker:
        return {n: _Builder(source, checker, n, spec).operation() for n, spec in declared.items()}


class _Builder:
    def __init__(
        self, source: DomainData, checker: SqlChecker, name: str, spec: ToolSpec | ActionSpec
    ) -> None:
        self._source, self._name, self._spec = source, name, spec
        self._domain, self._file = source.domain, source.domain.file
        self._compiler = Compiler(source, checker, name)
        self._where: Location = ["tools" if isinstance(spec, ToolSpec) else "actions", name]
        self._route = Route(spec.http, spec.parameters) if spec.http else None
        self._writes: frozenset[tuple[str, str]] = frozenset()

    def operation(self) -> Operation:
        spec, route = self._spec, self._route
        if route:
            named = route.names["path"]
            self._file.check_names([*self._where, "http"], route.in_path, named, "path parameters")
        if isinstance(spec, ActionSpec):
            inputs, tool = self._action()
        elif (spec.sql is None) == (spec.static is None):
            raise self._file.mistake(self._where, "give it either `sql` or `static`")
        else:
            inputs, tool = self._static(spec) if spec.sql is None else self._query(spec.sql)
        tool = replace(tool, example=Lazy(partial(self._example, tool, inputs)))
        declared = {param.name: None for param in tool.params}
        schemas = declared | {name: given.spec.json_schema for name, given in inputs.items()}
        storable = partial(storable_arguments, self._domain.json_schemas, schemas)
        return Operation(replace(tool, storable=storable), spec, inputs, route, self._writes)

    def _example(self, tool: Tool, inputs: Mapping[str, Input]) -> JsonObject | None:
        """With the types that a JSON body needs, since SQL gives a list or an object as text."""
        candidates = declared_candidates(self._source, inputs, self._spec.examples)
        found = first_success(self._source, tool, candidates)
        return found and {name: inputs[name].param.kind.convert(v) for name, v in found.items()}

    def _action(self) -> tuple[dict[str, Input], Tool]:
        action = self._compiler.action()
        replier, self._writes = self._replier(action.inputs, action.columns), action.writes

        def run(arguments: JsonObject, call: Call) -> JsonObject:
            rows = run_steps(action.steps, bind(action.inputs, arguments), call)
            # Never truncated, since the rest could be had only by writing again.
            return replier.reply(iter(rows), arguments, limits.HTTP_RESULT_BYTES)

        tool = action.tool(self._source)
        sql = ";\n".join(filter(None, [tool.sql, action.steps[-1].sql]))
        return action.inputs, replace(tool, run=run, result="json", sql=sql)

    def _query(self, sql: str) -> tuple[dict[str, Input], Tool]:
        lookup = self._compiler.lookup(sql)
        replier = self._replier(lookup.inputs, lookup.columns)

        def run(arguments: JsonObject, call: Call) -> JsonObject:
            reader, values = _Reader(lookup, call), bind(lookup.inputs, arguments)
            run_program(lookup.checks, values, reader)
            with reader.rows(sql, values) as rows:
                return replier.reply(rows, arguments, call.result_budget)

        tool = replace(
            self._tool(lookup.inputs, run), sql=sql, interruptible=lookup.has_short_steps
        )
        if "rows" in replier.placeholders:
            tool = replace(tool, params=(*tool.params, SKIP))
        return lookup.inputs, tool

    def _static(self, spec: ToolSpec) -> tuple[dict[str, Input], Tool]:
        inputs = read_inputs(self._domain, spec.parameters, [*self._where, "parameters"])
        given = DONE if spec.result is None else spec.result
        result = given if isinstance(given, dict) else {WRAPPER: given}
        return inputs, replace(self._tool(inputs, lambda *_: result), sql="")

    def _tool(self, inputs: Mapping[str, Input], run: _Run) -> Tool:
        params = tuple(given.param for given in inputs.values())
        return Tool(self._name, self._spec.description, params, run, "json")

    def _replier(self, inputs: Mapping[str, Input], columns: Collection[str]) -> Replier:
        check_references(self._domain, self._spec.record, [*self._where, "record"])
        roles = {given.spec.paging: given for given in inputs.values() if given.spec.paging}
        for role, given in roles.items():
            if (
                role in ("size", "page", "offset")
                and given.param.kind.schema.get("type") != "integer"
            ):
                where = [*self._where, "parameters", given.param.name]
                raise self._file.mistake(where, f"`paging: {role}` is for an integer")
        path_of = self._route.path_of if self._route else lambda _: ""
        how = paging.Paging(roles, self._file.spec.api.server.rstrip("/"), path_of)
        replier = Replier(self._spec, self._domain.json_schemas, how)
        known = ["row", "rows", *paging.PLACEHOLDERS, *(f"row.{name}" for name in columns)]
        used = sorted(replier.placeholders)
        self._file.check_names([*self._where, "result"], used, known, "placeholders")
        return replier


class _Reader:
    """Runs a lookup's SQL. Only what a time limit might not stop is sent to a child process."""

    def __init__(self, lookup: Lookup, call: Call) -> None:
        self._select = call.data.select if lookup.has_short_steps else call.data.select_confined
        self._timeout = call.timeout

    def execute(self, sql: str, values: Mapping[str, Any]) -> list[Cells]:
        """A condition needs only its first row."""
        with self.rows(sql, values) as rows:
            return [next(rows, {"holds": False})]

    @contextmanager
    def rows(self, sql: str, values: Mapping[str, Any]) -> Iterator[Iterator[Cells]]:
        try:
            with self._select(sql, values, self._timeout) as (columns, found):
                yield (dict(zip(columns, row, strict=True)) for row in found)
        except sqlite3.Error as error:
            raise failed_on_arguments(error) from None
