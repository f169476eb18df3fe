"""Finds the header among the first rows of a table as a person laid it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from mockiverse.importers.files.first_row import judge_first_row
from mockiverse.importers.sources.spelling.columns import MISSING, is_value
from mockiverse.importers.sources.spelling.dates import is_date

Cells = Sequence[str]
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Header:
    """Where a table's header is, and its headings."""

    first: int
    last: int
    """The indexes of its rows, which are the same unless it has two; -1 if there is none."""
    headings: list[str]
    doubt: str | None = None
    """Why it may be data, so that the user has to say."""


def filled(row: Cells) -> list[int]:
    return [place for place, cell in enumerate(row) if cell.strip()]


def typed_places(rows: Sequence[Cells]) -> set[int]:
    """The indexes of the columns that hold numbers or dates, allowing for one other value."""
    columns = (
        [cell for cell in map(str.strip, column) if cell and cell not in MISSING][:20]
        for column in zip_longest(*rows, fillvalue="")
    )
    return {
        at for at, cells in enumerate(columns) if sum(map(is_value, cells)) * 3 > len(cells) * 2
    }


def find_header(head: dict[int, list[str]], has_header: bool | None, table: str) -> Header:
    """`head` has the first rows that are not empty, by their index. The user may have said."""
    no_header = Header(-1, -1, [""] * max(map(len, head.values())))
    if has_header is False:
        return no_header
    header = _likely_header(head)
    if has_header:
        return replace(header, doubt=None)
    below = [row for index, row in head.items() if index > header.last]
    named = {at for at in filled(header.headings) if header.headings[at].strip() not in MISSING}
    # pandas leaves the heading of its index blank.
    index = {0} - set(filled(header.headings))
    is_above_values = (named | index) & typed_places(below)
    if header.doubt or header.last > header.first or is_above_values or len(head) == 1:
        return header
    verdict = judge_first_row(header.headings, below, table)
    if verdict == "data" and header.first == min(head):
        return no_header
    return header if verdict == "header" else replace(header, doubt="is text like the rows below")


def _likely_header(head: dict[int, list[str]]) -> Header:
    indexes, rows = list(head), list(head.values())
    counts = sorted(len(filled(row)) for row in rows)
    # The fullest row may be a broken one, so take the next where there are enough.
    width = counts[-2] if len(counts) > 3 and counts[-2] > 1 else counts[-1]
    untitled = (n for n, index in enumerate(indexes) if not _is_title(head, index, width))
    at = _below_a_block(head) or next(untitled, 0)
    above = rows[at - 1] if at and indexes[at - 1] == indexes[at] - 1 else None
    if above and _are_two_rows(above, rows[at], rows[at + 1 :]):
        headings = [rows[at][place].strip() for place in filled(rows[at])]
        if len(set(headings)) < width:  # or else they do without the row above
            return Header(indexes[at - 1], indexes[at], _joined(above, rows[at]))
    if _is_data(rows[at], rows[at + 1 :]):
        # Then what seemed a title is a header with blank cells, over rows that may have some too.
        earlier = [n for n in range(at) if len(rows[n]) > 1 and not _has_values(rows[n])]
        if not earlier:
            return Header(
                indexes[at], indexes[at], rows[at], "has numbers or dates like the rows below"
            )
        at = max(earlier, key=lambda n: (len(filled(rows[n])), -n))
    elif indexes[at] + 1 in head and _are_two_rows(rows[at], rows[at + 1], rows[at + 2 :]):
        return Header(indexes[at], indexes[at + 1], _joined(rows[at], rows[at + 1]))
    return Header(indexes[at], indexes[at], rows[at])


def _below_a_block(head: dict[int, list[str]]) -> int | None:
    """The header of a table that follows a block of narrower rows and an empty row."""
    indexes, rows = list(head), list(head.values())
    at = max(range(len(rows)), key=lambda n: len(filled(rows[n])))
    is_apart = at and indexes[at] - indexes[at - 1] > 1 and indexes[at] + 1 in head
    labels = {place for place in filled(rows[at]) if rows[at][place].strip() not in MISSING}
    is_header = is_apart and not _has_values(rows[at]) and labels & typed_places(rows[at + 1 :])
    return at if is_header else None


def _is_title(head: dict[int, list[str]], index: int, width: int) -> bool:
    """Whether it is a title or another line above the table, such as `Account: 12345`."""
    row = head[index]
    cells = [row[place] for place in filled(row)]
    if len(cells) * 2 <= width:
        return bool(row[0].strip()) or len(cells) < width - 1 or len(row) > width
    following = next((head[later] for later in head if later > index), [])
    if cells[0].startswith("# ") and len(row) != len(following):
        return True
    if len(cells) > 2 or len(cells) >= width:
        return False
    is_sentence = cells[0].rstrip().endswith(":") or cells[-1].startswith(" ")
    stands_apart = index + 1 not in head and not _has_values(following)
    return is_sentence or stands_apart or (bool(row[0].strip()) and is_value(cells[-1]))


def _has_values(row: Cells) -> bool:
    return any(map(is_value, row))


def _is_data(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether it has a number or date wherever the rows below do, and these are no headings."""
    places = [place for place in sorted(typed_places(below)) if place in filled(row)]
    cells = [row[place].strip() for place in places if row[place].strip() not in MISSING]
    if not cells or not all(map(is_value, cells)):
        return False
    under = [other[place].strip() for other in below[:5] for place in places if place < len(other)]
    for kind in (_YEAR.fullmatch, is_date):
        if all(map(kind, cells)) and sum(map(bool, map(kind, under))) * 2 < len(under):
            return False
    counted = [[str(n) for n in range(start, start + len(cells))] for start in (0, 1)]
    return not (len(cells) > 2 and cells in counted and len(cells) < len(row))


def _are_two_rows(top: Cells, bottom: Cells, below: Sequence[Cells]) -> bool:
    """Whether the header has two rows: groups and then columns, or columns and then units."""
    upper, lower = set(filled(top)), set(filled(bottom))
    is_title = len(upper) == 1 and min(upper) <= min(lower)
    if is_title or not below or _is_data(bottom, below) or len(top) < len(bottom):
        return False
    typed = typed_places(below)
    labels = {place for place in lower & typed if bottom[place].strip() not in MISSING}
    if any(is_value(bottom[place]) for place in labels) and not lower - upper:
        return False
    always = set.intersection(*(set(filled(row)) for row in below[:10]))
    has_corner = min(upper) < min(lower) and min(upper) in always
    spans = any(place > min(upper) for place in lower - upper)
    repeats = any(left == right != "" for left, right in pairwise(top))
    if spans or repeats:
        return has_corner or len(labels) > 1
    are_bracketed = all(bottom[place].strip()[0] in "([" for place in lower)
    return bool(labels) and (are_bracketed or (lower <= typed and (has_corner or len(labels) > 1)))


def _joined(top: Cells, bottom: Cells) -> list[str]:
    headings, group = [], ""
    for upper, lower in zip_longest(map(str.strip, top), map(str.strip, bottom), fillvalue=""):
        lower = "" if lower in MISSING else lower  # as for a column that has no unit
        group = upper or (group if lower else "")
        headings.append(lower if group == lower else f"{group} {lower}".strip())
    return headings
