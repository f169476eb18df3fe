"""The conditions of a chain task, each as words, as SQL and as a filter."""

import calendar
from dataclasses import dataclass, replace
from typing import Any

from mockiverse.generation.material import Material, literal, require
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.values import marked
from mockiverse.queries.joins import Joins
from mockiverse.queries.model import Field, Filter, Query
from mockiverse.tools.dashboard.facets import Facets, go_together
from mockiverse.tools.dashboard.samples import round_past

_BOUNDS = {
    "above": ("greater_than", ">"),
    "below": ("less_than", "<"),
    "at_least": ("greater_than_equal_to", ">="),
    "at_most": ("less_than_equal_to", "<="),
}


@dataclass(frozen=True)
class Condition:
    field: Field
    words: str
    test: str
    """SQL, with `{}` for the column."""
    condition: str
    value: Any
    transform: tuple[Any, ...] = ()
    """An operation and its arguments, to apply to the column first."""

    def sql(self, joins: Joins, *, optional: bool = False) -> str:
        before, _, after = self.test.partition("{}")
        if not self.field.to_many:
            return f"{before}{joins.values(self.field, optional=optional)[0]}{after}"
        down, *rest = self.field.path
        inner = Joins(down.target)
        value = inner.values(replace(self.field, path=tuple(rest)))[0]
        return joins.has_child(down, inner, f"{before}{value}{after}")


def is_simple(field: Field) -> bool:
    """Whether one filter can test it, and SQL and a chain would read its values alike."""
    column = field.column
    return (
        len(field.columns) == 1 and not column.needs_cast and column.type not in ("mixed", "blob")
    )


def draw_conditions(
    material: Material, phrases: Phrases, facets: Facets, count: int, beside: list[Field]
) -> list[Condition]:
    """Conditions that some one row meets together."""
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
        # Two conditions on other tables' columns are more than a sentence can carry.
        if any(map(_is_far, fields)):
            fitting = [f for f in fitting if not _is_far(f)]
        require(fitting, "there is nothing more to filter by")
        fields.append(phrases.pick(*fitting))
    if not fields:
        return []
    whole = [replace(field, part=None) for field in fields]
    rows = material.witnesses(Query("list", table, tuple(map(Filter, whole))), {})
    require(rows, "no row has them all")
    row = phrases.pick(*rows)
    conditions = [_condition(material, phrases, facets, *p) for p in zip(whole, row, strict=True)]
    for condition in conditions:
        joins = Joins(table)
        test = condition.sql(joins)
        require(material.select(f"SELECT 1 {joins} WHERE NOT ({test}) LIMIT 1"), "all rows meet it")
    return conditions


def _is_far(field: Field) -> bool:
    return len(field.path) > field.names_row and not field.to_many


def equal_to(material: Material, phrases: Phrases, field: Field, value: Any) -> Condition:
    text = marked(value)
    if field.names_row and field.path:
        material.require_one_row(field.table, field.columns, [value])
        text = phrases.row(field, [value], bare=field.table.is_lookup)
    return Condition(
        field, phrases.equal(field, text), f"{{}} = {literal(value)}", "equal_to", value
    )


def values_of(material: Material, facets: Facets, field: Field) -> list[Any]:
    return [row[0] for row in material.witnesses(Query("list", facets.table, (Filter(field),)), {})]


def _condition(
    material: Material, phrases: Phrases, facets: Facets, field: Field, value: Any
) -> Condition:
    if field.column.role == "date":
        return _on_a_date(phrases, field, value)
    if field.column.is_numeric:
        return _on_a_number(phrases, field, value)
    if field.names_row and not field.path:
        return _on_a_name(phrases, field, str(value))
    if field in facets.classes and field.column.role != "year" and phrases.draws.chance(0.2):
        other = phrases.pick(*values_of(material, facets, field))
        joins = Joins(facets.table)
        column = joins.values(field, optional=True)[0]
        require(other != value, "the row would not meet it")
        # People disagree on whether a missing value is "not" something.
        require(not material.select(f"SELECT 1 {joins} WHERE {column} IS NULL", 0), "it has gaps")
        words = phrases.compared(field, "not_equal", marked(other))
        return Condition(field, words, f"{{}} <> {literal(other)}", "not_equal_to", other)
    return equal_to(material, phrases, field, value)


def _on_a_number(phrases: Phrases, field: Field, value: float) -> Condition:
    test = phrases.pick(*_BOUNDS)
    condition, operator = _BOUNDS[test]
    bound = round_past(abs(value), downward=test in ("above", "at_least"), digits=2)
    require(value and bound > 0, "a bound of zero is seldom meant")
    words = phrases.compared(field, test, marked(bound))
    if value >= 0:
        return Condition(field, words, f"{{}} {operator} {bound}", condition, bound)
    words = (
        f"whose {phrases.column(field)}, ignoring its sign, is "
        f"{phrases.bound(field, test, marked(bound))}"
    )
    return Condition(field, words, f"abs({{}}) {operator} {bound}", condition, bound, ("abs",))


def _on_a_date(phrases: Phrases, field: Field, day: str) -> Condition:
    year, month = int(day[:4]), int(day[5:7])
    choice = phrases.pick("year", "year", "month", "since")
    if choice == "since":
        start = f"{day[:7]}-01"
        words = phrases.when(field, f"on or after {marked(start)}")
        return Condition(field, words, f"{{}} >= '{start}'", "greater_than_equal_to", start)
    pattern, part = ("%Y", year) if choice == "year" else ("%m", month)
    period = (
        marked(year)
        if choice == "year"
        else f"{marked(calendar.month_name[month])} (month {marked(month)}) of any year"
    )
    test = f"CAST(substr({{}}, {'1, 4' if choice == 'year' else '6, 2'}) AS INTEGER) = {part}"
    return Condition(
        field, phrases.when(field, f"in {period}"), test, "equal_to", part, ("datetime", pattern)
    )


def _on_a_name(phrases: Phrases, field: Field, name: str) -> Condition:
    test, length = phrases.pick("contains", "starts", "ends"), phrases.pick(1, 2, 2, 3)
    start = phrases.draws.integer(0, max(len(name) - 3, 0))
    parts = {"contains": name[start : start + 3], "starts": name[:length], "ends": name[-length:]}
    text = parts[test]
    require(text.isascii() and text.isalpha(), "it is nothing that a person would look for")
    words = phrases.compared(field, test, marked(text, quoted=True))
    if test == "contains":
        return Condition(field, words, f"instr(lower({{}}), '{text.lower()}')", "contains", text)
    if test == "ends":
        return Condition(field, words, f"{{}} LIKE '%{text}'", "like", f"%{text}")
    sql = f"substr({{}}, 1, {len(text)}) = '{text}'"
    return Condition(field, words, sql, "equal_to", text, ("substring", 0, len(text)))
