"""Decides whether a JSON answer holds the expected rows, whatever its shape."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import Any

from mockiverse.core.names import counted
from mockiverse.core.values import show
from mockiverse.scoring.matching.expectation import Expectation, Others
from mockiverse.scoring.matching.mentions import find_mentions
from mockiverse.scoring.matching.prose import flaw_in_prose
from mockiverse.scoring.matching.values import literals, normalised, value_of
from mockiverse.tasks.records import Rows

_ANSWER_KEYS = ("answer", "final_answer", "result")
_REMARKS = (
    "reasoning",
    "explanation",
    "working",
    "thought",
    "source",
    "sources",
    "unit",
    "units",
    "currency",
    "confidence",
)
_NUMBERING = ("rank", "position", "place", "index", "no", "#")
_DOUBT = re.compile(r"\b(?:alt|alternat\w+|other|or|maybe|candidates?|not|at least|at most)\b")
_ASKS_FOR_A_COUNT = re.compile(r"how many|number of|count", re.IGNORECASE)
_ENVELOPE = ("num_records", "truncated", "next_offset", "handle", "key_details")
_MOST_COLUMN_ORDERS = 1_000


def unwrapped(answer: Any) -> Any:
    """Without the containers that hold one thing, or an answer beside remarks on it."""
    while True:
        if isinstance(answer, dict):
            if any(_DOUBT.match(key.lower().replace("_", " ")) for key in answer):
                return answer
            keys = [key for key in answer if key.lower() in _ANSWER_KEYS]
            if len(keys) != 1:
                aside = (*_REMARKS, *(_ENVELOPE if {"rows", "values"} & answer.keys() else ()))
                answer = {key: value for key, value in answer.items() if key.lower() not in aside}
                keys = list(answer)
            if len(keys) != 1:
                return answer
            answer = answer[keys[0]]
        elif isinstance(answer, list) and len(answer) == 1:
            answer = answer[0]
        else:
            return answer


def flaw_in_table(answer: Any, expected: Expectation, *, may_restate: bool) -> str | None:
    """What is wrong with it, to follow "the answer", or None if it is right."""
    wanted = _distinct(expected.rows)
    if isinstance(answer, dict) and len(answer) == 1:
        return f"gives its value as {show(next(iter(answer)))}"
    if isinstance(answer, bool) and _ASKS_FOR_A_COUNT.search(expected.question):
        return "is no number"
    flaws = []
    for rows in _readings(answer, len(wanted[0]) if wanted else 1):
        if may_restate and wanted and len(rows[0] if rows else []) > len(wanted[0]):
            rows = _without_restating(rows, expected)
        flaws.append(_flaw(rows, wanted, expected))
        if flaws[-1] is None:
            return None
    return flaws[0]


def _readings(answer: Any, width: int) -> Iterator[Rows]:
    if not isinstance(answer, list | dict):
        yield [] if answer is None and not width else [[answer]]
        return
    items = list(answer.values()) if isinstance(answer, dict) else answer
    parts = [_leaves(_without_numbering(item, n, width)) for n, item in enumerate(items, 1)]
    if isinstance(answer, list):
        yield parts
        # Several results, one after another.
        yield [row for item in map(unwrapped, items) for row in next(_readings(item, width))]
    yield [[leaf for part in parts for leaf in part]]
    if isinstance(answer, dict):
        if list(answer) == [str(n) for n in range(1, len(answer) + 1)]:
            yield parts
        yield [[key, *part] for key, part in zip(answer, parts, strict=True)]
        if len({len(part) for part in parts}) == 1:
            yield list(map(list, zip(*parts, strict=True)))
        lists = [item for item in items if isinstance(item, list)]
        if len(lists) == 1 and all(item in (lists[0], len(lists[0])) for item in items):
            yield from _readings(lists[0], width)  # beside its own count


def _without_numbering(row: Any, number: int, width: int) -> Any:
    if not isinstance(row, dict) or len(row) <= width:
        return row
    return {k: v for k, v in row.items() if k.lower() not in _NUMBERING or v != number}


def _distinct(rows: Rows) -> Rows:
    return list({tuple(map(value_of, row)): row for row in rows}.values())


def _leaves(value: Any) -> list[Any]:
    value = unwrapped(value)
    if not isinstance(value, list | dict):
        return [value]
    items = value.values() if isinstance(value, dict) else value
    return [leaf for item in items for leaf in _leaves(item)]


def _without_restating(rows: Rows, expected: Expectation) -> Rows:
    """Drops the columns that only repeat a value of the question."""
    probe = replace(expected, others=Others(working=rows[0][:100]))
    asked = {mention.value for mention in find_mentions(expected.asked, probe)} - expected.values
    return [[cell for cell in row if value_of(cell) not in asked] for row in rows]


def _flaw(rows: Rows, wanted: Rows, expected: Expectation) -> str | None:
    rows = _distinct(rows) if len(wanted) < len(expected.rows) else rows
    if len(rows) != len(wanted):
        return f"has {counted(len(rows), 'row')}, not {len(wanted):,}"
    if not rows:
        return None
    width = len(wanted[0])
    if any(len(row) > width for row in rows):
        return f"has more than the {counted(width, 'value')} asked for"
    if any(len(row) < width for row in rows):
        # One cell may hold several, as a full name does.
        lines = "\n".join("- " + ", ".join(map(str, row)) for row in rows)
        return flaw_in_prose(lines, expected)
    columns = [
        [
            n
            for n in range(width)
            if any(_is_same(rows[0][n], row[place], expected) for row in wanted)
        ]
        for place in range(width)
    ]
    flaw = "is another value" if len(rows) == 1 else f"has the wrong row {show(rows[0])}"
    for order in islice(product(*columns), _MOST_COLUMN_ORDERS):
        if len(set(order)) == width:
            flaw_here = _flaw_in_order([[row[n] for n in order] for row in rows], wanted, expected)
            if flaw_here is None:
                return None
            flaw = flaw_here
    return flaw


def _flaw_in_order(rows: Rows, wanted: Rows, expected: Expectation) -> str | None:
    left = {tuple(map(value_of, row)): place for place, row in enumerate(wanted)}
    places = []
    for row in rows:
        key = tuple(map(value_of, row))
        if key not in left:
            alike = (
                k
                for k, place in left.items()
                if all(map(_is_same, row, wanted[place], [expected] * len(row)))
            )
            key = next(alike, key)
        if key not in left:
            return f"has the wrong row {show(row)}"
        places.append(left.pop(key))
    return "is in another order" if expected.ordered and places != sorted(places) else None


def _is_same(given: Any, wanted: Any, expected: Expectation) -> bool:
    value = value_of(wanted)
    if value_of(given) == value:
        return True
    if given is None or wanted is None or isinstance(given, bool):
        return False
    if isinstance(given, str):
        return flaw_in_prose(given, replace(expected, rows=[[wanted]])) is None
    return any(found.states(value) for found in literals(normalised(repr(given))))
