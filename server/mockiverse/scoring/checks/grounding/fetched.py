"""The data that a run's calls returned, without values that only repeat the agent's arguments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.names import words
from mockiverse.scoring.checks.grounding.arithmetic import Numbers, is_number
from mockiverse.scoring.checks.grounding.figures import Figures
from mockiverse.scoring.checks.grounding.passages import is_told, states
from mockiverse.scoring.checks.grounding.relevance import relevant
from mockiverse.scoring.checks.grounding.shown_rows import ShownRows, readings_of, without_ids
from mockiverse.scoring.results import PURE_TOOLS, conditions_in, data_arguments
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step

_COMMON_BELOW = 100


class Fetched:
    """The data that a run's calls returned, which its answer must be based on."""

    def __init__(self, steps: Sequence[Step], gold: Sequence[GoldCall]) -> None:
        """`gold` tells what the question is about: the values in it, and whether it wants ids."""
        self.steps = steps
        self.gold = gold
        self.stated = set(map(value_of, conditions_in(gold)))
        self.readings = list(readings_of(steps))
        self.searches = [step for step in steps if step.result.kind == "passages"]
        self.figures = Figures(self.readings, steps, gold)

    def about(self, call: GoldCall) -> "Findings":
        return Findings(self, call)

    def was_compared(self, value: Value, answer: frozenset[Value]) -> bool:
        """Whether the agent queried this value, and also one that is not in the answer."""
        return any(value in values and not values <= answer for values in self._tried)

    def shows_together(self, values: set[Value]) -> bool:
        """Whether one call compared all these values, as ranked rows or as its arguments."""
        return any(
            values <= reading.echoes
            or (values <= reading.values and any(map(is_number, without_ids(reading.rows[0]))))
            for reading in self.readings
            if reading.rows and not reading.is_preview
        )

    @cached_property
    def _tried(self) -> list[set[Value]]:
        """For each argument of each tool, the values with which it gave rows."""
        tried: dict[tuple[str, str, str], set[Value]] = defaultdict(set)
        for step in (reading.step for reading in self.readings if reading.rows):
            column = str(step.used.get("key_name"))
            for name, items in data_arguments(step.tool, step.used).items():
                tried[step.tool, name, column].update(map(value_of, items))
        return list(tried.values())


class Findings:
    """The part of the fetched data that is relevant to one gold call."""

    def __init__(self, fetched: Fetched, call: GoldCall) -> None:
        self._fetched, self._call = fetched, call

    def has(self, value: Value) -> bool:
        """Whether the run found this value, by the gold call or in any other way."""
        fetched, call = self._fetched, self._call
        was_told = any(is_told(value, call, search) for search in fetched.searches)
        if was_told or any(_is_in_the_part(value, step) for step in fetched.steps):
            return True
        if call.evidence:
            return False
        if value.sort == "number" and self._figures.results.has(float(value.key)):
            return True
        if not _counts_a_table(call) and any(
            cells.hold(value) and (value in fetched.stated or value not in reading.echoes)
            for reading, cells in self._shown
        ):
            return True
        return value.sort == "number" and self._figures.work_out(float(value.key))

    def combine_to(self, value: Value) -> bool:
        """Whether it is a sum, a difference or a ratio of two numbers that the run found."""
        if value.sort != "number" or not self._readings:
            return False
        # A percentage also needs a total, which comes from a call that does not name the subject.
        figures = self._figures if _is_common(value) else self._fetched.figures
        return figures.combine_to(float(value.key))

    @cached_property
    def _readings(self) -> list[ShownRows]:
        fetched = self._fetched
        return relevant(
            fetched.readings, self._call, fetched.stated, has_searched=bool(fetched.searches)
        )

    @cached_property
    def _figures(self) -> Figures:
        fetched = self._fetched
        is_all = len(self._readings) == len(fetched.readings)
        return fetched.figures if is_all else Figures(self._readings, fetched.steps, fetched.gold)

    @cached_property
    def _shown(self) -> list[tuple[ShownRows, "_Cells"]]:
        call = self._call
        wanted = call.reads or [call.tool, call.arguments.get("key_name", "")]
        wants_ids = not {"id", "ids"}.isdisjoint(words(str(wanted)))
        cells_of = dict.values if wants_ids else without_ids
        return [
            (reading, _Cells(cell for row in reading.rows for cell in cells_of(row)))
            for reading in self._readings
            # A preview of an unfiltered table does not support an answer about particular rows.
            if not (reading.step.tool == "get_data" and reading.is_a_glimpse)
        ]


class _Cells:
    """A set of cells. A date also matches its year and month, and a number its absolute value."""

    def __init__(self, cells: Iterable[Any]) -> None:
        self._values = values = set(map(value_of, cells))
        self._sizes = Numbers(abs(float(v.key)) for v in values if v.sort == "number")
        for date in [value.key for value in values if value.sort == "date"]:
            values.add(value_of(date[0]))
            values.update(Value("date", date[:length]) for length in range(2, len(date)))

    def hold(self, value: Value) -> bool:
        is_a_size = value.sort == "number" and self._sizes.has(float(value.key))
        return is_a_size or value in self._values


def _is_common(value: Value) -> bool:
    return value.sort == "number" and abs(value.key) < _COMMON_BELOW and value.key % 1 == 0


def _counts_a_table(call: GoldCall) -> bool:
    return (
        call.tool == "compute_data_count" or call.arguments.get("aggregation_operation") == "count"
    )


def _is_in_the_part(value: Value, step: Step) -> bool:
    """Whether a result truncated by a `cut_off` fault has the value. Previews do not count."""
    part = step.output["partial"] if step.fault == "cut_off" else ""
    is_data = part and step.tool not in PURE_TOOLS and step.result_kind not in ("preview", "table")
    return bool(is_data) and states(part, value) and not states(str(step.used), value)
