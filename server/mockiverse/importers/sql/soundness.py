"""Decides whether a statement's result is the one right answer to its question."""

import re
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from anyascii import anyascii
from sqlglot import exp

from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import Database
from mockiverse.core.values import to_json
from mockiverse.importers.sql.dialects import CASE_BLIND_DIALECTS
from mockiverse.importers.sql.parsing import SkipError
from mockiverse.importers.sql.statements import COMPARED_ROWS, CheckedSelect, select
from mockiverse.tasks.findings import same_rows
from mockiverse.tasks.records import Rows

_MOST_ANSWER_ROWS = 500

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.Min, exp.Max)


class Soundness:
    """Reruns a statement with another row order and collation, to see if its result changes."""

    def __init__(self, path: Path, dialect: str) -> None:
        self._dialect = dialect
        self._reversed, self._with_locale = Database(path), Database(path)
        # Each pool is used by one thread, and so only ever has this connection.
        with self._reversed.cursor() as cursor:
            cursor.execute("PRAGMA reverse_unordered_selects = ON")
        with self._with_locale.cursor() as cursor:
            _add_locale_functions(cursor.connection)
            if dialect in CASE_BLIND_DIALECTS:
                _ignore_case_in_search(cursor.connection, dialect)

    def check_text_rules(self, statement: CheckedSelect) -> bool:
        """Refuse rows that depend on the source's locale.

        Returns False if only their order depends on it.
        """
        if self._dialect == "sqlite":
            return True
        tree = statement.tree.copy()
        language = exp.var("language")
        if self._dialect in CASE_BLIND_DIALECTS:
            # A collation propagates to outer expressions, so it covers GROUP BY and DISTINCT.
            for column in list(tree.find_all(exp.Column)):
                column.replace(exp.Collate(this=column.copy(), expression=language.copy()))
        elif self._dialect != "duckdb":
            for node in reversed(list(tree.find_all(exp.Ordered, *_ORDERINGS))):
                node.set("this", exp.Collate(this=exp.paren(node.this), expression=language.copy()))
        if not tree.find(exp.Collate, exp.Lower, exp.Upper):
            return True
        _, rows = select(self._with_locale, tree.sql("sqlite"))
        is_whole = len(rows) < COMPARED_ROWS
        if is_whole and not same_rows(rows, statement.rows, ordered=False):
            raise SkipError("its rows depend on how the source's locale sorts or folds text")
        return same_rows(rows, statement.rows, ordered=True)

    def check_answer(self, statement: CheckedSelect) -> bool:
        """Refuse a result that makes no fair task. Returns whether the order of its rows counts."""
        rows, tree = statement.rows, statement.tree
        cells = [cell for row in rows for cell in row]
        if all(cell in (None, "") for cell in cells):
            raise SkipError("its answer is empty")
        if len(rows) > _MOST_ANSWER_ROWS or len(to_json(rows)) > Settings.max_result_bytes:
            count = f"{len(rows):,}{' or more' * (len(rows) == COMPARED_ROWS)}"
            raise SkipError(f"its answer is too long, with {count} row{'s' * (len(rows) > 1)}")
        if any(isinstance(cell, dict) for cell in cells):
            raise SkipError("its answer holds a blob")
        is_ordered = len(rows) > 1 and bool(tree.args.get("order"))
        for descending in (False, True) if is_ordered or tree.find(exp.Limit) else ():
            other = self._with_ties_broken(tree, descending) or rows
            if not same_rows(other, rows, ordered=False):
                cuts = tree.find_all(exp.Limit)
                is_sorted = all(cut.parent.args.get("order") for cut in cuts if cut.parent)
                cause = "there is a tie at its LIMIT" if is_sorted else "its LIMIT has no ORDER BY"
                raise SkipError(f"{cause}, so other answers are as right")
            is_ordered &= same_rows(other, rows, ordered=True)
        if not same_rows(select(self._reversed, statement.sql)[1], rows, ordered=False):
            raise SkipError("its answer depends on the order in which rows are stored")
        return is_ordered

    def _with_ties_broken(self, tree: exp.Query, descending: bool) -> Rows | None:
        tree = tree.copy()
        for query in [q for q in tree.find_all(exp.Query) if q is tree or q.args.get("limit")]:
            places = range(1, len(query.selects) + 1)
            keys = [exp.Ordered(this=exp.convert(n), desc=descending) for n in places]
            query.order_by(*keys, copy=False)
        with suppress(SkipError):  # the reversed scan still finds most ties
            return select(self._reversed, tree.sql("sqlite"))[1]
        return None


def _folded(value: Any) -> Any:
    return anyascii(value).lower() if isinstance(value, str) else value


def _ignore_case_in_search(connection: sqlite3.Connection, dialect: str) -> None:
    """Make text search ignore case and accents, as it does in MySQL and SQL Server."""
    plain = sqlite3.connect(":memory:")

    def ignoring_case(function: str, *arguments: Any) -> Any:
        sql = f"SELECT {function}({', '.join('?' * len(arguments))})"
        return plain.execute(sql, [_folded(argument) for argument in arguments]).fetchone()[0]

    def replace(text: Any, old: Any, new: Any) -> str | None:
        if None in (text, old, new):
            return None
        return re.sub(re.escape(str(old)) or "(?!)", lambda _: str(new), str(text), flags=re.I)

    for function, count in [("like", 2), ("like", 3), ("instr", 2)]:
        connection.create_function(
            function, count, partial(ignoring_case, function), deterministic=True
        )
    if dialect == "tsql":
        connection.create_function("replace", 3, replace, deterministic=True)


def _add_locale_functions(connection: sqlite3.Connection) -> None:
    """Add a collation, `lower` and `upper` that work roughly as a language's locale does."""

    def compare(*texts: str) -> int:
        folded = (_folded(text).rstrip(" ") for text in texts)
        left, right = ((re.sub(r"[\W_]", "", text), text) for text in folded)
        return (left > right) - (left < right)

    connection.create_collation("language", compare)
    connection.create_function("lower", 1, lambda v: v.lower() if isinstance(v, str) else v)
    connection.create_function("upper", 1, lambda v: v.upper() if isinstance(v, str) else v)
