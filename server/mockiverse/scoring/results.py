"""Reads the rows, passages and handles out of calls, whichever tool made them."""

from collections.abc import Iterator, Sequence
from typing import Any

from mockiverse.core.values import JsonObject
from mockiverse.scoring.matching.values import Value, value_of
from mockiverse.tasks.records import GoldCall, is_step
from mockiverse.traces.archive import Step

CALCULATOR = "Calculator"
LIST_TOOLS = ("select_unique_values", "truncate")
PURE_TOOLS = (CALCULATOR, *LIST_TOOLS)
"""These only rework their arguments, and read no data."""

_HANDLE_ARGUMENT = "data_label"
_NO_VALUE = ("limit", "offset", "n", "n_results", "key_name", "condition", "distinct", "ascending")


def rows_in(step: Step) -> list[JsonObject]:
    result = step.result
    if "value" in result:
        return [{"value": result["value"]}]
    if "values" in result:
        return [{step.tool.removesuffix("s"): value} for value in result["values"]]
    rows: list[JsonObject] = result.get("rows", [])
    return rows


def gives_a_preview(step: Step) -> bool:
    return "handle" in step.result and "rows" not in step.result


def preview_in(step: Step) -> list[JsonObject]:
    columns = {c["name"]: c["first_3_values"] for c in step.result.get("key_details", ())}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def passages_in(step: Step) -> Iterator[tuple[str, str]]:
    """Each with its document's id."""
    for found in step.result.get("results", ()):
        about = found["metadata"]
        yield about["doc_id"], f"{about.get('title', '')}\n{found['text']}"


def is_handle_argument(name: str) -> bool:
    return name.startswith(_HANDLE_ARGUMENT)


def handles_given(step: Step) -> list[str]:
    return [value for name, value in step.used.items() if is_handle_argument(name)]


def given_values(arguments: JsonObject) -> list[Any]:
    """The arguments that stand for data, and not for a column, a page or a handle."""
    return [
        item
        for name, value in arguments.items()
        if name not in _NO_VALUE and "operation" not in name and not is_handle_argument(name)
        for item in (value if isinstance(value, list) else [value])
        if item is not None and not is_step(item)
    ]


def values_given(arguments: JsonObject) -> frozenset[Value]:
    return frozenset(map(value_of, given_values(arguments)))


def conditions_in(gold: Sequence[GoldCall]) -> list[Any]:
    """The values that the gold looks things up by, or filters them by."""
    lookups = [call for call in gold if call.source == "api" and call.tool not in PURE_TOOLS]
    return [value for call in lookups for value in given_values(call.arguments)]


def found_by(call: GoldCall) -> set[Value]:
    rows = call.finds or ([call.evidence.values] if call.evidence else [])
    return {value_of(cell) for row in rows for cell in row if cell is not None}
