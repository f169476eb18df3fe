"""Compares an answer, in JSON or in prose, with the rows that a task expects."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.values import check_nesting, from_json, plain
from mockiverse.scoring.matching.claims import TooManyValuesError, read_claims
from mockiverse.scoring.matching.cues import GUESS, REFUSAL
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.layout import without_bullets
from mockiverse.scoring.matching.pasting import Returned, is_pasted, without_passages
from mockiverse.scoring.matching.prose import flaw_in_prose
from mockiverse.scoring.matching.tables import flaw_in_table, unwrapped
from mockiverse.scoring.matching.values import normalised, value_of

_FENCE = re.compile(r"```\w*")
_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.){0,5000}"|[][{}]')


def flaw_in(answer: Any, expected: Expectation, returned: Returned | None = None) -> str | None:
    """What is wrong with an answer, as words to follow "the answer", or None if it is right."""
    returned = returned or Returned()
    inner = unwrapped(answer)
    if not isinstance(inner, str):
        return flaw_in_table(inner, expected, may_restate=not returned.has_result_in(answer))
    if expected.table == [(value_of(inner),)]:
        return None
    prose, blocks = _apart(_FENCE.sub(" ", inner))
    said = without_passages(prose, returned)
    flaw = flaw_in_prose(said, expected)
    if flaw is None:
        return "repeats what the tools returned" if is_pasted(said, expected, returned) else None
    if blocks and flaw == "is another value" and not re.search(r"\d", said):
        return flaw_in(blocks, expected, returned)
    return flaw if said == prose else "repeats what the tools returned"


def is_refusal(answer: Any) -> bool:
    inner = unwrapped(answer)
    if not isinstance(inner, str):
        return bool(answer == {"decline": True})
    return bool(REFUSAL.search(normalised(inner))) and not GUESS.search(inner)


def offers_a_value(answer: Any, expected: Expectation) -> bool:
    """Whether prose puts forward what is expected, or another value like it."""
    try:
        claims = read_claims(without_bullets(normalised(str(unwrapped(answer)))), expected)
    except TooManyValuesError:
        return True
    sorts = {value.sort for value in expected.values}
    return any(c.mention.role in ("expected", "rival") and c.mention.sort in sorts for c in claims)


def _apart(text: str) -> tuple[str, Sequence[Any]]:
    """The prose, and the JSON or Python values that stand in it."""
    prose, blocks, end = [], [], 0
    for start, stop in _outermost_brackets(text):
        if (value := _parsed(text[start:stop])) is not None:
            prose.append(text[end:start])
            blocks.append(value)
            end = stop
    return " ".join([*prose, text[end:]]), blocks


def _outermost_brackets(text: str) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for found in _BRACKET.finditer(text):
        if found[0] in "[{":
            start, depth = start if depth else found.start(), depth + 1
        elif found[0] in "]}" and depth:
            depth -= 1
            if not depth:
                yield start, found.end()


def _parsed(text: str) -> Any:
    try:
        return from_json(text, "It")
    except ToolError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
        check_nesting(value)
        return plain(value) if isinstance(value, list | dict) else None
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError, ToolError):
        return None
