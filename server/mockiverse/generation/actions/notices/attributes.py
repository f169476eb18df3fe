"""The facts about some rows that a notice can go by: their own, their parents' and their counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.domains.spec import Wording
from mockiverse.generation.actions.phrasing import day_of
from mockiverse.generation.actions.rows import Row, RowReader, visible_hops
from mockiverse.generation.wording.phrases import is_person

Sort = Literal["name", "text", "number", "day", "count"]
Path = tuple[Hop, ...]

_MOST_ROWS_READ = 1_200
"""An agent may have to read all of a related table."""
_LONGEST_PATH = 2
_LONGEST_TEXT = 60
_BEFORE_A_NAME = re.compile(r"\w+ (by|for|at|to|from) \{\}")
_BEFORE_A_DAY = re.compile(r"\w+ed \{\}")
# No firm would treat people differently by these.
_PERSONAL = re.compile(r"birth|gender|ethnic|religio|nationalit|(^|_)(sex|race|age)($|_)")


@dataclass(eq=False)
class Attribute:
    """One fact, with its value for each row. The value is None where a row has none."""

    sort: Sort
    label: str
    """As in `whose table's area is`. It is empty for a row's own name, or its own count."""
    values: Sequence[Any]
    reads: tuple[tuple[Table, Column], ...] = ()
    """The columns of other tables that it is worked out from."""
    unit: str = ""
    """For a name, the plural of what is named. For a count, what is counted."""
    is_amount: bool = False
    shared_names: frozenset[str] = frozenset()
    having: Sequence[str] = ()
    """The domain's own words for it, such as `placed by {}`."""
    is_derived: bool = False
    """Whether it is worked out from many rows."""

    def can_state(self, value: Any) -> bool:
        """Whether a reader could take this value for no other."""
        if not isinstance(value, str):
            return value is not None
        return value in self._distinct_texts

    @cached_property
    def _distinct_texts(self) -> set[str]:
        texts = set(filter(None, self.values))
        uses = Counter(text.strip().casefold() for text in texts)
        return {
            text
            for text in texts
            if uses[text.casefold()] == 1 and text.casefold() not in self.shared_names
            if text == text.strip() and len(text) <= _LONGEST_TEXT
        }


def attributes_of(
    reader: RowReader, rows: Sequence[Row], draws: Draws, most_tables: int
) -> list[Attribute]:
    """With those that `most_tables` related tables give."""
    table = rows[0].table
    found = list(_columns(table, rows, "", ()))
    if _has_name(table):
        names = [name_of(row) for row in rows]
        shared = {name_of(row).casefold() for row in rows if not reader.has_own_name(row)}
        found.append(
            Attribute("name", "", names, unit=table.plural.text, shared_names=frozenset(shared))
        )
    reached: dict[Path, Sequence[Row | None]] = {(): rows}
    for _ in range(most_tables):
        steps = {
            step: 1 if step[-1].to_many else 2 * len(step)
            for path in reached
            for step in _steps_from(table, path)
            if step not in reached
            if len(reader.where(step[-1].target, "1", _MOST_ROWS_READ)) <= _MOST_ROWS_READ
        }
        if not steps:
            break
        path: Path = draws.pick(steps)
        whole = reader.where(path[-1].target, "1", _MOST_ROWS_READ)
        if path[-1].to_many:
            reached[path] = ()
            found += _counts(path, reached[path[:-1]], whole, draws)
            found += _total(path, reached[path[:-1]], whole)
        else:
            reached[path] = _parents(path[-1], reached[path[:-1]], whole)
            found += _of_parents(path, reached[path], whole)
    return [attribute for attribute in found if len(set(attribute.values) - {None}) > 1]


def name_of(row: Row) -> str:
    return " ".join(str(value) for value in row.values_of(row.table.identity) if value is not None)


def _has_name(table: Table) -> bool:
    return bool(table.named_by) or (len(table.identity) == 1 and table.identity[0].role == "code")


def _steps_from(table: Table, path: Path) -> Iterator[Path]:
    if path and path[-1].to_many:
        return
    end = path[-1].target if path else table
    near = {table, *(hop.target for hop in table.parents)}
    for hop in visible_hops(end.parents) if len(path) < _LONGEST_PATH else ():
        if not (path and hop.target in near):
            yield (*path, hop)
    for hop in visible_hops(end.children) if len(path) < _LONGEST_PATH else ():
        # "Has three orders" must not leave open in which role.
        is_only_role = sum(other.target is end for other in hop.target.parents) == 1
        if is_only_role and not (hop.target.is_link or hop.target is end or hop.is_one_to_one):
            yield (*path, hop)


def _parents(hop: Hop, rows: Sequence[Row | None], whole: list[Row]) -> list[Row | None]:
    ((ours, theirs),) = hop.pairs
    by_key = {row[theirs.name]: row for row in whole if row[theirs.name] is not None}
    return [row and by_key.get(row[ours.name]) for row in rows]


def _joins(path: Path) -> tuple[tuple[Table, Column], ...]:
    ends = [(hop.target, hop.pairs[0][1]) for hop in path]
    return (*ends, *((hop.source, hop.pairs[0][0]) for hop in path[1:]))


def _label(path: Path) -> str:
    return "'s ".join(hop.term.text for hop in path)


def _of_parents(path: Path, parents: Sequence[Row | None], whole: list[Row]) -> Iterator[Attribute]:
    table = path[-1].target
    yield from _columns(table, parents, f"{_label(path)}'s ", _joins(path))
    if _has_name(table):
        uses = Counter(name_of(row).casefold() for row in whole)
        yield Attribute(
            "name",
            _label(path),
            [parent and name_of(parent) for parent in parents],
            (*_joins(path), *((table, column) for column in table.identity)),
            table.plural.text,
            shared_names=frozenset(name for name, count in uses.items() if count > 1),
            having=_having(path[0].wording, _BEFORE_A_NAME)
            if table.named_by and not path[1:]
            else (),
        )


def _columns(
    table: Table, rows: Sequence[Row | None], owner: str, joins: tuple[tuple[Table, Column], ...]
) -> Iterator[Attribute]:
    for column in table.with_role("category", "measure", "amount", "date"):
        if _PERSONAL.search(column.term.slug) or column in table.identity:
            continue
        cells = [row and row[column.name] for row in rows]
        sort: Sort = "number" if column.is_numeric else "day" if column.is_time else "text"
        values = [_as(sort, cell) for cell in cells]
        if values.count(None) == cells.count(None):
            reads = (*joins, (table, column)) if joins else ()
            label, unit = owner + column.term.text, column.unit or ""
            having = _having(column.wording, _BEFORE_A_DAY) if sort == "day" and not joins else ()
            yield Attribute(
                sort, label, values, reads, unit, column.role == "amount", having=having
            )


def _having(wording: Wording, form: re.Pattern[str]) -> list[str]:
    return list(filter(form.fullmatch, wording.having))


def _as(sort: Sort, cell: Any) -> Any:
    if sort == "day":
        return day_of(cell)
    return cell if isinstance(cell, str if sort == "text" else int | float) else None


def _counts(
    path: Path, owners: Sequence[Row | None], whole: list[Row], draws: Draws
) -> Iterator[Attribute]:
    """Of all of each owner's rows, and of those in one category."""
    hop, table = path[-1], path[-1].target
    ((ours, theirs),) = hop.pairs

    def counted(rows: list[Row], words: str, *columns: Column) -> Attribute:
        counts = Counter(row[theirs.name] for row in rows)
        values = [owner and counts[owner[ours.name]] for owner in owners]
        reads = (*_joins(path), *((table, column) for column in columns))
        return Attribute("count", _label(path[:-1]), values, reads, f"{table.plural.text} {words}")

    yield counted(whole, "on record in all")
    columns = [c for c in table.with_role("category") if not _PERSONAL.search(c.term.slug)]
    if columns and whole:
        column: Column = draws.pick(columns)
        kinds = Attribute("text", column.term.text, [_as("text", r[column.name]) for r in whole])
        if kinds.can_state(kind := draws.pick(kinds.values)):
            rows = [row for row in whole if row[column.name] == kind]
            yield counted(rows, f"on record with the {kinds.label} “{kind}”", column)


def _total(path: Path, owners: Sequence[Row | None], whole: list[Row]) -> Iterator[Attribute]:
    """Of the first amount, over all of each owner's rows. An owner with none has a total of 0."""
    table, ((ours, theirs),) = path[-1].target, path[-1].pairs
    for column in table.with_role("amount")[:1]:
        if all(isinstance(row[column.name], int | float) for row in whole):
            totals: dict[Any, float] = defaultdict(float)
            for row in whole:
                totals[row[theirs.name]] += row[column.name]
            its = "their" if is_person(path[-1].source) else "its"
            owner = f"{_label(path[:-1])}'s " if path[:-1] else ""
            yield Attribute(
                "number",
                f"{owner}total {column.term.text} over all of {its} {table.plural.text}",
                [one and round(totals[one[ours.name]], 6) for one in owners],
                (*_joins(path), (table, column)),
                column.unit or "",
                is_amount=True,
                is_derived=True,
            )
