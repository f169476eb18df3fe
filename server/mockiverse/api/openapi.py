"""A scope's OpenAPI document, with an operation for each tool."""

from mockiverse import __version__
from mockiverse.core.values import JsonObject
from mockiverse.runs.scopes import Scope
from mockiverse.tools.tool import Tool

_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
        }
    },
}


def _json(schema: JsonObject) -> JsonObject:
    return {"application/json": {"schema": schema}}


_RESPONSES = {
    "200": {"description": "The tool's result.", "content": _json({"type": "object"})},
    "4XX": {
        "description": "The call was refused.",
        "content": _json({"$ref": "#/components/schemas/Error"}),
    },
}


def openapi_document(origin: str, path: str, has_token: bool, scope: Scope) -> JsonObject:
    # An example is a value from the data, which a run's agent is meant to find for itself.
    with_examples = scope.run.standing
    title = scope.catalogue.domain.title if scope.catalogue else "Mockiverse"
    document: JsonObject = {
        "openapi": "3.1.0",
        "info": {"title": title, "version": __version__},
        "servers": [{"url": origin}],
        "paths": {
            f"{path}/tools/{name}": _path_item(tool, with_examples)
            for name, tool in scope.tools.items()
        },
        "components": {"schemas": {"Error": _ERROR}},
        "x-playground": scope.is_playground,
    }
    if has_token and scope.run.standing:
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}]
    return document


def _path_item(tool: Tool, with_examples: bool) -> JsonObject:
    """A GET is shown for a tool that only reads, if every argument fits in a query string."""
    operation = {"operationId": tool.name, "summary": tool.description, "responses": _RESPONSES}
    extensions = {"x-result": tool.result, "x-changes-rows": tool.changes_rows}
    example = (tool.example() if tool.example and with_examples else None) or {}
    if (
        tool.source is None
        or tool.changes_rows
        or any(p.kind.schema.get("type") in (None, "array", "object") for p in tool.params)
    ):
        content = _json(tool.input_schema())
        content["application/json"] |= {"example": example} if example else {}
        body = {"required": True, "content": content}
        return {"post": operation | extensions | {"requestBody": body}}
    parameters = []
    for param in tool.params:
        schema = param.schema()
        parameter = {"name": param.name, "in": "query", "required": param.required}
        parameter |= {"description": schema.pop("description"), "schema": schema}
        if param.name in example:
            parameter["example"] = example[param.name]
        parameters.append(parameter)
    return {"get": operation | extensions | {"parameters": parameters}}
