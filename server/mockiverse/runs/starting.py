"""Starts a run."""

import asyncio
import secrets
from dataclasses import replace
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, show
from mockiverse.runs.address import parse_toolsets
from mockiverse.runs.listing import most_useful
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.catalogue import Catalogues
from mockiverse.tools.tool import Param
from mockiverse.traces.records import Run
from mockiverse.traces.store import TraceStore, patiently

_NAMES = replace(kinds.NAMES, expected="a name or a list of names")
_OBJECT = replace(kinds.JSON_OBJECT, schema={"type": "object"})

RUN_PARAMS = (
    Param("domain", kinds.STRING, "The domain's name."),
    Param("toolsets", _NAMES, "Any of slot, sel, dashboard and documents."),
    Param("allow", _NAMES, "The only tools that the run may use.", required=False),
    Param("max_tools", kinds.INTEGER, "How many tools it gets at most.", False, minimum=1),
    Param("max_calls", kinds.INTEGER, "How many calls it may make.", False, minimum=0),
    Param("label", kinds.STRING, "A name shared by the runs of one experiment.", required=False),
    Param("metadata", _OBJECT, "Any object, to be kept with the trace.", required=False),
)


async def start_run(catalogues: Catalogues, store: TraceStore, sent: JsonObject) -> Run:
    run = await asyncio.to_thread(_plan_run, catalogues, sent)
    await patiently(store.add_run, run)
    return run


def _plan_run(catalogues: Catalogues, sent: JsonObject) -> Run:
    request: dict[str, Any] = validate(RUN_PARAMS, sent)
    toolsets = parse_toolsets(request["toolsets"])
    tools = catalogues.get(request["domain"]).tools(toolsets)
    allowed = set(tools if request["allow"] is None else request["allow"])
    for name in sorted(allowed - set(tools)):
        known = hint(name, tools, "tools")
        message = f"allow names {show(name)}, which {'+'.join(toolsets)} does not have. {known}"
        raise ToolError("invalid_argument", message)
    offered = most_useful([t for t in tools.values() if t.name in allowed], request["max_tools"])
    return Run(
        id=f"run_{secrets.token_hex(16)}",
        domain=request["domain"],
        toolsets=toolsets,
        tools=tuple(tool.name for tool in offered),
        max_calls=request["max_calls"],
        label=request["label"],
        metadata=request["metadata"] or {},
    )
