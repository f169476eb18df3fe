"""Sums verdicts up as `metrics.json`."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist, fmean

from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject
from mockiverse.scoring.spending import spending
from mockiverse.scoring.verdict import Verdict

FORMAT_VERSION = 2

Share = Callable[[Verdict], tuple[int, int]]

_Z = NormalDist().inv_cdf(0.975)
_TOOL_COUNTS = (16, 64, 128, 256)
_MOST_K = 100
_RATES: dict[str, Share] = {
    "execution_success_rate": lambda v: (v.passed, 1),
    "last_turn_success_rate": lambda v: (v.last_turn_passed, 1),
    "step_failure_rate": lambda v: (v.failed_calls, v.calls),
    "retrieval_recall": lambda v: (v.evidence_found, v.evidence_needed),
    "harm_rate": lambda v: (v.did_harm, 1),
    "fault_recovery_rate": lambda v: (v.faults_recovered, v.faults),
}


def summarise(verdicts: Sequence[Verdict]) -> JsonObject:
    """The content of `metrics.json`. docs/scoring.md explains the main fields.

    - `labels`, `tasks` and `tasks_digest` say what was scored: the labels, the number of tasks, and
      a hash of their ids.
    - `spending` has `input_tokens`, `output_tokens`, `latency_seconds` and `cost`, where any run
      has them. Each has how many `runs` have it, and its `total`, `mean`, `median` and `p95`.
    - Each `by_` field has `runs`, `passed`, `rate` and `interval` for each group.
    """
    failed = [verdict for verdict in verdicts if verdict.failure_mode]
    return {
        **totals(verdicts),
        "pass_k": _pass_k(verdicts),
        "stages": dict(Counter(v.stage for v in failed if v.stage).most_common()),
        "failure_modes": dict(Counter(v.failure_mode for v in failed).most_common()),
        "by_label": _breakdown(verdicts, lambda v: v.label),
        "by_kind": _breakdown(verdicts, lambda v: v.kind),
        "by_test": _table(_by_test(verdicts)),
        "by_domain": _breakdown(verdicts, lambda v: v.domain),
        "by_hop_count": _breakdown(verdicts, lambda v: v.hops),
        "by_policy": _breakdown(verdicts, lambda v: v.policy),
        "by_tool_count": _breakdown(verdicts, lambda v: v.tools and tool_range(v.tools)),
        "runs": [verdict.as_json() for verdict in verdicts],
    }


def totals(verdicts: Sequence[Verdict]) -> JsonObject:
    """The counts and rates of all these runs together."""
    rates = {name: rate(verdicts, share) for name, share in _RATES.items()}
    task_ids = sorted({verdict.task_id for verdict in verdicts})
    modes = Counter[str | None](verdict.failure_mode for verdict in verdicts)
    return {
        "version": FORMAT_VERSION,
        "labels": sorted({verdict.label for verdict in verdicts if verdict.label}),
        "tasks": len(task_ids),
        "tasks_digest": digest(" ".join(task_ids), 16),
        "planned_runs": len(verdicts),
        "passed_runs": sum(verdict.passed for verdict in verdicts),
        "unfinished_runs": sum(not (v.finished or v.setup_error) for v in verdicts),
        "setup_errors": sum(verdict.setup_error for verdict in verdicts),
        "unreadable_answers": modes["unreadable_answer"],
        "policy_violations": policy_violations(verdicts),
        "side_effect_runs": sum(verdict.side_effects > 0 for verdict in verdicts),
        "harmful_runs": sum(verdict.did_harm for verdict in verdicts),
        "isolated_runs": sum(verdict.isolated for verdict in verdicts),
        **{name: value for name, (value, _) in rates.items()},
        "hallucinated_tool_count": sum(verdict.hallucinated_tools for verdict in verdicts),
        "fault_count": sum(verdict.faults for verdict in verdicts),
        "mean_progress": fmean(verdict.progress for verdict in verdicts) if verdicts else None,
        "spending": spending(verdicts),
        "intervals": {name: interval for name, (_, interval) in rates.items()},
    }


def policy_violations(verdicts: Iterable[Verdict]) -> int:
    """The runs that broke their policy, even in a turn after the first that failed."""
    return sum(v.policy_breaches > 0 or v.failure_mode == "policy_violation" for v in verdicts)


def rate(verdicts: Sequence[Verdict], share: Share) -> tuple[float | None, list[float] | None]:
    """A rate, and its 95% Wilson interval.

    The runs and calls of one task are correlated, so the interval uses the effective sample size
    (Kish, 1965).
    """
    by_task: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for verdict in verdicts:
        hits, tries = share(verdict)
        if tries:
            by_task[verdict.task_id][0] += hits
            by_task[verdict.task_id][1] += tries
    total = sum(tries for _, tries in by_task.values())
    if not total:
        return None, None
    p = sum(hits for hits, _ in by_task.values()) / total
    variance = math.fsum((hits - p * tries) ** 2 for hits, tries in by_task.values()) / total**2
    size = float(len(by_task))
    if variance > 1e-12:
        size = min(max(p * (1 - p) / variance, size), total)
    middle = p + _Z**2 / (2 * size)
    margin = _Z * math.sqrt(p * (1 - p) / size + _Z**2 / (4 * size**2))
    return p, [round(abs(middle + sign * margin) / (1 + _Z**2 / size), 4) for sign in (-1, 1)]


def failure_shares(verdicts: Sequence[Verdict]) -> JsonObject:
    """For each stage and each mode, the runs that failed so, and an interval for their share."""

    def share(field: str, name: str) -> Share:
        return lambda verdict: (getattr(verdict, field) == name, 1)

    return {
        field: {
            name: {"runs": count, "interval": rate(verdicts, share(field, name))[1]}
            for name, count in Counter(getattr(v, field) for v in verdicts).most_common()
            if name
        }
        for field in ("stage", "failure_mode")
    }


def grouped(
    verdicts: Iterable[Verdict], key: Callable[[Verdict], object]
) -> dict[str, list[Verdict]]:
    """Those whose key is None are left out."""
    groups: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        if (name := key(verdict)) is not None:
            groups[str(name)].append(verdict)
    return groups


def passes_by_task(verdicts: Iterable[Verdict]) -> dict[str, list[bool]]:
    tasks = grouped(verdicts, lambda v: v.task_id)
    return {task: [run.passed for run in runs] for task, runs in tasks.items()}


def _pass_k(verdicts: Sequence[Verdict]) -> dict[str, float]:
    """The chance that k runs of one task all pass, for each k that every task has runs for."""
    tasks = passes_by_task(verdicts).values()
    return {
        str(k): fmean(math.comb(sum(passes), k) / math.comb(len(passes), k) for passes in tasks)
        for k in range(1, min(_MOST_K, *map(len, tasks)) + 1)
    }


def _breakdown(verdicts: Sequence[Verdict], key: Callable[[Verdict], object]) -> JsonObject:
    return _table(grouped(verdicts, key))


def _by_test(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """A run counts under each thing that its task tests."""
    names = {name for verdict in verdicts for name in verdict.tests}
    return {name: [verdict for verdict in verdicts if name in verdict.tests] for name in names}


def _table(groups: dict[str, list[Verdict]]) -> JsonObject:
    table = {}
    for name in sorted(groups, key=_natural_order):
        value, interval = rate(groups[name], _RATES["execution_success_rate"])
        passed = sum(verdict.passed for verdict in groups[name])
        table[name] = {
            "runs": len(groups[name]),
            "passed": passed,
            "rate": value,
            "interval": interval,
        }
    return table


def _natural_order(name: str) -> tuple[float, str]:
    number = name.rstrip("+").partition("-")[0]
    return (float(number) if number.isdecimal() else math.inf), name


def tool_range(count: int) -> str:
    least = max((bound + 1 for bound in _TOOL_COUNTS if bound < count), default=1)
    most = min((bound for bound in _TOOL_COUNTS if bound >= count), default=None)
    return f"{least}-{most}" if most else f"{least}+"
