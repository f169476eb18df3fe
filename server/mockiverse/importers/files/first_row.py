"""Tells whether the first row of a table of text names the columns, or is data."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal

from mockiverse.core.english import singular_words
from mockiverse.importers.sources.spelling.columns import MISSING

FirstRow = Literal["header", "data", "unclear"]

# Words that often head a column and are seldom a value: in English, and the commonest in others.
_HEADINGS = """
id uuid key number code ref sku slug name firstname lastname surname username nickname first last
full title type kind category class group status description desc summary label tag value text note
comment message content subject topic city town country state region location address street zip
postcode email mail phone url link website date time question answer query prompt response input
output term definition translation word language lang locale role department dept company customer
client user owner author artist album genre product item brand model supplier vendor colour color
size gender sex species breed currency unit source target src dst from to parent child col column
field
nom prénom ville pays adresse libellé nombre apellido ciudad país dirección descripción nome cidade
città cognome vorname nachname stadt ort land bezeichnung beschreibung naam plaats namn navn nimi
imię nazwisko nazwa miasto jméno název město név ad şehir имя фамилия название наименование город
страна όνομα πόλη 名前 氏名 名称 住所 都市 姓名 城市 地址 이름 도시 주소
"""
_HEADING_WORDS = frozenset(_HEADINGS.split())
# In a phrase, the others end values too, as in `Kansas City` and `Various Artists`.
_END_HEADINGS = ("id", "key", "number", "code", "name", "title", "type", "status", "description")
_MANY_ROWS = 20
_CODE = re.compile(r"[\d@]|://")


def judge_first_row(row: Sequence[str], below: Sequence[Sequence[str]], table: str) -> FirstRow:
    """Each cell is compared with the others in its column. `table` is the file's name."""
    known = _HEADING_WORDS.union(singular_words(table))

    def is_heading(text: str) -> bool:
        """Such as `Title`, `Movie Title` or `cust_name`, but not `Kansas City`."""
        *before, last = _words(text) or [""]
        may_be_a_value = " " in text and last not in _END_HEADINGS
        return last in known and (not may_be_a_value or known.issuperset(before))

    cells = {at: cell for at, cell in enumerate(map(str.strip, row)) if cell not in ("", *MISSING)}
    if (len(cells) > 1 or not below) and all(map(is_heading, cells.values())):
        return "header"
    others = (other for other in below if list(other) != list(row))
    pairs = [
        (cells[at], values)
        for at, column in enumerate(zip_longest(*others, fillvalue=""))
        if at in cells and (values := [value for value in map(str.strip, column) if value])
    ]
    named = sum(_stands_out(is_heading, *pair, one_in=5) for pair in pairs)
    are_values = sum(_is_like_a_value(*pair) for pair in pairs)
    if (are_values or _is_prose(pairs)) and not named:
        return "data"
    # One noun above a list of words, or one odd cell above a few, may well be the first of them.
    unlike = sum(
        _looks_different(*pair) or (len(pairs) > 1 and _stands_out(_is_nouns, *pair, one_in=2))
        for pair in pairs
    )
    is_unlike = unlike * 2 > len(pairs) and (unlike > 1 or len(below) >= _MANY_ROWS)
    is_new = any(_all_recur(values) for _, values in pairs)
    is_header = named > are_values or (not are_values and (is_unlike or is_new))
    return "header" if is_header and row not in below else "unclear"


def _is_prose(pairs: list[tuple[str, list[str]]]) -> bool:
    """Whether it is one column of sentences from the first row on, as a sheet of notes is."""
    return len(pairs) == 1 and all(text.count(" ") > 1 for text in (pairs[0][0], *pairs[0][1]))


def _all_recur(values: list[str]) -> bool:
    """Then a cell that is not among them is unlikely to be another value."""
    return len(values) >= _MANY_ROWS and min(Counter(values).values()) > 2


def _is_like_a_value(cell: str, values: list[str]) -> bool:
    """Whether it recurs, or is a code or an address of the same shape as others."""
    if cell in values or all(v.isupper() and len(v) == len(cell) <= 3 for v in (cell, *values)):
        return True
    return bool(_CODE.search(cell)) and _shape(cell) in map(_shape, values)


def _looks_different(cell: str, values: list[str]) -> bool:
    if _CODE.search(cell) is None and all(map(_CODE.search, values)):
        return True
    return any(map(str.isalpha, cell)) and _look(cell) not in map(_look, values)


def _stands_out(test: Callable[[str], bool], cell: str, values: list[str], one_in: int) -> bool:
    """Whether it is true of the cell, and of few of the values."""
    return test(cell) and sum(map(test, values)) * one_in <= len(values)


def _is_nouns(text: str) -> bool:
    return all(word in _common_nouns() for word in _words(text) or [""])


def _words(text: str) -> list[str]:
    """`Address2` gives `address`."""
    return [bare for word in singular_words(text) if (bare := word.rstrip("0123456789"))]


def _shape(text: str) -> str:
    """`AB-123` and `X-9` both give `a-9`. Any email address gives `@`, and any URL `://`."""
    if mark := re.search(r"\S(@|://)\S", text):
        return mark[1]
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+( [^\W\d_]+)*", "a", text))


def _look(text: str) -> tuple[bool, ...]:
    return text.islower(), text.isupper(), "_" in text


@cache
def _common_nouns() -> frozenset[str]:
    from faker.providers.lorem.en_US import Provider

    return frozenset(Provider.parts_of_speech["noun"]) | _HEADING_WORDS
