"""SLOT and SEL in VAKRA's dialect: our own tools, with VAKRA's handle names and result formats.

Each VAKRA handle maps to one of ours. The names and their counters are stored with the run's plans,
so a failed call does not advance a counter.
"""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, show
from mockiverse.integrations.vakra import previews
from mockiverse.integrations.vakra.dialect import WireTool
from mockiverse.integrations.vakra.previews import Held
from mockiverse.integrations.vakra.schemas import LISTED, chain_schema
from mockiverse.state.data import RunData
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate_as_sent
from mockiverse.tools.chain import params
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.toolsets import ChainTools
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.results import ResultKind
from mockiverse.tools.tool import OFFSET, Call, Param, Tool

_COUNTERS = "$counters"
# Past the last row, so that `retrieve_data` reads none.
_NO_ROWS = {OFFSET.name: sys.maxsize}
_UNIVERSE = Param(
    "tool_universe_id",
    kinds.STRING,
    "The id of the task whose table to load. Leave it out for the current one. Another id drops "
    "every handle.",
    required=False,
)
_KEYS = replace(kinds.NAMES, convert=lambda keys: [keys] if isinstance(keys, str) else keys)
_DESCRIPTIONS = {
    "get_data": "Load the task's table. Returns its handle, its number of rows and the first three "
    "values of each column. Other tools take the handle as data_label.",
    "retrieve_data": "Keep some columns of a table. Returns the new table's handle and a preview.",
}


def getter_name(column: str) -> str:
    return f"get_{column}s"


def is_listed(tool: Tool) -> bool:
    """Whether its name is valid. Providers refuse a request with a name like `get_Percent_%s`."""
    return bool(re.fullmatch(r"[\w-]{1,64}", tool.name, re.ASCII))


@dataclass(frozen=True)
class _Table:
    handle: str
    """Our own handle for the table."""
    rows: int
    columns: dict[str, Held]


class VakraChain:
    """The tools of one universe."""

    def __init__(self, uuid: str, universe: Universe, operations: Lazy[Operations]) -> None:
        self._uuid, self._universe, self._operations = uuid, universe, operations

    def tools(self, toolset: str, getters: list[str], listed: Operations) -> dict[str, Tool]:
        """`listed` gives the tools' descriptions, so that no table is read until a call."""
        schema = chain_schema("Getter", [params.TABLE])
        tools = [
            WireTool(
                getter_name(column),
                f"Get all the values of the column {column} from a table that has it.",
                (params.TABLE,),
                partial(self._on_own_rows, partial(self._get_column, column)),
                schema=schema,
            )
            for column in getters
        ]
        ours = _by_name(listed, toolset)
        bound = Lazy(lambda: _by_name(self._operations(), toolset))
        ours["get_data"] = Tool("get_data", "", (_UNIVERSE,), self._get_data, "preview")
        for name, title in LISTED[toolset].items():
            tool = ours[name]
            wanted = tuple(
                replace(p, kind=_KEYS) if p is params.KEYS else p
                for p in tool.params
                if p is not OFFSET
            )
            description = _DESCRIPTIONS.get(name, tool.description)
            run = tool.run if name == "get_data" else partial(self._call, bound, name)
            kind: ResultKind = "preview" if tool.result == "preview" else "opaque"
            tools.append(
                WireTool(
                    name,
                    description,
                    wanted,
                    partial(self._on_own_rows, run),
                    kind,
                    schema=chain_schema(title, wanted),
                )
            )
        return {tool.name: tool for tool in tools}

    def _on_own_rows(
        self, run: Callable[[JsonObject, Call], Any], arguments: JsonObject, call: Call
    ) -> Any:
        """Run a tool on this universe's tables, since the session's scope has no domain."""
        return run(arguments, replace(call, data=RunData(self._operations().source)))

    def _get_data(self, arguments: JsonObject, call: Call) -> JsonObject:
        wanted = arguments[_UNIVERSE.name]
        if wanted not in (None, self._uuid):
            message = f"This domain has no universe {show(wanted)}. Leave the id out."
            raise ToolError("unknown_task", message)
        shown = self._operations().start(self._universe, _uncapped(call))
        held = self._inferred(call, shown["handle"], None)
        return _named(call, "retrieved", shown, held, by_first_value=False)

    def _get_column(self, column: str, arguments: JsonObject, call: Call) -> Any:
        table = _table(call, arguments["data_label"], [column])
        with self._operations().plans.opened(call, table.handle) as (fetch, frame):
            rows = replace(frame, columns=(frame.column(column),)).read(fetch, frame.rows)
        return previews.as_held([value for (value,) in rows], table.columns[column])

    def _call(
        self, ours: Lazy[dict[str, Tool]], name: str, arguments: JsonObject, call: Call
    ) -> Any:
        tool, call, key = ours()[name], _uncapped(call), arguments.get("key_name")
        keys = key if isinstance(key, list) else [key] if key else []
        labels = [label for label in arguments if label.startswith("data_label")]
        tables = [_table(call, arguments[label], keys) for label in labels]
        arguments = arguments | {n: t.handle for n, t in zip(labels, tables, strict=True)}
        if not tables:
            return _of_lists(tool, arguments, call)
        if "aggregation_operation" in arguments:
            return _aggregate(
                arguments["aggregation_operation"], tool.run(arguments, call)["value"]
            )
        if tool.name == "retrieve_data":
            return self._retrieve(arguments, tables[0], call)
        if tool.name.startswith("transform"):
            return self._transform(tool, arguments, tables[0], call)
        return self._reshape(tool, arguments, tables, call)

    def _retrieve(self, arguments: JsonObject, table: _Table, call: Call) -> JsonObject:
        if arguments["key_name"]:
            shown = self._operations().retrieve(arguments | _NO_ROWS, call)
        else:
            shown = self._emptied(table, call) | {"key_details": []}
        held = {key: Held(table.columns[key].dtype, False) for key in arguments["key_name"]}
        return _named(call, "retrieved", shown, held, by_first_value=True)

    def _transform(
        self, tool: Tool, arguments: JsonObject, table: _Table, call: Call
    ) -> JsonObject:
        if given := arguments.get("operation_args"):
            options = {p.name: given[p.name] for p in params.TRANSFORM_OPTIONS if p.name in given}
            if options.get("end_index", 0) is None:  # as in a slice
                options["end_index"] = sys.maxsize
            validate_as_sent(params.TRANSFORM_OPTIONS, options)  # "" is no index in VAKRA
            arguments = arguments | {"operation_args": options}
        shown = tool.run(arguments, call)
        return _named(call, "transformed", shown, table.columns, by_first_value=True)

    def _reshape(
        self, tool: Tool, arguments: JsonObject, tables: list[_Table], call: Call
    ) -> JsonObject:
        """Filter, sort or concatenate."""
        verb = "filtered" if "value" in arguments else None
        tests_for_null = arguments.get("condition") in ("equal_to", "not_equal_to")
        if arguments.get("value", "") is None and not tests_for_null:
            shown = self._emptied(tables[0], call)
        else:
            shown = tool.run(arguments, call)
        held, *more = (self._inferred(call, table.handle, table.columns) for table in tables)
        if not more and not tables[0].rows:
            # VAKRA's server crashes on this, so there is no pandas dtype to imitate.
            held = tables[0].columns
        for other in more:
            held = {name: previews.concatenated(held[name], other[name]) for name in held}
        return _named(call, verb, shown, held, by_first_value=False)

    def _emptied(self, table: _Table, call: Call) -> JsonObject:
        """An empty table, for calls that our tools refuse but VAKRA answers with no rows."""
        every = {"data_label": table.handle, "key_name": list(table.columns), "distinct": False}
        return self._operations().retrieve(every | {"limit": 0} | _NO_ROWS, call)

    def _inferred(self, call: Call, handle: str, before: dict[str, Held] | None) -> dict[str, Held]:
        with self._operations().plans.opened(call, handle) as (fetch, frame):
            return previews.inferred(fetch, frame, before)


def _by_name(operations: Operations, toolset: str) -> dict[str, Tool]:
    return {tool.name: tool for tool in getattr(ChainTools(operations), toolset)()}


def _uncapped(call: Call) -> Call:
    return replace(call, max_bytes=sys.maxsize)


def _table(call: Call, name: str, keys: list[str]) -> _Table:
    record = call.handles.load(name) or {}
    if not record.get("columns"):
        message = f"There is no table {show(name)}. Pass the `handle` from an earlier result."
        raise ToolError("unknown_handle", message)
    columns = {column: Held(*held) for column, held in record["columns"].items()}
    for key in keys:
        if key not in columns:
            known = hint(key, columns, "columns")
            raise ToolError("unknown_column", f"The table has no column {show(key)}. {known}")
    return _Table(record["handle"], record["rows"], columns)


def _named(
    call: Call, verb: str | None, shown: JsonObject, held: dict[str, Held], *, by_first_value: bool
) -> JsonObject:
    counts = (call.handles.load(_COUNTERS) or {}).get("counts", {})
    name = previews.handle_name(counts, shown, verb)
    call.handles.save(_COUNTERS, {"version": 1, "counts": counts})
    columns = {column: list(state) for column, state in held.items()}
    table = {"handle": shown["handle"], "rows": shown["num_records"], "columns": columns}
    call.handles.save(name, {"version": 1, **table})
    details = previews.details(shown, held, by_first_value=by_first_value)
    return {"handle": name, "num_records": shown["num_records"], "key_details": details}


def _aggregate(operation: str, value: Any) -> Any:
    if operation in ("count", "argmin", "argmax"):
        return value
    return 0.0 if operation == "sum" and value is None else previews.as_float(value)


def _of_lists(tool: Tool, arguments: JsonObject, call: Call) -> Any:
    result = tool.run(arguments, call)
    if "value" in result:
        return result["value"]
    values = result["values"]
    has_floats = tool.name == "Calculator" and any(type(value) is not int for value in values)
    return list(map(previews.as_float, values)) if has_floats else values
