"""The values that a query takes."""

import keyword
from dataclasses import dataclass
from typing import Literal

from mockiverse.core.names import shorten
from mockiverse.domains.schema import Column
from mockiverse.queries.labels import column_label
from mockiverse.queries.model import Field, Filter, Query

Use = Literal[
    "equal",
    "not_equal",
    "contains",
    "starts",
    "like",
    "above",
    "below",
    "from",
    "to",
    "first",
    "second",
]

_RESERVED = {"limit", "offset", *keyword.kwlist}


@dataclass(frozen=True)
class Input:
    """One parameter. Its column tells which other tools' results can be passed to it."""

    name: str
    field: Field
    column: Column
    use: Use


def inputs_of(query: Query) -> list[Input]:
    """The parameters for `split`, where it takes any, and then for each filter."""
    wanted: list[tuple[Field, Column, Use]] = []
    if query.split and query.shape == "share":
        wanted += _uses(Filter(query.split))
    elif query.split and query.shape in ("difference", "ratio"):
        wanted += _uses(Filter(query.split, "either"))
    for condition in query.filters:
        wanted += _uses(condition)

    inputs: list[Input] = []
    for field, column, use in wanted:
        name = _identifier(field, column, use)
        while any(name == earlier.name for earlier in inputs):
            name = shorten(f"other_{name}", 64)
        inputs.append(Input(name, field, column, use))
    return inputs


def _uses(condition: Filter) -> list[tuple[Field, Column, Use]]:
    field = condition.field
    match condition.test:
        case "between":
            return [(field, field.column, "from"), (field, field.column, "to")]
        case "either":
            return [(field, field.column, "first"), (field, field.column, "second")]
        case "at_least":
            return [(field, field.column, "from")]
        case "at_most":
            return [(field, field.column, "to")]
        case test:
            return [(field, column, test) for column in field.columns]


def _identifier(field: Field, column: Column, use: Use) -> str:
    name = column_label(field, column).slug
    if use == "contains":
        name = "text"
    elif use in ("from", "to") and column.is_time:
        name = f"{'start' if use == 'from' else 'end'}_{column.role}"
    elif use in ("from", "to"):
        name = f"{'min' if use == 'from' else 'max'}_{name}"
    elif use in ("first", "second"):
        name = f"{use}_{name}"
    if name in _RESERVED:
        name = f"{name}_value"
    return shorten(name if name[0].isalpha() else f"value_{name}", 64)
