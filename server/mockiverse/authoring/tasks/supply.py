"""Gives a run its tasks, generating what it needs of the default suite if there is none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.settings import DEFAULT_SUITE, TASKS_PER_DOMAIN
from mockiverse.core.threads import in_a_thread
from mockiverse.core.values import show
from mockiverse.tasks.records import KINDS, Task
from mockiverse.tasks.selection import BLOCK, Selection, deal, foresee
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogues

Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
"""Does what `map` does, perhaps in other processes."""


def _one_by_one(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterable[Any]:
    # The verifier runs an event loop, and the caller's thread may have one already.
    return (in_a_thread(partial(work, job)).result() for job in jobs)


def supply(
    catalogues: Catalogues, selection: Selection, spread: Spread = _one_by_one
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
            if suite == DEFAULT_SUITE and name in catalogues.registry.names():
                advice = f"`mockiverse tasks generate --domain {name}` adds it."
            raise ToolError(
                "unknown_domain", f"The suite {suite} has no domain {show(name)}. {advice}"
            )
        domains, growth = set(selection.domains or known), _Growth(catalogues, spread)
        if grows:
            growth.meet(foresee(selection, domains))

        def tasks_of(domain: str, needs_all: bool) -> list[Task]:
            if grows:
                growth.meet({domain: needs_all})
            return suites.of_domain(suite, domain)

        chosen = deal(selection, domains, tasks_of)
    if not chosen:
        raise ToolError(
            "unknown_task", f"The suite {suite} has no such tasks. `tasks generate` makes some."
        )
    return chosen


class _Growth:
    """A seed draws the same tasks in the same order, so more of them lose none of the first."""

    def __init__(self, catalogues: Catalogues, spread: Spread) -> None:
        self._settings, self._spread = catalogues.settings, spread
        self._suites = Suites(catalogues.home)
        self._tried: set[tuple[str, bool]] = set()

    def meet(self, needs: Mapping[str, bool]) -> None:
        """Generate each domain's first block, or all of its tasks, where they are lacking."""
        lacking = [need for need in needs.items() if need not in self._tried and self._lacks(*need)]
        if not lacking:
            return
        # Imported here, since a server holds `supply` from its start and seldom needs these.
        from mockiverse.authoring.tasks.generate import Order, generate_alone

        self._tried.update(lacking)
        jobs = [
            (domain, Order(DEFAULT_SUITE, 0, TASKS_PER_DOMAIN if needs_all else BLOCK))
            for domain, needs_all in lacking
        ]
        mark = self._suites.growth_mark(DEFAULT_SUITE)
        for domain, tasks in self._spread(partial(generate_alone, self._settings), jobs):
            if tasks:
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
                self._suites.write(DEFAULT_SUITE, domain, tasks)

    def _lacks(self, domain: str, needs_all: bool) -> bool:
        count = len(self._suites.of_domain(DEFAULT_SUITE, domain))
        return not count or (needs_all and count == BLOCK)
