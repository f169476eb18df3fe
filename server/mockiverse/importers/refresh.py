"""Takes new rows for a domain, and checks that its domain file still fits them."""

import re
import shutil
from contextlib import closing
from pathlib import Path

from mockiverse.core.home import Home
from mockiverse.core.names import clip
from mockiverse.core.sqlite import connect, qualified, quote
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.file import DomainFile
from mockiverse.domains.profile import profile
from mockiverse.domains.schema import Schema
from mockiverse.domains.secrets.finding import find_secrets
from mockiverse.domains.secrets.hiding import hide_secrets
from mockiverse.domains.spec import DomainSpec, Reading
from mockiverse.importers.addition import Addition
from mockiverse.importers.exclusions import made_from_secrets
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.lineage import Lineage
from mockiverse.importers.sources.table import Report
from mockiverse.importers.staged_database import copy_database, index_database


def refresh_domain(
    stage: Home, name: str, old: DomainFile, addition: Addition, notes: list[str], report: Report
) -> tuple[str, Converted]:
    """Write the new database. The domain file is not changed."""
    database = stage.database(name)
    reading = _reading_again(old.spec)
    copied = copy_database(stage, name, addition, reading, old.spec.version, notes, report)
    report("Checking the new rows")
    spec = profile(old, database, {}, notes)
    served = _served_columns(old, with_defaults(old, spec), database, copied.lineage, notes)
    seen = profile(DomainFile(old.path, DomainSpec(version=old.spec.version)), database, {}, [])
    new = [table for table in served if table not in old.spec.tables]
    for table, written in old.spec.tables.items():
        for column, found in seen.tables[table].columns.items() if not written.hidden else ():
            was = written.columns[column].type if column in written.columns else None
            if column not in written.columns and column in served.get(table, ()):
                new.append(f"{table}.{column}")
            fits = was in (None, "mixed", found.type) or (was, found.type) == ("number", "integer")
            if not fits and _has_values(database, table, column):
                problem = f"the new values are not all of type {was}; set `type: {found.type}`"
                raise old.mistake(["tables", table, "columns", column], problem)
    if new:
        notes.append(
            f"New in the source, and now served: {clip(', '.join(new), 400)}. To leave one out, "
            "add it to `reading.exclude` in the domain file, and refresh again."
        )
    index_database(database, copied, with_defaults(old, spec), report)
    shutil.copy2(old.path, stage.domain_file(name))
    return copied.dialect, copied.converted


def _reading_again(spec: DomainSpec) -> Reading:
    """Whether the files have headers was settled by the first `add`, so new rows raise no doubt."""
    have_headers = {
        not all(re.fullmatch(r"column_\d+", column) for column in table.columns)
        for table in spec.tables.values()
        if table.columns
    }
    if spec.reading.header is None and len(have_headers) == 1:
        return spec.reading.model_copy(update={"header": have_headers.pop()})
    return spec.reading


def _served_columns(
    file: DomainFile, spec: DomainSpec, database: Path, lineage: Lineage, notes: list[str]
) -> dict[str, list[str]]:
    """The columns that are not hidden.

    The server finds the same secrets at start-up, but cannot know which columns were made from one.
    """
    found = find_secrets(spec, database)
    hide_secrets(spec, found, database, notes)
    for (table, name), why in made_from_secrets(spec, found, lineage).items():
        if (column := spec.tables[table].columns[name]).visible and column.hidden is None:
            problem = f"{table}.{name} is {why}. Give it `hidden: true`, or else `hidden: false`."
            raise file.mistake(["tables", table, "columns", name], problem)
    return {name: list(table.columns) for name, table in Schema.visible_in(spec).tables.items()}


def _has_values(database: Path, table: str, column: str) -> bool:
    select = f"SELECT 1 FROM {quote(table)} WHERE {qualified(table, column)} IS NOT NULL"
    with closing(connect(database)) as connection:
        return connection.execute(select).fetchone() is not None
