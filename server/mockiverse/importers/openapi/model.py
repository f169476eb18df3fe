"""What an API keeps, as inferred from its paths and schemas."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mockiverse.core.names import folded
from mockiverse.core.values import JsonObject
from mockiverse.importers.openapi.endpoints import Endpoint, Segments
from mockiverse.importers.openapi.shapes import ID_NAMES, Shape, singular
from mockiverse.tools.api.routes import PATH_PARAMETER

Verb = Literal[
    "list",
    "read",
    "download",
    "create",
    "update",
    "put",  # updates the record at a path, or else creates it
    "update_by_body",  # has the key in its body
    "upsert",  # the same, and creates what it does not find
    "delete",
    "set",  # an action route, which sets a status and the fields that it is sent
]

STATUS_NAMES = ("status", "state")
FILE_CONTENT = "file_content"
"""The column of an uploaded file, in base64."""


@dataclass(eq=False)
class Resource:
    """One kind of record, and so one table."""

    table: str
    name: str
    """As its path spells it."""
    noun: str
    fields: dict[str, JsonObject] = field(default_factory=dict)
    """The schema of each column."""
    shown: set[str] = field(default_factory=set)
    """The columns that some response has."""
    written: set[str] = field(default_factory=set)
    """The columns that some request has."""
    required: set[str] = field(default_factory=set)
    key: str | None = None
    """None where there is one record for each parent."""
    is_key_local: bool = False
    """Whether callers choose the key, which is then unique only under its parent."""
    scope: list["ScopeColumn"] = field(default_factory=list)
    references: dict[str, "Resource"] = field(default_factory=dict)
    """By column, other than those of its scope."""
    examples: list[JsonObject] = field(default_factory=list)
    example_keys: list[str | int] = field(default_factory=list)
    """Keys that the spec's examples use. The first rows have them, so that those examples work."""
    path_examples: JsonObject = field(default_factory=dict)
    """By column, the example of the path parameter that looks it up."""
    item_path: str | None = None

    def column(self, *names: str) -> str | None:
        """The first of these that it has, however it is spelled."""
        known = {folded(name): name for name in self.fields}
        return next((known[folded(name)] for name in names if folded(name) in known), None)

    def add(self, name: str, schema: JsonObject) -> str:
        found = self.column(name) or name
        self.fields.setdefault(found, schema)
        return found

    def example_of(self, column: str) -> Any:
        values = (record.get(column) for record in self.examples)
        return next((value for value in values if value not in (None, "", [], {})), None)

    def path_with(self, names: list[str]) -> str:
        """`item_path`, with these names for its parameters."""
        remaining = iter(names)
        return PATH_PARAMETER.sub(lambda _: f"{{{next(remaining, '')}}}", self.item_path or "")

    @property
    def shown_names(self) -> set[str]:
        return set(map(folded, self.shown))

    @property
    def qualified_key(self) -> str:
        return f"{self.table}.{self.key}"

    @property
    def own_id(self) -> str | None:
        return self.column(*ID_NAMES, *(singular(self.name) + name for name in ID_NAMES))

    @property
    def reference_name(self) -> str:
        """What a column that refers to it is called, in folded form."""
        key = folded(self.key or "")
        return key if key.startswith(singular(self.name)) else singular(self.name) + key

    @property
    def parent(self) -> "ScopeColumn | None":
        return next((part for part in reversed(self.scope) if part.owner), None)

    @property
    def table_key(self) -> list[str]:
        scope = [part.column for part in self.scope]
        return (
            scope if self.key is None else [*scope, self.key] if self.is_key_local else [self.key]
        )


@dataclass(frozen=True)
class ScopeColumn:
    """The column that holds a path parameter before the record's own."""

    column: str
    owner: "Collection | None"
    """The collection that the parameter picks a record of. With none, any value is accepted."""
    seed: str | int | None = None
    """With no owner: the value that the made-up rows have."""
    is_guessed: bool = False
    """Whether no response has the column, so that the link may be in a nested object."""


@dataclass(eq=False)
class Collection:
    """A path at which a resource's records are served. Several may serve the same resource."""

    segments: Segments
    resource: Resource
    scope: list[ScopeColumn]
    lookups: list[str]
    """The columns by which its last path parameter finds a record."""


@dataclass
class Plan:
    """What a stateful operation does."""

    endpoint: Endpoint
    verb: Verb
    collection: Collection
    reply: Shape | None = None
    body: Shape | None = None
    sets: tuple[str, str | bool] | None = None
    """For `set`: the column and its value."""

    @property
    def example_replies(self) -> list[JsonObject]:
        """The records in the spec's examples of its reply."""
        content, shape = self.endpoint.reply, self.reply
        return (
            [r for e in content.examples for r in shape.records_in(e)] if content and shape else []
        )
