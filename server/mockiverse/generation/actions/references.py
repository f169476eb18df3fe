"""Noun phrases for the rows that a request is about. SQL proves that each means those alone."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from mockiverse.core.english import with_article
from mockiverse.core.sqlite import qualified
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.drafts import Grounds, Lookup
from mockiverse.generation.actions.phrasing import (
    RequestPhrases,
    day_of,
    written_amount,
    written_day,
    written_month,
)
from mockiverse.generation.actions.rows import (
    Row,
    RowReader,
    children_of,
    equals,
    lookup_by,
    visible_hops,
)
from mockiverse.generation.context import literal, require
from mockiverse.generation.wording.phrases import is_person
from mockiverse.generation.wording.values import filled, marked, mentions, without_noun
from mockiverse.queries.model import Field

MOST_SIBLINGS = 40
_DAYS_FROM_ANY_ROW = 20
_WHOSE = re.compile(r"^whose (?P<term>[\w ]+?) is (?P<value>.*)")
_PREPOSITION = re.compile(r"(at|by|for|from|in|of|on|to|under|with|about|against) ")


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
    text: str
    sql: str
    known_by: list[Any]
    equal: tuple[tuple[Column, Any], ...] = ()
    lookups: tuple[Lookup, ...] = ()
    owner: str | None = None
    """Such as `Ann Lee's`, where that says the same."""


class References:
    """For one draft."""

    def __init__(self, rows: RowReader, phrases: RequestPhrases, today: str) -> None:
        self._rows, self._phrases, self._today = rows, phrases, today
        self._draws = phrases.draws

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
        values = row.values_of(columns)
        text = marked(*values) if bare else self._phrases.row(Field(table, columns), values)
        return Reference(text, [lookup_by(row, columns)], [row], row.handles)

    def indirect(self, row: Row, avoided: Collection[str]) -> Reference:
        """Never by its own name. `avoided` are columns that would give the outcome away."""
        has_parents = any(visible_hops(row.table.parents))
        if not has_parents or self._draws.chance(0.3 if is_person(row.table) else 0.05):
            return self._through_child(row)
        parent = self._parent(row)
        siblings = self._rows.where(row.table, parent.sql, MOST_SIBLINGS)
        require(len(siblings) <= MOST_SIBLINGS, "the parent has too many rows")
        if len(siblings) == 1 and self._draws.chance(0.6):
            return self._reference(row.table, [parent], siblings)
        if len(siblings) > 1 and self._draws.chance(0.5) and (best := self._best(row, siblings)):
            return self._reference(row.table, [parent], [row], adjective=best)
        qualifiers = [parent, self._other(row, avoided, parent)]
        found = self._matching(row.table, qualifiers, 1)
        require(found == [row], "the description fits several rows")
        return self._reference(row.table, qualifiers, found)

    def ambiguous(self, row: Row, most: int) -> Reference:
        """Words that a few other rows fit too, as if they fitted one."""
        table = row.table
        if table.named_by and not self._rows.has_own_name(row):
            lookup = lookup_by(row, table.named_by)
            text = self._phrases.row(Field(table, table.named_by), row.values_of(table.named_by))
            found = Reference(text, [lookup], self._rows.found_by(lookup, most))
        else:
            parent = self._parent(row)
            found = self._reference(table, [parent], self._matching(table, [parent], most))
        require(1 < len(found.rows) <= most, "the words fit one row, or too many")
        return found

    def group(
        self,
        row: Row,
        sizes: range,
        determiner: Literal["every", "one of"],
        states: Collection[str],
    ) -> Reference:
        """The rows of this one's parent, maybe alike in one more thing; or all in its state.

        `states` are the columns that say whether a row is waiting for the action.
        """
        waiting = [c for c in _categories(row) if c.name in states]
        has_parents = any(visible_hops(row.table.parents))
        if waiting and (not has_parents or self._draws.chance(0.2)):
            qualifiers = [self._category(row, self._draws.pick(waiting))]
        else:
            qualifiers = [self._parent(row)]
        found = self._matching(row.table, qualifiers, sizes[-1])
        if len(found) > sizes[-1] and qualifiers[0].lookups:
            qualifiers.append(self._other(row, (), qualifiers[0]))
            found = self._matching(row.table, qualifiers, sizes[-1])
        require(len(found) in sizes, "the group has too few rows, or too many")
        return self._reference(row.table, qualifiers, found, determiner)

    def part_of(self, group: Reference) -> Reference:
        """Some of a group's rows, as `orders worth over 150 GBP`, but never most of them."""
        rows, table = group.rows, group.rows[0].table
        numbers = [
            column
            for column in table.with_role("measure", "amount")
            if all(isinstance(row[column.name], int | float) for row in rows)
        ]
        if numbers and self._draws.chance(0.5):
            qualifier = self._threshold(rows, self._draws.pick(numbers))
        else:
            qualifier = self._other(self._draws.pick(rows), (), None)
        found = self._rows.where(table, f"{group.sql} AND {qualifier.sql}", len(rows))
        require(0 < len(found) <= len(rows) / 2, "the exception covers no row, or most of them")
        return Reference(f"{table.plural.text} {qualifier.text}", [], found)

    def missing(self, row: Row) -> tuple[Reference, Grounds]:
        """Words like those for this row, but with a date that is far from any that a row has."""
        table, parent = row.table, self._parent(row)
        siblings = self._rows.where(table, parent.sql, MOST_SIBLINGS)
        require(1 < len(siblings) <= MOST_SIBLINGS, "the parent has one row, or too many")
        columns = [column for column in table.with_role("date") if day_of(row[column.name])]
        require(columns, "the row has no date")
        column = self._draws.pick(columns)
        days = [day for sibling in siblings for day in map(day_of, sibling.values()) if day]
        false = (day_of(row[column.name]) or days[0]) - timedelta(self._draws.integer(21, 90))
        is_far = all(abs((false - day).days) > _DAYS_FROM_ANY_ROW for day in days)
        require(is_far, "a row is near the false date")
        when = self._date(table, column, str(false), whole_month=False)
        require(not self._matching(table, [parent, when], 1), "a row has the false date")
        facts = [str(false), *(sibling[column.name] for sibling in siblings)]
        grounds = Grounds([*parent.known_by, *names_of(siblings)], facts)
        return self._reference(table, [parent, when], []), grounds

    def _through_child(self, row: Row) -> Reference:
        """`the shopper who placed order FT530012`."""
        hops = [
            hop
            for hop in visible_hops(row.table.children)
            if hop.target.identity not in ((), hop.target.key) and hop.target is not row.table
            if not hop.is_one_to_one
        ]
        require(hops and not row.table.is_lookup, "nothing with a name refers to the row")
        hop: Hop = self._draws.pick(hops)
        children = self._rows.found_by(children_of(row, hop), MOST_SIBLINGS)
        require(0 < len(children) <= MOST_SIBLINGS, "no row refers to it, or too many do")
        child = self.name(self._draws.pick(children))
        text = self._phrases.about(hop.back.wording, hop.back.term.text, child.text)
        # An order has a customer, but nobody says "the ticket of an escalation".
        if text.startswith(f"the {row.table.noun.text} of ") and not is_person(row.table):
            text = f"the {row.table.noun.text} linked to {child.text}"
        lookups = [*child.lookups, lookup_by(row, (hop.pairs[0][0],))]
        return Reference(text, lookups, [row], child.known_by)

    def _parent(self, row: Row, but: _Qualifier | None = None) -> _Qualifier:
        table = row.table
        hops = [
            hop
            for hop in visible_hops(table.parents)
            if row[hop.pairs[0][0].name] is not None
            and not (but and hop.pairs[0][0] in dict(but.equal))
            and (hop.target.identity != hop.target.key or hop.target.with_role("name", "code"))
        ]
        require(hops, "the row has no parent with a name")
        hop: Hop = self._draws.pick({hop: 4 if is_person(hop.target) else 1 for hop in hops})
        parent = self._rows.parent(row, hop)
        require(parent, "the row's parent is missing")
        assert parent
        target, column = hop.target, hop.pairs[0][0]
        is_only = hop.term == target.noun and sum(h.target is target for h in table.parents) == 1
        usual = f"whose {hop.term.text} is {{}}"
        if is_only and not (target.is_lookup or is_person(table)):
            usual = "belonging to {}" if table.named_by else "for {}"
        template = self._phrases.prefer(hop.wording.having, usual)
        needs_noun = template == usual and not usual.startswith("whose ")
        says_noun = mentions(template, [target.noun.text]) or not template.endswith("{}")
        name = self.name(parent, bare=says_noun or (bool(target.named_by) and not needs_noun))
        persons = sum(is_person(other.target) for other in table.parents)
        is_owner = is_only and is_person(target) and persons == 1 and not is_person(table)
        return _Qualifier(
            filled(template, name.text),
            equals(table, column, row[column.name]),
            parent.handles,
            ((column, row[column.name]),),
            tuple(name.lookups),
            f"{name.text}'s" if is_owner and target.named_by else None,
        )

    def _other(self, row: Row, avoided: Collection[str], first: _Qualifier | None) -> _Qualifier:
        """By a date, a category or another parent."""
        table = row.table
        dates = [c for c in table.with_role("date") if day_of(row[c.name]) and _is_event(c)]
        categories = [column for column in _categories(row) if column.name not in avoided]
        is_owned = bool(first and first.lookups)
        used = first.sql if first else ""
        columns = [c for c in (*dates, *categories) if qualified(table.name, c.name) not in used]
        if is_owned and len(table.parents) > 1 and (not columns or self._draws.chance(0.2)):
            return self._parent(row, but=first)
        require(columns, "the row has no date or category")
        column = self._draws.pick(columns)
        if column in dates:
            is_month = first is None or self._draws.chance(0.5)
            return self._date(table, column, row[column.name], whole_month=is_month)
        return self._category(row, column)

    def _category(self, row: Row, column: Column) -> _Qualifier:
        table, value = row.table, row[column.name]
        usual = f"whose {self._phrases.column(Field(table, (column,)))} is {{}}"
        text = filled(self._phrases.prefer(column.wording.having, usual), marked(value))
        # A reader would take another letter case for the same value.
        sql = f"{equals(table, column, value)} COLLATE NOCASE"
        return _Qualifier(text, sql, [value], ((column, value),))

    def _date(self, table: Table, column: Column, value: str, *, whole_month: bool) -> _Qualifier:
        day = day_of(value)
        assert day
        period = f"in {written_month(day)}" if whole_month else f"on {written_day(day)}"
        term = self._phrases.column(Field(table, (column,)))
        if own := [t for t in column.wording.having if not re.search(r"\b(in|on) \{\}", t)]:
            text = self._phrases.pick(*own).replace("{}", period)
        elif term == "date":
            text = f"dated {period[3:]}"
        else:
            text = f"whose {term} is {period.removeprefix('on ')}"
        start = value[: 7 if whole_month else 10]
        cell = qualified(table.name, column.name)
        return _Qualifier(text, f"substr({cell}, 1, {len(start)}) = {literal(start)}", [start])

    def _threshold(self, rows: Sequence[Row], column: Column) -> _Qualifier:
        """At a round number that no row has."""
        cells, table = [row[column.name] for row in rows], rows[0].table
        bound = float(f"{self._draws.pick(cells):.2g}")
        require(bound not in cells, "a row is on the threshold")
        test, sign = self._phrases.pick(("above", ">"), ("below", "<"))
        is_money = re.fullmatch("[A-Z]{3}", column.unit or "")
        value = marked(1) if bound == 1 else written_amount(bound) if is_money else f"{bound:,.12g}"
        text = self._phrases.compared(Field(table, (column,)), test, value)
        return _Qualifier(text, f"{qualified(table.name, column.name)} {sign} {bound}", [])

    def _best(self, row: Row, siblings: list[Row]) -> str | None:
        """A superlative that this row alone has among them."""
        adjectives = []
        dates = [column for column in row.table.with_role("date") if _is_event(column)]
        for column in (*dates, *row.table.with_role("measure", "amount")):
            cells = [other[column.name] for other in (row, *(s for s in siblings if s != row))]
            most, least = column.wording.most, column.wording.least
            if column in dates:
                # A row that is yet to come is not "recent", and two on one day are too close.
                if not all(day_of(cell) and cell[:10] <= self._today for cell in cells):
                    continue
                cells = [cell[:10] for cell in cells]
                if len(row.table.with_role("date")) == 1:
                    most, least = most or ["most recent"], least or ["earliest"]
            elif not all(isinstance(cell, int | float) for cell in cells):
                continue
            adjectives += most if cells[0] > max(cells[1:]) else []
            adjectives += least if cells[0] < min(cells[1:]) else []
        wordings = [column.wording for column in row.table.columns.values()]
        uses = Counter(word for wording in wordings for word in {*wording.most, *wording.least})
        adjectives = [adjective for adjective in adjectives if uses[adjective] < 2]
        return self._phrases.pick(*adjectives) if adjectives else None

    def _matching(self, table: Table, qualifiers: Sequence[_Qualifier], most: int) -> list[Row]:
        return self._rows.where(table, _all_of(qualifiers), most)

    def _reference(
        self,
        table: Table,
        qualifiers: Sequence[_Qualifier],
        rows: Sequence[Row],
        determiner: str = "the",
        adjective: str = "",
    ) -> Reference:
        noun = table.plural.text if determiner == "one of" else table.noun.text
        owner, texts = qualifiers[0].owner, [qualifier.text for qualifier in qualifiers]
        opening = "one of the" if determiner == "one of" else determiner
        if owner and determiner != "every" and self._draws.chance(0.6):
            opening, texts = opening.replace("the", owner), texts[1:]
        text = " ".join(
            filter(None, [opening, adjective, noun, _joined(texts, determiner == "one of")])
        )
        lookups = [lookup for qualifier in qualifiers for lookup in qualifier.lookups]
        equal = tuple(pair for qualifier in qualifiers for pair in qualifier.equal)
        known_by = [value for qualifier in qualifiers for value in qualifier.known_by]
        lookups.append(Lookup(table, equal))
        return Reference(text, lookups, rows, known_by, _all_of(qualifiers))


def names_of(rows: Sequence[Row]) -> list[Any]:
    return [value for row in rows for value in row.values_of(row.table.identity)]


def _categories(row: Row) -> list[Column]:
    columns = row.table.with_role("category")
    return [c for c in columns if isinstance(row[c.name], str) and row[c.name].strip()]


def _all_of(qualifiers: Sequence[_Qualifier]) -> str:
    return " AND ".join(qualifier.sql for qualifier in qualifiers)


def _is_event(column: Column) -> bool:
    """Nobody knows a row by when it was typed in, or a person by their birthday."""
    is_clerical = re.search("updat|modif|edited|^create_", column.term.slug)
    return "birth" not in column.term.slug and bool(column.wording.having or not is_clerical)


def _joined(texts: Sequence[str], is_plural: bool) -> str:
    """`placed by Ann on 3 May`, `for Ann issued in May`, `opened by Ann that has the grade B`."""
    if len(texts) < 2 or all(text.startswith("whose ") for text in texts):
        return " and ".join(texts)
    texts = [_WHOSE.sub(_as_with, text) for text in texts]
    first, second = sorted(texts, key=lambda t: (t.startswith("with "), not _PREPOSITION.match(t)))
    verb, _, rest = second.partition(" ")
    if verb == "with":
        has = "that have" if is_plural else "that has"
        return f"{first} {'and' if first.startswith('with ') else has} {rest}"
    if _PREPOSITION.match(first) and verb not in ("whose", first.split()[0]):
        return f"{first} {second}"
    if first.startswith(f"{verb} ") and _PREPOSITION.match(rest):
        return f"{first} {rest}"
    return f"{first} and {second}"


def _as_with(whose: re.Match[str]) -> str:
    """`whose due date is in May` becomes `with a due date in May`."""
    term, value = whose["term"], whose["value"]
    if value.startswith("in "):
        return f"with {with_article(term)} {value}"
    return filled(f"with the {term} {{}} ", without_noun(term, value)).rstrip()
