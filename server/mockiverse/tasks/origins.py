"""Tells which command made a task, since a command may replace only what it made itself.

A version 1 task does not record its origin. It counts as generated if its id is the hash of its
suite and questions with a seed below 200,000, or with the `--seed` now given. Any other stays, and
`generate` says so.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, get_args

from mockiverse.core.names import digest
from mockiverse.core.settings import IMPORTED_SUITE
from mockiverse.tasks.records import Task

Maker = Literal["generate", "queries", "vakra"]

_HASHED_ID = re.compile(r"\w+-[0-9a-f]{12}")
_VAKRA_ID = re.compile(r"vakra_\w+-[1-4]-.+")
_SEARCHED_SEEDS = range(200_000)


def with_origin(task: Task, suite: str, maker: Maker) -> Task:
    return task.model_copy(update={"origin": _origin(task, suite, maker)})


def makers_of(tasks: Sequence[Task], suite: str, seeds: Iterable[int] = ()) -> list[Maker | None]:
    """The command that made each task in one file, or None for a task that the user wrote.

    Version 1 has no `origin`, but its ids are hashes that can be recomputed from the file's seed.
    `seeds` are tried first, and then small integers. A task that matches none counts as the user's.
    """
    makers = [_evident_maker(task, suite) for task in tasks]
    unknown = [
        place
        for place, task in enumerate(tasks)
        if not (makers[place] or task.origin) and _HASHED_ID.fullmatch(task.id)
    ]
    seed = _find_seed([tasks[place] for place in unknown], suite, seeds)
    for place in unknown:
        if seed is not None and _has_id(tasks[place], f"{suite} {seed} {_asked(tasks[place])}"):
            makers[place] = "generate"
    return makers


def _origin(task: Task, suite: str, maker: Maker) -> str:
    """The maker and a checksum. Editing or copying a task makes it the user's own."""
    return f"{maker}:{digest(f'{suite} {task.digest()}', 8)}"


def _evident_maker(task: Task, suite: str) -> Maker | None:
    if task.origin:
        named = (maker for maker in get_args(Maker) if task.origin.startswith(maker))
        return next((m for m in named if task.origin == _origin(task, suite, m)), None)
    turn, toolsets = task.turns[0], "+".join(task.toolsets)
    if suite == IMPORTED_SUITE and _has_id(task, f"{suite} {toolsets} {turn.question} {turn.sql}"):
        return "queries"
    return "vakra" if _VAKRA_ID.fullmatch(task.id) else None


def _find_seed(tasks: list[Task], suite: str, seeds: Iterable[int]) -> int | None:
    """Find the seed of a version 1 file. All its tasks share one, so only two are tested."""
    tasks = [task for task in tasks if task.turns[0].sql] or tasks
    if not tasks:
        return None
    probes = [(task, _asked(task)) for task in (tasks[0], tasks[len(tasks) // 2])]
    for seed in chain(seeds, _SEARCHED_SEEDS):
        for task, asked in probes:
            if _has_id(task, f"{suite} {seed} {asked}"):
                return seed
    return None


def _asked(task: Task) -> str:
    return f"{task.toolsets} " + "\n".join(turn.question for turn in task.turns)


def _has_id(task: Task, identity: str) -> bool:
    return task.id == f"{task.domain}-{digest(identity, 12)}"
