"""Fills in what a domain file leaves out, by looking at the database."""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from mockiverse.core.english import irregular_plural, phrase_of
from mockiverse.core.errors import InputError
from mockiverse.core.names import hint
from mockiverse.core.sqlite import connect
from mockiverse.domains.derived_columns import hide_by_name, hide_what_reveals
from mockiverse.domains.descriptions import Described
from mockiverse.domains.file import DomainFile
from mockiverse.domains.reflect import Declared, reflect
from mockiverse.domains.relations import RelationFinder
from mockiverse.domains.roles import caution_about, guess_role, is_identifier, naming_columns
from mockiverse.domains.secrets.names import sounds_secret
from mockiverse.domains.spec import ColumnSpec, DomainSpec, Role, TableSpec
from mockiverse.domains.statistics import ColumnStatistics, measure_table

Descriptions = Mapping[tuple[str, str], Described]


def profile(
    file: DomainFile,
    database: Path,
    descriptions: Descriptions,
    notes: list[str],
    reports: Collection[str] = (),
) -> DomainSpec:
    """The file's content with a type and a role for every column. What is written is kept.

    `reports` are the tables that were copied from a view which sums up other tables.
    """
    try:
        with closing(connect(database)) as connection:
            tables = _profile_tables(file, connection, descriptions, notes, reports)
    except sqlite3.DatabaseError as error:
        raise InputError(f"{database} cannot be read as a SQLite database: {error}.") from None
    return file.spec.model_copy(update={"tables": tables})


def check_against(file: DomainFile, declared: Mapping[str, Declared], fix: str) -> None:
    """Refuse names that the database lacks. A typo could leave a column visible by mistake."""
    for name, table in file.spec.tables.items():
        if name not in declared:
            problem = f"the database has no table {name}. {hint(name, declared, 'tables')}"
            raise file.mistake(["tables", name], f"{problem} {fix}")
        known = declared[name].columns
        for column in table.columns:
            if column not in known:
                problem = f"{name} has no column {column}. {hint(column, known, 'columns')}"
                raise file.mistake(["tables", name, "columns", column], f"{problem} {fix}")
        file.check_names(["tables", name, "key"], table.key or [], known, "columns", fix)


def _profile_tables(
    file: DomainFile,
    connection: sqlite3.Connection,
    descriptions: Descriptions,
    notes: list[str],
    reports: Collection[str],
) -> dict[str, TableSpec]:
    declared, version = reflect(connection, notes), file.spec.version
    check_against(file, declared, "Correct the name, or delete the entry.")
    written = {name: file.spec.tables.get(name, TableSpec()) for name in declared}
    incomplete = [
        declared[name]
        for name in declared
        if not _is_fully_described(written[name], declared[name])
    ]
    for name, table in declared.items():
        table.key = written[name].key or table.key
    needing_keys = [table for table in incomplete if table.name not in reports]
    finder = RelationFinder(connection, declared, needing_keys, version)

    tables = {name: table.model_copy(deep=True) for name, table in written.items()}
    for table in incomplete:
        try:
            guess = _guess_table(connection, table, finder, descriptions, notes)
        except sqlite3.OperationalError as error:
            notes.append(f"Skipped {table.name}: {error}.")
            tables[table.name] = TableSpec(hidden=True)
            continue
        if version > 1:
            take_identifiers_for_ids(guess)
            if not written[table.name].noun:
                guess.plural = irregular_plural(table.name, finder.nouns[table.name])
            if table.kind == "view" or table.name in reports:
                _treat_as_report(guess)
            _drop_deleted_relations(guess, written[table.name])
        tables[table.name] = _overlay(guess, written[table.name])

    hide_by_name(file.spec.hide_if_present, tables)
    hide_what_reveals(connection, declared, tables, notes)
    return {
        name: table.model_copy(
            update={"columns": {c: table.columns[c] for c in declared[name].columns}}
        )
        if not table.hidden
        else table
        for name, table in tables.items()
    }


def _is_fully_described(written: TableSpec, table: Declared) -> bool:
    """Whether nothing is left to guess. The relations of such a table are only those written."""
    columns = [written.columns.get(name, ColumnSpec()) for name in table.columns]
    return written.hidden or all(column.type and column.role for column in columns)


def _guess_table(
    connection: sqlite3.Connection,
    table: Declared,
    finder: RelationFinder,
    descriptions: Descriptions,
    notes: list[str],
) -> TableSpec:
    statistics = measure_table(connection, table)
    relations = finder.relations_of(table, notes)
    linking = {name for link in table.foreign_keys for name in link.columns}
    linking |= {name for relation in relations.values() for name in relation.columns or []}
    noun = finder.nouns[table.name]
    # A reference names the row only where it is also the row's key, as a film's title may be.
    candidates = {n: c for n, c in statistics.items() if n not in linking or n in table.key}
    named_by = naming_columns(noun, candidates)

    columns = {}
    for name, column in statistics.items():
        role: Role = guess_role(name, column)
        if name in named_by:
            role = "name"
        elif name in linking:
            role = "id"
        elif table.key == [name] and role not in ("id", "year", "date"):
            role = "code" if column.type == "text" or role == "code" else "id"
        elif name in table.key and role in ("measure", "amount"):
            role = "id"
        if (caution := caution_about(name, role, column)) and not sounds_secret(name):
            notes.append(f"{table.name}.{name} {caution}")
        described = descriptions.get((table.name.lower(), name.strip().lower()))
        columns[name] = _column_spec(name, role, column, described or Described(None, None))
    return TableSpec(
        noun=noun,
        key=table.key or None,
        named_by=named_by or None,
        relations=relations,
        columns=columns,
    )


def take_identifiers_for_ids(table: TableSpec) -> None:
    for name, column in table.columns.items():
        if column.role in ("measure", "amount") and is_identifier(name):
            column.role, column.constant = "id", False


def _treat_as_report(table: TableSpec) -> None:
    """A report's rows have no identity, so it is listed whole and gets no lookups."""
    table.named_by = None
    for column in table.columns.values():
        if column.role in ("name", "code"):
            column.role = "detail"


def _drop_deleted_relations(guess: TableSpec, written: TableSpec) -> None:
    """Keep a new column from restoring a relation that the user deleted from the file."""
    finished = {name for name, column in written.columns.items() if column.type and column.role}
    guess.relations = {n: r for n, r in guess.relations.items() if set(r.columns or []) - finished}


def _column_spec(
    name: str, role: Role, column: ColumnStatistics, described: Described
) -> ColumnSpec:
    guessed = phrase_of(name)
    phrase, unit = phrase_of(described.phrase) if described.phrase else guessed
    return ColumnSpec(
        type=column.type,
        role=role,
        phrase=phrase if phrase != guessed[0] else None,
        unit=unit if unit != guessed[1] else None,
        description=described.description,
        sparse=column.sparse,
        constant=column.distinct == 1 and role in ("measure", "amount"),
    )


def _overlay(guess: TableSpec, written: TableSpec) -> TableSpec:
    def stated(part: TableSpec | ColumnSpec) -> dict[str, object]:
        return {n: value for n, value in part if n in part.model_fields_set and value is not None}

    relinked = [r.columns or [f"{name}_id"] for name, r in written.relations.items()]
    relations = {name: r for name, r in guess.relations.items() if r.columns not in relinked}
    columns = {
        name: column.model_copy(update=stated(written.columns.get(name, ColumnSpec())))
        for name, column in guess.columns.items()
    }
    named = [name for name, column in written.columns.items() if column.role == "name"]
    still_named = [name for name in guess.named_by or [] if columns[name].role == "name"]
    derived = {"named_by": named or still_named or None}
    merged = {"relations": relations | written.relations, "columns": columns}
    return guess.model_copy(update=derived | stated(written) | merged)
