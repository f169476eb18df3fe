"""The things that people would filter, group and order a table's rows by."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from mockiverse.domains.roles import PLACE_WORDS
from mockiverse.domains.schema import Column, Table
from mockiverse.domains.spec import Role
from mockiverse.queries.labels import label
from mockiverse.queries.model import Field, Path, Query

MAX_JOINS = 3
_MOST_OF_A_KIND = 40
_MAIN_CLASSES = PLACE_WORDS | {"status", "type", "kind", "category", "priority", "role", "currency"}


class Facets:
    """The fields by which one table's rows can be filtered, grouped and ordered."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.measures = self._own("amount", "measure")
        self.varying = [field for field in self.measures if not field.column.constant]
        self.times = self._own("date", "year")
        found: dict[str, Field] = {}
        upward = list(islice(_paths_up(table), _MOST_OF_A_KIND))
        for field in [
            *_classes(table, ()),
            *_loose_ids(table),
            *(field for path in upward for field in _reached(path)),
            *islice(_through_children(table), _MOST_OF_A_KIND),
        ]:
            # If two paths give the same label, keep the shorter one.
            if not table.stays_near or _is_near(field):
                found.setdefault(label(field).slug, field)
        self.all = list(found.values())
        """Every field that can be used in an equality filter."""
        self.known = [field for field in self.all if not _is_surrogate(field)]
        """The same fields, without ids."""
        self.single = [field for field in self.known if not field.to_many]
        """The fields with one value for each row, which can be used for grouping."""
        self.classes = [f for f in self.single if not f.names_row or f.table.is_lookup]
        """Those with few values, such as a status."""
        self.parents = [field for field in self.all if field.names_row and not field.to_many]

    @property
    def countable(self) -> bool:
        """False for measurements, such as yearly scores, which nobody would count."""
        return bool(self.table.identity or not self.measures or not self.table.parents)

    def _own(self, *roles: Role) -> list[Field]:
        return [Field(self.table, (c,)) for c in self.table.with_role(*roles)[:_MOST_OF_A_KIND]]


@lru_cache(maxsize=8192)
def go_together(first: Field, second: Field) -> bool:
    """Whether it makes sense to ask about both at once."""
    if first.sparse or second.sparse or (first.to_many and second.to_many):
        return False
    if (first.path, first.columns) == (second.path, second.columns):
        return False
    same_row = first.path == second.path
    if same_row and (_is_place(first) and _is_place(second)):
        return False
    if first.column.is_time and second.column.is_time:
        return False
    return not (decides(first, second) or decides(second, first))


def decides(first: Field, second: Field) -> bool:
    """Whether knowing one leaves only one value for the other, as an album does for its artist."""
    return first.names_row and bool(first.path) and second.path[: len(first.path)] == first.path


def is_idle(query: Query) -> bool:
    """Whether it is pointless: it counts, ranks or filters what can only be one row."""
    table = query.table
    keys = [set(table.key)] if table.key else []
    keys += [{ours for ours, _ in hop.pairs} for hop in table.parents if hop.is_one_to_one]
    fixed = [_own_columns(f.field) if f.test == "equal" else set() for f in query.filters]
    given = set[Column]().union(*fixed)
    if query.shape == "attribute" or (query.shape == "list" and all(fixed) and given in keys):
        return False
    if query.split and query.measure and query.measure.function == "count":
        given |= _own_columns(query.split)
    return any(key <= given for key in keys)


def _own_columns(field: Field) -> set[Column]:
    """The columns of the query's table whose values are fixed by one value of this field."""
    if len(field.path) == 1 and field.names_row and not field.to_many:
        return {ours for ours, _ in field.path[0].pairs}
    return set() if field.path or field.part else set(field.columns)


def _is_near(field: Field) -> bool:
    """Whether a field is closely related to its table.

    An order's customer is, and so is that customer's country. Their agent's time zone is not.
    """
    if not field.path:
        return True
    first, last = field.path[0], field.path[-1]
    if field.to_many:
        # "The people linked to a listing" must not leave open which relation is meant.
        links = [hop.target for hop in first.source.children if hop.target.is_link]
        ways = [hop.target for table in (first.source, *links) for hop in table.parents]
        return first.target.is_link and len(field.path) == 2 and ways.count(last.target) == 1
    if field.names_row and len(field.path) == 1:
        return True
    if any(hop.term != hop.target.noun for hop in field.path):
        return False
    if field.names_row:
        return len(field.path) == 2 and bool(field.table.named_by)
    # An order's date says something of its lines, which have none.
    is_its_date = field.column.is_time and not first.source.with_role("date", "year")
    return len(field.path) == 1 and (is_its_date or field.column.term.slug in _MAIN_CLASSES)


def _is_place(field: Field) -> bool:
    return field.column.term.slug.split("_")[-1] in PLACE_WORDS


def _is_surrogate(field: Field) -> bool:
    return all(column.role == "id" for column in field.columns)


def _classes(table: Table, path: Path) -> Iterator[Field]:
    for column in table.with_role("category", "flag", "year", "date")[:_MOST_OF_A_KIND]:
        field = Field(table, (column,), path)
        if column.role != "date":
            yield field
        # An invoice's year says something of its lines; a customer's does not of their invoices.
        elif not path or not table.named_by:
            yield replace(field, part="year")


def _loose_ids(table: Table) -> Iterator[Field]:
    """Ids that lead to no table, such as the order number in an export of order lines."""
    linking = {ours for hop in table.parents for ours, _ in hop.pairs}
    for column in table.with_role("id")[:_MOST_OF_A_KIND]:
        if column not in linking and (column,) != table.key and not column.sparse:
            yield Field(table, (column,))


def _paths_up(table: Table) -> Iterator[Path]:
    """Paths to parents, grandparents and beyond, by the shortest ways only."""
    paths: list[Path] = [(hop,) for hop in table.parents]
    reached = {table}
    while paths:
        yield from paths
        reached |= {path[-1].target for path in paths}
        paths = [
            (*path, hop)
            for path in paths
            if len(path) < MAX_JOINS and not path[-1].sparse and path[-1].target is not table
            for hop in path[-1].target.parents
            if not hop.sparse and hop.target not in reached
        ]


def _reached(path: Path) -> Iterator[Field]:
    target = path[-1].target
    if target.identity and not target.is_link:
        field = Field.at(path, *target.identity)
        if len(path) == 1 or not _is_surrogate(field):
            yield field
    if len(path) < MAX_JOINS and not path[-1].sparse:
        # Where a customer lives says something of their orders; where their agent lives does not.
        is_contact = len(target.named_by) > 1 and path[-1].term != target.noun
        for field in _classes(target, path):
            if not field.sparse and not (is_contact and _is_place(field)):
                yield field


def _through_children(table: Table) -> Iterator[Field]:
    """What a row has many of: the far side of a link, or what its children are like."""
    downward = [hop for hop in table.children if not hop.sparse and hop.target is not table]
    for down in sorted(downward, key=lambda hop: not hop.target.is_link):
        child = down.target
        is_detail_row = len(table.parents) > 1 and not table.named_by
        if not child.is_link and (table.is_lookup or is_detail_row):
            continue
        # Which of two relations is meant would not fit in a name.
        if sum(hop.target is table for hop in child.parents) > 1:
            continue
        if not child.named_by:
            for path in islice(_paths_up(child), _MOST_OF_A_KIND):
                tables = [hop.target for hop in path]
                only_way = not any(between.named_by for between in tables[:-1])
                usable = table not in tables and not any(hop.sparse for hop in path)
                if usable and only_way and len(path) < MAX_JOINS and tables[-1].named_by:
                    yield Field.at((down, *path), *tables[-1].named_by)
        for column in child.with_role("category")[:3]:
            if not column.sparse:
                yield Field.at((down,), column)
