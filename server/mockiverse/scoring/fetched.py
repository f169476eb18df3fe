"""What a run's calls have told its agent, less whatever the agent told them first."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from mockiverse.core.names import words
from mockiverse.scoring.arithmetic import is_number
from mockiverse.scoring.figures import Figures
from mockiverse.scoring.matching.values import Value, value_of
from mockiverse.scoring.passages import is_told, states
from mockiverse.scoring.readings import Reading, readings_of, without_ids
from mockiverse.scoring.relevance import relevant
from mockiverse.scoring.results import PURE_TOOLS, conditions_in, values_given
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step

_COMMON_BELOW = 100


class Fetched:
    def __init__(self, steps: Sequence[Step], gold: Sequence[GoldCall]) -> None:
        """`gold` tells what the question is about: the values in it, and whether it wants ids."""
        self._steps = steps
        self._gold = gold
        self._stated = set(map(value_of, conditions_in(gold)))
        self._readings = list(readings_of(steps))
        self._has_searched = any("results" in step.result for step in steps)
        self.figures = Figures(self._readings, steps, gold)

    def has(self, value: Value, call: GoldCall) -> bool:
        """Whether the run found what this gold call is there to find, by whatever route."""
        if any(is_told(value, call, step) or _is_in_the_part(value, step) for step in self._steps):
            return True
        if call.evidence:
            return False
        readings, figures = self._about(call)
        if value.sort == "number" and figures.results.has(float(value.key)):
            return True
        if not _counts_a_table(call) and any(self._shows(r, value, call) for r in readings):
            return True
        return value.sort == "number" and figures.work_out(float(value.key))

    def combine_to(self, value: Value, call: GoldCall) -> bool:
        """Whether it is a sum, a difference or a ratio of two numbers that the run found."""
        readings, figures = self._about(call)
        # The whole that a share is of names no subject.
        figures = figures if _is_common(value) else self.figures
        return value.sort == "number" and bool(readings) and figures.combine_to(float(value.key))

    def was_compared(self, value: Value, answer: frozenset[Value]) -> bool:
        """Whether the agent put it to a tool, and a value that is not in the answer as well."""
        tried: dict[tuple[str, str, str], set[Value]] = defaultdict(set)
        for step in (reading.step for reading in self._readings if reading.rows):
            for name, argument in step.used.items():
                tried[step.tool, name, str(step.used.get("key_name"))] |= values_given(
                    {name: argument}
                )
        return any(value in values and values - answer for values in tried.values())

    def shows_together(self, values: set[Value]) -> bool:
        """Whether one call weighed all of these: in a ranking's rows, or as its arguments."""
        return any(
            values <= reading.echoes
            or (values <= reading.values and any(map(is_number, without_ids(reading.rows[0]))))
            for reading in self._readings
            if reading.rows and not reading.is_preview
        )

    def _about(self, call: GoldCall) -> tuple[list[Reading], Figures]:
        kept = relevant(self._readings, call, self._stated, has_searched=self._has_searched)
        is_all = len(kept) == len(self._readings)
        return kept, self.figures if is_all else Figures(kept, self._steps, self._gold)

    def _shows(self, reading: Reading, value: Value, call: GoldCall) -> bool:
        # The first rows of a whole table answer no question about some of them.
        is_chance = reading.step.tool == "get_data" and reading.is_a_glimpse
        if is_chance or value in reading.echoes - self._stated:
            return False
        wanted = call.reads or [call.tool, call.arguments.get("key_name", "")]
        wants_ids = not {"id", "ids"}.isdisjoint(words(str(wanted)))
        rows = (row.values() if wants_ids else without_ids(row) for row in reading.rows)
        return any(_is_or_holds(cell, value) for row in rows for cell in row)


def _is_common(value: Value) -> bool:
    return value.sort == "number" and abs(value.key) < _COMMON_BELOW and value.key % 1 == 0


def _counts_a_table(call: GoldCall) -> bool:
    return (
        call.tool == "compute_data_count" or call.arguments.get("aggregation_operation") == "count"
    )


def _is_in_the_part(value: Value, step: Step) -> bool:
    """Whether what is left of a result that was cut off has it, other than in a preview."""
    part = step.result["partial"] if step.fault == "cut_off" else ""
    is_data = part and step.tool not in PURE_TOOLS and not part.startswith('{"handle"')
    return bool(is_data) and states(part, value) and not states(str(step.used), value)


def _is_or_holds(cell: Any, value: Value) -> bool:
    """A date holds its year and its month, and a number its size."""
    found = value_of(cell)
    if found == value:
        return True
    if found.sort == "date":
        return bool(
            value.key == (found.key[: len(value.key)] if value.sort == "date" else found.key[0])
        )
    is_alike = found.sort == value.sort == "number"
    return is_alike and math.isclose(abs(found.key), value.key, rel_tol=1e-9)
