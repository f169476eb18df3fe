"""Writes the expression that picks the row which one reference leads to."""

from dataclasses import dataclass, field

from mockiverse.core.names import slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.recipes.ownership import holder
from mockiverse.importers.ddl.recipes.plan import Plan, field_of, rows_of

_ROWS_UNDER_ONE = 5
_SMALL = 100


@dataclass(eq=False)
class Choice:
    """How one reference gets its row."""

    link: ForeignKey
    given: dict[str, str] = field(default_factory=dict)
    """The target's columns whose values another composite foreign key has already fixed."""
    scopes: dict[str, str] = field(default_factory=dict)
    """What the target must share with the row, and the expression for each."""
    wide_scopes: dict[str, str] = field(default_factory=dict)
    """The fallback if no row matches all of `scopes`: the main ones, such as the tenant."""
    back: dict[str, str] = field(default_factory=dict)
    """The target's columns that must refer back to this row, and the expression for each."""
    optional_scopes: dict[str, str] = field(default_factory=dict)
    """The target's references that may be null, and the value that each must otherwise have."""
    conditions: list[str] = field(default_factory=list)
    """Names from the target's `let` that must be true."""
    copied: str | None = None
    """An expression for the row, if an earlier parent already determines it."""
    preferred: str | None = None
    """Like `copied`, but from a parent that may be null."""
    supplier: "Choice | None" = None
    """An earlier choice, whose row has all of `scopes`."""
    twin: ForeignKey | None = None
    """An earlier reference to the same table, from which this one differs."""
    apart: str | None = None
    """The name of the target's scope in which it differs from its twin as well."""
    partner: str | None = None
    """For a reference that must be unique: the position of its row among the candidates."""


def candidates(plan: Plan, choice: Choice, scopes: dict[str, str], given: dict[str, str]) -> str:
    """The target's rows that have these scopes and these values, and meet the conditions."""
    target = plan.plans[choice.link.table]
    having = given | choice.back
    having |= {holder(target, scope): value for scope, value in scopes.items()}
    return rows_of(target.table.name, having | dict.fromkeys(choice.conditions, "true"))


def pick_row(plan: Plan, choice: Choice) -> str:
    link = choice.link
    if choice.copied and link.columns[1:]:
        wanted = {r: field_of(choice.copied, r) for r in link.references or []} | choice.given
        return f"pick({rows_of(link.table, wanted)} or {rows_of(link.table, choice.given)})"
    limits = (choice.scopes, choice.optional_scopes, choice.back, choice.conditions, choice.apart)
    if not (choice.copied or any(limits)):
        return _any_row(plan, choice)
    rows = candidates(plan, choice, choice.scopes, choice.given)
    if choice.partner:
        return f"{rows}[{choice.partner}]"
    if plan.is_unique(link) and not plan.is_needed(link):
        # It is drawn again until it is new, or null.
        plan.redrawn[link.columns[0]] = []
        if link.table == plan.table.name:
            rows += f" | selectattr({plan.special('n')!r}, 'lt', {plan.special('n')}) | list"
        return f"({choice.copied or f'pick({rows} or [none])'} if chance(0.6) else none)"
    if choice.copied:
        return choice.copied
    if link.table == plan.table.name:
        return _own_row(plan, choice, rows)
    return _agreeing_row(plan, choice, rows)


def _own_row(plan: Plan, choice: Choice, rows: str) -> str:
    """The first row of each scope is the parent of the others."""
    column = plan.table.columns[choice.link.columns[0]]
    if column.name in plan.redrawn:
        return _any_row(plan, choice)
    if plan.is_needed(choice.link):
        return f"{rows}[0]"
    return f"({rows}[0] if {rows}[0] != {plan.special('row')} and chance(0.7) else none)"


def _agreeing_row(plan: Plan, choice: Choice, rows: str) -> str:
    link, optional = choice.link, choice.optional_scopes
    empty = dict.fromkeys(optional, "none")
    wanted = [optional, *(empty | {name: value} for name, value in optional.items()), empty]
    options = [candidates(plan, choice, choice.scopes, choice.given | each) for each in wanted]
    is_optional = not (plan.is_filled(link) or plan.is_needed(link))
    if choice.wide_scopes:
        options.append(candidates(plan, choice, choice.wide_scopes, choice.given))
    # At a very small scale, or in a cycle, it may be that no row fits.
    may_lack = is_optional and (choice.scopes or choice.back or optional)
    options += [] if may_lack else [rows]
    options.append("[none]" if may_lack else rows_of(link.table, choice.given))
    rows = " or ".join(dict.fromkeys(options))
    if end := _end_of_children(plan, link):
        target = plan.plans[link.table]
        target.is_sorted, name = True, f"{slug(plan.relation(link))}_options"
        rows, by = plan.local(name, rows), target.free("made_at")
        return f"({rows}[0] and {rows} | {end}(attribute={by!r}))"
    if not choice.twin:
        return f"pick({rows}{_skew(plan, link)})"
    rows, other = plan.local(f"{slug(plan.relation(link))}_options", rows), plan.parent(choice.twin)
    tries, ends = f"pick({rows}), {rows}[0], {rows}[-1]", rows_of(link.table, choice.given)
    if not choice.supplier:
        wide = f"({candidates(plan, choice, choice.wide_scopes, choice.given)} or {ends})"
        tries += f", pick({wide}), {wide}[0], {wide}[-1]"
    if plan.table.columns[link.columns[0]].differs:
        tries += f", {ends}[0], {ends}[-1]"
    lacking = "none" if is_optional else other
    row = f"([{tries}] | reject('eq', {other}) | first | default({lacking}))"
    if not choice.apart:
        return row
    # A few draws come first, and the filters stop at the first row that passes.
    tries = f"([pick({rows}), pick({rows}), pick({rows})] + {rows}) | select"
    is_alike = f"{choice.apart!r}, 'eq', {field_of(other, choice.apart)}"
    return f"({tries} | rejectattr({is_alike}) | first | default({row}))"


def _end_of_children(plan: Plan, link: ForeignKey) -> str | None:
    """The filter that finds a topic's first post or its last, if that is what it refers to."""
    column = plan.table.columns[link.columns[0]]
    if plan.is_earlier(link) or column.name in plan.redrawn or column.differs:
        return None
    is_last = column.is_named("last|latest|newest|current")
    return "max" if is_last else "min" if column.is_named("first|initial|oldest") else None


def _any_row(plan: Plan, choice: Choice) -> str:
    """Picks a row for a reference that has no other parent to agree with."""
    link, given = choice.link, choice.given
    rows, n = rows_of(link.table, given), plan.special("n")
    target, column = plan.plans[link.table], plan.table.columns[link.columns[0]]
    if link in plan.in_turn:
        rows = rows_of(link.table)
        if column.required:
            return f"{rows}[{n} - 1]"
        if target is plan:
            return f"({rows}[{n} - 2] if {n} > 1 else none)"
        return f"({rows}[{n} - 1] if {n} <= {rows} | length else none)"
    if target is plan and not given and column.name not in plan.redrawn:
        # A tree, whose root is the first row.
        if column.required or plan.table.is_in_case(column.name):
            return f"{rows}[({n} - 1) // {_ROWS_UNDER_ONE}]"
        return f"({rows}[({n} - 2) // {_ROWS_UNDER_ONE}] if {n} > 1 else none)"
    if given:
        return f"{rows}[0]" if target is plan else f"pick({rows})"
    if column.above and (lower := plan.table.link_of(column.above[0].name)):
        place = field_of(plan.parent(lower), target.special("n"))
        return f"{rows}[integer({place}, {rows} | length - 1)]"
    if plan.table.is_ordered(column):
        return f"{rows}[integer(0, {rows} | length - 2)]"
    if (
        choice.twin
        and plan.is_filled(choice.twin)
        and (column.differs or column.name not in plan.redrawn or plan.each)
    ):
        place = field_of(plan.parent(choice.twin), target.special("n"))
        return f"{rows}[({place} + integer(0, max({rows} | length - 2, 0))) % {rows} | length]"
    if column.name not in plan.redrawn:
        if target.each and target.each.table == plan.table.name and not plan.is_earlier(link):
            # A store's manager works at that store.
            own = plan.children(target, target.each)
            return f"({own}[0] if {own} else pick({rows}))"
        if within := _enclosing_place(plan, target):
            return within
        if target.is_tenant and plan.size < _SMALL and not plan.each:
            return f"{rows}[({n} - 1) % {rows} | length]"
    return f"pick({rows}{_skew(plan, link)})"


def _skew(plan: Plan, link: ForeignKey) -> str:
    target = plan.plans[link.table]
    is_even = link.columns[0] in plan.redrawn or target.is_a("address") or target.is_event
    return "" if is_even else ", skew=0.6"


def _enclosing_place(plan: Plan, target: Plan) -> str | None:
    """Picks the country or the region that a city lies in."""
    level = target.place_level
    if plan.place_level in (None, "country", level) or level in (None, "city"):
        return None
    test = f"'{target.free('place')}.{level}', 'eq', {plan.free('place')}.{level}"
    return f"({rows_of(target.table.name)} | selectattr({test}) | first)"
