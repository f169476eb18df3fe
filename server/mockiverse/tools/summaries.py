"""Describes a home's domains, opening as few of them as it can."""

import logging
from collections.abc import Callable, Iterator
from typing import TypeVar

from mockiverse.core.errors import MockiverseError
from mockiverse.core.values import JsonObject
from mockiverse.domains.domain import Domain
from mockiverse.tools.catalogue import Catalogues

logger = logging.getLogger(__name__)
T = TypeVar("T")


def for_each_domain(
    catalogues: Catalogues, read: Callable[[Catalogues, str], T], names: list[str] | None = None
) -> Iterator[T]:
    """One domain that cannot be loaded does not take the others with it."""
    for name in catalogues.registry.names() if names is None else names:
        try:
            yield read(catalogues, name)
        except MockiverseError as error:
            logger.warning("%s is left out: %s", name, error)


def profiled(catalogues: Catalogues, name: str) -> Domain:
    domain = catalogues.get(name).domain
    domain.schema()
    return domain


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
