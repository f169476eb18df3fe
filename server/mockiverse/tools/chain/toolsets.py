"""SLOT, which has a few tools with many options, and SEL, which has a tool for each option."""

import re
from functools import lru_cache, partial

from anyascii import anyascii

from mockiverse.core.names import DESCRIPTION_LENGTH, clip, settle_clashes, shorten
from mockiverse.domains.schema import Schema
from mockiverse.tools import kinds
from mockiverse.tools.chain import lists
from mockiverse.tools.chain import params as p
from mockiverse.tools.chain.aggregates import AGGREGATES
from mockiverse.tools.chain.filters import CONDITIONS
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.universe import (
    Universe,
    describe_universes,
    possible_columns,
    safe_name,
)
from mockiverse.tools.tool import OFFSET, Param, Tool

_CACHED_UNIVERSES = 64
_NEW_TABLE = "Returns the new table's handle and a preview."
_TESTS = {
    "equal_to": "equals a value. A null value finds the rows that lack one",
    "not_equal_to": "has a value other than the one given. A null value finds all that have one",
    "greater_than": "is greater than a value",
    "less_than": "is less than a value",
    "greater_than_equal_to": "is greater than or equal to a value",
    "less_than_equal_to": "is less than or equal to a value",
    "contains": "contains a text, ignoring case",
    "like": "matches a SQL pattern, ignoring ASCII case: % is any text, and _ any one character",
}
_RESULTS = {
    "min": "the lowest value in a column",
    "max": "the highest value in a column",
    "sum": "the sum of a column",
    "mean": "the average of a column",
    "count": "the number of rows in a table, or of values in a column",
    "std": "the population standard deviation of a column",
    "argmin": "the position, counting from 0, of the first row with a column's lowest value",
    "argmax": "the position, counting from 0, of the first row with a column's highest value",
}


class ChainTools:
    """With a task's universe, `get_data` loads that, and there are getters for it alone."""

    def __init__(self, operations: Operations) -> None:
        shared = _shared(operations)
        self._slot, self._sel = [*_slot(operations), *shared], [*_sel(operations), *shared]
        self._start = lru_cache(_CACHED_UNIVERSES)(partial(_get_data, operations))
        self._getters = lru_cache(_CACHED_UNIVERSES)(partial(_getters, operations))

    def slot(self, universe: Universe | None = None) -> list[Tool]:
        return [self._start(universe), *self._slot]

    def sel(self, universe: Universe | None = None) -> list[Tool]:
        return [self._start(universe), *self._sel, *self._getters(universe)]


def _get_data(operations: Operations, universe: Universe | None) -> Tool:
    return _get_universe(operations, universe) if universe else _get_any_table(operations)


def _get_any_table(operations: Operations) -> Tool:
    schema = operations.schema
    description = (
        "Start here. Load a table, or a join of tables, and get its handle, its number of rows and "
        "the first three values of each column. Other tools take the handle as data_label. "
        f"The tables, with their relations in brackets: {describe_universes(schema)}."
    )
    universe = Param(
        "tool_universe_id",
        kinds.STRING,
        f"A table's name, then any relations to follow, with commas{_join_example(schema)}. To "
        "follow a relation backwards, give the name of the table that has it. Rows with no match "
        "are dropped, and in a join each column's name starts with its table's. Leave this out to "
        "be told all the tables.",
        required=False,
    )
    return Tool(
        "get_data",
        clip(description, DESCRIPTION_LENGTH),
        (universe,),
        operations.get_data,
        "preview",
    )


def _get_universe(operations: Operations, universe: Universe) -> Tool:
    description = (
        "Start here. Load the table that this task is about, and get its handle, its number of "
        "rows and the first three values of each column. Other tools take the handle as "
        "data_label."
    )
    columns = universe.columns(operations.schema).values()
    if meanings := dict.fromkeys(f"{c.name}: {c.meaning}" for _, c in columns if c.meaning):
        description = clip(
            f"{description} Its columns mean: {'; '.join(meanings)}.", DESCRIPTION_LENGTH
        )
    unused = Param("tool_universe_id", kinds.STRING, "Not needed: a task has one table.", False)
    return Tool(
        "get_data",
        description,
        (unused,),
        lambda _, call: operations.start(universe, call),
        "preview",
    )


def _join_example(schema: Schema) -> str:
    hops = [hop for table in schema.tables.values() for hop in table.parents]
    return clip(f", such as {hops[0].source.name},{hops[0].name}", 200) if hops else ""


def _shared(operations: Operations) -> list[Tool]:
    return [
        Tool(
            "concatenate_data",
            f"Append one table's rows to another's. Both must have the same columns. {_NEW_TABLE}",
            (p.FIRST_TABLE, p.SECOND_TABLE),
            operations.concatenate,
            "preview",
        ),
        Tool(
            "select_unique_values",
            "Drop the repeats from a list of values, keeping the first of each.",
            (p.REPEATING_LIST,),
            lists.unique_values,
            "values",
        ),
        Tool(
            "Calculator",
            "Add, subtract, multiply or divide two numbers, or two lists item by item. A single "
            "number is applied to every item of a list. Division by zero gives null.",
            (p.LEFT_OPERAND, p.RIGHT_OPERAND, p.OPERATION),
            lists.calculate,
            "calculation",
        ),
    ]


def _slot(operations: Operations) -> list[Tool]:
    return [
        Tool(
            "filter_data",
            f"Keep the rows of a table whose column meets a condition. {_NEW_TABLE}",
            (p.TABLE, p.KEY, p.VALUE, p.CONDITION),
            operations.filter,
            "preview",
        ),
        Tool(
            "retrieve_data",
            "Read columns of a table. Returns their rows, and a handle for just those columns.",
            (p.TABLE, p.KEYS, p.DISTINCT, p.LIMIT, OFFSET),
            operations.retrieve,
            "table",
        ),
        Tool(
            "sort_data",
            f"Sort a table, highest first unless told otherwise. Nulls come last. {_NEW_TABLE}",
            (p.TABLE, p.SORT_KEY, p.ASCENDING, p.RANKING),
            operations.sort,
            "preview",
        ),
        Tool(
            "aggregate_data",
            "Reduce a table's column to one value, such as its sum or count. Nulls are skipped.",
            (p.TABLE, p.AGGREGATE_KEY, p.AGGREGATE, p.DISTINCT, p.LIMIT),
            operations.aggregate,
            "value",
        ),
        Tool(
            "transform_data",
            "Replace a column with a substring, the absolute value, or the year, month or day of "
            f"each of its values. {_NEW_TABLE}",
            (p.TABLE, p.KEY, p.TRANSFORM, p.TRANSFORM_ARGUMENTS),
            operations.transform,
            "preview",
        ),
    ]


def _sel(operations: Operations) -> list[Tool]:
    filters = [
        Tool(
            f"select_data_{condition}",
            f"Keep the rows of a table whose column {_TESTS[condition]}. {_NEW_TABLE}",
            (p.TABLE, p.KEY, p.VALUE, p.fixed(p.CONDITION, condition)),
            operations.filter,
            "preview",
        )
        for condition in CONDITIONS
    ]
    sorts = [
        Tool(
            f"sort_data_{direction}",
            f"Sort a table, {first} first. Nulls come last. {_NEW_TABLE}",
            (p.TABLE, p.SORT_KEY, p.fixed(p.ASCENDING, direction == "ascending"), p.RANKING),
            operations.sort,
            "preview",
        )
        for direction, first in (("ascending", "lowest"), ("descending", "highest"))
    ]
    aggregates = [
        Tool(
            f"compute_data_{name}",
            f"Get {_RESULTS[name]}. Nulls are skipped.",
            (
                p.TABLE,
                p.AGGREGATE_KEY,
                p.fixed(p.AGGREGATE, name),
                p.DISTINCT,
                p.fixed(p.LIMIT, -1),
            ),
            operations.aggregate,
            "value",
        )
        for name in AGGREGATES
    ]
    transforms = [
        Tool(
            "transform_data_to_substring",
            f"Replace a column with a part of each of its values' text. {_NEW_TABLE}",
            (p.TABLE, p.KEY, p.START, p.END),
            operations.substring,
            "preview",
        ),
        Tool(
            "transform_data_to_absolute_value",
            f"Replace a column of numbers with their absolute values. {_NEW_TABLE}",
            (p.TABLE, p.KEY),
            operations.absolute,
            "preview",
        ),
        Tool(
            "transform_data_to_datetime_part",
            f"Replace a column of dates with their year, month or day, as a number. {_NEW_TABLE}",
            (p.TABLE, p.KEY, p.PATTERN),
            operations.date_part,
            "preview",
        ),
        Tool(
            "truncate",
            "Keep the first values of a list.",
            (p.LONG_LIST, p.LENGTH),
            lists.truncate,
            "values",
        ),
    ]
    return [*filters, *sorts, *aggregates, *transforms]


def getter_names(schema: Schema, universe: Universe | None = None) -> dict[str, str]:
    """The getter for each column of a universe, or of the whole domain. Both spell it alike.

    A getter is `get_`, the column's name, and `s`, shortened with a hash past 47 characters. SEL
    lists one for each column alone and in a join, and for a second use of a table where two
    relations of one table lead to it. The list never changes after a call.
    """
    stems = _stems_in(schema)
    wanted = universe.columns(schema) if universe else stems
    if not wanted.keys() <= stems.keys():
        stems = _stems([*stems, *wanted])
    return {name: shorten(f"get_{stems[name]}s") for name in wanted}


@lru_cache(maxsize=16)
def _stems_in(schema: Schema) -> dict[str, str]:
    return _stems(possible_columns(schema))


def _stems(columns: list[str]) -> dict[str, str]:
    return settle_clashes({name: _stem(name) for name in columns})


@lru_cache(maxsize=4_096)
def _stem(column: str) -> str:
    return re.sub(r"\W", "_", anyascii(safe_name(column)), flags=re.ASCII)


def _getters(operations: Operations, universe: Universe | None) -> list[Tool]:
    return [
        Tool(
            getter,
            f"Get the values of the column {name[:500]} from a table that has it, in row order.",
            (p.TABLE, OFFSET),
            partial(operations.get_column, name),
            "values",
            priority=priority,
        )
        for priority, (name, getter) in enumerate(
            getter_names(operations.schema, universe).items(), 1
        )
    ]
