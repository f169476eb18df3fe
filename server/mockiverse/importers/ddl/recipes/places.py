"""Chooses one place for a row, so that its city, region and country agree."""

import re

from mockiverse.core.names import slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.plan import Plan, field_of

LEVELS = {
    "city": "city|town",
    "region": "state_or_province|state_province|state|province|region|district|county",
    "country": "country_region|country|nation",
}
_OTHER_PLACES = "from|to|origin|dest|source|birth|pickup|drop|depart|arriv|start|end|home"


def place_of(plan: Plan, prefix: str) -> str:
    """An expression for the row's place. An origin and a destination each get their own."""
    if re.match(_OTHER_PLACES, prefix):
        return plan.local(slug(f"{prefix} place"), f"pick({plan.constant('places')})")
    return plan.local("place", _somewhere(plan))


def has_place(plan: Plan) -> bool:
    return plan.has_column("^(city|country|lat|latitude)")


def located_parent(plan: Plan) -> tuple[ForeignKey, Plan] | None:
    """An order goes to where its customer lives, and anything else is where its parent is."""
    for link, parent in sorted(plan.parents, key=lambda p: not p[1].is_a(vocabulary.CUSTOMERS)):
        is_wide = parent.is_tenant or parent.is_a(f"{vocabulary.LOOKUPS}|currency")
        if (
            (has_place(parent) or lives_at_children(parent))
            and plan.is_filled(link)
            and not is_wide
        ):
            return link, parent
    return None


def lives_at_children(plan: Plan) -> bool:
    """Whether it is a customer whose phone must agree with their addresses and orders."""
    return (
        plan.is_a(vocabulary.CUSTOMERS)
        and plan.has_column("(tele)?phone|mobile")
        and any(
            child.is_a("address|address book|order") and child.has_column("city|country")
            for child in plan.plans.values()
            if any(parent is plan for _, parent in child.parents)
        )
    )


def level_of(plan: Plan) -> str | None:
    """Whether it is a table of cities, regions or countries."""
    noun = plan.noun.replace(" ", "_")
    level = next((k for k, nouns in LEVELS.items() if re.fullmatch(nouns, noun)), None)
    # A state may be a status, and a region or a district may be a company's own.
    is_sure = level != "region" or "province" in noun or plan.has_column("country|abbreviation")
    return level if is_sure else None


def _somewhere(plan: Plan) -> str:
    places = plan.constant("places")
    for level in LEVELS:
        for link in plan.relations.values():
            parent = plan.plans[link.table]
            if parent.place_level == level and plan.is_filled(link):
                theirs = field_of(field_of(plan.parent(link), parent.free("place")), level)
                return f"pick({places} | selectattr('{level}', 'eq', {theirs}) | list)"
    if found := located_parent(plan):
        return field_of(plan.parent(found[0]), place_of(found[1], ""))
    return f"pick({places}, skew=1)"
