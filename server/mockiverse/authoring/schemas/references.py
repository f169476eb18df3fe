"""Writes the expressions that pick the rows that a row refers to."""

from mockiverse.authoring.schemas import vocabulary
from mockiverse.authoring.schemas.keys import origins, pairs
from mockiverse.authoring.schemas.plan import Plan, field_of, rows_of
from mockiverse.domains.reflect import ForeignKey

_ROWS_UNDER_ONE = 5


def make_references(plan: Plan, notes: list[str]) -> dict[str, str | None]:
    """By column. The relations are left in the order in which they give their columns."""
    tables = {name: other.table for name, other in plan.plans.items()}

    def reach(link: ForeignKey, name: str) -> list[object]:
        target, column = tables[link.table], dict(pairs(link))[name]
        return [(target, target.columns[column]), *origins(tables, target, column)]

    def rank(name: str) -> tuple[int, ...]:
        link = plan.relations[name]
        is_own = link.table == plan.table.name
        depth = len(reach(link, link.columns[0]))
        return link is not plan.each, is_own, link not in plan.in_turn, -len(link.columns), -depth

    made: dict[str, str | None] = {}
    reached: dict[str, list[object]] = {}
    plan.relations = {name: plan.relations[name] for name in sorted(plan.relations, key=rank)}
    for relation, link in list(plan.relations.items()):
        # In a reference to its own table, such as (tenant, parent) to (tenant, id), some are given.
        is_own = link.table == plan.table.name
        given = {r: plan.value(c) for c, r in pairs(link) if c in made or (is_own and c == r)}
        waiting = [(ours, theirs) for ours, theirs in pairs(link) if theirs not in given]
        if not waiting and not all(reach(link, c)[0] in reached.get(c, []) for c in link.columns):
            source = f"{plan.table.name}.{', '.join(link.columns)}"
            notes.append(f"Dropped the relation from {source} to {link.table}: it has another.")
            del plan.relations[relation]
        for ours, theirs in waiting:
            row = _row(plan, link, given, made)
            made[ours] = field_of(row, theirs) if len(link.columns) > 1 else row
            if link is plan.each:
                made[ours] = None
            reached[ours] = reach(link, ours)
            given[theirs] = plan.value(ours)
    return made


def _row(plan: Plan, link: ForeignKey, given: dict[str, str], made: dict[str, str | None]) -> str:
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
    others = [*column.above, *column.differs]
    for other in filter(None, (plan.table.link_of(each.name) for each in others)):
        place = field_of(plan.parent(other), target.special("n"))
        if column.above:
            return f"{rows}[integer({place}, {rows} | length - 1)]"
        if other.columns[0] in made and plan.is_filled(other):
            return f"{rows}[({place} + integer(0, {rows} | length - 2)) % {rows} | length]"
    if plan.table.is_ordered(column):
        return f"{rows}[integer(0, {rows} | length - 2)]"
    if column.name not in plan.redrawn and (known := _implied(plan, link)):
        return known
    is_even = column.name in plan.redrawn or target.is_a("address") or target.is_event
    return f"pick({rows})" if is_even else f"pick({rows}, skew=0.6)"


def _implied(plan: Plan, link: ForeignKey) -> str | None:
    """A city's country, or the customer of a payment's order."""
    target = plan.plans[link.table]
    if plan.place_level and target.place_level and plan.place_level != "country":
        level = target.place_level
        if level != "city" and level != plan.place_level:
            test = f"'{target.free('place')}.{level}', 'eq', {plan.free('place')}.{level}"
            return f"({rows_of(link.table)} | selectattr({test}) | first)"
    if target.is_a(f"{vocabulary.STAFF}|address") or len(link.columns) > 1:
        return None
    order = list(plan.plans)
    for other in plan.relations.values():
        between = plan.plans[other.table]
        is_earlier = (
            order.index(link.table) < order.index(other.table) < order.index(plan.table.name)
        )
        same = next((k for k in between.relations.values() if k == link), None)
        is_owned = between.is_event or target.is_a("tenant|organi[sz]ation|org|workspace")
        is_apart = plan.is_filled(other) and not set(other.columns) & set(link.columns)
        if same and is_earlier and is_owned and is_apart and between.is_filled(same):
            return field_of(plan.parent(other), link.columns[0])
    return None
