"""Writes the SQL for the cells that a write sets though its caller did not give them."""

import re

from mockiverse.core.names import folded, words
from mockiverse.core.sqlite import literal
from mockiverse.core.values import JsonObject, canonical_json
from mockiverse.domains.json_schemas import Schemas, choices_in, required_in
from mockiverse.domains.recipe.schema_values import SchemaValues
from mockiverse.importers.openapi.model import STATUS_NAMES, Plan, Resource
from mockiverse.importers.openapi.sql import quoted

_EMPTY = {"boolean": False, "integer": 0, "number": 0, "array": [], "object": {}}
_TIME_WORDS = {"at", "on", "date", "time", "last", "utc"}
_CREATED, _UPDATED = {"created", "creation", "create"}, {"updated", "modified", "update"}


class NewCells:
    """Defaults, first statuses, timestamps, and whatever else a response must have."""

    def __init__(self, schemas: Schemas) -> None:
        self._schemas, self._values = schemas, SchemaValues(schemas)

    def first_value(self, resource: Resource, column: str, plan: Plan) -> str | None:
        """SQL for a cell that the caller of a create has not given."""
        schema = resource.fields[column]
        flat = self._schemas.flat(schema)
        if stamp := self.timestamp(resource, column, _CREATED | _UPDATED):
            return stamp
        if self._values.fits(flat.get("default"), schema):
            return literal(flat["default"])
        choices = choices_in(flat)
        is_status = folded(column) in STATUS_NAMES
        if choices and column in resource.shown and (is_status or len(choices) == 1):
            shown = (record.get(column) for record in plan.example_replies)
            return literal(next((value for value in shown if value in choices), choices[0]))
        if column not in resource.required or flat.get("nullable"):
            return None
        if target := resource.references.get(column):
            return f"(SELECT min({quoted(target.key or '')}) FROM {quoted(target.table)})"
        value = self._values.constant(column, schema, _EMPTY.get(flat["type"]))
        return literal(canonical_json(value) if isinstance(value, dict | list) else value)

    def required_beyond(self, stored: JsonObject, sent: JsonObject) -> str | None:
        """JSON for what an object must have in a response, but need not in a request."""
        if sent["type"] != "object" or stored.get("mixed"):
            return None
        missing = {
            name: self._values.constant(name, schema)
            for name, schema in stored.get("properties", {}).items()
            if name in required_in(stored) and name not in sent.get("required", ())
        }
        return canonical_json(missing) if missing else None

    def timestamp(self, resource: Resource, column: str, events: set[str] = _UPDATED) -> str | None:
        """SQL for the present, if the column holds the time of one of these events."""
        flat, parts = self._schemas.flat(resource.fields[column]), set(words(column))
        if events.isdisjoint(parts) or not parts <= events | _TIME_WORDS:
            return None
        if flat["type"] in ("integer", "number"):
            return "CAST(strftime('%s', 'now') AS INTEGER)"
        if flat.get("format") == "date":
            return "date('now')"
        example = resource.example_of(column) or flat.get("example") or "2025-01-01"
        is_iso = flat.get("format", "").startswith("date") or re.match(r"\d{4}-", str(example))
        if flat["type"] == "string" and is_iso:
            return "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"
        return None
