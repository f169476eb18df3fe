"""The parameters of SLOT and SEL. Their names, values and defaults are those of VAKRA's tools."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mockiverse.core.values import show
from mockiverse.tools import kinds
from mockiverse.tools.chain.aggregates import AGGREGATES
from mockiverse.tools.chain.filters import CONDITIONS
from mockiverse.tools.chain.lists import ARITHMETIC
from mockiverse.tools.tool import Param


def _optional(param: Param, default: Any, remark: str) -> Param:
    description = f"{param.description} {remark}"
    return replace(param, description=description, required=False, default=default)


def _one_of(name: str, description: str, choices: Iterable[str]) -> Param:
    return Param(name, kinds.STRING, description, choices=list(choices).copy)


def fixed(param: Param, value: Any) -> Param:
    """A SLOT parameter that a SEL tool's name implies. VAKRA's runner still sends it."""
    description = f"Always {show(value)}, so it can be left out."
    return Param(param.name, param.kind, description, False, value, choices=[value].copy)


TABLE = Param("data_label", kinds.STRING, "The handle of a table, from an earlier result.")
FIRST_TABLE = Param("data_label_1", kinds.STRING, "The handle of the table that comes first.")
SECOND_TABLE = Param("data_label_2", kinds.STRING, "The handle of the table that follows it.")

KEY = Param("key_name", kinds.STRING, "The name of a column, as the table's preview spells it.")
KEYS = Param("key_name", kinds.NAMES, "The name of a column, or a list of names.")
SORT_KEY = _optional(KEY, "", "Leave it out only if ranking_array is given.")
AGGREGATE_KEY = _optional(KEY, "", "Leave it out only to count rows.")

VALUE = Param(
    "value",
    kinds.SCALAR,
    "What to compare with. With equal_to and not_equal_to, null tests for a missing value.",
)
CONDITION = _one_of(
    "condition",
    "How to compare. contains finds plain text, and like takes SQL's % and _; both ignore case.",
    CONDITIONS,
)
ASCENDING = Param(
    "ascending", kinds.BOOLEAN, "true for lowest first. The default is false.", False, False
)
RANKING = Param(
    "ranking_array",
    kinds.NUMBERS,
    "One number for each row, to sort by in place of a column.",
    False,
)
AGGREGATE = _one_of(
    "aggregation_operation",
    "std is that of the population. argmin and argmax give a row's position, counting from 0.",
    AGGREGATES,
)
DISTINCT = Param(
    "distinct", kinds.BOOLEAN, "true to drop repeats first. The default is false.", False, False
)
LIMIT = Param(
    "limit",
    kinds.INTEGER,
    "Use only this many rows from the top. The default, -1, is all.",
    False,
    -1,
)

START = Param("start_index", kinds.INTEGER, "The first character to keep, counting from 0.")
END = Param(
    "end_index", kinds.INTEGER, "The character to stop before. A negative one counts from the end."
)
PATTERN = Param(
    "datetime_pattern",
    kinds.STRING,
    "%Y for the year, %m for the month or %d for the day.",
)
TRANSFORM = _one_of("operation_type", "What to do to each value.", ["substring", "abs", "datetime"])
TRANSFORM_OPTIONS = (
    _optional(START, 0, "The default is 0."),
    _optional(END, -1, "The default is -1."),
    _optional(replace(PATTERN, name="pattern"), "%Y", "The default is %Y."),
)
TRANSFORM_ARGUMENTS = Param(
    "operation_args",
    replace(
        kinds.JSON_OBJECT,
        schema={"type": "object", "properties": {p.name: p.schema() for p in TRANSFORM_OPTIONS}},
    ),
    "start_index and end_index for substring, or pattern for datetime.",
    required=False,
)

LEFT_OPERAND = Param("input_1", kinds.OPERAND, "The left operand: a number or a list of numbers.")
RIGHT_OPERAND = Param("input_2", kinds.OPERAND, "The right operand: a number or a list of numbers.")
OPERATION = _one_of("operation", "What to work out.", ARITHMETIC)
REPEATING_LIST = Param("unique_array", kinds.VALUES, "The values themselves, not a handle.")
LONG_LIST = replace(REPEATING_LIST, name="truncate_array")
LENGTH = Param("n", kinds.INTEGER, "How many values to keep, 0 or more.", minimum=0)
