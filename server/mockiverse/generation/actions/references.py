"""Noun phrases for the rows that a request is about. SQL proves that each means those alone.

A domain that has `described` is spoken of in those words only. Any other gets plain ones.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple, TypeVar

from mockiverse.core.sqlite import qualified, quote
from mockiverse.documents.render import spelled
from mockiverse.domains.description_spec import DescribedSpec, GroupSpec
from mockiverse.domains.schema import Column, Table
from mockiverse.generation.actions.descriptions import Description, Slot, parse_description
from mockiverse.generation.actions.drafts import Grounds, Lookup
from mockiverse.generation.actions.phrasing import (
    RequestPhrases,
    day_of,
    possessives_mended,
    written_amount,
    written_day,
    written_month,
)
from mockiverse.generation.actions.plain_descriptions import (
    plain_descriptions,
    plain_groups,
    plain_thresholds,
)
from mockiverse.generation.actions.rows import Row, RowReader, children_of, equals, lookup_by
from mockiverse.generation.context import RejectedDraftError, literal, require
from mockiverse.generation.wording.values import marked
from mockiverse.queries.model import Field

T = TypeVar("T")

MOST_SIBLINGS = 40
_MOST_PARENTS = 20
_DAYS_FROM_ANY_ROW = 20


class Reference(NamedTuple):
    """Words for some rows, with the look-ups that find them."""

    text: str
    lookups: list[Lookup]
    rows: Sequence[Row] = ()
    known_by: Sequence[Any] = ()
    """The values that the words give, and their other forms."""
    sql: str = "1"
    """The condition that picks the rows."""
    is_name: bool = False
    spec: GroupSpec | None = None
    """For a group that the domain describes."""


class References:
    """For one draft."""

    def __init__(
        self,
        rows: RowReader,
        phrases: RequestPhrases,
        today: date | None,
        described: Mapping[str, DescribedSpec],
    ) -> None:
        self._rows, self._phrases, self._draws = rows, phrases, phrases.draws
        self._today, self._described = today, described

    def name(self, row: Row, column: Column | None = None, *, bare: bool = False) -> Reference:
        """By its name or code or, if another row shares that, by `column`."""
        table = row.table
        if self._own(table).one and not table.with_role("name", "code"):
            return self.indirect(row)
        is_readable = column is not None and column.role in ("code", "name")
        if column and ((bare and is_readable) or not self._rows.has_own_name(row)):
            require(is_readable or not bare, "two rows have that name")
            columns: tuple[Column, ...] = (column,)
        else:
            require(self._rows.has_own_name(row), "two rows have that name")
            columns = table.identity
        text = self._value(*row.values_of(columns)) if bare else self._called(row, columns)
        return Reference(text, [lookup_by(row, columns)], [row], row.handles, is_name=True)

    def again(self, row: Row) -> Reference:
        """A row that has just been spoken of."""
        table = row.table
        is_named = table.named_by and self._rows.has_own_name(row)
        own_noun = re.fullmatch(r"(?!the )([\w ]+) \{\}", self._own(table).named or "")
        noun = own_noun[1] if own_noun else table.noun.text
        text = self._called(row, table.named_by) if is_named else f"that {noun}"
        return Reference(text, [], is_name=True)

    def can_describe(self, table: Table) -> bool:
        """Whether people speak of its rows without naming them."""
        return bool(self._descriptions(table))

    def indirect(self, row: Row) -> Reference:
        """In words that do not name it."""

        def only_this(description: Description) -> Reference:
            found, when = self._filled(description, row, MOST_SIBLINGS), description.date
            if when and when.form == "latest":
                require(1 < len(found.rows) <= MOST_SIBLINGS, "it has no rival, or too many")
                require(self._is_latest(row, found.rows, when.column), "it is not the latest")
                return found._replace(rows=[row])
            require(found.rows == [row], "it fits several rows")
            if when:
                self._require_no_rival_date(description, row, when)
            return found

        return self._first(self._descriptions(row.table), only_this)

    def ambiguous(self, row: Row, most: int) -> Reference:
        """Words that a few other rows fit too, as if they fitted one."""

        def of_a_few(found: Reference) -> Reference:
            require(1 < len(found.rows) <= most, "the words fit one row, or too many")
            return found

        table = row.table
        if table.named_by and not self._rows.has_own_name(row):
            lookup, text = lookup_by(row, table.named_by), self._called(row, table.named_by)
            rows = self._rows.found_by(lookup, most)
            return of_a_few(Reference(text, [lookup], rows, is_name=True))
        undated = [found for found in self._descriptions(table) if not found.date]
        return self._first(undated, lambda found: of_a_few(self._filled(found, row, most)))

    def group(
        self, row: Row, sizes: range, groups: Sequence[GroupSpec], required: Collection[str]
    ) -> Reference:
        """One of the `groups` that this row is in or, with none, the rows that share its parent."""

        def of_the_size(description: Description) -> Reference:
            found = self._filled(description, row, sizes[-1])
            require(len(found.rows) in sizes, "the group has too few rows, or too many")
            return found

        own = [parse_description(row.table, group) for group in groups]
        return self._first(own or plain_groups(row.table, required), of_the_size)

    def part_of(self, group: Reference) -> Reference:
        """One of a group's rows, or those above a round sum, but never most of them."""
        require(not (group.spec and group.spec.whole), "nobody would spare one of these rows")
        rows, table = group.rows, group.rows[0].table
        words = self._own(table).above if self._described else plain_thresholds(table)
        sums = [name for name in words if all(isinstance(r[name], int | float) for r in rows)]
        if not sums or self._draws.chance(0.5):
            return self.name(self._draws.pick(rows))
        name = self._draws.pick(sums)
        cells = [row[name] for row in rows]
        bound = float(f"{self._draws.pick(cells):.2g}")
        require(bound not in cells and bound > 1, "a row is on the threshold")
        found = [row for row in rows if row[name] > bound]
        require(0 < len(found) <= len(rows) / 2, "the exception covers no row, or most of them")
        return Reference(words[name].replace("{}", written_amount(bound)), [], found)

    def missing(self, row: Row) -> tuple[Reference, Grounds]:
        """Words like those for this row, but with a date that is far from any that a row has."""

        def with_a_false_date(description: Description) -> tuple[Reference, Grounds]:
            assert description.date
            name = description.date.column.name
            near = self._filled(_undated(description), row, MOST_SIBLINGS)
            require(1 < len(near.rows) <= MOST_SIBLINGS, "the parent has one row, or too many")
            false = _day_in(row[name]) - timedelta(self._draws.integer(21, 90))
            days = [day for other in near.rows for day in map(day_of, other.values()) if day]
            is_far = all(abs((false - day).days) > _DAYS_FROM_ANY_ROW for day in days)
            require(is_far, "a row is near the false date")
            moved = Row(row | {name: str(false)})
            moved.table = row.table
            facts = [str(false), *(other[name] for other in near.rows)]
            found = self._filled(description, moved, 1)._replace(lookups=near.lookups)
            return found, Grounds([*near.known_by, *names_of(near.rows)], facts)

        by_day = [d for d in self._descriptions(row.table) if d.date and not d.date.form]
        return self._first(by_day, with_a_false_date)

    def _own(self, table: Table) -> DescribedSpec:
        return self._described.get(table.name) or DescribedSpec()

    def _descriptions(self, table: Table) -> list[Description]:
        if not self._described:
            return list(plain_descriptions(table))
        return [parse_description(table, spec) for spec in self._own(table).one]

    def _first(self, descriptions: Iterable[Description], use: Callable[[Description], T]) -> T:
        """In an order that does not depend on the row, so that twins get the same words."""
        for description in sorted(descriptions, key=lambda _: self._draws.number(0, 1, 12)):
            with suppress(RejectedDraftError):
                return use(description)
        raise RejectedDraftError("no description picks the rows that are needed")

    def _value(self, *values: Any) -> str:
        """Where a domain has its own words, they say whether a value is in quotes."""
        return spelled(values) if self._described else marked(*values)

    def _called(self, row: Row, columns: tuple[Column, ...]) -> str:
        table, values = row.table, row.values_of(columns)
        if columns == table.identity and (named := self._own(table).named):
            return named.replace("{}", spelled(values))
        if columns == table.named_by and self._described:
            return spelled(values)
        return self._phrases.row(Field(table, columns), values)

    def _filled(self, description: Description, row: Row, most: int) -> Reference:
        """With this row's values, and with up to `most` of the rows that it then fits."""
        table, slots = row.table, description.slots
        for column, values in description.where.items():
            require(row[column.name] in values, "the description is of other rows")
        holders = {slot: self._holder(row, slot) for slot in slots}
        words = {slot: self._slot(slot, holders[slot]) for slot in slots}
        tests = [found.sql for found in words.values()] + [
            f"({' OR '.join(equals(table, column, value) for value in values)})"
            for column, values in description.where.items()
        ]
        sql = " AND ".join(tests) or "1"
        parts = (words[part].text if isinstance(part, Slot) else part for part in description.parts)
        lookups = [lookup for found in words.values() for lookup in found.lookups]
        known_by = [value for found in words.values() for value in found.known_by]
        states = [value for values in description.where.values() for value in values]
        return Reference(
            possessives_mended("".join(parts)),
            lookups + self._lookups(description, row, holders),
            self._rows.where(table, sql, most),
            known_by + [value for value in states if isinstance(value, str)],
            sql,
            spec=description.group,
        )

    def _holder(self, row: Row, slot: Slot) -> Row:
        for hop in slot.path:
            row = self._parent(row, Slot.of_parent(hop))
        return row

    def _parent(self, row: Row, slot: Slot) -> Row:
        parent = slot.parent and self._rows.parent(row, slot.parent)
        require(parent, "the row has no such parent")
        assert parent
        return parent

    def _slot(self, slot: Slot, holder: Row) -> Reference:
        table, column, value = holder.table, slot.column, holder[slot.column.name]
        require(value not in (None, ""), "the row lacks a value that the description has")
        if slot.parent:
            found = self.name(self._parent(holder, slot), bare=slot.form == "bare")
            sql = equals(table, column, value)
        elif slot.form == "latest":
            return Reference(self._phrases.pick("most recent", "latest"), [])
        elif slot.is_date:
            day, start = _day_in(value), _period(slot, value)
            found = Reference(
                written_month(day) if slot.form else written_day(day), [], (), [start]
            )
            sql = _falls_in(table, column, start)
        else:
            text = spelled([value]).lower() if slot.form else self._value(value)
            found = Reference(text, [], (), [value])
            # A reader would take another letter case for the same value.
            sql = f"{equals(table, column, value)} COLLATE NOCASE"
        for hop in reversed(slot.path):
            ((ours, theirs),), parents = hop.pairs, quote(hop.target.name)
            keys = f"SELECT {qualified(hop.target.name, theirs.name)} FROM {parents} WHERE {sql}"
            sql = f"{qualified(hop.source.name, ours.name)} IN ({keys})"
        return found._replace(sql=sql)

    def _lookups(
        self, description: Description, row: Row, holders: dict[Slot, Row]
    ) -> list[Lookup]:
        """By the row's own cells where they narrow it down, and otherwise down from an ancestor."""
        own = [slot for slot in holders if not slot.path and not slot.is_date]
        far = next((slot for slot in holders if slot.path), None)
        if far and not any(slot.parent for slot in own):
            level = [lookup_by(holders[far], (far.column,))]
            lookups = list(level)
            for hop in reversed(far.path):
                parents = [p for up in level for p in self._rows.found_by(up, _MOST_PARENTS)]
                require(len(parents) <= _MOST_PARENTS, "it takes too many look-ups")
                level = [children_of(parent, hop.back) for parent in parents]
                lookups += level
            return lookups
        columns = [slot.column for slot in own]
        # No tool looks rows up by an empty cell.
        columns += [c for c, v in description.where.items() if len(v) == 1 and v[0] is not None]
        when = description.date
        if when and not when.form and not own and len(row[when.column.name]) == len("2025-01-01"):
            columns.append(when.column)
        require(columns, "no tool can look the rows up")
        return [lookup_by(row, tuple(columns))]

    def _require_no_rival_date(self, description: Description, row: Row, when: Slot) -> None:
        """The words may not say which date is meant, so no other date may pick another row."""
        table, start = row.table, _period(when, row[when.column.name])
        near = self._filled(_undated(description), row, 0).sql
        by_any = " OR ".join(_falls_in(table, column, start) for column in table.with_role("date"))
        rivals = self._rows.where(table, f"{near} AND ({by_any})", 1)
        require(rivals == [row], "another date fits another row")

    def _is_latest(self, row: Row, siblings: Sequence[Row], column: Column) -> bool:
        """By any date that a reader may go by. A row that is yet to come is not "recent"."""
        days = [day_of(other[column.name]) for other in siblings]
        return all(day and day <= (self._today or date.max) for day in days) and all(
            ours > theirs
            for dated in row.table.with_role("date")
            for other in siblings
            if other != row
            if (ours := day_of(row[dated.name])) and (theirs := day_of(other[dated.name]))
        )


def names_of(rows: Sequence[Row]) -> list[Any]:
    return [value for row in rows for value in row.values_of(row.table.identity)]


def _undated(description: Description) -> Description:
    return description._replace(parts=[p for p in description.parts if p != description.date])


def _day_in(value: Any) -> date:
    day = day_of(value)
    require(day, "the row has no date")
    assert day
    return day


def _period(slot: Slot, value: str) -> str:
    return value[: len("2025-01" if slot.form == "month" else "2025-01-01")]


def _falls_in(table: Table, column: Column, period: str) -> str:
    return f"substr({qualified(table.name, column.name)}, 1, {len(period)}) IS {literal(period)}"
