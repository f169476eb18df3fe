"""Turns CHECK constraints into what each column may hold.

A rule may be made stricter, but never looser. If one cannot be satisfied, a column is hidden.
"""

import math
import re
import string
from contextlib import suppress
from itertools import product
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from mockiverse.core.names import clip
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes.conditions import (
    NOW,
    day_number,
    decimal_places,
    listed_choices,
    names_in,
    passing_cases,
    simplified,
    untrimmed,
)
from mockiverse.importers.ddl.recipes.formulas import TEXT_NODES
from mockiverse.importers.ddl.recipes.patterns import count_matches, python_regex, regex_of_like
from mockiverse.importers.sql.parsing import COMPARISONS, MIRRORED, constant

_MOST_CASES = 500
_ANY_WORDS = ("a", "Z", "7", "+1 (5)", string.printable * 5)
_SEES_NULLS = (exp.Is, exp.Coalesce, exp.Case, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Concat)
_SPARE_DAYS = 900
_TRIED_NUMBERS = 2_000
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Neg, exp.Column, exp.Identifier, exp.Literal)


def apply_checks(table: DeclaredTable, dialect: str, notes: list[str]) -> None:
    rules = _Rules(table, dialect)
    for column in table.columns.values():
        formula = column.generated and rules.parse(column.generated, None)
        if not column.generated or (formula and rules.generate(column, formula)):
            continue
        # Null is better than a value that its formula would not give.
        if rules.leave_null(column):
            notes.append(f"{table.name}.{column.name} is null: its formula is not understood.")
        else:
            hide_one(table, [column.name], "its formula", notes)
    waiting = []
    for text, value in table.checks:
        tree = rules.parse(text, value)
        if tree is None:
            named = (n for n in table.columns if re.search(rf"(?i)\b{re.escape(n)}\b", text))
            hide_one(table, [value] if value else list(named), text, notes)
        else:
            parts = list(tree.flatten()) if isinstance(tree, exp.And) else [tree]
            waiting += [(text, part) for part in parts]
    # Rules about several columns need to know what each may hold.
    waiting.sort(key=lambda found: len(names_in(found[1])))
    waiting = [(text, part) for text, part in waiting if not rules.impose(part)]
    for text, part in waiting:
        if rules.list_cases(part) or rules.try_numbers(part):
            continue
        # As in any CHECK, a null passes, unless the rule itself tests for one.
        columns = [] if part.find(*_SEES_NULLS) else filter(None, map(table.find, names_in(part)))
        if emptied := next(filter(rules.leave_null, columns), None):
            note = f"{table.name}.{emptied.name} is null, to keep to {_brief(text)}."
            notes += [note] * (note not in notes)
        else:
            hide_one(table, names_in(part), text, notes)


def hide_one(table: DeclaredTable, names: list[str], rule: str, notes: list[str]) -> None:
    """Hides one column of a rule that the rows would break; a key only if there is no other."""
    columns = list(filter(None, map(table.find, names)))
    if columns and not any(column.is_hidden for column in columns):
        column = max(
            reversed(columns),
            key=lambda c: (c.name not in table.key, not table.link_of(c.name)),
        )
        column.is_hidden = True
        notes.append(
            f"Hid {table.name}.{column.name}: no values could be made that keep to {_brief(rule)}. "
            "To serve it, give it a `make` and `hidden: false`."
        )


def _brief(text: str) -> str:
    return clip(" ".join(text.split()), 160)


def put_above(higher: DeclaredColumn, lower: DeclaredColumn) -> bool:
    """Requires `higher > lower`, and narrows their bounds so that this is always possible."""
    if lower.is_above(higher) or not _cap(lower, higher.high - higher.step):
        return False
    higher.above += [] if lower in higher.above else [lower]
    return True


def leave_room_for_unique(column: DeclaredColumn) -> None:
    """Lowers the bounds of the columns below a unique one, so that it has values to choose from."""
    for below in column.above:
        least = max(column.low, below.low, min(0, column.high - 100))
        _cap(below, (least + column.high) / 2 if column.is_number else column.high - _SPARE_DAYS)


def _cap(column: DeclaredColumn, high: float) -> bool:
    if high >= column.high:
        return True
    high = _on_grid(column, high, upwards=False)
    if high < column.low or not all(_cap(below, high - column.step) for below in column.above):
        return False
    column.high = high
    return True


def _on_grid(column: DeclaredColumn, value: float, upwards: bool) -> float:
    steps = round(value / column.step, 6)
    return round((math.ceil(steps) if upwards else math.floor(steps)) * column.step, column.digits)


class _Rules:
    def __init__(self, table: DeclaredTable, dialect: str) -> None:
        self._table, self._dialect = table, dialect

    def parse(self, text: str, value: str | None) -> exp.Expr | None:
        try:
            tree = simplified(sqlglot.parse_one(text, self._dialect))
        except (SqlglotError, RecursionError):
            return None
        for node in list(tree.find_all(exp.Column)):
            column = self._table.find(value or node.name)
            if column:
                node.set("this", exp.to_identifier(column.name, quoted=True))
                node.set("table", None)
            elif node.this.args.get("quoted") and self._dialect == "sqlite":
                node.replace(exp.Literal.string(node.name))
            elif not NOW.fullmatch(node.name):
                return None
        return tree

    def _column(self, node: exp.Expr | None) -> DeclaredColumn | None:
        return self._table.columns.get(node.name) if isinstance(node, exp.Column) else None

    def _is_free(self, column: DeclaredColumn) -> bool:
        is_set = column.values or column.formula or self._table.link_of(column.name)
        return not is_set and [column.name] not in self._table.unique_sets

    def impose(self, node: exp.Expr) -> bool:
        """Make it true of every row, unless one of its columns is null."""
        if isinstance(node, exp.And):
            return all([self.impose(node.left), self.impose(node.right)])
        if choices := listed_choices(node):
            return self._restrict(*choices)
        if isinstance(node, exp.Or) and isinstance(node.left, exp.Is) and len(names_in(node)) == 1:
            return self.impose(node.right)
        if isinstance(node, exp.Not):
            if choices := listed_choices(node.this):
                return self._avoid(*choices)
            if isinstance(node.this, exp.Is) and (column := self._column(node.this.this)):
                column.required |= isinstance(node.this.expression, exp.Null)
                return column.required
        if isinstance(node, exp.RegexpLike | exp.RegexpILike | exp.Like | exp.ILike | exp.Glob):
            return self._match(node)
        if isinstance(node, COMPARISONS):
            left, right, test = node.this, node.expression, type(node)
            return self._compare(left, test, right) or self._compare(
                right, MIRRORED.get(test, test), left
            )
        column = self._column(node.find(exp.Column))
        if column and node.sql().startswith("JSON_VALID("):
            column.kind = "json"
            return True
        return False

    def _restrict(self, subject: exp.Expr, values: list[Any]) -> bool:
        if isinstance(subject, exp.Length) and len(values) == 1:
            return self._limit_length(subject, exp.EQ, values[0])
        if shaped := self._column(subject.find(exp.Column)):
            # Arrays are made empty, and so are JSON values, of either type.
            function = subject.sql().lower().partition("(")[0]
            if shaped.kind == "array" and function in ("cardinality", "array_length"):
                return 0 in values
            if shaped.kind == "json" and re.fullmatch("jsonb?_type(of)?", function):
                kinds = [str(value).lower() for value in values]
                shaped.default = "{}" if "object" in kinds else "[]"
                return "object" in kinds or "array" in kinds
        column = self._column(subject.this if type(subject) in (exp.Upper, exp.Lower) else subject)
        if column is None or column.formula or column.above or column.is_dated:
            return False
        values = [_as_held(column, value) for value in values]
        kept = [v for v in values if v in (column.values or values) and v not in column.avoided]
        kept = [v for v in kept if isinstance(v, str) or column.low <= v <= column.high]
        column.values = list(dict.fromkeys(kept)) or column.values
        return bool(kept)

    def _avoid(self, subject: exp.Expr, values: list[Any]) -> bool:
        column = self._column(untrimmed(subject))
        if column is None or column.formula:
            return False
        values = [_as_held(column, value) for value in values]
        if column.values:
            return self._restrict(subject, [v for v in column.values if v not in values])
        if column.is_number and values == [0]:
            return self._bound(column, exp.GT, 0) or self._bound(column, exp.LT, 0)
        column.avoided += values
        return column.kind in ("text", "uuid")

    def _match(self, node: exp.Expr) -> bool:
        column, text = self._column(node.this), constant(node.expression)
        if column is None or not isinstance(text, str) or column.kind != "text" or column.formula:
            return False
        if isinstance(node, exp.Glob):
            regex = regex_of_like(text, "*?", has_classes=True)
        elif isinstance(node, exp.Like | exp.ILike):
            regex = regex_of_like(text, "%_", has_classes=self._dialect == "tsql")
        else:
            regex = ("(?i)" if isinstance(node, exp.RegexpILike) else "") + python_regex(text)
        if all(re.search(regex, text) for text in _ANY_WORDS):
            # It only forbids blanks. A text drawn from the pattern would be one random character.
            return self._avoid(node.this, [""])
        if (
            column.matches
            or column.values
            or not count_matches(regex, column.shortest, column.length)
        ):
            return False
        column.matches = regex
        return True

    def _compare(self, left: exp.Expr, test: type[exp.Expr], right: exp.Expr) -> bool:
        column, other, value = self._column(left), self._column(right), constant(right)
        if test is exp.NEQ and value is not None:
            return self._avoid(left, [value])
        if isinstance(left, exp.Length) and isinstance(value, int):
            return self._limit_length(left, test, value)
        if column is None:
            return False
        if test is exp.EQ and type(right) in (exp.Lower, exp.Upper) and right.this == left:
            column.letter_case = "lower" if isinstance(right, exp.Lower) else "upper"
            return column.kind == "text" and not column.values
        if test is exp.EQ:
            return value is None and self.compute(column, right, exact=True)
        if other and test is exp.NEQ:
            return self._keep_apart(column, other)
        if other:
            return test in (exp.GT, exp.GTE) and self._order(column, other)
        if column.is_dated:
            # Only an upper bound stays true as the days go by.
            value = day_number(right, is_upper=test in (exp.LT, exp.LTE))
            test = exp.LT if (test, column.kind) == (exp.LTE, "timestamp") else test
        elif column.is_number or column.kind == "boolean":
            value = _as_held(column, value)
        return isinstance(value, int | float) and self._bound(column, test, value)

    def _order(self, higher: DeclaredColumn, lower: DeclaredColumn) -> bool:
        are_alike = (
            (higher.is_number and lower.is_number)
            or (higher.is_dated and lower.is_dated)
            or higher.kind == lower.kind == "time"
        )
        if self._table.link_of(higher.name):
            lower.required |= (is_twin := self._is_twin(higher, lower) and higher.is_number)
            return is_twin and put_above(higher, lower)
        is_free = self._is_free(higher) and self._is_free(lower)
        return are_alike and is_free and put_above(higher, lower)

    def _is_twin(self, column: DeclaredColumn, other: DeclaredColumn) -> bool:
        """Whether both refer to one other table."""
        first, second = (self._table.link_of(each.name) for each in (column, other))
        if not (first and second) or first.table == self._table.name or first is second:
            return False
        is_alike = (first.table, first.references) == (second.table, second.references)
        is_one_to_one = any(link.columns in self._table.unique_sets for link in (first, second))
        return is_alike and len(first.columns) == 1 and not is_one_to_one

    def _keep_apart(self, column: DeclaredColumn, other: DeclaredColumn) -> bool:
        link = self._table.link_of(column.name)
        if link and (link.table, link.references) == (self._table.name, [other.name]):
            return not column.required
        if self._is_twin(column, other):
            column.differs.append(other)
            other.differs.append(column)
            return True
        return not link and self._order(other, column)

    def _bound(self, column: DeclaredColumn, test: type[exp.Expr], value: float) -> bool:
        if test not in MIRRORED or column.kind == "text":
            return False
        is_low, nudge = test in (exp.GT, exp.GTE), column.step / 1000
        value += nudge if test is exp.GT else -nudge if test is exp.LT else 0
        if column.values:
            kept = [v for v in column.values if (v >= value if is_low else v <= value)]
            column.values = kept or column.values
            return bool(kept)
        if column.formula:
            return is_low and value < column.step
        if not is_low:
            return _cap(column, value)
        low = _on_grid(column, value, upwards=True)
        if low <= column.high:
            column.low = max(column.low, low)
        return low <= column.high

    def _limit_length(self, length: exp.Expr, test: type[exp.Expr], size: Any) -> bool:
        column = self._column(untrimmed(length.this))
        if not column or column.kind not in ("text", "blob") or not isinstance(size, int):
            return False
        size += (test is exp.GT) - (test is exp.LT)
        low = column.shortest if test in (exp.LT, exp.LTE) else max(size, column.shortest)
        high = column.length if test in (exp.GT, exp.GTE) else min(size, column.length or size)
        if test is exp.NEQ or (high is not None and high < max(low, 1)):
            return False
        if column.matches and not count_matches(column.matches, low, high):
            return False
        column.shortest, column.length = low, high
        return all(low <= len(str(value)) <= (high or math.inf) for value in column.values or [])

    def leave_null(self, column: DeclaredColumn) -> bool:
        table = self._table
        if table.is_in_case(column.name):
            return [{column.name: None}] in table.cases
        if column.required or column.formula or column.above or table.is_ordered(column):
            return False
        table.cases.append([{column.name: None}])
        return True

    def try_numbers(self, node: exp.Expr) -> bool:
        """For any rule about one number, such as `n % 5 = 0`: whole numbers that pass it."""
        column, *others = [self._table.find(name) for name in names_in(node)] or [None]
        if others or not (column and column.is_number and self._is_free(column)):
            return False
        if column.above or self._table.is_ordered(column) or self._table.is_in_case(column.name):
            return False
        first = math.ceil(max(column.low, min(0, column.high - _TRIED_NUMBERS)))
        numbers = range(first, int(min(first + _TRIED_NUMBERS, column.high)) + 1)
        cases = [{column.name: number} for number in numbers]
        passing = passing_cases(node, cases) if cases else []
        column.values = [case[column.name] for case in passing[:30]] or None
        return bool(passing)

    def generate(self, column: DeclaredColumn, formula: exp.Expr) -> bool:
        """Arithmetic, or text that is put together from other columns."""
        if self.compute(column, formula, exact=False):
            return True
        found = (self._table.columns.get(name) for name in names_in(formula))
        operands = [c for c in found if c and c.kind in ("text", "integer") and not c.generated]
        is_plain = all(
            isinstance(node, TEXT_NODES) and not (isinstance(node, exp.Trim) and node.expression)
            for node in formula.walk()
        )
        if column.kind != "text" or not is_plain or not 0 < len(operands) == len(names_in(formula)):
            return False
        if [column.name] in self._table.unique_sets:
            if self._table.key == [column.name] or operands[1:]:
                return False
            uniques = [names for names in self._table.uniques if names != [column.name]]
            self._table.uniques = [*uniques, [operands[0].name]]
        for operand in operands:
            operand.required = True
        column.formula = formula
        return True

    def compute(self, column: DeclaredColumn, formula: exp.Expr, exact: bool) -> bool:
        """Computes it from other columns. With `exact`, refuses a result that needs rounding."""
        operands = [self._table.columns.get(name) for name in names_in(formula)]
        numbers = [c for c in operands if c and c.is_number and not self._uses(c, column)]
        allowed = _ARITHMETIC if exact else (*_ARITHMETIC, exp.Div, exp.Coalesce, exp.Round)
        nodes = list(formula.walk())
        if (
            not (numbers and len(numbers) == len(operands) and self._is_free(column))
            or not (column.is_number or not column.declared)
            or self._table.is_ordered(column)
            or not all(isinstance(node, allowed) and not node.is_string for node in nodes)
            or any(isinstance(n, exp.Div) and not constant(n.expression) for n in nodes)
            or (exact and decimal_places(formula, self._table) > column.digits)
        ):
            return False
        if not column.is_number:
            column.kind, column.digits = "decimal", 2
        first = self._column(next(formula.find_all(exp.Column, bfs=False)))
        for node in formula.find_all(exp.Sub):
            if first and (taken := self._column(node.expression)) and names_in(node.this):
                self._order(first, taken)
        for number in numbers:
            number.required = True
        column.formula = formula
        return True

    def _uses(self, column: DeclaredColumn, other: DeclaredColumn) -> bool:
        names = names_in(column.formula) if column.formula else []
        return column is other or any(self._uses(self._table.columns[n], other) for n in names)

    def list_cases(self, node: exp.Expr) -> bool:
        """For a rule such as "shipped, or no date": the values and nulls that pass it."""
        self._name_values(node)
        condition, table = self._decidable(node), self._table
        names = names_in(condition)
        joined = [cases for cases in table.cases if set(cases[0]) & set(names)]
        columns = [table.columns[name] for name in names if not table.is_in_case(name)]
        options = [
            [{c.name: value} for value in [*(c.values or [True]), *([] if c.required else [None])]]
            for c in columns
        ]
        count = math.prod(map(len, [*joined, *options]))
        is_tied = any(c.values and table.link_of(c.name) for c in columns)
        if count > _MOST_CASES or is_tied:
            return False
        cases = [
            {name: value for part in parts for name, value in part.items()}
            for parts in product(*joined, *options)
        ]
        allowed = passing_cases(condition, cases)
        if allowed and len(allowed) < count:
            table.cases = [*(other for other in table.cases if other not in joined), allowed]
        return bool(allowed)

    def _name_values(self, node: exp.Expr) -> None:
        """A text that a rule compares with certain values is given those, and one more."""
        named: dict[DeclaredColumn, list[Any]] = {}
        for test in node.find_all(exp.EQ, exp.NEQ, exp.In):
            column = self._column(test.this)
            values = [constant(item) for item in test.expressions or [test.expression]]
            if column and column.kind == "text" and self._is_free(column) and all(values):
                named.setdefault(column, []).extend(values)
        for column, values in named.items():
            other = column.default or "other"[: column.length]
            column.values = list(dict.fromkeys([*values, other]))

    def _decidable(self, node: exp.Expr) -> exp.Expr:
        """The same or a stricter condition, which tests only listed values and nulls."""
        if isinstance(node, exp.And | exp.Or):
            join = exp.and_ if isinstance(node, exp.And) else exp.or_
            return join(self._decidable(node.left), self._decidable(node.right))
        mentions = list(node.find_all(exp.Column))
        columns = [self._column(mention) for mention in mentions]
        if all(
            column and (column.values or isinstance(mention.parent, exp.Is))
            for mention, column in zip(mentions, columns, strict=True)
        ):
            return node
        choices = listed_choices(node)
        if not all(columns) or (choices and self._column(choices[0])) or not self.impose(node):
            return exp.false()
        absent = exp.or_(*(mention.is_(exp.null()) for mention in mentions))
        return exp.case().when(absent, exp.null()).else_(exp.true())


def _as_held(column: DeclaredColumn, value: Any) -> Any:
    if column.kind == "text":
        return str(value)
    with suppress(TypeError, ValueError, OverflowError):
        return int(float(value)) if float(value) % 1 == 0 else float(value)
    return value
