"""Chooses tasks deterministically, spread over the kinds. A small selection uses few domains."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, zip_longest

from mockiverse.core.names import digest
from mockiverse.tasks.records import ALL_KINDS, KINDS, Task

BLOCK = len(KINDS)


@dataclass(frozen=True)
class Selection:
    """The filters and the limit that choose which tasks to run."""

    suite: str | None = None
    task_ids: Sequence[str] = ()
    domains: Sequence[str] = ()
    kinds: Sequence[str] = ()
    limit: int | None = None


def deal(
    selection: Selection, domains: Iterable[str], tasks_of: Callable[[str, bool], list[Task]]
) -> list[Task]:
    """Take a block from each domain in turn, so that a larger limit only adds tasks.

    `tasks_of` is asked about a domain only when its turn comes. It is told whether all of that
    domain's tasks are needed, or only the first block.
    """
    waiting = _in_order(domains)

    def dealt() -> Iterator[Task]:
        for start in count(0, BLOCK):
            needs_all = bool(start or selection.kinds or selection.limit is None)
            for domain in list(waiting):
                tasks = _by_turns(tasks_of(domain, needs_all), selection.kinds or ALL_KINDS)
                yield from tasks[start : start + BLOCK]
                if len(tasks) < start + BLOCK:
                    waiting.remove(domain)
            if not waiting:
                return

    return list(islice(dealt(), selection.limit))


def foresee(selection: Selection, domains: Iterable[str]) -> dict[str, bool]:
    """Predict the calls that `deal` makes to `tasks_of`, assuming that each has enough tasks."""
    waiting = _in_order(domains)
    blocks = 2 * len(waiting) if selection.limit is None else math.ceil(selection.limit / BLOCK)
    return {
        domain: bool(selection.kinds) or place + len(waiting) < blocks
        for place, domain in enumerate(waiting[:blocks])
    }


def _in_order(domains: Iterable[str]) -> list[str]:
    """Order by hash, since ordering by name would put similar domains together."""
    return sorted(domains, key=lambda name: digest(name, 16))


def _by_turns(tasks: list[Task], kinds: Sequence[str]) -> list[Task]:
    piles = [[task for task in tasks if task.kind == kind] for kind in ALL_KINDS if kind in kinds]
    return [task for turn in zip_longest(*piles) for task in turn if task]
