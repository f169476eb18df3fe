"""Keeps the rows of a frame that meet a condition, as SQL would.

A comparison drops nulls. A string that spells a number matches a column of numbers, and any other
string is an error there.
"""

import re
from contextlib import suppress
from dataclasses import replace

from mockiverse.core.values import INT64, SAFE_INTEGER
from mockiverse.tools.arguments import invalid
from mockiverse.tools.chain.columns import FrameColumn
from mockiverse.tools.chain.frame import Fetch, Frame
from mockiverse.tools.chain.ordering import check_order
from mockiverse.tools.kinds import as_number

Scalar = str | int | float | None

_OPERATORS = {
    "equal_to": "=",
    "not_equal_to": "<>",
    "greater_than": ">",
    "less_than": "<",
    "greater_than_equal_to": ">=",
    "less_than_equal_to": "<=",
}
CONDITIONS = (*_OPERATORS, "contains", "like")


def filtered(fetch: Fetch, frame: Frame, key: str, condition: str, value: Scalar) -> Frame:
    column = frame.column(key)
    if value is None:
        if condition not in ("equal_to", "not_equal_to"):
            raise invalid("value", f"a string or a number for {condition}", value)
        test = f"{column.sql} IS {'' if condition == 'equal_to' else 'NOT '}NULL"
    elif condition == "contains":
        frame, text = frame.bind(str(value))
        test = f"contains(lower({column.as_text}), lower({text}))"
    elif condition == "like":
        frame, test = _like(frame, column.as_text, str(value))
    else:
        order = check_order(fetch, frame, column) if "_than" in condition else None
        if order and order.kind == "numbers":
            column = replace(column.holding("mixed"), sql=f"({column.stored_as('mixed')})")
        compared, value = _sides(column, value)
        frame, bound = frame.bind(value)
        if column.storage == "text":
            compared, bound = column.collated(compared), column.collated(bound)
        test = f"{compared} {_OPERATORS[condition]} {bound}"
        if column.storage == "mixed" and condition == "not_equal_to":
            test = f"{column.sql} IS NOT NULL AND {compared} IS DISTINCT FROM {bound}"
        if order and str(value)[:1].isdigit():
            test = f"{order.key} IS NOT NULL AND {test}"
    return replace(frame, where=(*frame.where, test)).counted(fetch)


def _sides(column: FrameColumn, value: str | int | float) -> tuple[str, str | int | float]:
    """The column and the value, both as numbers or both as text."""
    number = None
    if column.storage != "text":
        with suppress(ValueError):
            number = float(value) if value in ("Infinity", "-Infinity") else as_number(value)
    if number is None:
        if column.holds_numbers:
            raise invalid("value", f"a number, since {column.name} holds numbers", value)
        if column.storage == "mixed":
            return f"CASE WHEN {column.as_number} IS NULL THEN {column.as_text} END", str(value)
        return column.sql, str(value)
    # Compared as floats, large integers that differ would be equal.
    if column.storage == "integer" and number % 1 == 0 and int(number) in INT64:
        return column.sql, int(number)
    if column.storage == "mixed" and isinstance(number, int) and abs(number) > SAFE_INTEGER:
        return f"TRY_CAST({column.as_text} AS HUGEINT)", number
    return column.as_number, number


def _like(frame: Frame, text: str, pattern: str) -> tuple[Frame, str]:
    """SQLite's LIKE, which ignores only ASCII case. DuckDB's LIKE and ILIKE both differ."""
    frame, regex = frame.bind(_like_as_regex(pattern))
    test = f"regexp_matches({text}, {regex})"
    if "_" in pattern or not pattern.isascii():
        return frame, test
    # For ASCII text, DuckDB's LIKE is correct and twice as fast. It is not used for a pattern with
    # `_`, where it could backtrack for a very long time.
    frame, lowered = frame.bind(pattern.lower())
    is_ascii = f"strlen({text}) = length({text})"
    return frame, f"CASE WHEN {is_ascii} THEN lower({text}) LIKE {lowered} ELSE {test} END"


def _like_as_regex(pattern: str) -> str:
    def translate(character: str) -> str:
        if character.isascii() and character.isalpha():
            return f"[{character.lower()}{character.upper()}]"
        return {"%": ".*", "_": "."}.get(character) or f"\\x{{{ord(character):x}}}"

    body = "".join(map(translate, re.sub("%+", "%", pattern.strip("%"))))
    return (
        f"(?s){'' if pattern.startswith('%') else '^'}{body}{'' if pattern.endswith('%') else '$'}"
    )
