"""What a row belongs to, and so shares with its parents: a tenant, a customer, a currency.

Each such thing is a scope. It is either a table, or a value that has no table of its own.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from mockiverse.core.names import slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.plan import Plan, field_of
from mockiverse.importers.ddl.recipes.vocabulary import is_a
from mockiverse.importers.ddl.reference_names import is_plainly_named, is_polymorphic

TENANT_COUNT = 4
_MANY_CHILDREN = 5
_CURRENCY = "=currency"
_YEAR = "[a-z]?year$"
_MAIN_YEAR = vocabulary.TODAY.year - 1
_TENANT_COLUMN = f"({vocabulary.TENANTS}|company|account|site|store|shop)_(id|uuid|key|code)"
_OTHER_SIDES = (
    "from|to|source|target|dest|destination|origin|sender|receiver|recipient|counter[a-z]*|other|"
    "home|away|debit|credit|buyer|seller|related|src|dst|[a-z]*[12]|a|b"
)
_CONTAINERS = (
    "[a-z]*flow|graph|diagram|pipeline|process|board|project|route|map|league|season|tournament|"
    "competition|course|survey|form|document|repository|company"
)
"""Their parts are linked to one another, and not to those of another."""
_MAYBE_TENANTS = "company|account|community|store|shop|site|library|school|team|business|merchant"
_ACTORS = f"{vocabulary.ACTORS}|{vocabulary.STAFF}"
_EMPLOYERS = (
    f"{_MAYBE_TENANTS}|{vocabulary.COMPANIES}|{vocabulary.PEOPLE}|{vocabulary.SITES}|department|"
    "group|family|household"
)


def find_tenants(tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str]) -> set[str]:
    """The tables of tenants, to which most other rows belong."""
    users = Counter(name for t in tables.values() for name in {link.table for link in t.links})
    return {
        name
        for name, noun in nouns.items()
        if (is_a(noun, vocabulary.TENANTS) and users[name])
        or (re.fullmatch(_MAYBE_TENANTS, noun) and users[name] >= max(4, len(tables) / 5))
    }


def mark_shared_values(plans: Collection[Plan]) -> None:
    """Gives all currency columns one list of values, and likewise a tenant that has no table."""
    groups: dict[str, list[tuple[Plan, DeclaredColumn]]] = {}
    widespread = _widespread_labels(plans)
    for plan in plans:
        for column in plan.table.columns.values():
            if scope := _value_scope(plan, column, column.label in widespread):
                groups.setdefault(scope, []).append((plan, column))
    for scope, members in groups.items():
        columns = [column for _, column in members]
        values = _usual_values(scope, columns)
        for allowed in filter(None, (column.values for column in columns)):
            values = [value for value in values if value in allowed] or allowed[:3]
        if scope != _CURRENCY and len(members) < 2:
            continue
        for plan, column in members:
            if all(column.allows(value) for value in values):
                column.values = values
                plan.shared[column.name] = scope


def give_tenant_a_currency(plan: Plan) -> None:
    """Gives all rows of a tenant one currency, even if the tenant has no such column."""
    if not plan.is_tenant or _CURRENCY in plan.scopes:
        return
    for other in plan.plans.values():
        for name in (name for name, scope in other.shared.items() if scope == _CURRENCY):
            values = other.table.columns[name].values or []
            make = f"{values!r}[({plan.special('n')} - 1) % {len(values)}]"
            plan.scopes[_CURRENCY] = DeclaredColumn(plan.local("its_currency", make))


def scope_of(plan: Plan, link: ForeignKey) -> str | None:
    """The scope that a reference sets. A lookup, or a role such as approver, sets none."""
    target = plan.plans[link.table]
    if target is plan or target.is_a(f"{vocabulary.LOOKUPS}|address"):
        return None
    kinds = [other for other in plan.plans.values() if other.table.extends(link.table)]
    if plan in kinds and kinds[1:] and target.is_a(f"{vocabulary.PEOPLE}|entity|party"):
        # A sale's customer and its employee are both people, but not the same one.
        return None
    if plan.is_tenant and not (target.is_tenant or target.is_a("currency")):
        return None
    is_plain = is_plainly_named(plan.table, link, target.noun)
    if target.is_a(_ACTORS):
        # Whoever likes a post need not have written it.
        is_paired = any(set(link.columns) < set(names) for names in plan.table.unique_sets)
        is_trace = plan.is_a("event|log|entry|notification")
        is_plain &= not (is_paired or (plan.is_a(vocabulary.REACTIONS) and not is_trace))
    else:
        others = (k for k in plan.table.links if k is not link and k.table == link.table)
        is_plain |= is_polymorphic(plan.table, link) or all(
            is_polymorphic(plan.table, k) for k in others
        )
    return link.table if is_plain else None


def is_by_actor(plan: Plan, link: ForeignKey) -> bool:
    """Whether it says whose row this is, though the row's parents may be someone else's."""
    target = plan.plans[link.table]
    is_plain = is_plainly_named(plan.table, link, target.noun) and not link.columns[1:]
    is_sure = plan.is_earlier(link) and plan.is_filled(link) and not plan.table.extends(link.table)
    return is_plain and is_sure and target.is_a(_ACTORS) and not plan.is_tenant


def scopes_through(plan: Plan, link: ForeignKey) -> list[str]:
    """The scopes that a row shares with the row that it refers to."""
    target = plan.plans[link.table]
    is_person = target.is_a(_ACTORS)
    is_role = is_person and not is_plainly_named(plan.table, link, target.noun)
    is_distant = plan.is_tenant or is_role or (is_person and _is_second_side(plan, link))
    apart = separate_scopes(plan, link)
    return [
        scope
        for scope in target.scopes
        if scope != plan.table.name and scope not in apart
        if is_global(plan, scope) or (not is_distant and _passes_on(target, scope))
    ]


def separate_scopes(plan: Plan, link: ForeignKey) -> list[str]:
    """What the two ends of a pair do not share: a cable joins ports of two devices.

    They still share what lies above that, and anything that the row itself belongs to.
    """
    target = plan.plans[link.table]
    if not _is_second_side(plan, link):
        return []
    own = {
        k.table for k in plan.table.links if is_plainly_named(plan.table, k, plan.nouns[k.table])
    }
    scopes = narrowest(plan, [scope for scope in target.scopes if not is_global(plan, scope)])
    return [
        scope
        for scope in scopes
        if plan.plans[scope].is_a(f"{vocabulary.PEOPLE}|account")
        or not (scope in own or plan.plans[scope].is_a(_CONTAINERS))
    ]


def _is_second_side(plan: Plan, link: ForeignKey) -> bool:
    first = next(other for other in plan.table.links if other.table == link.table)
    return link is not first and plan.table.columns[link.columns[-1]].is_named(_OTHER_SIDES)


def optional_scopes(plan: Plan) -> list[ForeignKey]:
    """The references that set a scope in some rows, and are null in the others."""
    return [
        link
        for link, _ in plan.parents
        if not (link.columns[1:] or plan.is_filled(link) or link.table in plan.scopes)
        if plan.nulls.get(link.columns[0]) != 1 and scope_of(plan, link)
    ]


def _passes_on(target: Plan, scope: str) -> bool:
    """Whether children inherit this scope: a user's company, but not the user's city."""
    if not target.is_a(_ACTORS) or target.plans[scope].is_a(_EMPLOYERS):
        return True
    tables = (plan.table for plan in target.plans.values())
    return sum(any(link.table == scope for link in t.links) for t in tables) >= _MANY_CHILDREN


def is_global(plan: Plan, scope: str) -> bool:
    """Whether all related rows share it, however they are related."""
    table = plan.plans.get(scope)
    return table is None or table.is_tenant or table.is_a("currency")


def narrowest(plan: Plan, scopes: list[str]) -> list[str]:
    """Drops each scope that another implies, as a customer implies its tenant."""
    implied = {s for scope in scopes if scope in plan.plans for s in plan.plans[scope].scopes}
    return [scope for scope in scopes if scope not in implied]


def holder(plan: Plan, scope: str) -> str:
    """The name of the column, relation or `let` that gives a row's scope."""
    source = plan.scopes[scope]
    if isinstance(source, DeclaredColumn):
        return source.name
    name = f"its_{slug(scope)}"
    if source.table != scope:
        return plan.local(
            name, field_of(plan.parent(source), holder(plan.plans[source.table], scope))
        )
    is_usable = plan.parent(source) == plan.relation(source)
    return plan.relation(source) if is_usable else plan.local(name, plan.parent(source))


def _widespread_labels(plans: Collection[Plan]) -> set[str]:
    """An unlinked id or a year that a third of the tables have divides them, whatever its name."""
    uses = Counter(
        column.label
        for plan in plans
        for column in plan.table.columns.values()
        if column.is_named(f".+_id$|{_YEAR}") and not plan.table.link_of(column.name)
    )
    return {label for label, count in uses.items() if count >= max(_MANY_CHILDREN, len(plans) / 3)}


def _value_scope(plan: Plan, column: DeclaredColumn, is_widespread: bool) -> str | None:
    table = plan.table
    is_last_of_key = column.name in table.key[-1:] and not is_widespread
    is_own = [column.name] in table.unique_sets or is_last_of_key
    if is_own or table.link_of(column.name) or table.is_in_case(column.name) or column.formula:
        return None
    if column.kind == "text" and column.is_named("(currency|ccy)(_code|_iso)?$|curr_code"):
        is_pair = column.is_named("from|to|source|target|quote") or plan.is_a("rate|currency")
        return None if is_pair else _CURRENCY
    is_key = column.kind in ("integer", "text", "uuid") and not table.is_ordered(column)
    is_tenant = is_widespread or re.fullmatch(_TENANT_COLUMN, column.label)
    return f"={column.label} {column.kind}" if is_tenant and is_key and not column.above else None


def _usual_values(scope: str, columns: list[DeclaredColumn]) -> list[object]:
    numbers = range(1, TENANT_COUNT + 1)
    if scope == _CURRENCY:
        is_lower = any(column.letter_case == "lower" for column in columns)
        return [code.lower() if is_lower else code for code in ("USD", "EUR", "GBP")]
    if columns[0].is_named(_YEAR):
        return [_MAIN_YEAR if columns[0].kind == "integer" else str(_MAIN_YEAR)]
    if columns[0].kind == "uuid":
        return [f"00000000-0000-4000-8000-{number:012}" for number in numbers]
    return [number if columns[0].kind == "integer" else f"T{number}" for number in numbers]
