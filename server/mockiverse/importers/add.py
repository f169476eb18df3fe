"""Adds a user's data to the home as a domain, or takes newer data for it."""

import shutil
from dataclasses import dataclass, field

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.replacing import recover
from mockiverse.core.settings import IMPORTED_SUITE, Settings
from mockiverse.core.values import JsonObject
from mockiverse.domains.file import DomainFile
from mockiverse.importers.addition import Addition, check_name, check_place, was_added
from mockiverse.importers.documents.copying import copy_documents
from mockiverse.importers.new_domain import make_domain
from mockiverse.importers.originals import record_originals
from mockiverse.importers.refresh import refresh_domain
from mockiverse.importers.sources.detection import locate
from mockiverse.importers.sources.selection import NoSuchTableError
from mockiverse.importers.sources.table import Report
from mockiverse.importers.staging import parts_of, staging
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues

__all__ = ["Added", "Addition", "add_domain"]


@dataclass
class Added:
    """What `add` made, and what the user should know about it."""

    summary: JsonObject = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was skipped, and why."""
    queries: JsonObject | None = None
    operations: list[JsonObject] = field(default_factory=list)
    """For a mocked API: each one's `tool` and `route`, and why it is `static`, or null."""
    stale_tasks: dict[str, list[str]] = field(default_factory=dict)
    """By suite, the ids of the tasks that were made for the data as it was."""


def add_domain(home: Home, name: str, addition: Addition, report: Report = lambda _: None) -> Added:
    check_name(name)
    recover(home)
    for given in (locate(addition.source), addition.documents, addition.queries):
        if given and any(given.resolve().is_relative_to(part) for part in parts_of(home, name)):
            raise InputError(f"{given} already lies where {name} keeps its copy. Move it first.")
    check_place(home, name, addition)
    if addition.queries:
        from mockiverse.importers.sql.questions import read_questions

        # So that a bad file is refused before a long copy.
        read_questions(addition.queries, addition.reading.encoding, [])
    added = Added()
    with home.lock(name), staging(home, name) as stage:
        check_place(home, name, addition)
        old = DomainFile.read(home.domain_file(name)) if was_added(home, name) else None
        _stage_documents(home, stage, name, addition, added.notes, report)
        if old and addition.refresh:
            dialect, converted = refresh_domain(stage, name, old, addition, added.notes, report)
        else:
            try:
                dialect, converted = make_domain(stage, name, old, addition, added.notes, report)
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
        added.summary = catalogue.summary(documents=sum(1 for _ in catalogue.library.documents()))
        added.operations = [
            {"tool": tool, "route": found.route.http.route, "static": found.why_static}
            for tool, found in catalogue.operations().items()
            if found.route
        ]
        if addition.documents:
            catalogue.library.open_index(report)
        if old:
            report("Checking the tasks")
            added.stale_tasks = _stale_tasks(home, stage, catalogue)
        record_originals(home, stage, name, addition)
        if addition.refresh and not addition.queries:
            stage.domain_file(name).unlink()  # keep the home's file, which may be newer
    return added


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


def _stale_tasks(home: Home, stage: Home, catalogue: Catalogue) -> dict[str, list[str]]:
    from mockiverse.runs.staleness import why_stale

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
