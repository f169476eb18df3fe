"""Turns a list's parameters into SQL conditions, where they name a field."""

import re
from typing import NamedTuple

from mockiverse.core.english import singular_words
from mockiverse.core.names import folded, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import SCALAR_TYPES, Schemas
from mockiverse.importers.openapi.model import Resource
from mockiverse.importers.openapi.parameters import Sent
from mockiverse.importers.openapi.shapes import singular
from mockiverse.importers.openapi.sql import extract, quoted

_COMPARISONS = {
    **dict.fromkeys(["min", "from", "since", "gte"], ">="),
    **dict.fromkeys(["max", "to", "until", "lte"], "<="),
    **dict.fromkeys(["after", "gt"], ">"),
    **dict.fromkeys(["before", "lt"], "<"),
}
_SIGNS = str.maketrans({"<": " lte", ">": " gte"})
_NUMBERS = ("integer", "number")


class Filter(NamedTuple):
    """What a parameter adds to a list's query."""

    condition: str
    check: JsonObject | None = None
    """For `requires`, if its value must be a time."""


class _Cell(NamedTuple):
    sql: str
    is_number: bool
    is_time: bool


def filter_for(sent: Sent, resource: Resource, schemas: Schemas) -> Filter | None:
    cells, value = _cells(resource, schemas), f":{sent.name}"
    parts = words(sent.sent_as.translate(_SIGNS))
    parts = parts[1:] if parts[:1] == ["filter"] else parts
    if sent.flat["type"] == "array":
        names = [
            "".join(parts),
            "".join(singular_words(" ".join(parts))),
            "".join(parts).removesuffix("s"),
        ]
        names.append(singular(resource.name) + names[-1])
        cell = next((cells[name] for name in names if name in cells), None)
        values = f"SELECT value FROM json_each({value})"
        return cell and Filter(f"({value} IS NULL OR {cell.sql} IN ({values}))")
    if sent.flat["type"] not in SCALAR_TYPES or not parts:
        return None
    readings = [("".join(parts), "=")]
    for word, rest in ((parts[-1], "".join(parts[:-1])), (parts[0], "".join(parts[1:]))):
        if word in _COMPARISONS:
            readings += [(name, _COMPARISONS[word]) for name in (rest, f"{rest}at", f"{rest}date")]
    for name, sign in readings:
        if cell := cells.get(name):
            if cell.is_time or _has_time_format(sent.flat):
                return _time_filter(sent, cell, sign)
            return Filter(f"({value} IS NULL OR {cell.sql} {sign} {value})")
    return None


def _time_filter(sent: Sent, cell: _Cell, sign: str) -> Filter:
    """Compares instants, whatever their offsets. A date stands for its whole day, in UTC."""
    value, stored = f":{sent.name}", cell.sql + ", 'unixepoch'" * cell.is_number
    if sent.flat["type"] in _NUMBERS:
        test = f"julianday({stored}) {sign} julianday({value}, 'unixepoch')"
        return Filter(f"({value} IS NULL OR {test})")
    instant = f"julianday(upper({value}))"
    by_day, exactly = f"date({stored}) {sign} {value}", f"julianday({stored}) {sign} {instant}"
    check = {
        # SQLite also reads `now`, a bare number and a time of day.
        "sql": f"SELECT {value} IS NULL OR ({value} LIKE '____-__-__%' AND {instant} NOT NULL)",
        "error": f"{sent.name} must be a date or a time, such as 2025-01-31 or "
        f"2025-01-31T09:30:00Z; got {{{sent.name}}}.",
        "code": "invalid_argument",
    }
    return Filter(f"({value} IS NULL OR iif(length({value}) = 10, {by_day}, {exactly}))", check)


def _has_time_format(flat: JsonObject) -> bool:
    return str(flat.get("format")).startswith("date")


def _cell(sql: str, name: str, flat: JsonObject, example: object = None) -> _Cell:
    example = example or flat.get("example")
    is_named = words(name)[-1:] in (["at"], ["time"], ["date"]) and "enum" not in flat
    is_iso = re.match(r"\d{4}-\d\d-\d\d(T|$)", str(example)) if example else is_named
    is_time = flat["type"] == "string" and (_has_time_format(flat) or bool(is_iso))
    return _Cell(sql, flat["type"] in _NUMBERS, is_time)


def _cells(resource: Resource, schemas: Schemas) -> dict[str, _Cell]:
    """Each plain value of a record, or of an object in it, by its possible names."""
    own, qualified, bare = {}, {}, dict[str, list[_Cell]]()
    for column, schema in resource.fields.items():
        if (flat := schemas.flat(schema))["type"] in SCALAR_TYPES:
            own[folded(column)] = _cell(quoted(column), column, flat, resource.example_of(column))
        for name, inner in schemas.properties(schema).items():
            if schemas.type_of(inner) in SCALAR_TYPES:
                cell = _cell(extract(quoted(column), [name]), name, schemas.flat(inner))
                qualified[folded(column + name)] = cell
                bare.setdefault(folded(name), []).append(cell)
    return {name: cells[0] for name, cells in bare.items() if len(cells) == 1} | qualified | own
