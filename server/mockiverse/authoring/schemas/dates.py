"""Writes the expressions for dates and times: an end after its start, a child after its parents."""

import math
import re
from datetime import date, timedelta

from mockiverse.authoring.schemas import lifecycle, vocabulary
from mockiverse.authoring.schemas.checks import put_above
from mockiverse.authoring.schemas.conditions import names_in
from mockiverse.authoring.schemas.lifecycle import date_words, milestone_of, status_in
from mockiverse.authoring.schemas.model import Column, Table
from mockiverse.authoring.schemas.numbers import EPOCHS
from mockiverse.authoring.schemas.plan import Made, Plan, field_of
from mockiverse.authoring.schemas.vocabulary import TODAY
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Role

_BIRTH, _CREATION, _START, _MIDDLE, _LATEST, _END, _BOOKKEEPING = range(7)
_STAGES = {
    "birth|birthday|birthdate|dob|born": _BIRTH,
    "updated?|modified|modification|deleted|synced|changed|edited|refreshed": _BOOKKEEPING,
    "last|latest|current|seen|loggedin": _LATEST,
    "^(date_|when_|time_)?(created?|creation|inserted|registered|booked|signup|added)": _CREATION,
    "end|ends|ending|ended|due|to|until|till|return(ed)?|closed?|expir[a-z]+|deliver[a-z]+|stops?|"
    "finish[a-z]*|completed?|resolved|arriv[a-z]+|out|checkout|terminat[a-z]+|discharged?|"
    "cancell?ed|required|death|left|deadline|target|removed|answered|reopened|"
    "revoked|discontinued": _END,
    "ship(ped)?|paid|approved|confirmed|sent|published|verified|processed|assigned|read": _MIDDLE,
    ".*": _START,
}
_SAME_DAY = "(end|ends|ended|finish[a-z]*|arriv[a-z]+)_(time|at)|arrival"
_EXPIRY = "expir[a-z]+|until|valid_to"
_LONG = f"{_EXPIRY}|terminat[a-z]+|death|left"
_PLANNED = f"{_EXPIRY}|due|required|deadline|target|end|ends|ending|to|expected|scheduled|next"
_EARLIEST = "midnight('2000-01-01')"


def mark_epochs(table: Table) -> None:
    """Plans as a time each number that holds one, unless a constraint treats it as a number."""
    formulas = [column.formula for column in table.columns.values() if column.formula]
    tied = {name for names in (*table.unique_sets, *map(names_in, formulas)) for name in names}
    for name, column in table.columns.items():
        is_roomy = column.kind == "integer" and column.low <= 1 and column.high >= 2**31 - 1
        is_set = column.values or column.formula or column.above or table.is_ordered(column)
        is_tied = name in tied or table.link_of(name) or table.is_in_case(name)
        if is_roomy and column.is_named(f"({EPOCHS})$") and not (is_set or is_tied):
            column.epoch = "0" if column.required and column.default == "0" else "none"
            column.required &= column.epoch == "none"
            column.kind, column.low, column.high = "timestamp", -math.inf, math.inf


def as_epoch(plan: Plan, column: Column, make: str) -> str:
    moment = plan.local(plan.source(column), make)
    return f"({moment} - midnight('1970-01-01')).total_seconds() if {moment} else {column.epoch}"


def stage_of(column: Column) -> int:
    return next(stage for pattern, stage in _STAGES.items() if _is_named(column, pattern))


def may_be_pending(column: Column) -> bool:
    is_planned = _is_named(column, "due|required|deadline|target|expir[a-z]+|(end|to)_[a-z]*time")
    return stage_of(column) in (_MIDDLE, _END) and not is_planned


def order_by_names(plan: Plan) -> None:
    """Puts each date after those of the stages before, unless a check says otherwise."""
    table = plan.table
    free = [c for c in table.columns.values() if not (table.link_of(c.name) or c.values)]
    for columns in ([c for c in free if c.is_dated], [c for c in free if c.kind == "time"]):
        ranks = {column: _rank(plan, column) for column in columns if stage_of(column) != _BIRTH}
        # Dates of one early stage lie close together, after the first of them.
        for stage in (_CREATION, _START):
            alike = [c for c in ranks if c.is_dated and ranks[c] == (stage, 0)]
            ranks |= dict.fromkeys(alike[1:], (stage, 1))
        for column in sorted(ranks, key=ranks.__getitem__):
            for other in sorted(ranks, key=ranks.__getitem__, reverse=True):
                # A row may be paid before it is due, and is updated before it expires.
                is_before = ranks[other] < ranks[column] and not _is_named(other, _PLANNED)
                is_plan = _is_named(column, _PLANNED) and ranks[other][0] > _START
                # A trial may have ended long before the last payment.
                is_plan |= (ranks[other][0], ranks[column]) == (_LATEST, (_END, 0))
                is_counted = column.name in plan.counted and column.kind != "timestamp"
                is_settled = is_counted or column.is_above(other)
                if is_before and not (is_plan or is_settled):
                    put_above(column, other)
        # A session with no start still expires after its last use.
        for column in (c for c in ranks if _is_named(c, _EXPIRY) and plan.is_free(c)):
            for other in (c for c in ranks if stage_of(c) in (_LATEST, _BOOKKEEPING)):
                put_above(column, other)


def make_date(plan: Plan, column: Column) -> Made:
    role: Role = "detail" if stage_of(column) in (_LATEST, _BOOKKEEPING) or column.epoch else "date"
    if stage_of(column) == _BIRTH and not column.above and column.name not in plan.counted:
        first, last = _window(plan, column)
        day = f"day('{first}', '{last}')"
        return Made(f"midnight({day})" if column.kind == "timestamp" else day, role)
    if column.name in plan.counted and column.kind == "date" and not column.above:
        return Made(_counted_day(plan, column), "date")
    if _ends_same_day(plan, column):
        return Made(f"{plan.value(column.above[0])} + minutes(15 * integer(2, 16))", role)
    parents = _after_parents(plan)
    if parents and _is_made_with_parent(plan, column):
        return Made(parents if column.kind == "timestamp" else f"date({parents})", role)
    day = _later_day(plan, column, parents) or _first_day(plan, column, parents)
    if _follows_children(plan, column) and not plan.is_event:
        day = f"max({day}, {plan.constant('today')} - days(integer(30, 45)))"
    if column.high < date.max.toordinal():
        day = f"min({day}, date('{date.fromordinal(int(column.high))}'))"
    if column.kind == "timestamp":
        day = f"midnight({day}) + minutes(integer(420, 1200))"
    return Made(day, role)


def make_time(column: Column) -> Made:
    hour = min(7 + 5 * _depth(column), 19)
    return Made(f"'%02d:%02d:00' | format(integer({hour}, {hour + 4}), 15 * integer(0, 3))")


def _depth(column: Column) -> int:
    return max((_depth(below) + 1 for below in column.above), default=0)


def _is_named(column: Column, pattern: str) -> bool:
    return bool(re.search(f"(^|_)({pattern})(_|$)", "_".join(date_words(column))))


def _rank(plan: Plan, column: Column) -> tuple[int, int]:
    milestone, stage = milestone_of(plan, column), stage_of(column)
    is_own = milestone and (column.name in plan.filled_when or stage > _START)
    if milestone and is_own and stage != _BOOKKEEPING:
        return _MIDDLE if milestone.step <= lifecycle.SHIPPED else _END, milestone.step
    return stage, 0


def _is_unbounded(column: Column) -> bool:
    return column.low < 0 and column.high > date.max.toordinal()


def _ends_same_day(plan: Plan, column: Column) -> bool:
    kinds = [each.kind for each in (column, *column.above)]
    is_named = column.is_named(_SAME_DAY) and not column.is_named("period|trial")
    if not (kinds == ["timestamp"] * 2 and _is_unbounded(column) and is_named):
        return False
    return stage_of(column.above[0]) == _START and not plan.may_be_null(column.above[0].name)


def _follows_children(plan: Plan, column: Column) -> bool:
    """A user's last login follows the user's orders, and a ticket's closing its replies."""
    milestone = milestone_of(plan, column)
    is_last = stage_of(column) == _LATEST or (milestone and milestone.step >= lifecycle.DONE)
    is_last = is_last or _is_named(column, _EXPIRY)
    links = (
        link for other in plan.plans.values() if other is not plan for link in other.table.links
    )
    return bool(is_last) and any(link.table == plan.table.name for link in links)


def _is_made_with_parent(plan: Plan, column: Column) -> bool:
    """An order's lines are as old as the order."""
    is_line = plan.each is not None and plan.is_a(vocabulary.LINES)
    is_first = stage_of(column) == _CREATION and not column.above and _is_unbounded(column)
    return is_line and is_first and column.name not in plan.counted


def _counted_day(plan: Plan, column: Column) -> str:
    """One day after another, for a date that must be unique."""
    first, last = _window(plan, column)
    is_per_parent = plan.redrawn.pop(column.name)
    counter = plan.counted[column.name] if is_per_parent else plan.special("n")
    is_capped = column.high < date.max.toordinal()
    if is_capped and column.low < 0:
        return f"date('{last}') - days({counter} - 1)"
    opening = max(min(first.toordinal(), last.toordinal() - plan.size), column.low)
    start = f"date('{date.fromordinal(int(column.low if is_capped else opening))}')"
    since = is_per_parent and plan.each and _since(plan.plans[plan.each.table])
    if since and plan.each and not is_capped:
        start = f"max({start}, date({field_of(plan.parent(plan.each), since)}) + days(1))"
    # Where a start and an end must both be unique, they count side by side.
    offset = "+ 27" if stage_of(column) == _END and not is_capped else "- 1"
    return f"{start} + days({counter} {offset})"


def _first_day(plan: Plan, column: Column, parents: str | None) -> str:
    """For a date that follows no other in its row."""
    first, last = _window(plan, column)
    end = f"date('{last}')"
    if not parents:
        return f"day('{first}', {end})"
    start = f"max(date({parents}) + days(1), date('{first}'))"
    follows_event = any(p.is_event and plan.is_filled(k) for k, p in plan.parents)
    if follows_event:
        return f"{start} + days(integer(0, 2))"
    return f"day({start}, max({start}, {end}))"


def _later_day(plan: Plan, column: Column, parents: str | None) -> str | None:
    """For a date that follows others in its row, or that is still to come."""
    below = [c for c in plan.table.columns.values() if c is not column and column.is_above(c)]
    sure = [each for each in below if not plan.may_be_null(each.name)]
    below = [c for c in below if not any(s is not c and s.is_above(c) for s in sure)]
    if not below:
        return None
    first = f"date('{_window(plan, column)[0]}')"
    floors = [
        f"date({plan.value(each)})" if each in sure else f"date({plan.value(each)} or {first})"
        for each in below
    ]
    is_lifelong = any(stage_of(each) == _BIRTH for each in below)
    floors += [first] if is_lifelong or column.low > 0 else []
    floors += [f"date({parents})"] if parents and (is_lifelong or not sure) else []
    start = f"max({', '.join(floors)})" if floors[1:] else floors[0]
    is_scarce = column.name in plan.counted and column.kind == "date"
    is_long = _is_named(column, _LONG) or is_scarce or is_lifelong
    span = 5 if column.name in plan.filled_when else 900 if is_long else 14
    least = 4 if _follows_children(plan, column) else 1
    day = f"{start} + days(integer({least}, {span + least - 1}))"
    if not (plan.statuses and _is_named(column, f"{_EXPIRY}|^end|^ends|^ending")):
        return day
    # What is active has not expired yet, and what has expired has.
    live = status_in(plan.statuses[0], lambda m: m.word in ("active", "trialing", "valid"))
    over = status_in(plan.statuses[0], lambda m: m.word == "expired")
    if over != "false":
        day = f"({start} + days(integer(1, 14)) if {over} else {day})"
    if live != "false":
        day = (
            f"(max({start}, {plan.constant('today')}) + days(integer(1, 365)) if {live} else {day})"
        )
    return day


def _window(plan: Plan, column: Column) -> tuple[date, date]:
    """People and things come before the events that involve them."""
    if stage_of(column) == _BIRTH:
        window = date(1955, 1, 1), date(2002, 12, 31)
    elif plan.is_event or plan.is_a(vocabulary.LINES):
        # It ends early enough for what follows from an event to be past as well.
        window = date(2024, 1, 1), TODAY - timedelta(days=60)
    else:
        window = date(2020, 1, 1), date(2023, 10, 31)
    first, last = (day.toordinal() for day in window)
    if column.low >= last:
        last = int(column.low) + 500
    elif column.high <= first:
        first = int(column.high) - 500
    bounds = max(first, column.low, 1), min(last, column.high, date.max.toordinal())
    return date.fromordinal(int(bounds[0])), date.fromordinal(int(bounds[1]))


def _after_parents(plan: Plan) -> str | None:
    """The name of the time by which all of a row's parents existed."""
    if plan.free("after") in plan.let or plan.is_timeless:
        return None if plan.is_timeless else plan.free("after")
    times = []
    for link, parent in plan.parents:
        if since := _since(parent):
            times.append(plan.unless_null(link, field_of(plan.parent(link), since), _EARLIEST))
    own = [k for k in plan.relations.values() if k.table == plan.table.name and _is_tree(plan, k)]
    if (opening := _opening_dates(plan)) and own:
        for link in own:
            latest = _latest(
                [_as_time(field_of(plan.parent(link), plan.source(c)), c) for c in opening]
            )
            test = f"{plan.value(link.columns[0])} is not none"
            test += f" and {plan.parent(link)} != {plan.special('row')}"
            times.append(f"({latest} if {test} else {_EARLIEST})")
    plan.is_timeless = not times
    return plan.local("after", _latest(times)) if times else None


def _is_tree(plan: Plan, link: ForeignKey) -> bool:
    """Whether a reference to its own table leads only to earlier rows."""
    return len(link.columns) == 1 and link.columns[0] not in plan.redrawn


def _since(plan: Plan) -> str | None:
    """The name of the time from which a row can have children."""
    if opening := _opening_dates(plan):
        if len(opening) == 1 and opening[0].kind == "timestamp":
            return plan.source(opening[0])
        return plan.local("since", _latest([_as_time(plan.value(c), c) for c in opening]))
    return _after_parents(plan)


def _opening_dates(plan: Plan) -> list[Column]:
    dates = [
        column
        for column in plan.table.columns.values()
        if column.is_dated and not (column.values or plan.may_be_null(column.name))
        if stage_of(column) in (_CREATION, _START) and not _is_named(column, _PLANNED)
        if not (plan.table.link_of(column.name) or column.name in plan.listed)
    ]
    return [c for c in dates if not any(other is not c and other.is_above(c) for other in dates)]


def _as_time(value: str, column: Column) -> str:
    return value if column.kind == "timestamp" else f"midnight({value})"


def _latest(times: list[str]) -> str:
    return f"max({', '.join(times)})" if times[1:] else times[0]
