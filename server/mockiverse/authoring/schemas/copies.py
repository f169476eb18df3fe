"""Columns that repeat what other rows say: a line's `product_name`, a post's `like_count`."""

import re

from mockiverse.authoring.schemas import vocabulary
from mockiverse.authoring.schemas.model import Column
from mockiverse.authoring.schemas.naming import naming_columns
from mockiverse.authoring.schemas.plan import Made, Plan, field_of
from mockiverse.domains.english import noun_of
from mockiverse.domains.reflect import ForeignKey

_PERSONAL = ("email", "email_address", "phone", "username", "first_name", "last_name", "timezone")
_COUNT = re.compile("(?:cached_)?(?:(.+?)_?count|(?:num|number_of|nb|total)_(.+)|(.+s))")
_PRICES = ("unit_price", "price", "list_price")


def copy_from_parents(plan: Plan) -> None:
    for column in plan.table.columns.values():
        if not plan.is_free(column) or column.name in (*plan.filled_when, *plan.shared):
            continue
        for link, parent in plan.parents:
            source = _original(plan, column, link, parent)
            if source and _fits(column, source) and source.name not in parent.filled_when:
                may_be_null = parent.may_be_null(source.name) or not plan.is_filled(link)
                if may_be_null and (
                    column.required or column.is_number or column in naming_columns(plan)
                ):
                    continue
                value = plan.unless_null(link, field_of(plan.parent(link), source.name), "none")
                plan.made[column.name] = Made(
                    value, "measure" if column.kind == "decimal" else "detail"
                )
                plan.nulls.pop(column.name, None)
                plan.nulls |= {column.name: 0} if may_be_null else {}
                break


def count_children(plan: Plan) -> None:
    for column in plan.table.columns.values():
        found = _COUNT.fullmatch(column.label)
        is_roomy = column.kind == "integer" and column.low <= 0 and column.high >= 10**4
        if not (found and is_roomy and plan.is_free(column)) or column.values:
            continue
        noun = noun_of(found[1] or found[2] or found[3])
        # `replies` may be a count, but not `status`.
        for child in plan.plans.values() if noun != found[3] else ():
            links = [link for link in child.relations.values() if link.table == plan.table.name]
            if links and (child.is_a(noun) or noun == f"{plan.noun} {child.noun}"):
                plan.made[column.name] = Made(
                    f"{plan.children(child, links[0])} | length", "amount"
                )


def _original(plan: Plan, column: Column, link: ForeignKey, parent: Plan) -> Column | None:
    prefix, label = f"{plan.relation(link)}_", column.label
    wanted = [label.removeprefix(prefix), label] if label.startswith(prefix) else []
    is_only = sum(other.table == link.table for other in plan.table.links) == 1
    if (
        label in _PERSONAL
        and is_only
        and parent.is_a(vocabulary.PEOPLE)
        and not parent.is_a(vocabulary.STAFF)
    ):
        is_own = plan.is_a(f"{vocabulary.PEOPLE}|{vocabulary.COMPANIES}|invite|invitation|email")
        wanted += [] if is_own or plan.is_tenant else [label]
    if link.columns == plan.table.key and column.is_named("name|title|description"):
        wanted.append(label)
    is_rest_of_key = column.name in parent.table.key and parent.table.key[1:]
    if is_rest_of_key or (column.is_named("^(file_?name|sku)$") and is_only):
        wanted.append(label)
    if label in (plan.relation(link), f"{prefix}name"):
        wanted += ["name", "username", "login"]
    is_postal = column.is_named("address|street|postal|zip") and not column.is_named("ip|e_?mail")
    if plan.is_event and parent.is_a(vocabulary.CUSTOMERS) and is_postal:
        wanted.append(re.sub("^(bill|ship)(ing|ping)?_(to_)?", "", label))
    is_sold = plan.is_event or plan.is_a(vocabulary.LINES)
    price = label.removesuffix("_cents")
    if price in _PRICES and is_sold and not parent.is_event:
        wanted += [name + label.removeprefix(price) for name in _PRICES]
    by_label = {each.label: each for each in parent.table.columns.values()}
    return next((by_label[name] for name in wanted if name in by_label), None)


def _fits(column: Column, source: Column) -> bool:
    """Whether every value of the source is allowed."""
    if column.kind != source.kind or column.is_dated or column.kind == "blob":
        return False
    if column.values:
        return set(source.values or [None]) <= set(column.values)
    if column.is_number:
        fits = column.low <= max(source.low, 1) and min(source.high, 10**4) <= column.high
        return fits and not source.formula and column.digits >= min(source.digits, 2)
    is_plain = not (column.matches or column.letter_case or column.avoided or column.shortest)
    return is_plain and min(source.length or 60, 60) <= (column.length or 60)
