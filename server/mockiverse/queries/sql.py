"""Compiles a query to one SQLite SELECT with `:name` parameters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from mockiverse.core.sqlite import quote
from mockiverse.domains.schema import Column
from mockiverse.queries.inputs import Input, inputs_of
from mockiverse.queries.joins import Joins
from mockiverse.queries.labels import column_label, measure_label
from mockiverse.queries.model import Field, Measure, Query

_UP_TO_A_NAME = re.compile(r"""((?:[^"':]+|"[^"]*"|'[^']*')*)(?::(\w+))?""")
_FUNCTIONS = {"count": "COUNT", "sum": "SUM", "average": "AVG", "max": "MAX", "min": "MIN"}
_AGAINST_ALL = {"above_average": (">", "AVG"), "highest": ("=", "MAX"), "lowest": ("=", "MIN")}
_TESTS = {
    "equal": "{value} = :{name}",
    "not_equal": "{value} <> :{name}",
    "first": "{value} = :{name}",
    "second": "{value} = :{name}",
    "contains": "instr(lower({value}), lower(:{name})) > 0",
    "starts": "substr({value}, 1, length(:{name})) = :{name}",
    "like": "{value} LIKE :{name}",
    "above": "{value} > :{name}",
    "below": "{value} < :{name}",
    "from": "{value} >= :{name}",
    "to": "{value} <= :{name}",
}


@lru_cache(maxsize=512)
def to_sql(query: Query, *, paged: bool = True) -> str:
    """A `paged` result has a total order, so that pages neither skip nor repeat a row."""
    return _Compiler(query, paged).select()


def with_arguments(sql: str, arguments: Mapping[str, str]) -> str:
    """A statement from `to_sql`, with an SQL expression in place of each parameter."""
    return "".join(text + (name and arguments[name]) for text, name in _UP_TO_A_NAME.findall(sql))


def only_columns(sql: str, columns: Sequence[str], *, distinct: bool = False) -> str:
    """A statement that returns just these columns of another's result."""
    selected = ", ".join(f'"found".{quote(name)}' for name in columns)
    return f'SELECT {"DISTINCT " * distinct}{selected} FROM ({sql}) AS "found"'


def result_columns(query: Query) -> list[str]:
    """The keys of each result row, in order."""
    names: list[str] = []
    for name in _wanted_names(query):
        while name in names:
            name += "_2"
        names.append(name)
    return names


def _wanted_names(query: Query) -> list[str]:
    if query.measure is None:
        # The table that the rows are about keeps its own column names.
        subject = query.outputs[0].path if query.shape == "attribute" else ()
        return [
            column.name if field.path == subject else column_label(field, column).slug
            for field in query.outputs
            for column in field.columns
        ]
    measured = measure_label(query.table, query.measure).slug
    if query.shape == "share":
        return ["percentage"]
    if query.shape == "position":
        return ["position"]
    if query.shape in ("difference", "ratio"):
        return [f"first_{measured}", f"second_{measured}", query.shape]
    split = query.split
    groups = [column_label(split, column).slug for column in split.columns] if split else []
    return [*groups, measured]


def has_value(joins: Joins, field: Field) -> str:
    if field.column.role == "date":
        return f"date(substr({joins.values(replace(field, part=None))[0]}, 1, 10)) IS NOT NULL"
    is_text = field.column.type == "text" and not field.column.needs_cast
    return joins.comparable(field)[0] + (" <> ''" if is_text else " IS NOT NULL")


class _Compiler:
    def __init__(self, query: Query, paged: bool) -> None:
        self.query, self.paged = query, paged
        self.joins = Joins(query.table)
        self.inputs = inputs_of(query)
        self.where = [self._condition(self._inputs_for(f.field)) for f in query.filters]
        if query.shape == "non_matching":
            self.where = [f"NOT ({' AND '.join(self.where)})"]
        self.tail = ""

    def select(self) -> str:
        query = self.query
        values = self._measures(query.measure) if query.measure else self._rows()
        columns = ", ".join(
            value if value.endswith(f".{quote(name)}") else f"{value} AS {quote(name)}"
            for value, name in zip(values, result_columns(query), strict=True)
        )
        distinct = "DISTINCT " if query.shape == "values" else ""
        limit = " LIMIT :limit" if query.is_ranking else ""
        return f"SELECT {distinct}{columns} {self._source()}{self.tail}{limit}"

    def _source(self) -> str:
        return f"{self.joins} WHERE {' AND '.join(self.where)}" if self.where else str(self.joins)

    def _rows(self) -> list[str]:
        query, joins = self.query, self.joins
        order = []
        if query.order:
            value = joins.comparable(query.order)[0]
            if query.order.column.role == "date":
                # As text, a time zone or a `T` would put moments out of order.
                value = f"COALESCE(julianday({value}), julianday(substr({value}, 1, 19)))"
            self.where.append(has_value(joins, query.order))
            if query.is_ranking:
                order.append(f"{value} {'DESC' if query.shape == 'ranking' else 'ASC'}")
            else:
                test, function = _AGAINST_ALL[query.shape]
                self.where[-1] = f"{value} {test} (SELECT {function}({value}) {self._source()})"
        optional = query.shape != "attribute"
        values = [v for field in query.outputs for v in joins.values(field, optional=optional)]
        if query.shape == "values":
            self.where.append(has_value(joins, query.outputs[0]))
        if self.paged:
            key = joins.stored((), query.table.key) if query.shape != "values" else []
            order += key or values
        self.tail = f" ORDER BY {', '.join(order)}" if order else ""
        return values

    def _measures(self, measure: Measure) -> list[str]:
        query, split = self.query, self.query.split
        if query.shape == "position":
            return [self._position(measure)]
        if split is None:
            return [self._aggregate(measure)]
        if query.shape == "share":
            part = self._aggregate(measure, self._condition(self._inputs_for(split), optional=True))
            part = part if measure.function == "count" else f"COALESCE({part}, 0)"
            return [f"100.0 * {part} / {self._aggregate(measure)}"]
        if query.shape in ("difference", "ratio"):
            tests = [self._condition([side]) for side in self._inputs_for(split)]
            self.where.append(self._condition(self._inputs_for(split)))
            first, second = (self._aggregate(measure, test) for test in tests)
            both = (
                f"{first} - {second}"
                if query.shape == "difference"
                else f"1.0 * {first} / {second}"
            )
            return [first, second, both]

        groups = self.joins.comparable(split)
        self.where.append(has_value(self.joins, split))
        # Two rows with one name are two groups.
        if split.names_row and split.joins == split.path:
            keys = [*groups, *self.joins.stored(split.path, split.table.key or _hidden_key(split))]
        else:
            keys = groups
        order = by = ", ".join(dict.fromkeys(keys))
        value = self._aggregate(measure)
        if query.shape == "group_ranking":
            order = f"{value} DESC, {by}"
            if measure.function != "count" and measure.field:
                self.where.append(has_value(self.joins, measure.field))
        self.tail = f" GROUP BY {by} ORDER BY {order}"
        return [*groups, value]

    def _position(self, measure: Measure) -> str:
        assert self.query.order is not None
        assert measure.field is not None
        key, value = (self.joins.comparable(f)[0] for f in (self.query.order, measure.field))
        direction = "DESC" if measure.function == "max" else "ASC"
        extreme = f"SELECT {key} {self._source()} ORDER BY {value} {direction} LIMIT 1"
        self.where.append(f"{key} >= ({extreme})")
        return "COUNT(*)"

    def _aggregate(self, measure: Measure, only: str | None = None) -> str:
        if measure.field is None:
            return f"COUNT(CASE WHEN {only} THEN 1 END)" if only else "COUNT(*)"
        value = self.joins.comparable(measure.field)[0]
        value = f"CASE WHEN {only} THEN {value} END" if only else value
        if measure.function == "range":
            return f"MAX({value}) - MIN({value})"
        if measure.function == "deviation":
            distance = f"({value} - (SELECT AVG({value}) {self._source()}))"
            return f"sqrt(AVG({distance} * {distance}))"
        distinct = "DISTINCT " if measure.function == "count" else ""
        return f"{_FUNCTIONS[measure.function]}({distinct}{value})"

    def _inputs_for(self, field: Field) -> list[Input]:
        return [given for given in self.inputs if given.field == field]

    def _condition(self, inputs: list[Input], *, optional: bool = False) -> str:
        field = inputs[0].field
        if not field.to_many:
            return _tests(self.joins, field, inputs, optional=optional)
        # A subquery, where a join would repeat a row for each match and so spoil counts and sums.
        down, *rest = field.path
        inner = Joins(down.target)
        tests = _tests(inner, replace(field, path=tuple(rest)), inputs, optional=False)
        return self.joins.has_child(down, inner, tests)


def _hidden_key(field: Field) -> tuple[Column, ...]:
    """The key that the field's table is joined on, if that key is a hidden column."""
    key = tuple(theirs for hop in field.path[-1:] for _, theirs in hop.pairs)
    return key if any(column.name not in field.table.columns for column in key) else ()


def _tests(joins: Joins, field: Field, inputs: list[Input], *, optional: bool) -> str:
    values = dict(zip(field.columns, joins.comparable(field, optional=optional), strict=True))
    tests = []
    for given in inputs:
        value = values[given.column]
        if given.use == "to" and given.column.role == "date":
            value = f"substr({value}, 1, 10)"  # the last day counts whole, whatever its time
        tests.append(_TESTS[given.use].format(value=value, name=given.name))
    is_either = [given.use for given in inputs] == ["first", "second"]
    return f"({' OR '.join(tests)})" if is_either else " AND ".join(tests)
