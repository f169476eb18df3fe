"""Four fixed tools through which a chat client works through a label's tasks."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from mockiverse.core.values import JsonObject, take_within
from mockiverse.runs.address import PilotAddress, RunAddress
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.runs.lifecycle import progress
from mockiverse.runs.offered_tools import by_relevance
from mockiverse.runs.root_tools import CALL_PARAMS, CALL_TOOL, SEARCH_LIMIT, Forward
from mockiverse.runs.starting import start_run
from mockiverse.tasks.records import Task
from mockiverse.tasks.selection import Selection
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.tool import Call, Param, Tool
from mockiverse.traces import planned_runs as planned
from mockiverse.traces.store import TraceStore

Supply = Callable[[Catalogues, Selection], list[Task]]

_RUN_ID = Param("run_id", kinds.STRING, "From next_task.")
_QUERY = Param("query", kinds.STRING, "What you need to find out, in plain words.", False, "")
_LIMIT = Param("limit", kinds.INTEGER, "How many tasks.", False, 10, minimum=1)


class Pilot:
    """Provides the tools that give a chat client a label's tasks, one at a time."""

    def __init__(self, catalogues: Catalogues, store: TraceStore, supply: Supply) -> None:
        self._catalogues = catalogues
        self._store = store
        self._supply = supply

    def tools(self, address: PilotAddress) -> dict[str, Tool]:
        limit = validate([_LIMIT], {"limit": address.limit})["limit"]
        selection = Selection(address.suite, limit=limit)
        start = Tool(
            "next_task",
            "Start here. Get the next task's run_id, question and instructions. Find tools for it "
            "with search_tools, use them with call_tool, and end with submit_answer. Then call "
            "this again, until done is true.",
            (),
            # This tool runs in a worker thread, so it needs its own event loop.
            lambda *_: asyncio.run(self._next_task(address.label, selection)),
            "opaque",
            "control",
        )
        return {tool.name: tool for tool in (start, *_FORWARDING)}

    async def _next_task(self, label: str, selection: Selection) -> JsonObject:
        store = self._store
        if not await store.with_retry(planned.is_planned, store, label):
            tasks = await asyncio.to_thread(self._supply, self._catalogues, selection)
            ids = [task.id for task in tasks]
            await store.with_retry(planned.add_to_plan, store, label, ids, 1, resume=True)
        if claim := await store.with_retry(planned.claim_task, store, label):
            task_id, remaining = claim
            run = await start_run(self._catalogues, store, {"task": task_id, "label": label})
            return await self._asking(run.id) | {"remaining": remaining, "done": False}
        unanswered = await store.with_retry(planned.open_runs, store, label)
        return {
            "run_id": None,
            "done": True,
            "unanswered": [await self._asking(run_id) for run_id in unanswered[:20]],
            "message": "Every task has been given out. Once none is unanswered, the user can run "
            "`mockiverse score`. For another try, the user must change the pilot's label.",
        }

    async def _asking(self, run_id: str) -> JsonObject:
        asked = await progress(self._store, run_id)
        return {"run_id": run_id, **{key: asked[key] for key in ("question", "instructions")}}


def _search_tools(arguments: JsonObject, call: Call) -> JsonObject:
    address = RunAddress(arguments.pop("run_id"))
    raise Forward(address, None, arguments, partial(_best_tools, arguments, call.result_budget))


def _best_tools(arguments: JsonObject, budget: int, scope: Any) -> JsonObject:
    """The general tools, which a keyword search would rarely find, and then the best matches."""
    tools: list[Tool] = [tool for tool in scope.tools.values() if tool is not SUBMIT_ANSWER]
    ranked = by_relevance(tools, arguments["query"])
    count = sum(tool.is_general for tool in tools) + arguments["limit"]
    listed, truncated = take_within((tool.listing() for tool in ranked[:count]), budget)
    return {"tools": listed, "truncated": truncated, "total": len(tools)}


def _call_tool(arguments: JsonObject, _: Call) -> JsonObject:
    raise Forward(RunAddress(arguments["run_id"]), arguments["name"], arguments["arguments"] or {})


def _submit_answer(arguments: JsonObject, _: Call) -> JsonObject:
    address = RunAddress(arguments.pop("run_id"))
    sent = {name: value for name, value in arguments.items() if value is not None}
    raise Forward(address, SUBMIT_ANSWER.name, sent)


_FORWARDING = (
    Tool(
        "search_tools",
        "Find a task's tools, with their input schemas: its general ones, and then those that fit "
        "the query best. Search again with other words if none fits.",
        (_RUN_ID, _QUERY, SEARCH_LIMIT),
        _search_tools,
        "opaque",
    ),
    Tool(
        CALL_TOOL,
        "Call one of a task's tools, and get its result.",
        (_RUN_ID, *CALL_PARAMS),
        _call_tool,
        "opaque",
        "change",
    ),
    Tool(
        SUBMIT_ANSWER.name,
        f"{SUBMIT_ANSWER.description} Answer that with the same run_id.",
        (_RUN_ID, *SUBMIT_ANSWER.params),
        _submit_answer,
        "opaque",
        "control",
    ),
)
