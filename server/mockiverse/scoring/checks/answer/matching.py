"""Compares the agent's final answer with the gold rows.

An answer is correct if it consists of the gold's cells, row by row, with only separators between
them. So a comma inside a name is not ambiguous, and any extra text makes the answer wrong.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from mockiverse.core.answers.commitment import Commitment
from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.core.answers.pieces import Piece, pieces_of
from mockiverse.core.answers.text import text_key
from mockiverse.core.answers.values import Value
from mockiverse.core.values import show
from mockiverse.scoring.checks.answer.cells import Cells, cell_value
from mockiverse.tasks.records import Rows

Row = tuple[Value, ...]

_SPARE_CHARACTERS = 70
"""How much longer than the stored value its spelling may be, as with a number in words."""
_MOST_SEPARATORS = 30
_MOST_PIECES_TO_EXPLAIN = 200
_MOST_COLUMNS_TO_REORDER = 4
_MOST_BACKTRACKING = 20_000


def flaw_in(
    commitment: Commitment, rows: Rows, answer_format: AnswerFormat, *, ordered: bool
) -> str | None:
    """What is wrong with the answer, as words to follow "the answer", or None if it is right."""
    if commitment.problem and not commitment.items:
        return commitment.problem
    if not rows:
        is_none = text_key(" ".join(commitment.items)) in ("", "none") and not commitment.problem
        return None if is_none else "is not empty"
    matcher = _Matcher(commitment.items, rows, answer_format)
    tables = list(_arrangements(rows))
    if any(matcher.is_all_of(table, ordered=ordered) for table in tables):
        return None
    if ordered and any(matcher.is_all_of(table, ordered=False) for table in tables):
        return "is in another order"
    if len(rows) == 1 and answer_format.shape == "value":
        return "is another value"
    lacking = matcher.first_lacking(rows)
    return f"lacks {show(lacking[0])}" if lacking else "has more values, or pairs them wrongly"


def _arrangements(rows: Rows) -> Iterator[list[Row]]:
    """The gold with its columns in each order that is accepted, and without repeated rows."""
    table = [tuple(map(cell_value, row)) for row in rows]
    width = len(table[0])
    # In one row of two numbers, only their order says which is which.
    is_ambiguous = len(table) == 1 and sum(cell.sort == "number" for cell in table[0]) > 1
    is_fixed = is_ambiguous or width > _MOST_COLUMNS_TO_REORDER or len(set(map(len, table))) > 1
    distinct = list(dict.fromkeys(table))
    for whole in [table] if distinct == table else [table, distinct]:
        yield whole
        for order in [] if is_fixed else list(permutations(range(width)))[1:]:
            yield [tuple(row[n] for n in order) for row in whole]


def _is_a_sign(piece: Piece, item: str) -> bool:
    is_bullet = piece.start == 0 and item.startswith("- ")
    return item[piece.start : piece.end] in ("=", "#", "-", "+", "/", "&", ">") and not is_bullet


class _Matcher:
    """Matches an answer's text to rows. A position is an index into the answer's pieces."""

    def __init__(self, items: Sequence[str], rows: Rows, answer_format: AnswerFormat) -> None:
        self._items = items
        self._pieces = list(pieces_of(items, answer_format))
        # If a gold value is only a symbol, such as the bond `=`, symbols cannot be skipped as
        # separators.
        has_signs = any(cell and not text_key(str(cell)) for row in rows for cell in row)
        required = (
            n
            for n, piece in enumerate(self._pieces)
            if not piece.is_optional or (has_signs and _is_a_sign(piece, items[piece.item]))
        )
        self._required = [*required, len(self._pieces)]
        self._cells = Cells(rows, answer_format)
        longest = max((str(cell) for row in rows for cell in row), key=len, default="")
        self._longest = len(longest) + _SPARE_CHARACTERS
        self._cells_from, self._cells_at = cache(self._read_cells), cache(self._read_spans)

    def is_all_of(self, table: list[Row], *, ordered: bool) -> bool:
        """A depth-first search, since `197,256` may be one number or two."""
        left = Counter(table)
        starting_with: dict[Value, list[Row]] = defaultdict(list)
        for row in filter(None, left):
            starting_with[row[0]].append(row)

        def next_rows(position: int, place: int) -> Iterator[tuple[Row, int]]:
            firsts = self._cells_from(position)
            # A blank row that is left out fits anywhere, so it is tried in only one place.
            may_omit = ordered or self._skip(position) == len(self._pieces)
            rows = [table[place]] if ordered else [r for c in firsts for r in starting_with[c]]
            for row in filter(left.__getitem__, rows):
                ends = self._ends_of(row, position)
                yield from ((row, end) for end in ends if end > position or may_omit)

        taken: list[Row] = []
        choices = [next_rows(0, 0)]
        for _ in range(2 * len(table) + _MOST_BACKTRACKING):
            choice = next(choices[-1], None)
            if choice is None:
                choices.pop()
                if not choices:
                    break
                left[taken.pop()] += 1
            elif len(taken) + 1 < len(table):
                taken.append(choice[0])
                left[choice[0]] -= 1
                choices.append(next_rows(choice[1], len(taken)))
            elif self._skip(choice[1]) == len(self._pieces):
                return True
        return False

    def first_lacking(self, rows: Rows) -> list[object]:
        """The first gold cell that the answer has nowhere, if it is short enough to search."""
        if len(self._pieces) > _MOST_PIECES_TO_EXPLAIN:
            return []
        stated = {cell for start in range(len(self._pieces)) for cell in self._cells_from(start)}
        return [cell for row in rows for cell in row if cell_value(cell) not in stated][:1]

    def _ends_of(self, row: Row, position: int) -> list[int]:
        ends = [position]
        for cell in row:
            following = (end for start in ends for end in self._cells_from(start).get(cell, ()))
            ends = list(dict.fromkeys(following))
        return ends

    def _read_cells(self, position: int) -> dict[Value, list[int]]:
        """The gold cells that can come next, each with where it can end."""
        found: dict[Value, dict[int, int]] = defaultdict(dict)
        last_start = min(self._skip(position), position + _MOST_SEPARATORS, len(self._pieces) - 1)
        # Latest first, since the likeliest reading leaves the separators out of the value.
        starts = reversed(range(position, last_start + 1))
        stated = [pair for start in starts for pair in self._cells_at(start)]
        for cell, end in [*stated, *((blank, position) for blank in self._cells.blanks)]:
            # Where several end positions differ only by separators, keep the first.
            ends, after = found[cell], self._skip(end)
            ends[after] = min(end, ends.get(after, end))
        return {cell: list(ends.values()) for cell, ends in found.items()}

    def _read_spans(self, start: int) -> list[tuple[Value, int]]:
        first, stated = self._pieces[start], list[tuple[Value, int]]()
        for end in range(start, len(self._pieces)):
            last = self._pieces[end]
            if last.item != first.item or last.end - first.start > self._longest:
                break
            text = self._items[first.item][first.start : last.end]
            cells = self._cells.stated_by(text, is_numbered=first.is_numbering)
            stated += [(cell, end + 1) for cell in cells]
        return stated

    def _skip(self, position: int) -> int:
        """The next piece that must be part of a value, or the end."""
        return self._required[bisect_left(self._required, position)]
