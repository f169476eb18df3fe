"""How often a task starts from each table. Tables with many relations come up most.

So do tables with many dates, under `reach: near`. The first ten tables outweigh the rest by five to
one or more.
"""

from collections.abc import Mapping, Sequence

from mockiverse.core.errors import InputError
from mockiverse.core.names import hint
from mockiverse.core.values import show
from mockiverse.domains.schema import Schema, Table

_MAIN_TABLES = 10
_MOST_FOR_THE_REST = 0.2
"""The other tables' weight together, as a share of the main tables'."""


def table_weights(schema: Schema, chosen: Sequence[str] = ()) -> dict[Table, float]:
    """With `chosen` names, those tables alone, equally."""
    if chosen:
        return {table: float(_is_among(table, chosen)) for table in schema.tables.values()}
    weights = {table: _centrality(table) for table in schema.tables.values()}
    ranked = sorted(weights, key=lambda table: -weights[table])
    main = sum(weights[table] for table in ranked[:_MAIN_TABLES])
    rest = sum(weights[table] for table in ranked[_MAIN_TABLES:])
    for table in ranked[_MAIN_TABLES:]:
        weights[table] *= min(1, _MOST_FOR_THE_REST * main / rest)
    return weights


def peripheral_tables(schema: Schema) -> set[Table]:
    """The minor tables of a large application schema, which no hop should lead to."""
    ranked = sorted(schema.tables.values(), key=_centrality, reverse=True)
    return {table for table in ranked[_MAIN_TABLES + 5 :] if table.stays_near}


def domains_with(names: Sequence[str], schemas: Mapping[str, Schema]) -> list[str]:
    """The domains that have any of these tables. Each table must be in one of them."""
    tables = [(domain, t) for domain, schema in schemas.items() for t in schema.tables.values()]
    for name in names:
        if not any(_is_among(table, [name]) for _, table in tables):
            advice = hint(name, dict.fromkeys(table.name for _, table in tables), "tables")
            raise InputError(f"--table: there is no visible table {show(name)}. {advice}")
    return list(dict.fromkeys(domain for domain, table in tables if _is_among(table, names)))


def _is_among(table: Table, names: Sequence[str]) -> bool:
    return table.name.casefold() in map(str.casefold, names)


def _centrality(table: Table) -> float:
    """Higher for a table that others refer to, and highest if it also refers to others.

    So an order outweighs both its lines and a list of currencies.
    """
    if table.is_lookup or table.is_link:
        return 1
    children, parents = ({hop.target for hop in hops} for hops in (table.children, table.parents))
    # An application's settings have many relations too, but no event dates.
    dates = len(table.with_role("date")) if table.stays_near else 0
    return float(((1 + len(children)) * (1 + len(parents)) * (1 + dates)) ** 0.5)
