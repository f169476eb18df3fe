"""Compares two sets of verdicts, task by task."""

from collections.abc import Iterable, Sequence

from mockiverse.core.names import counted
from mockiverse.core.values import JsonObject
from mockiverse.scoring.metrics import grouped, passes_by_task
from mockiverse.scoring.significance import ALPHA, Pair, PairedTest, adjusted_p
from mockiverse.scoring.spending import MEASURES, amount, spending_change
from mockiverse.scoring.verdict import Verdict

_FEWEST_CHANGES = 6  # five tasks all move the same way by chance one time in sixteen
_NOTHING_SHARED = {
    "shared_tasks": 0,
    "change": None,
    "interval": None,
    "p_value": None,
    "significant": False,
}


def compare(before: Sequence[Verdict], after: Sequence[Verdict]) -> JsonObject:
    """The change in success, whether it is more than noise, and the tasks that rose and fell.

    - `label` is the earlier label. `shared_tasks` were compared, and only one side has
      `other_tasks`. `setup_errors` counts the runs that were left out.
    - `change` is the mean change in a task's success rate, from -1 to 1, with its 95% `interval`.
      Both are null if no task is shared.
    - `p_value` is two-sided, and `significant` means that it is at most 0.05.
    - `by_kind` has the same for each kind. Its p-values allow for the number of kinds, and its
      intervals do not.
    - `spending` has a run's mean tokens, latency and cost on the shared tasks, `before` and
      `after`.
    - `fixed` and `broke` list the tasks that pass more often and less often.
    """
    pairs = pair_up(before, after)
    whole = PairedTest(list(pairs.values())) if pairs else None
    kinds = grouped(after, lambda v: v.kind if v.task_id in pairs and not v.setup_error else None)
    tests = {
        kind: PairedTest([pairs[task] for task in passes_by_task(runs)])
        for kind, runs in sorted(kinds.items())
    }
    old, new = (
        [v for v in side if v.task_id in pairs and not v.setup_error] for side in (before, after)
    )
    return {
        "label": before[0].label,
        **(_difference(whole, [whole]) if whole else _NOTHING_SHARED),
        "other_tasks": len({v.task_id for v in before} ^ {v.task_id for v in after}),
        "setup_errors": sum(verdict.setup_error for verdict in (*before, *after)),
        "by_kind": {kind: _difference(test, tests.values()) for kind, test in tests.items()},
        "spending": spending_change(old, new),
        "fixed": [task for task, pair in pairs.items() if pair.change > 0],
        "broke": [task for task, pair in pairs.items() if pair.change < 0],
    }


def pair_up(before: Iterable[Verdict], after: Iterable[Verdict]) -> dict[str, Pair]:
    """The tasks that both have. A set-up error says nothing of the agent, and is left out."""
    old, new = (passes_by_task(v for v in side if not v.setup_error) for side in (before, after))
    return {
        task: Pair(sum(old[task]), len(old[task]), sum(new[task]), len(new[task]))
        for task in sorted(old.keys() & new.keys())
    }


def _difference(test: PairedTest, family: Iterable[PairedTest]) -> JsonObject:
    """A test's result, with its p-value adjusted for the multiple comparisons in `family`."""
    one_sided = adjusted_p(test.p_value / 2, ((member, 0) for member in family))
    p_value = min(max(2 * one_sided, test.p_value), 1.0)
    return {
        "shared_tasks": test.tasks,
        "change": test.change,
        "interval": test.interval(),
        "p_value": p_value,
        "significant": p_value <= ALPHA,
    }


def points(*changes: float) -> str:
    """`-7.3`, or for an interval `-15.2 to +0.6`."""
    return " to ".join(f"{100 * change:+z.1f}" for change in changes)


def finding(difference: JsonObject) -> str:
    if not difference["significant"]:
        return "within noise"
    return f"a significant {'drop' if difference['change'] < 0 else 'rise'}"


def sentences(comparison: JsonObject) -> list[str]:
    """What the terminal, the viewer and the report say of a comparison."""
    lines = ["They share no task that can be compared."]
    if comparison["shared_tasks"]:
        lines = [
            f"{points(comparison['change'])} points on "
            f"{counted(comparison['shared_tasks'], 'shared task')} "
            f"(95% interval {points(*comparison['interval'])}). This is {finding(comparison)}."
        ]
    if 0 < len(comparison["fixed"]) + len(comparison["broke"]) < _FEWEST_CHANGES:
        lines.append(f"It takes {_FEWEST_CHANGES} changed tasks to tell a change from noise.")
    if len(comparison["by_kind"]) > 1:
        lines += [
            f"The kind {kind} has {finding(difference)}, of {points(difference['change'])} points."
            for kind, difference in comparison["by_kind"].items()
            if difference["significant"]
        ]
    lines += [
        f"{MEASURES[name]}: from {amount(mean['before'])} to {amount(mean['after'])} a run."
        for name, mean in comparison["spending"].items()
    ]
    if others := comparison["other_tasks"]:
        lines.append(f"Left out, since only one of the two has them: {counted(others, 'task')}.")
    if errors := comparison["setup_errors"]:
        lines.append(f"Left out as set-up errors: {counted(errors, 'run')}.")
    return lines
