"""A limit on how much of an action one request may get, with the order in which rows take it up."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mockiverse.core.names import words
from mockiverse.generation.actions.notices.attributes import Attribute
from mockiverse.generation.actions.notices.criteria import Criteria, stated
from mockiverse.generation.actions.notices.office import Office
from mockiverse.generation.actions.worded_actions import WordedAction
from mockiverse.generation.context import require
from mockiverse.tasks.records import Notice

_ENDS = {"day": ("earliest", "latest"), "number": ("lowest", "highest")}
_CENT = 0.01


class Limit(NamedTuple):
    """The notices that set a limit and change it, and the rows that it leaves out."""

    notices: list[Notice]
    left_out: list[int]
    attributes: list[Attribute]


def draw_limit(
    office: Office, criteria: Criteria, action: WordedAction, places: Sequence[int]
) -> Limit:
    """`places` are those of the rows that nothing else rules out."""
    draws, things, tool = office.draws, criteria.table.plural.text, action.tool
    given = {word for name in action.inputs.keys() - {action.subject} for word in words(name)}

    def cells(attribute: Attribute) -> list[object]:
        return [attribute.values[place] for place in places]

    def is_usable(attribute: Attribute) -> bool:
        """A reader must not take it for the new value that the request gives."""
        is_clear = given.isdisjoint(words(attribute.label)) and not attribute.is_derived
        return (
            bool(attribute.label) and is_clear and all(map(attribute.can_state, cells(attribute)))
        )

    def is_measure(attribute: Attribute) -> bool:
        is_kind = attribute.sort in ("name", "text") and len(set(cells(attribute))) > 1
        return is_kind or (attribute.is_amount and not attribute.reads)

    priority = criteria.attribute(
        lambda a: a.sort in _ENDS and is_usable(a) and len(set(cells(a))) == len(places)
    )
    is_descending = draws.chance(0.5)
    queue = sorted(places, key=lambda place: priority.values[place], reverse=is_descending)
    measure = criteria.attribute(lambda a: is_usable(a) and is_measure(a))
    if measure.is_amount:
        total = sum(measure.values[place] for place in places)
        first, last = (float(f"{total * draws.number(0.5, 0.9):.2g}") for _ in range(2))
        left_out = _over_a_total(queue, measure, last)
        was, now = stated(measure, first), stated(measure, last)
        rule = (
            f"{things} whose recorded {measure.label}, added together, comes to no more than {was}"
        )
    else:
        last = draws.integer(1, 3)
        first = last + 1 if last == 1 else last + draws.pick([0, 1])
        left_out = _over_a_count(queue, measure, int(last))
        was, now = str(first), str(last)
        rule = f"at most {was} {things} that have the same {measure.label}"
    require(0 < len(left_out) <= len(places) / 2, "the limit leaves out no row, or most of them")
    text = (
        f"In any one request, use {tool} only for {rule}. Go through the {things} that nothing "
        f"else rules out, in order of their {priority.label} on record, "
        f"{_ENDS[priority.sort][is_descending]} first. Skip each one that would break this limit, "
        "and go on to the next."
    )
    notices = [office.notice(office.first_day(), office.sender(*office.sweeps), text)]
    if first != last:
        change = f"The limit in {notices[0].number} is changed to {now}."
        notices.append(office.notice(office.last_day, notices[0].sender, change))
    return Limit(notices, left_out, [priority, measure])


def _over_a_total(queue: list[int], measure: Attribute, most: float) -> list[int]:
    total, left_out = 0.0, []
    for place in queue:
        amount = measure.values[place]
        require(amount > 0 and abs(total + amount - most) > _CENT, "a total is on the limit")
        if total + amount > most:
            left_out.append(place)
        else:
            total += amount
    return left_out


def _over_a_count(queue: list[int], measure: Attribute, most: int) -> list[int]:
    seen, left_out = Counter[str](), []
    for place in queue:
        seen[measure.values[place]] += 1
        if seen[measure.values[place]] > most:
            left_out.append(place)
    return left_out
