"""Makes the database and the domain file of a new domain, or of one that `--force` replaces."""

import shutil
from dataclasses import replace
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.descriptions import read_descriptions
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.profile import profile, take_identifiers_for_ids
from mockiverse.domains.registry import Registry
from mockiverse.domains.schema import Schema
from mockiverse.domains.secrets.finding import find_secrets
from mockiverse.domains.secrets.hiding import hide_secrets
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec, Reading
from mockiverse.importers.addition import Addition
from mockiverse.importers.exclusions import (
    keep_concealed,
    made_from_secrets,
    reading_after,
    record_origins,
)
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.detection import is_openapi, is_script, locate
from mockiverse.importers.sources.lineage import Lineage
from mockiverse.importers.sources.table import Report
from mockiverse.importers.staged_database import copy_database, index_database
from mockiverse.importers.staging import replaced_file
from mockiverse.importers.subject_tables import focus_on_subject
from mockiverse.tools.reserved import reserved_names


def make_domain(
    stage: Home,
    name: str,
    old: DomainFile | None,
    addition: Addition,
    notes: list[str],
    report: Report,
) -> tuple[str, Converted]:
    """Write the database and its domain file. Returns the source's dialect and conversions."""
    has_options = addition.reading != Reading()
    if old:
        addition = replace(addition, reading=reading_after(old.spec.reading, addition.reading))
    path, database, file = locate(addition.source), stage.database(name), stage.domain_file(name)
    if path and is_openapi(path):
        from mockiverse.importers.openapi import mock_of

        if has_options:
            raise InputError("An OpenAPI file takes no --table, --exclude or other such option.")
        report("Looking for resources")
        spec, dialect, converted = mock_of(path, notes, reserved_names(name)), "sqlite", Converted()
    elif addition.schema_only or (path and is_script(path)):
        from mockiverse.importers.ddl import recipe_for

        report("Reading the schema")
        spec, dialect = recipe_for(addition.source, addition.reading, notes)
        for table in spec.tables.values():
            take_identifiers_for_ids(table)
        converted = Converted()
        focus_on_subject(spec, notes)
        _hide_columns(spec, old, None, Lineage(), notes)
        notes.append(
            f"Every row is made up. Edit the recipe, then run `mockiverse build {name} --force`."
        )
    else:
        copied = copy_database(
            stage, name, addition, addition.reading, FORMAT_VERSION, notes, report
        )
        blank = DomainFile(
            file, DomainSpec(version=FORMAT_VERSION, source=copied.label, reading=addition.reading)
        )
        report("Looking for keys and roles")
        descriptions = read_descriptions(path, notes, addition.reading.encoding) if path else {}
        spec = profile(blank, database, descriptions, notes, copied.lineage.reports)
        focus_on_subject(spec, notes)
        report("Looking for secrets")
        _hide_columns(spec, old, database, copied.lineage, notes)
        if not Schema.visible_in(with_defaults(blank, spec)).tables:
            raise InputError(" ".join([f"{copied.label} has no table to serve.", *notes]))
        index_database(database, copied, spec, report)
        dialect, converted = copied.dialect, copied.converted
    if old:
        kept = Path(shutil.copy2(old.path, replaced_file(stage, name)))
        notes.append(
            "Replaced the old database, documents and domain file. Your document templates were "
            "kept, and what you left out, hid or withheld stays so. The old domain file is now "
            f"{old.path.with_name(kept.name)}"
        )
    write_spec(spec, file)
    if spec.has_recipe:
        report("Making up rows")
    domain = Registry(stage).open(name)
    domain.database()
    if not spec.has_recipe:
        domain.remember_that_secrets_are_marked()
    return dialect, converted


def _hide_columns(
    spec: DomainSpec,
    old: DomainFile | None,
    database: Path | None,
    lineage: Lineage,
    notes: list[str],
) -> None:
    record_origins(spec, lineage)
    if old:
        keep_concealed(old.spec, spec)
    found = find_secrets(spec, database)
    for (table, column), why in made_from_secrets(spec, found, lineage).items():
        found.setdefault(table, {}).setdefault(column, why)
    hide_secrets(spec, found, database, notes)
