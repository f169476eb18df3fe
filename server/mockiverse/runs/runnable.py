"""Finds the task that an id stands for, and refuses one that cannot be run fairly."""

from mockiverse.core.errors import ToolError
from mockiverse.core.names import listing
from mockiverse.runs.staleness import DATA_CHANGED, why_stale
from mockiverse.tasks.records import Task
from mockiverse.tasks.suites import Copy, Suites
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues


def runnable_task(catalogues: Catalogues, task_id: str) -> tuple[Task, Catalogue]:
    """The task, and the catalogue that it was found to fit."""
    suites = Suites(catalogues.home)
    copies = suites.copies(task_id)
    if any(_asks(copy.task) != _asks(copies[0].task) for copy in copies):
        raise _ambiguous(copies)
    catalogue = catalogues.latest(copies[0].task.domain)
    reasons = [why_stale(catalogue, copy.task, catalogues.settings) for copy in copies]
    fitting = [copy for copy, reason in zip(copies, reasons, strict=True) if reason is None]
    if not fitting:
        # An agent may read this, so it names no tool, column or value.
        changed = "rows or documents" if reasons[0] == DATA_CHANGED else "tools, columns or topic"
        raise ToolError(
            "stale_task",
            f"This task does not fit the {changed} of {catalogue.domain.name}, which may have "
            f"changed since it was made. {how_to_renew(suites, copies[0])}",
        )
    if any(_expects(copy.task) != _expects(fitting[0].task) for copy in fitting):
        raise _ambiguous(fitting)
    return fitting[0].task, catalogue


def how_to_renew(suites: Suites, copy: Copy) -> str:
    if copy.path is None:
        return "It has been replaced in its suite, so run that suite under a new label."
    domain, suite, maker = copy.task.domain, copy.path.parent.name, suites.maker_of(copy)
    if maker == "generate" and suites.growth_mark(suite).exists():
        return "`mockiverse run` renews such tasks when it next starts a label."
    advice = {
        "generate": f"run `mockiverse tasks generate --domain {domain} --suite {suite}` again, "
        "with the options that made it",
        "queries": f"run `mockiverse add {domain} SOURCE --refresh --queries FILE` again",
        "vakra": "run `mockiverse vakra import` with --tasks again",
        None: f"run `mockiverse tasks add FILE --domain {domain} --suite {suite}` again; or, if "
        f"you wrote the task, correct or delete its line in {_place(copy)}",
    }
    return f"Undo the change, or {advice[maker]}."


def _asks(task: Task) -> object:
    return task.domain, task.toolsets, task.instructions, [turn.question for turn in task.turns]


def _expects(task: Task) -> object:
    return task.policy, [(t.expect, t.answer, t.ordered, t.changes, t.checks) for t in task.turns]


def _ambiguous(copies: list[Copy]) -> ToolError:
    return ToolError(
        "unknown_task",
        f"{listing(list(map(_place, copies)))} have different tasks with the id "
        f"{copies[0].task.id}. Give each its own id.",
    )


def _place(copy: Copy) -> str:
    return "/".join(copy.path.parts[-3:]) if copy.path else "the retired tasks"
