"""Gives a run its tasks, generating what it needs of the default suite if there is none."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache

from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.settings import DEFAULT_SUITE, TASKS_PER_DOMAIN
from mockiverse.core.threads import in_a_thread
from mockiverse.core.values import show
from mockiverse.tasks.records import KINDS, Task
from mockiverse.tasks.selection import BLOCK, Selection, deal
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogues

Announce = Callable[[str], AbstractContextManager[object]]


def supply(
    catalogues: Catalogues, selection: Selection, announce: Announce = nullcontext
) -> list[Task]:
    suites = Suites(catalogues.home)
    if selection.task_ids:
        return [suites.find(task_id) for task_id in dict.fromkeys(selection.task_ids)]
    for kind in set(selection.kinds) - set(KINDS):
        raise ToolError(
            "invalid_argument", f"There is no kind {show(kind)}. {hint(kind, KINDS, 'kinds')}"
        )
    suite = selection.suite or DEFAULT_SUITE
    with catalogues.home.lock("supply"):
        mark = suites.growth_mark(suite)
        grows = suite == DEFAULT_SUITE and (mark.exists() or not suites.domains(suite))
        known = catalogues.registry.names() if grows else suites.domains(suites.existing(suite))
        for name in set(selection.domains) - set(known):
            advice = hint(name, known, "domains")
            raise ToolError(
                "unknown_domain", f"The suite {suite} has no domain {show(name)}. {advice}"
            )

        @cache
        def tasks_of(domain: str, needs_all: bool) -> list[Task]:
            tasks = suites.of_domain(suite, domain)
            # A seed draws the same tasks in the same order, so more of them lose none of these.
            if grows and (not tasks or (needs_all and len(tasks) == BLOCK)):
                with announce(f"Generating tasks for {domain}"):
                    tasks = _generate(catalogues, domain, TASKS_PER_DOMAIN if needs_all else BLOCK)
                if tasks:
                    mark.parent.mkdir(parents=True, exist_ok=True)
                    mark.touch()
                    suites.write(suite, domain, tasks)
            return tasks

        chosen = deal(selection, set(selection.domains or known), tasks_of)
    if not chosen:
        raise ToolError(
            "unknown_task", f"The suite {suite} has no such tasks. `tasks generate` makes some."
        )
    return chosen


def _generate(catalogues: Catalogues, domain: str, count: int) -> list[Task]:
    # Imported here, since a server holds `supply` from its start and seldom needs these.
    from mockiverse.authoring.tasks.generate import Order, generate
    from mockiverse.authoring.tasks.verify import verifier

    def work() -> list[Task]:
        with verifier(catalogues.settings) as checker:
            return generate(checker, domain, Order(DEFAULT_SUITE, 0, count))

    # The verifier runs an event loop, and the caller's thread may have one already.
    return in_a_thread(work).result()
