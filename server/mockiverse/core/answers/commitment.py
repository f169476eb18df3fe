"""Reads what a reply commits to. The server and the scorer both use this, and so agree.

In JSON, every value counts, and rows may be arrays or objects. A single value or a list may be
wrapped in an object with one key that only names it, such as `answer`, `count` or a lower-case word
of the question. Text that is all JSON is read as JSON.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mockiverse.core import limits
from mockiverse.core.answers.dates import read_moment
from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.core.answers.markers import (
    is_sentence,
    marked_answer,
    without_citations,
    without_markup,
    without_reasoning,
)
from mockiverse.core.answers.pieces import pieces_of
from mockiverse.core.answers.quantities import read_quantity
from mockiverse.core.answers.text import normalised, text_key
from mockiverse.core.errors import ToolError
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.core.values import from_json, show, to_json

_PLAIN_KEYS = "answer final result value row item name id count total sum average percentage"
_TABLE_RULE = re.compile(r"[ |:]*-[-| :]*")
_NUMBERS_ROWS = re.compile(r"\|? ?(?:#|no\.?|rank|place) ?\|.*\w", re.IGNORECASE)
_MOST_WORDS_IN_A_VALUE = 12


@dataclass(frozen=True)
class Commitment:
    """The part of a reply that is scored."""

    items: tuple[str, ...] = ()
    """Its lines, or the scalars of its JSON, normalised."""
    declines: bool = False
    problem: str | None = None
    """Why it does not fit the format, worded to follow "the answer"."""

    def __str__(self) -> str:
        return show("; ".join(self.items))


class _UnreadableError(Exception):
    pass


def commitment_of(reply: Any, answer_format: AnswerFormat, labels: str) -> Commitment:
    """`labels` has the words that a JSON object may use as its key, such as the question's."""
    is_marked = True
    if len(reply if isinstance(reply, str) else to_json(reply)) > limits.ANSWER_CHARACTERS:
        return Commitment(problem="is too long")
    if isinstance(reply, str):
        reply, is_marked = _committed_part(reply, is_list=answer_format.shape != "value")
    if reply == {"decline": True}:
        return Commitment(declines=True)
    try:
        if isinstance(reply, str):
            items, rows = _lines(reply), None
        else:
            scalars = _Scalars(answer_format, labels)
            items, rows = tuple(scalars.of(reply)), scalars.count_rows(reply)
    except _UnreadableError as error:
        return Commitment(problem=str(error))
    if text_key(" ".join(items)) in ("decline", "idecline"):
        return Commitment(items, declines=True)
    return Commitment(items, problem=_problem(items, rows, answer_format, is_marked=is_marked))


def _committed_part(reply: str, *, is_list: bool) -> tuple[Any, bool]:
    """As JSON or as text, and whether it had a marker."""
    text = without_reasoning(reply.replace("\r\n", "\n"))
    # A marker inside one of JSON's strings is part of that string.
    if (whole := _json_in(text)) is not None:
        return whole, True
    text = normalised(without_citations(text))[-limits.ANSWER_CHARACTERS :]
    marked = marked_answer(text, is_list=is_list)
    if marked is None:
        return without_markup(text), False
    inner = _json_in(marked)
    return without_markup(marked) if inner is None else inner, True


def _json_in(text: str) -> Any:
    """The array or object that the text is, as JSON or as Python prints it."""
    text = re.sub(r"^[`*\s]{0,20}(?:json)?", "", text).rstrip("`*. \n").lstrip()
    if not text.startswith(("[", "{")):
        return None
    with suppress(ToolError):
        return from_json(text, "It")
    errors = (ValueError, TypeError, SyntaxError, MemoryError, RecursionError, ToolError)
    with suppress(*errors), warnings.catch_warnings(action="ignore"):
        return from_json(json.dumps(ast.literal_eval(text)), "It")
    return None


def _lines(text: str) -> tuple[str, ...]:
    """Without blank lines, or a Markdown table's header and its column of row numbers."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if len(lines) > 1 and "|" in lines[1] and _TABLE_RULE.fullmatch(lines[1]):
        header, _, *lines = lines
        if _NUMBERS_ROWS.match(header):
            lines = [re.sub(rf"^\|? ?{n}\.? ?\|", "", line) for n, line in enumerate(lines, 1)]
    return tuple(lines)


class _Scalars:
    """Flattens JSON. Every scalar counts, so there is nowhere to put a second candidate."""

    def __init__(self, answer_format: AnswerFormat, labels: str) -> None:
        self._format, self._labels = answer_format, labels

    def of(self, value: Any, *, is_row: bool = False) -> Iterator[str]:
        if isinstance(value, list):
            yield from (scalar for item in value for scalar in self.of(item, is_row=True))
        elif isinstance(value, dict):
            yield from self._of_object(value, is_row=is_row)
        elif isinstance(value, bool) and not self._format.holds_numbers:
            yield str(int(value))  # as SQLite stores it
        else:
            yield normalised(value).strip() if isinstance(value, str) else to_json(value).decode()

    def count_rows(self, value: Any) -> int:
        while isinstance(value, dict) and len(value) == 1:
            (value,) = value.values()
        return len(value) if isinstance(value, list) else 1

    def _of_object(self, value: dict[str, Any], *, is_row: bool) -> Iterator[str]:
        is_table = self._format.shape == "rows"
        odd_key = next((key for key in value if not self._is_a_label(key)), None)
        if (is_table and is_row) or (odd_key is None and (is_row or len(value) == 1)):
            yield from (s for item in value.values() for s in self.of(item, is_row=is_row))
        elif is_table and odd_key is None and self._format.label.startswith("one row"):
            yield from self.of([value])
        elif is_table:  # {"Won": 4, "Lost": 7}
            yield from self.of([list(pair) for pair in value.items()])
        elif len(value) > 1:
            raise _UnreadableError("is an object with several fields")
        else:
            raise _UnreadableError(f"gives its value as {show(odd_key)}")

    def _is_a_label(self, key: str) -> bool:
        """Whether it only names the value, and does not qualify it as `not` or `at_least` do."""
        stems = [terms(word) for word in words(key) if word not in ("of", "per")]
        return bool(stems) and all(stem and self._known.issuperset(stem) for stem in stems)

    @cached_property
    def _known(self) -> set[str]:
        # A number or a name in the question could be a second candidate, so it is not a label.
        plain = re.findall(r"\b[a-z]+\b", f"{_PLAIN_KEYS} {self._format.text} {self._labels}")
        return set(terms(" ".join(plain)))


def _problem(
    items: tuple[str, ...], rows: int | None, answer_format: AnswerFormat, *, is_marked: bool
) -> str | None:
    """`rows` is the length of a JSON answer, and None for text."""
    is_one_value = answer_format.shape == "value"
    if not any(items) and (rows is None or is_one_value):
        return "is empty"
    if is_one_value and (len(items) if rows is None else rows) > 1:
        return "has more than one line" if rows is None else "has more than one value"
    if answer_format.is_number or answer_format.is_date:
        is_typed = len(items) == 1 and _is_typed(items[0], answer_format)
        return None if is_typed else f"is not just {answer_format.label}"
    # Any text could be a name, so this only decides whether to ask for the answer again.
    is_long = is_one_value and len(items[0].split()) > _MOST_WORDS_IN_A_VALUE
    is_prose = is_long or any(map(is_sentence, items))
    return "is prose" if is_prose and rows is None and not is_marked else None


def _is_typed(text: str, answer_format: AnswerFormat) -> bool:
    needed = [piece for piece in pieces_of([text], answer_format) if not piece.is_optional]
    text = text[needed[0].start : needed[-1].end] if needed else ""
    if answer_format.is_date:
        return read_moment(text) is not None
    quantity = read_quantity(text)
    if quantity is None:
        return False
    # A value in another unit is readable, but is scored as wrong.
    is_other_unit = bool(answer_format.units) and len(quantity.unit) == 1
    return is_other_unit or quantity.number_in(answer_format.units) is not None
