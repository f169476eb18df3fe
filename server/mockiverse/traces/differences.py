"""Lines up the calls and answers of two runs."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

import orjson

from mockiverse.traces.archive import Step


class StepPair(NamedTuple):
    """A step of one run and the matching step of another, with how they differ."""

    change: Literal["same", "result", "request", "only_first", "only_second"]
    first: Step | None
    second: Step | None


def differences(first: Sequence[Step], second: Sequence[Step]) -> Iterator[StepPair]:
    left, right = ([step for step in steps if step.kind != "list"] for steps in (first, second))
    matcher = SequenceMatcher(None, list(map(_request, left)), list(map(_request, right)))
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        for one, other in zip_longest(left[start:end], right[other_start:other_end]):
            if one is None or other is None:
                yield StepPair("only_first" if one else "only_second", one, other)
            elif tag != "equal":
                yield StepPair("request", one, other)
            else:
                yield StepPair("same" if _effect(one) == _effect(other) else "result", one, other)


def _request(step: Step) -> bytes:
    """The same for one call over any transport, with or without its defaults."""
    name = step.tool if step.kind == "call" else None
    return orjson.dumps([name, step.used or step.sent], option=orjson.OPT_SORT_KEYS)


def _effect(step: Step) -> object:
    return step.output, step.net_changes
