"""Selects a run's tasks. A built-in suite is generated on demand until the user writes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple

from mockiverse.core.errors import MockiverseError, ToolError
from mockiverse.core.names import hint
from mockiverse.core.settings import BUILT_IN_SUITES, DEFAULT_SUITE, Settings
from mockiverse.core.threads import in_a_thread
from mockiverse.core.values import show
from mockiverse.runs.runnable import runnable_task
from mockiverse.runs.staleness import is_known_to_fit, note_verified, why_stale
from mockiverse.tasks.records import ALL_KINDS, Task
from mockiverse.tasks.selection import BLOCK, Selection, deal, foresee
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues

if TYPE_CHECKING:
    from mockiverse.generation.request import GenerationRequest

ParallelMap = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
"""Like `map`, but it may use other processes."""


def _serial_map(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterable[Any]:
    # The verifier runs an event loop, and the caller's thread may have one already.
    return (in_a_thread(partial(work, job)).result() for job in jobs)


def supply(
    catalogues: Catalogues, selection: Selection, spread: ParallelMap = _serial_map
) -> list[Task]:
    """The selected tasks. Missing or stale tasks of a built-in suite are generated first."""
    suites = Suites(catalogues.home)
    if selection.task_ids:
        return served_tasks(catalogues, dict.fromkeys(selection.task_ids))
    for kind in set(selection.kinds) - set(ALL_KINDS):
        raise ToolError(
            "invalid_argument", f"There is no kind {show(kind)}. {hint(kind, ALL_KINDS, 'kinds')}"
        )
    suite = selection.suite or DEFAULT_SUITE
    with catalogues.home.lock("task-supply"):
        mark = suites.growth_mark(suite)
        grows = suite in BUILT_IN_SUITES and (mark.exists() or not suites.domains(suite))
        known = catalogues.registry.names() if grows else suites.domains(suites.existing(suite))
        for name in set(selection.domains) - set(known):
            advice = hint(name, known, "domains")
            if suite in BUILT_IN_SUITES and name in catalogues.registry.names():
                option = f" --suite {suite}" * (suite != DEFAULT_SUITE)
                advice = f"`mockiverse tasks generate --domain {name}{option}` adds it."
            raise ToolError(
                "unknown_domain", f"The suite {suite} has no domain {show(name)}. {advice}"
            )
        domains, updater = set(selection.domains or known), _SuiteUpdater(catalogues, suite, spread)
        if grows:
            updater.ensure(foresee(selection, domains))

        def tasks_of(domain: str, needs_all: bool) -> list[Task]:
            if grows:
                updater.ensure({domain: needs_all})
            return suites.of_domain(suite, domain)

        chosen = deal(selection, domains, tasks_of)
    if not chosen:
        raise ToolError(
            "unknown_task", f"The suite {suite} has no such tasks. `tasks generate` makes some."
        )
    return chosen if grows else served_tasks(catalogues, (task.id for task in chosen))


def served_tasks(catalogues: Catalogues, task_ids: Iterable[str]) -> list[Task]:
    """The copy of each task that a server will use. The server reports any that it refuses."""
    suites, tasks = Suites(catalogues.home), []
    for task_id in task_ids:
        first, *others = suites.copies(task_id)
        task = first.task
        if others:
            with suppress(MockiverseError):
                task, _ = runnable_task(catalogues, task_id)
        tasks.append(task)
    return tasks


class _SuiteUpdater:
    """Keeps a built-in suite as large as runs need it, and free of stale tasks."""

    def __init__(self, catalogues: Catalogues, suite: str, spread: ParallelMap) -> None:
        self._catalogues, self._suite, self._spread = catalogues, suite, spread
        self._suites = Suites(catalogues.home)
        self._ensured: set[tuple[str, bool]] = set()

    def ensure(self, needs: Mapping[str, bool]) -> None:
        """Generate each domain's first block of tasks or, where `needs` is true, all of them."""
        new = [need for need in needs.items() if need not in self._ensured]
        self._ensured.update(new)
        jobs = [job for job in starmap(self._job, new) if job]
        if not jobs:
            return
        mark = self._suites.growth_mark(self._suite)
        work = partial(_renew, self._catalogues.settings)
        for job, tasks in zip(jobs, self._spread(work, jobs), strict=True):
            if tasks != job.tasks:
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
                self._suites.replace(self._suite, job.domain, "generate", tasks)

    def _job(self, domain: str, needs_all: bool) -> "_Job | None":
        tasks = self._suites.made_by("generate", self._suite, domain)
        is_whole = len(tasks) > BLOCK
        size = BUILT_IN_SUITES[self._suite] if needs_all or is_whole else BLOCK
        if not tasks or (needs_all and not is_whole):
            return _Job(self._suite, domain, tasks, size, grows=True)
        catalogue, settings = self._catalogues.latest(domain), self._catalogues.settings
        if all(is_known_to_fit(catalogue, task, settings) for task in tasks):
            return None
        return _Job(self._suite, domain, tasks, size, grows=False)


class _Job(NamedTuple):
    suite: str
    domain: str
    tasks: list[Task]
    size: int
    grows: bool


def _renew(settings: Settings, job: _Job) -> list[Task]:
    """The tasks that still fit, so that their runs stay comparable, and new ones for the rest."""
    catalogue = Catalogues(settings).get(job.domain)
    kept = [task for task in job.tasks if why_stale(catalogue, task, settings) is None]
    if len(kept) == len(job.tasks) and not job.grows:
        return kept
    # Imported here, since a server imports this module at start-up and seldom generates tasks.
    from mockiverse.generation.request import GenerationRequest

    _, drawn = generate_checked(
        settings, (job.domain, GenerationRequest.for_suite(job.suite, 0, job.size))
    )
    return _fill_up(kept, drawn, job.size)


def generate_checked(
    settings: Settings, job: tuple[str, "GenerationRequest"], on_task: Callable[[], object] = object
) -> tuple[str, list[Task]]:
    """Generate a domain's tasks, and cache that they fit it, so that no run replays them again.

    `on_task` is called as each task is made.
    """
    from mockiverse.generation.generate import generate_alone

    catalogues = Catalogues(settings)
    catalogues.get(job[0]).content()  # which may build the domain, and so change its files
    catalogue = catalogues.latest(job[0])
    domain, tasks = generate_alone(settings, job, on_task)
    if catalogues.latest(domain) is catalogue:
        for task in tasks:
            note_verified(catalogue, task, settings)
    return domain, tasks


def _fill_up(kept: list[Task], drawn: list[Task], size: int) -> list[Task]:
    """Add tasks from `drawn` until each kind has its share, skipping rewordings of kept ones."""
    ids, problems = {task.id for task in kept}, set(map(_problem, kept))
    room = Counter(task.kind for task in drawn) - Counter(task.kind for task in kept)
    tasks = list(kept)
    for task in drawn:
        is_new = task.id not in ids and _problem(task) not in problems
        if is_new and room[task.kind] and len(tasks) < size:
            room[task.kind] -= 1
            tasks.append(task)
    return sorted(tasks, key=lambda task: ALL_KINDS.index(task.kind))


def _problem(task: Task) -> str:
    """A key that is equal for two wordings of a question, and for a chain in SLOT and SEL."""
    return repr([task.kind, *((turn.sql or turn.question, turn.answer) for turn in task.turns)])
