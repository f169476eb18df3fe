"""Adds a user's data to the home as a domain, takes newer data for it, and removes it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import clip, slug
from mockiverse.core.replacing import recover
from mockiverse.core.settings import IMPORTED_SUITE, Settings
from mockiverse.core.sqlite import connect, qualified, quote
from mockiverse.core.values import JsonObject, show
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.descriptions import read_descriptions
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.layout import add_indexes
from mockiverse.domains.profile import profile, take_identifiers_for_ids
from mockiverse.domains.recipe.build import was_built
from mockiverse.domains.registry import Registry
from mockiverse.domains.schema import Schema
from mockiverse.domains.secrets.finding import find_secrets
from mockiverse.domains.secrets.hiding import hide_secrets
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec, Reading
from mockiverse.importers.documents.copying import copy_documents
from mockiverse.importers.exclusions import (
    keep_concealed,
    made_from_secrets,
    note_origins,
    reading_after,
)
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.copying import Copied, Report, copy_source
from mockiverse.importers.sources.detection import is_script, locate
from mockiverse.importers.sources.lineage import Lineage
from mockiverse.importers.sources.selection import NoSuchTableError
from mockiverse.importers.staging import clear_remains, discard, parts_of, replaced_file, staging
from mockiverse.importers.subject_tables import focus
from mockiverse.runs.staleness import why_stale
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogue, Catalogues


@dataclass(frozen=True)
class Addition:
    source: str
    """A path or a URL."""
    documents: Path | None = None
    queries: Path | None = None
    reading: Reading = field(default_factory=Reading)
    schema_only: bool = False
    force: bool = False
    refresh: bool = False


@dataclass
class Added:
    summary: JsonObject = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was skipped, and why."""
    queries: JsonObject | None = None
    stale_tasks: dict[str, list[str]] = field(default_factory=dict)
    """By suite, the ids of the tasks that were made for the data as it was."""


def add_domain(home: Home, name: str, addition: Addition, report: Report = lambda _: None) -> Added:
    _check_name(name)
    recover(home)
    for given in (locate(addition.source), addition.documents, addition.queries):
        if given and any(given.resolve().is_relative_to(part) for part in parts_of(home, name)):
            raise InputError(f"{given} already lies where {name} keeps its copy. Move it first.")
    _check_place(home, name, addition)
    if addition.queries:
        from mockiverse.importers.sql.questions import read_questions

        # So that a bad file is refused before a long copy.
        read_questions(addition.queries, addition.reading.encoding, [])
    added = Added()
    with home.lock(name), staging(home, name) as stage:
        _check_place(home, name, addition)
        old = DomainFile.read(home.domain_file(name)) if _was_added(home, name) else None
        _stage_documents(home, stage, name, addition, added.notes, report)
        if old and addition.refresh:
            dialect, converted = _refresh(stage, name, old, addition, added.notes, report)
        else:
            try:
                dialect, converted = _make(stage, name, old, addition, added.notes, report)
            except NoSuchTableError as error:
                why = " The earlier `add` chose it. Give another --table, or '*' for all."
                raise InputError(f"{error}{'' if addition.reading.tables else why}") from None
        if addition.queries:
            from mockiverse.importers.sql.importing import import_queries

            _stage_imported_tasks(home, stage, name)
            added.queries = import_queries(
                stage, name, addition.queries, dialect, converted, added.notes, report
            )
        report("Making the tools")
        catalogue = Catalogues(Settings(home=stage.root)).get(name)
        added.summary = catalogue.summary()
        if old:
            added.stale_tasks = _stale_tasks(home, stage, catalogue)
        if addition.refresh and not addition.queries:
            stage.domain_file(name).unlink()  # the user's own stays, even if just edited
    return added


def remove_domain(home: Home, name: str) -> None:
    """Delete what `add` made. The traces stay."""
    registry = Registry(home)
    if not _was_added(home, name):
        if DOMAIN_NAME.fullmatch(name) and home.cache.exists():
            with home.lock(name):
                clear_remains(home, name)
        registry.open(name)
        raise InputError(
            f"{name} was not made by `add`, so its files may be the only copy. "
            f"Delete them from {home.root} yourself.{_lost_source(home, name)}"
            if not registry.is_built_in(name)
            else f"{name} is built in. To leave it out, give `serve` the others as --domain."
        )
    with home.lock(name):
        clear_remains(home, name)
        discard(home, name)


def _stage_documents(
    home: Home, stage: Home, name: str, addition: Addition, notes: list[str], report: Report
) -> None:
    old, new = home.documents(name), stage.documents(name)
    if addition.documents:
        reading = addition.reading
        if addition.refresh:
            reading = DomainFile.read(home.domain_file(name)).spec.reading
        copy_documents(addition.documents, new, notes, report, reading.encoding)
    elif addition.refresh and old.exists():
        shutil.copytree(old, new)
    for template in old.glob("*.j2"):
        new.mkdir(parents=True, exist_ok=True)
        shutil.copy2(template, new)


def _make(
    stage: Home,
    name: str,
    old: DomainFile | None,
    addition: Addition,
    notes: list[str],
    report: Report,
) -> tuple[str, Converted]:
    """Write the database and its domain file. Returns what the source's SQL is read with."""
    if old:
        addition = replace(addition, reading=reading_after(old.spec.reading, addition.reading))
    path, database, file = locate(addition.source), stage.database(name), stage.domain_file(name)
    if addition.schema_only or (path and is_script(path)):
        from mockiverse.importers.ddl import recipe_for

        spec, dialect = recipe_for(addition.source, addition.reading, notes)
        for table in spec.tables.values():
            take_identifiers_for_ids(table)
        converted = Converted()
        focus(spec, notes)
        _conceal(spec, old, None, Lineage(), notes)
        notes.append(
            f"Every row is made up. Edit the recipe, then run `mockiverse build {name} --force`."
        )
    else:
        copied = _copy(stage, name, addition, addition.reading, FORMAT_VERSION, notes, report)
        blank = DomainFile(
            file, DomainSpec(version=FORMAT_VERSION, source=copied.label, reading=addition.reading)
        )
        report("Looking for keys and roles")
        descriptions = read_descriptions(path, notes, addition.reading.encoding) if path else {}
        spec = profile(blank, database, descriptions, notes, copied.lineage.reports)
        focus(spec, notes)
        _conceal(spec, old, database, copied.lineage, notes)
        if not Schema.visible_in(with_defaults(blank, spec)).tables:
            raise InputError(" ".join([f"{copied.label} has no table to serve.", *notes]))
        _index(database, copied, spec, report)
        dialect, converted = copied.dialect, copied.converted
    if old:
        kept = Path(shutil.copy2(old.path, replaced_file(stage, name)))
        notes.append(
            "Replaced the old database, documents and domain file. Your document templates were "
            "kept, and what you left out, hid or withheld stays so. The old domain file is now "
            f"{old.path.with_name(kept.name)}"
        )
    write_spec(spec, file)
    Registry(stage).open(name).database()
    return dialect, converted


def _copy(
    stage: Home,
    name: str,
    addition: Addition,
    reading: Reading,
    version: int,
    notes: list[str],
    report: Report,
) -> Copied:
    """The tools of a version 1 domain file, and the SQL in it, expect the source's own text."""
    original = stage.cache / "original.sqlite" if addition.queries else None
    source, database = addition.source, stage.database(name)
    return copy_source(
        source, database, reading, notes, report, converts=version > 1, original=original
    )


def _conceal(
    spec: DomainSpec,
    old: DomainFile | None,
    database: Path | None,
    lineage: Lineage,
    notes: list[str],
) -> None:
    note_origins(spec, lineage)
    if old:
        keep_concealed(old.spec, spec)
    found = find_secrets(spec, database)
    for (table, column), why in made_from_secrets(spec, found, lineage).items():
        found.setdefault(table, {}).setdefault(column, why)
    hide_secrets(spec, found, database, notes)


def _refresh(
    stage: Home, name: str, old: DomainFile, addition: Addition, notes: list[str], report: Report
) -> tuple[str, Converted]:
    """Write the database, under the domain file as the user left it."""
    database = stage.database(name)
    copied = _copy(stage, name, addition, old.spec.reading, old.spec.version, notes, report)
    report("Checking the new rows")
    spec = profile(old, database, {}, notes)
    served = _less_secrets(old, with_defaults(old, spec), database, copied.lineage, notes)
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
    _index(database, copied, with_defaults(old, spec), report)
    shutil.copy2(old.path, stage.domain_file(name))
    return copied.dialect, copied.converted


def _less_secrets(
    file: DomainFile, spec: DomainSpec, database: Path, lineage: Lineage, notes: list[str]
) -> dict[str, list[str]]:
    """The columns that will be served. Each start finds the same secrets, but has no lineage."""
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


def _index(database: Path, copied: Copied, spec: DomainSpec, report: Report) -> None:
    """A SQLite file that was copied as it is gets none, which would reorder its joins' rows."""
    if not copied.is_converted:
        return
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -100000; BEGIN")
        for name, table in spec.tables.items():
            if not table.hidden:
                report(f"Indexing {name}")
                add_indexes(connection, name, table)
        connection.executescript("PRAGMA analysis_limit = 10000; ANALYZE")


def _stale_tasks(home: Home, stage: Home, catalogue: Catalogue) -> dict[str, list[str]]:
    name, settings, stale = catalogue.domain.name, Settings(home=stage.root), {}
    for suite in Suites(home).names():
        suites = Suites(stage if Suites(stage).path(suite, name).exists() else home)
        tasks = suites.of_domain(suite, name)
        stale[suite] = [task.id for task in tasks if why_stale(catalogue, task, settings)]
    return {suite: ids for suite, ids in stale.items() if ids}


def _stage_imported_tasks(home: Home, stage: Home, name: str) -> None:
    """The staged file will take the place of the home's, which may have other tasks too."""
    old, new = (Suites(place).path(IMPORTED_SUITE, name) for place in (home, stage))
    if old.exists():
        Suites(home).retire(IMPORTED_SUITE, name)
        new.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(old, new)


def _was_added(home: Home, name: str) -> bool:
    path = home.domain_file(name)
    is_there = DOMAIN_NAME.fullmatch(name) and path.is_file()
    return bool(is_there and DomainFile.read(path).spec.source)


def _lost_source(home: Home, name: str) -> str:
    """Advice for one who rewrote the domain file, and so dropped the mark that `add` leaves."""
    file = home.domain_file(name)
    return f" If `add` did make it, put `source` back in {file}." if file.is_file() else ""


def _check_name(name: str) -> None:
    if not DOMAIN_NAME.fullmatch(name):
        tidy = slug(name)
        example = (tidy if tidy[0].isalpha() else f"db_{tidy}")[:40]
        raise InputError(f"{show(name)} cannot name a domain. Use {DOMAIN_NAME_RULE}: {example}.")


def _check_place(home: Home, name: str, addition: Addition) -> None:
    was_added = _was_added(home, name)
    taken = [part for part in parts_of(home, name) if part.exists()]
    if Registry(home).is_built_in(name) and not was_added:
        if home.domain_file(name).exists():
            raise InputError(
                f"{name} is a built-in domain, and {home.domain_file(name)} is in the way. "
                "Choose another name, or another --home."
            )
        if not addition.force:
            raise InputError(
                f"{name} is a built-in domain. Choose another name, or pass --force to take its "
                "place in this home."
            )
        database = home.database(name)
        if database.exists() and was_built(database):
            taken.remove(database.parent)
    if taken and not was_added:
        raise InputError(
            f"{taken[0]} is in the way. Choose another name, or move it.{_lost_source(home, name)}"
        )
    if not addition.refresh:
        if taken and not addition.force:
            raise InputError(
                f"There is a domain {name} already. Pass --force to replace it, or --refresh to "
                "take new data and keep its domain file."
            )
    elif not was_added:
        raise InputError(f"There is no added domain {name} to refresh. Leave out --refresh.")
    elif addition.schema_only or DomainFile.read(home.domain_file(name)).spec.has_recipe:
        raise InputError("A domain made from a schema has no data to refresh. Use --force.")
    elif addition.force:
        raise InputError("--refresh keeps the domain file, and --force replaces it. Give only one.")
    elif addition.reading != Reading():
        raise InputError(
            "--refresh reads the source as before, and takes no --table, --exclude, --sample or "
            f"other such option. To change those, edit `reading` in {home.domain_file(name)}."
        )
