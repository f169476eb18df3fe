"""Finds the rows that an action's checks read for one call, and so the facts that decide it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import Grounds, Intent, Lookup
from mockiverse.generation.actions.rows import Row, children_of, visible_hops
from mockiverse.generation.actions.rules import Reads
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.context import RejectedDraftError
from mockiverse.tools.actions.parameters import Input

_MOST_HOPS = 2
_MOST_CHILDREN = 60


def lookups_for(context: ActionContext, intent: Intent, ruling: Ruling) -> list[Lookup]:
    """What a careful agent reads before the call: what the policy does, or why it is refused."""
    if (rules := context.rules.get(intent.tool)) is None:
        return []
    reads: Reads = frozenset().union(
        *(rules.reasons(ruling) if ruling.failed else rules.rule_reads)
    )
    rows, tables = _rows_around(context, intent, reads), {table for table, _ in reads}
    lookups = [context.rows.lookup_of(row) for row in rows if row.table.name in tables]
    for row in rows:
        for hop in visible_hops(row.table.children):
            is_linked = (hop.target.name, hop.pairs[0][1].name) in reads
            children = children_of(row, hop)
            if is_linked and len(context.rows.found_by(children, _MOST_CHILDREN)) <= _MOST_CHILDREN:
                is_known = any(other.table is hop.target for other in rows)
                lookups += [] if is_known else [children]
    return [lookup for lookup in lookups if lookup.equal]


def grounds_for(context: ActionContext, ruled_out: Sequence[tuple[Intent, Ruling]]) -> Grounds:
    """Any one of the reasons will do.

    A fact that is worked out from many rows, or that is an empty cell, has no one value that a run
    must have seen. Then any look at the rows that the call is about counts.
    """
    subject, facts, is_derived = list[Any](), list[Any](), False
    for intent, ruling in ruled_out:
        rules = context.rules[intent.tool]
        for reads in filter(None, rules.reasons(ruling)):
            rows = _rows_around(context, intent, reads)
            cells = _cells(rows, reads)
            subject += [handle for row in rows for handle in row.handles]
            tables = {row.table.name for row in rows}
            is_derived |= not cells or None in cells or any(t not in tables for t, _ in reads)
            # A status tells as well as a date does that an order has gone.
            facts += cells + (_cells(rows, None) if ruling.failed else [])
    return Grounds(subject, [] if is_derived else facts)


def _cells(rows: Sequence[Row], reads: Reads | None) -> list[Any]:
    """Those that are read, but for ids and names. With no `reads`, the rows' statuses."""
    return [
        row[name]
        for row in rows
        for name, column in row.table.columns.items()
        if column.role != "id" and column not in (*row.table.key, *row.table.identity)
        if ((row.table.name, name) in reads if reads else column.term.slug.endswith("status"))
    ]


def _rows_around(context: ActionContext, intent: Intent, reads: Reads) -> list[Row]:
    """Those that the arguments refer to, and their parents that the checks read."""
    inputs = context.rules[intent.tool].action.inputs
    rows = found = list(_referred_to(context, inputs, intent.arguments))
    for _ in range(_MOST_HOPS):
        parents = (
            context.rows.parent(row, hop)
            for row in found
            for hop in visible_hops(row.table.parents)
            if (row.table.name, hop.pairs[0][0].name) in reads
        )
        found = [parent for parent in parents if parent and parent not in rows]
        rows = rows + found
    return rows


def _referred_to(
    context: ActionContext, inputs: Mapping[str, Input], arguments: Any
) -> Iterator[Row]:
    for name, given in inputs.items():
        value = arguments.get(name) if isinstance(arguments, dict) else None
        if given.target and value is not None:
            with suppress(RejectedDraftError):  # a row that an earlier call added
                yield context.rows.one(*given.target, value)
        yield from _referred_to(context, given.properties, value)
        for item in value if given.items and isinstance(value, list) else ():
            yield from _referred_to(context, {name: given.items or given}, {name: item})
