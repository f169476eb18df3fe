"""The order and the input schemas of SLOT and SEL, as VAKRA's server lists them.

Its runner sends every `default` that it finds, and requires whatever has none.
"""

from collections.abc import Sequence

from mockiverse.core.values import JsonObject
from mockiverse.tools.chain.aggregates import AGGREGATES
from mockiverse.tools.chain.filters import CONDITIONS
from mockiverse.tools.tool import Param

_AGGREGATE, _FILTER, _SORT = "AggregateData", "FilterData", "SortData"
_SHARED = {"Calculator": "Calculator", "concatenate_data": "ConcatenateData"}
_UNIQUE = {"select_unique_values": "SelectUniqueData"}
# Each tool, with the title of its schema.
LISTED = {
    "slot": {
        "aggregate_data": _AGGREGATE,
        **_SHARED,
        "filter_data": _FILTER,
        "retrieve_data": "RetrieveData",
        **_UNIQUE,
        "sort_data": _SORT,
        "transform_data": "TransformData",
        "get_data": "GetData",
    },
    "sel": {
        **_SHARED,
        **_UNIQUE,
        "transform_data_to_substring": "TransformDataToSubstring",
        "transform_data_to_absolute_value": "TransformDataToAbsoluteValue",
        "transform_data_to_datetime_part": "TransformDataToDatetimePart",
        "truncate": "Truncate",
        **{f"select_data_{condition}": _FILTER for condition in CONDITIONS},
        **{f"sort_data_{direction}": _SORT for direction in ("ascending", "descending")},
        **{f"compute_data_{operation}": _AGGREGATE for operation in AGGREGATES},
        "get_data": "GetData",
    },
}
_ENUMS = {
    "aggregation_operation": "AggregationOperation",
    "condition": "FilterCondition",
    "operation": "CalculatorOperation",
    "operation_type": "TransformOperation",
}


def _any_of(*forms: str | JsonObject) -> JsonObject:
    return {"anyOf": [{"type": form} if isinstance(form, str) else form for form in forms]}


def _list_of(items: str | JsonObject) -> JsonObject:
    return {"items": {"type": items} if isinstance(items, str) else items, "type": "array"}


_OPERAND = _any_of(
    "integer",
    "number",
    _list_of(_any_of("integer", "number", "null")),
    _list_of("integer"),
    _list_of("number"),
)
_FORMS = {
    "input_1": _OPERAND,
    "input_2": _OPERAND,
    "value": _any_of("string", "number", "integer", "null"),
    "ranking_array": _any_of(_list_of("number"), _list_of("integer"), "null"),
    "operation_args": _any_of({"additionalProperties": True, "type": "object"}, "null"),
    "unique_array": _list_of({}),
    "truncate_array": _any_of(
        {"additionalProperties": _list_of({}), "type": "object"}, _list_of({})
    ),
    "tool_universe_id": _any_of("string", "null"),
}


def chain_schema(title: str, params: Sequence[Param]) -> JsonObject:
    enums = {
        _ENUMS[p.name]: {"enum": list(p.choices()), "title": _ENUMS[p.name], "type": "string"}
        for p in params
        if len(p.choices()) > 1
    }
    required = [param.name for param in params if param.required]
    return {
        **({"$defs": enums} if enums else {}),
        **({"additionalProperties": False, "required": required} if required else {}),
        "properties": {p.name: _property(p) | {"description": p.description} for p in params},
        "title": f"{title}Input",
        "type": "object",
    }


def _property(param: Param) -> JsonObject:
    choices = param.choices()
    if len(choices) > 1:
        return {"$ref": f"#/$defs/{_ENUMS[param.name]}"}
    if param.name.startswith("data_label"):
        return param.kind.schema
    return {
        **_FORMS.get(param.name, param.kind.schema),
        **({"const": choices[0]} if choices else {}),
        **({} if param.required else {"default": param.default}),
        **({} if param.minimum is None else {"minimum": param.minimum}),
        "title": param.name.replace("_", " ").title(),
    }
