"""Orders a row's dates by the stage that each name stands for, such as creation or end."""

import re
from datetime import date

from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import lifecycle
from mockiverse.importers.ddl.recipes.checks import put_above
from mockiverse.importers.ddl.recipes.lifecycle import FILLERS, date_words, milestone_of
from mockiverse.importers.ddl.recipes.plan import Plan

BIRTH, CREATION, START, MIDDLE, LATEST, END, BOOKKEEPING = range(7)
_STAGES = {
    "birth|birthday|birthdate|dob|born": BIRTH,
    "updated?|modified|modification|deleted|discarded|trashed|synced|"
    "changed?|edited|refreshed": BOOKKEEPING,
    "last|latest|current|(?<!first_)seen|loggedin": LATEST,
    "^(date_|when_|time(stamp)?_)?(created?|creation|inserted|registered|booked|signup|added)|"
    "first_?seen": CREATION,
    "end|ends|ending|ended|due|to|until|till|return(ed)?|closed?|expir[a-z]+|deliver[a-z]+|stop[a-z]*|"
    "finish[a-z]*|completed?|resolved|arriv[a-z]+|out|checkout|terminat[a-z]+|discharged?|"
    "cancell?ed|required|death|left|deadline|target|removed|answered|reopened|"
    "revoked|discontinued": END,
    "ship(ped)?|paid|approved|sent|verified|processed|assigned|read": MIDDLE,
    ".*": START,
}
EXPIRY = "expir[a-z]+|until|valid_to"
_PLANNED = f"{EXPIRY}|due|required|deadline|target|end|ends|ending|to|expected|scheduled|next"
DEADLINES = "due|required|deadline|target"
_MAIN_EVENTS = (
    "(order|plac|issu|occurr?|observ|join|hir|receiv|post|start|open|record|enroll|request|report|"
    "releas|measur|perform|logg|schedul|purchas|appli|found|acquir|admitt|expect|publish|confirm)ed"
)
_LONG_AGO = date(2024, 1, 1).toordinal()
_MODIFIERS = ("of", "last", "valid", "effective", "current", "period", "check", "gmt", "utc")
_VISITS = "log_?[io]n|logged_?in|sign_?in|seen|active|activity|access(ed)?|visit(ed)?|used"
OCCASIONS = (
    "event|event date|show|performance|screening|concert|match|flight|trip|tour|meeting|exam|slot"
)
_DURATIONS = (
    "duration|length|elapsed|spent|worked|taken|estimated?|total|interval|timeout|delay|limit|"
    "remaining|(run|prep|cook|lap|wait|travel|lead|over|down|up|response|play)_time"
)
_BOOKINGS = "booking|reservation|ticket|order|registration|attendee|participant|rsvp|invitation"


def is_duration(column: DeclaredColumn) -> bool:
    """Whether a TIME column holds a length of time, and not a time of day."""
    return column.kind == "time" and is_date_named(column, _DURATIONS)


def stage_of(column: DeclaredColumn) -> int:
    return next(stage for pattern, stage in _STAGES.items() if is_date_named(column, pattern))


def may_be_pending(column: DeclaredColumn) -> bool:
    """Whether it is null until something happens. A deadline is known from the start."""
    is_deadline = is_date_named(column, f"{DEADLINES}|expir[a-z]+|(end|to)_[a-z]*time")
    return stage_of(column) in (MIDDLE, END) and not is_deadline


def has_end(plan: Plan) -> bool:
    columns = plan.table.columns.values()
    return any((c.is_dated or c.kind == "time") and stage_of(c) == END for c in columns)


def is_known_date(plan: Plan, column: DeclaredColumn) -> bool:
    """Whether it dates the row itself, as `due_date` does and `reminder_sent_at` does not."""
    stage = stage_of(column)
    if stage in (BIRTH, CREATION) or last_child(plan, column):
        return True
    if stage == LATEST:
        return is_date_named(column, f"{_VISITS}|period")
    core = [w for w in date_words(column) if w not in {*FILLERS, *_MODIFIERS, *plan.noun.split()}]
    if "next" in core:
        return False
    if stage == START and len(core) == 1:
        # A verb, as in `pinned_at` or `revoke_at`, is for something that need not happen.
        is_verb = core[0].endswith("ed") or column.label == f"{core[0]}_at"
        return not is_verb or bool(re.fullmatch(f"{_MAIN_EVENTS}|starts?|begins?", core[0]))
    return len(core) <= 1


def order_by_names(plan: Plan) -> None:
    """Puts each date after those of the stages before, unless a check says otherwise."""
    table = plan.table
    free = [c for c in table.columns.values() if not (table.link_of(c.name) or c.values)]
    free = [column for column in free if column.name not in plan.made]
    for column in (c for c in free if c.is_dated):
        column.may_tie = plan.is_free(column) and is_unbounded(column) and not is_tied(plan, column)
    times = [column for column in free if column.kind == "time" and not is_duration(column)]
    for columns in ([c for c in free if c.is_dated], times):
        ranks = {column: rank_of(plan, column) for column in columns if stage_of(column) != BIRTH}
        # Among dates of one rank, one that is never null comes first and the others follow it.
        for rank in ((CREATION, 0), (START, 0), (START, 2), (LATEST, 0), (BOOKKEEPING, 0)):
            alike = [c for c in ranks if c.is_dated and ranks[c] == rank]
            alike.sort(key=lambda c: (is_planned(c), plan.may_be_null(c.name), c.kind == "date"))
            # Among update times, those with a constraint come first.
            alike.sort(key=lambda c: c.may_tie and rank[0] == BOOKKEEPING)
            ranks |= dict.fromkeys(alike[1:], (rank[0], rank[1] + 1))
        for column in sorted(ranks, key=ranks.__getitem__):
            for other in sorted(ranks, key=ranks.__getitem__, reverse=True):
                # A row may be paid before it is due, and is updated before it expires.
                is_before = ranks[other] < ranks[column] and not is_planned(other)
                is_plan = is_planned(column) and ranks[other][0] > START
                # A trial may have ended long before the last payment.
                is_plan |= (ranks[other][0], ranks[column]) == (LATEST, (END, 0))
                is_counted = column.name in plan.counted and column.kind != "timestamp"
                is_settled = is_counted or column.is_above(other)
                # A date that must be long past would squeeze the others into too few days.
                is_settled |= column.high < _LONG_AGO
                if is_before and not (is_plan or is_settled):
                    put_above(column, other)
        # A session with no start still expires after its last use.
        for column in (c for c in ranks if is_date_named(c, EXPIRY) and plan.is_free(c)):
            for other in (c for c in ranks if stage_of(c) in (LATEST, BOOKKEEPING)):
                put_above(column, other)


def is_date_named(column: DeclaredColumn, pattern: str) -> bool:
    return bool(re.search(f"(^|_)({pattern})(_|$)", "_".join(date_words(column))))


def is_planned(column: DeclaredColumn) -> bool:
    return is_date_named(column, _PLANNED)


def is_tied(plan: Plan, column: DeclaredColumn) -> bool:
    """Whether it is part of a key, or must differ from another column."""
    columns = plan.table.columns.values()
    is_distinct = column.differs or any(column in other.differs for other in columns)
    return bool(is_distinct) or any(column.name in names for names in plan.table.unique_sets)


def rank_of(plan: Plan, column: DeclaredColumn) -> tuple[int, int]:
    milestone, stage = milestone_of(plan, column), stage_of(column)
    is_own = milestone and (column.name in plan.filled_when or stage > START)
    if milestone and is_own and stage != BOOKKEEPING:
        return MIDDLE if milestone.step <= lifecycle.SHIPPED else END, milestone.step
    return stage, 2 if is_booked(plan, column) else 0


def is_booked(plan: Plan, column: DeclaredColumn) -> bool:
    """Whether it is the start of an event, such as a concert, which follows its bookings."""
    is_start = is_date_named(
        column, "^(date|time|when|(event_)?(starts?|begins?|date)|depart[a-z]*)"
    )
    if not (is_start and column.may_tie and stage_of(column) == START and plan.is_a(OCCASIONS)):
        return False
    return any(child.is_a(_BOOKINGS) for child, _ in children_of(plan))


def children_of(plan: Plan) -> list[tuple[Plan, ForeignKey]]:
    return [(c, link) for c in plan.plans.values() for link, p in c.parents if p is plan]


def last_child(plan: Plan, column: DeclaredColumn) -> tuple[Plan, ForeignKey] | None:
    """The child table that a date sums up, such as posts for `last_post_at`."""
    found = re.fullmatch("(?:last|latest)_(.+?)(_at|_date|_time|_on)?", column.label)
    is_open = column.may_tie and not column.required and column.kind == "timestamp"
    if not (found and is_open):
        return None
    noun = found[1].replace("_", " ")
    return next((pair for pair in children_of(plan) if pair[0].is_a(noun)), None)


def is_unbounded(column: DeclaredColumn) -> bool:
    return column.low < 0 and column.high > date.max.toordinal()


def opening_dates(plan: Plan) -> list[DeclaredColumn]:
    dates = [
        column
        for column in plan.table.columns.values()
        if column.is_dated and not (column.values or plan.may_be_null(column.name))
        if stage_of(column) in (CREATION, START) and not is_planned(column)
        if not (plan.table.link_of(column.name) or column.name in plan.listed)
        if not (column.name in plan.made or is_booked(plan, column))
    ]
    # A date that may tie adds nothing to the one that it repeats.
    dates = [c for c in dates if not (c.may_tie and any(d in dates for d in c.above))]
    return [c for c in dates if not any(other is not c and other.is_above(c) for other in dates)]
