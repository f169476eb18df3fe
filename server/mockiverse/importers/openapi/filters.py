"""Turns a list's parameters into SQL conditions, where they name a field."""

from mockiverse.core.english import singular_words
from mockiverse.core.names import folded, words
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


def condition_for(sent: Sent, resource: Resource, schemas: Schemas) -> str | None:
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
        return cell and f"({value} IS NULL OR {cell} IN (SELECT value FROM json_each({value})))"
    if sent.flat["type"] not in SCALAR_TYPES or not parts:
        return None
    readings = [("".join(parts), "=")]
    for word, rest in ((parts[-1], "".join(parts[:-1])), (parts[0], "".join(parts[1:]))):
        if word in _COMPARISONS:
            readings += [(name, _COMPARISONS[word]) for name in (rest, f"{rest}at", f"{rest}date")]
    for name, sign in readings:
        if cell := cells.get(name):
            if str(sent.flat.get("format")).startswith("date"):
                # A date stands for its whole day.
                cell = f"substr({cell}, 1, length({value}))"
            return f"({value} IS NULL OR {cell} {sign} {value})"
    return None


def _cells(resource: Resource, schemas: Schemas) -> dict[str, str]:
    """SQL for each plain value of a record, or of an object in it, by its possible names."""
    own, qualified, bare = {}, {}, dict[str, list[str]]()
    for column, schema in resource.fields.items():
        if schemas.type_of(schema) in SCALAR_TYPES:
            own[folded(column)] = quoted(column)
        for name, inner in schemas.properties(schema).items():
            if schemas.type_of(inner) in SCALAR_TYPES:
                qualified[folded(column + name)] = cell = extract(quoted(column), [name])
                bare.setdefault(folded(name), []).append(cell)
    return {name: cells[0] for name, cells in bare.items() if len(cells) == 1} | qualified | own
