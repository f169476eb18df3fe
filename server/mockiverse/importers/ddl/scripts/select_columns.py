"""Works out the columns of a table that is made from a query."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.lineage import lineage
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from mockiverse.importers.ddl.scripts.catalogue import (
    ScriptCatalogue,
    ScriptColumn,
    ScriptTable,
)
from mockiverse.importers.ddl.scripts.cursor import Name, UnfollowedError
from mockiverse.importers.sources.sql_names import drop_schemas, lower_names

_KEEPS_NOT_NULL = ("mysql", "tsql", "oracle")


def selected_columns(query: str, catalogue: ScriptCatalogue) -> Iterator[ScriptColumn]:
    """The query's columns. A column has no type if it cannot be worked out."""
    dialect = catalogue.dialect
    try:
        tree = sqlglot.parse_one(query, dialect)
        spellings = {name.name.lower(): name.name for name in tree.find_all(exp.Identifier)}
        sources = _sources(tree, catalogue)
        schema: dict[str, object] = {
            name: {key: _type_of(column, dialect) for key, column in table.columns.items()}
            for name, table in sources.items()
            if table.columns
        }
        # With no dialect, names are not folded again.
        tree = qualify(tree, schema=schema, validate_qualify_columns=False)
        scope = build_scope(annotate_types(tree, schema=schema, dialect=None))
    except SqlglotError:
        scope = None
    if not scope or not isinstance(tree, exp.Query) or tree.is_star:
        raise UnfollowedError("its columns cannot be worked out from its query")
    for output in tree.selects:
        name = spellings.get(output.alias_or_name, output.alias_or_name)
        if origin := _origin(output.unalias(), scope, sources):
            name = origin.name if origin.name.lower() == name.lower() else name
            is_required = origin.required and dialect in _KEEPS_NOT_NULL
            yield replace(origin, name=name, required=is_required, default=None, generated=None)
        elif output.type and output.type.this == exp.DType.USERDEFINED:
            yield ScriptColumn(name, user_type=_user_type(output, tree, schema, sources, catalogue))
        elif output.type and not output.type.is_type("unknown", "null"):
            yield ScriptColumn(name, output.type.sql(dialect))
        else:
            yield ScriptColumn(name)


def _sources(tree: exp.Expr, catalogue: ScriptCatalogue) -> dict[str, ScriptTable]:
    """The tables that it reads. Its names are put in lower case, and lose their schemas."""
    sources = {}
    for table in tree.find_all(exp.Table):
        if found := catalogue.tables.find(Name(table.db, table.name)):
            sources[table.name.lower()] = found
    drop_schemas(tree)
    lower_names(tree)
    return sources


def _type_of(column: ScriptColumn, dialect: str) -> exp.DataType:
    spelled = column.user_type.name.name if column.user_type else column.type
    with suppress(SqlglotError, ValueError):
        return exp.DataType.build(spelled or "unknown", dialect=dialect, udt=True)
    return exp.DataType.build("unknown")


def _user_type(
    output: exp.Expr,
    tree: exp.Query,
    schema: dict[str, object],
    sources: dict[str, ScriptTable],
    catalogue: ScriptCatalogue,
) -> ScriptTable | None:
    """sqlglot loses a type's name in a UNION, so it is taken from a cast or a source column."""
    with suppress(SqlglotError):
        for step in lineage(output.alias_or_name, tree, schema).walk():
            if isinstance(step.expression, exp.Table):
                table = sources.get(step.expression.name)
                column = table and table.columns.get(step.name.rpartition(".")[2].strip('"'))
                if column and column.user_type:
                    return column.user_type
            elif isinstance(cast := step.expression.unalias(), exp.Cast):
                return catalogue.types.find(Name.from_text(cast.to.sql()))
    return None


def _origin(node: exp.Expr, scope: Scope, sources: dict[str, ScriptTable]) -> ScriptColumn | None:
    """The column that it is a plain copy of."""
    source = scope.sources.get(node.table) if isinstance(node, exp.Column) else None
    table = sources.get(source.name) if isinstance(source, exp.Table) else None
    return table.columns.get(node.name) if table else None
