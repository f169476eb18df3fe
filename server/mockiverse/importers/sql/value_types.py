"""Works out the type that each expression had in its source, where SQLite would not know it."""

import re
from functools import cache
from typing import Literal

from sqlglot import exp

from mockiverse.core.sqlite import Database, qualified, quote
from mockiverse.importers.sql.parsing import Names, Node, definition

ValueType = Literal["integer", "bigint", "real", "text", "boolean", "date", "timestamp"]

WHOLE = ("integer", "bigint")
NUMBERS = (*WHOLE, "real")
MOMENTS = ("date", "timestamp")
MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?")

_T = exp.DType
_DECLARED: dict[str, ValueType] = {"INTEGER": "integer", "BIGINT": "bigint", "BOOLEAN": "boolean"}
_CASTS: dict[ValueType, set[exp.DType]] = {
    "bigint": {_T.BIGINT},
    "integer": {_T.INT, _T.SMALLINT, _T.TINYINT},
    "real": {_T.FLOAT, _T.DOUBLE, _T.DECIMAL},
    "text": {_T.TEXT, _T.VARCHAR, _T.NVARCHAR},
    "boolean": {_T.BOOLEAN},
    "date": {_T.DATE},
    "timestamp": {_T.TIMESTAMP, _T.TIMESTAMPNTZ, _T.TIMESTAMPTZ, _T.DATETIME, _T.DATETIME2},
}
_RESULTS: dict[ValueType, tuple[type[Node], ...]] = {
    "bigint": (exp.Count, exp.Rank, exp.DenseRank, exp.RowNumber, exp.DayOfWeek),
    "integer": (exp.Length, exp.StrPosition, exp.Ntile, exp.Year, exp.Month, exp.Day, exp.IntDiv),
    "real": (exp.Avg, exp.Round, exp.Floor, exp.Ceil, exp.Extract),
    "text": (exp.Lower, exp.Upper, exp.Trim, exp.Substring, exp.Replace, exp.DPipe, exp.Concat),
    "boolean": (exp.Predicate, exp.Connector, exp.Not, exp.Boolean),
    "date": (exp.Date, exp.TsOrDsToDate),
    "timestamp": (exp.TimestampTrunc, exp.DateTrunc),
}
_LIKE_THEIR_FIRST = (
    *(exp.Paren, exp.Alias, exp.Neg, exp.Abs, exp.Min, exp.Max, exp.Nullif, exp.Window),
    *(exp.Filter, exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.Subquery),
)
_WIDEST_FIRST: tuple[ValueType, ...] = (
    *("timestamp", "date", "real", "bigint", "integer", "boolean", "text"),
)


class ValueTypes:
    """Infers the source's type of an expression."""

    def __init__(self, database: Database, names: Names) -> None:
        self._database = database
        self._names = names
        self._stored = cache(self._read_stored)

    def of(self, node: Node) -> ValueType | None:
        """It is cached on the node, so it survives the rewriting of the node's children."""
        if "type" not in node.meta:
            node.meta["type"] = None  # a recursive WITH leads back here
            node.meta["type"] = self._infer(node)
        found: ValueType | None = node.meta["type"]
        return found

    def _infer(self, node: Node) -> ValueType | None:
        match node:
            case exp.Column():
                if origin := self._names.origin(node):
                    return self._stored(origin[0].name, origin[1].name)
                return self.of(definition(node))
            case exp.Literal():
                return "text" if node.is_string else "integer" if node.is_int else "real"
            case exp.Cast():
                return next((t for t, given in _CASTS.items() if node.to.this in given), None)
            case exp.Select():
                return self.of(node.selects[0])
            case exp.Sum():
                summed = self.of(node.this)
                return "bigint" if summed in ("integer", "boolean") else summed and "real"
            case exp.Distinct():
                return self._widest(node.expressions)
            case exp.Case():
                results = [branch.args["true"] for branch in node.args["ifs"]]
                return self._widest([*results, node.args.get("default")])
            case exp.If():
                return self._widest([node.args["true"], node.args.get("false")])
            case exp.Coalesce():
                return self._widest([node.this, *node.expressions])
            case exp.Add() | exp.Sub() if isinstance(node.right, exp.Interval):
                return "timestamp"
            case exp.Sub() if self.of(node.left) == self.of(node.right) == "date":
                return "integer"
            case exp.Add() | exp.Sub() | exp.Mul() | exp.Div() | exp.Mod():
                is_exact = isinstance(node, exp.Div) and not node.args.get("typed")
                return "real" if is_exact else self._widest([node.left, node.right])
        if isinstance(node, _LIKE_THEIR_FIRST):
            return self.of(node.this)
        return next((t for t, makers in _RESULTS.items() if isinstance(node, makers)), None)

    def _widest(self, nodes: list[Node | None]) -> ValueType | None:
        found = {self.of(node) for node in nodes if node and not isinstance(node, exp.Null)}
        return None if None in found else next((t for t in _WIDEST_FIRST if t in found), None)

    def _read_stored(self, table: str, column: str) -> ValueType:
        name = qualified(table, column)
        with self._database.cursor() as cursor:
            declaration = "SELECT type FROM pragma_table_xinfo(?) WHERE name = ?"
            (declared,) = cursor.execute(declaration, (table, column)).fetchone()
            if declared in _DECLARED:
                return _DECLARED[declared]
            some = f"SELECT {name} FROM {quote(table)} WHERE {name} NOT LIKE '%infinity' LIMIT 1000"
            values = [value for (value,) in cursor.execute(some)]
        if declared != "TEXT" and not (values and all(isinstance(v, str) for v in values)):
            return "real"
        # Dates were copied as text, so only their spelling tells them from it.
        if values and all(MOMENT.fullmatch(str(value)) for value in values):
            return "date" if all(len(value) == 10 for value in values) else "timestamp"
        return "text"
