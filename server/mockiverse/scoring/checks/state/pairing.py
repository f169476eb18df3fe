"""Pairs the changes that a task expects with those that a run made. It needs no database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mockiverse.core.answers.values import value_of
from mockiverse.core.values import JsonObject, same_value, to_json
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.tasks.records import ExpectedChange

Pairs = dict[int, int]
"""For each expected change that has one, the place of its partner among those that were made."""

# Limit the search: identical rows can be paired in very many ways, and a wrong run fails them all.
_MOST_TRIES = 100_000


class Pairing:
    """Matches expected changes to actual ones. New rows may differ in order and id."""

    def __init__(self, expected: Sequence[ExpectedChange], made: Sequence[JsonObject]) -> None:
        self._expected, self._made = expected, made
        by_row: dict[bytes, list[int]] = defaultdict(list)
        for place, change in enumerate(made):
            by_row[_row_of(change["table"], change["key"], change["before"])].append(place)
        self._alike = [by_row[_row_of(e.table, e.key, e.before)] for e in expected]
        self._referrers: dict[int, list[int]] = defaultdict(list)
        for number, wanted in enumerate(expected):
            for parent, _ in wanted.refers.values():
                self._referrers[parent].append(number)
        self.pairs = self._exact() or self._nearest()

    def wrong_columns(self, number: int, place: int, pairs: Pairs) -> list[str]:
        wanted, after = self._expected[number], self._made[place]["after"]
        if wanted.after is None or after is None:
            return list(wanted.after or after or ())
        # A column that has been hidden, or shown, since the task was made is not compared.
        return [
            n for n in wanted.after if n in after and not self._fits(wanted, n, after[n], pairs)
        ]

    def _fits(self, wanted: ExpectedChange, name: str, cell: object, pairs: Pairs) -> bool:
        if name in wanted.refers:
            parent, column = wanted.refers[name]
            return parent not in pairs or cell == self._made[pairs[parent]]["after"][column]
        if name in wanted.free_text:
            is_written = (
                isinstance(cell, str) and cell.strip() and cell != (wanted.before or {}).get(name)
            )
            return bool(is_written) and all(
                states(str(cell), value_of(v)) for v in wanted.free_text[name]
            )
        return name in wanted.ignored or same_value(cell, (wanted.after or {})[name])

    def _exact(self) -> Pairs | None:
        """A search with backtracking, since a row's references depend on how others are paired."""
        fitting = [
            [place for place in alike if not self.wrong_columns(number, place, {})]
            for number, alike in enumerate(self._alike)
        ]
        if not fitting or not all(fitting):
            return None
        pairs: Pairs = {}
        options: list[Iterator[int]] = [iter(fitting[0])]
        for _ in range(_MOST_TRIES):
            number = len(options) - 1
            pairs.pop(number, None)
            taken = set(pairs.values())
            place = next((p for p in options[-1] if p not in taken), None)
            if place is None:
                options.pop()
                if not options:
                    break
                continue
            pairs[number] = place
            affected = [n for n in (number, *self._referrers[number]) if n in pairs]
            if not any(self.wrong_columns(n, pairs[n], pairs) for n in affected):
                if len(pairs) == len(fitting):
                    return pairs
                options.append(iter(fitting[number + 1]))
        return None

    def _nearest(self) -> Pairs:
        """A greedy pairing, closest first, to explain the errors if no exact one exists."""
        scored = sorted(
            (len(self.wrong_columns(number, place, {})), number, place)
            for number, alike in enumerate(self._alike)
            for place in alike
        )
        pairs: Pairs = {}
        taken: set[int] = set()
        for _, number, place in scored:
            if number not in pairs and place not in taken:
                pairs[number] = place
                taken.add(place)
        return pairs


def _row_of(table: str, key: JsonObject, before: JsonObject | None) -> bytes:
    """A row that was there is known by its key, and a new one only by its table."""
    return to_json([table, None if before is None else key])
