"""`score --html`: the viewer's charts and failures as one file, with no script."""

from collections.abc import Sequence
from functools import cache

from mockiverse.core.values import JsonObject
from mockiverse.scoring.metrics import failure_shares, grouped
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.viewer.label_changes import changes, first_question
from mockiverse.viewer.rendering import render
from mockiverse.viewer.runs import RunView

_TRACED_A_MODE = 10
_LISTED_A_MODE = 500


def html_report(
    scorer: Scorer,
    metrics: JsonObject,
    verdicts: Sequence[Verdict],
    before: Sequence[Verdict] | None = None,
) -> bytes:
    failed: dict[str, list[Verdict]] = {mode: [] for mode in metrics["failure_modes"]}
    for verdict in verdicts:
        if not verdict.passed:
            failed.setdefault(verdict.failure_mode or "setup_error", []).append(verdict)
    traced = [v for runs in failed.values() for v in runs[:_TRACED_A_MODE]]
    find_task = cache(scorer.task)
    return render(
        "report",
        metrics=metrics,
        failures=failure_shares(verdicts),
        comparison=before and changes(before, verdicts, find_task),
        labels=_describe_labels(scorer, verdicts),
        question_of=lambda task_id: first_question(find_task(task_id)),
        failed=failed,
        most=_LISTED_A_MODE,
        traces={v.run_id: RunView(scorer, v.run_id).as_json() for v in traced if v.run_id},
    ).encode()


def _describe_labels(scorer: Scorer, verdicts: Sequence[Verdict]) -> list[JsonObject]:
    """For each label: which agents made its runs, and when."""
    described = []
    for label, group in grouped(verdicts, lambda v: v.label or "").items():
        runs = (scorer.archive.run(v.run_id, range(0)).run for v in group if v.run_id)
        made = [(run.created_ms, run.metadata.get("agent")) for run in runs]
        agents = sorted({str(agent) for _, agent in made if agent})
        described.append({"label": label, "agents": agents, "times": sorted(t for t, _ in made)})
    return described
