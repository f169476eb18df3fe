"""Holds a set of metrics to the limits of a release stage."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from mockiverse.core.errors import InputError, first_problem
from mockiverse.core.files import read_text
from mockiverse.core.names import hint
from mockiverse.core.values import show
from mockiverse.core.yaml_files import mistake, read_yaml

_SLACK = 1e-9  # 0.9 - 0.7 is a little more than 0.2


def _from_percent(value: Any) -> Any:
    is_percent = isinstance(value, str) and value.strip().endswith("%")
    return float(value.strip()[:-1]) / 100 if is_percent else value


_Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_from_percent)]


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid")

    min_success_rate: _Share | None = None
    min_retrieval_recall: _Share | None = None
    max_step_failure_rate: _Share | None = None
    max_hallucinated_tool_count: Annotated[int, Field(ge=0)] | None = None
    min_runs: Annotated[int, Field(ge=1)] = 1
    rollback_drop: _Share | None = None


class GateConfig(Limits):
    """Its own limits hold at every stage that does not set others."""

    version: int = Field(default=1, ge=1, le=1)
    stages: dict[str, Limits] = Field(min_length=1)


class Metrics(BaseModel):
    version: Literal[1]
    tasks_digest: str
    planned_runs: int
    setup_errors: int
    execution_success_rate: _Share
    step_failure_rate: _Share | None
    retrieval_recall: _Share | None
    hallucinated_tool_count: int


class Check(NamedTuple):
    name: str
    value: object
    limit: str
    passed: bool


def read_limits(path: Path, stage: str) -> Limits:
    try:
        config = GateConfig.model_validate(read_yaml(path))
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"]
        if problem["type"] == "extra_forbidden":
            message = (
                f"no such setting. {hint(str(problem['loc'][-1]), Limits.model_fields, 'settings')}"
            )
        elif not problem["loc"]:
            message = "this must be a mapping with `stages`"
        raise mistake(path, problem["loc"], message) from None
    if stage not in config.stages:
        raise InputError(
            f"{path} has no stage {show(stage)}. {hint(stage, config.stages, 'stages')}"
        )
    limits = config.model_copy(update=config.stages[stage].model_dump(exclude_unset=True))
    if limits.min_success_rate is None:
        raise mistake(path, ["stages", stage], "a stage needs a min_success_rate")
    return limits


def read_metrics(path: Path) -> Metrics:
    try:
        return Metrics.model_validate_json(read_text(path))
    except ValidationError as error:
        cause = first_problem(error)
        advice = "Give a file that this release's `mockiverse score` wrote."
        raise InputError(f"{path} cannot be read as metrics ({cause}). {advice}") from None


def checks(metrics: Metrics, limits: Limits, baseline: Metrics | None) -> Iterator[Check]:
    floors = {
        "planned_runs": limits.min_runs,
        "execution_success_rate": limits.min_success_rate,
        "retrieval_recall": limits.min_retrieval_recall,
    }
    ceilings = {
        "step_failure_rate": limits.max_step_failure_rate,
        "hallucinated_tool_count": limits.max_hallucinated_tool_count,
        "setup_errors": 0,
    }
    for sign, words, bounds in ((1, "at least", floors), (-1, "at most", ceilings)):
        for name, bound in bounds.items():
            if bound is not None:
                # A rate is null where nothing was measured, as recall is with no search to make.
                value = getattr(metrics, name)
                is_kept = value is None or sign * (value - bound) >= -_SLACK
                yield Check(name, value, f"{words} {bound:g}", is_kept)
    if baseline is None:
        return
    if limits.rollback_drop is None:
        raise InputError("--baseline needs a rollback_drop in the gate's configuration.")
    is_comparable = baseline.tasks_digest == metrics.tasks_digest
    yield Check(
        "baseline_tasks", "the same" if is_comparable else "others", "the same", is_comparable
    )
    yield Check(
        "baseline_setup_errors", baseline.setup_errors, "at most 0", not baseline.setup_errors
    )
    if is_comparable:
        drop = baseline.execution_success_rate - metrics.execution_success_rate
        is_kept = drop < limits.rollback_drop - _SLACK or drop <= 0
        yield Check("drop_from_baseline", drop, f"under {limits.rollback_drop:g}", is_kept)
