"""Flags and types that a row's children decide: a product that has stock is no service.

The parent follows its children, so this holds however their references were picked.
"""

import re

from mockiverse.core.english import noun_of
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.lifecycle import action_of, flag_values
from mockiverse.importers.ddl.recipes.numbers import LIVE_FLAGS
from mockiverse.importers.ddl.recipes.plan import Made, Plan
from mockiverse.importers.ddl.recipes.stages import children_of
from mockiverse.importers.ddl.reference_names import is_plainly_named

_STOCK = "(^| )(stock|inventory|warehouse)( |$)"
_INTANGIBLE = "services?|digital|virtual|download(able)?|subscription|labou?r|non.?(stock|inv).*"
_STOCKED = "(track|manage|keep)s?_(stock|inventory)|stocked|stockable|(stock|inventory)_tracked"


def reflect_children(plan: Plan) -> None:
    settled = {*plan.table.tied_names, *plan.filled_when, *plan.shared}
    for column in plan.table.columns.values():
        if not (column.values and plan.is_free(column)) or column.name in settled:
            continue
        if values := flag_values(column):
            if test := _has_children(plan, _children_of_flag(plan, column)):
                plan.made[column.name] = Made(f"{values[1]!r} if {test} else {values[0]!r}", "flag")
        elif column.is_named("(type|kind)$"):
            goods = [v for v in column.values if not re.fullmatch(_INTANGIBLE, str(v).lower())]
            if goods and goods != column.values and (test := _has_children(plan, _STOCK)):
                make = f"pick({goods!r} if {test} else {column.values!r})"
                plan.made[column.name] = Made(make, "category")


def _children_of_flag(plan: Plan, flag: DeclaredColumn) -> str | None:
    """A pattern for their nouns: `featured` has featured products, and `has_notes` has notes."""
    stem = re.sub("^(is|has)_", "", flag.label)
    # References and dates are made from these flags, so the flags cannot follow from references.
    actions = filter(None, (action_of(plan, column) for column in plan.table.columns.values()))
    if re.fullmatch(f"{LIVE_FLAGS}|status|state|stage", stem) or stem.startswith(tuple(actions)):
        return None
    if re.fullmatch(_STOCKED, stem):
        return _STOCK
    if flag.label.startswith("has_"):
        return f"(^| ){re.escape(noun_of(stem))}$"
    words = stem.replace("_", " ")
    return None if words in plan.noun else f"^{re.escape(words)} "


def _has_children(plan: Plan, nouns: str | None) -> str | None:
    """An expression for whether any row with such a noun is about this one."""
    tests = [
        plan.children(child, link)
        for child, link in (children_of(plan) if nouns else [])
        if re.search(nouns or "", child.noun) and child.nulls.get(link.columns[0]) != 1
        if is_plainly_named(child.table, link, plan.noun)
    ]
    return " or ".join(tests) or None
