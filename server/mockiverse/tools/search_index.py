"""What a search needs to know of each built-in domain, stored so that no recipe has to be read."""

import gzip
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import orjson

from mockiverse.domains.built_in import INDEX, built_in_index, recipe_digest
from mockiverse.tools.catalogue import Catalogue, Catalogues, ToolOutline
from mockiverse.tools.search import domain_terms


class SearchEntry(NamedTuple):
    """One built-in domain. `scripts/index_domains.py` stores it."""

    recipe: str
    """The digest of the recipe that it was made from."""
    description: str
    terms: Counter[str]
    tools: list[ToolOutline]


def make_entry(catalogue: Catalogue) -> SearchEntry:
    domain = catalogue.domain
    about = " ".join((domain.file.spec.description or "").split())
    recipe = recipe_digest(domain.file.path)
    return SearchEntry(recipe, about, domain_terms(domain), catalogue.outline())


def store_entry(name: str, entry: SearchEntry) -> None:
    if entry != _read(name):  # another zlib may give other bytes for the same content
        encoded = orjson.dumps(entry._asdict(), default=list)
        _path(name).parent.mkdir(exist_ok=True)
        _path(name).write_bytes(gzip.compress(encoded, mtime=0))


def stored_entry(catalogues: Catalogues, name: str) -> SearchEntry | None:
    """None for a user's domain, and for a built-in one that has been edited."""
    entry = _read(name) if catalogues.registry.indexed(name) else None
    return entry if entry and entry.recipe == built_in_index()[name]["recipe"] else None


@cache
def _read(name: str) -> SearchEntry | None:
    with suppress(FileNotFoundError):
        found = SearchEntry(**orjson.loads(gzip.decompress(_path(name).read_bytes())))
        tools = list(map(ToolOutline._make, found.tools))
        return found._replace(terms=Counter(found.terms), tools=tools)
    return None


def _path(name: str) -> Path:
    return INDEX.with_name("search") / f"{name}.json.gz"
