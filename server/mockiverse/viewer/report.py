"""`score --html`: the viewer's charts and failures as one file, with no script."""

from collections.abc import Sequence

from mockiverse.core.values import JsonObject
from mockiverse.scoring.metrics import failure_shares
from mockiverse.scoring.scorer import Scorer
from mockiverse.scoring.verdict import Verdict
from mockiverse.viewer.label_changes import changes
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
    return render(
        "report",
        metrics=metrics,
        failures=failure_shares(verdicts),
        comparison=before and changes(before, verdicts),
        failed=failed,
        most=_LISTED_A_MODE,
        traces={v.run_id: RunView(scorer, v.run_id).as_json() for v in traced if v.run_id},
    ).encode()
