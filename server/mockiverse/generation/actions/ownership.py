"""What people know a table's rows by, if not by name: whose they are, and when they happened."""

import re

from mockiverse.domains.schema import Column, Hop, Schema, Table
from mockiverse.generation.actions.rows import visible_hops
from mockiverse.generation.wording.phrases import is_person

# "Placed by {}" gives an owner. "Filed under {}" and "with {} as the ward" read a field out.
_OWNED = re.compile(r"(?!with )(.* )?(?P<end>(against|at|by|for|from|in|of|on|to|with) \{\})")
_SAME_STEM = 4
# A disruption "handled by" Ann is not hers, as an order "placed by" her is.
_STAFF_ROLE = re.compile(r"(?!(placed|made|held|booked|bought|owned|kept) by).* by \{\}")


def has_wording(schema: Schema) -> bool:
    return any(hop.wording.having for table in schema.tables.values() for hop in table.parents)


def owners_of(table: Table, *, has_wording: bool) -> dict[Hop, list[str]]:
    """The parents that have a name or a code, each with the words that can follow the noun."""
    owners = {}
    for hop in visible_hops(table.parents):
        target = hop.target
        if target.identity == target.key and not target.with_role("name", "code"):
            continue
        templates = [
            # "The employee at", and not "the employee employed at".
            own["end"] if own[0][:_SAME_STEM] == table.noun.text[:_SAME_STEM] else own[0]
            for own in map(_OWNED.fullmatch, hop.wording.having)
            if own
        ]
        if not templates and (takes_possessive(hop) or not has_wording):
            templates = [_plain_wording(hop)]
        if templates:
            owners[hop] = templates
    return owners


def takes_possessive(hop: Hop) -> bool:
    """Whether `Ann Lee's order` can mean only this relation, and not another role of a person."""
    table, target = hop.source, hop.target
    if is_person(table) or not (target.named_by and is_person(target) and _is_only_role(hop)):
        return False
    if any(map(_STAFF_ROLE.fullmatch, hop.wording.having)):
        return False
    further = [far for near in table.parents if near is not hop for far in near.target.parents]
    rivals = [
        other
        for other in (*table.parents, *further)
        if is_person(other.target) and other.target is not target and _is_only_role(other)
    ]
    links = [child.target for child in table.children if child.target.is_link]
    return not rivals and all(end.target is not target for link in links for end in link.parents)


def main_date(table: Table) -> Column | None:
    """The first. Nobody knows a row by when it was typed in, or a person by their birthday."""
    for column in table.with_role("date"):
        is_clerical = re.search("updat|modif|edited|^create_", column.term.slug)
        if "birth" not in column.term.slug and (column.wording.having or not is_clerical):
            return column
    return None


def _is_only_role(hop: Hop) -> bool:
    alike = [other for other in hop.source.parents if other.target is hop.target]
    return hop.term == hop.target.noun and len(alike) == 1


def _plain_wording(hop: Hop) -> str:
    if _is_only_role(hop) and not (hop.target.is_lookup or is_person(hop.source)):
        return "belonging to {}" if hop.source.named_by else "for {}"
    return f"whose {hop.term.text} is {{}}"
