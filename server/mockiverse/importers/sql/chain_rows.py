"""Writes the calls that keep the rows of a WHERE clause, and that transform their columns."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from sqlglot import exp

from mockiverse.generation.chains.writer import ChainWriter
from mockiverse.importers.sql.chain_checks import EquivalenceChecks
from mockiverse.importers.sql.chain_universe import unsupported, unsupported_expression
from mockiverse.importers.sql.parsing import MIRRORED, Node, bare, constant

Transform = tuple[Any, ...]

_CONDITIONS: dict[type[Node], str] = {
    exp.EQ: "equal_to",
    exp.NEQ: "not_equal_to",
    exp.GT: "greater_than",
    exp.LTE: "less_than_equal_to",
    exp.LT: "less_than",
    exp.GTE: "greater_than_equal_to",
}
_OPPOSITES = dict(
    zip(_CONDITIONS, (exp.NEQ, exp.EQ, exp.LTE, exp.GT, exp.GTE, exp.LT), strict=True)
)
_DATE_PREFIXES = {"%Y-%m": 7, "%Y-%m-%d": 10}
_TO_THE_END = 10_000


@dataclass(frozen=True)
class Handle:
    """The table that a call returned, and the transforms applied to it so far."""

    call: int
    transforms: Mapping[str, Transform] = field(default_factory=dict)
    """A transform replaces its column, so what was there cannot be used again."""


def uncast(node: Node) -> Node:
    """`EquivalenceChecks.check_types` has refused any cast that matters."""
    node = bare(node)
    while isinstance(node, exp.Cast) and not node.to.is_type("text"):
        node = bare(node.this)
    return node


class FilterWriter:
    """Translates conditions and column expressions into filter and transform calls."""

    def __init__(
        self,
        writer: ChainWriter,
        checks: EquivalenceChecks,
        key_of: Callable[[exp.Column], str],
        value_of: Callable[[Node], Any],
    ) -> None:
        self._writer, self._checks = writer, checks
        self._key_of, self._value_of = key_of, value_of

    def column(self, table: Handle, node: Node) -> tuple[Handle, str]:
        """A table that has the expression as a column, and that column's name."""
        found = as_column(node)
        if found is None:
            raise unsupported_expression(node)
        key, transform = self._key_of(found[0]), found[1]
        if table.transforms.get(key, ()) == transform:
            return table, key
        if key in table.transforms:
            raise unsupported("use a column again once it has been transformed")
        call = self._writer.transform(table.call, key, *transform)
        return Handle(call, {**table.transforms, key: transform}), key

    def keep(self, table: Handle, tests: Iterable[Node], *, holds: bool = True) -> Handle:
        """The rows for which each test is true; or, unless it `holds`, false."""
        for test in tests:
            table = self._keep(table, bare(test), holds)
        return table

    def _keep(self, table: Handle, test: Node, holds: bool) -> Handle:
        holds ^= bool(test.args.get("negate"))
        match test:
            case exp.Not():
                return self.keep(table, [test.this], holds=not holds)
            case exp.And() | exp.Or():
                parts = list(test.flatten())
            case exp.Between():
                bounds = ((exp.GTE, test.args["low"]), (exp.LTE, test.args["high"]))
                parts = [kind(this=test.this.copy(), expression=b.copy()) for kind, b in bounds]
            case exp.In() if test.expressions:
                items = dict.fromkeys(test.expressions)
                parts = [exp.EQ(this=test.this.copy(), expression=item.copy()) for item in items]
            case exp.Is() if isinstance(test.right, exp.Null):
                return self._filter(table, test.left, "equal_to" if holds else "not_equal_to", None)
            case exp.Like() if holds and test.right.is_string:
                return self._filter(table, test.left, "like", test.right.name)
            case exp.Glob() if test.right.is_string:
                return self._keep(table, _without_glob(test), holds)
            case exp.Column():
                return self._filter(table, test, "not_equal_to" if holds else "equal_to", 0)
            case exp.Binary() if type(test) in _CONDITIONS:
                kind = type(test) if holds else _OPPOSITES[type(test)]
                return self._compare(table, kind, test.left, test.right)
            case _:
                raise unsupported_expression(test)
        if holds == isinstance(test, exp.And | exp.Between):
            return self.keep(table, parts, holds=holds)
        return self._any(table, parts, holds)

    def _any(self, table: Handle, tests: list[Node], holds: bool) -> Handle:
        """OR: each test filters the rows that earlier tests rejected, so no row is repeated."""
        are_apart = holds and all(isinstance(t, exp.EQ) and t.left == tests[0].this for t in tests)
        if are_apart:
            table, _ = self.column(table, tests[0].this)
        whole = self.keep(table, tests[:1], holds=holds)
        for earlier, test in pairwise(tests):
            table = table if are_apart else self._remaining_rows(table, earlier, holds)
            part = self.keep(table, [test], holds=holds)
            if part.transforms != whole.transforms:
                raise unsupported("put together rows whose columns were transformed differently")
            whole = Handle(self._writer.concatenate(whole.call, part.call), whole.transforms)
        return whole

    def _remaining_rows(self, table: Handle, test: Node, holds: bool) -> Handle:
        """A test of a null is neither true nor false, so those rows are left as well."""
        left = self.keep(table, [test], holds=not holds)
        columns = {c for c in test.find_all(exp.Column) if not isinstance(c.parent, exp.Is)}
        if not any(map(self._checks.may_be_null, columns)):
            return left
        column, *others = set(test.find_all(exp.Column))
        if others or test.find(exp.Is) or left.transforms != table.transforms:
            raise unsupported("tell which rows such a test leaves, where its columns have nulls")
        empty = self._filter(table, column, "equal_to", None)
        return Handle(self._writer.concatenate(left.call, empty.call), table.transforms)

    def _compare(self, table: Handle, kind: type[Node], left: Node, right: Node) -> Handle:
        if not reads_the_row(left):
            kind, left, right = MIRRORED.get(kind, kind), right, left
        if reads_the_row(right):
            raise unsupported("compare two columns of a row")
        if _is_julian_day(left) and _is_julian_day(right) and not right.find(exp.Column):
            left, right = self._as_text(kind, left.expressions[0], right)
        scaled = uncast(left)
        if isinstance(scaled, exp.Mul | exp.Div) and _is_positive(scaled.right):
            inverse = exp.Div if isinstance(scaled, exp.Mul) else exp.Mul
            right = inverse(this=right.copy(), expression=scaled.right.copy())
            return self._compare(table, kind, scaled.left, right)
        return self._filter(table, left, _CONDITIONS[kind], self._value_of(right))

    def _as_text(self, kind: type[Node], column: Node, moment: Node) -> tuple[Node, Node]:
        """Times compare as text where both are spelt alike."""
        if not isinstance(column, exp.Column):
            raise unsupported_expression(column)
        # A suffix after the seconds cannot make a time sort earlier.
        start = "substr({0}, 1, 19)" if kind in (exp.GTE, exp.LT) else "{0}"
        day = moment.sql("sqlite")
        is_exact = self._checks.value_of(f"julianday(datetime({day})) = {day}")
        if not (is_exact and self._checks.always(column, start + " IS datetime({0})")):
            raise unsupported("compare times that are spelt in different ways")
        return column, exp.convert(self._checks.value_of(f"datetime({day})"))

    def _filter(self, table: Handle, node: Node, condition: str, value: Any) -> Handle:
        table, key = self.column(table, node)
        return Handle(self._writer.filter(table.call, key, condition, value), table.transforms)


def _is_julian_day(node: Node) -> bool:
    is_call = isinstance(node, exp.Anonymous) and len(node.expressions) == 1
    return is_call and node.name.lower() == "julianday"


def _without_glob(test: exp.Glob) -> Node:
    """The tools' `like` ignores case, so it will do only where there are no letters."""
    pattern = test.right.name
    if not re.search(r"[A-Za-z\[%_]", pattern):
        like = exp.convert(pattern.replace("*", "%").replace("?", "_"))
        return exp.Like(this=test.left.copy(), expression=like)
    found = re.fullmatch(r"(\*?)([^*?\[]+)(\*?)", pattern)
    if not found or (found[1] and found[3]):
        raise unsupported("match such a pattern and heed its case")
    value, text = test.left.copy(), found[2]
    if found[3]:
        following = text[:-1] + chr(ord(text[-1]) + 1)
        return exp.And(this=value >= text, expression=value < following)
    if found[1]:
        value = exp.Substring(this=value, start=-exp.convert(len(text)))
    return value.eq(text)


def reads_the_row(node: Node) -> bool:
    """Whether it has a column outside any aggregate or subquery."""
    parts = node.walk(prune=lambda part: isinstance(part, exp.AggFunc | exp.Query))
    return any(isinstance(part, exp.Column) for part in parts)


def as_column(node: Node) -> tuple[exp.Column, Transform] | None:
    """The column that an expression is, and the transform that it needs, if any."""
    node = uncast(node)
    if isinstance(node, exp.Column):
        return node, ()
    inner = node.this.this if isinstance(node.this, exp.TsOrDsToTimestamp) else node.this
    if not isinstance(inner, exp.Column):
        return None
    match node:
        case exp.Abs():
            return inner, ("abs",)
        case exp.TimeToStr() if node.text("format") in ("%Y", "%m", "%d"):
            return inner, ("datetime", node.text("format"))
        case exp.TimeToStr() if node.text("format") in _DATE_PREFIXES:
            return inner, ("substring", 0, _DATE_PREFIXES[node.text("format")])
        case exp.Date() if len(list(node.iter_expressions())) == 1:
            return inner, ("substring", 0, 10)
        case exp.Substring() if bounds := _slice(node, exp.Length(this=inner.copy())):
            return inner, ("substring", *bounds)
    return None


def _slice(node: exp.Substring, whole: Node) -> tuple[int, int] | None:
    first, length = bare(node.args["start"]), node.args.get("length")
    start = constant(first)
    if isinstance(first, exp.Sub) and first.left == whole and _is_positive(first.right):
        start = -int(first.right.name) - 1
    count = _TO_THE_END if length is None or length == whole else constant(length)
    if not (isinstance(start, int) and isinstance(count, int) and count > 0):
        return None
    if start < 0:
        return start, start + count if start + count < 0 else _TO_THE_END
    return max(start - 1, 0), min(start - 1 + count, _TO_THE_END)


def _is_positive(node: Node) -> bool:
    value = constant(node)
    return isinstance(value, int | float) and value > 0
