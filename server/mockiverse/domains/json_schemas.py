"""The JSON Schemas of a domain file, which refer to each other as `#/schemas/NAME`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from mockiverse.core.values import JsonObject

if TYPE_CHECKING:
    from jsonschema import FormatChecker
    from jsonschema.protocols import Validator

REF_PREFIX = "#/schemas/"
SCALAR_TYPES = ("string", "integer", "number", "boolean")

_COMBINING = ("$ref", "allOf", "oneOf", "anyOf")
_TYPE_OF_VALUE = {bool: "boolean", int: "integer", float: "number", str: "string"}


class Schemas:
    """Answers questions about any schema, given the named ones."""

    def __init__(self, named: Mapping[str, JsonObject]) -> None:
        self.named = named
        self._flat: dict[str, JsonObject] = {}

    def flat(self, schema: Any) -> JsonObject:
        """One level of a schema, with no `$ref` or combinator, and `type` as one name or None.

        It describes the values, and is not for validation. `nullable` says that null is allowed,
        and `mixed` that it stands for several forms, of which `first` is the first object.
        """
        if not isinstance(schema, dict):
            return {"type": None}
        parts = [self._flat_named(schema["$ref"])] if "$ref" in schema else []
        parts += map(self.flat, schema.get("allOf", ()))
        parts += [self._union(schema[key]) for key in ("oneOf", "anyOf") if key in schema]
        own = {key: value for key, value in schema.items() if key not in _COMBINING}
        if len(parts) == 1 and not own:
            return parts[0]
        if isinstance(types := own.get("type"), list):
            own["nullable"] = "null" in types
            own["type"] = next((name for name in types if name != "null"), "null")
        if "const" in own:
            own["enum"] = [own["const"]]
        merged = _merge([*parts, own])
        return merged | {"type": merged.get("type") or _implied_type(merged)}

    def properties(self, schema: Any) -> dict[str, JsonObject]:
        found: dict[str, JsonObject] = self.flat(schema).get("properties", {})
        return found

    def type_of(self, schema: Any) -> str | None:
        found: str | None = self.flat(schema)["type"]
        return found

    def validator(self, schema: JsonObject, formats: "FormatChecker | None" = None) -> "Validator":
        from jsonschema import Draft202012Validator
        from referencing import Registry

        # With a registry of its own, a `$ref` to a URL is never fetched.
        return Draft202012Validator(
            {**schema, "schemas": self.named}, registry=Registry(), format_checker=formats
        )

    def _flat_named(self, reference: str) -> JsonObject:
        name = reference.removeprefix(REF_PREFIX)
        if name not in self._flat:
            self._flat[name] = {"type": None}  # for a schema that includes itself
            self._flat[name] = self.flat(self.named.get(name))
        return self._flat[name]

    def _union(self, branches: list[Any]) -> JsonObject:
        """The first branch. If it is an object, the others' properties are optional extras."""
        options = [self.flat(branch) for branch in branches]
        first, *others = [o for o in options if o["type"] != "null"] or [{"type": "null"}]
        is_nullable = any(o["type"] == "null" or o.get("nullable") for o in options)
        union = first | {"nullable": is_nullable}
        if any(other["type"] != first["type"] for other in others):
            return union | {"mixed": True}
        for other in others if first["type"] == "object" else ():
            own = union.get("properties", {})
            union["properties"] = own | other.get("properties", {}) | own
            union |= {"mixed": True, "first": first}
        return union


def _merge(parts: list[JsonObject]) -> JsonObject:
    merged: JsonObject = {}
    for part in parts:
        for key, value in part.items():
            if key == "properties":
                known = merged.get(key, {})
                both = {n: {"allOf": [known[n], value[n]]} for n in value if n in known}
                value = known | value | both
            elif key in ("required", "requiredInResponses"):
                value = list(dict.fromkeys([*merged.get(key, ()), *value]))
            if value is not None:
                merged[key] = value
    return merged


def _implied_type(schema: JsonObject) -> str | None:
    if "properties" in schema or "additionalProperties" in schema:
        return "object"
    if "items" in schema:
        return "array"
    return _TYPE_OF_VALUE.get(type(schema["enum"][0])) if schema.get("enum") else None


def required_in(flat: JsonObject) -> list[str]:
    """In a response. The read-only ones are listed apart, since a request needs none of them."""
    return [*flat.get("required", ()), *flat.get("requiredInResponses", ())]


def choices_in(flat: JsonObject) -> list[Any]:
    """The values of its enum, other than null."""
    return [choice for choice in flat.get("enum", ()) if choice is not None]


def references_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict) and isinstance(schema.get("$ref"), str):
        yield schema["$ref"]
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from references_in(inner)
