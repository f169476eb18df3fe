"""Gives values to references that have no relation, without saying which table is meant.

Integer keys count from 1, so a number up to the smallest row count points at a row of each table.
"""

from collections.abc import Iterable
from itertools import islice

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.numbers import COUNTERS, usual_range
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of, rows_of
from mockiverse.importers.ddl.reference_names import is_from_elsewhere, name_of

_OWN_IDS = "sequential|sequence|unique|public"


def is_unlinked(plan: Plan, column: DeclaredColumn) -> bool:
    """Whether it is likely to be a reference, and yet has no relation."""
    (stem, mark), keys = name_of(column.label), [key for _, key in column.candidates]
    is_unique = [column.name] in plan.table.unique_sets
    is_own = is_unique and any(table is plan.table for table, _ in column.candidates)
    is_own |= column in keys[:1] or column.is_serial or column.is_named(_OWN_IDS)
    is_settled = column.values or plan.table.link_of(column.name) or is_from_elsewhere(column)
    if is_own or is_settled or not stem:
        return False
    if mark == "id":
        return bool(keys) or (column.kind in ("integer", "uuid") and not is_unique)
    # `ports` is a count, a `port` of 22 a setting, and a `no_loan` of 0 a flag.
    defaults = [None] if stem[1:] and not mark else [None, "0", "-1"]
    is_other = column.is_named(COUNTERS) or usual_range(column) or column.default not in defaults
    is_open = column.kind == "integer" and not is_other
    return bool(keys) and (is_open or (column.kind == "text" and bool(mark)))


def fill_unlinked(plan: Plan) -> None:
    columns = [c for c in plan.table.columns.values() if is_unlinked(plan, c) and plan.is_free(c)]
    others = (other for other in plan.plans.values() if other is not plan and other.size > 1)
    smallest, drawn = _smallest(others if columns else ()), dict[str, str]()
    for name, column in ((c.name, c) for c in columns if not c.differs):
        if end := _highest_number(plan, column, smallest):
            make = f"integer(1, {end})"
            if other := drawn.get(end):
                # The two ends of a link differ.
                make = f"(({other} or 0) + integer(0, max({end} - 2, 0))) % {end} + 1"
            is_tree = any(table is plan.table for table, _ in column.candidates[:1])
            if is_tree and (column.low <= 0 or not column.required):
                make += f" if {plan.special('n')} > 1 else {0 if column.required else 'none'}"
                plan.nulls |= {} if column.required else {name: plan.nulls.get(name, 0)}
            drawn[end], plan.made[name] = plan.value(column), Made(make)
        elif key := _key_of_likeliest(plan, column):
            plan.made[name] = Made(key)
        elif column.kind == "uuid" and not column.required:
            plan.nulls[name] = 1


def _highest_number(plan: Plan, column: DeclaredColumn, smallest: list[Plan]) -> str | None:
    """With no candidates, any table may be meant, so the `smallest` of all set the limit."""
    likely = [plan.plans[table.name] for table, key in column.candidates if key is not column]
    if likely and not (_is_numbered(likely[0]) and column.candidates[0][1].kind == "integer"):
        return None
    if column.kind == "uuid" or not (_is_plain(column) and column.allows(1)):
        return None
    smallest = _smallest(likely) or smallest
    ends = [f"{rows_of(other.table.name)} | length" for other in smallest] or ["5"]
    ends += [str(int(column.high))] if column.high < 10**4 else []
    # If it may mean its own table, it points at an earlier row, so that there is no cycle.
    ends += [f"max({plan.special('n')} - 1, 1)"] if plan in likely else []
    return f"min({', '.join(ends)})" if ends[1:] else ends[0]


def _is_plain(column: DeclaredColumn) -> bool:
    is_avoiding = any(value not in (0, "") for value in column.avoided)
    return not (column.matches or column.shortest > 1 or column.letter_case or is_avoiding)


def _smallest(plans: Iterable[Plan]) -> list[Plan]:
    """Three, since planned sizes are estimates."""
    return list(islice(filter(_is_numbered, sorted(plans, key=lambda plan: plan.size)), 3))


def _is_numbered(plan: Plan) -> bool:
    keys = [plan.table.columns[name] for name in plan.table.key]
    is_counted = len(keys) == 1 and keys[0].name in plan.counted
    return is_counted and keys[0].kind == "integer" and keys[0].low <= 1


def _key_of_likeliest(plan: Plan, column: DeclaredColumn) -> str | None:
    """No two tables share a UUID or a code, so it takes one from the likeliest."""
    for table, key in column.candidates[:1]:
        fits = (key.length or 36) <= (column.length or 255) and column.allows(1_000)
        if _is_plain(column) and fits and key.kind == column.kind and table is not plan.table:
            return field_of(f"pick({rows_of(table.name)})", key.name)
    return None
