"""The index of the built-in domains, which lets them be listed without being read or built."""

from functools import cache
from pathlib import Path

import orjson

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
    return digest(path.read_text("utf-8", errors="replace"), 12)
