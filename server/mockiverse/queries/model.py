"""A typed question about a domain. Dashboard tools and generated tasks get their SQL from one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mockiverse.domains.schema import Column, Hop, Table

Path = tuple[Hop, ...]

Shape = Literal[
    "details",  # every column of the matching rows
    "attribute",  # one fact about them
    "list",
    "values",  # the distinct values of the outputs
    "above_average",  # the rows whose `order` field is above its mean
    "ranking",  # the first rows by `order`
    "highest",  # every row that ties for the top of `order`
    "lowest",
    "total",  # the measure over all matching rows
    "groups",  # the measure for each value of `split`
    "group_ranking",
    "share",  # the percentage of the measure that one value of `split` has
    "difference",  # the measure for two values of `split`, and one less the other
    "ratio",
    # Only chain tasks use the rest, so these have no tool name or description.
    "reverse_ranking",  # the first rows by `order`, lowest first
    "position",  # the rank, by `order`, of the row that has the measure's max or min
    "non_matching",  # the rows for which the filters are false
]
Test = Literal[
    "equal",
    "contains",
    "above",
    "below",
    "between",
    # Only chain tasks use the rest.
    "not_equal",
    "either",  # equal to one of two values
    "at_least",
    "at_most",
    "starts",
    "like",
]
# Only chain tasks use `range` (max minus min) and `deviation` (population standard deviation).
Function = Literal["count", "sum", "average", "max", "min", "range", "deviation"]
Part = Literal["year", "month", "month_of_year", "magnitude"]


@dataclass(frozen=True)
class Field:
    """Something about a row of the query's table, found by following `path` to `table`."""

    table: Table
    columns: tuple[Column, ...]
    path: Path = ()
    part: Part | None = None
    """The part of a date, or a number without its sign. A `month` includes its year."""

    @classmethod
    def at(cls, path: Path, *columns: Column) -> "Field":
        return cls(path[-1].target, columns, path)

    @cached_property
    def column(self) -> Column:
        return self.columns[0]

    @cached_property
    def names_row(self) -> bool:
        """Whether it identifies a row of `table`, as a first and a last name do for a person."""
        return self.columns in (self.table.identity, self.table.key) and self.part is None

    @cached_property
    def to_many(self) -> bool:
        return any(hop.to_many for hop in self.path)

    @cached_property
    def sparse(self) -> bool:
        return any(part.sparse for part in self.path) or any(c.sparse for c in self.columns)

    @cached_property
    def joins(self) -> Path:
        """The hops to join. The last is skipped if its foreign key already has the values."""
        if self.path and not self.path[-1].to_many:
            targets = tuple(theirs for _, theirs in self.path[-1].pairs)
            if targets == self.columns:
                return self.path[:-1]
        return self.path

    @cached_property
    def joined_paths(self) -> frozenset[Path]:
        """The path to each table that it joins."""
        return frozenset(self.joins[: n + 1] for n in range(len(self.joins)))

    @cached_property
    def _hash(self) -> int:
        return hash((self.table, self.columns, self.path, self.part))

    def __hash__(self) -> int:
        return self._hash  # choosing a domain's tools hashes a field very often


@dataclass(frozen=True)
class Filter:
    """A condition on a field. The values to compare with are parameters."""

    field: Field
    test: Test = "equal"


@dataclass(frozen=True)
class Measure:
    """An aggregate over the matching rows."""

    function: Function = "count"
    field: Field | None = None
    """What is added up. For a count, the rows to count once each, if not the table's own."""


@dataclass(frozen=True)
class Query:
    """What to select from one table and the tables related to it."""

    shape: Shape
    table: Table
    filters: tuple[Filter, ...] = ()
    outputs: tuple[Field, ...] = ()
    measure: Measure | None = None
    split: Field | None = None
    order: Field | None = None

    @property
    def fields(self) -> list[Field]:
        measured = self.measure.field if self.measure else None
        others = [field for field in (self.split, self.order, measured) if field]
        return [*(condition.field for condition in self.filters), *others, *self.outputs]

    @property
    def join_count(self) -> int:
        return len({path for field in self.fields for path in field.joined_paths})

    @property
    def is_ranking(self) -> bool:
        return self.shape in ("ranking", "reverse_ranking", "group_ranking")

    @property
    def returns_one_row(self) -> bool:
        return self.shape in ("total", "share", "difference", "ratio", "position")
