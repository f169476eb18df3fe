"""The operations of an OpenAPI file, with every `$ref` outside a schema followed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mockiverse.core.names import folded, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import JSON_TYPE
from mockiverse.importers.openapi.document import Node
from mockiverse.importers.openapi.schemas import SchemaReader, summary
from mockiverse.tools.api.routes import PATH_PARAMETER

Segments = tuple[str, ...]
PARAMETER = "{}"
"""Stands for any path parameter in `Segments`."""

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


@dataclass
class Parameter:
    """A parameter in the path or the query string."""

    name: str
    schema: JsonObject
    is_required: bool = True
    description: str = ""
    example: Any = None


@dataclass
class Content:
    """A request's or a response's body."""

    media_type: str = ""
    schema: JsonObject = field(default_factory=dict)
    examples: list[Any] = field(default_factory=list)

    @property
    def is_structured(self) -> bool:
        return "json" in self.media_type or self.media_type in _FORMS


@dataclass(eq=False)
class Endpoint:
    """One operation."""

    method: str
    path: str
    name: str
    description: str
    in_path: list[Parameter]
    in_query: list[Parameter]
    body: Content | None
    is_body_required: bool
    responses: dict[str, Content | None]
    gives_location: bool
    """Whether a response has the header Location."""

    @cached_property
    def segments(self) -> Segments:
        """`/Calls/{Sid}.json` gives Calls and {}, and `/jobs/{id}:cancel` jobs, {} and cancel."""
        path = re.sub(r"\.(json|xml)$", "", self.path).replace("}:", "}/")
        parts = filter(None, path.split("/"))
        return tuple(PARAMETER if PATH_PARAMETER.fullmatch(part) else part for part in parts)

    @cached_property
    def status(self) -> str:
        """That of its usual success."""
        successes = sorted(code for code in self.responses if re.fullmatch(r"[23]..", code))
        return next(iter(successes), "default" if list(self.responses) == ["default"] else "200")

    @property
    def reply(self) -> Content | None:
        return self.responses.get(self.status)

    @property
    def takes_file(self) -> bool:
        return bool(self.body and not self.body.is_structured)

    @property
    def gives_file(self) -> bool:
        return bool(self.reply and not self.reply.is_structured)

    def is_named(self, *verbs: str) -> bool:
        return not set(verbs).isdisjoint(words(self.name))


def read_endpoints(root: Node, schemas: SchemaReader) -> list[Endpoint]:
    schemes = (scheme.resolved() for _, scheme in root["components"]["securitySchemes"].items())
    keys = {
        folded(scheme["name"].expect(str)) for scheme in schemes if scheme["in"].value == "query"
    }
    endpoints = []
    for path, item in root["paths"].items():
        if path.startswith("x-"):
            continue
        if not re.fullmatch(r"/[^\n]*", path):
            raise item.mistake("a path must start with /")
        item = item.resolved()
        for method, operation in item.items():
            if method in _METHODS:
                endpoints.append(_endpoint(method, path, item, operation.resolved(), schemas, keys))
    if not endpoints:
        raise root["paths"].mistake("there is no operation to mock")
    schemas.finish()
    return endpoints


def server_url(root: Node) -> str | None:
    for server in root["servers"].elements():
        defaults = {
            n: str(variable["default"].value) for n, variable in server["variables"].items()
        }
        url = server["url"].expect(str)
        for name, default in defaults.items():
            url = url.replace(f"{{{name}}}", default)
        return url.rstrip("/")
    return None


def _endpoint(
    method: str, path: str, item: Node, operation: Node, schemas: SchemaReader, api_keys: set[str]
) -> Endpoint:
    declared = {}
    for node in (*item["parameters"].elements(), *operation["parameters"].elements()):
        node = node.resolved()
        if not (node["name"].expect(str) and node["in"].expect(str)):
            raise node.mistake("a parameter needs `name` and `in`")
        if node["in"].value not in ("path", "query", "header", "cookie"):
            raise node["in"].mistake("it must be path, query, header or cookie")
        declared[node["in"].value, node["name"].value] = _parameter(node, schemas)
    # Some files tell operations on one path apart by a suffix that is never sent.
    path = re.split(r"[#?]", path)[0]
    names = PATH_PARAMETER.findall(path)
    if len(set(names)) < len(names):
        raise item.mistake("two parameters of this path have the same name")
    body = operation["requestBody"].resolved()
    responses = {
        code if code == "default" else code.upper(): response.resolved()
        for code, response in operation["responses"].items()
        if not code.startswith("x-")
    }
    texts = (summary(operation[key].value, 700) for key in ("summary", "description"))
    return Endpoint(
        method.upper(),
        path,
        str(operation["operationId"].value or f"{method} {path}"),
        " ".join(text.rstrip(".") + "." for text in dict.fromkeys(texts) if text),
        [declared.get(("path", name), Parameter(name, {"type": "string"})) for name in names],
        [
            p
            for (place, name), p in declared.items()
            if place == "query" and folded(name) not in api_keys
        ],
        _content(body, schemas) if method not in ("get", "head") else None,
        body["required"].value is True,
        {code: _content(response, schemas) for code, response in responses.items()},
        any(
            name.lower() == "location"
            for r in responses.values()
            for name, _ in r["headers"].items()
        ),
    )


def _parameter(node: Node, schemas: SchemaReader) -> Parameter:
    content = _content(node, schemas)
    return Parameter(
        node["name"].value,
        content.schema if content else schemas.read(node["schema"]),
        node["required"].value is True,
        summary(node["description"].value),
        next(_examples(node), None),
    )


def _content(holder: Node, schemas: SchemaReader) -> Content | None:
    """JSON if it is on offer, and a form next."""
    offered = dict(holder["content"].items())
    if not offered:
        return None
    chosen = min(offered, key=lambda t: (t != JSON_TYPE, "json" not in t, t not in _FORMS))
    node, media_type = offered[chosen], chosen.partition(";")[0].strip().lower()
    schema = schemas.read(node["schema"])
    if not re.fullmatch(r"[\w.+-]+/[\w.+-]+", media_type, re.ASCII):  # such as */*
        media_type = "application/octet-stream" if schema.get("format") == "binary" else JSON_TYPE
    examples = list(_examples(node))
    return Content(
        media_type, schema, list(map(_parsed, examples)) if "json" in media_type else examples
    )


def _parsed(example: Any) -> Any:
    """Some files give their examples as JSON text."""
    with suppress(ValueError, RecursionError):
        if isinstance(example, str) and example.lstrip()[:1] in ("{", "["):
            return json.loads(example, parse_constant=str)
    return example


def _examples(holder: Node) -> Iterator[Any]:
    named = holder["examples"].items() if isinstance(holder["examples"].value, dict) else ()
    found = [example.resolved().value for _, example in named]
    values = [holder["example"].value, *(e.get("value") for e in found if isinstance(e, dict))]
    return (value for value in values if value is not None)
