"""Puts an expression into a few words for a name, and into a phrase for a description."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sqlglot import exp

from mockiverse.core.english import plural_of
from mockiverse.core.names import listing, words
from mockiverse.domains.schema import Column, Table, Term
from mockiverse.importers.sql.parsing import (
    Names,
    Node,
    bare,
    conjuncts,
    constant,
    definition,
    sort_keys,
)

RELATIONS: dict[type[Node], str] = {
    exp.EQ: "is",
    exp.Is: "is",
    exp.NEQ: "is not",
    exp.GT: "is above",
    exp.GTE: "is at least",
    exp.LT: "is below",
    exp.LTE: "is at most",
    exp.Like: "matches",
    exp.Glob: "matches",
}
_AGGREGATES = {"sum": "total", "avg": "average", "min": "lowest", "max": "highest"}
_OPERATORS = {"add": "plus", "sub": "minus", "mul": "times", "div": "divided by", "mod": "modulo"}
_RESULTS = {"add": "sum", "sub": "difference", "mul": "product", "div": "ratio", "mod": "remainder"}
_DATE_PARTS = {"%Y": "year", "%m": "month", "%d": "day", "%H": "hour", "%w": "weekday"}
_DATE_PARTS |= {"%Y-%m": "month", "%Y-%m-01 00:00:00": "month", "%Y-01-01 00:00:00": "year"}
_DATE_FORMS = {"year": r"(19|20)\d\d", "month": r"\d{4}-\d\d", "day": r"\d{4}-\d\d-\d\d"}
_SOME_VALUE = "a fixed value"
_DEEPEST = 12
_LONG_TERM = 24
_VAGUE = ("id", "name", "number", "code", "date", "value", "type", "label")


class Counted(NamedTuple):
    """A noun in the singular and the plural."""

    one: str
    plural: str


class Terms:
    """Describes SQL expressions in English."""

    def __init__(self, names: Names, *, is_brief: bool = False) -> None:
        self.names = names
        self._is_brief = is_brief
        self.parameters: Mapping[int, str] = {}
        """By a literal's place in the SQL, the parameter that it became."""
        self._depth = 0

    def short(self, node: Node) -> str:
        """A few words for a name, such as `total amount`."""
        return self._term(node, is_short=True)

    def phrase(self, node: Node) -> str:
        """`the total amount where the status is `status``."""
        return self._term(node, is_short=False)

    def rows_of(self, select: Node | None) -> str:
        table = self._finest(select)
        return table.plural.text if table else "rows"

    def _finest(self, select: Node | None) -> Table | None:
        """The table that sets a query's grain: no other of its tables refers to it."""
        tables = self.tables_of(select)
        referred = {hop.target for t in tables for hop in t.parents if hop.target is not t}
        return next(iter([table for table in tables if table not in referred] or tables), None)

    def tables_of(self, select: Node | None) -> list[Table]:
        found = (self.names.table(t.name) for t in (select.find_all(exp.Table) if select else ()))
        return list(dict.fromkeys(filter(None, found)))

    def clauses(self, select: Node) -> str:
        """What follows a query's outputs: its conditions, groups and order."""
        text = ""
        source = select.args.get("from_")
        if source and isinstance(source.this, exp.Subquery):
            text += f", out of {self.phrase(source.this)}"
        tests = list(conjuncts(select.args.get("where")))
        for join in select.args.get("joins") or ():
            tests += [t for t in conjuncts(join.args.get("on")) if t.find(exp.Literal)]
        if tests := [test for test in tests if not _is_join(test)]:
            text += f" where {listing([self.phrase(test) for test in tests])}"
        if group := select.args.get("group"):
            text += f", for each {listing([self.short(key) for key in group.expressions])}"
        if having := select.args.get("having"):
            text += f" for which {self.phrase(having.this)}"
        limit, offset = (select.args.get(clause) for clause in ("limit", "offset"))
        keys = [(self.phrase(key), is_down) for key, is_down in sort_keys(select)]
        if keys:
            order = (f"{key} ({'highest' if down else 'lowest'} first)" for key, down in keys)
            text += f", sorted by {', then '.join(order)}"
        if offset:
            text += f", skipping {self._parameter(offset.expression) or 'some'}"
        if limit:
            text += f", keeping only the first {self._parameter(limit.expression) or ''}".rstrip()
        return text

    def _term(self, node: Node, *, is_short: bool) -> str:
        self._depth += 1
        try:
            if self._depth > _DEEPEST:  # a recursive WITH would never end
                return "value"
            return self._short(bare(node)) if is_short else self._phrase(bare(node))
        finally:
            self._depth -= 1

    def _short(self, node: Node) -> str:
        if isinstance(node, exp.Column):
            if origin := self.names.origin(node):
                return self._column(node, *origin)
            made_by = definition(node)
            return " ".join(words(node.name)) if made_by is node else self.short(made_by)
        if is_count(node):
            return f"{self.counted(node).one} count"
        if node.key in _AGGREGATES:
            return f"{_AGGREGATES[node.key]} {self.short(node.this)}"
        if isinstance(node, exp.Div | exp.Mul) and _is_percentage(node):
            whole = node.find(exp.AggFunc)
            if whole and is_count(whole):
                return f"percent of {self.counted(whole).plural}"
            return f"percent of {self.short(whole.this)}" if whole else "percentage"
        if isinstance(node, exp.Query):
            return self.short(node.selects[0])
        if isinstance(node, exp.Case | exp.If):
            results = [b.args["true"] for b in node.args.get("ifs") or [node]]
            return self.short(results[0]) if results[0].find(exp.Column) else "outcome"
        if isinstance(node, exp.Rank | exp.DenseRank | exp.RowNumber):
            return "rank"
        parts = [part for part in node.iter_expressions() if part.find(exp.Column, exp.AggFunc)]
        if node.key in _RESULTS and len(parts) == 2:
            result = f" {_RESULTS[node.key]}"
            return self.short(parts[0]).removesuffix(result) + result
        if parts and (part := _part_taken(node)):
            return f"{self.short(parts[0]).removesuffix(' date')} {part}".strip()
        suffix = {"substring": " part", "length": " length"}.get(node.key, "")
        return self.short(parts[0]) + suffix if parts else "value"

    def _phrase(self, node: Node) -> str:
        if constant(node) is not None:
            return self._parameter(node) or _SOME_VALUE
        if isinstance(node, exp.Predicate | exp.Connector | exp.Not):
            return self._test(node)
        match node:
            case exp.Null():
                return "missing"
            case exp.Subquery():
                return f"({self.phrase(node.this)})"
            case exp.Select():
                return listing([self.phrase(s) for s in node.selects]) + self.clauses(node)
            case exp.SetOperation():
                link = {"union": "together with", "except": "less"}.get(node.key, "that is also")
                return f"{self.phrase(node.left)}, {link} {self.phrase(node.right)}"
            case exp.Count() | exp.Sum() | exp.Avg() | exp.Min() | exp.Max():
                return self._aggregate(node)
            case exp.Case() | exp.If():
                tests = [self.phrase(branch.this) for branch in node.args.get("ifs") or [node]]
                return f"a value that depends on whether {listing(tests, 'or')}"
            case exp.Filter():
                return f"{self.phrase(node.this)} for which {self.phrase(node.expression.this)}"
            case exp.Cast() | exp.Round() | exp.Escape():
                return self.phrase(node.this)
            case exp.Mul() | exp.Div() if self._is_scale(node.right) or self._is_scale(node.left):
                scaled = self.phrase(node.left if self._is_scale(node.right) else node.right)
                return (
                    f"{scaled} (scaled)"
                    if not _is_percentage(node.find_ancestor(exp.Div) or node)
                    else scaled
                )
            case exp.Binary() if node.key in _OPERATORS:
                return f"{self.phrase(node.left)} {_OPERATORS[node.key]} {self.phrase(node.right)}"
        given = [name for part in node.find_all(exp.Literal) if (name := self._parameter(part))]
        if given and not node.find(exp.Column):
            return given[0]
        return f"the {self.short(node)}" + (f" with {listing(given)}" if given else "")

    def _test(self, node: Node) -> str:
        match node:
            case exp.And() | exp.Or():
                either = "either " if isinstance(node, exp.Or) else ""
                parts = [self.phrase(part) for part in node.flatten()]
                return either + listing(parts, node.key)
            case exp.Not():
                return f"it is not so that {self.phrase(node.this)}"
            case exp.Between():
                low, high = (self.phrase(node.args[end]) for end in ("low", "high"))
                return f"{self.phrase(node.this)} is from {low} to {high}"
            case exp.In():
                among = [self.phrase(n) for n in list(node.iter_expressions())[1:]]
                return f"{self.phrase(node.this)} is among {listing(among)}"
            case exp.Binary():
                lead = "it is not so that " if node.args.get("negate") else ""
                relation = RELATIONS.get(type(node), "is compared with")
                return f"{lead}{self.phrase(node.left)} {relation} {self.phrase(node.right)}"
        return f"there is {self.phrase(node.this)}"

    def _aggregate(self, node: Node) -> str:
        value = bare(node.this or exp.Star())
        different = "different " if isinstance(value, exp.Distinct) else ""
        value = bare(value.expressions[0]) if different else value
        branch = (value.args.get("ifs") or [value])[0]
        test = branch.this if isinstance(branch, exp.If) else None
        test = test or (value if isinstance(value, exp.Predicate) else None)
        only = f" for which {self.phrase(test)}" if test else ""
        if is_count(node):
            return f"the number of {different}{self.counted(node).plural}{only}"
        measured = self.phrase(branch.args["true"] if isinstance(branch, exp.If) else value)
        return f"the {_AGGREGATES[node.key]} {measured.removeprefix('the ')}{only}"

    def counted(self, count: Node) -> Counted:
        value = bare(count.this or exp.Star())
        is_distinct = isinstance(value, exp.Distinct)
        value = bare(value.expressions[0]) if is_distinct else value
        origin = self.names.origin(value)
        if origin is None:
            table = self._finest(count.parent_select)
            return Counted(table.noun.text, table.plural.text) if table else Counted("row", "rows")
        table, column = origin
        if is_distinct and (column,) not in (table.key, table.named_by):
            hops = [hop for hop in table.parents if hop.pairs[0][0] is column]
            if not hops:
                return Counted(term := self.short(value), plural_of(term))
            table = hops[0].target
        return Counted(table.noun.text, table.plural.text)

    def _column(self, node: exp.Column, table: Table, column: Column) -> str:
        """A column's name with its relation, as in `eye colour` and `hair colour`."""
        select = node.parent_select
        for test in select.find_all(exp.EQ) if select else ():
            for ours, theirs in ((test.left, test.right), (test.right, test.left)):
                origin = self.names.origin(theirs) if ours.text("table") == node.table else None
                for hop in origin[0].parents if origin else ():
                    is_followed = hop.target is table and origin and hop.pairs[0][0] is origin[1]
                    if is_followed and hop.term != table.noun:
                        return Term.of(hop.term.text).then(column.term).text
        if self._is_brief and table.named_by == (column,):
            return table.noun.text
        is_reference = column.role == "id" and " " in column.term.text
        wants_less = self._is_brief or is_reference or len(column.full_term.text) > _LONG_TERM
        is_enough = wants_less and column.term.text not in _VAGUE
        return column.term.text if is_enough else column.full_term.text

    def _parameter(self, node: Node) -> str | None:
        literal = node.find(exp.Literal)
        name = self.parameters.get(literal.meta.get("start", -1)) if literal else None
        return f"`{name}`" if name else None

    def _is_scale(self, node: Node) -> bool:
        return constant(node) is not None and not self._parameter(node)


def _part_taken(node: Node) -> str | None:
    """The part of a date that it extracts, judging by its format or the compared value."""
    if isinstance(node, exp.TimeToStr):
        return _DATE_PARTS.get(node.text("format"))
    test = node.find_ancestor(exp.Predicate) if isinstance(node, exp.Substring) else None
    values = [str(constant(side)) for side in test.iter_expressions()] if test else []
    fitting = (part for part, form in _DATE_FORMS.items() for v in values if re.fullmatch(form, v))
    return next(fitting, None)


def _is_join(test: Node) -> bool:
    sides = [side for side in test.iter_expressions() if isinstance(side, exp.Column)]
    return isinstance(test, exp.EQ) and len({side.table for side in sides}) == 2


def is_count(node: Node) -> bool:
    """Whether it counts rows, as `sum(CASE WHEN … THEN 1 END)` also does."""
    if not isinstance(node, exp.Sum):
        return isinstance(node, exp.Count)
    summed = bare(node.this)
    branch = (summed.args.get("ifs") or [summed])[0]
    is_one = isinstance(branch, exp.If) and constant(branch.args["true"]) == 1
    return is_one or isinstance(summed, exp.Predicate)


def _is_percentage(node: Node) -> bool:
    def times_100(part: Node) -> bool:
        return isinstance(part, exp.Mul) and 100 in (constant(part.left), constant(part.right))

    divides = any(constant(part.right) is None for part in node.find_all(exp.Div))
    return divides and any(map(times_100, node.walk()))
