"""Writes a statement as a chain of SLOT or SEL calls. Only a replay shows that they agree."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlglot import exp
from sqlglot.optimizer.merge_subqueries import merge_subqueries

from mockiverse.generation.chains.writer import ChainWriter, Found
from mockiverse.importers.sql.chain_checks import EquivalenceChecks
from mockiverse.importers.sql.chain_rows import (
    FilterWriter,
    Handle,
    as_column,
    reads_the_row,
    uncast,
)
from mockiverse.importers.sql.chain_universe import joined, unsupported, unsupported_expression
from mockiverse.importers.sql.parsing import Node, SkipError, bare, constant, sort_keys, spelt_out
from mockiverse.importers.sql.statements import CheckedSelect
from mockiverse.tasks.records import Combine, GoldCall
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.tool import Toolset

_ARITHMETIC = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide"}
_AGGREGATES = {"count": "count", "sum": "sum", "avg": "mean", "min": "min", "max": "max"}

_LastCall = Callable[[], int]


@dataclass(frozen=True)
class TranslatedChain:
    """The SLOT or SEL calls for one SQL statement."""

    universe: Universe
    calls: list[GoldCall]
    combine: Combine


def chain_for(
    statement: CheckedSelect, checks: EquivalenceChecks, toolset: Toolset, *, by_extreme: bool
) -> TranslatedChain:
    """`by_extreme` finds a top row by its value, where a whole column would not fit in a result."""
    tree = statement.tree.copy()
    if tree.find(exp.SetOperation):
        raise unsupported("combine the rows of two queries")
    if len(list(tree.find_all(exp.Select))) > 1:
        tree = merge_subqueries(tree)
    assert isinstance(tree, exp.Select)
    tree = _unwrapped(tree, checks)
    first = tree if tree.args.get("from_") else next(tree.find_all(exp.From), tree).parent_select
    universe = joined(first or tree, checks.names).universe
    writer = ChainWriter(checks.names.schema, universe, toolset)
    endings = _Query(tree, universe, writer, checks, by_extreme).endings()
    checks.check_types(tree)
    checks.check_size(universe)
    # The calls that give the answer's columns must be the last.
    for ending in endings:
        ending()
    return TranslatedChain(universe, writer.calls, "last" if len(endings) == 1 else "columns")


def _unwrapped(outer: exp.Select, checks: EquivalenceChecks) -> exp.Select:
    """Flatten a SELECT that only picks columns from a subquery, or counts its distinct values."""
    source = outer.args["from_"].this if _clauses(outer) == {"from_"} else None
    if not (isinstance(source, exp.Subquery) and isinstance(inner := source.this, exp.Select)):
        return outer
    made = {output.alias_or_name: bare(output) for output in inner.selects}
    wanted, clauses = [bare(output) for output in outer.selects], _clauses(inner)
    if all(isinstance(output, exp.Column) and output.name in made for output in wanted):
        if clauses & {"distinct", "group"} or any(o.find(exp.AggFunc) for o in made.values()):
            return outer
        for key in inner.args["order"].expressions if "order" in clauses else ():
            key.set("this", spelt_out(key.this).copy())
        return inner.select(*(made[output.name] for output in wanted), append=False)
    value, *others = made.values()
    group = inner.args["group"].expressions if "group" in clauses else None
    is_distinct = group == [value] if group else "distinct" in clauses
    if others or not is_distinct or clauses - {"from_", "joins", "where", "group", "distinct"}:
        return outer
    counted = wanted[0].this if len(wanted) == 1 and isinstance(wanted[0], exp.Count) else None
    if "joins" in clauses:
        joined(inner, checks.names)  # which marks the columns that an outer join leaves null
    if isinstance(counted, exp.Column) or (
        isinstance(counted, exp.Star) and not checks.may_be_null(value)
    ):
        inner = inner.select(exp.Count(this=exp.Distinct(expressions=[value.copy()])), append=False)
        inner.set("group", None)
        inner.set("distinct", None)
        return inner
    return outer


def _clauses(select: exp.Select) -> set[str]:
    return {name for name, clause in select.args.items() if clause} - {"expressions"}


class _Query:
    """One SELECT: the statement, or a subquery that gives one value."""

    def __init__(
        self,
        tree: exp.Select,
        universe: Universe,
        writer: ChainWriter,
        checks: EquivalenceChecks,
        by_extreme: bool,
    ) -> None:
        self._tree, self._universe, self._writer = tree, universe, writer
        self._checks, self._by_extreme = checks, by_extreme
        self._rows = FilterWriter(
            writer, checks, self._key, lambda node: self._value(Handle(0), node)
        )
        self._known: dict[tuple[int, Node], Any] = {}
        self._aliases: dict[str, str] = {}
        self._conditions: list[Node] = []
        if tree.args.get("from_"):
            own = joined(tree, checks.names)
            self._conditions, free = own.conditions, list(universe.sources)
            for source in own.universe.sources:
                same = next((s for s in free if s.table == source.table), None)
                if same is None:
                    raise unsupported("read a table outside the one join that a chain starts from")
                self._aliases[source.alias] = free.pop(free.index(same)).alias
            counts = bool(tree.find(exp.Count, exp.Sum, exp.Avg))
            if not checks.has_the_rows(universe, own.universe, self._aliases, each_once=counts):
                raise unsupported("work out a subquery on other rows than those of the one join")

    def endings(self) -> list[_LastCall]:
        """Write all but the last call for each column, or for the whole answer."""
        tree, writer = self._tree, self._writer
        outputs = [bare(output) for output in tree.selects]
        group = tree.args.get("group")
        sums_up = any(a.parent_select is tree for a in tree.find_all(exp.AggFunc))
        if tree.args.get("having") or (group and (sums_up or {*group.expressions} != {*outputs})):
            raise unsupported("group rows")
        if tree.find(exp.Window):
            raise unsupported("work over a window of rows")
        if tree.args.get("offset") and constant(tree.args["offset"].expression):
            raise unsupported("skip the first rows")
        table = self._rows.keep(Handle(0), self._conditions)
        if sums_up or not tree.args.get("from_"):
            if any(map(reads_the_row, outputs)):
                raise unsupported("give a row's values beside a total")
            return [self._last_call(table, output) for output in outputs]

        limit = constant(tree.args["limit"].expression) if tree.args.get("limit") else None
        count = limit if isinstance(limit, int) and limit >= 0 else None
        is_distinct = bool(group or tree.args.get("distinct")) and count != 1
        table = self._sorted(table, count)
        if writer.is_slot and all(map(as_column, outputs)):
            keys = []
            for output in outputs:
                table, key = self._rows.column(table, output)
                keys.append(key)
            options = {"distinct": is_distinct, "limit": count}
            given = {name: value for name, value in options.items() if value}
            return [lambda: writer.retrieve(table.call, keys if keys[1:] else keys[0], **given)]
        if writer.is_slot and count and is_distinct:
            raise unsupported("keep the first of the different results of a calculation")
        if writer.is_slot and count:
            used = {self._key(c): None for output in outputs for c in output.find_all(exp.Column)}
            table = Handle(writer.retrieve(table.call, list(used), limit=count), table.transforms)
        endings = [self._last_call(table, output) for output in outputs]
        if is_distinct and len(outputs) > 1:
            raise SkipError("SEL cannot drop the repeats among rows of several columns")
        if is_distinct:
            endings = [_then(endings[0](), writer.unique)]
        if count and not writer.is_slot:
            endings = [_then(end(), lambda n: writer.truncate(n, count)) for end in endings]
        return endings

    def _sorted(self, table: Handle, count: int | None) -> Handle:
        keys = sort_keys(self._tree)
        if self._by_extreme and count == 1 and keys and as_column(keys[0][0]):
            (first, descending), *keys = keys
            table, key = self._rows.column(table, first)
            extreme = Found(self._writer.aggregate(table.call, "max" if descending else "min", key))
            call = self._writer.filter(table.call, key, "equal_to", extreme)
            table = Handle(call, table.transforms)
        # Sorts are stable, so the most significant key is sorted last.
        for node, descending in reversed(keys):
            by: str | Found
            if as_column(node):
                table, by = self._rows.column(table, node)
            else:
                by = Found(self._last_call(table, node)(), None)
            call = self._writer.sort(table.call, by, ascending=not descending)
            table = Handle(call, table.transforms)
        return table

    def _value(self, table: Handle, node: Node) -> Any:
        """An argument: a constant, or what calls find."""
        node = uncast(node)
        if isinstance(node, exp.Date) and len(list(node.iter_expressions())) == 1:
            node = node.this if node.this.is_string else node
        if (value := constant(node)) is not None:
            return value
        if (table.call, node) not in self._known:
            call = self._last_call(table, node)()
            self._known[table.call, node] = Found(call, None if reads_the_row(node) else 0)
        return self._known[table.call, node]

    def _last_call(self, table: Handle, node: Node) -> _LastCall:
        node, writer = uncast(node), self._writer
        if as_column(node):
            table, key = self._rows.column(table, node)
            return lambda: writer.values(table.call, key)
        if isinstance(node, exp.Subquery) and isinstance(inner := node.unnest(), exp.Select):
            return self._subquery(inner)
        if isinstance(node, exp.Filter):
            return self._last_call(self._rows.keep(table, [node.expression.this]), node.this)
        if node.key in _AGGREGATES and not node.expressions:
            return self._aggregate(table, node)
        if isinstance(node, exp.Mul) and constant(node.right) == 1:
            return self._last_call(table, node.left)
        if isinstance(node, exp.Binary) and node.key in _ARITHMETIC:
            left, right = self._value(table, node.left), self._value(table, node.right)
            operation = _ARITHMETIC[node.key]
            return lambda: writer.add(
                "Calculator", input_1=left, input_2=right, operation=operation
            )
        raise unsupported_expression(node)

    def _subquery(self, tree: exp.Select) -> _LastCall:
        inner = _Query(tree, self._universe, self._writer, self._checks, self._by_extreme)
        ending, *others = inner.endings()
        if others:
            raise unsupported_expression(tree)
        return ending

    def _aggregate(self, table: Handle, node: Node) -> _LastCall:
        operation, value, options = _AGGREGATES[node.key], uncast(node.this or exp.Star()), {}
        if isinstance(value, exp.Distinct):
            value, options = uncast(value.expressions[0]), {"distinct": True}
        if operation == "sum" and isinstance(value, exp.Predicate | exp.Connector):
            table, value = self._rows.keep(table, [value]), exp.convert(1)
        branches = value.args.get("ifs") or [value]
        if len(branches) == 1 and isinstance(branches[0], exp.If):
            test, otherwise = branches[0].this, value.args.get("default") or value.args.get("false")
            if isinstance(value, exp.Case) and value.this:
                test = exp.EQ(this=value.this.copy(), expression=test.copy())
            is_skipped = otherwise is None or isinstance(otherwise, exp.Null)
            if operation == "mean" and otherwise and constant(otherwise) == 0:
                share = exp.Div(this=exp.Sum(this=value.copy()), expression=exp.Count())
                return self._last_call(table, share)
            if not (is_skipped or (operation == "sum" and otherwise and constant(otherwise) == 0)):
                raise unsupported_expression(node)
            table, value = self._rows.keep(table, [test]), uncast(branches[0].args["true"])
        is_fixed = isinstance(value, exp.Star) or constant(value) is not None
        if (
            is_fixed
            and not options
            and (operation == "count" or (operation, constant(value)) == ("sum", 1))
        ):
            return lambda: self._writer.aggregate(table.call, "count", None)
        is_scaled = isinstance(value, exp.Mul | exp.Div) and constant(value.right) is not None
        if is_scaled and operation in ("sum", "mean") and not options:
            whole = type(node)(this=value.this.copy())
            return self._last_call(
                table, type(value)(this=whole, expression=value.expression.copy())
            )
        table, key = self._rows.column(table, value)
        return lambda: self._writer.aggregate(table.call, operation, key, **options)

    def _key(self, column: exp.Column) -> str:
        names = self._checks.names
        origin, alias = names.origin(column), self._aliases.get(column.table)
        for key, (source, stored) in self._universe.columns(names.schema).items():
            if origin and source.alias == alias and stored is origin[1]:
                return key
        raise unsupported_expression(column)


def _then(call: int, following: Callable[[int], int]) -> _LastCall:
    return lambda: following(call)
