"""The rows that each call showed the agent, and the values that it had put in to get them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.names import words
from mockiverse.core.values import JsonObject
from mockiverse.scoring.checks.grounding.arithmetic import is_number
from mockiverse.scoring.results import (
    PURE_TOOLS,
    handles_given,
    rows_in,
    typed_data,
)
from mockiverse.traces.archive import Step


@dataclass(frozen=True, eq=False)
class ShownRows:
    """The rows that one call returned to the agent."""

    step: Step
    rows: list[JsonObject]
    echoes: frozenset[Value]
    """The values that the agent put into this call, or into those behind its handle."""
    is_preview: bool

    @property
    def size(self) -> int:
        return int(self.step.output.get("num_records", len(self.rows)))

    @property
    def is_a_glimpse(self) -> bool:
        return self.is_preview and self.size > len(self.rows)

    @cached_property
    def values(self) -> frozenset[Value]:
        return self.echoes.union(value_of(cell) for row in self.rows for cell in row.values())

    @property
    def whole_results(self) -> list[float]:
        """Its numbers, if the result is one row that has only numbers."""
        cells = list(self.rows[0].values()) if len(self.rows) == 1 and not self.is_preview else []
        return cells if all(map(is_number, cells)) else []


def readings_of(steps: Sequence[Step]) -> Iterator[ShownRows]:
    behind: dict[str, frozenset[Value]] = {}
    for step in steps:
        if step.tool not in PURE_TOOLS and step.result.kind not in ("passages", "opaque"):
            inherited = (behind.get(handle, ()) for handle in handles_given(step))
            echoes = typed_data(step.tool, step.used).union(*inherited)
            if step.result.handle:
                behind[step.result.handle] = echoes
            is_preview = step.result.kind == "preview"
            yield ShownRows(
                step, step.result.preview() if is_preview else rows_in(step), echoes, is_preview
            )


def without_ids(row: JsonObject) -> list[Any]:
    """The row's cells without numeric ids, which could equal a small count by chance."""
    return [cell for name, cell in row.items() if not (is_number(cell) and _is_an_id(name))]


@lru_cache(maxsize=1_024)
def _is_an_id(column: str) -> bool:
    return words(column)[-1:] == ["id"]
