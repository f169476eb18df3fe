"""Decides which columns have no known meaning, and gives them neutral values.

Such a column gets its declared default, or else null, or else a placeholder. A guessed value
could contradict the rest of its row, and these cannot.
"""

import re

from mockiverse.core.english import singular_words
from mockiverse.core.names import slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lifecycle import (
    STOPPED,
    action_of,
    align_with_date,
    flag_values,
    milestone_of,
)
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
    usual_flag,
    usual_range,
)
from mockiverse.importers.ddl.recipes.plan import Made, Plan, number
from mockiverse.importers.ddl.recipes.stages import (
    BIRTH,
    LATEST,
    children_of,
    has_end,
    is_known_date,
    last_child,
    may_be_pending,
    stage_of,
)
from mockiverse.importers.ddl.recipes.texts import is_content, is_known_text, is_own_category
from mockiverse.importers.ddl.recipes.unlinked import is_unlinked
from mockiverse.importers.ddl.reference_names import is_plainly_named

_EXCEPTIONAL = (
    "deleted|cancel[a-z]*|terminat[a-z]+|original|death|voided|errors?|failure|fail|failed|lost|"
    "locked|banned|blocked|suspended|revoker|redaction|reopened|legacy|old|previous|unconfirmed|"
    "pending|temp|tmp|^new|reset|[a-z]+_reason"
)
_OWN_KIND = "duplicate|merged|moved|reply|root|prev|next"
_OFTEN_EMPTY = "(notes?|remarks?|phone|mobile|website)$"
_OFTEN_UNSET = "assign[a-z]+|coupon|promo"
_HIERARCHY = "parent[a-z]*|pid|manager|mgr|reports|boss|supervisor"
_PLACEHOLDER_LENGTH = 6
"""In a shorter column, a placeholder such as `B` looks like a real code."""
_SPANS = "duration|milliseconds|minutes|hours|nights"


def choose_nulls(plan: Plan) -> None:
    """Only where a value is really optional. Many schemas allow null in every column."""
    table, named = plan.table, naming_columns(plan)
    for name, column in table.columns.items():
        if is_unlinked(plan, column) and name not in table.tied_names:
            column.make_optional()
        is_listed = name in plan.listed or (plan.each and name in plan.each.columns)
        is_verified = any(c.label == f"{column.label}_verified" for c in table.columns.values())
        if column.required or is_listed or column in named or table.is_in_case(name):
            continue
        if name in plan.shared or is_verified or column.formula:
            continue
        if link := table.link_of(name):
            _choose_link_nulls(plan, column, link)
        elif column.differs or column.values:
            continue
        elif is_unlinked(plan, column):
            if column.is_named(f"{_EXCEPTIONAL}|{_OWN_KIND}") and not _is_log(plan):
                plan.nulls[name] = 1
            elif action_of(plan, column):
                plan.nulls[name] = 0
        elif column.kind in ("blob", "unknown") or (
            column.is_named(_EXCEPTIONAL) and column.kind == "text" and not _is_log(plan)
        ):
            plan.nulls[name] = 1
        elif column.is_dated and may_be_pending(column):
            plan.nulls[name] = 0.2
        elif column.is_named(_OFTEN_EMPTY) and column.kind == "text":
            plan.nulls[name] = 0.15


def _choose_link_nulls(plan: Plan, column: DeclaredColumn, link: ForeignKey) -> None:
    is_own_table = link.table == plan.table.name
    is_tied = column.name in plan.table.tied_names or column.differs or column.above
    if not (is_tied or plan.table.is_ordered(column)) and _is_special_case(plan, column, link):
        plan.nulls[column.name] = 1
    elif is_own_table or link in plan.in_turn:
        plan.nulls[column.name] = 0
    elif column.differs or column.above:
        return
    elif column.is_named(_OFTEN_UNSET) and not re.search(_OFTEN_UNSET, plan.noun):
        plan.nulls[column.name] = 0.15
    elif action_of(plan, column):
        plan.nulls[column.name] = 0  # It may yet have to follow a status or a date.


def choose_alternatives(plan: Plan) -> None:
    """Where a type lists the tables that a row may refer to, it refers only to the one named."""
    table = plan.table
    optional = {
        (link.columns[0], spelling.replace(" ", "").replace("_", ""))
        for link, parent in plan.parents
        if not (plan.is_needed(link) or link is plan.each or link.columns[0] in table.tied_names)
        for spelling in (plan.relation(link), parent.noun)
    }
    for column in (c for c in table.columns.values() if c.values and plan.is_free(c)):
        named = {
            name: value
            for value in column.values or []
            for name, spelling in sorted(optional)
            if singular_words(spelling) == singular_words(slug(str(value)).replace("_", ""))
        }
        if len(set(named.values())) > 1:
            plan.made[column.name] = Made(f"pick({column.values!r})", "category")
            for name, value in named.items():
                plan.filled_when.setdefault(name, f"{plan.value(column)} == {value!r}")
                plan.nulls[name] = 1 - 1 / len(column.values or [])


def require_one_reference(table: DeclaredTable) -> None:
    """A report may be of an image or of a post. Its check allows neither, but no row is so."""
    for cases in table.cases:
        links = [table.link_of(name) for name in cases[0]]
        filled = [case for case in cases if any(value is not None for value in case.values())]
        is_choice = all(sum(value is not None for value in case.values()) == 1 for case in filled)
        if filled[1:] and is_choice and all(link and link.table != table.name for link in links):
            cases[:] = filled


def _is_special_case(plan: Plan, column: DeclaredColumn, link: ForeignKey) -> bool:
    """Whether few rows would have this reference, like a `duplicate_of_id` or a `locked_by`."""
    target = plan.plans[link.table]
    if target is plan:
        # Of listed categories, none is under another.
        return bool(plan.listed) or not column.is_named(_HIERARCHY)
    if column.is_named(_EXCEPTIONAL):
        # In a table of blocks, `blocked_user_id` is the very thing that a row records.
        verb = column.label.partition("_")[0][:3]
        return not (_is_log(plan) or plan.noun.split()[-1].startswith(verb))
    # A `reversal_transaction_id` beside a `transaction_id`.
    alike = [k for k in plan.table.links if k.table == link.table]
    plain = [k for k in alike if is_plainly_named(plan.table, k, target.noun)]
    is_lookup = target.is_a(f"{vocabulary.PEOPLE}|{vocabulary.LOOKUPS}|address")
    return target.is_event and bool(plain) and link not in plain and not is_lookup


def _is_log(plan: Plan) -> bool:
    """In such a table, an error or an old value is the very thing that a row records."""
    return plan.is_a("change|history|history record|log|audit|error")


def leave_unknown_dates(plan: Plan) -> None:
    """A date of unknown meaning is null, unless nothing else says when the row was made."""
    dates = [c for c in plan.table.columns.values() if c.is_dated and stage_of(c) != BIRTH]
    for column in (c for c in dates if last_child(plan, c)):
        plan.nulls[column.name] = 0
    unknown = [
        column
        for column in dates
        if column.may_tie and not (column.required or column.name in plan.filled_when)
        if column.is_named(_EXCEPTIONAL) or not is_known_date(plan, column)
    ]
    early = [c for c in dates if stage_of(c) < LATEST and not plan.may_be_null(c.name)]
    early = [column for column in early if not column.is_named(_EXCEPTIONAL)]
    kept = early[:1] if all(column in unknown for column in early) else []
    for column in (c for c in unknown if c not in kept):
        plan.nulls[column.name] = 1
        align_with_date(plan, column)


def leave_unknown_values(plan: Plan) -> None:
    table = plan.table
    needed = {column.name for column in (*naming_columns(plan), *amount_columns(plan))}
    needed |= {*table.tied_names, *plan.filled_when, *plan.shared}
    columns = [c for c in table.columns.values() if c.name not in needed]
    free = [column for column in columns if plan.is_free(column) and not column.differs]
    _settle_flags(plan, [column for column in free if flag_values(column)])
    for column in (c for c in free if c.values and not flag_values(c)):
        # Two settings that vary apart from each other would soon contradict each other.
        listed = column.values or []
        default = next((value for value in listed if str(value) == column.default), None)
        is_main = len(set(column.label.split("_")) - {*plan.noun.split(), "id", "code"}) <= 1
        is_status = any(plan.value(column) == status.value for status in plan.statuses[:1])
        if not (is_status or is_own_category(plan, column)):
            if default is not None:
                plan.made[column.name] = Made(repr(default))
            elif not (is_main or column.is_named(vocabulary.CATEGORIES)):
                plan.made[column.name] = Made(repr(listed[0]))
    unlisted = [c for c in free if not c.values and plan.nulls.get(c.name) != 1]
    _settle_texts(plan, [c for c in unlisted if c.kind == "text" and not is_known_text(plan, c)])
    for column in (c for c in unlisted if c.is_number and not _is_known_number(plan, c)):
        _settle_number(plan, column)


def _settle_texts(plan: Plan, unknown: list[DeclaredColumn]) -> None:
    """Those that are neither given their default nor left null get a placeholder."""
    roomy = [c for c in unknown if (c.length or _PLACEHOLDER_LENGTH) >= _PLACEHOLDER_LENGTH]
    kept = [c for c in unknown if is_content(c) and (c in roomy or c.is_named("status"))]
    # Without any text, the rows of a table could not be told apart.
    spare = [column for column in roomy if not column.is_named("e_?mail")]
    kept = kept or ([] if naming_columns(plan) else spare[:1])
    for column in unknown:
        default = column.literal_default
        # MySQL schemas say DEFAULT '' even of columns that are never empty.
        if default == "" and column in roomy and not column.is_named(_EXCEPTIONAL):
            default = None
        if default is not None and column.allows(default):
            plan.made[column.name] = Made(repr(default))
            plan.nulls.pop(column.name, None)
        elif not (column.required or column in kept):
            plan.nulls[column.name] = 1


def _settle_number(plan: Plan, column: DeclaredColumn) -> None:
    value = neutral_number(column)
    # A counter of 0 would contradict the rows that it may count.
    is_counter = column.is_named("count|cnt|num|total") and children_of(plan)
    if not column.required and (column.default is None or is_counter):
        plan.nulls[column.name] = 1
    elif value is not None:
        # A row with a `last_login` has a `login_count` of at least 1.
        dates = [c for c in plan.table.columns.values() if c.is_dated]
        counted = re.sub("s?(_count)?$|^(num|total)_", "", column.label)
        date = next((c for c in dates if counted != column.label and c.is_named(counted)), None)
        is_counted = value == 0 and column.high >= 1
        make = f"1 if {plan.value(date)} else 0" if date and is_counted else number(value) or "0"
        plan.made[column.name] = Made(make)


def _settle_flags(plan: Plan, flags: list[DeclaredColumn]) -> None:
    """At most one flag varies: one that serves as the status, such as `active` or `completed`."""
    flags = [c for c in flags if not c.is_named("status|state|stage|gender|sex")]
    varied = [c for c in flags if c.is_named(f"^(is_)?{LIVE_FLAGS}$")]
    if len(flags) == 1 and (milestone := milestone_of(plan, flags[0])) and milestone.step < STOPPED:
        varied = flags
    for column in flags:
        if plan.statuses or column not in varied[:1]:
            plan.made[column.name] = Made(repr(flag_values(column)[usual_flag(column)]))


def _is_known_number(plan: Plan, column: DeclaredColumn) -> bool:
    if is_position(plan, column) or is_tax_rate(plan, column):
        return True
    # A longer name, such as `archived_box_price`, is about something other than this row.
    if len(set(column.label.split("_")) - {*plan.noun.split(), "cents", "in", "of", "on"}) > 2:
        return is_bounded(column)
    # With no total in its row to be a part of, a discount or a payment could be too large.
    if column.is_named("discount|tax|paid") and not plan.is_a("discount|tax|tax rate"):
        return column.low > 0
    is_setting = column.is_named("min|max|minimum|maximum|threshold|default")
    if is_setting and (column.default or not column.required):
        return False
    if column.is_named(QUANTITIES) and not column.is_named("price|cost|amount"):
        return main_quantity(plan) in (column, None)
    if column.is_named(f"({_SPANS})$") and has_end(plan):
        return False
    return bool(usual_range(column)) or is_bounded(column)
