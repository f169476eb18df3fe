"""The sets of filters that a table's queries can take."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from mockiverse.queries.model import Field, Filter
from mockiverse.tools.dashboard.facets import Facets, go_together

A = TypeVar("A")
B = TypeVar("B")
Conditions = tuple[Filter, ...]


def no_condition(_: Facets) -> Iterator[Conditions]:
    yield ()


def one_condition(facets: Facets) -> Iterator[Conditions]:
    return ((Filter(field),) for field in facets.all)


def two_conditions(facets: Facets) -> Iterator[Conditions]:
    return _and_another(facets, ((Filter(field),) for field in facets.known))


def three_conditions(facets: Facets) -> Iterator[Conditions]:
    return _and_another(facets, two_conditions(facets))


def bounds(facets: Facets) -> Iterator[Conditions]:
    alone = [
        (Filter(field, test),) for field in facets.varying for test in ("above", "between", "below")
    ]
    return _alternate(alone, _and_another(facets, alone))


def periods(facets: Facets) -> Iterator[Conditions]:
    inherited = [replace(field, part=None) for field in facets.single if field.part and field.path]
    alone = [(Filter(field, "between"),) for field in [*facets.times, *inherited]]
    return _alternate(alone, _and_another(facets, alone))


def at_most_one(facets: Facets) -> list[Conditions]:
    return [(), *((Filter(field),) for field in facets.known)]


def _and_another(facets: Facets, conditions: Iterable[Conditions]) -> Iterator[Conditions]:
    place = {field: index for index, field in enumerate(facets.known)}
    for field, filters in crossed(facets.known, conditions):
        # Each set of fields comes once, in one order.
        is_first = all(place[field] < place[f.field] for f in filters if f.test == "equal")
        if is_first and compatible(field, filters):
            yield (Filter(field), *filters)


def compatible(field: Field, filters: Conditions) -> bool:
    return all(go_together(field, condition.field) for condition in filters)


def crossed(left: Sequence[A], right: Iterable[B]) -> Iterator[tuple[A, B]]:
    """Yield every pair in diagonal order, so that the first pairs use many items of both inputs."""
    seen: list[B] = []
    remaining = iter(right)
    diagonal = 0
    while True:
        seen += islice(remaining, 1)
        if not seen or diagonal >= len(left) + len(seen) - 1:
            return
        for index in range(max(0, diagonal - len(left) + 1), min(diagonal + 1, len(seen))):
            yield left[diagonal - index], seen[index]
        diagonal += 1


def _alternate(first: Sequence[A], second: Iterator[A]) -> Iterator[A]:
    for item in first:
        yield item
        yield from islice(second, 1)
    yield from second
