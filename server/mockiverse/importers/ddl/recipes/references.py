"""Writes the expressions that pick the rows that a row refers to, so that they agree.

The references of a table are settled one by one. Each is copied from an earlier parent that has it,
or else picked among the rows that share that parent's scopes. Where a reference cannot be null,
the earlier parent is in turn picked only among those that leave something to pick.
"""

from collections.abc import Iterable

from mockiverse.core.names import slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.keys import origins, pairs
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lifecycle import parent_condition
from mockiverse.importers.ddl.recipes.ownership import (
    give_tenant_a_currency,
    holder,
    is_by_actor,
    is_global,
    narrowest,
    optional_scopes,
    scope_of,
    scopes_through,
    separate_scopes,
)
from mockiverse.importers.ddl.recipes.picks import Choice, candidates, pick_row
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of, rows_of
from mockiverse.importers.ddl.reference_names import name_of

_SUBJECTS = ("employee", "customer", "client", "patient", "student", "member", "buyer", "seller")
"""Roles that say whom a row is about, as against who acted on it."""


class References:
    """Settles a table's references. Those to later tables wait for `close_cycles`."""

    def __init__(self, plan: Plan, notes: list[str]) -> None:
        self.plan, self.table, self._notes = plan, plan.table, notes
        self._tables = {name: other.table for name, other in plan.plans.items()}
        self._reached: dict[str, list[object]] = {}
        self._choices: list[Choice] = []
        self._known: dict[str, ForeignKey | DeclaredColumn] = {}
        """Where each scope comes from. Unlike the plan's, it has sources that may be null."""
        self._waiting = list(plan.relations.values())

    def settle(self) -> None:
        plan = self.plan
        for name, scope in plan.shared.items():
            if name in plan.listed or name in plan.redrawn:
                self._learn(scope, self.table.columns[name], is_sure=True)
        while ready := [k for k in self._waiting if plan.is_earlier(k) or self._shares_columns(k)]:
            self._choose(min(ready, key=self._rank))
            self._follow_paired_actors()
        for name, scope in plan.shared.items():
            self._share(self.table.columns[name], scope)
        give_tenant_a_currency(plan)
        for choice in reversed(self._choices):
            self._leave_room(choice)
        for choice in self._choices:
            self._write(choice)
            if choice.link is plan.each and choice.conditions:
                self._skip_unfit_owners(choice)
        # A comment need not be by its post's user, but what is under it belongs to its own.
        for link in (link for link in plan.relations.values() if is_by_actor(plan, link)):
            self._learn(link.table, link, is_sure=True)

    def _follow_paired_actors(self) -> None:
        """Anyone may queue an episode, but only on a playlist of their own."""
        waiting = {name for link in self._waiting for name in link.columns}
        for link in (c.link for c in self._choices if is_by_actor(self.plan, c.link)):
            keys = [set(names) for names in self.table.unique_sets if link.columns[0] in names]
            if keys and not any(key & waiting for key in keys):
                self._learn(link.table, link, is_sure=True)

    def close_cycles(self) -> None:
        for link in sorted(self._waiting, key=self._rank):
            self._write(self._choose(link))
        # The first relation that has a column gives it its value.
        settled = (choice.link for choice in self._choices)
        self.plan.relations = {
            self.plan.relation(link): link for link in settled if self._has(link)
        }

    def _has(self, link: ForeignKey) -> bool:
        return any(link is kept for kept in self.plan.relations.values())

    def _shares_columns(self, link: ForeignKey) -> bool:
        others = (other for other in self.table.links if other is not link)
        return any(set(link.columns) & set(other.columns) for other in others)

    def _reach(self, link: ForeignKey, name: str) -> list[object]:
        target, column = self._tables[link.table], dict(pairs(link))[name]
        return [(target, target.columns[column]), *origins(self._tables, target, column)]

    def _rank(self, link: ForeignKey) -> tuple[int, ...]:
        """A sort key: the most constrained reference first, then the one with most scopes."""
        plan, target = self.plan, self.plan.plans[link.table]
        scope, is_filled = scope_of(plan, link), plan.is_filled(link)
        is_implied = any(
            scope in scopes_through(plan, other)
            for other in self._waiting
            if plan.is_earlier(other) and plan.is_filled(other)
            if plan.is_needed(other) or not self._choices
        )
        source, _ = self._repeated(link)
        priorities = (
            link is plan.each,
            target is not plan,
            # A repeated reference comes straight after the one that it repeats.
            0 if source is None else -1 if source in self._waiting else 1,
            plan.is_unique(link) and plan.is_needed(link),
            len(link.columns),
            len(self._reach(link, link.columns[0])) if self._shares_columns(link) else 0,
            scope in plan.scopes,
            link.columns[0] in plan.redrawn and not plan.is_unique(link),
            not self._may_depend_on_others(link),
            is_filled and (plan.is_needed(link) or not self._choices),
            is_filled and not is_implied,
            plan.noun.startswith(f"{target.noun} "),
            target.is_a(vocabulary.EVENTS),
            plan.is_needed(link),
            scope is not None,
            any(plan.plans[s].is_a(vocabulary.PEOPLE) for s in target.scopes if s in plan.plans),
            len(target.scopes),
        )
        return tuple(-priority for priority in priorities)

    def _may_depend_on_others(self, link: ForeignKey) -> bool:
        """Whether its target may refer to something that the other references settle."""
        plan = self.plan
        others = (k for k in self._waiting if k is not link and plan.is_earlier(k))
        held = {scope for other in others if plan.is_filled(other) for scope in self._held(other)}
        return any(far.table in held for far in optional_scopes(plan.plans[link.table]))

    def _choose(self, link: ForeignKey) -> Choice:
        plan, target, choice = self.plan, self.plan.plans[link.table], Choice(link)
        self._waiting = [other for other in self._waiting if other is not link]
        # In a reference to its own table, such as (tenant, parent) to (tenant, id), some are given.
        choice.given = {
            theirs: plan.value(ours)
            for ours, theirs in pairs(link)
            if ours in self._reached or (target is plan and ours == theirs)
        }
        if len(choice.given) == len(link.columns) and not all(
            self._reach(link, name)[0] in self._reached.get(name, []) for name in link.columns
        ):
            source = f"{self.table.name}.{', '.join(link.columns)}"
            self._notes.append(
                f"Dropped the relation from {source} to {link.table}: it has another."
            )
            del plan.relations[plan.relation(link)]
            return choice
        for ours, theirs in pairs(link):
            if theirs not in choice.given:
                self._reached[ours] = self._reach(link, ours)
        _, choice.copied = self._repeated(link)
        if link is not plan.each and not choice.copied:
            choice.twin = self._twin(link)
            if not self._is_fixed(link):
                self._constrain(choice)
            elif plan.is_unique(link):
                self._pair(choice)
        if plan.is_earlier(link):
            if not (choice.copied or plan.is_unique(link)):
                choice.conditions += filter(None, [parent_condition(plan, target)])
            is_sure = plan.is_filled(link)
            for scope in self._held(link):
                self._learn(scope, link, is_sure)
        self._choices.append(choice)
        return choice

    def _repeated(self, link: ForeignKey) -> tuple[ForeignKey, str] | tuple[None, None]:
        """The reference that determines this one, and the row: `listing_author_id`, say."""
        plan, column = self.plan, self.table.columns[link.columns[0]]
        is_tied = (
            link is plan.each
            or any(column.name in names for names in self.table.unique_sets)
            or any(c.differs and column in (c, *c.differs) for c in self.table.columns.values())
            or self.table.is_in_case(column.name)
        )
        if is_tied or link.columns[1:] or self._shares_columns(link) or self._is_fixed(link):
            return None, None
        stem = name_of(column.label).stem
        sure = [(k, parent) for k, parent in plan.parents if k is not link and plan.is_filled(k)]
        is_plain = stem == plan.plans[link.table].noun.split()
        # A row in a state has that state's country, and one for a leave has its employee.
        is_inherited = plan.plans[link.table].is_a(vocabulary.LOOKUPS)
        is_inherited |= not is_plain and " ".join(stem) in _SUBJECTS
        for other, parent in sure:
            theirs = self.table.columns[other.columns[0]]
            if is_plain and other.table == link.table and theirs.is_named("^(from|sender)"):
                return other, plan.parent(other)
            for far in (k for k, _ in parent.parents if k.table == link.table):
                role = name_of(parent.table.columns[far.columns[0]].label).stem
                is_same = stem == role and is_inherited and not parent.is_tenant
                if (is_same or stem == name_of(theirs.label).stem + role) and parent.is_filled(far):
                    name = parent.local(f"its_{'_'.join(role)}_row", parent.parent(far))
                    return other, field_of(plan.parent(other), name)
        return None, None

    def _twin(self, link: ForeignKey) -> ForeignKey | None:
        """An earlier reference to the same table, such as a message's sender for its recipient."""
        plan, column = self.plan, self.table.columns[link.columns[0]]
        twins = [c.link for c in self._choices if c.link.table == link.table != self.table.name]
        if column.differs:
            return next((k for k in twins if k.columns == [column.differs[0].name]), None)
        # A task differs from its `opposite_task`, unless another parent has already decided it.
        scope = scope_of(plan, link)
        is_decided = scope and (scope in self._known or plan.plans[scope].is_a(vocabulary.PEOPLE))
        if link.columns[1:] or is_decided or self._shares_columns(link):
            return None
        return next((twin for twin in twins if plan.is_filled(twin)), None)

    def _is_fixed(self, link: ForeignKey) -> bool:
        """Whether a constraint of the schema needs all of the target's rows to choose from."""
        column = self.table.columns[link.columns[0]]
        is_ordered = bool(column.above) or self.table.is_ordered(column)
        is_late = not self.plan.is_earlier(link) and link.table != self.table.name
        is_scarce = self.plan.is_unique(link) or (is_late and column.name in self.plan.redrawn)
        return (
            is_ordered
            or (is_scarce and self.plan.is_needed(link))
            or (is_late and (self._shares_columns(link) or bool(column.differs)))
        )

    def _constrain(self, choice: Choice) -> None:
        plan, link = self.plan, choice.link
        target, name = plan.plans[link.table], link.columns[0]
        is_needed = plan.is_needed(link)
        known = plan.scopes if is_needed or target is plan else self._known
        scope = scope_of(plan, link)
        is_free = not choice.twin and (name not in plan.redrawn or plan.is_unique(link))
        is_expected = plan.is_filled(link) and plan.is_earlier(link) and not plan.is_unique(link)
        is_expected &= len(link.columns) == 1
        if scope and scope in known and scope not in plan.scopes and is_free and is_expected:
            choice.preferred = self._value_of(scope)
        elif scope and scope in known and is_free and plan.is_earlier(link):
            choice.copied = self._value_of(scope)
            if scope not in plan.scopes or plan.is_unique(link):
                plan.nulls.setdefault(name, 0)
            return
        if not (is_needed or target is plan or plan.is_earlier(link)):
            # A user's avatar is a file that this user uploaded.
            for back in [k for k, parent in target.parents if parent is plan][:1]:
                if self.table.name not in target.scopes and target.is_filled(back):
                    choice.back = {ours: plan.value(theirs) for ours, theirs in pairs(back)}
                    plan.nulls.setdefault(name, 0)
        elif plan.is_earlier(link) and name not in plan.redrawn and not plan.is_unique(link):
            choice.optional_scopes = self._optional_scopes(target)
        shared = list(known) if target is plan else scopes_through(plan, link)
        shared = [scope for scope in shared if scope in known]
        # A reference that may not repeat under one parent needs enough candidates for that parent.
        is_redrawn = bool(plan.redrawn.get(name)) and plan.is_earlier(link)
        if is_redrawn:
            choice.supplier = self._choices[0]
            shared = [scope for scope in shared if scope in self._held(choice.supplier.link)]
        choice.apart = self._apart(choice)
        wide = [scope for scope in shared if is_global(plan, scope)]
        if self.table.name in target.scopes:
            # A customer's default card is one of that customer's cards.
            shared = [self.table.name]
        elif is_needed and shared and target is not plan:
            # Few rows would share two unrelated things, such as both a customer and a plan.
            shared = list(dict.fromkeys([max(narrowest(plan, shared), key=self._closeness), *wide]))
        choice.scopes = {scope: self._value_of(scope) for scope in narrowest(plan, shared)}
        if is_redrawn or not shared:
            return
        is_usual = (shared == wide or is_expected) and scope is not None and plan.is_filled(link)
        if plan.is_earlier(link) and (is_needed or is_usual) and not plan.is_unique(link):
            choice.supplier = self._supplier(list(choice.scopes))
        if choice.supplier:
            return
        # If no row matches every scope, drop the minor scopes rather than leave it null.
        kept = wide if is_needed else [s for s in shared if self._binds(s) or not is_expected]
        choice.wide_scopes = {scope: self._value_of(scope) for scope in narrowest(plan, kept)}
        if kept and not is_needed:
            plan.nulls.setdefault(name, 0)

    def _apart(self, choice: Choice) -> str | None:
        plan, link, twin = self.plan, choice.link, choice.twin
        target = plan.plans[link.table]
        if not (twin and plan.is_earlier(link) and plan.is_filled(twin)) or plan.is_unique(link):
            return None
        # In a unique pair, the first end's row count is limited to the candidates for the second.
        is_counted = choice.supplier is not None and choice.supplier.link is twin is plan.each
        if target.is_a(vocabulary.PEOPLE) or (link.columns[0] in plan.redrawn and not is_counted):
            return None
        scopes = separate_scopes(plan, link) or separate_scopes(plan, twin)
        return holder(target, scopes[0]) if scopes else None

    def _optional_scopes(self, target: Plan) -> dict[str, str]:
        """A ticket type may be for one event. If so, it is the event of the ticket."""
        return {
            far.columns[0]: field_of(self._value_of(far.table), pairs(far)[0][1])
            for far in optional_scopes(target)
            if far.table in self.plan.scopes
        }

    def _binds(self, scope: str) -> bool:
        """Whether a row that disagreed with its parent on it would be plainly wrong."""
        plan = self.plan
        is_named = any(scope_of(plan, link) == scope for link in self.table.links)
        owners = (
            f"{vocabulary.PEOPLE}|{vocabulary.COMPANIES}|{vocabulary.EVENTS}|{vocabulary.WORKS}"
        )
        return is_global(plan, scope) or is_named or plan.plans[scope].is_a(owners)

    def _pair(self, choice: Choice) -> None:
        """For a one-to-one link table, pairs the rows of its two parents within each scope."""
        plan, link, each = self.plan, choice.link, self.plan.each
        if not (each and plan.is_earlier(link)) or self._shares_columns(link):
            return
        shared = narrowest(plan, [s for s in scopes_through(plan, link) if s in self._held(each)])
        if not shared or self.table.is_ordered(self.table.columns[link.columns[0]]):
            return
        owner, row = plan.plans[each.table], plan.relation(each)
        choice.scopes = self._scopes_of(owner, row, shared)
        choice.partner = "0"
        if each.table not in shared:
            peers = rows_of(each.table, {holder(owner, s): v for s, v in choice.scopes.items()})
            choice.partner = f"{peers}.index({row})"
        room = f"{candidates(plan, choice, choice.scopes, {})} | length"
        plan.count = f"min({plan.count}, 1) if {choice.partner} < {room} else 0"

    def _scopes_of(self, parent: Plan, row: str, scopes: Iterable[str]) -> dict[str, str]:
        own = parent.table.name
        return {s: row if s == own else field_of(row, holder(parent, s)) for s in scopes}

    def _held(self, link: ForeignKey) -> list[str]:
        """The scopes that a reference settles: its target, and the target's own."""
        return [*filter(None, [scope_of(self.plan, link)]), *scopes_through(self.plan, link)]

    def _closeness(self, scope: str) -> tuple[bool, int]:
        table = self.plan.plans.get(scope)
        return (table.is_a(vocabulary.PEOPLE), len(table.scopes)) if table else (False, -1)

    def _supplier(self, scopes: list[str]) -> Choice | None:
        for choice in reversed(self._choices):
            link = choice.link
            is_free = not (choice.copied or link in self.plan.in_turn or self._is_fixed(link))
            is_parent = self.plan.is_earlier(link) and self.plan.is_filled(link)
            if is_free and is_parent and set(scopes) <= set(self._held(link)):
                return choice
        return None

    def _learn(self, scope: str, source: ForeignKey | DeclaredColumn, is_sure: bool) -> None:
        is_direct = isinstance(source, ForeignKey) and source.table == scope
        if is_sure and (scope not in self.plan.scopes or is_direct):
            self._known[scope] = self.plan.scopes[scope] = source
        self._known.setdefault(scope, source)

    def _value_of(self, scope: str) -> str:
        plan = self.plan
        if scope == self.table.name:
            return plan.special("row")
        source = self._known[scope]
        if isinstance(source, DeclaredColumn):
            return plan.value(source)
        row = plan.parent(source)
        value = (
            row if source.table == scope else field_of(row, holder(plan.plans[source.table], scope))
        )
        return value if plan.is_filled(source) else plan.unless_null(source, value, "none")

    def _share(self, column: DeclaredColumn, scope: str) -> None:
        """A currency or a tenant's number is copied from a parent that has one."""
        plan = self.plan
        source = self._known.get(scope)
        if source and not (column.name in plan.listed or column.name in plan.redrawn):
            value = self._value_of(scope)
            value += "" if scope in plan.scopes else f" or pick({column.values!r})"
            plan.made[column.name] = Made(value, "category")
        if scope not in plan.scopes and not plan.may_be_null(column.name):
            plan.scopes[scope] = column
            self._known.setdefault(scope, column)

    def _leave_room(self, choice: Choice) -> None:
        """Limits the earlier parent to rows for which this reference has a candidate."""
        plan, link, supplier = self.plan, choice.link, choice.supplier
        if supplier is None or not (choice.scopes or choice.conditions or choice.twin):
            return
        parent, column = plan.plans[supplier.link.table], self.table.columns[link.columns[0]]
        is_redrawn = column.name in plan.redrawn

        def room(row: str) -> str:
            rows = candidates(plan, choice, self._scopes_of(parent, row, choice.scopes), {})
            if choice.apart and supplier.link is choice.twin:
                alike = rows_of(link.table, {choice.apart: field_of(row, choice.apart)})
                return f"{rows} | length - {alike} | length"
            return f"{rows} | length" + " - 1" * bool(choice.twin)

        if is_redrawn:
            plan.count = f"min({plan.count}, max({room(plan.relation(supplier.link))}, 1))"
        name, test = f"has_{slug(plan.relation(link))}", f"{room(parent.special('row'))} > 0"
        while parent.let.get(parent.free(name), test) != test:
            name += "_"
        supplier.conditions.append(parent.local(name, test))

    def _skip_unfit_owners(self, choice: Choice) -> None:
        """Makes rows only for the parents that meet the conditions, but leaves no table empty."""
        plan, row = self.plan, self.plan.relation(choice.link)
        is_fit = " and ".join(field_of(row, name) for name in choice.conditions)
        is_first = f"{field_of(row, plan.plans[choice.link.table].special('n'))} == 1"
        is_last_resort = f"{is_first} and not {candidates(plan, choice, {}, {})}"
        plan.count = f"({plan.count}) if {is_fit} or ({is_last_resort}) else 0"

    def _write(self, choice: Choice) -> None:
        plan, link = self.plan, choice.link
        if not self._has(link):
            return
        for ours, theirs in [pair for pair in pairs(link) if pair[1] not in choice.given]:
            if link is plan.each:
                plan.made[ours] = Made(None, "id")
                continue
            row = pick_row(plan, choice)
            row = f"({choice.preferred} or {row})" if choice.preferred else row
            plan.made[ours] = Made(field_of(row, theirs) if link.columns[1:] else row, "id")
            choice.given[theirs] = plan.value(ours)
