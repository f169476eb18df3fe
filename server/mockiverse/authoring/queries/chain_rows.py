"""Writes the calls that keep the rows of a WHERE clause, and that transform their columns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from mockiverse.authoring.queries.chain_universe import lacking
from mockiverse.authoring.queries.trees import MIRRORED, Node, bare, constant
from mockiverse.authoring.tasks.chain_writer import Writer
from mockiverse.core.names import clip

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
    call: int
    transforms: Mapping[str, Transform] = field(default_factory=dict)
    """A transform replaces its column, so what was there cannot be used again."""


def unworkable(node: Node) -> Exception:
    return lacking(f"work out {clip(node.sql('sqlite', identify=False).replace(chr(34), ''), 60)}")


def uncast(node: Node) -> Node:
    """The tools divide exactly, and read text as numbers, with no cast."""
    node = bare(node)
    while isinstance(node, exp.Cast) and not node.to.is_type("text"):
        node = bare(node.this)
    return node


class Rows:
    def __init__(
        self, writer: Writer, key_of: Callable[[exp.Column], str], value_of: Callable[[Node], Any]
    ) -> None:
        self._writer, self._key_of, self._value_of = writer, key_of, value_of

    def column(self, table: Handle, node: Node) -> tuple[Handle, str]:
        """A table that has the expression as a column, and that column's name."""
        found = as_column(node)
        if found is None:
            raise unworkable(node)
        key, transform = self._key_of(found[0]), found[1]
        if table.transforms.get(key, ()) == transform:
            return table, key
        if key in table.transforms:
            raise lacking("use a column again once it has been transformed")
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
                parts = list(test.flatten())  # type: ignore[no-untyped-call]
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
            case exp.Glob() if (
                holds and test.right.is_string and not set(test.right.name) & {*"[%_"}
            ):
                pattern = test.right.name.replace("*", "%").replace("?", "_")
                return self._filter(table, test.left, "like", pattern)
            case exp.Column():
                return self._filter(table, test, "not_equal_to" if holds else "equal_to", 0)
            case exp.Binary() if type(test) in _CONDITIONS:
                kind = type(test) if holds else _OPPOSITES[type(test)]
                return self._compare(table, kind, test.left, test.right)
            case _:
                raise unworkable(test)
        if holds == isinstance(test, exp.And | exp.Between):
            return self.keep(table, parts, holds=holds)
        return self._any(table, parts, holds)

    def _any(self, table: Handle, tests: list[Node], holds: bool) -> Handle:
        """Each test takes its rows from those that the tests before it left, so none comes twice."""
        are_apart = holds and all(isinstance(t, exp.EQ) and t.left == tests[0].this for t in tests)
        if are_apart:
            table, _ = self.column(table, tests[0].this)
        whole = self.keep(table, tests[:1], holds=holds)
        for earlier, test in zip(tests, tests[1:], strict=False):
            table = table if are_apart else self.keep(table, [earlier], holds=not holds)
            part = self.keep(table, [test], holds=holds)
            if part.transforms != whole.transforms:
                raise lacking("put together rows whose columns were transformed differently")
            whole = Handle(self._writer.concatenate(whole.call, part.call), whole.transforms)
        return whole

    def _compare(self, table: Handle, kind: type[Node], left: Node, right: Node) -> Handle:
        if not reads_the_row(left):
            kind, left, right = MIRRORED.get(kind, kind), right, left
        if reads_the_row(right):
            raise lacking("compare two columns of a row")
        if is_call(left, "julianday"):
            # A timestamp of the copy compares as text with one that is spelt in full.
            moment = next((n.name for n in right.find_all(exp.Literal)), "")
            if len(list(right.find_all(exp.Literal))) != 1:
                raise unworkable(right)
            left = left.expressions[0]
            right = exp.convert(f"{moment} 00:00:00" if len(moment) == 10 else moment)
        scaled = uncast(left)
        if isinstance(scaled, exp.Mul | exp.Div) and _is_positive(scaled.right):
            inverse = exp.Div if isinstance(scaled, exp.Mul) else exp.Mul
            right = inverse(this=right.copy(), expression=scaled.right.copy())
            return self._compare(table, kind, scaled.left, right)
        return self._filter(table, left, _CONDITIONS[kind], self._value_of(right))

    def _filter(self, table: Handle, node: Node, condition: str, value: Any) -> Handle:
        table, key = self.column(table, node)
        return Handle(self._writer.filter(table.call, key, condition, value), table.transforms)


def is_call(node: Node, name: str) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() == name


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
