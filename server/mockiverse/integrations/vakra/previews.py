"""Imitates the handle names and the pandas dtypes that VAKRA's server shows in previews."""

from typing import Any, NamedTuple

from mockiverse.core.values import JsonObject
from mockiverse.tools.chain.columns import FrameColumn
from mockiverse.tools.chain.frame import Fetch, Frame


class Held(NamedTuple):
    """How pandas would store a column."""

    dtype: str
    nulls_are_nan: bool
    """Whether nulls are NaN, which is a float, and not None."""


def handle_name(counts: dict[str, int], shown: JsonObject, verb: str | None = None) -> str:
    """VAKRA's name for the table that one of our previews shows. It is counted in `counts`."""
    verb = verb or shown["handle"].partition("_")[0]
    counts[verb] = counts.get(verb, 0) + 1
    first = "".join(detail["name"] for detail in shown["key_details"][:1])
    return f"{verb}_{first.partition('_')[0] if '_' in first else 'data'}_{counts[verb]}"


def inferred(fetch: Fetch, frame: Frame, before: dict[str, Held] | None) -> dict[str, Held]:
    """The dtypes that pandas gives these values. With nothing `before`, they come from SQLite."""
    doubtful = [c for c in frame.columns if c.has_nulls or c.storage == "mixed"]
    counts = [f"[{', '.join(_counts(column))}]" for column in doubtful]
    found = frame.aggregates(fetch, *counts) if counts and frame.rows else ()
    counted = dict(zip((column.name for column in doubtful), found, strict=False))
    held = {}
    for column in frame.columns:
        was = before[column.name] if before else Held("object", nulls_are_nan=False)
        if frame.rows:
            dtype = _dtype(column, was, frame.rows, *counted.get(column.name, [frame.rows]))
            was = Held(dtype, dtype != "object" or was.nulls_are_nan)
        elif before:
            was = Held("float64", nulls_are_nan=True)
        held[column.name] = was
    return held


def _counts(column: FrameColumn) -> list[str]:
    """Its values; and in a mixed column, its integers, its floats and its texts."""
    tags = "ift" if column.storage == "mixed" else ""
    tagged = [f"count(*) FILTER (starts_with({column.sql}, '{tag}'))" for tag in tags]
    return [f"count({column.sql})", *tagged]


def _dtype(column: FrameColumn, was: Held, rows: int, filled: int, *tagged: int) -> str:
    if not filled:
        return "float64" if was.nulls_are_nan else "object"
    kinds = [filled * (column.storage == storage) for storage in ("integer", "number", "text")]
    integers, floats, texts = tagged or kinds
    if integers + floats == filled:
        return "int64" if integers == rows and was.dtype != "float64" else "float64"
    return "str" if texts == filled else "object"


def concatenated(one: Held, other: Held) -> Held:
    dtypes = {one.dtype, other.dtype}
    dtype = one.dtype if len(dtypes) == 1 else "float64" if dtypes == {"int64", "float64"} else None
    return Held(dtype or "object", one.nulls_are_nan)


def as_held(values: list[Any], held: Held) -> list[Any]:
    """In a column that ever had a null, whole numbers are floats."""
    return list(map(as_float, values)) if held.dtype == "float64" else values


def as_float(value: Any) -> Any:
    """Convert an integer to a float, unless that would lose precision."""
    return float(value) if type(value) is int and float(value) == value else value


def details(shown: JsonObject, held: dict[str, Held], *, by_first_value: bool) -> list[JsonObject]:
    """Our preview's columns, as VAKRA's has them."""
    columns = []
    for detail in shown["key_details"]:
        name = detail["name"]
        values, dtype = as_held(detail["first_3_values"], held[name]), held[name].dtype
        if by_first_value:
            is_nan = values[:1] == [None] and held[name].nulls_are_nan
            dtype = "float" if is_nan else type(values[0]).__name__ if values else "unknown"
        columns.append({"name": name, "dtype": dtype, "first_3_values": values})
    return columns
