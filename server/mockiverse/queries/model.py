"""A typed question about a domain. A tool's SQL, name and description all come from one."""

from dataclasses import dataclass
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
]
Test = Literal["equal", "contains", "above", "below", "between"]
Function = Literal["count", "sum", "average", "max", "min"]


@dataclass(frozen=True)
class Field:
    """Something about a row of the query's table, found by following `path` to `table`."""

    table: Table
    columns: tuple[Column, ...]
    path: Path = ()
    part: Literal["year", "month"] | None = None
    """The part of a date."""

    @classmethod
    def at(cls, path: Path, *columns: Column) -> "Field":
        return cls(path[-1].target, columns, path)

    @property
    def column(self) -> Column:
        return self.columns[0]

    @property
    def names_row(self) -> bool:
        """Whether it stands for a row of `table`, as a first and a last name do for a person."""
        return self.columns in (self.table.identity, self.table.key) and self.part is None

    @property
    def to_many(self) -> bool:
        return any(hop.to_many for hop in self.path)

    @property
    def sparse(self) -> bool:
        return any(part.sparse for part in self.path) or any(c.sparse for c in self.columns)

    @property
    def joins(self) -> Path:
        """The path, less a last hop that only leads to the values that it starts from."""
        if self.path and not self.path[-1].to_many:
            targets = tuple(theirs for _, theirs in self.path[-1].pairs)
            if targets == self.columns:
                return self.path[:-1]
        return self.path


@dataclass(frozen=True)
class Filter:
    field: Field
    test: Test = "equal"


@dataclass(frozen=True)
class Measure:
    function: Function = "count"
    field: Field | None = None
    """What is added up. For a count, the rows to count once each, if not the table's own."""


@dataclass(frozen=True)
class Query:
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
        paths = {f.joins[: n + 1] for f in self.fields for n in range(len(f.joins))}
        return len(paths)

    @property
    def is_ranking(self) -> bool:
        return self.shape in ("ranking", "group_ranking")

    @property
    def returns_one_row(self) -> bool:
        return self.shape in ("total", "share", "difference", "ratio")
