"""Tests whether a success rate has changed, with the task as the unit. See docs/gate.md."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import add
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05

_NORMAL = NormalDist()
_MOST_EXACT_TASKS = 300  # with more changed tasks, the normal approximation is close and quicker
_FINEST_GRID = 120  # keeps the exact distribution small, however the numbers of runs vary
_SLACK = 1e-9


class Pair(NamedTuple):
    """One task's runs, before and after."""

    passed_before: int
    runs_before: int
    passed_after: int
    runs_after: int

    @property
    def change(self) -> float:
        return self.passed_after / self.runs_after - self.passed_before / self.runs_before

    @property
    def shuffled_variance(self) -> float:
        """The variance of `change` if the runs are dealt to the two sides at random."""
        runs, passed = self.runs_before + self.runs_after, self.passed_before + self.passed_after
        return passed * (runs - passed) / ((runs - 1) * self.runs_before * self.runs_after)


class PairedTest:
    """The sign-flip permutation test. With one run of each task, it is McNemar's exact test.

    If the agent is unchanged, each task's change is as likely to have had the other sign. The
    statistic is the total weight of the tasks that fell, where a weight is a change's size.
    """

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs = pairs
        self._changes = [pair.change for pair in pairs]
        self.tasks = len(pairs)
        self.change = math.fsum(self._changes) / len(pairs)
        counts = {runs for pair in pairs for runs in (pair.runs_before, pair.runs_after)}
        grid, moved = min(math.lcm(*counts), _FINEST_GRID), [c for c in self._changes if c]
        sizes = [max(round(abs(change) * grid), 1) for change in moved]
        step = math.gcd(*sizes) or 1
        self._weights, self._unit = [size // step for size in sizes], step / grid
        self._total = sum(self._weights)
        self._fallen = sum(w for w, c in zip(self._weights, moved, strict=True) if c < 0)

    @property
    def p_drop(self) -> float:
        """The one-sided p-value of a drop."""
        return self._tail(self._fallen)

    @property
    def p_value(self) -> float:
        """The two-sided p-value."""
        return min(2 * self._tail(max(self._fallen, self._total - self._fallen)), 1.0)

    def interval(self) -> list[float]:
        """A 95% interval for the change: Bonett and Price's (2012), extended to repeats.

        It adds one task that rose and one that fell, so that few changes never look certain.
        """
        added = max(map(abs, self._changes)) or 1.0
        changes = [*self._changes, added, -added]
        mean = math.fsum(changes) / len(changes)
        error = math.sqrt(math.fsum((change - mean) ** 2 for change in changes)) / len(changes)
        margin = _NORMAL.inv_cdf(1 - ALPHA / 2) * error
        low, high = max(mean - margin, -1.0), min(mean + margin, 1.0)
        # The interval is approximate, so in a borderline case the test decides about zero.
        if self.p_value > ALPHA:
            low, high = min(low, 0.0), max(high, 0.0)
        elif self.change < 0:
            high = min(high, 0.0)
        else:
            low = max(low, 0.0)
        return [round(low, 4) + 0.0, round(high, 4) + 0.0]  # adding zero turns -0.0 into 0.0

    def has_dropped(self, least: float) -> bool:
        return self.change < -_SLACK and -self.change >= least - _SLACK

    def false_alarm_chance(self, level: float, least_drop: float) -> float:
        """The chance that an unchanged agent shows such a drop, with `p_drop` at most `level`."""
        net = least_drop * self.tasks / self._unit
        large_enough = math.ceil((self._total + net) / 2 - _SLACK)
        significant = bisect_left(
            range(self._total + 1), True, key=lambda w: self._tail(w) <= level * (1 + _SLACK)
        )
        return self._tail(max(large_enough, significant))

    def _tail(self, weight: int) -> float:
        """The chance that the tasks that fall weigh at least this, if the agent is unchanged."""
        if weight > self._total:
            return 0.0
        net = 2 * weight - self._total - 1  # less one, as a continuity correction
        if len(self._weights) <= _MOST_EXACT_TASKS:
            chance = self._exact_tails[weight]
        else:
            chance = _NORMAL.cdf(-net / math.hypot(*self._weights))
        if self._shuffled_error:
            chance = max(chance, _NORMAL.cdf(-net * self._unit / self._shuffled_error))
        return chance

    @cached_property
    def _exact_tails(self) -> list[float]:
        ways = [1]
        for weight in sorted(self._weights):
            ways = list(map(add, ways + [0] * weight, [0] * weight + ways))
        outcomes = 1 << len(self._weights)
        return [count / outcomes for count in accumulate(reversed(ways))][::-1]

    @cached_property
    def _shuffled_error(self) -> float | None:
        """With more runs on one side, the two signs are not equally likely, and flipping them
        alone finds changes too often. So the Mantel-Haenszel test, by task, must then agree.
        """
        if all(pair.runs_before == pair.runs_after for pair in self._pairs):
            return None
        return math.sqrt(math.fsum(pair.shuffled_variance for pair in self._pairs))


def adjusted_p(level: float, family: Iterable[tuple[PairedTest, float]]) -> float:
    """A drop's p-value, allowing for all the tests that were made, each with its least drop.

    This is Bonferroni's bound for discrete tests (Westfall and Wolfinger, 1997): a test adds only
    the chance that it really has of a false alarm, which is nil if it has few tasks.
    """
    return min(math.fsum(test.false_alarm_chance(level, least) for test, least in family), 1.0)
