"""An operation's method and path, and where its request has each parameter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar
from urllib.parse import quote, unquote, urlencode

from mockiverse.core.values import JsonObject, canonical_json
from mockiverse.domains.action_spec import InputSpec
from mockiverse.domains.api_spec import HttpSpec, Place

T = TypeVar("T")

PATH_PARAMETER = re.compile(r"\{([^{}/]+)\}")

_WITHOUT_BODY = ("GET", "HEAD", "DELETE")


def default_place(method: str, path: str, sent_as: str) -> Place:
    return "path" if f"{{{sent_as}}}" in path else "query" if method in _WITHOUT_BODY else "body"


class Route:
    """How one operation is called over HTTP."""

    def __init__(self, http: HttpSpec, parameters: Mapping[str, InputSpec]) -> None:
        self.http = http
        self.method, _, self.path = http.route.partition(" ")
        self.names: dict[Place, dict[str, str]] = defaultdict(dict)
        """For each place, the parameters' names by the names that they are sent under."""
        for name, spec in parameters.items():
            sent_as = spec.sent_as or name
            self.names[spec.place or default_place(self.method, self.path, sent_as)][sent_as] = name
        parts = PATH_PARAMETER.split(self.path.rstrip("/"))
        self.in_path = parts[1::2]
        self._pattern = re.compile("([^/]+)".join(re.escape(_escaped(p)) for p in parts[::2]))

    def match(self, escaped_path: str) -> JsonObject | None:
        """The arguments that a request's path holds, if it is this route's."""
        if found := self._pattern.fullmatch(escaped_path):
            values = zip(self.in_path, found.groups(), strict=True)
            return {self.names["path"][sent_as]: unquote(value) for sent_as, value in values}
        return None

    def path_of(self, arguments: JsonObject) -> str:
        """With the query string."""
        in_path = self.names["path"]
        path = PATH_PARAMETER.sub(lambda m: quote(_text(arguments[in_path[m[1]]]), ""), self.path)
        pairs = [
            (sent_as, _text(item))
            for sent_as, name in self.names["query"].items()
            if (value := arguments.get(name)) is not None
            for item in (value if isinstance(value, list) else [value])
        ]
        return f"{path}?{urlencode(pairs)}" if pairs else path


def _text(value: Any) -> str:
    return value if isinstance(value, str) else canonical_json(value)


def _escaped(text: str) -> str:
    """Only what would be mistaken for a separator or an escape."""
    return text.replace("%", "%25")


class Router(Generic[T]):
    """Finds what is served at a path. A literal segment is preferred to a parameter."""

    def __init__(self, served: Iterable[tuple[Route, T]]) -> None:
        self._by_length: dict[int, list[tuple[Route, T]]] = defaultdict(list)
        for route, target in sorted(served, key=lambda pair: _vagueness(pair[0].path)):
            self._by_length[route.path.rstrip("/").count("/")].append((route, target))

    def find(self, raw_path: str) -> dict[str, tuple[T, JsonObject]]:
        """For each method, its target and the arguments in the path, which is percent-encoded."""
        segments = raw_path.rstrip("/").split("/")
        path = "/".join(_escaped(unquote(segment)).replace("/", "%2F") for segment in segments)
        found: dict[str, tuple[T, JsonObject]] = {}
        for route, target in self._by_length.get(len(segments) - 1, ()):
            if route.method not in found and (arguments := route.match(path)) is not None:
                found[route.method] = target, arguments
        return found


def _vagueness(path: str) -> list[tuple[bool, int]]:
    return [("{" in part, -len(PATH_PARAMETER.sub("", part))) for part in path.split("/")]
