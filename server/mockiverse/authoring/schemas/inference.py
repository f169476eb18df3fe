"""Finds the tables that undeclared references point at, from their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from mockiverse.authoring.schemas import vocabulary
from mockiverse.authoring.schemas.keys import add_link
from mockiverse.authoring.schemas.model import Column, Table
from mockiverse.authoring.schemas.vocabulary import is_a
from mockiverse.core.names import words
from mockiverse.domains.english import noun_of
from mockiverse.domains.key_names import NameMatcher
from mockiverse.domains.reflect import ForeignKey

_ELSEWHERE = (
    "^(ext|remote|legacy|provider|stripe|paypal|google|facebook|oauth|api|tax)_|(^|_)external_"
)
_PARENT = "^(parent|pid)$|^parent_id$|_pid$"
_ENDS = ("source", "destination", "target", "from", "to", "child", "related")
_ROLES = (
    "author|owner|creator|sender|receiver|recipient|assignee|assigner|manager|lead|agent|editor|"
    "modifier|updater|reviewer|approver|requester|reporter|tester|inviter|follower|starter|"
    "payer|buyer|seller|moderator|curator|by"
)


def infer_links(tables: Mapping[str, Table], nouns: Mapping[str, str]) -> list[str]:
    """Adds the relations, and says what they are."""
    finder = _Finder(tables, nouns)
    columns = [(table, column) for table in tables.values() for column in table.columns.values()]
    return list(filter(None, (finder.add(t, c) for t, c in columns if not _class_column(t, c))))


def infer_polymorphic_links(tables: Mapping[str, Table], nouns: Mapping[str, str]) -> list[str]:
    """These depend on the other relations, and on the checks that list what a type may be."""
    finder, inferred = _Finder(tables, nouns), list[str]()
    for table in tables.values():
        for column in table.columns.values():
            kind = _class_column(table, column)
            if kind is None or column.above or table.is_ordered(column):
                continue
            inferred += filter(None, [finder.add(table, column)])
            link = table.link_of(column.name)
            if link and _may_be_polymorphic(column, nouns[link.table]):
                named = [v for v in kind.values or [] if finder.table_named(v) == link.table]
                usual = nouns[link.table].title().replace(" ", "")[: kind.length]
                _restrict(table, kind, named or kind.values or [usual])
    return inferred


def _restrict(table: Table, column: Column, values: list[Any]) -> None:
    for cases in (cases for cases in table.cases if column.name in cases[0]):
        # In a case, True stands for any value.
        for case in (case for case in cases if case[column.name] is True):
            case[column.name] = values[0]
        cases[:] = [case for case in cases if case[column.name] in (None, *values)] or cases
    column.values = values


def is_polymorphic(table: Table, link: ForeignKey) -> bool:
    """Whether a column beside it names the table that it refers to."""
    return _class_column(table, table.columns[link.columns[0]]) is not None


def is_plainly_named(table: Table, link: ForeignKey, noun: str) -> bool:
    """`customer_id` or `cust_no` for a customer, but not `referred_by` or `old_customer_id`."""
    label = table.columns[link.columns[-1]].label
    stem = re.sub("_?(id|uuid|key|code|no|number|fk)$|^(id|fk)_", "", label).replace("_", "")
    whole = noun.replace(" ", "")
    is_short = 2 < len(stem) < 5 and bool(re.match(".*".join(map(re.escape, stem)), whole))
    return len(link.columns) > 1 or whole.endswith(stem) or whole.startswith(stem) or is_short


def is_from_elsewhere(column: Column) -> bool:
    """Whether it holds another system's identifier, as `stripe_customer_id` does."""
    return bool(re.search(_ELSEWHERE, column.label))


class _Finder:
    def __init__(self, tables: Mapping[str, Table], nouns: Mapping[str, str]) -> None:
        self._tables, self._nouns = tables, nouns
        self._names = NameMatcher({name: table.key for name, table in tables.items()}, nouns)
        self._is_bare = 3 * sum(bool(table.links) for table in tables.values()) < len(tables)
        self._by_noun = {noun.replace(" ", ""): name for name, noun in nouns.items()}
        self._declared: dict[str, set[str]] = defaultdict(set)
        for table in tables.values():
            for link in (link for link in table.links if link.table != table.name):
                self._declared[table.columns[link.columns[-1]].label].add(link.table)

    def add(self, table: Table, column: Column) -> str | None:
        if table.link_of(column.name) or column.values or column.generated:
            return None
        if (link := self._link(table, column)) is None:
            return None
        if link.table == table.name and column.required and column.default in ("0", "-1", ""):
            # The column cannot be null, so its default stands for "no parent".
            column.values = [int(column.default or 0) if column.is_number else column.default]
            return None
        add_link(table, link, self._tables)
        return f"{table.name}.{column.name} to {link.table}"

    def _link(self, table: Table, column: Column) -> ForeignKey | None:
        for target in (self._tables[name] for name in self._candidates(table, column)):
            key = self._key(target, column)
            if (
                key is None
                or key is column
                or (table.key == [column.name] and target.link_of(key.name))
            ):
                continue
            # Some applications keep a number or a UUID in a column of text.
            room = {"integer": 6, "uuid": 36}.get(key.kind, 999) <= (column.length or 99)
            is_named = target.name in self._names.plainly(table.name, column.name)
            if key.kind == column.kind or (column.kind == "text" and room and is_named):
                return ForeignKey([column.name], target.name, [key.name])
        return None

    def _key(self, target: Table, column: Column) -> Column | None:
        """Its key, or the part of it that is named for the table, as in (order_no, version)."""
        parts = [target.columns[name] for name in target.key]
        if len(parts) == 1:
            return parts[0]
        is_own = self._nouns[target.name].endswith(" ".join(_stem(column)))
        found = (c for c in parts if c.label == column.label and not target.link_of(c.name))
        return next(found, None) if is_own else None

    def _candidates(self, table: Table, column: Column) -> Iterator[str]:
        """The likeliest first."""
        stem, own = _stem(column), self._nouns[table.name].split()
        is_own = stem and own[-len(stem) :] == stem
        if is_own and (len(own) == len(stem) or column.name in table.key):
            # An order's `order_no` is its own number.
            return
        yield from self._names.plainly(table.name, column.name)
        if [column.name] == table.key or is_from_elsewhere(column):
            return
        if re.search(_PARENT, column.label):
            yield table.name
        if not stem:
            # `customer` or `created_by`, but not `name`, which is some table's key by chance.
            is_likely = self._is_bare or (column.is_named("[a-z]+ed_by$") and column.kind != "text")
            if is_likely and not column.is_named("^(name|version|type|state|status|value)$"):
                yield from self._loosely(table, column, words(column.name))
            return
        # Beside `version_id`, a `version_number` is no second reference.
        has_id = any(c.label == "_".join([*stem, "id"]) for c in table.columns.values())
        if not (column.is_named("[a-z]*id$") or (self._is_bare and not has_id)):
            return
        if stem[-1] in _ENDS and own[1:]:
            # Both ends of an issue relation are issues.
            yield from self._starting_with(table, "".join(own[:-1]))
        if kind := _class_column(table, column):
            yield from self._typed(table, column, kind)
        # A ticket's `status_id` is a ticket status.
        for size in range(len(own), -1, -1):
            for ending in (stem, stem[-1:]) if size else [stem]:
                found = self._by_noun.get("".join([*own[:size], *ending]))
                yield from [found] if found and found != table.name else []
        if len(stem) > len(own) and stem[-len(own) :] == own:
            yield table.name
        if len(self._declared[column.label]) == 1:
            yield from self._declared[column.label]
        if re.fullmatch(_ROLES, stem[-1]):
            yield from self._people(stem[-1])
        yield from self._loosely(table, column, stem)
        yield from self._starting_with(table, stem[-1])

    def _starting_with(self, table: Table, start: str) -> list[str]:
        """`org` means organizations, even beside a table of organization members."""
        found = [name for noun, name in self._by_noun.items() if noun.startswith(start)]
        found = [name for name in found if " " not in self._nouns[name] and name != table.name]
        return found if len(found) == 1 and len(start) > 2 else []

    def _loosely(self, table: Table, column: Column, stem: list[str]) -> Iterator[str]:
        """`trans_no` is not short for a table of `trans_tax_details`."""
        for name in self._names.loosely(table.name, column.name):
            noun, key = self._nouns[name].split(), self._tables[name].key
            is_cut = (
                len(noun) > 1 and not noun[-1].startswith(stem[-1]) and noun != ["staff", "member"]
            )
            if not is_cut or key == [column.name] or name == table.name:
                yield name

    def _people(self, role: str) -> list[str]:
        groups = [vocabulary.STAFF, vocabulary.ACTORS, vocabulary.PEOPLE]
        if not re.fullmatch("manager|lead|agent|assignee|approver", role):
            groups.insert(0, "user")
        return [
            name
            for group in groups
            for name, noun in self._nouns.items()
            if re.fullmatch(group, noun)
        ]

    def _typed(self, table: Table, column: Column, kind: Column) -> Iterator[str]:
        """For `item_type` with `item_id`: a table that the type names, or else a central one."""
        for value in filter(None, [kind.default, *(kind.values or [])]):
            yield from filter(None, [self.table_named(value)])
        if kind.values:
            return
        if column.is_named(_ROLES):
            yield from self._people(words(column.name)[0])
        degree: Counter[str] = Counter()
        for other in self._tables.values():
            degree.update(name for link in other.links for name in (other.name, link.table))
        ranked = sorted(
            (name for name in self._tables if not self._reaches(name, table.name)),
            key=lambda name: (is_a(self._nouns[name], vocabulary.EVENTS), degree[name]),
        )
        yield from reversed(ranked)

    def table_named(self, value: object) -> str | None:
        return self._by_noun.get(noun_of(str(value)).replace(" ", ""))

    def _reaches(self, start: str, goal: str) -> bool:
        found = [start]
        for name in found:
            found += {link.table for link in self._tables[name].links} - set(found)
        return goal in found


def _stem(column: Column) -> list[str]:
    """The words of a reference's name, less the last one that marks it as a reference."""
    found = re.fullmatch("(.+)_(id|uuid|no|number|num|code|key|ref)|([a-z]{3,})id", column.label)
    return words(found[1] or found[3]) if found else []


def _class_column(table: Table, column: Column) -> Column | None:
    """The `item_type` beside an `item_id`."""
    if not (column.label.endswith("_id") and _may_be_polymorphic(column, "")):
        return None
    labels = [column.label.removesuffix("id") + end for end in ("type", "table", "class")]
    labels += ["type"] if column.label in ("object_id", "entity_id", "record_id") else []
    found = (c for label in labels for c in table.columns.values() if c.label == label)
    return next(
        (c for c in found if c.kind == "text" and not (c.matches or table.link_of(c.name))), None
    )


def _may_be_polymorphic(column: Column, target_noun: str) -> bool:
    """Beside `account_id`, `account_type` is the sort of account, and names no table."""
    stem = column.label.removesuffix("_id").rpartition("_")[2]
    general = "object|record|entity|resource|subject|target|source|item|member|model|fk|ref"
    is_general = re.fullmatch(f"{general}|parent|context|container|[a-z]+able|{_ROLES}", stem)
    return bool(is_general) and not target_noun.endswith(stem)
