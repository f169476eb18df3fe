"""A tool as each model provider's API wants it declared."""

import re
from collections.abc import Callable

from mockiverse.core.values import JsonObject, to_json
from mockiverse.tools.tool import Tool, object_schema

# OpenAI refuses a strict schema that has a quotation mark or a newline in an enum's value, and
# other constrained decoders fail on them too. These are all that JSON must escape.
_NEEDS_ESCAPING = re.compile(r'["\\\x00-\x1f]')


def _openai(tool: Tool) -> JsonObject:
    function = {"name": tool.name, "description": tool.description}
    return {"type": "function", "function": function | {"parameters": tool.input_schema()}}


def _openai_strict(tool: Tool) -> JsonObject:
    declared = _openai(tool)
    declared["function"] |= {"parameters": _strict(tool.input_schema()), "strict": True}
    return declared


def _strict(schema: JsonObject) -> JsonObject:
    """Strict mode requires every property, so the optional ones take null instead."""
    if any(_NEEDS_ESCAPING.search(str(choice)) for choice in schema.get("enum", [])):
        rest = {key: value for key, value in schema.items() if key != "enum"}
        choices = to_json(schema["enum"]).decode()
        return rest | {"description": f"{schema.get('description', '')} One of {choices}.".strip()}
    if "items" in schema:
        return schema | {"items": _strict(schema["items"])}
    if "properties" not in schema:
        return schema
    properties = {
        name: _strict(inner) if name in schema.get("required", []) else _or_null(_strict(inner))
        for name, inner in schema["properties"].items()
    }
    return schema | {
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _or_null(schema: JsonObject) -> JsonObject:
    rest = {key: value for key, value in schema.items() if key != "description"}
    described = {key: value for key, value in schema.items() if key not in rest}
    return {"anyOf": [rest, {"type": "null"}], **described}


def _anthropic(tool: Tool) -> JsonObject:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.input_schema()}


def _gemini(tool: Tool) -> JsonObject:
    """Gemini has refused unions, and an empty `properties`."""
    declared: JsonObject = {"name": tool.name, "description": tool.description}
    if tool.params:
        declared["parameters"] = object_schema(tool.params, simple=True)
    return declared


FORMATS: dict[str, Callable[[Tool], JsonObject]] = {
    "mcp": Tool.listing,
    "openai": _openai,
    "openai-strict": _openai_strict,
    "anthropic": _anthropic,
    "gemini": _gemini,
}
