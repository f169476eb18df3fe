"""Reads the parsed SQL of a check or a formula."""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import date
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from mockiverse.core.sqlite import quote
from mockiverse.importers.ddl.model import DeclaredTable
from mockiverse.importers.ddl.recipes.vocabulary import TODAY
from mockiverse.importers.sql.parsing import constant

NOW = re.compile(r"(current_(date|timestamp)|now|getdate|getutcdate|sysdate|curdate)\W*", re.I)
_DAYS = {"DAY": 1, "WEEK": 7, "MON": 31, "YEAR": 366}


def passing_cases(condition: exp.Expr, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As in any CHECK, an unknown result passes."""
    condition = exp.paren(condition)
    for node in list(condition.find_all(exp.Binary, exp.Not, exp.In)):
        node.replace(bracket := exp.Paren())
        bracket.set("this", node)
    row = ", ".join(["1", *(f"? AS {quote(name)}" for name in cases[0])])
    with closing(sqlite3.connect(":memory:")) as scratch, suppress(sqlite3.Error, SqlglotError):
        test = f"SELECT ({condition.sql('sqlite')}) IS NOT 0 FROM (SELECT {row})"
        return [case for case in cases if scratch.execute(test, [*case.values()]).fetchone()[0]]
    return []


def simplified(node: exp.Expr) -> exp.Expr:
    """Without the casts and brackets that a database adds, and with one spelling of each test."""
    exp.replace_children(node, simplified)
    operand = node.args.get("expression")
    if isinstance(node, exp.Paren | exp.Cast):
        return node.this  # type: ignore[no-any-return]
    if isinstance(node, exp.Introducer | exp.National):
        return node.args.get("expression") or exp.Literal.string(node.name)
    if node.args.get("negate"):
        node.set("negate", None)
        return exp.Not(this=node)
    if isinstance(node, exp.Between):
        low = exp.GTE(this=node.this.copy(), expression=node.args["low"])
        return exp.And(this=low, expression=exp.LTE(this=node.this, expression=node.args["high"]))
    if isinstance(node, exp.EQ | exp.NEQ) and operand and (array := operand.find(exp.Array)):
        is_any = isinstance(operand, exp.Any)
        if is_any == isinstance(node, exp.EQ) and array is not operand:
            listed = exp.In(this=node.this, expressions=array.expressions)
            return listed if is_any else exp.Not(this=listed)
    if isinstance(node, exp.Anonymous) and node.name.lower() in ("num_nonnulls", "num_nulls"):
        marks = (0, 1) if node.name.lower() == "num_nonnulls" else (1, 0)
        counts = [
            exp.case().when(item.is_(exp.null()), str(marks[0])).else_(str(marks[1]))
            for item in node.expressions
        ]
        return sum(counts[1:], counts[0])
    return node


def listed_choices(node: exp.Expr) -> tuple[exp.Expr, list[Any]] | None:
    """What is tested and its values, for `x IN (1, 2)` or `x = 1 OR x = 2`."""
    if isinstance(node, exp.Or):
        left, right = listed_choices(node.left), listed_choices(node.right)
        return (left[0], left[1] + right[1]) if left and right and left[0] == right[0] else None
    items = node.expressions if isinstance(node, exp.In) else [node.args.get("expression")]
    values = [constant(item) for item in items if not isinstance(item, exp.Null)]
    is_listed = isinstance(node, exp.In | exp.EQ) and values and None not in values
    return (node.this, values) if is_listed else None


def day_number(node: exp.Expr, is_upper: bool) -> int | None:
    if isinstance(text := constant(node), str):
        with suppress(ValueError):
            return date.fromisoformat(text[:10]).toordinal()
    sql = node.sql()
    if not is_upper or any(not NOW.fullmatch(name) for name in names_in(node)):
        return None
    if NOW.fullmatch(sql) or sql.lower() in ("date('now')", "datetime('now')"):
        return TODAY.toordinal()
    if NOW.search(sql) and isinstance(node, exp.Add):
        return TODAY.toordinal()
    span = re.search(r"- ?(?:INTERVAL )?'?(\d+)'?,? '?(DAY|WEEK|MON|YEAR)", sql, re.IGNORECASE)
    if span and NOW.search(sql):
        return max(TODAY.toordinal() - int(span[1]) * _DAYS[span[2].upper()], 1)
    return None


def decimal_places(node: exp.Expr, table: DeclaredTable) -> int:
    if isinstance(node, exp.Column):
        return table.columns[node.name].digits
    if isinstance(node, exp.Literal):
        return len(node.name.partition(".")[2].rstrip("0"))
    parts = [decimal_places(part, table) for part in node.iter_expressions()]
    return sum(parts) if isinstance(node, exp.Mul) else max(parts)


def untrimmed(node: exp.Expr) -> exp.Expr:
    is_btrim = isinstance(node, exp.Anonymous) and node.name.lower() == "btrim"
    inner = node.expressions[0] if is_btrim else node.this if isinstance(node, exp.Trim) else None
    return untrimmed(inner) if inner else node


def names_in(node: exp.Expr) -> list[str]:
    return list(dict.fromkeys(column.name for column in node.find_all(exp.Column, bfs=False)))
