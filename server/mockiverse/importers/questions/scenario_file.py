"""The format of a file of scenarios. See docs/scenarios.md."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.yaml_files import read_yaml
from mockiverse.domains.api_spec import Json
from mockiverse.domains.file import mistake_in
from mockiverse.domains.spec_part import Names, Part
from mockiverse.tools.tool import Toolset

SCENARIO_SUFFIXES = (".yaml", ".yml")


class CallSpec(Part):
    """`cancel_order: {number: 7}` is short for it."""

    tool: str
    arguments: dict[str, Json] = Field(default_factory=dict)
    reads: Names | None = None
    """The columns of its result that matter."""


def _as_call(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1 and "tool" not in value:
        ((tool, arguments),) = value.items()
        return {"tool": tool, "arguments": arguments or {}}
    return {"tool": value} if isinstance(value, str) else value


class CheckSpec(Part):
    """Its SQL alone is short for it."""

    sql: str
    says: str | None = None


Calls = list[Annotated[CallSpec, BeforeValidator(_as_call)]]
Check = Annotated[CheckSpec, BeforeValidator(lambda v: {"sql": v} if isinstance(v, str) else v)]


class TurnSpec(Part):
    """One request, and what must come of it."""

    request: Annotated[str, Field(pattern=r"\S", max_length=limits.TEXT_CHARACTERS)]
    facts: dict[str, Json] = Field(default_factory=dict)
    calls: Calls = Field(default_factory=list)
    checks: list[Check] = Field(default_factory=list)
    must_not_call: Names = Field(default_factory=list)
    expect: Literal["changes", "answer", "decline"] | None = None
    may_decline: bool = False
    refused: Calls = Field(default_factory=list)
    answer: Json = None
    answer_format: str = ""
    ignore: Names = Field(default_factory=list)
    mentions: dict[str, list[Json]] = Field(default_factory=dict)


class ScenarioSpec(TurnSpec):
    """A first request, and any that follow it."""

    name: Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")] | None = None
    instructions: str | None = None
    toolsets: list[Toolset] | None = None
    then: list[TurnSpec] = Field(default_factory=list)


class ScenarioFile(Part):
    """A list alone is short for it."""

    version: Literal[1] = 1
    domain: str | None = None
    instructions: str | None = None
    toolsets: list[Toolset] | None = None
    scenarios: Annotated[
        list[ScenarioSpec], Field(min_length=1, max_length=limits.IMPORTED_QUESTIONS)
    ]


def read_scenarios(path: Path) -> ScenarioFile:
    if path.stat().st_size > limits.OWN_QUESTIONS_BYTES:
        raise InputError(f"{path} is over {limits.OWN_QUESTIONS_BYTES:,} bytes. Split it.")
    content = read_yaml(path, as_json=True)
    try:
        return ScenarioFile.model_validate(
            content if isinstance(content, dict) else {"scenarios": content}
        )
    except ValidationError as error:
        raise mistake_in(path, ScenarioFile, error) from None
