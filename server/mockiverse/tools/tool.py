"""The record that describes a tool. Schemas, routes and docs are all made from it.

Dashboard, document and root tools, and `submit_answer`, keep to a profile that the common clients
and providers all accept: a name of at most 47 lower-case characters, a description of at most
1,024, one plain `type` for each parameter, enums only of strings, and no other keyword. Defaults
and bounds are stated in the descriptions.

SLOT and SEL keep to it except where VAKRA's arguments cannot. `Calculator` and getters keep their
capitals. `value`, `input_1`, `input_2`, `retrieve_data`'s `key_name` and the items of
`unique_array` and `truncate_array` are unions, and `operation_args` is an object.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from mockiverse.core import limits
from mockiverse.core.values import JsonObject
from mockiverse.tools.kinds import INTEGER, Kind
from mockiverse.tools.results import ResultKind

if TYPE_CHECKING:  # slow to import, and the scorer does not need them
    from mockiverse.queries.model import Query
    from mockiverse.state.data import RunData

Toolset = Literal["slot", "sel", "dashboard", "documents", "actions", "api"]
Source = Literal["api", "documents"]
Effect = Literal[
    "read",
    "control",  # starts or ends a run or a turn
    "create",  # only adds rows
    "change",  # may update or delete rows
]
READ_TOOLSETS: tuple[Toolset, ...] = ("slot", "sel", "dashboard", "documents")
WRITE_TOOLSETS: tuple[Toolset, ...] = ("actions", "api")
TOOLSETS: tuple[Toolset, ...] = (*READ_TOOLSETS, *WRITE_TOOLSETS)


def can_write(toolsets: Collection[str]) -> bool:
    """Whether a scope with these tool sets has changes of its own."""
    return not set(WRITE_TOOLSETS).isdisjoint(toolsets)


@dataclass(frozen=True, eq=False)
class Param:
    """One argument of a tool. Its kind gives its JSON Schema, which may be nested."""

    name: str
    kind: Kind
    description: str
    required: bool = True
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    most_characters: int = limits.TEXT_CHARACTERS
    choices: Callable[[], Sequence[Any]] = tuple
    """Returns the allowed values, if they are limited. It is lazy, since it may read the rows."""
    takes_written: bool = False
    """Whether `choices` are a column's values, to which a run's changes can add."""

    def schema(self, base: JsonObject | None = None) -> JsonObject:
        schema = (base or self.kind.schema) | {"description": self.description}
        choices = self.choices()
        if choices and isinstance(choices[0], str):
            schema["enum"] = list(choices)
        return schema


def object_schema(params: Sequence[Param], *, simple: bool = False) -> JsonObject:
    """A `simple` schema has no unions, for the providers that refuse them."""
    return {
        "type": "object",
        "properties": {p.name: p.schema(p.kind.simple_schema if simple else None) for p in params},
        "required": [param.name for param in params if param.required],
    }


OFFSET = Param(
    "offset",
    INTEGER,
    "How many rows to skip. If a result is truncated, pass its next_offset. The default is 0.",
    required=False,
    default=0,
    minimum=0,
)


class Handles(Protocol):
    """The plans behind one run's handles."""

    def load(self, handle: str) -> JsonObject | None: ...

    def save(self, handle: str, plan: JsonObject) -> None: ...


class MemoryHandles(dict[str, JsonObject]):
    """Keeps handles in memory, for calls that belong to no run."""

    def load(self, handle: str) -> JsonObject | None:
        return self.get(handle)

    def save(self, handle: str, plan: JsonObject) -> None:
        self[handle] = plan


@dataclass(slots=True)
class Call:
    """What a tool gets besides its arguments."""

    data: "RunData"
    handles: Handles
    timeout: float
    max_bytes: int
    fingerprint: str | None = None
    """The run's data fingerprint, already checked against this worker's data."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the user of a task knows in this turn."""
    shows_previews: bool = True
    """False if nobody will look at the first rows of a handle that a chain's step makes."""

    @property
    def result_budget(self) -> int:
        """The bytes left for a result's rows, once its other keys are written."""
        return self.max_bytes - 100


@dataclass(frozen=True, eq=False)
class Tool:
    """What a tool takes, returns and does. It gets its data from each `Call`."""

    name: str
    description: str
    params: tuple[Param, ...]
    run: Callable[[JsonObject, Call], JsonObject]
    result: ResultKind
    effect: Effect = "read"
    interruptible: bool = False
    """Whether it stops promptly at its timeout, and so may be tried on the event loop."""
    priority: int = 0
    """When a tool list is truncated, the tools with the lowest numbers are kept."""
    sql: str | None = None
    """For the operator only: agents never see it."""
    example: Callable[[], JsonObject | None] | None = None
    query: "Query | None" = None
    source: Source | None = "api"
    """Where its facts come from, which is what a task's policy is about."""
    storable: Callable[[JsonObject], JsonObject] | None = None
    """Takes the credentials out of the arguments. Only the rest is used or traced."""

    @property
    def changes_rows(self) -> bool:
        return self.effect in ("create", "change")

    @property
    def is_general(self) -> bool:
        """Whether it serves any question, as a filter or a retriever does."""
        return self.priority == 0 and self.sql is None

    def input_schema(self) -> JsonObject:
        return object_schema(self.params)

    def listing(self) -> JsonObject:
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": self.input_schema(),
        }
