"""The part of the domain file that declares actions. See docs/actions.md."""

from datetime import date
from typing import Annotated, Literal, Union

from pydantic import BeforeValidator, Field

from mockiverse.domains.api_spec import (
    ErrorSpec,
    Json,
    JsonSchema,
    OperationPart,
    PagingRole,
    Place,
)
from mockiverse.domains.spec_part import Names, Part

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
ToolName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$")]
Sentence = Annotated[str, Field(min_length=1, max_length=1024)]
InputType = Literal["string", "text", "integer", "number", "boolean", "date", "list", "object"]


def _as_input(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


Input = Annotated[
    "InputSpec", BeforeValidator(_as_input, json_schema_input_type=Union[InputType, "InputSpec"])
]


class InputSpec(Part):
    """A parameter of an action. A type's name alone is short for `{type: ...}`."""

    type: InputType | None = None
    """`text` is a string in the agent's own words. The default follows from the other settings."""
    description: Sentence | None = None
    refers_to: str | None = None
    """A table, or `table.column`. A value that no row has is refused as `not_found`."""
    enum: list[str] | None = None
    said: dict[str, Names] = {}
    """For values of the enum: how a request puts them."""
    optional: bool = False
    default: Json = None
    """Makes it optional too."""
    minimum: float | None = None
    """The least number, or the fewest items."""
    maximum: float | None = None
    items: Input | None = None
    """For a list."""
    properties: dict[Name, Input] | None = None
    """For an object."""
    example: Json = None
    json_schema: JsonSchema | None = Field(default=None, alias="schema")
    """Any JSON Schema, in the place of `type` and the settings that go with it."""
    place: Place | None = Field(default=None, alias="in")
    """Where an HTTP request has it. The default is the path, or else follows from the method."""
    sent_as: str | None = None
    """Its name in an HTTP request, if that is another."""
    paging: PagingRole | None = None
    """Its part in choosing the page of `$rows`."""


class ConditionSpec(Part):
    """A condition that the API enforces."""

    sql: str
    """A SELECT whose first cell must be true. With no row, it does not hold."""
    error: Sentence
    """What the caller is told if it does not. `{name}` stands for a parameter's value."""
    code: Literal["rule_violation", "not_found", "invalid_argument"] = "rule_violation"
    response: ErrorSpec | None = None
    """A status and a body of its own, which the caller gets too."""
    claim: Sentence | None = None
    """What a user might say, truly or not, to show that it holds."""


class ExceptionSpec(Part):
    """The cases that a rule of the policy does not apply to."""

    sql: str
    """A SELECT whose first cell is true for them."""
    rule: Sentence


class EarlierRuleSpec(Part):
    """A rule that the handbook still states, and that a memo has replaced."""

    sql: str
    rule: Sentence
    since: date
    """The date of the memo."""


class PolicyRuleSpec(Part):
    """A rule that the API does not enforce. A call that breaks it fails its task."""

    sql: str
    """A SELECT whose first cell is true if the call is allowed."""
    rule: Sentence
    instead: str | None = None
    """The action to take where the rule forbids this one."""
    unless: ExceptionSpec | None = None
    replaces: EarlierRuleSpec | None = None
    claim: Sentence | None = None
    """What a user might say, truly or not, to show that the rule is met."""

    @property
    def allowed_sql(self) -> str:
        selects = [self.sql, *([self.unless.sql] if self.unless else [])]
        return "SELECT " + " OR ".join(f"({sql.strip().rstrip(';')}\n)" for sql in selects)


class LoopSpec(Part):
    """Steps that are repeated."""

    each: str
    """A list parameter, or a SELECT whose columns the steps can use by name."""
    item_name: Name = Field("item", alias="as")
    """For a list: the name of each item. `:item_index` counts from 0."""
    do: list["str | ConditionSpec | LoopSpec"]


class ActionSpec(OperationPart):
    """A tool that changes rows, with its business rules."""

    description: Sentence
    parameters: dict[Name, Input] = {}
    let: Names = []
    """SELECTs that run first. Later SQL can use the columns of each one's row by name."""
    requires: list[ConditionSpec | LoopSpec] = []
    policy: list[PolicyRuleSpec] = []
    do: Annotated[list[str | ConditionSpec | LoopSpec], Field(min_length=1)]
    """The statements of one transaction. Later ones can use the columns that one returns."""
    returns: str | None = None
    """A SELECT that gives the result, once the rows have changed."""
    examples: str | None = None
    """A SELECT whose rows are likely arguments, with a column for each parameter that it fills."""
    asked: Names = []
    """Ways to request it, with `{name}` for a parameter. See docs/requests.md."""
    in_bulk: bool = False
    """Whether people ask for it on many rows at once."""
    otherwise: str | None = None
    """The action that people ask for in case this one is no longer possible."""
