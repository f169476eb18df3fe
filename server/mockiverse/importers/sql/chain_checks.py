"""Refuses what a chain would get right only by chance.

The tools have no casts, divide exactly and start from one join. That a replay gives the statement's
rows is not enough: the chain must give them for other values too. It may rely on what holds for a
whole column or join, such as having no nulls, since a domain's rows never change.
"""

from functools import cache

from sqlglot import exp

from mockiverse.core import limits
from mockiverse.core.sqlite import qualified, quote
from mockiverse.importers.sql.chain_universe import unsupported, unsupported_expression
from mockiverse.importers.sql.parsing import COMPARISONS, Node, bare, constant
from mockiverse.importers.sql.statements import Statements, select
from mockiverse.tools.chain.universe import Universe

_FRACTIONAL = ("float", "double")
_PASSING_ON = (exp.Sum, exp.Min, exp.Max, exp.Abs, exp.Neg, exp.Filter, exp.Subquery)


class EquivalenceChecks:
    """Checks, on the data, that a chain and its SQL statement are equivalent."""

    def __init__(self, statements: Statements) -> None:
        self.names = statements.names
        self.value_of = cache(lambda sql: select(statements.database, f"SELECT {sql}")[1][0][0])

    def always(self, column: Node, test: str) -> bool:
        """Whether the test, with `{0}` for the value, is false for no row of the column's table."""
        if not (origin := self.names.origin(column)):
            return False
        table, test = origin[0].name, test.format(qualified(origin[0].name, origin[1].name))
        return not self.value_of(f"EXISTS (SELECT 1 FROM {quote(table)} WHERE NOT ({test}))")

    def may_be_null(self, column: Node) -> bool:
        return bool(column.meta.get("is_optional")) or not self.always(column, "{0} IS NOT NULL")

    def check_types(self, tree: Node) -> None:
        for node in tree.walk():
            if isinstance(node, exp.Div) and not self._is_real(node):
                raise unsupported("drop the remainder, as a division of two whole numbers does")
            if isinstance(node, exp.Cast) and not self._is_needless(node):
                raise unsupported_expression(node)
            if isinstance(node, (*COMPARISONS, exp.Between, exp.In)):
                sides = [bare(side) for side in node.iter_expressions()]
                is_text = any(
                    isinstance(s, exp.Substring | exp.TimeToStr | exp.Date) for s in sides
                )
                if is_text and any(side.is_number for side in sides):
                    raise unsupported("take all text to be above all numbers, as SQLite does")

    def check_size(self, universe: Universe) -> None:
        """A join on the wrong columns can have millions of rows, and take minutes to load."""
        largest = max(self._count(quote(source.table)) for source in universe.sources)
        most = max(largest, limits.IMPORTED_JOIN_ROWS)
        if self._count(f"({universe.to_sql(self.names.schema)} LIMIT {most + 1})") > most:
            raise unsupported(f"start from a join that multiplies its rows to over {most:,}")

    def has_the_rows(
        self, whole: Universe, part: Universe, aliases: dict[str, str], *, each_once: bool
    ) -> bool:
        """Whether the whole join has a subquery's rows, and no others."""
        schema = self.names.schema
        columns = [(s.alias, column.name) for s, column in part.columns(schema).values()]
        own = part.to_sql(schema)
        theirs = whole.to_sql(schema, [(aliases[alias], name) for alias, name in columns])
        if own == theirs:
            return True
        if any(
            self.value_of(f"EXISTS ({a} EXCEPT {b})") for a, b in [(own, theirs), (theirs, own)]
        ):
            return False
        return not each_once or self._count(f"({own})") == self._count(f"({theirs})")

    def _count(self, rows: str) -> int:
        return int(self.value_of(f"count(*) FROM {rows}"))

    def _is_real(self, node: Node | None) -> bool:
        match node := node and bare(node):
            case exp.Cast():
                return node.to.is_type(*_FRACTIONAL)
            case exp.Column():
                return self.always(node, "typeof({0}) IN ('real', 'null')")
            case exp.Add() | exp.Sub() | exp.Mul() | exp.Div():
                return self._is_real(node.left) or self._is_real(node.right)
            case exp.Select():
                return self._is_real(node.selects[0])
            case exp.Case():
                return any(map(self._is_real, node.args["ifs"]))
            case exp.If():
                return self._is_real(node.args["true"])
            case exp.Literal():
                return isinstance(constant(node), float)
        return isinstance(node, exp.Avg) or (
            isinstance(node, _PASSING_ON) and self._is_real(node.this)
        )

    def _is_needless(self, cast: exp.Cast) -> bool:
        value = bare(cast.this)
        if isinstance(value, exp.TimeToStr):
            return value.text("format") in ("%Y", "%m", "%d")
        if not cast.to.is_type(*_FRACTIONAL):
            is_whole = self.always(value, "typeof({0}) IN ('integer', 'null')")
            return is_whole or isinstance(value, exp.Count)
        if isinstance(value, exp.Column | exp.Substring | exp.Min | exp.Max) or value.is_string:
            # Text is read as a number to be added up, but not to be compared or sorted.
            is_summed = isinstance(cast.parent, exp.Sum | exp.Avg)
            value = value.this if isinstance(value, exp.Min | exp.Max) else value
            return is_summed or self.always(value, "typeof({0}) != 'text'")
        return True
