"""Adapts SQL that was written for a source's text to the numbers and dates of its copy."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from sqlglot import exp

from mockiverse.core.names import listing
from mockiverse.core.sqlite import Database, connect, planned_actions, qualified, quote
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.lineage import Place
from mockiverse.importers.sources.spelling.checksums import (
    column_checksums,
    differ_only_in_spelling,
)
from mockiverse.importers.sql.parsing import (
    COMPARISONS,
    Names,
    Node,
    SkipError,
    bare,
    constant,
    parse,
)
from mockiverse.tasks.records import Rows

Select = Callable[[Database, str], tuple[list[str], Rows]]

_COMPARED_VALUES = 20_000
_SCALARS = (exp.Func, exp.Paren, exp.DPipe, exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Like)
_NOT_SCALARS = (exp.AggFunc, exp.Connector, exp.Case, exp.If)
# Operations that use a number's or a date's value, and not its text.
_VALUE_USES = (exp.Ordered, exp.Min, exp.Max, exp.Sum, exp.Avg)
_DATE_USES = (exp.Date, exp.TsOrDsToTimestamp, exp.TimeToStr)
_DATE_FUNCTIONS = ("date", "datetime", "julianday", "strftime")
_TESTS = (*COMPARISONS, exp.Between, exp.In)
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_DATE_PARTS = ("%Y", "%m", "%d", "%Y-%m")


class Spellings:
    """Rewrites statements for converted columns, and checks them against the unconverted copy."""

    def __init__(self, converted: Converted, names: Names) -> None:
        self._conversions, self._names = converted.columns, names
        self._original = converted.original or Path()
        self._pairs = cache(self._read_pairs)

    def columns_in(self, sql: str) -> list[Place]:
        """The converted columns that a statement reads, also through a view."""
        if not self._conversions:
            return []
        with closing(connect(self._original)) as connection:
            read = planned_actions(connection, sqlite3.SQLITE_READ, sql)
        return [place for place in self._conversions if place in read]

    def rewritten(self, sql: str) -> str:
        """The statement with its literals in the new format, and no parsing of the old one."""
        tree = self._names.resolve(parse(sql, "sqlite"))
        changes = [change for node in tree.find_all(exp.Column) for change in self._changes(node)]
        for old, new in changes:
            old.replace(new)
        return tree.sql("sqlite") if changes else sql

    def check(self, sql: str, places: list[Place], rows: Rows, select: Select) -> bool:
        """Whether the rows are the source's. If they are not, the statement is refused.

        But one that only sorts, compares or adds up such columns may differ: on the source,
        it takes 9 to be more than 1200.
        """
        _, original = select(Database(self._original), sql)
        before = column_checksums(original, [self._conversions[place] for place in places])
        is_same = differ_only_in_spelling(before, column_checksums(rows))
        if not (is_same or self._uses_only_values(sql, places)):
            names = [".".join(place) for place in places]
            raise SkipError(
                f"its rows depend on how the source spells {listing(names)}. Compare it only as a "
                f"number or a date, or pass --keep-text {names[0]}"
            )
        return is_same

    def _place(self, node: Node) -> Place | None:
        origin = self._names.origin(node)
        place = origin and (origin[0].name, origin[1].name)
        return place if place in self._conversions else None

    def _changes(self, column: exp.Column) -> Iterator[tuple[Node, Node]]:
        if not (place := self._place(column)):
            return
        for literal in _compared_with(column):
            given = constant(literal) if isinstance(literal, exp.Literal) else None
            if (value := self._conversions[place].value_of(given)) not in (None, given):
                yield literal, exp.convert(value)
        for outer in reversed(list(_worked_out_from(column))):
            if same := next(self._equivalents(place, column, outer), None):
                if same != outer:
                    yield outer, same
                return

    def _equivalents(self, place: Place, column: Node, outer: Node) -> Iterator[Node]:
        """Expressions that give, for each converted value, what this one gave for its text."""
        is_date = self._conversions[place].type == "TEXT"
        name = column.sql("sqlite")
        parts = [f"strftime('{part}', {name})" for part in _DATE_PARTS]
        forms = [*parts, *(f"CAST({part} AS INTEGER)" for part in parts)] if is_date else []
        if is_date:
            forms += [f"substr({parts[0]}, 3)", f"substr('{_MONTHS}', {parts[1]} * 3 - 2, 3)"]
        if is_date and isinstance(outer, exp.Like):
            forms = [f"{parts[0]} = '{year}'" for year in re.findall(r"\d{4}", outer.right.sql())]
        forms += [name] if is_date else [name, f"CAST({name} AS REAL)", f"CAST({name} AS TEXT)"]
        candidates: list[Node] = [exp.maybe_parse(form, dialect="sqlite") for form in forms]
        old = _over(outer, "old")
        strips_signs = not is_date and outer.find(exp.Replace, exp.Substring, exp.Trim)
        for candidate in [*candidates, outer] if strips_signs else [outer, *candidates]:
            new = _over(candidate, "new")
            differs = f"SELECT 1 FROM pairs WHERE quote({old}) != quote({new})"
            with suppress(sqlite3.Error):
                if not self._pairs(place).execute(differs).fetchone():
                    yield exp.paren(candidate) if isinstance(candidate, exp.EQ) else candidate

    def _read_pairs(self, place: Place) -> sqlite3.Connection:
        column, convert = qualified(*place), self._conversions[place].value_of
        with closing(connect(self._original)) as connection:
            select = f"SELECT DISTINCT {column} FROM {quote(place[0])} LIMIT {_COMPARED_VALUES}"
            pairs = [(old, convert(old)) for (old,) in connection.execute(select)]
        held = sqlite3.connect(":memory:")
        held.execute(f"CREATE TABLE pairs (old, new {self._conversions[place].type})")
        held.executemany("INSERT INTO pairs VALUES (?, ?)", [p for p in pairs if p[1] is not None])
        return held

    def _uses_only_values(self, sql: str, places: list[Place]) -> bool:
        """Whether the original statement only sorts, compares or adds up the columns."""
        tree = self._names.resolve(parse(sql, "sqlite"))
        uses = [(node, place) for node in tree.find_all(exp.Column) if (place := self._place(node))]
        if any(self._conversions[place].strays for place in places):
            return False  # SQL would take any word among them for the highest value
        is_traced = {place for _, place in uses} == set(places) and not tree.find(exp.SetOperation)
        return is_traced and all(self._is_value_use(node, place) for node, place in uses)

    def _is_value_use(self, node: Node, place: Place) -> bool:
        parent, conversion = node.parent, self._conversions[place]
        if isinstance(parent, exp.Alias | exp.Select):
            # What is done with a subquery's value is not followed.
            select = node.parent_select
            return select is not None and (
                select.parent is None or self._is_value_use(select.parent, place)
            )
        if isinstance(parent, exp.Min | exp.Max | exp.Paren):
            return self._is_value_use(parent, place)
        if isinstance(parent, _TESTS):
            others = [bare(other) for other in parent.iter_expressions() if other is not node]
            return all(
                isinstance(other, exp.Subquery)
                or self._place(other) is not None
                or (isinstance(other, exp.Literal) and self._parses(place, other.name))
                for other in others
            )
        if conversion.type == "TEXT":
            is_call = isinstance(parent, exp.Anonymous) and parent.name.lower() in _DATE_FUNCTIONS
            return is_call or isinstance(parent, (exp.Ordered, exp.Group, *_DATE_USES))
        is_cast = isinstance(parent, exp.Cast) and not parent.to.is_type(*exp.DataType.TEXT_TYPES)
        return is_cast or isinstance(parent, (exp.Group, exp.Mul, exp.Add, exp.Sub, *_VALUE_USES))

    def _parses(self, place: Place, text: str) -> bool:
        parse_text = self._conversions[place].parse
        return parse_text is not None and parse_text(text) is not None


def _compared_with(column: Node) -> list[Node]:
    parent = column.parent
    return [bare(n) for n in parent.iter_expressions()] if isinstance(parent, _TESTS) else []


def _worked_out_from(column: Node) -> Iterator[Node]:
    """Each expression around a column that uses no other column, innermost first."""
    node = column.parent
    while isinstance(node, _SCALARS) and not isinstance(node, _NOT_SCALARS):
        if any(other != column for other in node.find_all(exp.Column)) or node.find(exp.Query):
            return
        yield node
        node = node.parent


def _over(expression: Node, name: str) -> str:
    return expression.transform(
        lambda node: exp.column(name) if isinstance(node, exp.Column) else node
    ).sql("sqlite")
