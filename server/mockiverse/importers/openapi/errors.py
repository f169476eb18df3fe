"""Writes an API's errors in the shapes that its spec gives them."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from mockiverse.core.names import folded
from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import ErrorClass
from mockiverse.domains.json_schemas import Schemas, required_in
from mockiverse.domains.recipe.schema_values import SchemaValues
from mockiverse.importers.openapi.endpoints import Content, Endpoint

# In folded form, the likeliest first.
_MESSAGES = (
    "message",
    "detail",
    "errormessage",
    "errordescription",
    "description",
    "error",
    "title",
)
_STATUSES = ("status", "statuscode", "code", "httpstatus")
_CODES = ("code", "errorcode", "type", "errortype", "name", "reason")
_NESTED = ("error", "errors", "details")
_STATUSES_OF_CLASS: dict[ErrorClass, tuple[str, ...]] = {
    "invalid_argument": ("400", "422"),
    "not_found": ("404",),
    "rule_violation": ("409", "422", "400"),
    "rate_limited": ("429",),
}
# Where to find a shape for the errors that the spec does not list.
_GENERAL_STATUSES = ("500", "5XX", "default", "4XX", "400", "422", "404")
_TEXT_RULES = ("enum", "pattern", "format", "maxLength")
_DEEPEST = 2


class Errors:
    """An API's error responses. `usual` has the commonest form of each class of error."""

    def __init__(self, endpoints: list[Endpoint], schemas: Schemas) -> None:
        self._schemas, self._values = schemas, SchemaValues(schemas)
        self._bodies: dict[str, Any] = {}
        documented = list(map(self._documented, endpoints))
        usual = {c: _commonest(d[c] for d in documented if c in d) for c in _STATUSES_OF_CLASS}
        usual["other"] = self._general(endpoints)
        self.usual = {name: error for name, error in usual.items() if error}

    def unusual(self, endpoint: Endpoint) -> dict[ErrorClass, JsonObject]:
        own = self._documented(endpoint)
        return {name: error for name, error in own.items() if error != self.usual.get(name)}

    def _documented(self, endpoint: Endpoint) -> dict[ErrorClass, JsonObject]:
        errors = {}
        for name, statuses in _STATUSES_OF_CLASS.items():
            status = next((code for code in statuses if code in endpoint.responses), None)
            if status and (content := endpoint.responses[status]) and content.is_structured:
                errors[name] = {
                    "status": int(status),
                    "body": self._body(content, content.examples),
                }
        return errors

    def _general(self, endpoints: list[Endpoint]) -> JsonObject | None:
        for code in _GENERAL_STATUSES:
            contents = [e.responses.get(code) for e in endpoints if e.status != code]
            shaped = [c for c in contents if c and c.is_structured and c.schema]
            # With no example, which would be about one error only.
            if body := _commonest(self._body(content, []) for content in shaped):
                return {"body": body}
        return None

    def _body(self, content: Content, examples: list[Any]) -> Any:
        key = repr([content.schema, examples[:1]])
        if key not in self._bodies:
            self._bodies[key] = self._template(content.schema, next(iter(examples), None), 0)
        return self._bodies[key]

    def _template(self, schema: JsonObject, example: Any, depth: int) -> Any:
        flat = self._schemas.flat(schema)
        flat = flat.get("first", flat)
        if flat["type"] == "array" and depth <= _DEEPEST:
            first = example[0] if example and isinstance(example, list) else None
            return [self._template(flat.get("items", {}), first, depth + 1)]
        if "properties" not in flat:
            return "$message" if flat["type"] == "string" else example or {"message": "$message"}
        shown, message = example if isinstance(example, dict) else {}, self._message_in(flat)
        body = {}
        for name, own in flat["properties"].items():
            inner = self._schemas.flat(own)
            is_nested = folded(name) in _NESTED and inner["type"] in ("object", "array")
            is_free_text = inner["type"] == "string" and inner.keys().isdisjoint(_TEXT_RULES)
            if name == message:
                body[name] = "$message"
            elif folded(name) in _STATUSES and inner["type"] == "integer" and name not in shown:
                body[name] = "$status"
            elif folded(name) in _CODES and name not in shown and is_free_text:
                body[name] = "$code"
            elif is_nested and not message and depth < _DEEPEST:
                body[name] = self._template(own, shown.get(name), depth + 1)
            elif name in (*required_in(flat), *shown) or len(inner.get("enum", ())) == 1:
                body[name] = self._values.constant(name, own, shown.get(name))
        return body

    def _message_in(self, flat: JsonObject) -> str | None:
        """The property of free text that can say what went wrong."""
        inner = {name: self._schemas.flat(schema) for name, schema in flat["properties"].items()}
        free = {folded(n): n for n, f in inner.items() if f["type"] == "string" and "enum" not in f}
        return next((free[name] for name in _MESSAGES if name in free), None)


def _commonest(values: Iterable[Any]) -> Any:
    counts = Counter(map(json.dumps, values))
    return json.loads(counts.most_common(1)[0][0]) if counts else None
