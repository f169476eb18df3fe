"""The operations on values that the caller sends, rather than on a handle."""

import operator
from collections.abc import Callable
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, to_json
from mockiverse.tools.chain.results import page_of_values
from mockiverse.tools.tool import Call

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda dividend, divisor: dividend / divisor if divisor else None,
}


def calculate(arguments: JsonObject, call: Call) -> JsonObject:
    operands = [arguments["input_1"], arguments["input_2"]]
    left, right = (side if isinstance(side, list) else [side] for side in operands)
    if len(left) == 1:
        left = left * len(right)
    elif len(right) == 1:
        right = right * len(left)
    if len(left) != len(right):
        raise ToolError(
            "invalid_argument",
            f"input_1 has {len(left)} numbers and input_2 has {len(right)}. "
            "Give two lists of one length, or a list and a number.",
        )
    apply = ARITHMETIC[arguments["operation"]]
    results = [None if None in pair else apply(*pair) for pair in zip(left, right, strict=True)]
    if any(isinstance(side, list) for side in operands):
        return page_of_values(results, call.result_budget)
    return {"value": results[0]}


def unique_values(arguments: JsonObject, call: Call) -> JsonObject:
    firsts: dict[object, object] = {}
    for value in arguments["unique_array"]:
        firsts.setdefault(to_json(value) if isinstance(value, list | dict | bool) else value, value)
    return page_of_values(list(firsts.values()), call.result_budget)


def truncate(arguments: JsonObject, call: Call) -> JsonObject:
    return page_of_values(arguments["truncate_array"][: arguments["n"]], call.result_budget)
