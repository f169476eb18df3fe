"""Finds the usual values of a column, and writes out the rows of a table that is a list."""

import re

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.naming import naming_columns
from mockiverse.importers.ddl.recipes.places import level_of
from mockiverse.importers.ddl.recipes.plan import Plan
from mockiverse.importers.ddl.recipes.vocabulary import CODED_LISTS, LISTS, PLACES, TABLE_LISTS


def list_names(plan: Plan) -> bool:
    """Writes out the rows of a table such as genres or countries, if that is what it is."""
    named, coded = naming_columns(plan), CODED_LISTS.get(plan.noun.split()[-1])
    codes = (c for c in plan.table.columns.values() if c.is_named("^(iso_)?code$|^iso$"))
    if coded and not named and (code := next(codes, None)) and plan.is_free(code):
        is_allowed = code.kind == "text" and all(map(code.allows, coded["code"]))
        plan.listed |= {code.name: coded["code"]} if is_allowed else {}
        return is_allowed
    if len(named) != 1 or named[0].matches or named[0].letter_case:
        return False
    (column,) = named
    languages = (c for c in plan.table.columns.values() if c.is_named("^lang(uage)?(_id)?$"))
    if coded and plan.is_a(".+ language") and plan.parents and set(languages) - {column}:
        return False  # It holds translations, and its `name` is no language's.
    level = level_of(plan)
    owners = [
        name
        for p in plan.plans.values()
        if any(k.table == plan.table.name for k in p.table.links)
        for name in (p.noun, p.noun.split()[0])
    ]
    noun = plan.noun.replace(" ", "_")
    listed = next(filter(None, (_listed(TABLE_LISTS, noun, owner) for owner in [*owners, ""])), [])
    if coded:
        listed = coded["name" if (column.length or 99) > 5 else "code"]
    values = list(dict.fromkeys(place[level] for place in PLACES)) if level else listed
    names = fitting(column, values)
    if len(names) < 2 or plan.table.is_in_case(column.name):
        return False
    plan.listed[column.name] = names
    limited = (c.high < len(values) or c.matches for c in plan.table.columns.values())
    if level and names == values and not any(limited):
        plan.place_level = level
        test = f"'{level}', 'eq', {plan.value(column)}"
        plan.local("place", f"{plan.constant('places')} | selectattr({test}) | first")
    return True


def listed_values(plan: Plan, column: DeclaredColumn) -> list[str] | None:
    """The usual values of such a column in such a table, if they are known."""
    return _listed(LISTS, re.sub("_name$|(?<=[a-z])[0-9]$", "", column.label), plan.noun)


def fitting(column: DeclaredColumn, values: list[str]) -> list[str]:
    allowed = (value for value in values if value not in column.avoided)
    return [value for value in allowed if column.shortest <= len(value) <= (column.length or 99)]


def _listed(lists: dict[str, list[str]], label: str, owner: str) -> list[str] | None:
    """`status` in a table of orders is an order's status."""
    labels = [f"{owner.replace(' ', '_')}_{label}", label]
    found = (
        (len(match[2]), values)
        for name, values in lists.items()
        for each in labels
        if (match := re.search(f"(^|_)({name})$", each))
    )
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]
