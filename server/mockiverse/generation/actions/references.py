"""Noun phrases for the rows that a request is about. SQL proves that each means those alone.

A row that has a name is called by it. Any other may be described by its owner and its date, as in
`Ann Lee's order of 3 May 2025`. A phrase has one participle at most, so that it stays short.
"""

import re
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from mockiverse.core.sqlite import qualified
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.drafts import Grounds, Lookup
from mockiverse.generation.actions.ownership import main_date, owners_of, takes_possessive
from mockiverse.generation.actions.phrasing import (
    RequestPhrases,
    day_of,
    written_amount,
    written_day,
    written_month,
)
from mockiverse.generation.actions.rows import Row, RowReader, equals, lookup_by
from mockiverse.generation.context import literal, require
from mockiverse.generation.wording.phrases import is_person
from mockiverse.generation.wording.values import filled, marked, mentions
from mockiverse.queries.model import Field

MOST_SIBLINGS = 40
_DAYS_FROM_ANY_ROW = 20
_MANY_PARENTS = 200
_YEARS_REMEMBERED = 2
_CURRENCY_SIGNS = {"GBP": "£", "USD": "$", "EUR": "€"}
_STATUS = re.compile(r"(^|_)(status|stage)$")


class Reference(NamedTuple):
    """Words for some rows, with the look-ups that find them."""

    text: str
    lookups: list[Lookup]
    rows: Sequence[Row] = ()
    known_by: Sequence[Any] = ()
    """The values that the words give, and their other forms."""
    sql: str = "1"
    """The condition that picks the rows."""


class _Qualifier(NamedTuple):
    """A condition, and the words that it puts around the noun."""

    sql: str
    known_by: Sequence[Any] = ()
    equal: tuple[tuple[Column, Any], ...] = ()
    lookups: tuple[Lookup, ...] = ()
    possessive: str = ""
    before: str = ""
    after: str = ""


class References:
    """For one draft. A domain that `has_wording` is described in its own words only."""

    def __init__(
        self, rows: RowReader, phrases: RequestPhrases, today: str, *, has_wording: bool
    ) -> None:
        self._rows, self._phrases, self._today = rows, phrases, today
        self._draws, self._has_wording = phrases.draws, has_wording

    def name(self, row: Row, column: Column | None = None, *, bare: bool = False) -> Reference:
        """By its name or code or, if another row shares that, by `column`."""
        table = row.table
        is_readable = column is not None and column.role in ("code", "name")
        if column and ((bare and is_readable) or not self._rows.has_own_name(row)):
            require(is_readable or not bare, "two rows have that name")
            columns: tuple[Column, ...] = (column,)
        else:
            require(self._rows.has_own_name(row), "two rows have that name")
            columns = table.identity
        text = marked(*row.values_of(columns)) if bare else self._called(row, columns)
        return Reference(text, [lookup_by(row, columns)], [row], row.handles)

    def can_describe(self, table: Table) -> bool:
        """Whether its rows are events, or parts of another row, which people do not name."""
        is_event_or_part = main_date(table) or not table.with_role("code")
        is_nameless = not (table.named_by or is_person(table))
        return bool(is_nameless and is_event_or_part and self._owners(table))

    def indirect(self, row: Row) -> Reference:
        """By its owner and, if that has other such rows, by its date."""
        table = row.table
        require(self.can_describe(table), "people would give the row's name")
        owner = self._owner(row)
        siblings = self._rows.where(table, owner.sql, MOST_SIBLINGS)
        require(len(siblings) <= MOST_SIBLINGS, "the parent has too many rows")
        if len(siblings) == 1 and self._draws.chance(0.6):
            return self._reference(table, [owner], siblings)
        if len(siblings) > 1 and self._is_latest(row, siblings) and self._draws.chance(0.7):
            return self._reference(table, [owner, _Qualifier("1", before="most recent")], [row])
        day = _date_of(row)
        age = int(self._today[:4]) - int(day[:4]) if self._has_wording and self._today else 0
        require(age <= _YEARS_REMEMBERED, "nobody knows a row by a date so long ago")
        when = self._dated(table, day, owner, whole_month=self._draws.chance(0.5))
        require(self._matching(table, [owner, when], 1) == [row], "it fits several rows")
        return self._reference(table, [owner, when], [row])

    def ambiguous(self, row: Row, most: int) -> Reference:
        """Words that a few other rows fit too, as if they fitted one."""
        table = row.table
        if table.named_by and not self._rows.has_own_name(row):
            lookup, text = lookup_by(row, table.named_by), self._called(row, table.named_by)
            found = Reference(text, [lookup], self._rows.found_by(lookup, most))
        else:
            require(self.can_describe(table), "people would give the row's name")
            owner = self._owner(row)
            found = self._reference(table, [owner], self._matching(table, [owner], most))
        require(1 < len(found.rows) <= most, "the words fit one row, or too many")
        return found

    def group(
        self, row: Row, sizes: range, required: Collection[str], checked: Collection[str]
    ) -> Reference:
        """The rows that have this one's owner, or its category, and are as unfinished as it is.

        `required` are the columns that say whether the action is possible, and `checked` are those
        that any of its checks reads.
        """
        table, pending = row.table, self._pending(row, required)
        kinds = [c for c in _categories(row) if c.name in checked and c.wording.having]
        ways = {
            "owner": 8 if self._owners(table) else 0,
            "category": 1 if kinds and table.named_by and not pending else 0,
            # No tool looks rows up by an empty cell.
            "state": 2 if pending and pending[0].equal else 0,
        }
        require(any(ways.values()), "the row is in no group that has a name")
        way = self._draws.pick({way: weight for way, weight in ways.items() if weight})
        owner = self._owner(row, is_for_group=True) if way == "owner" else None
        qualifiers = [owner] if owner else []
        qualifiers += [self._category(row, self._draws.pick(kinds))] if way == "category" else []
        qualifiers += pending
        found = self._matching(table, qualifiers, sizes[-1])
        if len(found) > sizes[-1] and not (table.named_by or is_person(table)):
            whole_month = self._draws.chance(0.7)
            when = self._dated(table, _date_of(row), owner, whole_month=whole_month)
            # Not "taken into stock in May that is still in stock".
            if pending and {*pending[0].after.split()[-1:]} & {*when.after.split()}:
                when = when._replace(after=re.sub(r".* (in|on) (?=\S+ \d|\d)", "from ", when.after))
            qualifiers.append(when)
            found = self._matching(table, qualifiers, sizes[-1])
        require(len(found) in sizes, "the group has too few rows, or too many")
        return self._reference(table, qualifiers, found, "every")

    def part_of(self, group: Reference) -> Reference:
        """One of a group's rows, or `any orders worth over 150 GBP`, but never most of them."""
        rows, table = group.rows, group.rows[0].table
        sums = [
            column
            for column in table.with_role("measure", "amount")
            if re.fullmatch("[A-Z]{3}", column.unit or "")
            if column.wording.having or not self._has_wording
            if all(isinstance(row[column.name], int | float) for row in rows)
        ]
        if not sums or self._draws.chance(0.5):
            return self.name(self._draws.pick(rows))
        above = self._threshold(rows, self._draws.pick(sums))
        found = self._rows.where(table, f"{group.sql} AND {above.sql}", len(rows))
        require(0 < len(found) <= len(rows) / 2, "the exception covers no row, or most of them")
        return Reference(f"any {table.plural.text} {above.after}", [], found)

    def missing(self, row: Row) -> tuple[Reference, Grounds]:
        """Words like those for this row, but with a date that is far from any that a row has."""
        table = row.table
        require(self.can_describe(table), "people would give the row's name")
        owner = self._owner(row)
        siblings = self._rows.where(table, owner.sql, MOST_SIBLINGS)
        require(1 < len(siblings) <= MOST_SIBLINGS, "the parent has one row, or too many")
        real, column = day_of(_date_of(row)), main_date(table)
        assert real
        assert column
        days = [day for sibling in siblings for day in map(day_of, sibling.values()) if day]
        false = real - timedelta(self._draws.integer(21, 90))
        is_far = all(abs((false - day).days) > _DAYS_FROM_ANY_ROW for day in days)
        require(is_far, "a row is near the false date")
        when = self._dated(table, str(false), owner, whole_month=False)
        require(not self._matching(table, [owner, when], 1), "a row has the false date")
        facts = [str(false), *(sibling[column.name] for sibling in siblings)]
        grounds = Grounds([*owner.known_by, *names_of(siblings)], facts)
        return self._reference(table, [owner, when], []), grounds

    def _called(self, row: Row, columns: tuple[Column, ...]) -> str:
        """A name needs no noun among colleagues, unless it has no word, as room 12 has none."""
        values = row.values_of(columns)
        is_word = any(re.search(r"[^\W\d]{3}", str(value)) for value in values)
        is_bare = self._has_wording and is_word
        return self._phrases.row(Field(row.table, columns), values, bare=is_bare)

    def _owners(self, table: Table) -> dict[Hop, list[str]]:
        return owners_of(table, has_wording=self._has_wording)

    def _owner(self, row: Row, *, is_for_group: bool = False) -> _Qualifier:
        table, owners = row.table, self._owners(row.table)
        hops = [hop for hop in owners if row[hop.pairs[0][0].name] is not None]
        require(hops, "the row has no parent with a name")
        hop: Hop = self._draws.pick(hops if is_for_group else self._closest(hops))
        parent = self._rows.parent(row, hop)
        require(parent, "the row's parent is missing")
        assert parent
        column, template = hop.pairs[0][0], self._phrases.pick(*owners[hop])
        is_possessive = takes_possessive(hop)
        says_noun = mentions(template, [hop.target.noun.text]) or template.startswith("whose ")
        name = self.name(parent, bare=is_possessive or says_noun)
        return _Qualifier(
            equals(table, column, row[column.name]),
            parent.handles,
            ((column, row[column.name]),),
            tuple(name.lookups),
            possessive=f"{name.text}'s" if is_possessive else "",
            after="" if is_possessive else filled(template, name.text),
        )

    def _closest(self, hops: list[Hop]) -> list[Hop]:
        """A matter is known by its client, of which there are many, and not by its department."""
        sizes = {hop: len(self._rows.where(hop.target, "1", _MANY_PARENTS)) for hop in hops}
        most = max((sizes[hop] for hop in hops if hop.target.named_by), default=0)
        return list(filter(takes_possessive, hops)) or [hop for hop in hops if sizes[hop] >= most]

    def _pending(self, row: Row, required: Collection[str]) -> list[_Qualifier]:
        """Leaves out the rows that are over and done with: `open`, or `that is not yet paid`."""
        table = row.table
        for column in _categories(row):
            value = row[column.name]
            is_words = re.fullmatch("[A-Za-z][a-z]{2,}( [a-z]+)*|[A-Za-z][a-z]( [a-z]+)+", value)
            if column.name in required and _STATUS.search(column.term.slug) and is_words:
                state, word = _having_value(row, column), value.lower()
                if column.term.slug.endswith("stage"):
                    return [state._replace(after=f"that is at the {word} stage")]
                # "Every live facility", but neither "every due bill" nor "every in stock car".
                if " " in word or len(word) < 4:
                    still = "still " * bool(re.match(r"(in|on|\w+ing) |\w+$", word))
                    return [state._replace(after=f"that is {still}{word}")]
                return [state._replace(before=word)]
        for column in table.with_role("date"):
            events = [t[:-3] for t in column.wording.having if re.fullmatch(r"\w+d( \w+)? \{\}", t)]
            if column.name in required and row[column.name] is None and events:
                after = f"that has not been {events[0]} yet"
                return [_Qualifier(equals(table, column, None), after=after)]
        return []

    def _category(self, row: Row, column: Column) -> _Qualifier:
        text = filled(self._phrases.pick(*column.wording.having), marked(row[column.name]))
        return _having_value(row, column)._replace(after=text)

    def _dated(
        self, table: Table, value: str, owner: _Qualifier | None, *, whole_month: bool
    ) -> _Qualifier:
        day, column = day_of(value), main_date(table)
        assert day
        assert column
        period = written_month(day) if whole_month else written_day(day)
        start = value[: 7 if whole_month else 10]
        tests = {
            other: f"substr({cell}, 1, {len(start)}) IS {literal(start)}"
            for other in table.with_role("date")
            for cell in [qualified(table.name, other.name)]
        }
        when = _Qualifier(tests[column], [start])
        if owner is None:
            verbs = [t for t in column.wording.having if not re.search(r"^with |\b(in|on) \{", t)]
            require(verbs, "the date has no wording")
            text = self._phrases.pick(*verbs).replace(
                "{}", f"{'in' if whole_month else 'on'} {period}"
            )
            return when._replace(after=text.replace("dated on ", "dated "))
        # The words do not say which date is meant, so no other date may pick another row.
        by_another = f"{owner.sql} AND NOT {when.sql} AND ({' OR '.join(tests.values())})"
        require(not self._rows.where(table, by_another, 0), "another date fits another row")
        if owner.possessive and not whole_month:
            return when._replace(after=f"of {period}")
        return when._replace(before=period)

    def _threshold(self, rows: Sequence[Row], column: Column) -> _Qualifier:
        """Above a round sum that no row has."""
        cells, table = [row[column.name] for row in rows], rows[0].table
        bound = float(f"{self._draws.pick(cells):.2g}")
        require(bound not in cells and bound > 1, "a row is on the threshold")
        text = self._phrases.compared(Field(table, (column,)), "above", written_amount(bound))
        if sign := _CURRENCY_SIGNS.get(column.unit or ""):
            text = re.sub(rf"([\d,.]+) {column.unit}", rf"{sign}\1", text)
        return _Qualifier(f"{qualified(table.name, column.name)} > {bound}", after=text)

    def _is_latest(self, row: Row, siblings: list[Row]) -> bool:
        """By any date that a reader may go by. A row that is yet to come is not "recent"."""
        column = main_date(row.table)
        days = [day_of(other[column.name]) for other in siblings] if column else [None]
        return all(day and str(day) <= (self._today or "9999") for day in days) and all(
            ours > theirs
            for date in row.table.with_role("date")
            for other in siblings
            if other != row
            if (ours := day_of(row[date.name])) and (theirs := day_of(other[date.name]))
        )

    def _matching(self, table: Table, qualifiers: Sequence[_Qualifier], most: int) -> list[Row]:
        return self._rows.where(table, _all_of(qualifiers), most)

    def _reference(
        self,
        table: Table,
        qualifiers: Sequence[_Qualifier],
        rows: Sequence[Row],
        determiner: str = "the",
    ) -> Reference:
        opening, noun = qualifiers[0].possessive or determiner, table.noun.text
        after = sorted((q.after for q in qualifiers), key=lambda text: text.startswith("that "))
        if qualifiers[0].possessive and determiner == "every":
            opening, noun = f"each of {opening}", table.plural.text
            after = [
                re.sub("^that has", "that have", re.sub("^that is", "that are", t)) for t in after
            ]
        text = " ".join(filter(None, [opening, *(q.before for q in qualifiers), noun, *after]))
        lookups = [lookup for qualifier in qualifiers for lookup in qualifier.lookups]
        equal = tuple(pair for qualifier in qualifiers for pair in qualifier.equal)
        known_by = [value for qualifier in qualifiers for value in qualifier.known_by]
        lookups.append(Lookup(table, equal))
        return Reference(text, lookups, rows, known_by, _all_of(qualifiers))


def names_of(rows: Sequence[Row]) -> list[Any]:
    return [value for row in rows for value in row.values_of(row.table.identity)]


def _date_of(row: Row) -> str:
    column = main_date(row.table)
    value: str = row[column.name] if column else ""
    require(day_of(value), "the row has no date")
    return value


def _categories(row: Row) -> list[Column]:
    columns = row.table.with_role("category")
    return [c for c in columns if isinstance(row[c.name], str) and row[c.name].strip()]


def _having_value(row: Row, column: Column) -> _Qualifier:
    value = row[column.name]
    # A reader would take another letter case for the same value.
    sql = f"{equals(row.table, column, value)} COLLATE NOCASE"
    return _Qualifier(sql, [value], ((column, value),))


def _all_of(qualifiers: Sequence[_Qualifier]) -> str:
    return " AND ".join(qualifier.sql for qualifier in qualifiers)
