"""Turns OpenAPI's schemas, of either version and from any file, into the domain file's."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import orjson

from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import REF_PREFIX, SCALAR_TYPES, references_in
from mockiverse.importers.openapi.document import Node

_NUMBER = (int, float)
# Each keyword that is kept as it is, with its type. Real files have many of another type.
_PLAIN: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], _NUMBER),
    **dict.fromkeys(["minLength", "maxLength", "minItems", "maxItems", "minProperties"], (int,)),
    **dict.fromkeys(["readOnly", "writeOnly", "uniqueItems"], (bool,)),
    **dict.fromkeys(["default", "const"], (str, bool, *_NUMBER)),
    "format": (str,),
    "enum": (list,),
    "multipleOf": _NUMBER,
}
_TYPES = (*SCALAR_TYPES, "object", "array", "null")
_DEEPEST_INLINE = 5
_DESCRIPTION_LENGTH = 200


class SchemaReader:
    """Gives each schema that is referred to a name. `finish` reads those."""

    def __init__(self) -> None:
        self.named: dict[str, JsonObject] = {}
        self.examples: dict[str, Any] = {}
        """Those of whole objects, by their schemas' `$ref`."""
        self._references: dict[str, str] = {}
        self._unread: list[tuple[str, Node]] = []

    def read(self, node: Node, depth: int = 0) -> JsonObject:
        if isinstance(node.value, bool):
            return {}
        raw = node.expect(dict)
        if depth > _DEEPEST_INLINE and raw.keys() & {"properties", "items"}:
            return self._reference(node)  # a domain file may be only so deep
        schema = self._reference(node.target()) if node.is_reference else self._type(raw)
        raw = raw | {k: _unquoted(raw[k]) for k in raw if str not in _PLAIN.get(k, (str,))}
        schema |= {k: raw[k] for k, types in _PLAIN.items() if type(raw.get(k)) in types}
        for bound in ("minimum", "maximum"):
            if raw.get(f"exclusive{bound.title()}") is True and bound in schema:
                schema[f"exclusive{bound.title()}"] = schema.pop(bound)
        if _compiles(raw.get("pattern")):
            schema["pattern"] = raw["pattern"]
        schema |= self._inner(node, depth + 1)
        if raw.get("nullable") is True and not node.is_reference:
            schema = _or_null(schema)
        if about := summary(raw.get("description")):
            schema["description"] = about
        if isinstance(example := _example_in(raw), str | int | float) and len(str(example)) < 200:
            schema["example"] = example
        return schema

    def finish(self) -> None:
        """In a loop, since chains of references can be longer than the stack allows."""
        while self._unread:
            name, node = self._unread.pop()
            node.resolved()
            self.named[name] = self.read(node)
            if isinstance(node.value, dict) and isinstance(_example_in(node.value), dict):
                self.examples[REF_PREFIX + name] = _example_in(node.value)

    def reachable_from(self, users: Iterable[Any]) -> dict[str, JsonObject]:
        found: dict[str, JsonObject] = {}
        waiting = list(users)
        while waiting:
            for name in {r.removeprefix(REF_PREFIX) for r in references_in(waiting.pop())}:
                if name in self.named and name not in found:
                    waiting.append(found.setdefault(name, self.named[name]))
        return dict(sorted(found.items()))

    def _reference(self, target: Node) -> JsonObject:
        if target.uri not in self._references:
            last = unquote(target.uri.rstrip("#").rpartition("/")[2])
            name = wanted = re.sub(r"[^\w.-]+", "_", last, flags=re.ASCII) or "schema"
            while name in self.named:
                name = f"{wanted}_{len(self.named)}" if name == wanted else f"{name}_"
            self.named[name] = {}
            self._references[target.uri] = REF_PREFIX + name
            self._unread.append((name, target))
        return {"$ref": self._references[target.uri]}

    def _type(self, raw: JsonObject) -> JsonObject:
        given = raw.get("type")
        types = [name for name in (given if isinstance(given, list) else [given]) if name in _TYPES]
        return {"type": types if len(types) > 1 else types[0]} if types else {}

    def _inner(self, node: Node, depth: int) -> JsonObject:
        raw, schema = node.expect(dict), dict[str, Any]()
        properties = dict(node["properties"].resolved().items())
        if properties:
            schema["properties"] = {n: self.read(inner, depth) for n, inner in properties.items()}
        if isinstance(told := raw.get("discriminator"), dict) and isinstance(
            told.get("mapping"), dict
        ):
            named = schema.get("properties", {}).get(str(told.get("propertyName")), {})
            named.setdefault("example", next(iter(told["mapping"]), None))
        for name in raw["required"] if isinstance(raw.get("required"), list) else ():
            is_read_only = name in properties and _is_read_only(properties[name])
            listed = schema.setdefault("requiredInResponses" if is_read_only else "required", [])
            listed += [str(name)] * (name not in listed)
        if isinstance(raw.get("items"), dict):
            schema["items"] = self.read(node["items"], depth)
        if (others := raw.get("additionalProperties")) is False:
            schema["additionalProperties"] = False
        elif isinstance(others, dict):
            schema["additionalProperties"] = self.read(node["additionalProperties"], depth)
        # Many files have a `oneOf` whose branches only a discriminator tells apart.
        for key, ours in (("allOf", "allOf"), ("oneOf", "anyOf"), ("anyOf", "anyOf")):
            if branches := [self.read(branch, depth) for branch in node[key].elements()]:
                schema[ours] = branches
        return schema


def summary(description: object, length: int = _DESCRIPTION_LENGTH) -> str:
    """The start of a description, with no links or tags."""
    if not isinstance(description, str):
        return ""
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)|<[^<>]*>", r"\1", description[:5_000])
    return clip(" ".join(text.encode(errors="replace").decode().split()), length)


def _unquoted(value: object) -> object:
    """A number or a flag that was written as text, as in `maximum: "100"`."""
    if isinstance(value, str):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(value.lower())
    return value


def _example_in(raw: JsonObject) -> Any:
    examples = raw.get("examples")
    return raw.get("example", examples[0] if examples and isinstance(examples, list) else None)


def _is_read_only(node: Node) -> bool:
    values = (node.value, node.resolved().value)
    return any(isinstance(value, dict) and value.get("readOnly") is True for value in values)


def _or_null(schema: JsonObject) -> JsonObject:
    if isinstance(schema.get("type"), str) and not schema.keys() & {"allOf", "anyOf"}:
        choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
        return schema | {"type": [schema["type"], "null"]} | choices
    return {"anyOf": [schema, {"type": "null"}]}


def _compiles(pattern: object) -> bool:
    """Some of ECMAScript's patterns, such as `\\p{L}`, are not Python's. Those go unchecked."""
    try:
        with warnings.catch_warnings(action="error"):
            return isinstance(pattern, str) and bool(re.compile(pattern))
    except (re.error, Warning, OverflowError):
        return False
