"""Assigns each problem to `train` or to `test` by its gold calls, whatever the seed or wording."""

from collections.abc import Sequence

from mockiverse.core.names import digest
from mockiverse.generation.context import Split, require
from mockiverse.tasks.records import GoldCall


def require_split(split: Split | None, calls: Sequence[GoldCall]) -> None:
    """`calls` are those of one turn, or the first of them if it is made of hops."""
    if split:
        is_train = int(digest(repr(_problem(calls)), 8), 16) % 2
        require(split == ("train" if is_train else "test"), "it belongs to the other split")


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
