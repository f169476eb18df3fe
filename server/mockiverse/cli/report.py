"""Metrics and verdicts, for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from mockiverse.cli.output import print_table, printable
from mockiverse.core.values import JsonObject
from mockiverse.scoring.comparison import finding, points, sentences
from mockiverse.scoring.spending import MEASURES, amount
from mockiverse.scoring.verdict import Verdict

_MOST_SHOWN = 10
_RATES = {
    "execution_success_rate": "Success",
    "last_turn_success_rate": "Last turn",
    "retrieval_recall": "Retrieval recall",
    "step_failure_rate": "Failed calls",
    "fault_recovery_rate": "Faults recovered from",
}
_BREAKDOWNS = ("label", "kind", "test", "domain", "hop_count", "policy", "tool_count")


def print_report(metrics: JsonObject, verdicts: Sequence[Verdict], path: Path) -> None:
    name = printable(metrics["labels"][0]) if len(metrics["labels"]) == 1 else "All runs"
    print(f"{name}: {metrics['passed_runs']:,} of {metrics['planned_runs']:,} runs passed.")
    counts = {
        "Unfinished": metrics["unfinished_runs"],
        "Set-up errors": metrics["setup_errors"],
        "Unreadable answers": metrics["unreadable_answers"],
        "Policy violations": metrics["policy_violations"],
        "Runs with side effects": metrics["side_effect_runs"],
        "Made-up tools": metrics["hallucinated_tool_count"],
        "Isolated runs": metrics["isolated_runs"],
    }
    print(" ".join(f"{what}: {count:,}." for what, count in counts.items()), end="\n\n")
    rates = [
        [title, *_rate(metrics[key], metrics["intervals"][key])]
        for key, title in _RATES.items()
        if metrics[key] is not None
    ]
    *_, (k, chance) = metrics["pass_k"].items()
    print_table(
        ["Measure", "Rate", "95% interval"],
        rates + [[f"pass^{k}", f"{chance:.1%}", ""]] * (k != "1"),
    )
    _print_spending(metrics["spending"])
    groups = [
        [by.replace("_", " "), group, found["runs"], *_rate(found["rate"], found["interval"])]
        for by in _BREAKDOWNS
        if 1 < len(metrics[f"by_{by}"]) <= 2 * _MOST_SHOWN
        for group, found in metrics[f"by_{by}"].items()
    ]
    if groups:
        print()
        print_table(["By", "Group", "Runs", "Success", "95% interval"], groups)
    _print_failures(metrics, [verdict for verdict in verdicts if not verdict.passed])
    if "comparison" in metrics:
        _print_comparison(metrics["comparison"])
    print(f"\nAll figures and verdicts are in {printable(path)}.")


def print_verdict(verdict: Verdict) -> None:
    outcome = "passed" if verdict.passed else f"failed ({verdict.failure_mode or 'set-up error'})"
    print(printable(f"{verdict.task_id} {outcome}: {verdict.run_id or 'no run'}"))
    if verdict.explanation:
        place = f"Step {verdict.first_failing_step}, {verdict.stage}. " if verdict.stage else ""
        print(f"  {place}{printable(verdict.explanation)}")


def _rate(value: float, interval: list[float]) -> list[str]:
    return [f"{value:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"]


def _print_spending(spending: JsonObject) -> None:
    figures = {"runs": "Runs", "mean": "Mean", "median": "Median", "p95": "p95", "total": "Total"}
    rows = [
        [MEASURES[name], *(amount(found[figure]) for figure in figures)]
        for name, found in spending.items()
    ]
    if rows:
        print()
        print_table(["Spent", *figures.values()], rows)


def _print_failures(metrics: JsonObject, failed: list[Verdict]) -> None:
    if not failed:
        return
    print()
    for title, key in (("Stages", "stages"), ("Failure modes", "failure_modes")):
        if metrics[key]:
            print(f"{title}: {', '.join(f'{name} {n:,}' for name, n in metrics[key].items())}.")
    print()
    for verdict in failed[:_MOST_SHOWN]:
        print_verdict(verdict)
    if len(failed) > _MOST_SHOWN:
        print(f"... and {len(failed) - _MOST_SHOWN:,} more.")


def _print_comparison(comparison: JsonObject) -> None:
    print(f"\nAgainst {printable(comparison['label'])}: ", end="")
    print(*map(printable, sentences(comparison)), sep="\n")
    if len(comparison["by_kind"]) > 1:
        rows = [
            [kind, d["shared_tasks"], points(d["change"]), points(*d["interval"]), finding(d)]
            for kind, d in comparison["by_kind"].items()
        ]
        print()
        print_table(
            ["Kind", "Tasks", "Points", "95% interval", "Finding, allowing for all kinds"], rows
        )
        print()
    for title, key in (("Fixed", "fixed"), ("Broke", "broke")):
        print(f"{title}: {printable(', '.join(comparison[key])) or 'none'}")
