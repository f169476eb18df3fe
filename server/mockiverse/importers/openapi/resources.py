"""Infers an API's resources, their keys and their nesting from its paths and schemas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mockiverse.core.english import is_plural, noun_of
from mockiverse.core.names import folded, numbered, slug, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas, required_in
from mockiverse.domains.recipe.schema_values import SchemaValues
from mockiverse.importers.openapi.endpoints import PARAMETER, Endpoint, Parameter, Segments
from mockiverse.importers.openapi.model import Collection, Resource, ScopeColumn
from mockiverse.importers.openapi.shapes import ID_NAMES, Shape, list_in, record_in, singular

WRITING_METHODS = ("POST", "PUT", "PATCH")

_KEY_TYPES = ("string", "integer")
_FEWEST_UNDER_A_TENANT = 5
_MOST_IN_AN_ENVELOPE = 3


class ResourceFinder:
    """Works from short paths to long ones, so that a parent is known before its children."""

    def __init__(self, endpoints: list[Endpoint], schemas: Schemas, examples: JsonObject) -> None:
        """`examples` are those of named schemas."""
        self.collections: dict[Segments, Collection] = {}
        self.resources: list[Resource] = []
        self._schemas, self._values, self._examples = schemas, SchemaValues(schemas), examples
        self._on_list: dict[Segments, dict[str, Endpoint]] = defaultdict(dict)
        self._on_record: dict[Segments, list[Endpoint]] = defaultdict(list)
        self._pickers: dict[Segments, list[Parameter]] = defaultdict(list)
        """By collection, the parameter that picks its record in each path under it."""
        for endpoint in filter(is_regular, endpoints):
            segments = endpoint.segments
            if segments[-1:] == (PARAMETER,):
                self._on_record[segments[:-1]].append(endpoint)
            else:
                self._on_list[segments][endpoint.method] = endpoint
            for place, parameter in zip(_places(segments), endpoint.in_path, strict=True):
                self._pickers[segments[:place]].append(parameter)
        self._paths = sorted({**self._on_list, **self._on_record}, key=len)
        self._tenant = _tenant_among(self._paths)
        for segments in self._paths:
            self._consider(segments)

    def _consider(self, segments: Segments) -> None:
        """A path has records if it lists them, has a path for each, or makes ones with an id."""
        name, own, items = name_of(segments), self._on_list[segments], self._on_record[segments]
        has_writes = not own.keys().isdisjoint(WRITING_METHODS)
        is_many = bool(items) or is_plural(" ".join(words(name)))
        listed = self._listed(own.get("GET"), name, may_be_one=has_writes and not is_many)
        is_single = not (items or listed) and "GET" in own and has_writes
        only_creates = not (items or "GET" in own) and is_many and has_writes
        readers = [e for e in (*items, *own.values()) if e.method == "GET"]
        writers = [e for e in (*own.values(), *items) if e.method in WRITING_METHODS]
        record = listed or self._record(name, readers, writers)
        if record is None or not (items or listed or is_single or only_creates):
            return
        if not items and self._is_view(segments, record, is_action=only_creates):
            return
        shared = self._shared(segments, record)
        resource = shared or self._new_resource(segments)
        for endpoint in (*readers, *writers):
            shape = listed if endpoint is own.get("GET") else None
            self._learn(resource, endpoint, record, shape)
        if only_creates and not resource.own_id:
            return
        lookups = [] if is_single else self._lookups(resource, segments)
        if not shared:
            resource.key = None if is_single else _key(resource, lookups)
            resource.item_path = next((e.path for e in items if e.method == "GET"), None)
            self.resources.append(resource)
        scope = list(self._scope(resource, segments))
        resource.scope = resource.scope if shared else scope
        for part in scope:
            if part.owner and part not in resource.scope:
                resource.references[part.column] = part.owner.resource
        self.collections[segments] = Collection(segments, resource, scope, lookups)

    def _listed(self, reader: Endpoint | None, name: str, *, may_be_one: bool) -> Shape | None:
        """One record may happen to hold a list, among many other things."""
        if reader is None or reader.reply is None:
            return None
        is_large = len(self._schemas.properties(reader.reply.schema)) > _MOST_IN_AN_ENVELOPE
        return None if may_be_one and is_large else list_in(self._schemas, reader.reply, name)

    def _record(self, name: str, readers: list[Endpoint], writers: list[Endpoint]) -> Shape | None:
        contents = [*(e.reply for e in (*readers, *writers)), *(e.body for e in writers)]
        return next(filter(None, (record_in(self._schemas, c, name) for c in contents)), None)

    def _is_view(self, segments: Segments, record: Shape, *, is_action: bool) -> bool:
        """Such as `/orders/recent` or `/orders/{id}/addItems`, with no records of its own."""
        is_on_record = is_action and segments[-2:-1] == (PARAMETER,)
        above = self.collections.get(segments[: -2 if is_on_record else -1])
        if above and is_on_record:
            return len(record.names & above.resource.shown_names) * 10 >= len(record.names) * 9
        return bool(above and record.is_like(above.resource.shown_names))

    def _shared(self, segments: Segments, record: Shape) -> Resource | None:
        """The orders at `/customers/{id}/orders` are those at `/orders`, if there is such a path.

        If they can be created here, they must have a field that refers to the customer.
        """
        places = _places(segments)
        parent = self.collections.get(segments[: places[-1]]) if places else None
        if parent is None:
            return None
        only_lists = list(self._on_list[segments]) == ["GET"]
        for other in self.collections.values():
            resource, above = other.resource, other.segments[:-1]
            is_higher = segments[: len(above)] == above and len(other.scope) < len(places)
            is_namesake = singular(resource.name) == singular(name_of(segments))
            if is_higher and is_namesake and resource.key and resource is not parent.resource:
                is_linked = only_lists or resource.column(parent.resource.reference_name)
                if is_linked and self._agrees(record, resource):
                    return resource
        return None

    def _agrees(self, record: Shape, resource: Resource) -> bool:
        types = self._schemas.type_of
        return record.is_like(resource.shown_names) and all(
            types(schema) == types(resource.fields.get(name, schema))
            for name, schema in record.properties.items()
        )

    def _new_resource(self, segments: Segments) -> Resource:
        """If another path at its depth or above has the same name, its parents tell them apart."""
        *parents, name = [part for part in segments if part != PARAMETER] or [name_of(segments)]
        taken = {resource.table for resource in self.resources}
        namesakes = sum(name_of(p) == name and len(p) <= len(segments) for p in self._paths)
        parts = words(name)
        while parents and (namesakes > 1 or slug(" ".join(parts)) in taken):
            parts, namesakes = [noun_of(parents.pop()), *parts], 1
        table = slug(" ".join(parts)).replace("sqlite_", "sqlite")
        table = next(free for free in numbered(table, len(taken)) if free not in taken)
        return Resource(table, name, noun_of(table))

    def _learn(
        self, resource: Resource, endpoint: Endpoint, record: Shape, shape: Shape | None
    ) -> None:
        """Take the fields and examples of a reply, if it is another form of the same record."""
        reply = endpoint.reply
        shape = shape or record_in(self._schemas, reply, resource.name, record.names)
        if not (reply and shape and (shape.is_like(record.names) or record.is_like(shape.names))):
            return
        required = required_in(self._schemas.flat(shape.schema))
        for name, schema in shape.properties.items():
            resource.shown.add(column := resource.add(name, schema))
            resource.required |= {column} if name in required else set()
        found = [example for body in reply.examples for example in shape.records_in(body)]
        found.append(self._examples.get(shape.schema.get("$ref", ""), {}))
        resource.examples += filter(None, found)

    def _lookups(self, resource: Resource, segments: Segments) -> list[str]:
        own = [endpoint.in_path[-1] for endpoint in self._on_record[segments]]
        columns = []
        for parameter in own or self._pickers[segments][:1]:
            columns.append(column := self._looked_up(resource, parameter))
            if example := parameter.example or self._schemas.flat(parameter.schema).get("example"):
                resource.examples.append({column: example})
                resource.path_examples.setdefault(column, example)
        return list(dict.fromkeys(columns))

    def _looked_up(self, resource: Resource, parameter: Parameter) -> str:
        """`{order_number}` is the field `order_number`, or else `number`, or else the id."""
        parts = words(parameter.name)
        named = resource.column(*("".join(parts[n:]) for n in range(len(parts))))
        only_field = next(iter(resource.fields)) if len(resource.fields) == 1 else None
        only_id = only_field if only_field and folded(only_field).endswith("id") else None
        for column in (named, resource.own_id, only_id):
            if column and self._can_be_key(resource.fields[column]):
                return column
        return self._add_column(resource, parameter.name, parameter)

    def _scope(self, resource: Resource, segments: Segments) -> Iterator[ScopeColumn]:
        taken = {resource.key}
        endpoint = [*self._on_list[segments].values(), *self._on_record[segments]][0]
        for place, parameter in zip(_places(segments), endpoint.in_path, strict=False):
            above = segments[:place]
            owner = self.collections.get(above)
            owner = owner if owner and owner.resource.key else None
            names = [owner.resource.reference_name] if owner else []
            column = resource.column(*names, *{folded(parameter.name)}.difference(ID_NAMES))
            is_added = (
                not column or column in taken or not self._can_be_key(resource.fields[column])
            )
            if is_added or not column:
                key = owner.resource.key if owner else parameter.name
                parts = words(f"{noun_of(name_of(above))} {key}")
                column = self._add_column(
                    resource, "_".join(dict.fromkeys(parts)), parameter, taken
                )
            taken.add(column)
            if owner and above != self._tenant:
                yield ScopeColumn(column, owner, is_guessed=is_added)
            else:
                yield ScopeColumn(column, None, self._seed(above, owner))

    def _can_be_key(self, schema: JsonObject) -> bool:
        return self._schemas.type_of(schema) in _KEY_TYPES

    def _add_column(
        self, resource: Resource, name: str, parameter: Parameter, taken: Iterable[str | None] = ()
    ) -> str:
        """For a path parameter that no field holds."""
        while (found := resource.column(name)) and found in (*resource.shown, *taken):
            name += "_key"
        is_usable = self._can_be_key(parameter.schema)
        return resource.add(name, parameter.schema if is_usable else {"type": "string"})

    def _seed(self, above: Segments, tenant: Collection | None) -> str | int:
        """The value of a parameter that picks no record, or that picks the caller's own account."""
        parameter = self._pickers[above][0]
        schema = parameter.schema if self._can_be_key(parameter.schema) else {"type": "string"}
        shown = [parameter.example]
        if tenant:
            resource = tenant.resource
            shown = [
                *resource.example_keys,
                *(e.get(resource.key or "") for e in resource.examples),
            ]
        example = next((value for value in shown if self._values.fits(value, schema)), None)
        seed: str | int = self._values.constant("id", schema, example)
        if tenant:
            tenant.resource.example_keys.insert(0, seed)
        return seed


def is_regular(endpoint: Endpoint) -> bool:
    """Whether each of its path parameters is a whole segment."""
    return endpoint.segments.count(PARAMETER) == len(endpoint.in_path)


def name_of(segments: Segments) -> str:
    return next((part for part in reversed(segments) if part != PARAMETER), "records")


def _places(segments: Segments) -> list[int]:
    return [place for place, part in enumerate(segments) if part == PARAMETER]


def _key(resource: Resource, lookups: list[str]) -> str:
    own_id = resource.own_id
    if own_id and (own_id in lookups or not lookups):
        return own_id
    return lookups[0] if lookups else resource.add("row_number", {"type": "integer"})


def _tenant_among(paths: list[Segments]) -> Segments | None:
    """The collection that all others lie under, as under `/accounts/{id}`.

    A client takes that id from its credentials, and any credential is accepted.
    """
    root, *others = paths or [()]
    is_root = all(path[: len(root) + 1] == (*root, PARAMETER) for path in others)
    return root if is_root and len(others) >= _FEWEST_UNDER_A_TENANT else None
