"""Makes a row's status, dates and flags agree: only a closed ticket has a closing date."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mockiverse.core.names import words
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lists import fitting, listed_values
from mockiverse.importers.ddl.recipes.naming import naming_columns
from mockiverse.importers.ddl.recipes.plan import Made, Plan, Status, field_of
from mockiverse.importers.ddl.reference_names import is_plainly_named

NEW, BEGUN, PAID, SHIPPED, DONE, CLOSED, STOPPED = range(7)
# For each step, its milestones. Each has the usual word for a status, then other word stems.
_MILESTONES = {
    BEGUN: "submitted, confirmed confirmat, approved approval, accepted, verified, "
    "authorized authoriz authoris, "
    "active activat, started, assigned, finalized finalis finaliz, published, sent, "
    "processing progress running overdue",
    PAID: "paid payment, succeeded success, settled, captured, processed",
    SHIPPED: "shipped ship dispatch",
    DONE: "delivered deliver, resolved resolution, completed complet, finished, ended, done, "
    "fulfilled fulfil, fixed",
    CLOSED: "closed clos, returned return",
    STOPPED: "cancelled cancel, voided void, failed fail, rejected reject declin, revoked, "
    "refunded refund, terminated terminat, expired, suspended, abandoned, withdrawn, disabled, "
    "inactive deactivat, discontinued, removed, archived, deleted discarded trashed",
}
# The step that a stopped row had reached before it stopped.
_REACHED = dict.fromkeys(("terminated", "expired", "suspended", "archived", "inactive"), BEGUN)
_REACHED |= {"refunded": PAID, "revoked": BEGUN, "disabled": BEGUN}
_SOFT_DELETES = ("deleted", "archived")
_NOT_YET = {"not", "pending", "awaiting", "waiting", "needs", "ready", "partially", "partial"}
FILLERS = {"at", "on", "date", "time", "datetime", "timestamp", "ts", "when", "is", "has", "was"}
_LIVE = "(is_?)?(active|open|enabled|current)"
_ACTOR = re.compile("([a-z]{3,}?)(ed|e)?_by(_|$)|^([a-z]{4,})([eo]r|(e|ing|[eo]r)_user)(_id)?$")
_UNRELEASED = ("draft", "scheduled")
_SEQUELS = "refund|return|credit note|payment|receipt|shipment|delivery|payout|transaction"


class Milestone(NamedTuple):
    """Something that happens to a row, such as being paid."""

    word: str
    step: int


_BY_STEM = {
    stem: Milestone(group.split()[0], step)
    for step, text in _MILESTONES.items()
    for group in text.split(", ")
    for stem in group.split()
}


def date_words(column: DeclaredColumn) -> list[str]:
    """Its name's words, with those such as `duedate` and `lastlogin` taken apart."""
    label = re.sub("(^|_)(last|when|time|date)(?!stamp|time)(?=[a-z]{3})", r"\1\2_", column.label)
    return re.sub("(?<=[a-z]{3})(?<!stup)(date|time)$", r"_\1", label).split("_")


def milestone_of(plan: Plan, column: DeclaredColumn) -> Milestone | None:
    """For `closed_at`, `ship_date` or `is_paid`, but not `reminder_sent_at`."""
    parts = [word for word in date_words(column) if word not in FILLERS]
    rest = [word for word in parts if word not in plan.noun.split()]
    if len(rest) != 1 or (rest[0] == "active" and column.is_dated):
        return None
    return _milestone(rest[0]) or _milestone(rest[0].removeprefix("is"))


def plan_lifecycle(plan: Plan) -> None:
    table = plan.table
    dates = {
        column: milestone
        for column in table.columns.values()
        if column.is_dated and not (column.required or table.is_in_case(column.name))
        if not (column.name in plan.counted or table.link_of(column.name) or column.values)
        if (milestone := milestone_of(plan, column))
    }
    milestones = [m for m in dates.values() if m.word not in _SOFT_DELETES]
    columns = sorted(table.columns.values(), key=lambda column: len(column.label))
    for column in (c for c in columns if c.is_named("(status|state|stage)(_id|_code)?$")):
        plan.statuses += filter(None, [_status(plan, column, [] if plan.statuses else milestones)])
    for column in (c for c in columns if c.is_named("status$") and plan.statuses):
        _copy_main_status(plan, column, plan.statuses[0])
    # With no status to say so, no row has failed or been cancelled.
    progress = [milestone for milestone in milestones if milestone.step < STOPPED]
    if not plan.statuses and all(milestone.step == BEGUN for milestone in progress):
        # `published_at` alone is no reason to invent a status, and rows that lack the date.
        dates = {column: m for column, m in dates.items() if m not in progress}
    elif not plan.statuses:
        weights = {word: 8 if _meaning(word).step else 3 for word in _implied_statuses(progress)}
        stage = plan.local("stage", f"pick({weights!r})")
        plan.statuses.append(Status(stage, {word: word for word in weights}))
    for column, milestone in dates.items():
        if (test := _has_happened(plan, milestone)) in (None, "false"):
            plan.nulls[column.name] = 1
        elif test:
            plan.filled_when[column.name] = test
            plan.nulls[column.name] = 0.9 if milestone.step == STOPPED else 0.2
    for column in table.columns.values():
        _align_with_status(plan, column, dates)
    for column in (column for column in table.columns.values() if column.is_dated):
        align_with_date(plan, column)


def parent_condition(child: Plan, parent: Plan) -> str | None:
    """A condition on the parents that can have this child: a failed payment has no refund."""
    if child.is_a(f"{vocabulary.REACTIONS}|click|download") and parent.statuses:
        test = status_in(parent.statuses[0], lambda m: m.word not in _UNRELEASED)
        return None if test in ("true", "false") else parent.local("is_released", test)
    if not (child.is_a(_SEQUELS) and parent.statuses and parent.is_event):
        return None
    least = SHIPPED if child.is_a("shipment|delivery|return") else PAID
    status = parent.statuses[0]
    for step in (least, BEGUN):
        is_refund = child.is_a("refund|credit note")
        test = status_in(
            status,
            lambda m: step <= m.step < STOPPED or (is_refund and m.word == "refunded"),  # noqa: B023
        )
        if test not in ("true", "false"):
            return parent.local(f"may_have_{child.noun.split()[-1]}", test)
    return None


def status_in(status: Status, test: Callable[[Milestone], bool]) -> str:
    """An expression for whether the row's status passes the test."""
    passing = [value for value, word in status.words.items() if test(_meaning(word))]
    if len(passing) in (0, len(status.words)):
        return "true" if passing else "false"
    return f"{status.value} in {passing!r}"


def has_reached(plan: Plan, word: str) -> str | None:
    """An expression for whether the row has been paid, say, if any status tells."""
    return _has_happened(plan, _BY_STEM[word])


def _milestone(word: str) -> Milestone | None:
    return next((found for stem, found in _BY_STEM.items() if word.startswith(stem)), None)


def _meaning(status: str) -> Milestone:
    """A status that is not known counts as new, so it gets no dates."""
    parts = words(status)
    found = sorted(filter(None, map(_milestone, parts)), key=lambda milestone: milestone.step)
    if not found or (_NOT_YET.intersection(parts) and found[-1].step != STOPPED):
        return Milestone(status.lower(), NEW)
    return found[-1]


def _implied_statuses(milestones: list[Milestone]) -> list[str]:
    """The statuses that a table's own dates imply."""
    ordered = sorted(milestones, key=lambda milestone: milestone.step)
    first = (
        "active" if ordered[0].step == STOPPED else "open" if ordered[0].step >= DONE else "pending"
    )
    return list(dict.fromkeys([first, *(milestone.word for milestone in ordered)]))


def _status(plan: Plan, column: DeclaredColumn, milestones: list[Milestone]) -> Status | None:
    name, link = column.name, plan.table.link_of(column.name)
    if link:
        listed = plan.plans[link.table].listed
        if not (listed and plan.is_earlier(link) and plan.is_filled(link)):
            return None
        field, values = next(iter(listed.items()))
        return Status(field_of(plan.parent(link), field), {value: str(value) for value in values})
    is_place = column.is_named("state") and plan.has_column("city|country|zip|zipcode|postal")
    if name in plan.listed or plan.is_a("status|state") or plan.nulls.get(name):
        return None
    if not column.values and plan.is_free(column) and not (is_place or column.matches):
        column.values = _usual_statuses(plan, column, milestones) or None
    if not column.values:
        return None
    if column.kind == "text":
        is_known = any(_meaning(value).step for value in column.values)
        return Status(plan.value(column), {v: v for v in column.values}) if is_known else None
    if not milestones:
        return None
    # What each number means is not declared, but each always goes with the same dates.
    implied = _implied_statuses(milestones)
    meanings = {value: implied[min(i, len(implied) - 1)] for i, value in enumerate(column.values)}
    return Status(plan.value(column), meanings)


def _copy_main_status(plan: Plan, column: DeclaredColumn, main: Status) -> None:
    """A second status is as far along as the main one, and no further."""
    values = [value for value in column.values or [] if isinstance(value, str)]
    if not (values and plan.value(column) != main.value and plan.is_free(column)):
        return
    values.sort(key=lambda value: value != column.default)

    def nearest(word: str) -> str:
        step = _meaning(word).step
        reached = [value for value in values if _meaning(value).step <= _step(_meaning(word))]
        same = [value for value in values if _meaning(value) == _meaning(word)]
        stopped = [value for value in values if _meaning(value).step == step == STOPPED]
        furthest = sorted(reached, key=lambda value: -_meaning(value).step)
        return (same or stopped or furthest or values)[0]

    table = {value: nearest(word) for value, word in main.words.items()}
    plan.made[column.name] = Made(f"{table!r}[{main.value}]", "category")


def _usual_statuses(
    plan: Plan, column: DeclaredColumn, milestones: list[Milestone]
) -> list[object]:
    default = column.default
    if column.kind == "integer" and column.is_named("http|response|status_code"):
        return [200] if plan.has_column("url|request|response|http") and column.allows(200) else []
    if column.kind == "integer":
        first = int(default) if default and default.isdecimal() else int(max(column.low, 1))
        if first == 1 and default and not milestones and column.allows(0):
            return [1, 0]
        last = first + (len(_implied_statuses(milestones)) if milestones else 2)
        return [value for value in range(first, last) if column.allows(value)]
    if column.kind != "text" or column.letter_case == "upper" or column.is_named("code|id"):
        return []
    usual = listed_values(plan, column) or []
    if not usual and column.label == "status" and len(naming_columns(plan)) == 2:
        usual = vocabulary.LISTS[vocabulary.ACCOUNT_STATUS]
    implied = _implied_statuses(milestones) if milestones else []
    values = [*usual, *implied[1:]] if usual else implied
    if default and default.lower() not in values:
        # The application's own words are not known, so add to its default only what dates imply.
        values = implied[1:]
    values = [*filter(None, [default]), *values]
    spelled = (
        str.upper
        if default and default.isupper()
        else str.title
        if default and default.istitle()
        else str
    )
    return list(dict.fromkeys(fitting(column, [spelled(value) for value in values])))


def _has_happened(plan: Plan, milestone: Milestone) -> str | None:
    if not plan.statuses:
        return None
    meanings = [[_meaning(word) for word in status.words.values()] for status in plan.statuses]
    place = next((i for i, found in enumerate(meanings) if milestone in found), 0)
    status, known = plan.statuses[place], meanings[place]
    if milestone.step == STOPPED:
        if milestone in known:
            return status_in(status, lambda m: m == milestone)
        if milestone.word in _SOFT_DELETES:
            return "false"
        dated = [milestone_of(plan, c) for c in plan.table.columns.values() if c.is_dated]
        return status_in(
            status, lambda m: m.step == STOPPED and m not in dated and m.word != "refunded"
        )
    if milestone in known:
        return status_in(
            status,
            lambda m: (
                m == milestone
                or _step(m) > milestone.step
                or _REACHED.get(m.word) == milestone.step
            ),
        )
    # If no status reaches this step, the most advanced status stands in for it.
    highest = max(_step(m) for m in known)
    step = highest if PAID <= highest < milestone.step else milestone.step
    ends = milestone.word in ("closed", "finished", "ended")
    return status_in(status, lambda m: _step(m) >= step or (ends and m.step == STOPPED))


def _step(milestone: Milestone) -> int:
    return _REACHED.get(milestone.word, NEW) if milestone.step == STOPPED else milestone.step


def align_with_date(plan: Plan, date: DeclaredColumn) -> None:
    """Makes `is_pinned`, `pinned_by` and the status `pinned` agree with `pinned_at`."""
    table, stem = plan.table, "_".join(word for word in date_words(date) if word not in FILLERS)
    if not stem or table.is_in_case(date.name) or table.link_of(date.name):
        return
    for status in (c for c in table.columns.values() if c.is_named("(status|state)$")):
        for value in (value for value in status.values or [] if str(value).lower() == stem):
            if not (date.required or date.name in plan.filled_when):
                _fill_when(plan, date.name, f"{plan.value(status)} == {value!r}")
    for name, column in table.columns.items():
        is_flag = set(column.values or []) == {0, 1} and plan.is_free(column)
        is_flag &= bool(re.fullmatch(f"(is_?|has_)?{stem}", column.label))
        is_detail = name in plan.nulls and name not in plan.filled_when and not date.required
        if not (is_flag or (is_detail and re.fullmatch(f"{stem}_(by|reason)(_.+)?", column.label))):
            continue
        if not (is_flag or plan.may_be_null(date.name)):
            continue
        if not (date.required or date.name in plan.filled_when or date.name in plan.listed):
            # Nothing says how often it happens, or what else would change if it did.
            plan.nulls[date.name] = 1
        test = plan.filled_when.get(date.name, "false" if plan.nulls.get(date.name) else "true")
        if is_flag:
            plan.made[name] = _flag(test)
        else:
            _fill_when(plan, name, test)


def _align_with_status(
    plan: Plan, column: DeclaredColumn, dates: dict[DeclaredColumn, Milestone]
) -> None:
    """`is_closed`, `closed_by` and `close_reason` go with `closed_at`, or else with the status."""
    name, link = column.name, plan.table.link_of(column.name)
    is_flag = set(column.values or []) == {0, 1} and plan.is_free(column)
    is_detail = (
        column.is_named("^[a-z]+_(by|reason|message)(_[a-z]+)?_?(id)?$") and not column.required
    )
    if is_flag and re.fullmatch(_LIVE, column.label):
        last = DONE if column.is_named("(is)?open") else STOPPED
        if plan.statuses:
            is_over = status_in(plan.statuses[0], lambda m: m.step >= last)
            plan.made[name] = _flag(f"not ({is_over})" if is_over != "false" else "true")
        return
    milestone = (
        milestone_of(plan, column) if is_flag else _milestone(column.label) if is_detail else None
    )
    if milestone is None or plan.table.is_in_case(name) or name in plan.listed:
        return
    own = next((date for date, found in dates.items() if found == milestone), None)
    is_named = any(milestone in map(_meaning, status.words.values()) for status in plan.statuses)
    test = (_has_happened(plan, milestone) or "false") if own or is_named else None
    if test and is_flag:
        plan.made[name] = _flag(test)
    elif test and (not link or plan.may_be_null(name)):
        _fill_when(plan, name, test)


def action_of(plan: Plan, column: DeclaredColumn) -> str | None:
    """For `approved_by` or `approver_id`, the stem of the verb. Not for who made the row."""
    found = _ACTOR.search(column.label)
    stem = found and (found[1] or found[4])
    if not stem or re.match("creat|updat|modifi|receiv", stem):
        return None
    is_by = column.is_named("by")
    link = plan.table.link_of(column.name)
    is_role = link and not is_plainly_named(plan.table, link, plan.nouns[link.table])
    return stem if is_by or (is_role and _trace_of(plan, stem)) else None


def _trace_of(plan: Plan, stem: str) -> DeclaredColumn | None:
    """The flag or the date that says whether it was done."""
    columns = (c for c in plan.table.columns.values() if c.is_dated or flag_values(c))
    ending = f"^(is_)?{stem}ed(_at|_on|_date|_time)?$"
    return next((column for column in columns if column.is_named(ending)), None)


def align_actors(plan: Plan) -> None:
    """Nobody is the resolver of a report that is not resolved."""
    for name, column in plan.table.columns.items():
        is_open = plan.nulls.get(name) == 0 and name not in plan.filled_when
        stem = is_open and action_of(plan, column)
        if stem and (trace := _trace_of(plan, stem)) and (test := _was_done(plan, trace)):
            _fill_when(plan, name, test)


def _was_done(plan: Plan, trace: DeclaredColumn) -> str | None:
    """It never reads a date, since a row's dates follow from its references."""
    share = plan.nulls.get(trace.name, 0)
    if values := flag_values(trace):
        is_never = plan.made.get(trace.name, Made(None)).make == repr(values[0])
        return "false" if is_never else f"{plan.value(trace)} == {values[1]!r}"
    if 0 < share < 1 and trace.name not in plan.filled_when:
        plan.filled_when[trace.name] = plan.local(f"has_{trace.label}", f"chance({1 - share})")
    return "false" if share == 1 else plan.filled_when.get(trace.name)


def flag_values(column: DeclaredColumn) -> list[object]:
    """A flag's two values, false first. For any other column, an empty list."""
    values = sorted(column.values or [], key=lambda value: str(value).lower())
    spelled = [str(value).lower() for value in values]
    return values if spelled in (["0", "1"], ["n", "y"], ["no", "yes"], ["false", "true"]) else []


def _flag(test: str) -> Made:
    constants = {"true": Made("1"), "false": Made("0")}
    return constants.get(test) or Made(f"1 if {test} else 0", "flag")


def _fill_when(plan: Plan, name: str, test: str) -> None:
    if test == "false":
        plan.nulls[name] = 1
        return
    plan.filled_when[name] = test
    if plan.nulls.get(name) == 1:
        plan.nulls[name] = 0.9
