"""Draws strings that match a regular expression, with rstr."""

import random
import re
import string
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import Any, cast

from rstr import Rstr

_ATTEMPTS = 200
_USUAL_REPEATS = (6, 3, 1, 0)
_MOST_REPEATS = 10_000
_VISIBLE = set(string.ascii_letters + string.digits + string.punctuation)


def matching(draw: Callable[[], float], regex: str, shortest: int, longest: int | None) -> str:
    """rstr knows nothing of lengths or lookarounds, so each string is tested before it is used."""
    wanted = re.compile(regex)
    repeats = [*_USUAL_REPEATS, *range(shortest, max(shortest - 100, 0), -1)]
    for count in islice(cycle(repeats), _ATTEMPTS):
        text = Rstr(cast(random.Random, _Chooser(draw, count))).xeger(wanted)
        if shortest <= len(text) <= (longest or len(text)) and wanted.search(text):
            return text
    raise ValueError(f"found no text of the right length that matches {regex}")


class _Chooser:
    """Stands in for `random.Random`, to get short, readable strings that follow the seed."""

    def __init__(self, draw: Callable[[], float], repeats: int) -> None:
        self._draw, self._repeats, self._repeated = draw, repeats, 0

    def choice(self, options: Sequence[Any]) -> Any:
        if isinstance(options[0], str):
            options = _most_readable(set(options))
        return options[int(len(options) * self._draw())]

    def randint(self, low: int, high: int) -> int:
        """The number of times that a part of the expression is repeated."""
        count = self.choice((low, high)) if high == low + 1 else max(low, min(self._repeats, high))
        self._repeated += count
        if self._repeated > _MOST_REPEATS:
            raise ValueError(f"the expression repeats its parts over {_MOST_REPEATS:,} times")
        return count

    def shuffle(self, items: list[Any]) -> None:
        """Characters that were drawn at random need no shuffle."""


def _most_readable(characters: set[str]) -> list[str]:
    """Sorted, since rstr takes a negated class from a set, whose order differs in each process."""
    has_lower = not characters.isdisjoint(string.ascii_lowercase)
    letters = string.ascii_lowercase if has_lower else string.ascii_uppercase
    plain = characters.intersection(letters + string.digits)
    return sorted(plain or characters & _VISIBLE or characters & {" "} or characters)
