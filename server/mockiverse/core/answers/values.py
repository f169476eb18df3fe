"""A cell as a typed value, so that two spellings of it compare equal."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from mockiverse.core.answers.dates import read_moment
from mockiverse.core.answers.text import normalised, text_key
from mockiverse.core.values import to_json

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,39})(?:\.\d{1,40})?", re.ASCII)


class Value(NamedTuple):
    """Hashable, and equal for cells that mean the same."""

    sort: Literal["number", "date", "time", "text"]
    key: Any
    """A Decimal; the parts of a date or time; or text's letters and digits."""


def value_of(cell: Any) -> Value:
    return _value_of(cell if isinstance(cell, str | int | float) else to_json(cell).decode())


@lru_cache(maxsize=65_536, typed=True)
def _value_of(cell: str | int | float) -> Value:
    if not isinstance(cell, str):
        return Value("number", Decimal(repr(cell + 0)))
    text = normalised(cell).strip()
    if _PLAIN_NUMBER.fullmatch(text):
        return Value("number", Decimal(text))
    if text[:1].isdigit() and (moment := read_moment(text)):
        return Value(*moment)
    return Value("text", text_key(text) or text)
