"""The part of the domain file that declares actions. See docs/actions.md."""

from datetime import date
from typing import Annotated, Literal, Union

from pydantic import Field

from mockiverse.core.names import DESCRIPTION_LENGTH
from mockiverse.core.sqlite import without_semicolon
from mockiverse.domains.api_spec import (
    ErrorSpec,
    Json,
    JsonSchema,
    OperationPart,
    PagingRole,
    Place,
)
from mockiverse.domains.description_spec import Group
from mockiverse.domains.spec_part import Names, Part, short_for

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
ToolName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$")]
Sentence = Annotated[str, Field(min_length=1, max_length=DESCRIPTION_LENGTH)]
InputType = Literal["string", "text", "integer", "number", "boolean", "date", "list", "object"]


Input = Annotated["InputSpec", short_for("type", Union[InputType, "InputSpec"])]


class InputSpec(Part):
    """A parameter of an action. A type's name alone is short for `{type: ...}`."""

    type: InputType | None = None
    """`text` is a string in the agent's own words. The default follows from the other settings."""
    description: Sentence | None = None
    """What the agent is told about the parameter."""
    refers_to: str | None = None
    """A table, or `table.column`. With no column, it is the key, name or code that the parameter's
    name ends with, or else the key. A value that no row has is refused as `not_found`.
    """
    enum: list[str] | None = None
    """The values that are allowed."""
    said: dict[str, Names] = {}
    """For values of the enum: how a request puts them."""
    optional: bool = False
    """An argument that is left out is null, or the default."""
    default: Json = None
    """Makes it optional too."""
    minimum: float | None = None
    """The least number, or the fewest items."""
    maximum: float | None = None
    """The greatest number, or the most items."""
    items: Input | None = None
    """The type of a list's items. SQL gets the list as JSON text."""
    properties: dict[Name, Input] | None = None
    """An object's properties. SQL gets the object as JSON text, and each property by a name such as
    `:address_city`.
    """
    example: Json = None
    """A value for the tool's example."""
    json_schema: JsonSchema | None = Field(default=None, alias="schema")
    """Any JSON Schema, in the place of `type` and the settings that go with it. SQL gets a list or
    an object as JSON text.
    """
    place: Place | None = Field(default=None, alias="in")
    """Where an HTTP request has it. The default is the path if that names it, the query for GET and
    DELETE, and otherwise the body. `nulls` is a list that gets the names of the fields sent as
    null, such as `note` or `project.note`.
    """
    sent_as: str | None = None
    """Its name in an HTTP request, if that is another."""
    paging: PagingRole | None = None
    """Its part in choosing the page of `$rows`. A `page` counts from 1, or from a `default` of 0.
    `after` is the last record's key. A rising integer column `_position` keeps cursors right while
    rows are deleted.
    """


class ConditionSpec(Part):
    """A condition that the API enforces."""

    sql: str
    """A SELECT whose first cell must be true. With no row, it does not hold."""
    error: Sentence
    """What the caller is told if it does not. `{name}` stands for a parameter's value."""
    code: Literal["rule_violation", "not_found", "invalid_argument"] = "rule_violation"
    """The error's code."""
    response: ErrorSpec | None = None
    """A status and a body of its own, which the caller gets too."""
    claim: Sentence | None = None
    """A whole request for the action, which says, truly or not, that this holds."""


class ExceptionSpec(Part):
    """The cases that a rule of the policy does not apply to."""

    sql: str
    """A SELECT whose first cell is true for them."""
    rule: Sentence
    """The exception, as the handbook states it."""


class EarlierRuleSpec(Part):
    """A rule that the handbook still states, and that a memo has replaced."""

    sql: str
    """A SELECT whose first cell is true if the earlier rule allowed the call."""
    rule: Sentence
    """The earlier rule, as the handbook states it."""
    since: date
    """The date of the memo, which gives the present rule."""


class PolicyRuleSpec(Part):
    """A rule that the API does not enforce. A call that breaks it fails its task."""

    sql: str
    """A SELECT whose first cell is true if the call is allowed."""
    rule: Sentence
    """The rule, as the handbook states it."""
    instead: str | None = None
    """The action to take where the rule forbids this one. It gets the arguments of the same names.
    """
    unless: ExceptionSpec | None = None
    """An exception: the call is also allowed where this holds."""
    replaces: EarlierRuleSpec | None = None
    claim: Sentence | None = None
    """A whole request for the action, which says, truly or not, that the rule is met."""

    @property
    def allowed_sql(self) -> str:
        selects = [self.sql, *([self.unless.sql] if self.unless else [])]
        return "SELECT " + " OR ".join(f"({without_semicolon(sql)})" for sql in selects)


class LoopSpec(Part):
    """Steps that are repeated."""

    each: str
    """A list parameter, or a SELECT whose columns the steps can use by name."""
    item_name: Name = Field("item", alias="as")
    """For a list: the name of each item. With the default, the steps get `:item`, `:item_index`
    (from 0) and, for objects, `:item_PROPERTY`.
    """
    do: list["str | ConditionSpec | LoopSpec"]
    """The steps to repeat."""


class ActionSpec(OperationPart):
    """A tool that changes rows, with its business rules."""

    description: Sentence
    """What the agent is told about the tool."""
    parameters: dict[Name, Input] = {}
    """The parameters, by name."""
    let: Names = []
    """SELECTs that run first. Later SQL can use each column of their first rows as `:name`, which
    is null if there is no row.
    """
    requires: list[ConditionSpec | LoopSpec] = []
    """Conditions that the API enforces, or loops of them."""
    policy: list[PolicyRuleSpec] = []
    """Rules that the handbook states, and that the API does not enforce."""
    do: Annotated[list[str | ConditionSpec | LoopSpec], Field(min_length=1)]
    """The statements, conditions and loops of one transaction. Later steps can use the columns of a
    SELECT or of RETURNING.
    """
    returns: str | None = None
    """A SELECT that gives the result, once the rows have changed. The default result is `{"status":
    "done"}`. In the tool set `api`, the default is the last statement's RETURNING.
    """
    examples: str | None = None
    """A SELECT whose rows are likely arguments, with a column for each parameter that it fills.
    Without it, the tool's example is found by trying stored values.
    """
    asked: Names = []
    """Ways to request it, with `{name}` for a parameter. See docs/requests.md."""
    in_bulk: bool | list[Group] = False
    """The groups of rows that people ask for it on. With `true`, they are those of any parent."""
    otherwise: str | None = None
    """The action that people ask for in case this one is no longer possible."""
