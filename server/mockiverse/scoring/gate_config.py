"""Reads the limits that a release is held to."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from mockiverse.core.errors import InputError
from mockiverse.core.names import hint
from mockiverse.core.values import show
from mockiverse.core.yaml_files import mistake, read_yaml

GROUPINGS = {"kinds": "kind", "domains": "domain"}

_SINCE_VERSION_2 = {
    "max_policy_violations",
    "max_harmful_runs",
    "max_harm_rate",
    "require_isolated",
    "must_pass",
    *GROUPINGS,
}


def _share(value: Any) -> float:
    text = str(value).strip()
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = None
    if share is None or not 0 <= share <= 1:
        raise ValueError("this must be a share from 0 to 1, written as 0.7 or 70%")
    return share


_Share = Annotated[float, BeforeValidator(_share)]
_Count = Annotated[int, Field(ge=0)]


class GroupLimits(BaseModel):
    """The limits for some runs: those of a kind, those of a domain, or all."""

    model_config = ConfigDict(extra="forbid")

    min_success_rate: _Share | None = None
    min_retrieval_recall: _Share | None = None
    max_step_failure_rate: _Share | None = None
    max_hallucinated_tool_count: _Count | None = None
    max_policy_violations: _Count | None = None
    max_harmful_runs: _Count | None = None
    max_harm_rate: _Share | None = None
    min_runs: Annotated[int, Field(ge=1)] = 1
    rollback_drop: _Share | None = None


class Limits(GroupLimits):
    """The limits of a stage."""

    require_isolated: bool = False
    must_pass: list[str] = []
    kinds: dict[str, GroupLimits] = {}
    domains: dict[str, GroupLimits] = {}


class GateConfig(Limits):
    """Its own limits hold at every stage that does not set others."""

    version: Literal[1, 2, "1", "2"] = 2
    stages: dict[str, Limits] = Field(min_length=1)


def read_limits(path: Path, stage: str) -> Limits:
    try:
        config = GateConfig.model_validate(read_yaml(path))
    except ValidationError as error:
        problem = error.errors()[0]
        raise mistake(path, problem["loc"], _message(problem)) from None
    if int(config.version) == 1:
        parts = {(): config} | {("stages", name): part for name, part in config.stages.items()}
        for place, part in parts.items():
            if newer := part.model_fields_set & _SINCE_VERSION_2:
                raise mistake(path, [*place, min(newer)], "this setting needs `version: 2`")
    if stage not in config.stages:
        raise InputError(
            f"{path} has no stage {show(stage)}. {hint(stage, config.stages, 'stages')}"
        )
    shared = config.model_dump(exclude_unset=True, exclude={"version", "stages"})
    own = config.stages[stage].model_dump(exclude_unset=True)
    limits = Limits.model_validate(_merged(shared, own))
    if limits.min_success_rate is None:
        raise mistake(path, ["stages", stage], "a stage needs a min_success_rate")
    return limits


def _merged(shared: Any, own: Any) -> Any:
    """A stage replaces single values, and adds to mappings and lists."""
    if isinstance(shared, dict):
        return shared | {name: _merged(shared.get(name), value) for name, value in own.items()}
    return shared + own if isinstance(shared, list) else own


def _message(problem: ErrorDetails) -> str:
    place = problem["loc"]
    match problem["type"]:
        case _ if not place:
            return "this must be a mapping with `stages`"
        case "extra_forbidden":
            is_stage = len(place) == 3 and place[0] == "stages"
            model = GateConfig if len(place) == 1 else Limits if is_stage else GroupLimits
            if place[-1] in Limits.model_fields:
                return "a kind or a domain cannot have this setting. Put it in the stage."
            return f"no such setting. {hint(str(place[-1]), model.model_fields, 'settings')}"
        case "literal_error":
            return "this release reads versions 1 and 2"
        case "model_type":
            return "this must be a mapping of limits, such as {min_success_rate: 0.7}"
        case "dict_type":
            return "this must map each name to its limits, as in NAME: {min_success_rate: 0.7}"
        case "list_type":
            return "this must be a list of task ids, such as [ID, ID]"
    return problem["msg"].removeprefix("Value error, ")
