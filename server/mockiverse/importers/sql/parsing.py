"""Parses a statement, and works out which column each of its names stands for."""

from collections.abc import Iterator

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope
from sqlglot.schema import MappingSchema

from mockiverse.domains.schema import Column, Schema, Table
from mockiverse.importers.sources.sql_names import lower_names

Node = exp.Expr
COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)
MIRRORED: dict[type[Node], type[Node]] = {
    exp.GT: exp.LT,
    exp.LT: exp.GT,
    exp.GTE: exp.LTE,
    exp.LTE: exp.GTE,
}
TODAY = "it depends on today's date, so its answer would not last; write the date out"
CHANCE = "it depends on chance"


class SkipError(Exception):
    """Why a question does not become a tool, or a task."""


def parse(sql: str, dialect: str) -> exp.Query:
    try:
        found = [t for t in sqlglot.parse(sql, dialect) if t and not isinstance(t, exp.Semicolon)]
    except ParseError as error:
        near = error.errors[0].get("highlight") if error.errors else None
        raise SkipError(f"its SQL cannot be parsed{f' near {near}' if near else ''}") from None
    except SqlglotError:
        raise SkipError("its SQL cannot be parsed; is a quote left open?") from None
    tree = found[0].unnest() if len(found) == 1 else None
    if not isinstance(tree, exp.Query) or tree.find(exp.DML, exp.DDL, exp.Into):
        raise SkipError("its SQL is not one SELECT")
    return tree


def bare(node: Node) -> Node:
    while isinstance(node, exp.Paren | exp.Alias):
        node = node.this
    return node


def conjuncts(node: Node | None) -> Iterator[Node]:
    node = node and bare(node)
    if isinstance(node, exp.Where | exp.Having):
        yield from conjuncts(node.this)
    elif isinstance(node, exp.And):
        for part in node.flatten():
            yield from conjuncts(part)
    elif node and node != exp.true():
        yield node


def constant(node: Node | None) -> str | int | float | None:
    """A literal's value."""
    node = node and bare(node)
    if isinstance(node, exp.Neg):
        value = constant(node.this)
        return -value if isinstance(value, int | float) else None
    if isinstance(node, exp.Boolean):
        return int(node.this)
    if not isinstance(node, exp.Literal):
        return None
    text = node.name
    return text if node.is_string else int(text) if text.isdigit() else float(text)


def sort_keys(select: Node) -> list[tuple[Node, bool]]:
    """The ORDER BY expressions, with aliases resolved, and whether each is descending."""
    keys = select.args["order"].expressions if select.args.get("order") else []
    return [(spelt_out(key.this), bool(key.args.get("desc"))) for key in keys]


def spelt_out(node: Node) -> Node:
    """The expression that an alias stands for."""
    select = node.parent_select
    if isinstance(node, exp.Column) and not node.table and select:
        return next((bare(s) for s in select.selects if s.alias == node.name), node)
    return node


class Names:
    """The visible schema as SQL sees it, in any letter case."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._tables = {name.lower(): table for name, table in schema.tables.items()}
        columns = {
            name: dict.fromkeys(map(str.lower, table.columns), "UNKNOWN")
            for name, table in self._tables.items()
        }
        self._mapping = MappingSchema(dict(columns), normalize=False)

    def table(self, name: str) -> Table | None:
        return self._tables.get(name.lower())

    def origin(self, node: Node) -> tuple[Table, Column] | None:
        """The stored column that a name in a resolved tree reads."""
        table, column = node.meta.get("origin", ("", ""))
        found = self.schema.tables.get(table)
        return (found, found.columns[column]) if found else None

    def resolve(self, tree: exp.Query) -> exp.Query:
        """Qualify each column with its table, expand `*`, and note each column's origin."""
        lower_names(tree)
        try:
            qualify(
                tree,
                dialect="sqlite",
                schema=self._mapping,
                validate_qualify_columns=False,
                allow_partial_qualification=True,
            )
            for scope in traverse_scope(tree):
                for column in scope.columns:
                    self._trace(column, scope)
        except SqlglotError as error:
            raise SkipError(f"the names in its SQL cannot be resolved: {error}") from None
        return tree

    def _trace(self, column: exp.Column, scope: Scope | None) -> None:
        while scope and column.table not in scope.sources:
            scope = scope.parent
        source = scope.sources[column.table] if scope else None
        if isinstance(source, exp.Table) and (table := self.table(source.name)):
            for name in table.columns:
                if name.lower() == column.name.lower():
                    column.meta["origin"] = table.name, name
        elif isinstance(source, Scope) and isinstance(source.expression, exp.Query):
            for output in source.expression.selects:
                if output.alias_or_name == column.name:
                    column.meta["made_by"] = _Link(bare(output))
                    if "origin" in bare(output).meta:
                        column.meta["origin"] = bare(output).meta["origin"]


class _Link:
    """Points at another node of the tree, and is not copied with the node that holds it."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def __deepcopy__(self, _: object) -> "_Link":
        return self


def definition(node: Node) -> Node:
    """The expression that defines a subquery's column or an alias."""
    link: _Link | None = node.meta.get("made_by")
    return link.node if link else spelt_out(node)
