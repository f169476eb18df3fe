"""Finds the totals and notes below a table, and the subtotals within it."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, product

from mockiverse.importers.files.header import Cells, filled, typed_places
from mockiverse.importers.sources.spelling.columns import MISSING, is_value
from mockiverse.importers.sources.spelling.numbers import MARKS, is_number, number_of

_WORD = (
    r"(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|somme|suma|gesamt(?:summe)?|insgesamt)"
)
_TOTAL = re.compile(rf"\s*{_WORD}\s*:?\s*", re.IGNORECASE)
_NAMES_A_TOTAL = re.compile(rf"\b{_WORD}\b", re.IGNORECASE)
_NOTE = re.compile(
    r"(sources?|notes?|quelle|fuente|stand) ?:|[*#†©]+ |\*+[a-z]+ |```|\(\d+ rows?\b"
    r"|(generated|exported|printed|created) (on|at|by|from)\b|end of (report|file)",
    re.IGNORECASE,
)
_MOST_ROWS = 50
_LABEL_COLUMNS = 3

_Figures = dict[tuple[int, str], float]
"""By column and decimal mark."""


def footer_start(tail: Sequence[Cells], rows_before: Callable[[int], Iterable[Cells]]) -> int:
    """Where in the last rows the table ends. `rows_before` gives all those above one of them."""
    indexes = [index for index, row in enumerate(tail) if filled(row)][-2 * _MOST_ROWS :]
    full = [tail[index] for index in indexes if len(filled(tail[index])) > 1]
    if not full:
        return len(tail)
    left = min(filled(row)[0] for row in full)
    typed, end = typed_places(full[:-1] or full), len(tail)
    lone = len(indexes)
    while lone and _is_lone(tail[indexes[lone - 1]], left):
        lone -= 1
    is_apart = False
    most_spaces = 0 if left in typed else max(row[left].strip().count(" ") for row in full)
    for at in range(max(lone, 1), len(indexes)):
        row = tail[indexes[at]]
        # An empty row sets it apart, unless the table is full of them.
        is_apart |= indexes[at] - indexes[at - 1] > 1 and indexes[at - 1] - indexes[0] < 1.5 * at
        text = row[left].strip()
        is_prose = text.count(" ") > most_spaces and not is_value(text)
        is_short = len(row) < len(full[0]) and text.count(" ") > 3
        if _NOTE.match(text) or (is_prose and (is_apart or is_short or left in typed)):
            end = indexes[at]
            break
    above = [index for index in indexes if index < end]
    if len(above) > 1 and _is_total(
        tail[above[-1]], [tail[i] for i in above[:-1]], lambda: rows_before(above[-1])
    ):
        return above[-1]
    return end


def may_have_totals(columns: Iterable[Cells]) -> bool:
    labels = "\n".join(map("\n".join, islice(columns, _LABEL_COLUMNS))).lower()
    # The pattern alone is far slower.
    has_stem = any(stem in labels for stem in ("tota", "sum", "somme", "gesamt"))
    return has_stem and bool(_NAMES_A_TOTAL.search(labels))


def subtotals(rows: Callable[[], Iterable[tuple[int, Cells]]]) -> set[int]:
    """The rows called a total whose figures add up those since the last such row, or all above.

    A lone total at the end is left to `footer_start`.
    """
    called = {index: figures for index, row in rows() if (figures := _figures_of_total(row))}
    ways = list(product({place for places in called.values() for place in places}, MARKS))
    group, whole = dict.fromkeys(ways, 0.0), dict.fromkeys(ways, 0.0)
    found: set[int] = set()
    last_data = -1
    for index, row in rows() if called else ():
        values = {(p, mark): number_of(row[p], mark) or 0 for p, mark in ways if p < len(row)}
        if index in called and any(
            _adds_up(sums, values, called[index]) for sums in (group, whole)
        ):
            found.add(index)
            group = dict.fromkeys(ways, 0.0)
        elif any(values.values()):
            last_data = index
            for way, value in values.items():
                group[way] += value
                whole[way] += value
    return found if len(found) > 1 or any(index < last_data for index in found) else set()


def _figures_of_total(row: Cells) -> list[int]:
    if not _NAMES_A_TOTAL.search(" ".join(row[:_LABEL_COLUMNS])):
        return []
    figures = [place for place in filled(row) if is_number(row[place])]
    labels = len(filled(row)) - len(figures)
    return figures if labels == 1 or (labels == 2 and len(filled(row)) < len(row)) else []


def _adds_up(sums: _Figures, values: _Figures, places: list[int]) -> bool:
    """Whether half its figures are sums. One may be an average, and one may match by chance."""
    agreeing = {
        place
        for (place, mark), value in values.items()
        if value and math.isclose(value, sums[place, mark], rel_tol=1e-6, abs_tol=0.011)
    }
    return len(agreeing) * 2 >= len(places)


def _is_lone(row: Cells, left: int) -> bool:
    """Whether the row is one cell, or a sentence that was split at its commas."""
    first, *others = filled(row)
    is_split = all(row[place].startswith(" ") for place in others) and _NOTE.match(row[first])
    return first == left and (not others or bool(is_split))


def _is_total(row: Cells, above: Sequence[Cells], all_above: Callable[[], Iterable[Cells]]) -> bool:
    """A firm can be called Total, so the word alone is not enough."""
    places = [place for place in filled(row) if row[place].strip() not in MISSING]
    figures = [place for place in places if is_number(row[place])]
    labels = [place for place in places if place not in figures]
    if len(labels) > 1 or (labels and not _NAMES_A_TOTAL.search(row[labels[0]])):
        return False
    always = set.intersection(*(set(filled(other)) for other in above))
    if labels and _TOTAL.fullmatch(row[labels[0]]):
        typed = typed_places(above)
        if labels[0] in typed or always - typed - set(places):
            return True
    elif len(above) < 2 or not (labels or (always and min(always) not in places)):
        return False
    sums = dict.fromkeys(product(figures, MARKS), 0.0)
    for other in all_above():
        for place, mark in sums:
            sums[place, mark] += number_of(other[place], mark) or 0 if place < len(other) else 0
    return any(
        total and math.isclose(total, number_of(row[place], mark) or 0, rel_tol=1e-4)
        for (place, mark), total in sums.items()
    )
