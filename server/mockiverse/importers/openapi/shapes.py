"""Finds the record in a body: the body itself, a wrapper's content, or the items of a list."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from mockiverse.core.english import singular_words
from mockiverse.core.names import folded
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.endpoints import Content

ID_NAMES = ("id", "sid", "uuid", "gid", "guid")

_WRAPPERS = ("data", "result", "item", "value", "record", "entry", "content", "object", "embedded")
_NOT_RECORDS = ("link", "error", "warning", "message")


@dataclass(frozen=True)
class Shape:
    """Where a body has its record, or its records."""

    path: tuple[str, ...]
    is_list: bool
    schema: JsonObject
    """That of one record."""
    properties: dict[str, JsonObject]

    @property
    def names(self) -> set[str]:
        return set(map(folded, self.properties))

    def records_in(self, body: Any) -> list[JsonObject]:
        for key in self.path:
            body = body.get(key) if isinstance(body, dict) else None
        return [
            item for item in (body if isinstance(body, list) else [body]) if isinstance(item, dict)
        ]

    def is_like(self, names: Collection[str]) -> bool:
        """Whether most of its properties are among these, or nearly all of these are its own."""
        shared = len(self.names.intersection(names))
        return shared * 2 > len(self.properties) or (shared > 1 and shared * 4 >= len(names) * 3)


def singular(name: str) -> str:
    return "".join(singular_words(name))


def list_in(schemas: Schemas, content: Content | None, name: str) -> Shape | None:
    """The list that a GET of the collection `name` gives, if it gives one."""
    shapes = list(_shapes(schemas, content))
    if not shapes or shapes[0].is_list:
        return next(iter(shapes), None)
    lists = [shape for shape in shapes if shape.is_list]
    if named := _named(lists, name):
        return named
    others = [shape for shape in lists if singular(shape.path[-1]) not in _NOT_RECORDS]
    is_record = not shapes[0].names.isdisjoint(ID_NAMES)
    return None if is_record else max(others, key=lambda s: len(s.properties), default=None)


def record_in(
    schemas: Schemas, content: Content | None, name: str, known: Collection[str] = ()
) -> Shape | None:
    """A record of the collection `name`, whose `known` properties are given in folded form."""
    shapes = list(_shapes(schemas, content))
    if not shapes:
        return None
    if alike := [shape for shape in shapes if shape.is_like(known)]:
        return min(alike, key=lambda shape: (len(shape.path), len(shape.names ^ set(known))))
    whole = shapes[0]
    if not whole.names.isdisjoint(ID_NAMES):
        return whole
    only = shapes[1] if len(whole.properties) == 1 and shapes[1:] and not known else None
    return _named(shapes[1:], name) or only or whole


def _named(shapes: list[Shape], name: str) -> Shape | None:
    wanted = [singular(name), *_WRAPPERS]
    found = [shape for shape in shapes if singular(shape.path[-1]) in wanted]
    return min(found, key=lambda shape: wanted.index(singular(shape.path[-1])), default=None)


def _shapes(schemas: Schemas, content: Content | None) -> Iterator[Shape]:
    """The whole body first, and then what it holds, down through wrappers."""

    def within(path: tuple[str, ...], schema: JsonObject) -> Iterator[Shape]:
        is_list = schemas.type_of(schema) == "array"
        record = schemas.flat(schema).get("items", {}) if is_list else schema
        if properties := schemas.properties(record):
            yield Shape(path, is_list, record, properties)
        is_wrapper = len(path) == 1 and singular(path[0]) in _WRAPPERS
        is_record = any(folded(name) in ID_NAMES for name in properties)
        if not is_list and (not path or (is_wrapper and not is_record)):
            for key, inner in properties.items():
                yield from within((*path, key), inner)

    return within((), content.schema) if content and content.is_structured else iter(())
