"""The numbers that a run was given, and those that it could work out from them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.values import JsonObject
from mockiverse.scoring.checks.grounding.arithmetic import Numbers, is_number, summaries
from mockiverse.scoring.checks.grounding.shown_rows import ShownRows, without_ids
from mockiverse.scoring.results import CALCULATOR, conditions_in, data_items, rows_in
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step

# The agent may give these constants to the calculator without reading them from a result.
_CONSTANTS = (2, 60, 100, 1000)
_RARE_FROM = 10_000
_ROUNDED = 1e-3

Table = list[JsonObject]


class Figures:
    """The numbers in a run's results, and those that can be computed from them."""

    def __init__(
        self, readings: Sequence[ShownRows], steps: Sequence[Step], gold: Sequence[GoldCall]
    ) -> None:
        self._readings = readings
        self._sums = [step for step in steps if step.tool == CALCULATOR and step.has_result]
        self._gold = gold
        self._stated = set(map(value_of, conditions_in(gold)))

    @cached_property
    def results(self) -> Numbers:
        """Those that a call gave as its whole result, or as its count of rows."""
        return Numbers([*self._read, *self._calculated])

    def work_out(self, number: float) -> bool:
        """Whether the number is a call's result, or an aggregate of the returned rows."""
        return self.results.has(number) or self._summaries.has(number)

    def combine_to(self, number: float) -> bool:
        """Whether the number is a sum, difference or ratio of two numbers that the run found.

        Among many numbers, some pair gives almost any small integer by chance. So aggregates of
        rows are not used as operands for a small integer.
        """
        shown = [reading for reading in self._readings if not reading.is_preview]
        rows = [
            row
            for reading in shown
            for row in reading.rows
            if len(reading.rows) == 1 or not self._stated.isdisjoint(map(value_of, row.values()))
        ]
        named = filter(is_number, (cell for row in rows for cell in without_ids(row)))
        is_whole = number.is_integer() and abs(number) < _RARE_FROM
        return Numbers([*self.results, *named, *([] if is_whole else self._summaries)]).combine_to(
            number
        )

    def came_whole(self, number: float, operands: set[Value]) -> bool:
        """Whether a call returned the computed number itself, and not an operand that equals it."""
        results = list(self.results)
        if value_of(abs(number)) in operands:
            comparisons = [
                r for r in self._readings if len(r.echoes) > 1 and r.step.result.has_columns
            ]
            results = [*self._calculated, *(n for r in comparisons for n in r.whole_results)]
        return Numbers(map(abs, results)).has(abs(number))

    @cached_property
    def _read(self) -> list[float]:
        figures = []
        for reading in self._readings:
            echoes = reading.echoes - self._stated
            figures += [
                number for number in reading.whole_results if value_of(number) not in echoes
            ]
            if reading.size == reading.step.used.get("limit"):
                # The agent's own limit set this number of rows, so it is not a count of anything.
                continue
            # One row is a count of one only in a list that was filtered by the question's values.
            is_a_lookup = reading.whole_results or reading.step.tool.startswith("get_")
            if reading.size != 1 or (reading.echoes & self._stated and not is_a_lookup):
                figures.append(reading.size)
        return figures

    @cached_property
    def _cells(self) -> list[float]:
        return [
            cell
            for reading in self._readings
            for row in reading.rows
            for cell in without_ids(row)
            if is_number(cell) and value_of(cell) not in reading.echoes
        ]

    @cached_property
    def _summaries(self) -> Numbers:
        tables = _with_their_unions(_whole_lists(self._readings))
        # A ranking has a number for each row, and filters nothing.
        filters = conditions_in(self._gold, but="ranking_array")
        return Numbers(n for rows in tables if len(rows) > 1 for n in summaries(rows, filters))

    @cached_property
    def _calculated(self) -> list[float]:
        """The calculator's results, where at least one input was read and none was made up."""
        constants = list(_CONSTANTS)
        for call in (call for call in self._gold if call.tool == CALCULATOR):
            constants += [value for name, value in call.arguments.items() if name not in call.uses]
        read = Numbers([*self._read, *self._cells] if self._sums else [])
        results: list[float] = []
        for step in self._sums:
            inputs, own = set(data_items(step.tool, step.used)), Numbers(results)
            unread = {n for n in inputs if not (read.has(n, _ROUNDED) or own.has(n, _ROUNDED))}
            made_up = [
                n for n in unread if n not in constants and not self._summaries.has(n, _ROUNDED)
            ]
            if not made_up and not all(n in unread and n in constants for n in inputs):
                results += [n for row in rows_in(step) for n in row.values() if is_number(n)]
        return results


def _whole_lists(readings: Sequence[ShownRows]) -> list[Table]:
    """Each call's rows, with its further pages."""
    pages: dict[str, dict[int, Table]] = defaultdict(dict)
    for reading in readings:
        if reading.rows and not reading.is_a_glimpse:
            arguments = dict(reading.step.used)
            offset = arguments.pop("offset", 0)
            pages[f"{reading.step.tool} {arguments}"][offset] = reading.rows
    return [[row for _, page in sorted(parts.items()) for row in page] for parts in pages.values()]


def _with_their_unions(tables: list[Table]) -> list[Table]:
    """Add the tables that an agent could make by joining columns or by appending lists."""
    by_length: dict[int, list[Table]] = defaultdict(list)
    by_columns: dict[tuple[str, ...], list[Table]] = defaultdict(list)
    for table in tables:
        by_length[len(table)].append(table)
        by_columns[tuple(table[0])].append(table)
    side_by_side = [
        [
            {name: cell for part in parts for name, cell in part.items()}
            for parts in zip(*alike, strict=True)
        ]
        for alike in by_length.values()
        if len(alike) > 1
    ]
    end_to_end = [
        [row for table in alike for row in table] for alike in by_columns.values() if len(alike) > 1
    ]
    # Two lookups do not make a list of two.
    return [*tables, *side_by_side, *(table for table in end_to_end if len(table) > 2)]
