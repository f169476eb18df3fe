"""Describes a home's domains, opening as few of them as it can."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar

from mockiverse.core.errors import MockiverseError
from mockiverse.core.names import counted, listing
from mockiverse.core.values import JsonObject
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.search import domain_terms, rank_domains
from mockiverse.tools.search_index import stored_entry

logger = logging.getLogger(__name__)
T = TypeVar("T")

_TABLES_NAMED = 6


def for_each_domain(
    catalogues: Catalogues, read: Callable[[Catalogues, str], T], names: list[str] | None = None
) -> Iterator[T]:
    """A domain that cannot be loaded is skipped, with a warning."""
    for name in catalogues.registry.names() if names is None else names:
        try:
            yield read(catalogues, name)
        except MockiverseError as error:
            logger.warning("%s is left out: %s", name, error)


def likeliest_domains(catalogues: Catalogues, query: str) -> list[str]:
    """The names of all domains, with the best matches for the query first."""

    def read(catalogues: Catalogues, name: str) -> tuple[str, Counter[str]]:
        entry = stored_entry(catalogues, name)
        return name, entry.terms if entry else domain_terms(catalogues.get(name).domain)

    return rank_domains(dict(for_each_domain(catalogues, read)), query)


def description(catalogues: Catalogues, name: str) -> str:
    """A user's own `description` is a private note, so the visible tables stand in for it."""
    if entry := stored_entry(catalogues, name):
        return entry.description
    nouns = [table.plural.text for table in catalogues.get(name).domain.schema().tables.values()]
    rest = len(nouns) - _TABLES_NAMED
    named = [*nouns[:_TABLES_NAMED], counted(rest, "more table")] if rest > 0 else nouns
    return f"Holds {listing(named)}." if named else ""


def heading(catalogues: Catalogues, name: str) -> JsonObject:
    indexed = catalogues.registry.indexed(name)
    if indexed is None:
        return catalogues.get(name).heading()
    return {key: indexed[key] for key in ("name", "title", "topic")}


def summary(catalogues: Catalogues, name: str) -> JsonObject:
    """The heading with the counts. A built-in domain is not built for this."""
    indexed = catalogues.registry.indexed(name)
    if indexed is None:
        return catalogues.get(name).summary()
    if not catalogues.home.database(name).exists():
        return indexed
    # It may have been built with another seed or scale, which changes no tool.
    catalogue = catalogues.get(name)
    return indexed | {
        "rows": catalogue.domain.count_rows(),
        "documents": catalogue.content().documents,
    }


def overview(catalogues: Catalogues, name: str) -> JsonObject:
    return summary(catalogues, name) | {"description": description(catalogues, name)}
