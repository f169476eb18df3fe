"""Assigns each problem to `train` or to `test` by its gold calls, whatever the seed or wording.

A turn's first call decides, or a chain's filters. For an action task, its action and its subject
decide, or its group of rows, or its case.
"""

from collections.abc import Sequence

from mockiverse.core.names import digest
from mockiverse.generation.context import Split, require
from mockiverse.tasks.records import GoldCall, TaskTurn


def require_split(split: Split | None, calls: Sequence[GoldCall]) -> None:
    """`calls` are those of one turn, or the first of them if it is made of hops."""
    if split:
        require(is_in_split(split, _problem(calls)), "it belongs to the other split")


def is_in_split(split: Split | None, problem: object) -> bool:
    return not split or split == ("train" if _number(problem) % 2 else "test")


def split_of_domain(name: str) -> Split:
    """One domain in five is held out. It depends on the name alone, so every home agrees."""
    return "train" if _number(name) % 5 else "test"


def problem_and_answer(turn: TaskTurn) -> object:
    """The same for turns that differ only in their wording, or in the order of their calls."""
    calls = [*turn.gold, *turn.forbidden]
    parts = [calls] if calls[0].tool == "get_data" else [[call] for call in calls]
    return sorted(repr(_problem(part)) for part in parts), turn.answer


def _number(thing: object) -> int:
    return int(digest(repr(thing), 8), 16)


def _problem(calls: Sequence[GoldCall]) -> object:
    """Equal calls give equal problems. So do close variants, such as a top three and a top five."""
    first = calls[0]
    if first.evidence:
        return first.evidence.doc_id
    if first.tool != "get_data":
        return first.tool, sorted((n, v) for n, v in first.arguments.items() if n != "limit")
    # A chain's filters are the same in SLOT and in SEL, and their order does not matter.
    return sorted(
        repr((c.arguments["key_name"], c.arguments["value"])) for c in calls if c.is_filter
    )
