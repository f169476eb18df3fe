"""What was fixed and what broke between two labels, with a run from each side to look at."""

from collections.abc import Callable, Sequence

from mockiverse.core.values import JsonObject
from mockiverse.scoring.comparison import compare
from mockiverse.scoring.metrics import grouped
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.records import Task

TaskFinder = Callable[[str], Task | None]


def changes(before: Sequence[Verdict], after: Sequence[Verdict], find: TaskFinder) -> JsonObject:
    comparison = compare(before, after)
    old, new = (grouped(s, lambda v: None if v.setup_error else v.task_id) for s in (before, after))
    for change, passes_now in (("fixed", True), ("broke", False)):
        comparison[change] = [
            {
                "task_id": task_id,
                "question": first_question(find(task_id)),
                "before": _side(old[task_id], passed=not passes_now),
                "after": _side(new[task_id], passed=passes_now),
            }
            for task_id in comparison[change]
        ]
    return comparison


def first_question(task: Task | None) -> str | None:
    return task.turns[0].question if task else None


def _side(verdicts: list[Verdict], *, passed: bool) -> JsonObject:
    example = next(verdict for verdict in verdicts if verdict.passed == passed)
    passes = sum(verdict.passed for verdict in verdicts)
    return {"runs": len(verdicts), "passed": passes, "example": example.as_json()}
