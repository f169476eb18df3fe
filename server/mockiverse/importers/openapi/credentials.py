"""Makes the credentials in schemas read-only, so that no tool lists, needs or stores one."""

from collections.abc import Iterable, Iterator
from typing import Any

from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.endpoints import Endpoint
from mockiverse.tools.api.credentials import is_credential


def mark_credentials(endpoints: list[Endpoint], named: dict[str, JsonObject]) -> None:
    """Changes the schemas in place."""
    sent = [e.body.schema for e in endpoints if e.body]
    sent += [parameter.schema for e in endpoints for parameter in e.in_query]
    schemas, everywhere, marked = Schemas(named), list(_within([*sent, *named.values()])), set()
    for schema in everywhere:
        for name, inner in schema.get("properties", {}).items():
            if is_credential(name, schemas.flat(inner)):
                inner["readOnly"] = True
                marked.add(name)
    for schema in everywhere:
        own = schema.get("properties", {})
        # One part of an `allOf` may require a property of another.
        for name in marked.intersection(schema.get("required", ())):
            if name not in own or own[name].get("readOnly"):
                schema["required"].remove(name)
                schema["requiredInResponses"] = sorted(
                    [*schema.get("requiredInResponses", ()), name]
                )


def _within(schemas: Iterable[Any]) -> Iterator[JsonObject]:
    for schema in schemas:
        if isinstance(schema, dict):
            yield schema
            yield from _within(schema.get("properties", {}).values())
            yield from _within([schema.get("items"), schema.get("additionalProperties")])
            yield from _within([*schema.get("allOf", ()), *schema.get("anyOf", ())])
