"""The families of questions that a dashboard answers. Each proposes queries for one table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from mockiverse.domains.schema import Column, Table
from mockiverse.queries.model import Field, Filter, Function, Measure, Query, Shape
from mockiverse.tools.dashboard.conditions import Conditions, at_most_one, compatible, crossed
from mockiverse.tools.dashboard.facets import MAX_JOINS, Facets, decides, go_together

Family = Callable[[Facets], Iterable[Query]]

_SUMMARY_COLUMNS = 8
_FUNCTIONS: dict[str, tuple[Function, ...]] = {
    "amount": ("sum", "average", "max"),
    "measure": ("average", "max", "min"),
}


def essentials(facets: Facets) -> Iterator[Query]:
    """What every table gets: its rows by name and key, and the way to and from each neighbour."""
    table = facets.table
    if table.is_link:
        yield from _link_rankings(table)
        return
    if not table.is_lookup:
        yield Query("total", table, measure=Measure())
    everything = _everything(table)
    # An id is in the whole record already.
    parents = [field for field in facets.parents if len(field.joins) == len(field.path) == 1]
    record = (*everything, *parents) if len(parents) <= MAX_JOINS else everything
    if not table.is_lookup:
        codes = [(column,) for column in table.with_role("code") if not column.sparse][:2]
        for columns in dict.fromkeys([table.identity, table.key, *codes]):
            if columns and not any(column.sparse for column in columns):
                yield Query("details", table, (Filter(Field(table, columns)),), record)
    if not table.parents or not table.identity:
        yield _list(table, ()) if table.identity else Query("list", table, (), everything)
    for field in facets.all:
        is_neighbour = len(field.path) == (2 if field.to_many else 1)
        if (not field.path and field.column.role == "id" and not table.identity) or (
            field.names_row and is_neighbour and (not field.to_many or field.path[0].target.is_link)
        ):
            yield _list(table, (Filter(field),))
    yield from _attributes(facets, parents)


def lookups(table: Table) -> Iterator[Query]:
    """A row by what it is known by, with no join."""
    if table.identity and not table.is_link:
        yield Query("details", table, (Filter(Field(table, table.identity)),), _everything(table))


def own_attributes(facets: Facets) -> Iterator[Query]:
    table = facets.table
    columns = table.with_role("measure", "amount", "category", "date", "year", "code")
    own = [Field(table, (column,)) for column in columns if (column,) != table.identity]
    return _attributes(facets, own)


def far_attributes(facets: Facets) -> Iterator[Query]:
    return _attributes(facets, [f for f in facets.single if f.joins and not f.part])


def value_lists(facets: Facets) -> Iterator[Query]:
    for column in facets.table.with_role("category"):
        yield Query("values", facets.table, outputs=(Field(facets.table, (column,)),))


def searches(facets: Facets) -> Iterator[Query]:
    table = facets.table
    if len(table.named_by) == 1 and not table.is_lookup:
        yield _list(table, (Filter(Field(table, table.named_by), "contains"),))


def above_average(facets: Facets) -> Iterator[Query]:
    for field in facets.varying if facets.table.identity else []:
        yield replace(_list(facets.table, (), field), shape="above_average", order=field)


def lists(conditions: Callable[[Facets], Iterable[Conditions]]) -> Family:
    return lambda facets: (_list(facets.table, filters) for filters in conditions(facets))


def counts(conditions: Callable[[Facets], Iterable[Conditions]]) -> Family:
    def propose(facets: Facets) -> Iterator[Query]:
        for filters in conditions(facets) if facets.countable else ():
            yield Query("total", facets.table, filters, measure=Measure())

    return propose


def aggregates(conditions: Callable[[Facets], Iterable[Conditions]]) -> Family:
    def propose(facets: Facets) -> Iterator[Query]:
        for measure, filters in crossed(_aggregates(facets), conditions(facets)):
            if measure.field and compatible(measure.field, filters):
                yield Query("total", facets.table, filters, measure=measure)

    return propose


def orderings(*shapes: Shape) -> Family:
    def propose(facets: Facets) -> Iterator[Query]:
        in_time = facets.countable and "ranking" not in shapes
        fields = facets.varying + (facets.times if in_time else [])
        orders = [(field, shape) for field in fields for shape in shapes]
        for (field, shape), filters in crossed(orders, at_most_one(facets)):
            if compatible(field, filters):
                yield replace(_list(facets.table, filters, field), shape=shape, order=field)

    return propose


def groups(facets: Facets) -> Iterator[Query]:
    months = [replace(f, part="month") for f in facets.times if f.column.role == "date"]
    return _split(facets, "groups", [*facets.classes, *months], _summaries(facets))


def group_rankings(facets: Facets) -> Iterator[Query]:
    splits = [field for field in facets.single if field.column.role != "flag"]
    return _split(facets, "group_ranking", splits, _summaries(facets))


def shares(facets: Facets) -> Iterator[Query]:
    linked = [f for f in facets.known if f.to_many and f.table.is_lookup]
    return _split(facets, "share", [*facets.classes, *linked], _additive(facets))


def differences(facets: Facets) -> Iterator[Query]:
    splits = [f for f in facets.single if len(f.columns) == 1 and f.column.role != "flag"]
    return _split(facets, "difference", splits, _summaries(facets))


def ratios(facets: Facets) -> Iterator[Query]:
    splits = [field for field in facets.classes if field.column.role != "flag"]
    return _split(facets, "ratio", splits, _additive(facets))


def _link_rankings(table: Table) -> Iterator[Query]:
    """For a link table: rank the rows of each side by how many rows of the other side they have."""
    for side, other in (table.parents, table.parents[::-1]):
        (_, key), *more = other.pairs
        if side.target.named_by and not more and key.name in other.target.columns:
            split = Field.at((side,), *side.target.named_by)
            measure = Measure("count", Field.at((other,), key))
            yield Query("group_ranking", table, measure=measure, split=split)


def _aggregates(facets: Facets) -> list[Measure]:
    """Each number's most natural aggregate, and then the others."""
    return [
        Measure(_FUNCTIONS[field.column.role][choice], field)
        for choice in range(3)
        for field in (facets.varying if choice else facets.measures)
    ]


def _summaries(facets: Facets) -> list[Measure]:
    natural = _aggregates(facets)[: len(facets.measures)]
    return [Measure(), *natural] if facets.countable else natural


def _additive(facets: Facets) -> list[Measure]:
    return [measure for measure in _summaries(facets) if measure.function in ("count", "sum")]


def _split(
    facets: Facets, shape: Shape, splits: Sequence[Field], measures: Sequence[Measure]
) -> Iterator[Query]:
    for (split, measure), filters in crossed(list(crossed(splits, measures)), at_most_one(facets)):
        if measure.field and not (
            go_together(measure.field, split) and compatible(measure.field, filters)
        ):
            continue
        # Albums can be ranked for one artist, although filtering by both album and artist is
        # pointless.
        if all(
            go_together(split, f.field)
            or (shape == "group_ranking" and decides(split, f.field) and split != f.field)
            for f in filters
        ):
            yield Query(shape, facets.table, filters, measure=measure, split=split)


def _attributes(facets: Facets, fields: Iterable[Field]) -> Iterator[Query]:
    table = facets.table
    if len(table.identity) == 1 or table.named_by:
        for field in fields:
            yield Query("attribute", table, (Filter(Field(table, table.identity)),), (field,))


def _list(table: Table, filters: Conditions, *also: Field) -> Query:
    """The matching rows, with enough of each to know it by, and what they were compared on."""
    compared = [f.field for f in filters if f.test != "equal"]
    outputs = dict.fromkeys([*_summary_fields(table), *compared, *also])
    query = Query("list", table, filters, tuple(outputs))
    if table.named_by or len(table.key) == 1:
        return query
    # A row with no name or id is identified by the rows that it refers to.
    for field in _parent_fields(table):
        wider = replace(query, outputs=(field, *query.outputs))
        is_given = any(condition.field == field for condition in filters)
        if field.columns and not is_given and wider.join_count <= MAX_JOINS:
            query = wider
    return query if query.outputs else replace(query, outputs=_everything(table))


def _everything(table: Table) -> tuple[Field, ...]:
    return tuple(Field(table, (column,)) for column in table.columns.values())


@lru_cache(maxsize=64)
def _parent_fields(table: Table) -> list[Field]:
    """The number of joins is limited, so the relations in its key come first."""
    hops = sorted(table.parents, key=lambda hop: hop.pairs[0][0] in table.key)
    return [Field.at((hop,), *hop.target.identity) for hop in reversed(hops)]


@lru_cache(maxsize=64)
def _summary_fields(table: Table) -> list[Field]:
    return [Field(table, (column,)) for column in _summary_columns(table)]


def _summary_columns(table: Table) -> list[Column]:
    linking = {ours for hop in table.parents for ours, _ in hop.pairs}
    key = [column for column in table.key if len(table.key) == 1 or column not in linking]
    if table.named_by:
        return [*key, *table.named_by]
    if not table.identity:
        # Nothing else can fetch the rest of such a row.
        return [column for column in table.columns.values() if column not in linking]
    facts = [
        *table.with_role("code"),
        *table.with_role("date", "year"),
        *table.with_role("amount", "measure"),
        *table.with_role("category", "flag"),
    ] or table.with_role("detail")
    return [
        column for column in table.columns.values() if column in (*key, *facts[:_SUMMARY_COLUMNS])
    ]
