"""Reads a request to a mocked API into its tool's arguments.

Only declared parameters are taken, and no header, so that no API key reaches the trace.

A body is JSON, a form (with `a[b]=c` for nesting), multipart, or a file. Text in a form, a query
string or a tool's arguments is converted to the schema's type. A JSON body must have the right
types, and null only where the spec allows it. In a wrapper, a text with a NUL is refused.
"""

import base64
import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes, policy
from typing import Any
from urllib.parse import parse_qsl

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, from_json, show
from mockiverse.domains.json_schemas import Schemas
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.routes import Route
from mockiverse.tools.api.schema_kinds import check_as_sent

_FORM = "application/x-www-form-urlencoded"
_BRACKETED = re.compile(r"[^\[\]]+(\[[^\[\]]*\])+")


def query_arguments(
    operation: Operation, route: Route, schemas: Schemas, query: bytes
) -> JsonObject:
    names = route.names["query"]
    sent = _nested(_pairs(query), names) if query else {}
    arguments = {names[key]: value for key, value in sent.items() if key in names}
    for name, value in arguments.items():
        spec = operation.inputs[name].spec
        is_list = spec.items or schemas.type_of(spec.json_schema) == "array"
        if is_list and isinstance(value, str):
            arguments[name] = value.split(",")
    return arguments


def body_arguments(
    operation: Operation, route: Route, schemas: Schemas, content_type: str, body: bytes
) -> JsonObject:
    names = route.names["body"]
    if whole := next(iter(route.names["whole_body"].values()), None):
        flat = schemas.flat(operation.inputs[whole].spec.json_schema)
        if flat.get("contentEncoding") == "base64":
            return {whole: base64.b64encode(body).decode()}
        if flat["type"] == "string" and "json" not in content_type:
            return {whole: body.decode(errors="replace")}
    if not ((whole or names) and body.strip()):
        return {}
    form = _form(content_type, body)
    sent = from_json(body, "The body") if form is None else _nested(form, names)
    arguments = {whole: sent} if whole else _fields(route, sent)
    if form is None:
        _check_types(operation, schemas, arguments)
    for name in route.names["nulls"].values():
        allowed = schemas.flat(operation.inputs[name].spec.json_schema)["items"]["enum"]
        nulls = set(_nulls(arguments))
        arguments[name] = [place for place in allowed if place in nulls] or None
    return {name: value for name, value in arguments.items() if value is not None}


def _fields(route: Route, sent: Any) -> JsonObject:
    names = route.names["body"]
    if not isinstance(sent, dict):
        raise ToolError("invalid_request", "The body must be an object.")
    for key in sent if route.http.strict else ():
        if key not in names:
            advice = hint(key, names, "fields")
            raise ToolError("invalid_request", f"There is no field {show(key)}. {advice}")
    return {names[key]: value for key, value in sent.items() if key in names}


def _check_types(operation: Operation, schemas: Schemas, arguments: JsonObject) -> None:
    for name, value in arguments.items():
        given = operation.inputs[name]
        schema = given.spec.json_schema
        try:
            check_as_sent(
                schemas, name, given.param.kind.schema if schema is None else schema, value
            )
        except ToolError as error:
            # The tool never gets this body, and the code tells a replay to skip the call.
            raise ToolError("invalid_request", str(error)) from None


def _nulls(value: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """The places that hold null, such as `project.note`. The items of a list share its place."""
    if value is None:
        yield ".".join(path)
    for item in value if isinstance(value, list) else ():
        yield from _nulls(item, path)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _nulls(item, (*path, key))


def _form(content_type: str, body: bytes) -> list[tuple[str, str]] | None:
    """Its fields, or None for JSON."""
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return _parts(content_type, body)
    # curl labels any body as a form unless it is told otherwise.
    return _pairs(body) if media_type == _FORM and body.lstrip()[:1] not in (b"{", b"[") else None


def _pairs(encoded: bytes) -> list[tuple[str, str]]:
    return parse_qsl(encoded.decode(errors="replace"), keep_blank_values=True)


def _parts(content_type: str, body: bytes) -> list[tuple[str, str]]:
    """Files are given as base64."""
    head = f"Content-Type: {content_type}\r\n\r\n".encode("latin-1")
    pairs = []
    for part in message_from_bytes(head + body, policy=policy.compat32).walk():
        name = part.get_param("name", header="content-disposition")
        if isinstance(name, str) and isinstance(content := part.get_payload(decode=True), bytes):
            content = base64.b64encode(content) if part.get_filename() else content
            pairs.append((name, content.decode(errors="replace")))
    return pairs


def _nested(pairs: Iterable[tuple[str, str]], names: Iterable[str]) -> JsonObject:
    """A repeated name gives a list, and `items[0][price]=7` gives `{"items": [{"price": "7"}]}`."""
    tree: JsonObject = {}
    for key, value in pairs:
        is_path = key not in names and _BRACKETED.fullmatch(key)
        *holders, last = key.replace("]", "").split("[") if is_path else [key]
        if len(holders) >= limits.NESTING:
            raise ToolError("too_large", f"A form may be nested {limits.NESTING} levels deep.")
        node = tree
        for holder in holders:
            node = node.setdefault(holder or str(len(node)), {})
            if not isinstance(node, dict):
                raise ToolError("invalid_request", f"{show(key)} is inside a field that is text.")
        values = node.setdefault(last or str(len(node)), [])
        if not isinstance(values, list):
            raise ToolError("invalid_request", f"{show(key)} is both text and an object.")
        values.append(value)
    return {key: _collapsed(node) for key, node in tree.items()}


def _collapsed(node: JsonObject | list[str]) -> Any:
    if isinstance(node, list):
        return node if len(node) > 1 else node[0]
    inner = {key: _collapsed(item) for key, item in node.items()}
    is_list = list(inner) == list(map(str, range(len(inner))))
    return list(inner.values()) if is_list else inner
