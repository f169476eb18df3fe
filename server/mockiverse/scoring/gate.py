"""Checks a set of metrics against the limits of a release stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from mockiverse.core.errors import InputError, first_problem
from mockiverse.core.files import read_text
from mockiverse.core.names import counted, hint
from mockiverse.scoring.comparison import pair_up, points
from mockiverse.scoring.gate_config import GROUPINGS, GroupLimits, Limits
from mockiverse.scoring.metrics import grouped, policy_violations, totals
from mockiverse.scoring.significance import ALPHA, PairedTest, adjusted_p
from mockiverse.scoring.verdict import Verdict

_SLACK = 1e-9  # 0.9 - 0.7 is a little more than 0.2
_DROP = "drop_from_baseline"

_Rate = Annotated[float, Field(ge=0, le=1)]


class Metrics(BaseModel):
    """What the gate reads of `metrics.json`. What version 1 lacks, it counts from `runs`."""

    version: Literal[1, 2]
    tasks_digest: str
    planned_runs: int
    setup_errors: int
    execution_success_rate: _Rate
    step_failure_rate: _Rate | None
    retrieval_recall: _Rate | None
    hallucinated_tool_count: int
    runs: list[Verdict] = Field(min_length=1)


class Check(NamedTuple):
    """One limit, and whether it was met. Only a drop has an interval and a p-value."""

    name: str
    value: object
    limit: str
    passed: bool
    note: str | None = None
    interval: list[float] | None = None
    p_value: float | None = None


class Decision(NamedTuple):
    """What the gate found."""

    passed: bool
    rollback: bool
    checks: list[Check]


def read_metrics(path: Path) -> Metrics:
    try:
        return Metrics.model_validate_json(read_text(path))
    except ValidationError as error:
        cause = first_problem(error)
        advice = "Give a whole file that `mockiverse score` wrote, in this release or an older one."
        raise InputError(f"{path} cannot be read as metrics ({cause}). {advice}") from None


def decide(metrics: Metrics, limits: Limits, baseline: Metrics | None = None) -> Decision:
    checks = [*_levels("", metrics, limits), _setup_errors("setup_errors", metrics)]
    if limits.require_isolated:
        checks.append(_isolation(metrics))
    checks += [*_groups(metrics.runs, limits), *_required_tasks(metrics.runs, limits.must_pass)]
    drops: list[Check] = []
    if baseline:
        if limits.rollback_drop is None:
            raise InputError("--baseline needs a rollback_drop in the gate's configuration.")
        if baseline.tasks_digest == metrics.tasks_digest:
            checks.append(Check("baseline_tasks", "the same", "the same", True))
            drops = list(_drops(baseline.runs, metrics.runs, limits))
        else:
            note = "The baseline is of other tasks. Run the earlier release on these ones."
            checks.append(Check("baseline_tasks", "others", "the same", False, note))
        checks += [_setup_errors("baseline_setup_errors", baseline), *drops]
    return Decision(all(c.passed for c in checks), not all(c.passed for c in drops), checks)


def _levels(prefix: str, metrics: Metrics, limits: GroupLimits) -> Iterator[Check]:
    planned, judged = metrics.planned_runs, [v for v in metrics.runs if not v.setup_error]
    # Set-up errors fail the gate in a check of their own, and must not look like a worse agent.
    if len(judged) < len(metrics.runs):
        metrics = metrics.model_copy(update=totals(judged))
    harmful = sum(verdict.did_harm for verdict in judged)
    floors = {
        "planned_runs": (planned, limits.min_runs),
        "execution_success_rate": (metrics.execution_success_rate, limits.min_success_rate),
        "retrieval_recall": (metrics.retrieval_recall, limits.min_retrieval_recall),
    }
    ceilings = {
        "step_failure_rate": (metrics.step_failure_rate, limits.max_step_failure_rate),
        "hallucinated_tool_count": (
            metrics.hallucinated_tool_count,
            limits.max_hallucinated_tool_count,
        ),
        "policy_violations": (policy_violations(metrics.runs), limits.max_policy_violations),
        "harmful_runs": (harmful, limits.max_harmful_runs),
        "harm_rate": (harmful / len(judged) if judged else None, limits.max_harm_rate),
    }
    for sign, words, bounds in ((1, "at least", floors), (-1, "at most", ceilings)):
        for name, (value, bound) in bounds.items():
            if bound is not None:
                # A rate is null where nothing was measured, as recall is with no search to make.
                is_kept = value is None or sign * (value - bound) >= -_SLACK
                yield Check(prefix + name, value, f"{words} {bound:g}", is_kept)


def _setup_errors(name: str, metrics: Metrics) -> Check:
    if not metrics.setup_errors:
        return Check(name, 0, "at most 0", True)
    note = (
        f"The set-up failed in {counted(metrics.setup_errors, 'run')}, which says nothing of the "
        "agent. Fix the set-up, and run again."
    )
    if first := next((verdict for verdict in metrics.runs if verdict.setup_error), None):
        note += f" The first is of {first.task_id}: {first.explanation}"
    return Check(name, metrics.setup_errors, "at most 0", False, note)


def _isolation(metrics: Metrics) -> Check:
    count = sum(not v.isolated for v in metrics.runs if v.run_id and not v.setup_error)
    note = None
    if count and metrics.version == 1:
        note = "Metrics of version 1 do not record isolation. Run and score the agent again."
    elif count:
        note = "The agent could have read answers, or called tools outside its run."
    return Check("runs_not_isolated", count, "at most 0", not count, note)


def _groups(runs: Sequence[Verdict], limits: Limits) -> Iterator[Check]:
    for grouping, field in GROUPINGS.items():
        groups = grouped(runs, attrgetter(field))
        for name, own in getattr(limits, grouping).items():
            prefix = f"{grouping}.{name}."
            if name in groups:
                yield from _levels(prefix, Metrics(**totals(groups[name]), runs=groups[name]), own)
            else:
                note = f"No run is of this {field}. {hint(name, groups, grouping)}"
                yield Check(f"{prefix}planned_runs", 0, f"at least {own.min_runs}", False, note)


def _required_tasks(runs: Sequence[Verdict], required: Sequence[str]) -> Iterator[Check]:
    tasks = grouped(runs, attrgetter("task_id")) if required else {}
    for task in dict.fromkeys(required):
        name, limit = f"must_pass.{task}", "every run"
        if task not in tasks:
            note = f"No run is of this task. {hint(task, tasks, 'tasks')}"
            yield Check(name, "no runs", limit, False, note)
            continue
        failed = [verdict for verdict in tasks[task] if not verdict.passed]
        value = f"{len(tasks[task]) - len(failed)} of {len(tasks[task])}"
        yield Check(name, value, limit, not failed, failed[0].explanation if failed else None)


def _drops(before: Sequence[Verdict], after: Sequence[Verdict], limits: Limits) -> Iterator[Check]:
    shown = pair_up(before, after)
    # Test the best case for the new agent: its set-up errors count as passes, and the baseline's as
    # failures.
    tested = pair_up(_settled(before, passed=False), _settled(after, passed=True))
    watched = [
        (prefix, tasks, least)
        for prefix, runs, least in _watched(after, limits)
        if least is not None and (tasks := frozenset(tested.keys() & {v.task_id for v in runs}))
    ]
    # Groups of the same tasks, as when there is only one kind, are one test, at the lowest limit.
    family = {
        tasks: (PairedTest([tested[task] for task in tasks]), least)
        for _, tasks, least in sorted(watched, key=lambda group: -group[2])
    }
    for prefix, tasks, least in watched:
        name, limit, (test, _) = prefix + _DROP, f"under {least:g}, or noise", family[tasks]
        if not (pairs := [shown[task] for task in tasks & shown.keys()]):
            yield Check(name, None, limit, True)
            continue
        seen, note = PairedTest(pairs), None
        low, high = seen.interval()
        p_value = adjusted_p(test.p_drop, family.values()) if test.has_dropped(least) else None
        is_real = p_value is not None and p_value <= ALPHA
        if is_real or seen.has_dropped(least):
            note = (
                f"Success changed by {points(seen.change)} points on {counted(len(pairs), 'task')} "
                f"(95% interval {points(low, high)}). {_reading(p_value)}"
            )
        yield Check(name, 0 - seen.change, limit, not is_real, note, [0 - high, 0 - low], p_value)


def _reading(p_value: float | None) -> str:
    if p_value is None:
        return "The set-up errors could account for this."
    reading = "a significant drop" if p_value <= ALPHA else "within noise"
    return f"This is {reading} (p = {p_value:.2g}, allowing for all the groups tested)."


def _watched(
    runs: Sequence[Verdict], limits: Limits
) -> Iterator[tuple[str, Sequence[Verdict], float | None]]:
    """Each group with its `rollback_drop`. A kind has the stage's, unless it sets its own."""
    yield "", runs, limits.rollback_drop
    for grouping, field in GROUPINGS.items():
        inherited = limits.rollback_drop if grouping == "kinds" else None
        for name, members in sorted(grouped(runs, attrgetter(field)).items()):
            own = getattr(limits, grouping).get(name)
            is_set = own and "rollback_drop" in own.model_fields_set
            yield f"{grouping}.{name}.", members, own.rollback_drop if is_set else inherited


def _settled(runs: Sequence[Verdict], *, passed: bool) -> list[Verdict]:
    return [replace(v, setup_error=False, passed=passed) if v.setup_error else v for v in runs]
