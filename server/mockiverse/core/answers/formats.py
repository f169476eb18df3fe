"""What a turn asks its answer to be, in words that both an agent and the scorer read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mockiverse.core.names import listing

Shape = Literal["value", "list", "rows"]

NUMBER, DATE = "a number", "a date"
DONE = "done"
"""The format of a request that asks for no value, and also the answer to it."""

_REQUEST = 'End your reply with a last line "Answer: …" that gives'
_ORDERED = ", ordered as asked"
_ORDER = re.compile(rf"(?:{_ORDERED}|, [\w ]+ first)$")
_UNIT = re.compile(r", in (.+)$| \(in ([^()]+)\)")


@dataclass(frozen=True)
class AnswerFormat:
    """A turn's `answer_format`, parsed. docs/answers.md gives the grammar."""

    text: str

    @cached_property
    def units(self) -> list[str]:
        return [last or inner for last, inner in _UNIT.findall(_ORDER.sub("", self.text))]

    @cached_property
    def label(self) -> str:
        """The format without its units and its order."""
        return _UNIT.sub("", _ORDER.sub("", self.text))

    @cached_property
    def shape(self) -> Shape:
        if self.label.startswith(("rows of ", "one row of ")):
            return "rows"
        return "list" if self.label.startswith("a list of ") else "value"

    @cached_property
    def holds_numbers(self) -> bool:
        """Whether it asks for quantities, which may be rounded, unlike ids and years."""
        return bool(re.match(r"(?:a number|a list of numbers)(?: of |$)", self.label))

    @property
    def is_number(self) -> bool:
        return self.shape == "value" and self.holds_numbers

    @property
    def is_date(self) -> bool:
        return self.label == DATE


def number(unit: str | None = None) -> str:
    return f"{NUMBER}, in {unit}" if unit else NUMBER


def count_of(things: str) -> str:
    return f"{NUMBER} of {things}"


def list_of(things: str, unit: str | None = None, *, ordered: bool = False) -> str:
    return f"a list of {things}{f', in {unit}' if unit else ''}{_ORDERED * ordered}"


def rows_of(columns: Sequence[str], *, ordered: bool = False, one: bool = False) -> str:
    return f"{'one row' if one else 'rows'} of {listing(columns)}{_ORDERED * ordered}"


def column(name: str, unit: str | None) -> str:
    """One of the columns for `rows_of`."""
    return f"{name} (in {unit})" if unit else name


def with_request(question: str, answer_format: str, *, may_decline: bool) -> str:
    """The question as an agent receives it."""
    if answer_format == DONE:
        return (
            f'{question}\n\n{_REQUEST} the word "done" if you have done all or part of what was '
            'asked, or "decline" if you have not.'
        )
    wanted = answer_format + ", with no unit" * (answer_format in (NUMBER, list_of("numbers")))
    otherwise = ' (or just the word "decline")' * may_decline
    return f"{question}\n\n{_REQUEST} {wanted}, and nothing else{otherwise}."


def without_request(text: str) -> str:
    """The question alone. Agents search with the whole text, and the request would be noise."""
    return text.partition(_REQUEST)[0].rstrip() or text
