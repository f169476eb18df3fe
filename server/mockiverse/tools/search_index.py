"""What a search needs to know of each built-in domain, stored so that no recipe has to be read."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from mockiverse.core.values import JsonObject
from mockiverse.domains.built_in import built_in_index, read_indexed, recipe_digest, write_indexed
from mockiverse.tools.catalogue import Catalogue, ToolOutline
from mockiverse.tools.catalogues import Catalogues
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
    write_indexed(name, entry._asdict())


def stored_entry(catalogues: Catalogues, name: str) -> SearchEntry | None:
    """None for a user's domain, and for a built-in one that has been edited."""
    entry = _read(name) if catalogues.registry.indexed(name) else None
    return entry if entry and entry.recipe == built_in_index()[name]["recipe"] else None


def make_schemas(catalogue: Catalogue) -> JsonObject:
    """The input schemas of a domain's dashboard tools. Their enums need its rows."""
    return {name: tool.input_schema() for name, tool in catalogue.tools(["dashboard"]).items()}


def store_schemas(name: str, schemas: JsonObject) -> None:
    write_indexed(f"{name}.schemas", schemas)


@lru_cache(maxsize=16)
def stored_schemas(name: str) -> JsonObject:
    """They are apart from its entry, since every search reads all the entries."""
    return read_indexed(f"{name}.schemas") or {}


def listing_of(catalogues: Catalogues, name: str, outline: ToolOutline) -> JsonObject | None:
    """A match as its domain lists it, or None if it does not. No built-in domain is built."""
    # A database that is there may have been built with another seed, and so have other enums.
    is_as_indexed = stored_entry(catalogues, name) and not catalogues.home.database(name).exists()
    if is_as_indexed and (schema := stored_schemas(name).get(outline.name)):
        return {"name": outline.name, "description": outline.description, "inputSchema": schema}
    tool = catalogues.get(name).tools([outline.toolset]).get(outline.name)
    return tool.listing() if tool else None


@cache
def _read(name: str) -> SearchEntry | None:
    if (stored := read_indexed(name)) is None:
        return None
    found = SearchEntry(**stored)
    tools = list(map(ToolOutline._make, found.tools))
    return found._replace(terms=Counter(found.terms), tools=tools)
