"""VAKRA's dialect: strict JSON Schema in, Python's own JSON out, and no cap on a result."""

import json
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject, plain
from mockiverse.runs.dialect import Dialect
from mockiverse.tools.arguments import validate_as_sent
from mockiverse.tools.results import ResultKind
from mockiverse.tools.tool import Tool


class SchemaError(ToolError):
    """Invalid arguments. VAKRA's server sets `isError` only for these and for an unknown tool."""


@dataclass(frozen=True, eq=False)
class WireTool(Tool):
    """Its result may be any JSON. Its `params` convert what its `schema` lets through."""

    result: ResultKind = "opaque"
    schema: JsonObject = field(default_factory=dict)

    def input_schema(self) -> JsonObject:
        return self.schema

    @cached_property
    def validator(self) -> Any:
        from jsonschema import Draft202012Validator

        return Draft202012Validator(self.schema)


def _convert(tool: Tool, sent: JsonObject, _: object = None) -> JsonObject:
    known = {param.name for param in tool.params}
    return validate_as_sent(
        tool.params, {name: value for name, value in sent.items() if name in known}
    )


def _check(tool: Tool, sent: JsonObject, _: object = None) -> JsonObject:
    assert isinstance(tool, WireTool)
    if problem := next(tool.validator.iter_errors(sent), None):
        code: Any = {"required": "missing_argument", "additionalProperties": "unknown_argument"}
        raise SchemaError(
            code.get(problem.validator, "invalid_argument"), clip(problem.message, 500)
        )
    return _convert(tool, sent)


def _encode(result: Any, **layout: Any) -> bytes:
    write = json.JSONEncoder(default=_blob, allow_nan=False, **layout).encode
    try:
        return write(result).encode()
    except ValueError:  # an infinity
        return write(plain(result)).encode()


def _blob(value: bytes) -> object:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return plain(value)


CHAINS = Dialect(_check, _encode)
DASHBOARD = Dialect(_check, partial(_encode, indent=2))
REST = Dialect(_convert, partial(_encode, ensure_ascii=False, separators=(",", ":")))
