"""Cuts a committed answer into words and separators, so that a value is a run of pieces."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mockiverse.core.answers.formats import AnswerFormat

_MARK = r"""[,;:|=()\[\]{}"'*_`→—]|[.!](?![^\s"'*_`)\]}])"""
_SEPARATORS = {
    "value": _MARK,
    "list": rf"{_MARK}|(?<=\S )>(?= )",
    "rows": rf"{_MARK}|(?<=[^\W\d])-(?=[\d$€£])",
}
_PIECES = {
    shape: re.compile(
        r"(?P<numbering>(?:(?<![^\s,;*])\d{1,4}[.)]|\(\d{1,4}\)(?= ))(?=\**\s+\S))"
        rf"|(?P<separator>{mark}|(?<!\S)(?:[-+/&]|->)(?!\S)|(?<!\w)#)|(?:(?!{mark})\S)+"
    )
    for shape, mark in _SEPARATORS.items()
}


class Piece(NamedTuple):
    """A word or a separator, by its place in one line or JSON value of the answer."""

    item: int
    start: int
    end: int
    is_optional: bool
    """Whether it may stand between values, as a comma may, as well as within one."""
    is_numbering: bool = False


def pieces_of(items: Sequence[str], answer_format: AnswerFormat) -> Iterator[Piece]:
    count, optional_words = 0, _label_words(answer_format)
    for item, text in enumerate(items):
        if not text.strip():
            yield Piece(item, 0, 0, is_optional=False)
        for found in _PIECES[answer_format.shape].finditer(text):
            start, end = found.span()
            if not found["numbering"]:
                is_optional = bool(found["separator"]) or found[0].casefold() in optional_words
                yield Piece(item, start, end, is_optional)
            elif _is_next_number(found, count):
                count += 1
                yield Piece(item, start, end, is_optional=True, is_numbering=True)
            else:
                yield Piece(item, start + found[0].startswith("("), end - 1, is_optional=False)
                yield Piece(item, end - 1, end, is_optional=True)


def _is_next_number(found: re.Match[str], count: int) -> bool:
    """In `Won (1) Lost (2)` the numbers are values, so a bracketed one must come first."""
    is_bracketed = found[0].endswith(")") and "(" in found.string
    may_number = not is_bracketed or found.string.startswith(("(1)", found[0]))
    return may_number and int(found[0].strip("().")) == count + 1


def _label_words(answer_format: AnswerFormat) -> set[str]:
    """An answer may repeat what its format calls it: `12 deals`, `flight 197`."""
    words = re.findall(r"[^\W\d_]{2,}", answer_format.label.casefold())
    singulars = [re.sub("ies$", "y", word).removesuffix("s") for word in words]
    return {*words, *singulars, "and"} - {"or", "not", "no", "one"}
