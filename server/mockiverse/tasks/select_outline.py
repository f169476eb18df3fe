"""What the outermost SELECT of a statement returns. A full parser would slow every task's load."""

import re
from itertools import pairwise
from typing import NamedTuple

from mockiverse.core.sqlite import sql_tokens, unquote

_AGGREGATES = {"count", "sum", "total", "avg", "min", "max", "group_concat"}
_KEEPS_THE_UNIT = {"sum", "total", "avg", "min", "max", "round", "abs", "cast", "coalesce"}
_NOT_COLUMNS = {"as", "distinct", "all", "real", "integer", "float", "numeric", "end", "null"}
_COMPOUNDS = {"union", "except", "intersect"}
_CLAUSES = {"from", "where", "group", "order", "limit", *_COMPOUNDS}


class Selected(NamedTuple):
    """One result column."""

    name: str = ""
    source: str = ""
    """The column whose unit it has, if there is one."""
    is_percentage: bool = False


class SelectOutline:
    """The top level of a statement."""

    def __init__(self, sql: str) -> None:
        self.wraps_a_tool = sql.endswith(') AS "found"')
        """Whether it is a generated task's, which takes columns from a dashboard tool's SQL."""
        if self.wraps_a_tool:
            sql = sql[sql.index(" FROM (", sql.rindex('"found".')) + 7 : sql.rindex(")")]
        self._top: list[str] = []
        self._columns: list[list[str]] = [[]]
        self._read([token for token in sql_tokens(sql) if not token.isspace()])

    @property
    def is_grouped(self) -> bool:
        return "group" in self._top

    @property
    def has_one_row(self) -> bool:
        """Whether it returns at most one row, whatever the data."""
        if "limit" in self._top:
            limit = self._top[self._top.index("limit") + 1 :]
            return (limit[2:3] if limit[1:2] == [","] else limit[:1]) == ["1"]
        if self.is_grouped or not _COMPOUNDS.isdisjoint(self._top) or "over" in self._top:
            return False
        is_aggregate = any(_is_aggregate(column) for column in self._columns)
        return is_aggregate or ("select" in self._top and "from" not in self._top)

    def selected(self, place: int) -> Selected:
        tokens = self._columns[place] if place < len(self._columns) else []
        alias = unquote(tokens[-1]) if [t.lower() for t in tokens[-2:-1]] == ["as"] else ""
        tokens = tokens[:-2] if alias else tokens
        text = "".join(tokens)
        calls = {name.lower() for name, after in pairwise(tokens) if after == "("} - {"("}
        names = {
            unquote(token)
            for token, after in pairwise([*tokens, ""])
            if re.match(r'[^\W\d]|["`\[]', token)
            and after not in ("(", ".")
            and token.lower() not in _NOT_COLUMNS
        }
        is_plain = len(names) == 1 and calls <= _KEEPS_THE_UNIT and {"*", "/"}.isdisjoint(tokens)
        source = names.pop() if is_plain else ""
        function = tokens[0].lower() if tokens[1:2] == ["("] and "/" not in tokens else ""
        summary = f"{function} {source}".strip() if function in _AGGREGATES else ""
        alias = "" if re.fullmatch(r"_col_\d+", alias) else alias  # SQLGlot's, and not the user's
        is_percentage = "/" in tokens and bool(re.search(r"\*100\b|\b100(\.0*)?\*", text))
        return Selected(alias or summary or source, source, is_percentage)

    def _read(self, tokens: list[str]) -> None:
        depth, is_in_list = 0, False
        for token in tokens:
            depth -= token == ")"
            word = token.lower() if not depth else ""
            if word in _CLAUSES:
                is_in_list = False
            elif is_in_list and word == ",":
                self._columns.append([])
            elif is_in_list:
                self._columns[-1].append(token)
            is_in_list |= word == "select" and "select" not in self._top
            self._top += [word] if word else []
            depth += token == "("


def _is_aggregate(tokens: list[str]) -> bool:
    """Whether a result column has an aggregate, not counting those inside a subquery."""
    lowered = [token.lower() for token in tokens]
    outer = lowered[: lowered.index("select")] if "select" in lowered else lowered
    return any(name in _AGGREGATES and after == "(" for name, after in pairwise(outer))
