"""Writes a recipe for a schema that comes with no rows."""

from typing import Any

from mockiverse.authoring.schemas.checks import apply_checks
from mockiverse.authoring.schemas.keys import chosen, infer_links, narrow_targets
from mockiverse.authoring.schemas.layout import in_order, lay_out
from mockiverse.authoring.schemas.numbers import total_of_lines
from mockiverse.authoring.schemas.plan import Plan
from mockiverse.authoring.schemas.reading import read_schema
from mockiverse.authoring.schemas.tables import choose_nulls, read_kinds_from_names, write_table
from mockiverse.core.errors import InputError
from mockiverse.domains.spec import DomainSpec, Reading


def recipe_for(source: str, reading: Reading, notes: list[str]) -> tuple[DomainSpec, str]:
    """The recipe, and sqlglot's name for the source's SQL."""
    if reading.sample or reading.dates or reading.decimal:
        raise InputError(
            "--sample, --dates and --decimal say how to read rows, and none is read from a "
            "schema. For more or fewer rows, use `mockiverse build NAME --scale`."
        )
    label, dialect, found = read_schema(source, reading.encoding, notes)
    tables = chosen(found, reading, notes)
    if not tables:
        raise InputError(" ".join([f"{label} creates no table to serve.", *notes]))
    infer_links(tables, notes)
    for table in tables.values():
        read_kinds_from_names(table)
        apply_checks(table, dialect, notes)
    narrow_targets(tables)

    plans: dict[str, Plan] = {}
    constants: dict[str, Any] = {}
    plans |= {table.name: Plan(table, plans, constants) for table in in_order(tables)}
    for plan in plans.values():
        lay_out(plan, notes)
        choose_nulls(plan)
    written = {name: write_table(plan, notes) for name, plan in plans.items()}
    for name, plan in plans.items():
        for column in plan.table.columns.values():
            if total := total_of_lines(plan, column):
                written[name].columns[column.name].make = total
    for name, plan in plans.items():
        written[name].let = plan.let
    spec = DomainSpec(
        version=1,
        source=label,
        reading=reading,
        constants=constants,
        tables={name: written[name] for name in tables},
    )
    return spec, dialect
