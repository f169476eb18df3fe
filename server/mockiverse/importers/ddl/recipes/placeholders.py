"""Makes a column claim nothing, where it is not known how it relates to the rest of its row."""

import re

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.conditions import names_in
from mockiverse.importers.ddl.recipes.money import amount_columns
from mockiverse.importers.ddl.recipes.naming import naming_columns
from mockiverse.importers.ddl.recipes.numbers import (
    LIVE_FLAGS,
    QUANTITIES,
    is_bounded,
    is_position,
    is_tax_rate,
    main_quantity,
    neutral_number,
    points_nowhere,
    usual_flag,
    usual_range,
)
from mockiverse.importers.ddl.recipes.plan import Made, Plan, number
from mockiverse.importers.ddl.recipes.stages import allow_no_child, has_end, is_incidental

_EXCEPTIONAL = (
    "deleted|cancell?ed|terminat[a-z]+|original|death|voided|errors?|failure|fail|failed|lost|"
    "locked|banned|blocked|suspended|reopened|legacy|old|previous|unconfirmed|pending|temp|tmp|"
    "^new|reset|[a-z]+_reason"
)
_SPANS = "duration|length|seconds|milliseconds|ms|minutes|hours|days|nights|months|term"


def leave_unknowns(plan: Plan) -> None:
    """Gives each such column its default, or else null, or else a neutral value."""
    table = plan.table
    allow_no_child(plan)
    formulas = (column.formula for column in table.columns.values() if column.formula)
    needed = {name for names in (*table.unique_sets, *map(names_in, formulas)) for name in names}
    needed |= {column.name for column in (*naming_columns(plan), *amount_columns(plan))}
    needed |= {*plan.filled_when, *plan.shared}
    columns = [c for c in table.columns.values() if c.name not in needed]
    free = [column for column in columns if plan.is_free(column) and not column.differs]
    _settle_flags(plan, [column for column in free if _switch(column)])
    for column in (c for c in columns if c.may_tie or (c in free and not c.is_number)):
        if not (column.required or column.values) and _is_exceptional(plan, column):
            plan.nulls[column.name] = 1
    for column in (c for c in free if c.is_number and not c.values):
        if _is_unknown_number(plan, column):
            _settle_number(plan, column)


def _settle_number(plan: Plan, column: DeclaredColumn) -> None:
    value = neutral_number(column)
    if not column.required and column.default is None:
        plan.nulls[column.name] = 1
    elif value is not None and not points_nowhere(plan, column):
        # There is no `last_login` without a login to count.
        dates = [c for c in plan.table.columns.values() if c.is_dated]
        counted = re.sub("s?(_count)?$|^(num|total)_", "", column.label)
        date = next((c for c in dates if counted != column.label and c.is_named(counted)), None)
        is_told = date and value == 0 and column.high >= 1
        make = f"1 if {plan.value(date)} else 0" if date and is_told else number(value) or "0"
        plan.made[column.name] = Made(make)


def _switch(column: DeclaredColumn) -> list[object]:
    """A flag's two values, with the one for no first."""
    values = sorted(column.values or [], key=lambda value: str(value).lower())
    spelled = [str(value).lower() for value in values]
    return values if spelled in (["0", "1"], ["n", "y"], ["no", "yes"], ["false", "true"]) else []


def _settle_flags(plan: Plan, flags: list[DeclaredColumn]) -> None:
    """Two flags, or a flag and a status, can contradict each other. So at most one varies."""
    flags = [c for c in flags if not c.is_named("status|state|stage|gender|sex")]
    varied = [c for c in flags if c.is_named(f"^(is_)?{LIVE_FLAGS}$")]
    if len(flags) == 1 and not flags[0].is_named(f"has|{_EXCEPTIONAL}"):
        varied = flags
    for column in flags:
        if plan.statuses or column not in varied[:1]:
            plan.made[column.name] = Made(repr(_switch(column)[usual_flag(column)]))


def _is_unknown_number(plan: Plan, column: DeclaredColumn) -> bool:
    if is_position(plan, column) or is_tax_rate(plan, column):
        return False
    is_setting = column.is_named("min|max|minimum|maximum|threshold|default")
    if is_setting and (column.default or not column.required):
        return True
    if column.is_named(QUANTITIES) and not column.is_named("price|cost|amount"):
        return main_quantity(plan) not in (column, None)
    if column.is_named(f"({_SPANS})$") and has_end(plan):
        return True
    return not (usual_range(column) or is_bounded(column))


def _is_exceptional(plan: Plan, column: DeclaredColumn) -> bool:
    """Whether a value would tell of an event that the row's status knows nothing of."""
    if plan.is_a("change|history|history record|log|audit|error") and not column.is_dated:
        return False
    return column.is_named(_EXCEPTIONAL) or is_incidental(plan, column)
