"""Traces views and generated columns to the columns that they are made from.

The copy holds them as plain values, so only the source can say that `code` is somebody's PIN.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mockiverse.core.sqlite import sql_tokens, unquote
from mockiverse.importers.sources.table import SourceTable

Place = tuple[str, str]
"""A table and a column."""


@dataclass
class Lineage:
    """Where the copied views and generated columns came from."""

    origins: dict[Place, set[Place]] = field(default_factory=dict)
    """For each derived column that was copied, all that it is made from, however indirectly."""
    reports: list[str] = field(default_factory=list)
    """The views that group rows."""


def trace(tables: Sequence[SourceTable], copied: Sequence[SourceTable], dialect: str) -> Lineage:
    by_name = {table.name: table for table in tables}
    direct: dict[str, dict[str, set[Place]]] = {}
    lineage = Lineage(reports=[t.name for t in copied if "group" in _words(t.definition)])
    for start in ((table.name, column) for table in copied for column in table.columns):
        reached = [start]
        for name, column in reached:
            if name not in direct:
                direct[name] = _made_from(by_name[name], tables, dialect)
            reached += direct[name].get(column, set()).difference(reached)
        if reached[1:]:
            lineage.origins[start] = set(reached[1:])
    return lineage


def _made_from(
    table: SourceTable, tables: Sequence[SourceTable], dialect: str
) -> dict[str, set[Place]]:
    if not table.definition:
        named = {name: _words(sql) for name, sql in table.formulas.items()}
        return {
            name: {(table.name, other) for other in table.columns if other.lower() in found}
            for name, found in named.items()
        }
    mentioned = _words(table.definition)
    read = {
        (other.name, column): (_bare(other.name), column.lower())
        for other in tables
        if other is not table and _bare(other.name) in mentioned
        for column in other.columns
    }
    selected = _selected(table.definition, read.values(), dialect)
    if len(selected) != len(table.columns):
        return {name: set(read) for name in table.columns}
    return {
        name: {place for place, spelled in read.items() if spelled in used}
        for name, used in zip(table.columns, selected, strict=True)
    }


def _selected(definition: str, known: Iterable[Place], dialect: str) -> list[set[Place]]:
    """What each of a view's columns reads, in lower case. Empty, if its SQL cannot be followed."""
    from sqlglot import exp, parse_one
    from sqlglot.errors import SqlglotError
    from sqlglot.lineage import lineage
    from sqlglot.optimizer.qualify import qualify

    from mockiverse.importers.sources.sql_names import drop_schemas, lower_names

    schema: dict[str, dict[str, str]] = {}
    for table, column in known:
        schema.setdefault(table, {})[column] = "text"
    try:
        statement = parse_one(definition, dialect=dialect)
        query = statement.expression if isinstance(statement, exp.Create) else statement
        if not isinstance(query, exp.Query):
            return []
        lower_names(query)
        drop_schemas(query)
        query = qualify(query.copy(), schema=dict(schema))
        if query.find(exp.TableColumn) or len(set(query.named_selects)) < len(query.selects):
            return []  # a whole row is used as a value, or two columns cannot be told apart
        return [
            {
                (leaf.source.name, exp.to_column(leaf.name).name)
                for leaf in lineage(exp.column(name, quoted=True), query, schema).walk()
                if isinstance(leaf.source, exp.Table)
            }
            for name in query.named_selects
        ]
    except (SqlglotError, ValueError):
        return []


def _words(sql: str) -> set[str]:
    """PostgreSQL's `ARRAY[a, b]` is one token, as a name in brackets would be."""
    tokens = [*sql_tokens(sql), *sql_tokens(sql.replace("[", " "))]
    return {unquote(token).lower() for token in tokens}


def _bare(table: str) -> str:
    return table.rpartition(".")[2].lower()
