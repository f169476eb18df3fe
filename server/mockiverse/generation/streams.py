"""Draws tasks of one kind, until so many drafts in a row are rejected that none seems left."""

from collections.abc import Callable, Iterator
from itertools import count

from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.context import RejectedDraftError
from mockiverse.generation.verify import WrongTaskError
from mockiverse.tasks.records import Task

_MOST_FAILURES_IN_A_ROW = 200


def task_stream(
    seed: str, draw: Callable[[Draws], Task], *also_rejected: type[Exception]
) -> Iterator[Task]:
    """Each attempt has random numbers of its own, so that a rejected one changes no other."""
    rejections: tuple[type[Exception], ...] = (RejectedDraftError, WrongTaskError, *also_rejected)
    failures = 0
    for attempt in count():
        try:
            task = draw(Draws(f"{seed} {attempt}", {}))
        except rejections:
            failures += 1
            if failures == _MOST_FAILURES_IN_A_ROW:
                return
        else:
            failures = 0
            yield task
