"""Starts a run, on a domain's tool sets or on a task."""

import asyncio
from dataclasses import replace
from functools import partial

from mockiverse.core.errors import MockiverseError, ToolError
from mockiverse.core.names import hint, listing
from mockiverse.core.prices import read_prices
from mockiverse.core.values import JsonObject, show
from mockiverse.runs.address import parse_toolsets
from mockiverse.runs.assigning import assign
from mockiverse.runs.faults import read_faults
from mockiverse.runs.offered_tools import by_relevance, most_useful, offered_tools
from mockiverse.runs.request_headers import NO_SENDER, Sender
from mockiverse.runs.runnable import runnable_task
from mockiverse.runs.setups import Setup, cached_setup
from mockiverse.tasks.records import Task
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.tool import Param, can_write
from mockiverse.traces.planned_runs import note_problem
from mockiverse.traces.records import RunRecord, new_run_id
from mockiverse.traces.store import TraceStore

_NAMES = replace(kinds.NAMES, expected="a name or a list of names")
_OBJECT = replace(kinds.JSON_OBJECT, schema={"type": "object"})
_FAULTS = replace(_OBJECT, convert=read_faults)
_PRICES = replace(_OBJECT, convert=read_prices)

RUN_PARAMS = (
    Param("task", kinds.STRING, "A task's id, in place of domain and toolsets.", required=False),
    Param("domain", kinds.STRING, "The domain's name.", required=False),
    Param(
        "toolsets",
        _NAMES,
        "Any of slot, sel, dashboard, documents, actions and api.",
        required=False,
    ),
    Param("allow", _NAMES, "The only tools that the run may use.", required=False),
    Param(
        "max_tools",
        kinds.INTEGER,
        "How many tools it gets at most. A task keeps the general tools, and then those "
        "that best match its questions, also by the domain file's other names for things.",
        False,
        minimum=1,
    ),
    Param(
        "max_calls",
        kinds.INTEGER,
        "How many calls it may make. Refused calls count, but listings and answers do not.",
        False,
        minimum=0,
    ),
    Param(
        "enforce_policy", kinds.BOOLEAN, "Refuse calls that break the task's policy.", False, False
    ),
    Param("faults", _FAULTS, "How often to inject each kind of fault.", required=False),
    Param("prices", _PRICES, "What a million input, output and cached tokens cost.", False),
    Param("label", kinds.STRING, "A name shared by the runs of one experiment.", required=False),
    Param("metadata", _OBJECT, "Any object, to be kept with the trace.", required=False),
    Param(
        "isolated",
        kinds.BOOLEAN,
        "Your word that the agent cannot read the home or the token. Only a server that "
        "has a token records it.",
        False,
        False,
    ),
)


async def start_run(
    catalogues: Catalogues,
    store: TraceStore,
    sent: JsonObject,
    task: Task | None = None,
    sender: Sender = NO_SENDER,
    *,
    is_guarded: bool = False,
) -> RunRecord:
    """Start and store a run. Pass `task` for a task that is not in a suite yet.

    A run counts as isolated only if the server `is_guarded` by a token. Without one, an agent could
    call any route, and could itself start a run that claims to be isolated.
    """
    request = validate(RUN_PARAMS, sent)
    request["isolated"] &= is_guarded
    make = partial(
        asyncio.to_thread, _set_up, catalogues, request, task, store.location.spans_machines
    )
    try:
        run = _new_run(request, await cached_setup(catalogues, request, make))
    except MockiverseError as error:
        if request["label"] and request["task"]:
            await store.with_retry(
                note_problem, store, request["label"], request["task"], str(error)
            )
        raise
    return await store.with_retry(store.add_run, run, sender.request_key(sent))


def preview_run(catalogues: Catalogues, task_id: str) -> RunRecord:
    """The run that the task would get, with all its tools. Nothing is stored."""
    request = validate(RUN_PARAMS, {"task": task_id})
    return _new_run(request, _set_up(catalogues, request, None, has_replicas=False))


def _set_up(
    catalogues: Catalogues, request: JsonObject, task: Task | None, has_replicas: bool
) -> Setup:
    domain, toolsets = request["domain"], request["toolsets"]
    catalogue = None
    if request["task"] is not None:
        if domain is not None or toolsets is not None:
            raise ToolError(
                "invalid_argument", "A task has its own domain and toolsets. Send only task."
            )
        task, catalogue = runnable_task(catalogues, request["task"])
    if task:
        domain, toolsets = task.domain, task.toolsets
    elif domain is None or toolsets is None:
        missing = listing([name for name in ("domain", "toolsets") if request[name] is None])
        raise ToolError("missing_argument", f"Missing {missing}, or else task.")
    toolsets, catalogue = parse_toolsets(toolsets), catalogue or catalogues.get(domain)
    assignment = assign(catalogue, task, request["enforce_policy"]) if task else None

    tools = offered_tools(catalogues, catalogue, toolsets, assignment)
    allowed = set(tools if request["allow"] is None else request["allow"])
    for name in sorted(allowed - set(tools)):
        known = hint(name, tools, "tools")
        message = f"allow names {show(name)}, which {'+'.join(toolsets)} does not have. {known}"
        raise ToolError("invalid_argument", message)
    kept = [tool for tool in tools.values() if tool.name in allowed or tool.source is None]
    if assignment and request["max_tools"]:
        best = set(by_relevance(kept, " ".join(assignment.questions))[: request["max_tools"]])
        kept = [tool for tool in kept if tool in best]
    else:
        kept = most_useful(kept, request["max_tools"])
    # It takes reading all the data once, which a run that only explores need not wait for.
    needs_same_data = task or has_replicas or can_write(toolsets)
    fingerprint = catalogue.content().fingerprint if needs_same_data else None
    return Setup(catalogue, toolsets, tuple(tool.name for tool in kept), assignment, fingerprint)


def _new_run(request: JsonObject, setup: Setup) -> RunRecord:
    return RunRecord(
        id=new_run_id(),
        domain=setup.catalogue.domain.name,
        toolsets=setup.toolsets,
        tools=setup.tools,
        max_calls=request["max_calls"],
        faults=request["faults"],
        prices=request["prices"],
        label=request["label"],
        metadata=request["metadata"] or {},
        assignment=setup.assignment,
        isolated=request["isolated"],
        fingerprint=setup.fingerprint,
    )
