"""Finds the step that returned each handle and value that a later step uses.

A value links to the latest step that returned it, unless a question states it. That is a match of
values, and may be chance.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from mockiverse.core import limits
from mockiverse.core.answers.values import Value, value_of
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.scoring.results import (
    data_arguments,
    is_handle_argument,
    rows_in,
    typed_data,
)
from mockiverse.traces.archive import Step

# These limit the work for one argument, and the number of chance matches.
_RECENT_STEPS = 30
_MOST_ITEMS = 20
_FEW_CELLS = 30


class Origins:
    """Links the arguments of a run's steps to the earlier steps that returned them."""

    def __init__(self, steps: Sequence[Step], questions: Sequence[str]) -> None:
        self._results = [s for s in steps if s.result.kind != "opaque"]
        self._questions = questions
        self._cells_of = cache(_cells)
        self._given_to = cache(lambda step: typed_data(step.tool, step.used))
        self._handles = {
            step.result.handle: step.index for step in reversed(self._results) if step.result.handle
        }

    def of(self, step: Step) -> dict[str, int]:
        """For each argument that came from an earlier step, that step's index."""
        earlier = [made for made in self._results if made.index < step.index][-_RECENT_STEPS:]
        asked = "\n".join(self._questions[: step.turn + 1])
        sent = step.sent if isinstance(step.sent, dict) else {}
        found = {
            name: self._handles.get(str(sent[name])) for name in filter(is_handle_argument, sent)
        }
        for name, items in data_arguments(step.tool, sent).items():
            leaves = islice(_leaves(items), _MOST_ITEMS)
            sources = (self._source(leaf, earlier, asked) for leaf in leaves)
            found[name] = next((index for index in sources if index is not None), None)
        return {name: at for name, at in found.items() if at is not None and at < step.index}

    def _source(self, sent: Any, earlier: list[Step], asked: str) -> int | None:
        value = value_of(sent[: limits.TEXT_CHARACTERS] if isinstance(sent, str) else sent)
        if isinstance(sent, bool) or sent == "" or states(asked, value):
            return None
        # A step that was itself given the value only echoes it.
        makers = [s for s in reversed(earlier) if value not in self._given_to(s)]
        for step in makers:
            if value in self._cells_of(step):
                return step.index
        is_prose = isinstance(sent, str) and " " in sent
        prose = sent[: limits.TEXT_CHARACTERS] if is_prose else ""
        for step in makers:
            if len(prose) < 100 and any(states(text, value) for _, text in step.result.passages()):
                return step.index
            cells = self._cells_of(step) if prose else set()
            if len(cells) <= _FEW_CELLS and any(
                states(prose, cell) and not states(asked, cell) for cell in cells
            ):
                return step.index
        return None


def _cells(step: Step) -> set[Value]:
    """A preview counts only where it is the whole table."""
    preview = step.result.preview()
    rows = rows_in(step) or (preview if len(preview) == step.result.handle_size else [])
    return {value_of(cell) for row in rows for cell in row.values() if cell not in (None, "")}


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    elif value is not None:
        yield value
