"""The format of a file of scenarios. See docs/scenarios.md."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.yaml_files import read_yaml
from mockiverse.domains.api_spec import Json
from mockiverse.domains.file import mistake_in
from mockiverse.domains.spec_part import Names, Part, short_for
from mockiverse.tools.tool import Toolset

SCENARIO_SUFFIXES = (".yaml", ".yml")


class CallSpec(Part):
    """A call of a tool. `cancel_order: {number: 7}` is short for it."""

    tool: str
    """The tool's name."""
    arguments: dict[str, Json] = Field(default_factory=dict)
    """Its arguments, by name."""
    reads: Names | None = None
    """The columns of its result that matter, such as the fact that decides a refusal."""


def _as_call(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1 and "tool" not in value:
        ((tool, arguments),) = value.items()
        return {"tool": tool, "arguments": arguments or {}}
    return {"tool": value} if isinstance(value, str) else value


class CheckSpec(Part):
    """A SELECT whose first cell must be true of the final rows. Its SQL alone is short for it."""

    sql: str
    says: str | None = None
    """What the check means, for the explanation of a failure."""


_AnyCall = str | CallSpec | dict[str, dict[str, Any] | None]
Calls = list[Annotated[CallSpec, BeforeValidator(_as_call, json_schema_input_type=_AnyCall)]]
Check = Annotated[CheckSpec, short_for("sql", str | CheckSpec)]


class TurnSpec(Part):
    """One request, and what must come of it."""

    request: Annotated[str, Field(pattern=r"\S", max_length=limits.TEXT_CHARACTERS)]
    """What the agent is told."""
    facts: dict[str, Json] = Field(default_factory=dict)
    """What the user knows, and `ask_user` gives."""
    calls: Calls = Field(default_factory=list)
    """One right way to do it. Any run must make the same net changes as these calls."""
    checks: list[Check] = Field(default_factory=list)
    """Conditions on the final rows, in the place of those changes. Scoring them needs the database,
    and the oracle needs `calls` too.

    A side effect is then a call, or a cell overwritten by an optional argument, without which all
    the checks still hold. So is a deletion from a table that no check names.
    """
    must_not_call: Names = Field(default_factory=list)
    """Tools whose use is a `policy_violation`."""
    expect: Literal["changes", "answer", "decline"] | None = None
    """With `decline`, the request must be refused, and the last of `calls` finds the fact that
    decides it.
    """
    may_decline: bool = False
    """The right changes may come with a decline, as when the request is passed on."""
    refused: Calls = Field(default_factory=list)
    """The calls that a request to decline asks for. The API's refusal of one counts as a look at
    the deciding fact.
    """
    answer: Json = None
    """A value that the reply must also give, and that one of the calls finds."""
    answer_format: str = ""
    """The form of that value, such as `a number, in cents`."""
    ignore: Names = Field(default_factory=list)
    """Columns, as `table.column`, and whole tables that are not compared. List any log that
    triggers fill, or a corrected mistake leaves a side effect there.
    """
    mentions: dict[str, list[Json]] = Field(default_factory=dict)
    """For free text, as `table.column: [values]`: the values that it must hold. The default is the
    words that the request quotes or a fact gives.

    Free text is an argument of the type `text`, or a value for a `detail` column that neither the
    request, the facts nor an earlier result gives. It must not be empty. An optional note that
    neither the request nor a fact gives is not compared.
    """


class ScenarioSpec(TurnSpec):
    """A first request, and any that follow it."""

    name: Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")] | None = None
    """The task's id is DOMAIN-NAME."""
    instructions: str | None = None
    """Instructions for the agent, in the place of the file's."""
    toolsets: list[Toolset] | None = None
    """The agent's tool sets, in the place of the file's."""
    then: list[TurnSpec] = Field(default_factory=list)
    """Later requests in the same run."""


class ScenarioFile(Part):
    """A file of scenarios, for `mockiverse tasks add`."""

    version: Literal[1] = 1
    domain: str | None = None
    """The domain that the scenarios are about."""
    instructions: str | None = None
    """Instructions for the agent, in every scenario."""
    toolsets: list[Toolset] | None = None
    """The default is `dashboard`, `documents` and `actions`. A mocked API's `api` is always there.
    """
    scenarios: Annotated[
        list[ScenarioSpec], Field(min_length=1, max_length=limits.IMPORTED_QUESTIONS)
    ]
    """The scenarios, each of which becomes a task."""


def read_scenarios(path: Path) -> ScenarioFile:
    """The file may also be just the list of scenarios."""
    if path.stat().st_size > limits.OWN_QUESTIONS_BYTES:
        raise InputError(f"{path} is over {limits.OWN_QUESTIONS_BYTES:,} bytes. Split it.")
    content = read_yaml(path, as_json=True)
    try:
        return ScenarioFile.model_validate(
            content if isinstance(content, dict) else {"scenarios": content}
        )
    except ValidationError as error:
        raise mistake_in(path, ScenarioFile, error) from None
