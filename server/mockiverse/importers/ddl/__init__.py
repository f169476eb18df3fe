"""Writes a recipe for a schema that comes with no rows."""

from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec, Reading
from mockiverse.importers.ddl.keys import chosen
from mockiverse.importers.ddl.reading import read_schema
from mockiverse.importers.ddl.recipes.writer import write_tables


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
    constants: dict[str, Any] = {}
    written = write_tables(tables, dialect, constants, notes)
    spec = DomainSpec(
        version=FORMAT_VERSION,
        source=label,
        reading=reading,
        constants=constants,
        tables=written,
    )
    return spec, dialect
