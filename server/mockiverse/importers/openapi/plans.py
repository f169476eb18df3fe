"""Decides what each operation does to which resource, or why it must be static."""

from collections.abc import Iterator

from mockiverse.core.names import folded, words
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.endpoints import PARAMETER, Endpoint, Segments
from mockiverse.importers.openapi.model import FILE_CONTENT, STATUS_NAMES, Collection, Plan, Verb
from mockiverse.importers.openapi.resources import WRITING_METHODS, is_regular, name_of
from mockiverse.importers.openapi.shapes import list_in, record_in

_SEARCHING = {"search", "find", "filter", "query", "list", "all"}
_IRREGULAR = {
    "send": "sent",
    "pay": "paid",
    "freeze": "frozen",
    "withdraw": "withdrawn",
    "activate": "active",
    "reactivate": "active",
    "deactivate": "inactive",
    "reopen": "open",
}


class Planner:
    """Plans operations one by one. Each write adds to its resource the columns that it needs."""

    def __init__(
        self, endpoints: list[Endpoint], collections: dict[Segments, Collection], schemas: Schemas
    ) -> None:
        self._collections, self._schemas = collections, schemas
        self._routes = {(endpoint.method, endpoint.segments) for endpoint in endpoints}
        self._uploads = {endpoint.segments for endpoint in endpoints if endpoint.takes_file}

    def plan(self, endpoint: Endpoint) -> Plan | str:
        """The operation's plan, or the reason why it must be static."""
        segments = endpoint.segments
        if not is_regular(endpoint):
            return "a segment of its path mixes a parameter with other text"
        if endpoint.method not in ("GET", "DELETE", *WRITING_METHODS):
            return f"{endpoint.method} neither reads nor changes a record"
        if segments[-1:] == (PARAMETER,):
            collection = self._collections.get(segments[:-1])
            return (
                self._on_record(endpoint, collection) if collection else "no schema has its record"
            )
        if collection := self._collections.get(segments):
            is_single = collection.resource.key is None
            return (self._on_record if is_single else self._on_list)(endpoint, collection)
        return self._action(endpoint) or self._view(endpoint)

    def _on_record(self, endpoint: Endpoint, collection: Collection) -> Plan | str:
        resource = collection.resource
        if endpoint.method == "DELETE":
            return self._planned(endpoint, "delete", collection)
        if endpoint.method != "GET":
            verb: Verb = "put" if self._may_create(endpoint, collection) else "update"
            return self._with_body(self._planned(endpoint, verb, collection))
        if endpoint.gives_file and endpoint.segments in self._uploads:
            resource.add(FILE_CONTENT, {"type": "string"})
            return Plan(endpoint, "download", collection)
        plan = self._planned(endpoint, "read", collection)
        return plan if plan.reply else f"its reply is not the {resource.noun} that its path names"

    def _may_create(self, endpoint: Endpoint, collection: Collection) -> bool:
        """A PUT or an upload may create its record if no other operation can."""
        if collection.resource.key is None:
            return endpoint.method != "PATCH"
        has_create = any(
            (method, collection.segments) in self._routes for method in ("POST", "PUT")
        )
        return (endpoint.method == "PUT" or endpoint.takes_file) and not has_create

    def _on_list(self, endpoint: Endpoint, collection: Collection) -> Plan | str:
        if endpoint.method == "GET":
            listed = list_in(self._schemas, endpoint.reply, name_of(collection.segments))
            return Plan(endpoint, "list", collection, listed) if listed else "its reply is no list"
        if endpoint.method == "DELETE":
            return "it does not name one record to delete"
        if endpoint.method == "PUT" and endpoint.is_named("set", "replace"):
            return "it replaces a whole list"
        plan = self._with_body(self._planned(endpoint, "create", collection))
        if isinstance(plan, str):
            return plan
        # Its method does not tell these from a create, so its name must.
        has_key = plan.body and folded(collection.resource.key or "") in plan.body.names
        if endpoint.is_named("upsert") or (
            endpoint.is_named("update") and endpoint.is_named("create")
        ):
            plan.verb = "upsert" if has_key else "create"
        elif endpoint.method == "PATCH" or endpoint.is_named("update", "delete"):
            if not has_key:
                return "it does not name the record to change"
            plan.verb = "update_by_body"
        return plan

    def _planned(self, endpoint: Endpoint, verb: Verb, collection: Collection) -> Plan:
        known = collection.resource.shown_names
        shape = record_in(self._schemas, endpoint.reply, collection.resource.name, known)
        return Plan(endpoint, verb, collection, shape if shape and shape.is_like(known) else None)

    def _with_body(self, plan: Plan) -> Plan | str:
        resource, body = plan.collection.resource, plan.endpoint.body
        if plan.endpoint.takes_file:
            resource.add(FILE_CONTENT, {"type": "string"})
            return plan
        plan.body = record_in(self._schemas, body, resource.name, resource.shown_names)
        if plan.body is None:
            return (
                "no schema has the fields that it sets" if body or plan.verb == "update" else plan
            )
        if plan.body.is_list and {"op", "path"} <= plan.body.names:
            return "its body is a JSON Patch"
        for name, schema in plan.body.properties.items():
            if not self._schemas.flat(schema).get("readOnly"):
                resource.written.add(resource.add(name, schema))
        return plan

    def _action(self, endpoint: Endpoint) -> Plan | str | None:
        """Such as `POST /invoices/{id}/cancel`, if `cancelled` is one of an invoice's statuses."""
        *above, verb = endpoint.segments or ("",)
        collection = self._collections.get(tuple(above[:-1]))
        if not (collection and above[-1:] == [PARAMETER] and endpoint.method in WRITING_METHODS):
            return None
        plan, outcomes = self._planned(endpoint, "set", collection), set(_outcomes(verb))
        for column, schema in collection.resource.fields.items():
            flat = self._schemas.flat(schema)
            choices = flat.get("enum", ()) if folded(column).endswith(STATUS_NAMES) else ()
            if value := next((c for c in choices if folded(str(c)) in outcomes), None):
                plan.sets = column, value
                break
            if flat["type"] == "boolean" and folded(column).removeprefix("is") in outcomes:
                plan.sets = column, True
        resource = collection.resource
        if not plan.sets:
            return f"no status of the {resource.noun} matches `{verb}`"
        plan.body = record_in(self._schemas, endpoint.body, resource.name, resource.shown_names)
        sent = plan.body.properties if plan.body else ()
        resource.written.update(filter(None, map(resource.column, sent)))
        return plan

    def _view(self, endpoint: Endpoint) -> Plan | str:
        """A search of a collection beside or above it, or a way to add one kind of record."""
        segments, method = endpoint.segments, endpoint.method
        is_search = method in ("GET", "POST") and _SEARCHING.intersection(words(name_of(segments)))
        for collection in self._collections.values():
            resource, is_above = collection.resource, collection.segments == segments[:-1]
            if not (resource.key and (is_above or collection.segments[:-1] == segments[:-1])):
                continue
            if len(collection.scope) != len(endpoint.in_path):
                continue
            is_kind = is_above and {("GET", segments), ("POST", segments)} <= self._routes
            listed = list_in(self._schemas, endpoint.reply, resource.name)
            if listed and listed.is_like(resource.shown_names):
                if is_search or (is_kind and method == "GET"):
                    return Plan(endpoint, "list", collection, listed)
                if is_above and method == "GET":
                    return f"the spec does not say which records are `{segments[-1]}`"
            if is_kind and method == "POST" and self._planned(endpoint, "create", collection).reply:
                return self._on_list(endpoint, collection)
        if endpoint.reply and endpoint.gives_file:
            return f"its reply is {endpoint.reply.media_type}"
        return "its path is not that of a list, or of a record that can be read and changed"


def _outcomes(segment: str) -> Iterator[str]:
    """`cancel` gives `canceled` and `cancelled`, among spellings that no enum will have."""
    verb = folded(segment).removeprefix("markas")
    yield from (verb, f"{verb}d", f"{verb}ed", f"{verb}{verb[-1:]}ed", f"{verb[:-1]}ied")
    yield _IRREGULAR.get(verb, verb)
