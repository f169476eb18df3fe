"""Writes the expressions for dates and times, so that things end after they start."""

from datetime import date

from mockiverse.authoring.schemas import vocabulary
from mockiverse.authoring.schemas.checks import put_above
from mockiverse.authoring.schemas.model import Column
from mockiverse.authoring.schemas.plan import Made, Plan, field_of
from mockiverse.authoring.schemas.vocabulary import TODAY

_BIRTH, _CREATION, _START, _MIDDLE, _END, _BOOKKEEPING = range(6)
_STAGES = {
    "birth|birthday|birthdate|dob|born": _BIRTH,
    "updated?|modified|deleted|synced|changed|edited|last": _BOOKKEEPING,
    "created?|creation|inserted|registered|booked|signup|added": _CREATION,
    "end|ends|ended|due|to|until|return(ed)?|closed?|expir[a-z]+|deliver[a-z]+|finish[a-z]*|"
    "completed?|resolved|arriv[a-z]+|out|checkout|terminat[a-z]+|discharged?|cancell?ed|"
    "required|death|left": _END,
    "ship(ped)?|paid|approved|confirmed|sent|published|verified|processed|assigned": _MIDDLE,
    ".*": _START,
}
_SAME_DAY = "(end|ends|ended|finish[a-z]*|arriv[a-z]+)_(time|at)|arrival"
_LONG = "expir[a-z]+|terminat[a-z]+|until|death|left|valid_to"


def stage_of(column: Column) -> int:
    return next(stage for words, stage in _STAGES.items() if column.is_named(words))


def may_be_pending(column: Column) -> bool:
    is_planned = column.is_named("due|required|expir[a-z]+")
    return stage_of(column) in (_MIDDLE, _END) and not is_planned


def order_by_names(plan: Plan) -> None:
    """Puts each date after those of the stage before, unless a check says otherwise."""
    table = plan.table
    free = [c for c in table.columns.values() if not (table.link_of(c.name) or c.values)]
    for columns in ([c for c in free if c.is_dated], [c for c in free if c.kind == "time"]):
        stages = {column: stage_of(column) for column in columns if stage_of(column) != _BIRTH}
        for column, stage in stages.items():
            before = max((other for other in stages.values() if other < stage), default=None)
            for other in (other for other in stages if stages[other] == before):
                if column.name not in plan.counted:
                    put_above(column, other)


def make_date(plan: Plan, column: Column) -> Made:
    draw = "moment" if column.kind == "timestamp" else "day"
    is_birth = stage_of(column) == _BIRTH and column.name not in plan.counted
    first, last = _window(plan, column)
    anchors = [_start(plan, below) for below in column.above]
    births = [below for below in column.above if stage_of(below) == _BIRTH]
    if column.name in plan.counted and column.kind == "date" and not anchors:
        counter = plan.counted[column.name] if plan.redrawn.pop(column.name) else plan.special("n")
        is_capped = column.high < date.max.toordinal()
        if is_capped and column.low < 0:
            return Made(f"date('{last}') - days({counter} - 1)", "date")
        opening = max(min(first.toordinal(), last.toordinal() - plan.size), column.low)
        opening = column.low if is_capped else opening
        return Made(f"date('{date.fromordinal(int(opening))}') + days({counter} - 1)", "date")
    if not column.above and column.name not in plan.counted and (cause := _cause(plan, column)):
        anchors = [cause]
    if not anchors:
        end = plan.constant("today") if last == TODAY else f"'{last}'"
        make = f"{'day' if is_birth else draw}('{first}', {end})"
        make = f"midnight({make})" if is_birth and draw == "moment" else make
    elif _ends_same_day(column):
        make = f"{anchors[0]} + minutes(15 * integer(2, 16))"
    else:
        floors = [f"date({anchor})" for anchor in anchors]
        floors += [f"date('{first}')"] if births or column.low > 0 else []
        start = f"max({', '.join(floors)})" if floors[1:] else floors[0]
        span = 900 if column.is_named(_LONG) or column.name in plan.counted or births else 14
        day = f"{start} + days(integer(1, {span}))"
        if column.high < date.max.toordinal():
            day = f"min({day}, date('{date.fromordinal(int(column.high))}'))"
        make = f"midnight({day}) + minutes(integer(420, 1200))" if draw == "moment" else day
    return Made(make, "detail" if stage_of(column) == _BOOKKEEPING else "date")


def make_time(column: Column) -> Made:
    hour = min(7 + 5 * _depth(column), 19)
    return Made(f"'%02d:%02d:00' | format(integer({hour}, {hour + 4}), 15 * integer(0, 3))")


def _depth(column: Column) -> int:
    return max((_depth(below) + 1 for below in column.above), default=0)


def _ends_same_day(column: Column) -> bool:
    kinds = [each.kind for each in (column, *column.above)]
    is_unbounded = column.low < 0 and column.high > date.max.toordinal()
    is_named = column.is_named(_SAME_DAY) and not column.is_named("period|trial")
    return kinds == ["timestamp"] * 2 and is_unbounded and is_named and column.above[0].required


def _window(plan: Plan, column: Column) -> tuple[date, date]:
    """People and things come before the events that involve them."""
    if stage_of(column) == _BIRTH:
        window = date(1955, 1, 1), date(2002, 12, 31)
    elif plan.is_event or plan.is_a(vocabulary.LINES):
        window = date(2024, 1, 1), TODAY
    else:
        window = date(2020, 1, 1), date(2023, 10, 31)
    first, last = (day.toordinal() for day in window)
    if column.low >= last:
        last = int(column.low) + 500
    elif column.high <= first:
        first = int(column.high) - 500
    bounds = max(first, column.low, 1), min(last, column.high, date.max.toordinal())
    return date.fromordinal(int(bounds[0])), date.fromordinal(int(bounds[1]))


def _start(plan: Plan, column: Column) -> str:
    """Its value, or where it is null, one that is as late as those before it."""
    if not plan.may_be_null(column.name):
        return plan.value(column)
    earlier = _start(plan, column.above[0]) if column.above else f"'{_window(plan, column)[0]}'"
    return f"({plan.value(column)} or {earlier})"


def _cause(plan: Plan, column: Column) -> str | None:
    """The date of the event that this row follows from, as a payment does from an order."""
    if stage_of(column) == _BIRTH:
        return None
    order = list(plan.plans)
    for link in plan.relations.values():
        parent = plan.plans[link.table]
        is_earlier = order.index(link.table) < order.index(plan.table.name)
        if parent.is_event and is_earlier and plan.is_filled(link):
            dates = [
                each
                for each in parent.table.columns.values()
                if each.is_dated and stage_of(each) in (_CREATION, _START) and not each.values
                if not parent.may_be_null(each.name)
            ]
            if dates:
                return field_of(plan.parent(link), max(dates, key=stage_of).name)
    return None
