"""Reads the rows that calls gave, and the data that went into them."""

import re
from collections.abc import Sequence
from typing import Any

from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.values import JsonObject
from mockiverse.tasks.records import GoldCall, is_step
from mockiverse.traces.archive import Step

CALCULATOR = "Calculator"
LIST_TOOLS = ("select_unique_values", "truncate")
PURE_TOOLS = (CALCULATOR, *LIST_TOOLS)
"""These compute their result from their arguments, and read no data."""

_HANDLE_ARGUMENT = "data_label"
_PAGING = ("limit", "offset", "n", "n_results")
# A dashboard tool's arguments are named after columns, and so may have these names too.
_CHAIN_OPTIONS = re.compile(r"key_name|condition|distinct|ascending|data_label.*|.*operation.*")


def rows_in(step: Step) -> list[JsonObject]:
    """A call's rows. A getter's values are given the column name that is in the tool's name."""
    return step.result.rows(step.tool.removesuffix("s"))


def is_handle_argument(name: str) -> bool:
    return name.startswith(_HANDLE_ARGUMENT)


def handles_given(step: Step) -> list[str]:
    return [value for name, value in step.used.items() if is_handle_argument(name)]


def data_arguments(tool: str, arguments: JsonObject) -> dict[str, list[Any]]:
    """The items of each argument that stands for data, and not for a column, a page or a handle."""
    is_chain = tool in PURE_TOOLS or any(map(is_handle_argument, arguments))
    return {
        name: [
            item
            for item in (given if isinstance(given, list) else [given])
            if item is not None and not is_step(item)
        ]
        for name, given in arguments.items()
        if name not in _PAGING and not (is_chain and _CHAIN_OPTIONS.fullmatch(name))
    }


def data_items(tool: str, arguments: JsonObject) -> list[Any]:
    return [item for items in data_arguments(tool, arguments).values() for item in items]


def typed_data(tool: str, arguments: JsonObject) -> frozenset[Value]:
    return frozenset(map(value_of, data_items(tool, arguments)))


def conditions_in(gold: Sequence[GoldCall], *, but: str = "") -> list[Any]:
    """The values that the gold looks things up by, or filters them by, `but` for one argument's."""
    return [
        item
        for call in gold
        if call.source == "api" and call.tool not in PURE_TOOLS
        for name, items in data_arguments(call.tool, call.arguments).items()
        if name != but
        for item in items
    ]


def found_by(call: GoldCall) -> set[Value]:
    rows = call.finds or ([call.evidence.values] if call.evidence else [])
    return {value_of(cell) for row in rows for cell in row if cell is not None}
