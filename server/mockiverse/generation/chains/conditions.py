"""The conditions of a chain task, each with its wording and its filter call."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from mockiverse.core.sqlite import quote
from mockiverse.domains.schema import Table
from mockiverse.generation.context import GenerationContext, literal, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.values import marked
from mockiverse.queries.inputs import inputs_of
from mockiverse.queries.model import Field, Filter, Part, Query, Test
from mockiverse.queries.sql import only_columns, result_columns, to_sql, with_arguments
from mockiverse.tools.dashboard.facets import Facets, go_together
from mockiverse.tools.dashboard.samples import round_past

_BOUNDS: tuple[Test, ...] = ("above", "below", "at_least", "at_most")
_TOOL_CONDITIONS: dict[Test, str] = {
    "equal": "equal_to",
    "not_equal": "not_equal_to",
    "above": "greater_than",
    "below": "less_than",
    "at_least": "greater_than_equal_to",
    "at_most": "less_than_equal_to",
    "contains": "contains",
    "starts": "equal_to",  # after a substring transform
    "like": "like",
}
_TRANSFORMS: dict[Part | None, tuple[str, ...]] = {
    "year": ("datetime", "%Y"),
    "month_of_year": ("datetime", "%m"),
    "magnitude": ("abs",),
}


@dataclass(frozen=True)
class Condition:
    """A filter of the query model, with its value and its wording."""

    field: Field
    test: Test
    value: Any
    words: str

    @property
    def filter(self) -> Filter:
        return Filter(self.field, self.test)

    @property
    def tool_condition(self) -> str:
        """What SLOT and SEL call the test."""
        return _TOOL_CONDITIONS[self.test]

    @property
    def transform(self) -> tuple[Any, ...]:
        """The operation, with its arguments, that a chain applies to the column first, if any."""
        if self.test == "starts":
            return ("substring", 0, len(self.value))
        return _TRANSFORMS.get(self.field.part, ())


def statement(query: Query, conditions: Sequence[Condition], limit: int = 0) -> str:
    """The query's SQL, with the values of `conditions` for its parameters, in their order."""
    pairs = zip(inputs_of(query), conditions, strict=True)
    arguments = {given.name: literal(condition.value) for given, condition in pairs}
    return with_arguments(to_sql(query, paged=False), arguments | {"limit": str(limit)})


def any_column(table: Table) -> Field:
    """An output for a query whose rows are only counted."""
    return Field(table, (next(iter(table.columns.values())),))


def _has_nulls(context: GenerationContext, table: Table, field: Field) -> bool:
    query = Query("list", table, outputs=(field,))
    (name,) = result_columns(query)
    rows = only_columns(statement(query, []), [name])
    return bool(context.select(f'{rows} WHERE "found".{quote(name)} IS NULL LIMIT 1'))


def is_simple(field: Field) -> bool:
    """Whether one filter can test it, and SQL and a chain would read its values alike."""
    column = field.column
    return (
        len(field.columns) == 1 and not column.needs_cast and column.type not in ("mixed", "blob")
    )


def draw_conditions(
    context: GenerationContext, phrases: Phrases, facets: Facets, count: int, beside: list[Field]
) -> list[Condition]:
    """Conditions that at least one row meets together."""
    table = facets.table
    names = [Field(table, table.named_by)] if table.named_by else []
    known = [f for f in facets.known if not f.to_many or f.path[0].target.is_link]
    pool = [
        f
        for f in [*known, *facets.classes, *facets.varying * 3, *names * 3]
        if is_simple(f) and f.column.role != "flag" and len(f.path) <= 2 + f.names_row
    ]
    fields: list[Field] = []
    for _ in range(count):
        fitting = [f for f in pool if all(go_together(f, other) for other in [*fields, *beside])]
        # Two conditions on other tables' columns make the question too hard to read.
        if any(map(_is_far, fields)):
            fitting = [f for f in fitting if not _is_far(f)]
        require(fitting, "there is nothing more to filter by")
        fields.append(phrases.pick(*fitting))
    if not fields:
        return []
    whole = [replace(field, part=None) for field in fields]
    rows = context.sample_inputs(Query("list", table, tuple(map(Filter, whole))), {})
    require(rows, "no row has them all")
    row = phrases.pick(*rows)
    conditions = [_condition(context, phrases, facets, *p) for p in zip(whole, row, strict=True)]
    for condition in conditions:
        others = Query("non_matching", table, (condition.filter,), (any_column(table),))
        require(context.select(f"{statement(others, [condition])} LIMIT 1"), "all rows meet it")
    return conditions


def _is_far(field: Field) -> bool:
    return len(field.path) > field.names_row and not field.to_many


def equal_to(context: GenerationContext, phrases: Phrases, field: Field, value: Any) -> Condition:
    text = marked(value)
    if field.names_row and field.path:
        context.require_one_row(field.table, field.columns, [value])
        text = phrases.row(field, [value], bare=field.table.is_lookup)
    return Condition(field, "equal", value, phrases.equal(field, text))


def values_of(context: GenerationContext, facets: Facets, field: Field) -> list[Any]:
    return [
        row[0] for row in context.sample_inputs(Query("list", facets.table, (Filter(field),)), {})
    ]


def _condition(
    context: GenerationContext, phrases: Phrases, facets: Facets, field: Field, value: Any
) -> Condition:
    if field.column.role == "date":
        return _on_a_date(phrases, field, value)
    if field.column.is_numeric:
        return _on_a_number(phrases, field, value)
    if field.names_row and not field.path:
        return _on_a_name(phrases, field, str(value))
    if field in facets.classes and field.column.role != "year" and phrases.draws.chance(0.2):
        other = phrases.pick(*values_of(context, facets, field))
        require(other != value, "the row would not meet it")
        # People disagree on whether a missing value is "not" something.
        require(not _has_nulls(context, facets.table, field), "it has nulls")
        words = phrases.compared(field, "not_equal", marked(other))
        return Condition(field, "not_equal", other, words)
    return equal_to(context, phrases, field, value)


def _on_a_number(phrases: Phrases, field: Field, value: float) -> Condition:
    test = phrases.pick(*_BOUNDS)
    bound = round_past(abs(value), downward=test in ("above", "at_least"), digits=2)
    require(value and bound > 0, "a bound of zero is seldom meant")
    words = phrases.compared(field, test, marked(bound))
    if value >= 0:
        return Condition(field, test, bound, words)
    words = (
        f"whose {phrases.column(field)}, ignoring its sign, is "
        f"{phrases.bound(field, test, marked(bound))}"
    )
    return Condition(replace(field, part="magnitude"), test, bound, words)


def _on_a_date(phrases: Phrases, field: Field, day: str) -> Condition:
    year, month = int(day[:4]), int(day[5:7])
    choice = phrases.pick("year", "year", "month", "since")
    if choice == "since":
        start = f"{day[:7]}-01"
        words = phrases.when(field, f"on or after {marked(start)}")
        return Condition(field, "at_least", start, words)
    if choice == "year":
        words = phrases.when(field, f"in {marked(year)}")
        return Condition(replace(field, part="year"), "equal", year, words)
    period = f"in {marked(calendar.month_name[month])} (month {marked(month)}) of any year"
    words = phrases.when(field, period)
    return Condition(replace(field, part="month_of_year"), "equal", month, words)


def _on_a_name(phrases: Phrases, field: Field, name: str) -> Condition:
    test, length = phrases.pick("contains", "starts", "ends"), phrases.pick(1, 2, 2, 3)
    start = phrases.draws.integer(0, max(len(name) - 3, 0))
    parts = {"contains": name[start : start + 3], "starts": name[:length], "ends": name[-length:]}
    text = parts[test]
    require(text.isascii() and text.isalpha(), "it is nothing that a person would look for")
    words = phrases.compared(field, test, marked(text, quoted=True))
    if test == "ends":
        return Condition(field, "like", f"%{text}", words)
    return Condition(field, "contains" if test == "contains" else "starts", text, words)
