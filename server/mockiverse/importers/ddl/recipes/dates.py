"""Writes the expressions for dates and times: an end after its start, a child after its parents."""

import math
import re
from datetime import date, timedelta

from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable, Kind
from mockiverse.importers.ddl.recipes import lifecycle, vocabulary
from mockiverse.importers.ddl.recipes.lifecycle import (
    FILLERS,
    date_words,
    flag_values,
    milestone_of,
    status_in,
)
from mockiverse.importers.ddl.recipes.naming import first_named
from mockiverse.importers.ddl.recipes.numbers import EPOCHS
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of
from mockiverse.importers.ddl.recipes.stages import (
    BIRTH,
    BOOKKEEPING,
    CREATION,
    DEADLINES,
    END,
    EXPIRY,
    LATEST,
    OCCASIONS,
    START,
    children_of,
    is_booked,
    is_date_named,
    is_duration,
    is_known_date,
    is_planned,
    is_tied,
    is_unbounded,
    last_child,
    opening_dates,
    rank_of,
    stage_of,
)
from mockiverse.importers.ddl.recipes.vocabulary import TODAY

_SAME_DAY = "(end|ends|ended|finish[a-z]*|arriv[a-z]+)_(time|at)|arrival"
_LONG = f"{EXPIRY}|terminat[a-z]+|death|left"
_PARTS = {"year": "{}.year", "quarter": "({}.month + 2) // 3", "month": "{}.month", "day": "{}.day"}
_EARLIEST = "midnight('2000-01-01')"


def mark_epochs(table: DeclaredTable) -> None:
    """Treats Unix timestamps as times, unless a constraint uses them as numbers."""
    tied = table.tied_names
    for name, column in table.columns.items():
        is_roomy = column.kind == "integer" and column.low <= 1 and column.high >= 2**31 - 1
        is_set = column.values or column.formula or column.above or table.is_ordered(column)
        is_tied = name in tied or table.link_of(name) or table.is_in_case(name)
        if is_roomy and column.is_named(f"({EPOCHS})$") and not (is_set or is_tied):
            column.epoch = True
            column.make_optional()
            column.kind, column.low, column.high = "timestamp", -math.inf, math.inf


def as_epoch(plan: Plan, column: DeclaredColumn, make: str) -> str:
    moment = plan.local(plan.source(column), make)
    return f"({moment} - midnight('1970-01-01')).total_seconds() if {moment} else none"


def derive_from_dates(plan: Plan) -> None:
    """A row's `year` and time of day follow from its date, and its `age` from its birth."""
    dates = [c for c in plan.table.columns.values() if c.is_dated and not plan.may_be_null(c.name)]
    birth = next((c for c in dates if stage_of(c) == BIRTH), None)
    # A film's year is its release year, not the year in which the row was made.
    dates = [] if plan.is_a(vocabulary.WORKS) else [c for c in dates if c is not birth]
    main = min(dates, key=stage_of, default=None)
    for column in (c for c in plan.table.columns.values() if plan.is_free(c) and not c.values):
        is_time = column.kind == "time" and not is_tied(plan, column)
        if is_time and main and main.kind == "timestamp" and _is_time_of(plan, column, main):
            plan.made[column.name] = Made(f"{plan.value(main)}.strftime('%H:%M:%S')")
        if column.kind != "integer":
            continue
        part = re.sub("^(birth|fiscal|calendar)_|_of_birth$", "", column.label)
        source = birth if column.is_named("birth|age") else main
        low, high = (1950, 2100) if part == "year" else (1, 100)
        if not source or column.low > low or column.high < high or not is_unbounded(source):
            continue
        if part == "age":
            age = f"({TODAY:%Y%m%d} - {plan.value(source)}.strftime('%Y%m%d') | int) // 10000"
            plan.made[column.name] = Made(age, "measure")
        elif part in _PARTS:
            role: Role = "year" if part == "year" else "category"
            plan.made[column.name] = Made(_PARTS[part].format(plan.value(source)), role)


def _is_time_of(plan: Plan, time: DeclaredColumn, moment: DeclaredColumn) -> bool:
    """`visit_time` is the time of day of `visit_date`, but `daily_at` and `time_worked` are not."""
    known = {*FILLERS, *plan.noun.split(), *date_words(moment), "start", "of", "day"}
    rest = set(date_words(time)) - known
    return not is_duration(time) and all(word.endswith("ed") for word in rest)


def make_date(plan: Plan, column: DeclaredColumn) -> Made:
    role: Role = "detail" if stage_of(column) in (LATEST, BOOKKEEPING) or column.epoch else "date"
    if stage_of(column) == BIRTH and not column.above and column.name not in plan.counted:
        first, last = _window(plan, column)
        born = f"day('{first}', '{last}')"
        return Made(f"midnight({born})" if column.kind == "timestamp" else born, role)
    if column.name in plan.counted and column.kind == "date" and not column.above:
        return Made(_counted_day(plan, column), "date")
    if _ends_same_day(plan, column):
        return Made(f"{plan.value(column.above[0])} + minutes(15 * integer(2, 16))", role)
    if (children := last_child(plan, column)) and (since := _since(children[0])):
        times = f"{plan.children(*children)} | map(attribute={since!r})"
        return Made(f"{times} | max | default(none)", role)
    parents = _after_parents(plan)
    if parents and _is_made_with_parent(plan, column):
        return Made(parents if column.kind == "timestamp" else f"date({parents})", role)
    if column.may_tie and (moment := _same_moment(plan, column, parents)):
        role = role if is_known_date(plan, column) else "detail"
        return Made(moment if column.kind == "timestamp" else f"date({moment})", role)
    day = _later_day(plan, column, parents)
    if not day:
        day = _first_day(plan, column, parents)
        if _is_upcoming(column):
            day = f"max({day}, {plan.constant('today')} + days(integer(1, 14)))"
        if activity := _after_children(plan, column):
            day = f"max({day}, date({activity}) + days(1))"
    if column.high < date.max.toordinal():
        day = f"min({day}, date('{date.fromordinal(int(column.high))}'))"
    if column.kind == "timestamp":
        day = f"midnight({day}) + minutes(integer(420, 1200))"
    is_past = column.may_tie and stage_of(column) > START and not is_planned(column)
    if is_past and all(map(is_unbounded, _below(plan, column))):
        today = plan.constant("today")
        day = f"min({day}, {_as_time(today, 'date') if column.kind == 'timestamp' else today})"
    return Made(day, role)


def make_time(plan: Plan, column: DeclaredColumn) -> Made:
    if is_duration(column) and not plan.table.is_ordered(column):
        return Made("'%02d:%02d:00' | format(integer(0, 2), 5 * integer(1, 11))")
    hour = min(7 + 5 * _depth(column), 19)
    return Made(f"'%02d:%02d:00' | format(integer({hour}, {hour + 4}), 15 * integer(0, 3))")


def _is_upcoming(column: DeclaredColumn) -> bool:
    return column.may_tie and column.is_named("^next")


def _depth(column: DeclaredColumn) -> int:
    return max((_depth(below) + 1 for below in column.above), default=0)


def _below(plan: Plan, column: DeclaredColumn) -> list[DeclaredColumn]:
    return [c for c in plan.table.columns.values() if c is not column and column.is_above(c)]


def _ends_same_day(plan: Plan, column: DeclaredColumn) -> bool:
    kinds = [each.kind for each in (column, *column.above)]
    is_named = column.is_named(_SAME_DAY) and not column.is_named("period|trial")
    if not (kinds == ["timestamp"] * 2 and is_unbounded(column) and is_named):
        return False
    if not plan.is_a(f"{vocabulary.EVENTS}|{OCCASIONS}|shift"):
        return False
    return stage_of(column.above[0]) == START and not plan.may_be_null(column.above[0].name)


def _same_moment(plan: Plan, column: DeclaredColumn, parents: str | None) -> str | None:
    """A date of unknown meaning is the row's creation, and an update is its latest event."""
    rank, below = rank_of(plan, column), _below(plan, column)
    stage = rank[0]
    is_repeat = any(rank_of(plan, c) == rank and not plan.may_be_null(c.name) for c in below)
    if not (is_repeat or rank in ((START, 0), (BOOKKEEPING, 0))) or is_planned(column):
        return None
    times = [_time_of(plan, each) for each in below]
    if all(plan.may_be_null(each.name) for each in below):
        if stage != BOOKKEEPING:
            return None
        times.append(f"midnight({_first_day(plan, column, parents)}) + minutes(integer(420, 1200))")
    elif parents and not any(each.kind == "timestamp" for each in below):
        times.append(parents)
    if stage == BOOKKEEPING:
        # A reference that closes a cycle was set by an update.
        for link in (k for k in plan.relations.values() if not plan.is_earlier(k)):
            if since := _since(plan.plans[link.table]):
                times.append(plan.unless_null(link, field_of(plan.parent(link), since), _EARLIEST))
        times += filter(None, [_after_children(plan, column)])
    return _latest(times)


def _after_children(plan: Plan, column: DeclaredColumn) -> str | None:
    """The time of the children's last activity, which an end or a last update must follow."""
    milestone = milestone_of(plan, column)
    is_last = stage_of(column) >= LATEST and not is_date_named(column, f"{DEADLINES}|trial")
    is_last |= is_booked(plan, column)
    if not (is_last or (milestone and milestone.step >= lifecycle.DONE)):
        return None
    # The children's own dates and references depend on these.
    needed = [c for c in plan.table.columns.values() if is_tied(plan, c)] + opening_dates(plan)
    if any(other.is_above(column) for other in needed):
        return None
    return _children_activity(plan)


def _children_activity(plan: Plan) -> str | None:
    if plan.free("last_child_at") in plan.let:
        return plan.free("last_child_at")
    times = []
    for child, link in children_of(plan):
        if name := _activity(child):
            latest = f"map(attribute={name!r}) | max | default({_EARLIEST})"
            times.append(f"{plan.children(child, link)} | {latest}")
    return plan.local("last_child_at", _latest(times)) if times else None


def _activity(plan: Plan) -> str | None:
    """The name of the latest time at which a row, or any row under it, was made or updated."""
    dates = [c for c in plan.table.columns.values() if c.may_tie and stage_of(c) == BOOKKEEPING]
    times = [_time_of(plan, column) for column in [*opening_dates(plan), *dates]]
    times += filter(None, [_children_activity(plan)])
    return plan.local("last_event_at", _latest(times)) if times else None


def _is_made_with_parent(plan: Plan, column: DeclaredColumn) -> bool:
    """An order's lines are as old as the order."""
    is_line = plan.each is not None and plan.is_a(vocabulary.LINES)
    is_first = stage_of(column) == CREATION and not column.above and is_unbounded(column)
    return is_line and is_first and column.name not in plan.counted


def _counted_day(plan: Plan, column: DeclaredColumn) -> str:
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
    offset = "+ 27" if stage_of(column) == END and not is_capped else "- 1"
    return f"{start} + days({counter} {offset})"


def _first_day(plan: Plan, column: DeclaredColumn, parents: str | None) -> str:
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


def _later_day(plan: Plan, column: DeclaredColumn, parents: str | None) -> str | None:
    """For a date that follows others in its row, or that is still to come."""
    below = _below(plan, column)
    sure = [each for each in below if not plan.may_be_null(each.name)]
    below = [c for c in below if not any(s is not c and s.is_above(c) for s in sure)]
    if not below:
        return None
    first = f"date('{_window(plan, column)[0]}')"
    floors = [
        f"date({plan.value(each)})" if each in sure else f"date({plan.value(each)} or {first})"
        for each in below
    ]
    is_lifelong = any(stage_of(each) == BIRTH for each in below)
    floors += [first] if is_lifelong or column.low > 0 else []
    floors += [f"date({parents})"] if parents and (is_lifelong or not sure) else []
    floors += [f"date({activity})"] if (activity := _after_children(plan, column)) else []
    floors += [plan.constant("today")] if _is_upcoming(column) else []
    start = _latest(floors)
    is_scarce = column.name in plan.counted and column.kind == "date"
    is_long = is_date_named(column, _LONG) or is_scarce or is_lifelong
    span = 5 if column.name in plan.filled_when else 900 if is_long else 14
    day = f"{start} + days(integer(1, {span}))"
    if not is_date_named(column, f"{EXPIRY}|^end|^ends|^ending"):
        return day
    # An active row expires in the future, and an expired row in the past.
    live = over = "false"
    if plan.statuses:
        live = status_in(plan.statuses[0], lambda m: m.word in ("active", "trialing", "valid"))
        over = status_in(plan.statuses[0], lambda m: m.word == "expired")
    elif flag := first_named(list(plan.table.columns.values()), "^(is_?)?active$"):
        live = f"{plan.value(flag)} == {flag_values(flag)[1]!r}" if flag_values(flag) else live
    if over != "false":
        day = f"({start} + days(integer(1, 14)) if {over} else {day})"
    if live != "false":
        day = (
            f"(max({start}, {plan.constant('today')}) + days(integer(1, 365)) if {live} else {day})"
        )
    return day


def _window(plan: Plan, column: DeclaredColumn) -> tuple[date, date]:
    """The range of its dates. People and things are older than the events that involve them."""
    if stage_of(column) == BIRTH:
        window = date(1971 if column.epoch else 1955, 1, 1), date(2002, 12, 31)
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
    if (opening := opening_dates(plan)) and own:
        for link in own:
            latest = _latest(
                [_as_time(field_of(plan.parent(link), plan.source(c)), c.kind) for c in opening]
            )
            test = f"{plan.value(link.columns[0])} is not none"
            test += f" and {plan.parent(link)} != {plan.special('row')}"
            times.append(f"({latest} if {test} else {_EARLIEST})")
    plan.is_timeless = not times
    return plan.local("after", _latest(times)) if times else None


def note_creation(plan: Plan) -> None:
    """Defines `made_at`, by which another table finds the first or the last of these rows."""
    plan.local("made_at", _since(plan) or plan.special("n"))


def _is_tree(plan: Plan, link: ForeignKey) -> bool:
    """Whether a reference to its own table leads only to earlier rows."""
    return len(link.columns) == 1 and link.columns[0] not in plan.redrawn


def _since(plan: Plan) -> str | None:
    """The name of the time from which a row can have children."""
    if opening := opening_dates(plan):
        if len(opening) == 1 and opening[0].kind == "timestamp":
            return plan.source(opening[0])
        return plan.local("since", _latest([_time_of(plan, column) for column in opening]))
    return _after_parents(plan)


def _as_time(value: str, kind: Kind) -> str:
    return value if kind == "timestamp" else f"midnight({value})"


def _time_of(plan: Plan, column: DeclaredColumn) -> str:
    value = plan.value(column)
    time = _as_time(value, column.kind)
    return f"({time} if {value} else {_EARLIEST})" if plan.may_be_null(column.name) else time


def _latest(times: list[str]) -> str:
    return f"max({', '.join(times)})" if times[1:] else times[0]
