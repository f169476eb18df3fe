"""Cuts a committed answer into words and separators, so that a value is a run of pieces."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mockiverse.answers.formats import AnswerFormat

_CITATION = (
    r"【[^【】]{0,200}】|\ue200[^\ue200\ue201]{0,200}\ue201"
    r"|(?:(?<=[^\s,;\[\]])|(?<=[^\s,;\[\]] ))(?:\[\^?\d{1,3}\])+"
)
_MARK = r"""[,;:|=()\[\]{}"'*_`→—]|[.!](?![^\s"'*_`)\]}【\[\ue200])"""
_PIECE = re.compile(
    r"(?P<numbering>(?<![^\s,;*])\d{1,4}[.)](?=\s+\S))"
    rf"|(?P<separator>{_CITATION}|{_MARK}|(?<!\S)(?:[-+/&]|->)(?!\S)|(?<!\w)#)"
    rf"|(?:(?!{_CITATION}|{_MARK})\S)+"
)


class Piece(NamedTuple):
    """A word or a separator, by its place in one line or JSON value of the answer."""

    item: int
    start: int
    end: int
    is_optional: bool
    """Whether it may stand between values, as a comma may, as well as within one."""
    is_numbering: bool = False


def pieces_of(items: Sequence[str], answer_format: AnswerFormat) -> list[Piece]:
    return list(_pieces(items, _label_words(answer_format)))


def _pieces(items: Sequence[str], optional_words: set[str]) -> Iterator[Piece]:
    count = 0
    for item, text in enumerate(items):
        if not text.strip():
            yield Piece(item, 0, 0, is_optional=False)
        for found in _PIECE.finditer(text):
            start, end = found.span()
            if not found["numbering"]:
                is_optional = bool(found["separator"]) or found[0].casefold() in optional_words
                yield Piece(item, start, end, is_optional)
            elif int(found[0][:-1]) == count + 1 and not (found[0][-1] == ")" and "(" in text):
                count += 1
                yield Piece(item, start, end, is_optional=True, is_numbering=True)
            else:
                yield Piece(item, start, end - 1, is_optional=False)
                yield Piece(item, end - 1, end, is_optional=True)


def _label_words(answer_format: AnswerFormat) -> set[str]:
    """An answer may repeat what its format calls it: `12 deals`, `flight 197`."""
    words = re.findall(r"[^\W\d_]{2,}", answer_format.label.casefold())
    singulars = [re.sub("ies$", "y", word).removesuffix("s") for word in words]
    return {*words, *singulars, "and"} - {"or", "not", "no", "one"}
