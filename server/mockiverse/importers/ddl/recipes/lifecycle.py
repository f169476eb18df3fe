"""Makes a row's status, dates and flags tell one story: only a closed ticket has a closing date."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mockiverse.core.names import slug, words
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lists import fitting, listed_values
from mockiverse.importers.ddl.recipes.plan import Made, Plan, Status, field_of

NEW, BEGUN, PAID, SHIPPED, DONE, CLOSED, STOPPED = range(7)
# The step, and how the words start that name each milestone. The first is the status's usual word.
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
# How far a row had got when it was stopped, if it had begun.
_REACHED = dict.fromkeys(("terminated", "expired", "suspended", "archived", "inactive"), BEGUN)
_REACHED |= {"refunded": PAID, "revoked": BEGUN, "disabled": BEGUN}
_SOFT_DELETES = ("deleted", "archived")
_NOT_YET = {"not", "pending", "awaiting", "waiting", "needs", "ready", "partially", "partial"}
_FILLERS = {"at", "on", "date", "time", "datetime", "timestamp", "ts", "when", "is", "has", "was"}
_LIVE = "(is_?)?(active|open|enabled|current)"
_UNRELEASED = ("draft", "scheduled")
_SEQUELS = "refund|return|credit note|payment|receipt|shipment|delivery|payout"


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
    parts = [word for word in date_words(column) if word not in _FILLERS]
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
    happenings = [m for m in dates.values() if m.word not in _SOFT_DELETES]
    columns = sorted(table.columns.values(), key=lambda column: len(column.label))
    for column in (c for c in columns if c.is_named("(status|state|stage)(_id|_code)?$")):
        plan.statuses += filter(None, [_status(plan, column, [] if plan.statuses else happenings)])
    for column in (c for c in columns if c.is_named("status$") and plan.statuses):
        _echo(plan, column, plan.statuses[0])
    if happenings and not plan.statuses:
        weights = {word: _weight(word) for word in _story(happenings)}
        stage = plan.local("stage", f"pick({weights!r})")
        plan.statuses.append(Status(stage, {word: word for word in weights}))
    for column, milestone in dates.items():
        if test := _has_happened(plan, milestone):
            plan.filled_when[column.name] = test
            plan.nulls[column.name] = 0.9 if milestone.step == STOPPED else 0.2
    for column in table.columns.values():
        _follow(plan, column, dates)
    for column in (column for column in table.columns.values() if column.is_dated):
        _accompany(plan, column)


def followable(child: Plan, parent: Plan) -> str | None:
    """The parent's `let` for rows that can have this child: a failed payment has no refund."""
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


def _story(happenings: list[Milestone]) -> list[str]:
    """The statuses that a table's own dates imply."""
    ordered = sorted(happenings, key=lambda milestone: milestone.step)
    first = (
        "active" if ordered[0].step == STOPPED else "open" if ordered[0].step >= DONE else "pending"
    )
    return list(dict.fromkeys([first, *(milestone.word for milestone in ordered)]))


def _weight(word: str) -> int:
    return {STOPPED: 1, NEW: 3}.get(_meaning(word).step, 8)


def _status(plan: Plan, column: DeclaredColumn, happenings: list[Milestone]) -> Status | None:
    name, link = column.name, plan.table.link_of(column.name)
    if link:
        listed = plan.plans[link.table].listed
        if not (listed and plan.is_earlier(link) and plan.is_filled(link)):
            return None
        field, values = next(iter(listed.items()))
        return Status(field_of(plan.parent(link), field), {value: str(value) for value in values})
    is_place = column.is_named("state") and any(
        other.is_named("city|country|zip|zipcode|postal") for other in plan.table.columns.values()
    )
    if name in plan.listed or plan.is_a("status|state") or plan.nulls.get(name):
        return None
    if not column.values and plan.is_free(column) and not (is_place or column.matches):
        column.values = _usual_statuses(plan, column, happenings) or None
    if not column.values:
        return None
    if column.kind == "text":
        is_known = any(_meaning(value).step for value in column.values)
        return Status(plan.value(column), {v: v for v in column.values}) if is_known else None
    if not happenings:
        return None
    # What each number means is not declared, but each always goes with the same dates.
    story = _story(happenings)
    meanings = {value: story[min(i, len(story) - 1)] for i, value in enumerate(column.values)}
    return Status(plan.value(column), meanings)


def _echo(plan: Plan, column: DeclaredColumn, main: Status) -> None:
    """A second status that has the words of the main one agrees with it."""
    common = [value for value in column.values or [] if value in main.words]
    is_second = plan.value(column) != main.value and column.kind == "text"
    if is_second and len(common) > 1 and plan.is_free(column):
        other = f"pick({column.values!r})"
        plan.made[column.name] = Made(
            f"{main.value} if {main.value} in {common!r} else {other}", "category"
        )


def _usual_statuses(
    plan: Plan, column: DeclaredColumn, happenings: list[Milestone]
) -> list[object]:
    default = column.default
    is_request = any(c.is_named("url|request|response|http") for c in plan.table.columns.values())
    if column.kind == "integer" and is_request and column.is_named("http|response|status_code"):
        return [200] if column.low <= 200 <= column.high else []
    if column.kind == "integer":
        first = int(default) if default and default.isdecimal() else int(max(column.low, 0))
        last = first + (len(_story(happenings)) if happenings else 3)
        return [value for value in range(first, last) if column.low <= value <= column.high]
    if column.kind != "text" or column.letter_case == "upper" or column.is_named("code|id"):
        return []
    usual = listed_values(plan, column) or []
    story = _story(happenings) if happenings else []
    values = [*usual, *story[1:]] if usual else story or ["active", "pending", "inactive"]
    is_own = set(column.label.split("_")[:-1]) <= {"current", *plan.noun.split()}
    if not (usual or happenings or is_own) or (default and default.lower() not in values):
        # The application's own words are not known, so add to its default only what dates imply.
        values = story[1:]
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
        is_soft = milestone.word in _SOFT_DELETES
        return plan.local(f"was_{milestone.word}", "chance(0.05)") if is_soft else None
    meanings = [[_meaning(word) for word in status.words.values()] for status in plan.statuses]
    place = next((i for i, found in enumerate(meanings) if milestone in found), 0)
    status, known = plan.statuses[place], meanings[place]
    if milestone.step == STOPPED:
        if milestone in known:
            return status_in(status, lambda m: m == milestone)
        if milestone.word in _SOFT_DELETES:
            is_over = status_in(status, lambda m: m.step >= DONE)
            return plan.local(f"was_{milestone.word}", f"{is_over} and chance(0.2)")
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
    # Where no status is called closed, a resolved row is as closed as any gets.
    highest = max(_step(m) for m in known)
    step = highest if PAID <= highest < milestone.step else milestone.step
    ends = milestone.word in ("closed", "finished", "ended")
    return status_in(status, lambda m: _step(m) >= step or (ends and m.step == STOPPED))


def _step(milestone: Milestone) -> int:
    return _REACHED.get(milestone.word, NEW) if milestone.step == STOPPED else milestone.step


def _accompany(plan: Plan, date: DeclaredColumn) -> None:
    """Whatever it means, the status `pinned`, `is_pinned` and `pinned_by` go with `pinned_at`."""
    table, stem = plan.table, "_".join(word for word in date_words(date) if word not in _FILLERS)
    if not stem or table.is_in_case(date.name) or table.link_of(date.name):
        return
    for status in (c for c in table.columns.values() if c.is_named("^(status|state)$")):
        if stem in (status.values or []) and not (date.required or date.name in plan.filled_when):
            plan.filled_when[date.name] = f"{plan.value(status)} == {stem!r}"
    for name, column in table.columns.items():
        is_flag = set(column.values or []) == {0, 1} and plan.is_free(column)
        is_flag &= bool(re.fullmatch(f"(is_?|has_)?{stem}", column.label))
        is_detail = name in plan.nulls and name not in plan.filled_when and not date.required
        if not (is_flag or (is_detail and re.fullmatch(f"{stem}_(by|reason)(_.+)?", column.label))):
            continue
        if not (date.required or date.name in plan.filled_when or date.name in plan.listed):
            share = plan.nulls.setdefault(date.name, 0.5)
            plan.filled_when[date.name] = plan.local(
                f"was_{slug(stem)}", f"chance({1 - share:.2g})"
            )
        test = plan.filled_when.get(date.name, "true")
        if is_flag:
            plan.made[name] = Made(f"1 if {test} else 0", "flag")
        else:
            plan.filled_when[name] = test


def _follow(plan: Plan, column: DeclaredColumn, dates: dict[DeclaredColumn, Milestone]) -> None:
    """`is_closed`, `closed_by` and `close_reason` go with `closed_at`, or else with the status."""
    name, link = column.name, plan.table.link_of(column.name)
    is_flag = set(column.values or []) == {0, 1} and plan.is_free(column)
    is_detail = (
        column.is_named("^[a-z]+_(by|reason|message)(_[a-z]+)?_?(id)?$") and not column.required
    )
    if is_flag and re.fullmatch(_LIVE, column.label):
        ends = [plan.value(c) for c, milestone in dates.items() if milestone.word in _SOFT_DELETES]
        last = DONE if column.is_named("(is)?open") else STOPPED
        over = [status_in(status, lambda m: m.step >= last) for status in plan.statuses[:1]]
        if tests := [test for test in [*ends, *over] if test != "false"]:
            plan.made[name] = Made(f"0 if {' or '.join(tests)} else 1", "flag")
        return
    milestone = (
        milestone_of(plan, column) if is_flag else _milestone(column.label) if is_detail else None
    )
    if milestone is None or plan.table.is_in_case(name) or name in plan.listed:
        return
    own = next((date for date, found in dates.items() if found == milestone), None)
    is_named = any(milestone in map(_meaning, status.words.values()) for status in plan.statuses)
    test = _has_happened(plan, milestone) if own or is_named else None
    if test and is_flag:
        plan.made[name] = Made(f"1 if {test} else 0", "flag")
    elif test and (not link or plan.may_be_null(name)):
        plan.filled_when[name] = test
