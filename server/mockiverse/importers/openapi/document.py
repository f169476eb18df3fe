"""Reads an OpenAPI file, and the local files that it refers to. Nothing is fetched."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

from referencing import Registry, Resource
from referencing.exceptions import Unresolvable

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.core.text_files import bare_json
from mockiverse.core.values import show
from mockiverse.core.yaml_files import read_yaml
from mockiverse.importers.sources.detection import OPENAPI_SUFFIXES

T = TypeVar("T")

_EXPECTED: dict[type, str] = {dict: "a mapping", list: "a list", str: "text"}


@dataclass(frozen=True)
class Node:
    """A value in one of the files, with its place."""

    value: Any
    uri: str
    """That of its file, with a JSON pointer."""
    registry: Registry[Any]

    def __getitem__(self, key: str) -> "Node":
        """Its value is None if the key is absent."""
        return self._child(key, self.expect(dict).get(key))

    def items(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self._child(key, value)) for key, value in self.expect(dict).items())

    def elements(self) -> Iterator["Node"]:
        return (self._child(str(n), value) for n, value in enumerate(self.expect(list)))

    def expect(self, kind: type[T]) -> T:
        """An absent value counts as an empty one."""
        if self.value is None:
            return kind()
        if not isinstance(self.value, kind):
            raise self.mistake(f"it must be {_EXPECTED[kind]}; got {show(self.value)}")
        return self.value

    @property
    def is_reference(self) -> bool:
        return isinstance(self.value, dict) and isinstance(self.value.get("$ref"), str)

    def target(self) -> "Node":
        """What its `$ref` names."""
        reference = self.value["$ref"]
        try:
            file, pointer = urldefrag(urljoin(self.uri, reference))
            if not file.startswith("file:///"):
                advice = "Nothing is fetched: save that file beside this one, and refer to it there"
                raise self.mistake(f"{reference} is no local file. {advice}")
            uri = f"{file}#{quote(unquote(pointer), safe='/~')}"
            return Node(self.registry.resolver().lookup(uri).contents, uri, self.registry)
        except (Unresolvable, ValueError, TypeError) as error:
            cause: BaseException | None = error
            while cause and not isinstance(cause, InputError):
                cause = cause.__cause__
            raise self.mistake(f"{reference} leads nowhere. {cause or ''}".rstrip(" .")) from None

    def resolved(self) -> "Node":
        node, seen = self, set()
        while node.is_reference:
            if node.uri in seen:
                raise self.mistake("its $ref leads back to itself")
            seen.add(node.uri)
            node = node.target()
        return node

    def mistake(self, problem: str) -> InputError:
        file, pointer = urldefrag(self.uri)
        steps = [unquote(s).replace("~1", "/").replace("~0", "~") for s in pointer.split("/")[1:]]
        return InputError(f"{_path_of(file)}{', at ' * bool(steps)}{' > '.join(steps)}: {problem}.")

    def _child(self, key: str, value: Any) -> "Node":
        step = quote(key.replace("~", "~0").replace("/", "~1"), safe="~", errors="replace")
        return Node(value, f"{self.uri}/{step}", self.registry)


def read_document(path: Path) -> Node:
    retrieve = cache(lambda uri: Resource.opaque(_read(_path_of(uri))))
    uri = path.resolve().as_uri()
    root = Node(retrieve(uri).contents, f"{uri}#", Registry(retrieve=retrieve))  # type: ignore[call-arg]
    content = root.value if isinstance(root.value, dict) else {}
    if "swagger" in content:
        raise root.mistake("it is Swagger 2.0. Convert it to OpenAPI 3, as swagger2openapi does")
    if "openapi" not in content:
        advice = "Rows in JSON must be JSON Lines, in a .jsonl file"
        raise root.mistake(
            f"it is not an OpenAPI file, which starts with `openapi: 3.1.0`. {advice}"
        )
    if str(content["openapi"])[:3] not in ("3.0", "3.1"):
        raise root["openapi"].mistake(f"versions 3.0 and 3.1 can be read; got {content['openapi']}")
    return root


def _path_of(uri: str) -> Path:
    return Path(url2pathname(urlsplit(uri).path))


def _read(path: Path) -> object:
    if path.suffix.lower() not in OPENAPI_SUFFIXES or not path.is_file():
        raise InputError(f"There is no JSON or YAML file {path}.")
    if path.stat().st_size > limits.OPENAPI_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.OPENAPI_FILE_BYTES:,} bytes.")
    if path.suffix.lower() != ".json":
        return _checked(path, read_yaml(path, as_json=True, nesting=limits.OPENAPI_NESTING))
    try:
        return _checked(path, json.loads(bare_json(read_text(path)), parse_constant=str))
    except json.JSONDecodeError as error:
        is_trailing = error.doc[: error.pos + 1].rstrip("]}").rstrip().endswith(",")
        cause = "a comma comes before a closing bracket" if is_trailing else error.msg
        raise InputError(f"{path}, line {error.lineno}: not valid JSON: {cause}.") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not valid JSON: {error}.") from None


def _checked(path: Path, content: object) -> object:
    """YAML's aliases can make a small file vast, or endless."""
    level, count = [content], 0
    for _ in range(limits.OPENAPI_NESTING):
        holders = [holder for holder in level if isinstance(holder, dict | list)]
        count += sum(map(len, holders))
        if count > limits.OPENAPI_VALUES:
            raise InputError(f"{path} has over {limits.OPENAPI_VALUES:,} values.")
        level = [item for h in holders for item in (h.values() if isinstance(h, dict) else h)]
        if not level:
            return content
    raise InputError(f"{path} is nested more than {limits.OPENAPI_NESTING} levels deep.")
