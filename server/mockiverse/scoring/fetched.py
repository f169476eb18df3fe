"""What a run's calls have told its agent, less whatever the agent told them first."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mockiverse.core.names import words
from mockiverse.core.values import JsonObject
from mockiverse.scoring.arithmetic import Numbers, is_number, summaries
from mockiverse.scoring.matching.values import Value, value_of
from mockiverse.scoring.passages import is_told, states
from mockiverse.scoring.results import (
    CALCULATOR,
    PURE_TOOLS,
    given_values,
    handles_given,
    preview_in,
    rows_in,
)
from mockiverse.tasks.records import GoldCall, is_step
from mockiverse.traces.archive import Step

# A calculator's input may be one of these without being read anywhere.
_CONSTANTS = (2, 60, 100, 1000)
_COMMON = 100
_ROUNDED = 1e-3


@dataclass(frozen=True)
class _Table:
    step: Step
    rows: list[JsonObject]
    echoes: frozenset[Value]
    """The values that the agent put into this call, or into those behind its handle."""
    is_preview: bool

    @property
    def values(self) -> frozenset[Value]:
        return self.echoes.union(value_of(cell) for row in self.rows for cell in row.values())


class Fetched:
    def __init__(self, steps: Sequence[Step], gold: Sequence[GoldCall]) -> None:
        """`gold` tells what the question is about: the values in it, and whether it wants ids."""
        self._steps = [step for step in steps if step.has_result]
        self._cut_off = [step for step in steps if step.fault == "cut_off"]
        self._gold = gold
        data_calls = [c for c in gold if c.source == "api" and c.tool not in PURE_TOOLS]
        self._conditions = [value for call in data_calls for value in given_values(call.arguments)]
        self._tables = list(self._read_tables())

    def _read_tables(self) -> Iterator[_Table]:
        behind: dict[str, frozenset[Value]] = {}
        for step in self._steps:
            if step.tool in PURE_TOOLS or "results" in step.result:
                continue
            own = frozenset(map(value_of, given_values(step.used)))
            echoes = own.union(*(behind.get(handle, ()) for handle in handles_given(step)))
            if "handle" in step.result:
                behind[step.result["handle"]] = echoes
            is_preview = "handle" in step.result and "rows" not in step.result
            yield _Table(
                step, preview_in(step) if is_preview else rows_in(step), echoes, is_preview
            )

    def has(self, value: Value, call: GoldCall) -> bool:
        """Whether the run found what this gold call is there to find, by whatever route."""
        if any(is_told(value, call, step) for step in self._steps):
            return True
        for step in self._cut_off:
            is_own = (
                value in map(value_of, given_values(step.used))
                or "handle" in step.result["partial"]
            )
            if step.tool not in PURE_TOOLS and not is_own and states(step.result["partial"], value):
                return True
        if call.evidence:
            return False
        if value.sort != "number":
            return self._in_cells(value, call)
        source = self._about(call) if abs(value.key) < _COMMON and value.key % 1 == 0 else self
        return source._in_cells(value, call) or source.works_out(float(value.key))

    def _about(self, call: GoldCall) -> "Fetched":
        """Without the calls that are plainly about other things, where a small number is chance."""
        subject = {value_of(v) for v in given_values(call.arguments) if isinstance(v, str)}
        if not subject or any(map(is_step, call.arguments.values())):
            return self
        steps = [
            table.step
            for table in self._tables
            if len(table.rows) >= _COMMON / 2 or not subject.isdisjoint(table.values)
        ]
        return Fetched(steps, self._gold)

    def _in_cells(self, value: Value, call: GoldCall) -> bool:
        wanted = " ".join([*(call.reads or [call.tool, str(call.arguments.get("key_name", ""))])])
        wants_id = not {"id", "ids"}.isdisjoint(words(wanted))
        stated = set(map(value_of, self._conditions))
        for table in self._tables:
            # The first rows of a whole table answer no question about some of them.
            is_chance = (
                table.is_preview
                and table.step.tool == "get_data"
                and table.step.result["num_records"] > 3
            )
            if is_chance or (value in table.echoes and value not in stated):
                continue
            for row in table.rows:
                for name, cell in row.items():
                    if _is_or_holds(cell, value) and (
                        wants_id or value.sort != "number" or words(name)[-1:] != ["id"]
                    ):
                        return True
        return False

    def was_compared(self, value: Value, answer: frozenset[Value]) -> bool:
        """Whether the agent put it to a tool, and a value that is not in the answer as well."""
        tried: dict[tuple[str, str, Any], set[Value]] = defaultdict(set)
        for table in self._tables:
            step = table.step
            for name in step.used if table.rows else ():
                given = given_values({name: step.used[name]})
                tried[step.tool, name, str(step.used.get("key_name"))].update(map(value_of, given))
        return any(value in values and values - answer for values in tried.values())

    def shows_together(self, values: set[Value]) -> bool:
        """Whether one call weighed all of these: in a ranking's rows, or as its arguments."""
        return any(
            values <= table.values
            and (values <= table.echoes or any(map(is_number, table.rows[0].values())))
            for table in self._tables
            if table.rows and not table.is_preview
        )

    def works_out(self, number: float) -> bool:
        """Whether a call gave it as its whole result, or it sums up rows that one gave."""
        return self._figures.has(number) or self._summaries.has(number)

    def combines_to(self, number: float) -> bool:
        return self._operands.combine_to(number)

    def gave_as_a_result(self, number: float, operands: set[Value]) -> bool:
        """Whether a call gave the outcome of a sum, and not one of its terms that looks like it."""
        if value_of(abs(number)) in operands:
            tables = [t for t in self._tables if len(t.echoes) > 1 and "value" not in t.step.result]
            figures = [n for table in tables for n in _whole_results(table)]
            return Numbers(map(abs, [*figures, *self._calculated])).has(abs(number))
        return self._figures.has(number) or self._figures.has(-number)

    @cached_property
    def figures(self) -> list[float]:
        return [*self._read_figures, *self._calculated]

    @cached_property
    def _figures(self) -> Numbers:
        return Numbers(self.figures)

    @cached_property
    def _read_figures(self) -> list[float]:
        stated = set(map(value_of, self._conditions))
        figures = []
        for table in self._tables:
            results = [
                n
                for n in _whole_results(table)
                if value_of(n) in stated or value_of(n) not in table.echoes
            ]
            size = table.step.result.get("num_records", len(table.rows))
            # Any lookup gives one row, which is a count only if the question's values were used.
            is_a_count = size != 1 or (not results and not table.echoes.isdisjoint(stated))
            figures += [*results, *[size] * is_a_count]
        return figures

    @cached_property
    def _summaries(self) -> Numbers:
        pages: dict[str, dict[int, list[JsonObject]]] = defaultdict(dict)
        for table in self._tables:
            used = table.step.used
            if not table.is_preview or table.step.result["num_records"] <= len(table.rows):
                call = str((table.step.tool, {k: v for k, v in used.items() if k != "offset"}))
                pages[call][used.get("offset") or 0] = table.rows
        lists = [[row for page in parts.values() for row in page] for parts in pages.values()]
        # Getters give a table's columns one at a time, and two calls may each give part of a list.
        by_length: dict[int, list[list[JsonObject]]] = defaultdict(list)
        by_columns: dict[tuple[str, ...], list[JsonObject]] = defaultdict(list)
        for rows in filter(None, lists):
            by_length[len(rows)].append(rows)
            by_columns[tuple(rows[0])] += rows
        beside = [
            [{k: v for part in row for k, v in part.items()} for row in zip(*alike, strict=True)]
            for alike in by_length.values()
            if len(alike) > 1
        ]
        merged = [rows for rows in by_columns.values() if rows not in lists]
        return Numbers(
            n
            for rows in [*lists, *beside, *merged]
            if len(rows) > 1
            for n in summaries(rows, self._conditions)
        )

    @cached_property
    def _cells(self) -> list[float]:
        return [
            cell
            for table in self._tables
            for row in table.rows
            for name, cell in row.items()
            if is_number(cell) and value_of(cell) not in table.echoes and words(name)[-1:] != ["id"]
        ]

    @cached_property
    def _operands(self) -> Numbers:
        return Numbers([*self.figures, *self._cells, *self._summaries])

    @cached_property
    def _calculated(self) -> list[float]:
        """The calculator's results, where at least one input was read and none was made up."""
        results: list[float] = []
        constants = [
            *_CONSTANTS,
            *(
                v
                for c in self._gold
                if c.tool == CALCULATOR
                for k, v in c.arguments.items()
                if k not in c.uses
            ),
        ]
        for step in self._steps:
            if step.tool == CALCULATOR:
                inputs = given_values(step.used)
                known = Numbers([*self._read_figures, *results, *self._cells])
                unread = [
                    n
                    for n in inputs
                    if not (known.has(n, _ROUNDED) or self._summaries.has(n, _ROUNDED))
                ]
                if len(unread) < len(inputs) and all(n in constants for n in unread):
                    results += [n for row in rows_in(step) for n in row.values() if is_number(n)]
        return results


def _whole_results(table: _Table) -> list[float]:
    is_one_figure = (
        len(table.rows) == 1
        and not table.is_preview
        and all(map(is_number, table.rows[0].values()))
    )
    return list(table.rows[0].values()) if is_one_figure else []


def _is_or_holds(cell: Any, value: Value) -> bool:
    """A date holds its year and its month, and a number its size."""
    found = value_of(cell)
    if found == value:
        return True
    if found.sort == "date":
        start = found.key[: len(value.key)] if value.sort == "date" else found.key[0]
        return bool(value.key == start)
    return found.sort == value.sort == "number" and math.isclose(
        abs(found.key), value.key, rel_tol=1e-9
    )
