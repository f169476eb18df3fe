"""Chooses a domain's dashboard queries from its schema alone. This is catalogue version 1.

Names are routes, so what is chosen here for a given domain file must never change.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from operator import attrgetter

from mockiverse.core.names import TOOL_NAME_LENGTH, digest, shorten
from mockiverse.domains.schema import Schema, Table
from mockiverse.queries.model import Field, Query
from mockiverse.queries.naming import tool_name
from mockiverse.queries.sql import to_sql
from mockiverse.tools.dashboard import conditions, families
from mockiverse.tools.dashboard.facets import MAX_JOINS, Facets, is_idle

_MOST_TOOLS = 320
_MOST_IN_ALL = 1_000
_FULL_TABLES = 40
_LEADING_TABLES = 24
_PROPOSALS = 90

# Each family's weight. With the essentials, they give about the mix of APIs that people wrote.
_FAMILIES: list[tuple[families.Family, float]] = [
    (families.counts(conditions.one_condition), 6),
    (families.aggregates(conditions.one_condition), 5),
    (families.aggregates(conditions.no_condition), 1),
    (families.lists(conditions.one_condition), 5),
    (families.group_rankings, 7),
    (families.orderings("ranking"), 8.5),
    (families.orderings("highest", "lowest"), 5),
    (families.shares, 10),
    (families.groups, 3.5),
    (families.lists(conditions.two_conditions), 5),
    (families.counts(conditions.two_conditions), 3),
    (families.aggregates(conditions.two_conditions), 2),
    (families.lists(conditions.bounds), 3),
    (families.counts(conditions.bounds), 2),
    (families.lists(conditions.periods), 2),
    (families.counts(conditions.periods), 1.5),
    (families.aggregates(conditions.periods), 1.5),
    (families.lists(conditions.three_conditions), 4),
    (families.counts(conditions.three_conditions), 2),
    (families.differences, 3),
    (families.ratios, 2),
    (families.own_attributes, 3.5),
    (families.far_attributes, 1.5),
    (families.above_average, 1),
    (families.searches, 1),
    (families.value_lists, 0.7),
]
_JOIN_MIX = (0.26, 0.47, 0.19, 0.08)


@dataclass(eq=False, slots=True)
class _Proposal:
    query: Query
    joins: int
    parts: Sequence[int]
    """Ids for the table and fields that it uses. Those that its family has used raise its cost."""
    oddness: float


def choose_queries(
    schema: Schema, reserved: Collection[str], size: int | None = None
) -> dict[str, Query]:
    """Queries by tool name, the most useful first. No name is one of `reserved`."""
    tables = sorted(schema.tables.values(), key=_richness, reverse=True)
    outlying: list[Table] = []
    if len(tables) > _FULL_TABLES:
        # In so large a schema, the tables that matter are those that others refer to.
        tables.sort(key=lambda table: _richness(table) + len(table.children), reverse=True)
        tables, outlying = tables[:_FULL_TABLES], tables[_FULL_TABLES:]
    facets = [Facets(table) for table in tables]
    choice = _Choice(reserved)
    for table in facets:
        for query in families.essentials(table):
            choice.insist(query)

    if size is None:
        richness = sum(map(_richness, tables))
        size = round(min(9 * richness + 30, 32 * math.sqrt(richness), _MOST_TOOLS))
        # However many tables there are, leave room for more than their essentials.
        size = max(size, len(choice.queries) + size // 2)
    leading = [table for table in facets if not table.table.is_link][:_LEADING_TABLES]
    numbers: dict[object, int] = defaultdict(count().__next__)
    pools = [list(_proposals(family, leading, numbers)) for family, _ in _FAMILIES]
    taken = [0] * len(pools)
    while len(choice.queries) < size and any(pools):
        open_families = [index for index, pool in enumerate(pools) if pool]
        turn = min(open_families, key=lambda index: (taken[index] + 0.5) / _FAMILIES[index][1])
        for best in sorted(pools[turn], key=choice.cost):
            pools[turn].remove(best)
            name = tool_name(best.query)
            # Skip a query whose name is too long, since the question is probably too complex.
            if len(name) <= TOOL_NAME_LENGTH and choice.add(name, best):
                taken[turn] += 1
                break
    for other in outlying[: max(_MOST_IN_ALL - len(choice.queries), 0)]:
        for query in families.lookups(other):
            choice.insist(query)
    return choice.queries


class _Choice:
    def __init__(self, reserved: Collection[str]) -> None:
        self.queries: dict[str, Query] = {}
        self._names = {name.lower() for name in reserved}
        self._statements: set[str] = set()
        self._uses: dict[int, int] = defaultdict(int)
        self._joins = [0] * len(_JOIN_MIX)
        self._tables: dict[Table, float] = {}

    def insist(self, query: Query) -> None:
        """Add a required query, shortening or hashing its name if that is too long or is taken."""
        name, plural = tool_name(query), query.table.plural.slug
        if len(name) > TOOL_NAME_LENGTH and plural.count("_") > 1:
            name = name.replace(plural, plural.split("_", 1)[1], 1)
        if len(name) > TOOL_NAME_LENGTH and query.shape == "details":
            name = f"get_{query.table.noun.slug}"
        needs_hash = len(name) > TOOL_NAME_LENGTH or name in self._names
        if needs_hash and query.table.stays_near and query.shape != "details":
            return
        name = shorten(name)
        if name in self._names:
            name = shorten(f"{name}_{digest(to_sql(query), 4)}")
        self.add(name, _Proposal(query, _joins(query, query.join_count), (), 0))

    def add(self, name: str, proposal: _Proposal) -> bool:
        if name in self._names:
            return False
        query, statement = proposal.query, to_sql(proposal.query)
        if statement in self._statements:
            return False
        self.queries[name] = query
        self._names.add(name)
        self._statements.add(statement)
        for part in proposal.parts:
            self._uses[part] += 1
        self._joins[proposal.joins] += 1
        self._tables[query.table] = self._tables.get(query.table, 0) + 1 / _richness(query.table)
        return True

    def cost(self, proposal: _Proposal) -> float:
        """Lower for plain questions, and for tables, fields and join counts that have few tools."""
        surplus = self._joins[proposal.joins] / (len(self.queries) or 1) - _JOIN_MIX[proposal.joins]
        wear = sum(map(self._uses.__getitem__, proposal.parts))
        table = self._tables.get(proposal.query.table, 0)
        return proposal.oddness + 9 * surplus + 0.3 * wear + 0.3 * table


def _proposals(
    family: families.Family, tables: list[Facets], numbers: Mapping[object, int]
) -> Iterator[_Proposal]:
    for facets in tables:
        for query in islice(family(facets), _PROPOSALS):
            if (join_count := query.join_count) <= MAX_JOINS and not is_idle(query):
                shown = set(query.outputs) - {query.order}
                parts = [numbers[family, f.path, f.columns] for f in query.fields if f not in shown]
                parts.append(numbers[family, query.table])
                yield _Proposal(query, _joins(query, join_count), parts, _oddness(query))


def _joins(query: Query, join_count: int) -> int:
    """The number of JOINs in its SQL. A to-many field uses a subquery, which saves one."""
    return min(join_count - any(map(attrgetter("to_many"), query.fields)), MAX_JOINS)


def _oddness(query: Query) -> float:
    """A penalty for how unlikely a person is to ask this query."""
    fields = [condition.field for condition in query.filters]
    fields += [query.split] if query.split else []
    oddness = sum(map(_oddness_of_field, fields))
    oddness += len(query.filters) * (0.1 if query.order or query.shape == "share" else 0.5)
    # One customer's rows are few enough without a second condition.
    if len(fields) > 1 and any(field.names_row and not field.table.is_lookup for field in fields):
        oddness += 0.5
    if query.measure and query.measure.function in ("max", "min"):
        oddness += 0.4
    return oddness


@lru_cache(maxsize=1_024)
def _oddness_of_field(field: Field) -> float:
    if field.column.role == "id":
        return 1
    if field.to_many:
        return 0.5 if field.path[0].target.is_link else 1.3
    is_borrowed = bool(field.path) and not field.names_row
    is_local = field.column.term.slug.endswith(("city", "state", "district"))
    is_minor = is_local or field.part == "year" or field.column.role == "flag"
    return 0.7 * is_borrowed + 0.4 * is_minor + 0.25 * max(len(field.path) - 1, 0)


def _richness(table: Table) -> float:
    facts = table.with_role("category", "flag", "measure", "amount", "year", "date")
    return max(len(facts) + len(table.parents) + bool(table.with_role("amount")), 0.25)
