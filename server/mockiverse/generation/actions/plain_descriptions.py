"""Descriptions for a domain that writes none: by whose a row is, and when it happened."""

import re
from collections.abc import Collection, Iterator

from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.descriptions import Description, Slot
from mockiverse.generation.actions.rows import visible_hops
from mockiverse.generation.wording.phrases import is_person

_STATUS = re.compile(r"(^|_)(status|stage)$")


def plain_descriptions(table: Table) -> Iterator[Description]:
    """Only of events and of parts of another row. People call any other row by its name."""
    date, noun = _main_date(table), table.noun.text
    if table.named_by or is_person(table) or (table.with_role("code") and not date):
        return
    owners = _owners(table)
    closest = [*filter(_takes_possessive, owners)] or [*filter(_is_container, owners)] or owners
    for hop in closest:
        before, after = _around_noun(hop, "the ")
        yield Description([*before, noun, *after])
        if date:
            yield Description([*before, Slot(date, "latest"), f" {noun}", *after])
            if after:
                yield Description([*before, noun, *after, " dated ", Slot(date)])
            else:
                yield Description([*before, f"{noun} of ", Slot(date)])


def plain_groups(table: Table, required: Collection[str]) -> Iterator[Description]:
    """`required` are the columns that say whether the action is possible. A status among them
    keeps the rows that are over and done with out of the group.
    """
    date = None if table.named_by or is_person(table) else _main_date(table)
    states = [c for c in table.with_role("category") if _STATUS.search(c.term.slug)]
    state = next((column for column in states if column.name in required), None)
    ending: list[str | Slot] = [f" with the {state.term.text} ", Slot(state)] if state else []
    for hop in _owners(table):
        before, after = _around_noun(hop, "every ")
        noun = table.noun.text if after else table.plural.text
        before = before if after else ["each of ", *before]
        yield Description([*before, noun, *after, *ending])
        if date:
            yield Description([*before, Slot(date, "month"), f" {noun}", *after, *ending])


def plain_thresholds(table: Table) -> dict[str, str]:
    return {
        column.name: f"any {table.plural.text} whose {column.term.text} is over {{}} {column.unit}"
        for column in table.with_role("measure", "amount")
        if re.fullmatch("[A-Z]{3}", column.unit or "")
    }


def _owners(table: Table) -> list[Hop]:
    """The relations to parents that have a name or a code."""
    return [
        hop
        for hop in visible_hops(table.parents)
        if hop.target.identity != hop.target.key or hop.target.with_role("name", "code")
    ]


def _around_noun(hop: Hop, determiner: str) -> tuple[list[str | Slot], list[str | Slot]]:
    if _takes_possessive(hop):
        return [Slot.of_parent(hop, "bare"), "'s "], []
    if _is_container(hop):
        link = " belonging to " if hop.source.named_by else " for "
        return [determiner], [link, Slot.of_parent(hop)]
    return [determiner], [f" whose {hop.term.text} is ", Slot.of_parent(hop, "bare")]


def _takes_possessive(hop: Hop) -> bool:
    """Whether `Ann Lee's order` can mean only this relation, and not another role of a person."""
    table, target = hop.source, hop.target
    if is_person(table) or not (target.named_by and is_person(target) and _is_only_role(hop)):
        return False
    further = [far for near in table.parents if near is not hop for far in near.target.parents]
    rivals = [
        other
        for other in (*table.parents, *further)
        if is_person(other.target) and other.target is not target and _is_only_role(other)
    ]
    links = [child.target for child in table.children if child.target.is_link]
    return not rivals and all(end.target is not target for link in links for end in link.parents)


def _is_container(hop: Hop) -> bool:
    return _is_only_role(hop) and not (hop.target.is_lookup or is_person(hop.source))


def _is_only_role(hop: Hop) -> bool:
    alike = [other for other in hop.source.parents if other.target is hop.target]
    return hop.term == hop.target.noun and len(alike) == 1


def _main_date(table: Table) -> Column | None:
    """The first. Nobody knows a row by when it was typed in, or a person by their birthday."""
    is_clerical = re.compile("birth|updat|modif|edited|^create_").search
    return next((c for c in table.with_role("date") if not is_clerical(c.term.slug)), None)
