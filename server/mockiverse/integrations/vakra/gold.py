"""Turns a ground-truth chain into gold calls, by making the calls."""

import re
from typing import Any

from mockiverse.core.answers.values import value_of
from mockiverse.core.values import JsonObject, plain
from mockiverse.integrations.vakra.previews import handle_name
from mockiverse.integrations.vakra.task_files import ToolCall
from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Executor, Request
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.tasks.records import MOST_ROWS, Evidence, GoldCall, Rows
from mockiverse.tools.results import Result
from mockiverse.tools.tool import Tool

_REFERENCE = re.compile(r"\$([^$.]+)(?:\.([^$]*))?\$")
_TABLE = re.compile(r"data(?:_source|_label)?(_[12])?")
_OPENING = ("initialize_active_data", "get_data")


class GoldError(Exception):
    """A call of the chain cannot be made."""


class GoldMaker:
    """Makes the gold calls for each turn of one task, in order."""

    def __init__(
        self, executor: Executor, run_id: str, tools: dict[str, Tool], renamed: dict[str, str]
    ) -> None:
        """`renamed` has our name for each tool that VAKRA calls otherwise."""
        self._executor, self._address = executor, RunAddress(run_id)
        self._tools, self._renamed = tools, renamed
        self._earlier = 0
        self._results: list[Result] = []
        self._steps: dict[str, int] = {}
        """The call behind each label, and behind each handle as VAKRA would name it."""
        self._counts: dict[str, int] = {}

    async def turn(self, calls: list[ToolCall], answer: Rows) -> tuple[list[GoldCall], Rows]:
        """The gold, and what its last call finds."""
        self._results, self._steps, self._counts = [], {}, {}
        if "get_data" in self._tools and calls[0].name not in _OPENING:
            calls = [ToolCall(name="get_data"), *calls]
        gold = []
        for number, call in enumerate(calls):
            values = (value for c in calls[number + 1 :] for value in c.arguments.values())
            # Ignore short values, such as a later call's limit, which any passage could contain.
            later = [[value] for value in values if len(str(value)) > 2]
            gold.append(await self._call(call, later, answer))
        self._earlier += len(gold)
        return gold, gold[-1].finds or _rows(self._results[-1])

    async def _call(self, call: ToolCall, later: Rows, answer: Rows) -> GoldCall:
        name = "get_data" if call.name in _OPENING else self._renamed.get(call.name, call.name)
        if name not in self._tools:
            raise GoldError(f"there is no tool {call.name}")
        tool = self._tools[name]
        gold = self._converted(tool, {} if name == "get_data" else call.arguments)
        sent = gold.with_handles([result.handle for result in self._results])
        reply = await self._executor.call(Request(self._address, "cli", name, plain(sent)))
        if reply.error:
            raise GoldError(f"{call.name} failed: {reply.error}")
        result = reply.result
        self._note(call.label, result)
        evidence = _evidence(result, [*later, *answer])
        found = [evidence.values] if evidence else _rows(result)
        return gold.model_copy(
            update={
                "finds": found if 0 < len(found) <= MOST_ROWS else None,
                "num_records": result.handle_size,
                "evidence": evidence,
                "reads": list(result.rows()[0]) if tool.sql and result.rows() else None,
            }
        )

    def _note(self, label: str | None, result: Result) -> None:
        if label:
            self._steps[f"${label}$"] = len(self._results)
        if result.handle:
            self._steps[handle_name(self._counts, result.body)] = len(self._results)
        self._results.append(result)

    def _converted(self, tool: Tool, given: JsonObject) -> GoldCall:
        params = {param.name: param for param in tool.params}
        arguments: JsonObject = {}
        uses: dict[str, tuple[int, int | None]] = {}
        for name, value in given.items():
            reference = _REFERENCE.fullmatch(value) if isinstance(value, str) else None
            step = self._steps.get(f"${reference[1]}$" if reference else str(value))
            if tool.sql is None and (table := _TABLE.fullmatch(name)):
                if step is None:
                    raise GoldError(f"no earlier call made {value}")
                arguments[f"data_label{table[1] or ''}"] = {"$step": step}
            elif reference and step is not None and name in params:
                values = [row[0] for row in _rows(self._results[step])]
                is_one = len(values) == 1 and params[name].kind.schema.get("type") != "array"
                arguments[name] = values[0] if is_one else values
                uses[name] = self._earlier + step, 0 if is_one else None
            elif name in params:  # VAKRA's routes ignore the others
                arguments[name] = _repaired(params[name].kind.convert, value)
        return GoldCall(tool=tool.name, arguments=arguments, source=tool.source or "api", uses=uses)


def _repaired(convert: Any, value: Any) -> Any:
    """Convert a value to its parameter's type, since the ground truth has `"limit": "1"`."""
    try:
        return value if isinstance(converted := convert(value), list) else converted
    except ValueError:
        return value


def _rows(result: Result) -> Rows:
    return [list(row.values()) for row in result.rows()]


def _evidence(result: Result, wanted: Rows) -> Evidence | None:
    """The first passage that tells what a later call needs, or the answer."""
    for row in wanted:
        values = [cell for cell in row if isinstance(cell, str | int | float) and cell != ""]
        for found in result.body["results"] if result.kind == "passages" else ():
            if values and all(states(found["text"], value_of(value)) for value in values):
                return Evidence(doc_id=found["metadata"]["doc_id"], values=values)
    return None
