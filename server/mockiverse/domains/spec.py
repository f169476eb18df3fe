"""The domain file's format. The descriptions here become its JSON Schema."""

from datetime import datetime
from typing import Annotated, Any, Final, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from mockiverse.domains.action_spec import (
    ActionSpec,
    ConditionSpec,
    InputSpec,
    InputType,
    Name,
    Sentence,
    ToolName,
)
from mockiverse.domains.api_spec import ApiSpec, OperationPart
from mockiverse.domains.description_spec import DescribedSpec
from mockiverse.domains.request_spec import RequestSpec
from mockiverse.domains.spec_part import Names, Part, short_for

FORMAT_VERSION: Final = 2
CATALOGUE_VERSION: Final = 1

ColumnType = Literal["integer", "number", "text", "blob", "mixed"]
Role = Literal[
    "id", "name", "code", "category", "flag", "measure", "amount", "year", "date", "detail"
]


def _as_expression(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


Expression = Annotated[
    str, BeforeValidator(_as_expression, json_schema_input_type=str | float | bool)
]
Phrase = Annotated[str, Field(min_length=1, pattern=r"\S")]


Templates = list[Annotated[str, Field(pattern=r"^[^{}]*\{\}[^{}]*$")]]


class Wording(Part):
    """Other ways for a task's question to put it. These change no tool.

    Each phrase must mean only this table, column or relation, or a question will have two readings.
    """

    called: Names = []
    """Other names, in the singular."""
    asked: Templates = []
    """It as a noun phrase, with `{}` for the row: `the year in which {} was founded`."""
    having: Templates = []
    """What follows a noun to pick rows by it, with `{}` for the value: `based in {}`. It must suit
    one row or several. For a number, `{}` is such as `over 80 kg`, and for a date, such as `in
    2024`.
    """
    most: Names = []
    """Adjectives for the row with the highest or latest value: `tallest`."""
    least: Names = []
    """Adjectives for the row with the lowest or earliest value."""
    person: bool = False
    """For a table: its rows are people."""


class ColumnSpec(Part):
    """What a column means and, in a recipe, how its values are made."""

    type: ColumnType | None = None
    """What the column's values are, whatever type the database declares."""
    role: Role | None = None
    """What the column is for. This decides which dashboard tools it gets."""
    phrase: Phrase | None = None
    """What people call it. Tool names use it, and descriptions give it for a column whose own name
    is terse.
    """
    unit: str | None = None
    """The unit of a number, such as kg or EUR."""
    description: str | None = None
    """Added to the description of each parameter for this column."""
    sparse: bool = False
    """Mostly empty, so no tool combines it with other conditions."""
    constant: bool = False
    """A number that is the same in every row, so no tool compares rows by it."""
    hidden: bool | None = None
    """No tool, preview, example or error shows it. A column that looks like a secret is hidden
    unless this is false.
    """
    withheld: bool = False
    """Hidden from tools, and stated in generated documents instead."""
    made_from: list[str] = []
    """What the source computes it from, as `table.column`. Hiding one of those hides it too."""
    wording: Wording = Wording()
    make: Expression | None = None
    """Recipe: the expression that gives each row's value."""
    unique: bool | Names = False
    """Recipe: draw again until the value is new, alone or together with these columns."""
    null_as: int | None = None
    """Recipe: stored in place of null, as 0 is where it means that a row refers to nothing."""

    @property
    def visible(self) -> bool:
        return not (self.hidden or self.withheld)


class RelationSpec(Part):
    """A reference from the rows of this table to those of another."""

    table: str
    """The table that each row refers to."""
    columns: Names | None = None
    """The referring columns. The default is the relation's name followed by `_id`."""
    references: Names | None = None
    """The columns referred to, which must be unique together. The default is that table's key."""
    sparse: bool = False
    """Most rows refer to nothing, so no tool combines it with other conditions."""
    hidden: bool | None = None
    """Whether tools leave it out. By default they do if a column at either end is hidden or
    withheld. With false they follow it, and still show neither column.
    """
    wording: Wording = Wording()


Relation = Annotated[RelationSpec, short_for("table", str | RelationSpec)]


class RowsForEach(Part):
    """Recipe: makes a number of rows for each row of a related table."""

    each: str
    """The relation whose every row gets rows of this table."""
    count: Expression
    """How many it gets. The expression sees that row under the relation's name."""


class TableSpec(Part):
    """What a table means and, in a recipe, how its rows are made."""

    noun: Phrase | None = None
    """What one row is called. Tool names use it."""
    plural: Phrase | None = None
    """What several rows are called."""
    description: str | None = None
    """Added to the description of the tools that return whole rows."""
    hidden: bool = False
    """No tool shows the table."""
    wording: Wording = Wording()
    key: Names | None = None
    """The columns that are unique together."""
    named_by: Names | None = None
    """The columns that people know a row by, such as a first and a last name. The default is those
    with the role `name`. Without any, a row is known by its first `code`, or else by its key.
    """
    relations: dict[str, Relation] = {}
    """References to other tables, by name. A table's name alone is short for `{table: ...}`."""
    write_tools: bool | list[Literal["create", "update", "delete"]] | None = None
    """Which write tools to generate. By default all, unless a declared action writes the table."""
    rows: Annotated[int, Field(ge=0, strict=True)] | RowsForEach | list[list[Any]] | None = None
    """Recipe: how many rows, how many for each row of another table, or the rows themselves."""
    let: dict[str, Expression] = {}
    """Recipe: values made for each row, which columns can use but which are not stored."""
    columns: dict[str, ColumnSpec] = {}
    """The columns, by name. One that is left out is guessed, and is not hidden."""


class ParameterSpec(InputSpec):
    """A parameter of a tool that reads. Unlike an action's, it is a string by default."""

    type: InputType | None = "string"


class ToolSpec(OperationPart):
    """A tool that reads. It replaces a generated tool of the same name."""

    description: Sentence
    """What the agent is told about the tool."""
    sql: str | None = None
    """One SELECT, with `:name` for each parameter. Give it an ORDER BY, since results are paged."""
    parameters: dict[Name, ParameterSpec] = {}
    """The parameters, by name."""
    requires: list[ConditionSpec] = []
    """For a tool of the set `api`: conditions that are checked first."""
    examples: str | None = None
    """For a tool of the set `api`: a SELECT whose rows are likely arguments."""
    static: str | None = None
    """Why it has no `sql`, and gives its `result` just as it is written."""


class Reading(Part):
    """How `mockiverse add` read the source, and so how `--refresh` will."""

    tables: list[str] = []
    """The only tables and views to copy. `*` stands for any text."""
    exclude: list[str] = []
    """Tables, and columns as `table.column`, that are never copied. `*` stands for any text."""
    exclude_if_present: list[str] = []
    """The same, but these need not match anything. `--force` keeps earlier exclusions here."""
    sample: Annotated[int, Field(ge=1)] | None = None
    """How many rows of each table to take, besides those that they refer to."""
    dates: Literal["day-first", "month-first", "year-first"] | None = None
    """How to read a date such as 01/02/2024."""
    decimal: Literal["point", "comma"] | None = None
    """How to read a number such as 1.234."""
    keep_text: list[str] = []
    """Columns, as `table.column`, whose text is never read as numbers or dates."""
    encoding: str | None = None
    """The encoding of text that is not Unicode, such as cp1250."""
    header: bool | None = None
    """Whether a CSV file or a sheet starts with the names of its columns."""


class DashboardSpec(Part):
    """Settings for the generated dashboard tools."""

    size: Annotated[int, Field(ge=1, le=1000, strict=True)] | None = None
    """About how many tools to generate. The default grows with the schema, to about 320. Each table
    keeps its lookups, however small this is, and a larger size only adds tools.
    """
    reach: Literal["far", "near"] = "far"
    """`far` filters through up to three relations. `near` keeps tools and tasks to a table's own
    columns, its parents' and grandparents' names, and its parents' main categories, such as a
    status.
    """
    omit: list[str] = []
    """Generated tools to leave out, by name. No other takes their place. Write this last, since any
    edit of the tables can change which tools are generated.
    """


class TermSpec(Part):
    """A term that a document defines, and whose value a tool's parameter needs."""

    table: str
    """The table whose rows the term describes."""
    column: str
    """The column that decides."""
    test: Literal["equal", "above", "below"] = "equal"
    """How the column is compared with the value."""
    value: str | int | float
    """The value, which the document must state, or no task uses the term."""
    document: str
    """The id of the document that defines it."""


class DomainSpec(Part):
    """What a database's tables and columns mean, and how to make a synthetic one."""

    model_config = ConfigDict(title="Mockiverse domain file")

    version: Literal[1, 2]
    """The version of this format. A version 1 file gets the earlier guesses for what it leaves out,
    so that its tools keep their names.
    """
    catalogue: Literal[1] = 1
    """The version of the rules that choose and name dashboard tools."""
    title: str | None = None
    """A name for listings."""
    topic: str = "general"
    """A subject for listings, such as retail. A task's policy can apply to one topic."""
    description: str | None = None
    """A note for readers of this file. That of your own domain is never served."""
    source: str | None = None
    """The file, or the URL less its password, that `mockiverse add` read. `remove`, `add --force`
    and `add --refresh` refuse a domain without it.
    """
    reading: Reading = Reading()
    hide_if_present: list[str] = []
    """Tables, and columns as `table.column`, that were hidden and had gone from the source at an
    `add --force`. They are hidden again if they come back.
    """
    seed: int = 0
    """Recipe: the default seed."""
    constants: dict[str, Any] = {}
    """Recipe: values and lists that every expression can use."""
    tables: dict[str, TableSpec] = {}
    """What the tables and their columns mean, by name."""
    dashboard: DashboardSpec = DashboardSpec()
    """Which dashboard tools are generated."""
    tools: dict[ToolName, ToolSpec] = {}
    """Tools that read, written by hand, by name."""
    actions: dict[ToolName, ActionSpec] = {}
    """Tools that change rows, with their business rules, by name."""
    described: dict[str, DescribedSpec] = {}
    """By table: how requests speak of its rows. With this, they use no other words for any row."""
    requests: dict[Name, RequestSpec] = {}
    """Kinds of request that take several steps, for generated tasks, by name."""
    api: ApiSpec = ApiSpec()
    generated_tools: bool = True
    """If false, the domain has only the tools that this file declares, and its retriever."""
    write_tools: bool = True
    """Whether tables get generated write tools where they do not say."""
    now: datetime | None = None
    """The time that actions see, in UTC. By default it is when their run started."""
    user_details: list[Name] = []
    """What `ask_user` can ask for, besides the parameters of the write tools."""
    glossary: dict[str, TermSpec] = {}
    """Terms for rows, such as `large deal`, for questions to use."""

    @property
    def has_recipe(self) -> bool:
        return any(table.rows is not None for table in self.tables.values())
