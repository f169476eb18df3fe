"""Rewrites another dialect's SELECT for SQLite.

sqlglot carries over the syntax, but many functions that keep their names change their meaning.
So only what is known to mean the same, or is rewritten here, is let through.
"""

import re
from functools import reduce

from sqlglot import Dialect, exp
from sqlglot.errors import ErrorLevel, SqlglotError

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip
from mockiverse.core.sqlite import Database
from mockiverse.importers.sources.sql_names import drop_schemas
from mockiverse.importers.sql import date_functions as moments
from mockiverse.importers.sql.date_functions import as_integer, call
from mockiverse.importers.sql.parsing import (
    CHANCE,
    COMPARISONS,
    TODAY,
    Names,
    Node,
    SkipError,
    constant,
    parse,
)
from mockiverse.importers.sql.value_types import MOMENTS, NUMBERS, WHOLE, ValueTypes

CASE_BLIND_DIALECTS = ("mysql", "tsql")

_SAME_IN_SQLITE = (
    *(exp.Select, exp.From, exp.Join, exp.Where, exp.Group, exp.Having, exp.Order, exp.Ordered),
    *(exp.Limit, exp.Offset, exp.Fetch, exp.LimitOptions, exp.With, exp.CTE, exp.SetOperation),
    *(exp.Subquery, exp.Table, exp.TableAlias, exp.Alias, exp.Column, exp.Identifier, exp.Star),
    *(exp.Literal, exp.Null, exp.Paren, exp.Tuple, exp.Distinct, exp.DataType, exp.DataTypeParam),
    *(exp.Var, exp.Interval, exp.And, exp.Or, exp.Not, exp.Is, exp.Exists, exp.Case, exp.If),
    *(exp.Coalesce, exp.Nullif, exp.Neg, exp.Mul, exp.Abs, exp.Count, exp.Sum, exp.Min, exp.Max),
    *(exp.Filter, exp.Window, exp.WindowSpec, exp.Rank, exp.DenseRank, exp.RowNumber, exp.Ntile),
    *(exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.Replace, exp.StrPosition, exp.Escape),
)
_CLOCKS = (exp.CurrentDate, exp.CurrentTime, exp.CurrentTimestamp, exp.Localtimestamp)
_NUMBER = re.compile(r"-?[\d.]+")
_TRUTHS = dict.fromkeys(("t", "true", "y", "yes", "on", "1"), 1) | dict.fromkeys(
    ("f", "false", "n", "no", "off", "0"), 0
)


class Translator:
    """Translates SELECT statements from one source's dialect."""

    def __init__(self, database: Database, names: Names, dialect: str) -> None:
        if Dialect.get(dialect) is None:
            raise InputError(f"SQL for {dialect} cannot be read. Leave out --queries.")
        self._names = names
        self._dialect = dialect
        self._type = ValueTypes(database, names).of

    def translate(self, sql: str) -> str:
        tree = parse(sql, self._dialect)
        if tree.find(*_CLOCKS):
            raise SkipError(TODAY)
        if tree.find(exp.Rand, exp.Uuid, exp.TableSample):
            raise SkipError(CHANCE)
        self._rename_tables(tree)
        nodes = list(self._names.resolve(tree).dfs())
        for node in nodes:
            self._type(node)
        originals = [
            node.sql(self._dialect) if isinstance(node, exp.Func) else "" for node in nodes
        ]
        for node, original in zip(reversed(nodes), reversed(originals), strict=True):
            new = self._rewritten(node)
            if new is None:
                what = clip(original or node.sql(self._dialect), 80)
                raise SkipError(f"SQLite has nothing that is sure to mean the same as {what}")
            if new is not node:
                new = _whole(new) if isinstance(node, exp.Func) else new
                new.meta["type"] = self._type(node)
                node.replace(new)
        try:
            return tree.sql("sqlite", unsupported_level=ErrorLevel.RAISE, comments=False)
        except SqlglotError as error:
            raise SkipError(f"SQLite cannot do the same: {error}") from None

    def _rename_tables(self, tree: exp.Query) -> None:
        """`sales.account` was copied as one name, and the usual schema's tables under their own."""
        for table in tree.find_all(exp.Table):
            whole = f"{table.db}.{table.name}"
            if table.db and self._names.table(whole):
                table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this))
                table.set("this", exp.to_identifier(whole, quoted=True))
            elif table.db.lower() not in ("", "public", "main", "dbo") and self._dialect != "mysql":
                raise SkipError(f"its SQL failed: no such table: {whole}")
        drop_schemas(tree)

    def _rewritten(self, node: Node) -> Node | None:
        """The node for SQLite, whose parts have been rewritten; or None, if there is none."""
        first = self._type(node.this) if isinstance(node.this, Node) else None
        match node:
            case exp.Boolean():
                return node if isinstance(node.parent, exp.Is) else exp.convert(int(node.this))
            case exp.Coalesce() | exp.Nullif() | exp.If() | exp.Case():
                # Among dates, quoted text is a date, and may be 'today'.
                values = [node.args.get(name) for name in ("this", "expression", "true", "default")]
                if {self._type(node), self._type(node.parent or node)} & set(MOMENTS):
                    for value in filter(None, [*values, *node.expressions]):
                        moments.check_not_today(value)
                return node
            case exp.Distinct() if node.args.get("on"):
                return None
            case exp.LimitOptions() if node.args.get("percent") or node.args.get("with_ties"):
                return None
            case exp.Between() if node.args.get("symmetric"):
                return None
            case exp.Like() | exp.ILike():
                return self._like(node)
            case exp.Cast() if not isinstance(node, exp.TryCast):
                return self._cast(node)
            case exp.Add() | exp.Sub():
                return self._sum(node)
            case exp.Div() | exp.IntDiv() | exp.Mod():
                return self._quotient(node)
            case exp.Avg():
                return node if self._dialect != "tsql" or first == "real" else None
            case exp.Round():
                digits = constant(node.args.get("decimals") or exp.convert(0))
                return node if isinstance(digits, int) and digits >= 0 else None
            case exp.Floor() | exp.Ceil():
                return call(node.key, node.this)
            case exp.TimestampTrunc() | exp.DateTrunc() if first in MOMENTS:
                return moments.truncated(node.this, node.text("unit").lower())
            case exp.Extract() if self._type(node.expression) in MOMENTS:
                return moments.part(node.expression, node.name.lower())
            case exp.Year() | exp.Month() | exp.Day() if first in MOMENTS:
                return moments.part(node.this, node.key)
            case exp.DayOfWeek() if first in MOMENTS and self._dialect == "duckdb":
                return moments.part(node.this, "dow")
            case exp.Date() | exp.TsOrDsToDate() if first in MOMENTS:
                return call("date", node.this)
            case exp.TimeToStr() if first in MOMENTS:
                return moments.formatted(node.this, node.text("format"))
        if isinstance(node, (*COMPARISONS, exp.Between, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)):
            return self._comparison(node)
        return node if isinstance(node, _SAME_IN_SQLITE) else self._text(node)

    def _text(self, node: Node) -> Node | None:
        match node:
            case exp.Trim() if self._dialect == "mysql" and node.expression:
                # MySQL trims a whole string, where others trim any of its characters.
                return (
                    node if node.expression.is_string and len(node.expression.name) == 1 else None
                )
            case exp.Lower() | exp.Upper() | exp.Trim():
                return node
            case exp.Length() if not node.args.get("binary") and self._dialect != "tsql":
                return call("length", node.this)
            case exp.Substring():
                bounds = [constant(node.args[n]) for n in ("start", "length") if node.args.get(n)]
                return node if all(isinstance(n, int) and n > 0 for n in bounds) else None
            case exp.Left() if isinstance(n := constant(node.expression), int) and n >= 0:
                return call("substr", node.this, 1, n)
            case exp.DPipe() | exp.Concat():
                # SQLite formats decimals and booleans differently.
                types = {self._type(part) for part in node.iter_expressions()}
                return None if types & {"real", "boolean"} else _concatenation(node)
        return None

    def _like(self, node: exp.Like | exp.ILike) -> Node | None:
        pattern, holder = node.expression, node.parent
        is_blind = self._dialect in CASE_BLIND_DIALECTS
        special = "[" if self._dialect == "tsql" else "\\"
        if is_blind and not any(special in text.name for text in pattern.find_all(exp.Literal)):
            return node
        if not pattern.is_string or self._dialect == "tsql":
            return None
        escape = "\\" if self._dialect in ("postgres", "mysql") else ""
        if isinstance(holder, exp.Escape):
            escape = holder.expression.name
        pieces = re.findall(f"{re.escape(escape)}.|." if escape else ".", pattern.name, re.DOTALL)
        ignores_case = is_blind or isinstance(node, exp.ILike)
        if ignores_case and any(c.swapcase() != c and not c.isascii() for c in pattern.name):
            raise SkipError(f"SQLite ignores the case of ASCII letters alone, not of {pattern}")
        if ignores_case:
            text = "".join(f"\\{p[-1]}" if len(p) == 2 or p == "\\" else p for p in pieces)
            new: Node = exp.Like(this=node.this, expression=exp.convert(text))
            new = exp.Escape(this=new, expression=exp.convert("\\")) if "\\" in text else new
        else:
            wild = {"%": "*", "_": "?"}
            text = "".join(wild.get(p) or re.sub(r"[*?\[]", r"[\g<0>]", p[-1]) for p in pieces)
            new = exp.Glob(this=node.this, expression=exp.convert(text))
        new = exp.paren(exp.Not(this=new), copy=False) if node.args.get("negate") else new
        if isinstance(holder, exp.Escape):
            holder.replace(new)
            return node
        return new

    def _cast(self, node: exp.Cast) -> Node | None:
        value, given, wanted = node.this, self._type(node.this), self._type(node)
        sizes = [int(size.name) for size in node.to.expressions if size.name.isdigit()]
        if wanted in MOMENTS and (given in MOMENTS or value.is_string):
            return value if given == wanted else moments.as_moment(value, wanted)
        if wanted in WHOLE and value.is_string and re.fullmatch("[0-9]+", value.name):
            return exp.convert(int(value.name))
        if wanted in WHOLE and given in (*NUMBERS, "boolean", "text"):
            rounds = given == "real" and self._dialect != "tsql"
            return as_integer(call("round", value) if rounds else value)
        if wanted == "real" and given in (*NUMBERS, "text"):
            real = exp.Cast(this=value, to=exp.DataType.build("DOUBLE"))
            is_scaled = node.to.is_type("decimal") and (
                sizes or self._dialect in CASE_BLIND_DIALECTS
            )
            return call("round", real, [*sizes, 0, 0][1]) if is_scaled else real
        if wanted == "text" and given in (*WHOLE, *MOMENTS, "text"):
            text = value if given == "text" else exp.Cast(this=value, to=exp.DataType.build("TEXT"))
            return call("substr", text, 1, sizes[0]) if sizes else text
        if wanted == "boolean" and value.is_string and value.name.lower() in _TRUTHS:
            return exp.convert(_TRUTHS[value.name.lower()])
        return value if wanted == given == "boolean" else None

    def _sum(self, node: exp.Add | exp.Sub) -> Node | None:
        left, right = self._type(node.left), self._type(node.right)
        sign = 1 if isinstance(node, exp.Add) else -1
        if isinstance(node.right, exp.Interval):
            moved = moments.shifted(node.left, node.right, sign) if left in MOMENTS else None
            is_whole_days = not re.search("hour|minute|second", node.right.sql().lower())
            stays_date = self._dialect == "mysql" and left == "date" and is_whole_days
            return call("date", moved) if moved and stays_date else moved
        if left == "date" and self._dialect in CASE_BLIND_DIALECTS:
            return None  # MySQL takes the date for a number, such as 20240131
        if left == right == "date" and sign < 0:
            return as_integer(call("julianday", node.left) - call("julianday", node.right))
        if left == "date" and isinstance(days := constant(node.right), int):
            return call("date", node.left, f"{sign * days:+} days")
        return node if left in NUMBERS and right in NUMBERS else None

    def _quotient(self, node: exp.Div | exp.IntDiv | exp.Mod) -> Node | None:
        types = {self._type(node.left), self._type(node.right)}
        if isinstance(node, exp.Div) and self._type(node) == "real":
            # A decimal with no fraction is stored as an integer, and would be divided as one.
            real = exp.Cast(this=node.left, to=exp.DataType.build("DOUBLE"))
            return exp.Div(this=real, expression=node.right, typed=True)
        if not types <= set(WHOLE):
            return None
        is_remainder = isinstance(node, exp.Mod)
        return node if is_remainder else exp.Div(this=node.left, expression=node.right, typed=True)

    def _comparison(self, node: Node) -> Node | None:
        """Quoted text takes the type of what it is compared with."""
        sides = list(node.iter_expressions())
        types = {self._type(side) for side in sides if not side.is_string}
        texts = [side.name for side in sides if side.is_string]
        has_words = types & {"text", *MOMENTS} or not all(map(_NUMBER.fullmatch, texts))
        if types & set(NUMBERS) and has_words and self._dialect in CASE_BLIND_DIALECTS:
            return None  # they turn text into a number, and SQLite turns the number into text
        for side in sides:
            if "timestamp" in types and isinstance(side, exp.Subquery) and node.args.get("query"):
                for output in side.this.selects:
                    output.replace(moments.comparable(output.unalias()))
            elif "timestamp" in types:
                side.replace(moments.comparable(side))
            elif side.is_string and "date" in types:
                side.replace(moments.as_moment(side, "date"))
            elif side.is_string and "boolean" in types and side.name.lower() in _TRUTHS:
                side.replace(exp.convert(_TRUTHS[side.name.lower()]))
            elif side.is_string and types & set(NUMBERS) and _NUMBER.fullmatch(side.name):
                side.replace(exp.Literal.number(side.name))
        return node


def _concatenation(node: Node) -> Node:
    """SQLite's || binds more tightly than others' do, and an older one has no concat."""
    parts = [_whole(part) for part in node.iter_expressions()]
    if node.args.get("coalesce"):
        parts = [call("coalesce", part, "") for part in parts]
    return reduce(lambda left, right: exp.DPipe(this=left, expression=right), parts)


def _whole(node: Node) -> Node:
    return exp.paren(node, copy=False) if isinstance(node, exp.Binary) else node
