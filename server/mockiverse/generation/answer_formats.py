"""The `answer_format` of a generated question, from the fields that it asks for."""

from mockiverse.core.answers import formats
from mockiverse.core.answers.units import unit_in
from mockiverse.core.english import plural
from mockiverse.domains.facts import Fact
from mockiverse.domains.schema import Column
from mockiverse.domains.spec import ColumnSpec
from mockiverse.queries.labels import own_label
from mockiverse.queries.model import Field


def unit_of(column: Column) -> str | None:
    return column.unit or unit_in(column.name)


def one_value(field: Field) -> str:
    if _is_quantity(field):
        return formats.number(unit_of(field.column))
    if field.column.role == "date" and not field.part:
        return formats.DATE
    return f"the {label_of(field)}"


def one_fact(fact: Fact, column: ColumnSpec) -> str:
    """For a withheld column, which has no place in the visible schema."""
    is_number = column.type in ("integer", "number") and column.role not in ("id", "year", "code")
    if is_number or column.role in ("measure", "amount"):
        return formats.number(fact.unit or unit_in(fact.name))
    return formats.DATE if column.role == "date" else f"the {fact.phrase}"


def many_values(field: Field, *, ordered: bool = False) -> str:
    if _is_quantity(field):
        return formats.list_of("numbers", unit_of(field.column), ordered=ordered)
    return formats.list_of(plural(label_of(field)), ordered=ordered)


def label_of(field: Field) -> str:
    """`deal reference`, `full name`, `stage`."""
    label = own_label(field).text
    if len(field.columns) > 1 and field.columns == field.table.named_by:
        return "full name"
    is_vague = field.names_row or label in ("number", "date")
    return field.table.noun.then(own_label(field)).text if is_vague else label


def _is_quantity(field: Field) -> bool:
    return field.column.is_numeric and not field.names_row
