"""Decides how many rows each table gets, and how each of its unique keys stays unique."""

import math
import re
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from itertools import islice, product

from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.checks import hide_one, leave_room_for_unique
from mockiverse.importers.ddl.recipes.lists import list_names
from mockiverse.importers.ddl.recipes.ownership import (
    TENANT_COUNT,
    scope_of,
    scopes_through,
)
from mockiverse.importers.ddl.recipes.plan import Plan, field_of, is_plain, rows_of
from mockiverse.importers.ddl.recipes.stages import BIRTH, stage_of
from mockiverse.importers.ddl.recipes.texts import text_capacity
from mockiverse.importers.ddl.recipes.unlinked import is_unlinked
from mockiverse.importers.ddl.reference_names import is_plainly_named

_MANY_TABLES = 40
_LARGE = 3_000
_MOST_PAIRS = 4
_BOOKKEEPING = (
    "updated?|modified|modification|created|creation|deleted|archived|last[a-z]*|expir[a-z]+"
)
_CALENDAR = {"year": 25, "month": 12, "week": 52, "day": 28, "hour": 23}
_ONE_EACH = "account|profile|settings?|configuration|customi[sz]ation|setup step"


def in_order(
    tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str], tenants: set[str]
) -> list[DeclaredTable]:
    """Sorts parents before children. A cycle is broken at its least important reference."""
    needs: dict[str, list[str]] = {name: [] for name in tables}

    def weight(found: tuple[DeclaredTable, ForeignKey]) -> tuple[bool, ...]:
        table, link = found
        in_key = any(set(link.columns) <= set(names) for names in table.unique_sets)
        is_required = _is_required(table, link)
        is_one_to_one = is_required and _is_one_to_one(table, link)
        is_plain = is_plainly_named(table, link, nouns[link.table])
        is_owner = nouns[table.name].startswith(f"{nouns[link.table]} ")
        is_group = vocabulary.is_a(nouns[link.table], f"{vocabulary.SITES}|department|team")
        is_tenant = link.table in tenants
        return is_one_to_one, in_key, is_tenant, is_owner, is_required, is_plain, is_group

    links = [(table, link) for table in tables.values() for link in table.links]
    edges = [(table, link.table) for table, link in sorted(links, key=weight, reverse=True)]
    # A unique reference with no relation can take only as many values as its candidates have rows.
    unique = ((t, t.columns[n]) for t in tables.values() for names in t.unique_sets for n in names)
    edges += [(table, target.name) for table, c in unique for target, _ in c.candidates]
    for table, target in edges:
        reached, waiting = {target}, [target]
        while waiting:
            waiting += (new := set(needs[waiting.pop()]) - reached)
            reached |= new
        if table.name not in reached:
            needs[table.name].append(target)
    return [tables[name] for name in TopologicalSorter(needs).static_order()]


def lay_out(plan: Plan, notes: list[str]) -> None:
    _Layout(plan).settle(notes)


def _is_required(table: DeclaredTable, link: ForeignKey) -> bool:
    return all(table.columns[name].required for name in link.columns)


def _is_one_to_one(table: DeclaredTable, link: ForeignKey) -> bool:
    return any(set(names) <= set(link.columns) for names in table.unique_sets)


class _Layout:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.table = plan, plan.table
        self.parents = [link for link in plan.table.links if plan.plans[link.table].size]
        self.most = math.inf
        """The most rows for one row of the parent."""
        self.limit = math.inf
        """The most rows in the whole table."""
        self.ceilings: list[str] = []
        self.conditions: list[str] = []
        self.drawn_from: list[str] = []
        """Parents whose rows may each be used only once. Their size depends on the scale."""

    def settle(self, notes: list[str]) -> None:
        plan = self.plan
        size = self._usual_size()
        plan.each = next(self._owners(), None)
        is_bound = plan.each and (_is_one_to_one(self.table, plan.each) or self._shared_keys())
        is_divided = any(plan.plans[link.table].is_tenant for link in self.parents)
        if not is_bound and (plan.is_a("status") or not is_divided) and list_names(plan):
            plan.each, size = None, _LARGE
        if plan.each and self._is_extension_of(plan.plans[plan.each.table]):
            self.most = 1
        for names in self.table.unique_sets:
            if not self._keep_unique(names):
                self.table.key = [] if set(names) <= set(self.table.key) else self.table.key
                hide_one(self.table, names, f"UNIQUE ({', '.join(names)})", notes)
        if plan.each:
            self._count_for_each(plan.each, size)
        else:
            plan.size = int(min(self.limit, *map(len, plan.listed.values()), size, 1_000))
            plan.listed = {name: values[: plan.size] for name, values in plan.listed.items()}

    def _usual_size(self) -> int:
        plan, columns = self.plan, self.table.columns.values()
        largest = max((self._size_of(link) for link in self.parents), default=0)
        dates = [c for c in columns if c.is_dated and stage_of(c) != BIRTH]
        is_dated = any(not column.is_named(_BOOKKEEPING) for column in dates)
        if plan.is_tenant:
            return TENANT_COUNT
        is_divided = any(other.is_tenant for other in plan.plans.values())
        is_lookup = plan.is_a(f"{vocabulary.LOOKUPS}|category|genre") and len(self.parents) < 2
        if is_lookup or plan.is_a(f"{vocabulary.SITES}|plan|team"):
            return 40 if len(plan.plans) == 1 else 3 * TENANT_COUNT if is_divided else 8
        if plan.is_a(vocabulary.STAFF):
            return 40
        if plan.is_a(vocabulary.COMPANIES) and not plan.is_a("account"):
            return 30
        is_named = plan.is_a(vocabulary.PEOPLE) or any(c.is_named("^name|title") for c in columns)
        plan.is_event = plan.is_a(vocabulary.EVENTS) or (is_dated and largest > 0 and not is_named)
        size = 1_000 if plan.is_event else 400 if largest >= 200 and not is_named else 200
        size //= 5 if plan.is_a("refund|return|credit note|dispute|chargeback") and largest else 1
        return size // 4 if len(plan.plans) > _MANY_TABLES else size

    def _size_of(self, link: ForeignKey) -> int:
        return self.plan.plans[link.table].size

    def _shared_keys(self) -> list[list[str]]:
        """Its composite keys that other tables refer to. Each parent in one needs rows."""
        links = (link for other in self.plan.plans.values() for link in other.table.links)
        found = (link.references or [] for link in links if link.table == self.table.name)
        return [names for names in found if len(names) > 1]

    def _owners(self) -> Iterator[ForeignKey]:
        """The candidates for `each`, the parent that rows are made for, best first."""
        table = self.table
        usable = [
            link
            for link in self.parents
            if not any(table.is_in_case(n) or table.columns[n].above for n in link.columns)
        ]
        usable.sort(
            key=lambda link: (len(link.columns), not self._is_implied(link), self._size_of(link)),
            reverse=True,
        )
        # A crate has one default version, which is then picked among that crate's.
        single = (k for k in usable if _is_one_to_one(table, k) and _is_required(table, k))
        yield from sorted(single, key=lambda link: not self._is_implied(link))
        tight = sorted(table.unique_sets, key=lambda names: bool(self._free(names)))
        for names in [*tight, *self._shared_keys()]:
            # A free column keeps the key unique, so the rows need not follow a distant ancestor.
            is_loose = names in tight and names not in self._shared_keys() and self._free(names)
            for link in (link for link in usable if set(link.columns) < set(names)):
                yield from [] if is_loose and self._is_implied(link) else [link]
        plan = self.plan
        for link, parent in ((link, plan.plans[link.table]) for link in usable):
            is_named = plan.noun.startswith(f"{parent.noun} ")
            if self._is_extension_of(parent) or (
                plan.is_a(vocabulary.LINES) and parent.is_event and is_named
            ):
                yield link
        for link, parent in ((link, plan.plans[link.table]) for link in usable):
            # Every user needs an address of their own, if one of them is to be their default.
            is_usual = is_plainly_named(table, link, parent.noun) and not _is_one_to_one(
                table, link
            )
            is_needed = any(
                _is_required(parent.table, k) or (is_usual and parent.nulls.get(k.columns[0]) != 1)
                for k in parent.table.links
                if k.table == table.name
            )
            if is_needed or (plan.is_a(vocabulary.LINES) and parent.is_event):
                yield link

    def _is_extension_of(self, parent: Plan) -> bool:
        """A user has one user profile."""
        if self.plan.is_a("profile") and parent.is_a("user"):
            return True
        rest = self.plan.noun.removeprefix(f"{parent.noun} ")
        is_wide = len(self.table.columns) > 5 and not self.table.find("name")
        return rest != self.plan.noun and is_wide and bool(re.fullmatch(_ONE_EACH, rest))

    def _is_implied(self, link: ForeignKey) -> bool:
        """Whether another of its parents decides it, as an order does the customer."""
        scope = scope_of(self.plan, link)
        return any(scope in scopes_through(self.plan, other) for other in self.parents)

    def _is_inherited(self, column: DeclaredColumn) -> bool:
        """Whether it is the same in all the rows that are made for one parent."""
        plan, link = self.plan, self.table.link_of(column.name)
        scope = scope_of(plan, link) if link else plan.shared.get(column.name)
        return bool(plan.each and scope in scopes_through(plan, plan.each))

    def _free(self, names: list[str]) -> list[DeclaredColumn]:
        columns = (self.table.columns[name] for name in names if not self.table.link_of(name))
        return [column for column in columns if not (column.values or column.formula)]

    def _keep_unique(self, names: list[str]) -> bool:
        plan, table = self.plan, self.table
        owned = plan.each.columns if plan.each and set(plan.each.columns) <= set(names) else []
        if plan.each and set(names) <= set(plan.each.columns):
            self.most = 1
            return bool(owned)
        if plan.listed and set(plan.listed) <= set(names):
            return True
        if free := self._free(names):
            column = max(
                reversed(free),
                key=lambda c: (not c.above, min(self._room(c), 1_000), not c.is_named("ends?|to")),
            )
            is_local = owned and plan.counted.get(column.name) != plan.special("n")
            plan.counted[column.name] = plan.special("nth" if is_local else "n")
            leave_room_for_unique(column)
            self._redraw(column, owned, max(self._room(column) // (8 if column.above else 1), 1))
            return True
        if link := next((k for k in table.links if set(k.columns) == set(names)), None):
            return self._take_in_turn(link)
        columns = [table.columns[n] for n in names if n not in owned and not table.is_in_case(n)]
        if owned:
            columns = [column for column in columns if not self._is_inherited(column)]
        finite = [column for column in columns if not table.link_of(column.name)]
        if not (plan.each or plan.listed) and len(finite) == len(names):
            rows = islice(product(*(column.values or [] for column in finite)), 200)
            plan.listed = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
            return True
        for link in table.links if not owned else ():
            column = table.columns[link.columns[0]]
            is_roomy = link.table == table.name or not column.required
            is_alone = len(link.columns) == 1 and not (column.above or column.differs)
            if column in columns and is_roomy and is_alone:
                return self._take_in_turn(link)
        options = [(self._choices(column), column) for column in columns]
        choices, best = max(reversed(options), key=lambda found: found[0], default=(0, None))
        if owned and choices < 2:
            self.most = 1
        elif owned and best:
            self._redraw(best, owned, min(choices, _MOST_PAIRS))
            if link := table.link_of(best.name):
                is_one_less = bool(best.differs) or table.is_ordered(best)
                self.ceilings.append(f"{rows_of(link.table)} | length" + " - 1" * is_one_less)
        elif best and best in finite and not (plan.each or plan.listed):
            plan.listed[best.name] = best.values or []
        elif best and choices:
            # Nothing bounds the rows that share the rest of the key, except the size of the table.
            self._redraw(best, [], choices if choices < 10 else choices // 2)
            self.drawn_from += [link.table for link in table.links if best.name in link.columns]
        return bool(owned or choices)

    def _room(self, column: DeclaredColumn) -> float:
        likely = column.candidates if is_unlinked(self.plan, column) else ()
        sizes = (self.plan.plans[table.name].size for table, _ in likely)
        return min([_capacity(column), *filter(None, sizes)])

    def _choices(self, column: DeclaredColumn) -> int:
        links = [link for link in self.table.links if column.name in link.columns]
        if not links:
            return len(column.values or [])
        is_simple = len(links) == len(links[0].columns) == 1 and not column.above
        return self._size_of(links[0]) if is_simple else 0

    def _redraw(self, column: DeclaredColumn, within: list[str], capacity: float) -> None:
        earlier = self.plan.redrawn.get(column.name, within)
        self.plan.redrawn[column.name] = [name for name in within if name in earlier]
        if within:
            self.most = min(self.most, capacity)
        else:
            self.limit = min(self.limit, capacity)

    def _take_in_turn(self, link: ForeignKey) -> bool:
        self.plan.in_turn.append(link)
        if link in self.parents and _is_required(self.table, link):
            self.most, self.limit = 1, min(self.limit, self._size_of(link))
            self.conditions.append(f"<= {rows_of(link.table)} | length")
        return True

    def _count_for_each(self, each: ForeignKey, size: int) -> None:
        plan, owner = self.plan, self.plan.plans[each.table]
        if not is_plain(plan.relation(each)):
            link = plan.relations.pop(name := plan.relation(each))
            plan.relations[plan.free(f"the_{name}")] = link
        place = field_of(plan.relation(each), owner.special("n"))
        usual = 1 if owner.size > _LARGE else max(4, 2 * size // owner.size)
        most = int(max(min(self.most, usual, self.limit // owner.size), 1))
        plan.count = f"integer(1, {most})" if most > 1 else "1"
        plan.size = owner.size * (most + 1) // 2
        if self.ceilings:
            plan.count = f"min({', '.join([plan.count, *self.ceilings])})"
        if self.limit < plan.size:
            self.conditions.append(f"<= {int(self.limit)}")
            plan.size = int(self.limit)
        for name in self.drawn_from:
            self.conditions.append(f"<= max({rows_of(name)} | length // {2 * most}, 1)")
        for name in each.columns:
            if self.table.is_ordered(self.table.columns[name]):
                self.conditions.append(f"< {rows_of(each.table)} | length")
        # Not every employee manages a store.
        every = int(min(owner.size, self.limit)) // size
        is_optional = _is_one_to_one(self.table, each) and set(each.columns) != set(self.table.key)
        if is_optional and every > 1 and not owner.in_turn:
            self.conditions.append(f"% {every} == 1")
            plan.size = max(plan.size // every, 1)
        tests = [f"{place} {test}" for test in self.conditions]
        # Of many tables that share their parent's key, each is for one kind of row.
        kinds = [p for p in plan.plans.values() if p.table.extends(each.table)]
        if len(kinds) > 2 and plan in kinds and (turn := min(len(kinds), owner.size // 15)) > 1:
            tests.append(f"({place} == 1 or {place} % {turn} == {kinds.index(plan) % turn})")
            plan.size = max(plan.size // turn, 1)
        if tests:
            plan.count += f" if {' and '.join(tests)} else 0"


def _capacity(column: DeclaredColumn) -> float:
    if column.is_number and (span := _CALENDAR.get(column.label)):
        return min(span, column.high - max(column.low, 1) + 1)
    if column.kind in ("text", "blob"):
        return text_capacity(column)
    if column.is_number or column.kind == "date":
        low = column.low if column.high < 1 or column.is_dated else max(column.low, 1)
        return max((column.high - low) / column.step + 1, 1)
    return {"time": 16, "interval": 100, "address": 300}.get(column.kind, math.inf)
