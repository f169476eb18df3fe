"""The index of the built-in domains, which lets them be listed without being read or built."""

import gzip
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import orjson

from mockiverse.core.files import stamp
from mockiverse.core.home import Home
from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject

INDEX = Home.built_in().domains / "index.json"


@cache
def built_in_index() -> dict[str, JsonObject]:
    """By name: a digest of the `recipe`, and the `summary` of the domain that it makes."""
    index: dict[str, JsonObject] = orjson.loads(INDEX.read_bytes())
    return index


def recipe_digest(path: Path) -> str:
    return _digest_version(path, stamp(path))


@lru_cache(maxsize=256)
def _digest_version(path: Path, _stamp: object) -> str:
    return digest(path.read_text("utf-8", errors="replace"), 12)


def read_indexed(name: str) -> JsonObject | None:
    """One of the larger parts of the index, each of which has a file of its own."""
    with suppress(FileNotFoundError):
        stored: JsonObject = orjson.loads(gzip.decompress(_path(name).read_bytes()))
        return stored
    return None


def write_indexed(name: str, content: JsonObject) -> None:
    encoded = orjson.dumps(content, default=list)
    if orjson.loads(encoded) != read_indexed(name):  # another zlib may give other bytes for it
        _path(name).parent.mkdir(exist_ok=True)
        _path(name).write_bytes(gzip.compress(encoded, mtime=0))


def _path(name: str) -> Path:
    return INDEX.with_name("search") / f"{name}.json.gz"
