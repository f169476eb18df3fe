"""Finds the domains of a home: its own, those mounted as a bare database, and the built-in ones."""

import logging
from functools import cache, lru_cache
from pathlib import Path

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.files import stamp
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import hint
from mockiverse.core.replacing import recover
from mockiverse.core.values import JsonObject, show
from mockiverse.domains.built_in import built_in_index, recipe_digest
from mockiverse.domains.domain import Domain
from mockiverse.domains.file import DomainFile
from mockiverse.domains.recipe.build import was_built
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec

logger = logging.getLogger(__name__)


class Registry:
    """Lists and opens the domains of a home. `only` limits it to those names."""

    def __init__(self, home: Home, only: tuple[str, ...] = ()) -> None:
        self.home = home
        self._built_in = Home.built_in()
        self._only: tuple[str, ...] = ()
        recover(home)
        for name in only:
            self.open(name)
        self._only = only

    def names(self) -> list[str]:
        own = {path.stem for path in self.home.domains.glob("[!.]*.yaml")}
        own |= {
            folder.name
            for folder in self.home.databases.glob("[!.]*")
            if self.home.database(folder.name).is_file()
        }
        for name in own:
            if not DOMAIN_NAME.fullmatch(name):
                _warn_once(f"{name} is not served. Rename it to {DOMAIN_NAME_RULE}.")
        return sorted(filter(self.exists, own | set(built_in_index())))

    def exists(self, name: str) -> bool:
        if not DOMAIN_NAME.fullmatch(name) or (self._only and name not in self._only):
            return False
        own = self.home.domain_file(name).is_file() or self.home.database(name).is_file()
        return own or self.is_built_in(name)

    def is_built_in(self, name: str) -> bool:
        return name in built_in_index() and self._built_in.domain_file(name).is_file()

    def indexed(self, name: str) -> JsonObject | None:
        """The stored summary of a built-in domain, or None if the home has changed that domain."""
        if not self.exists(name) or not self.is_built_in(name):
            return None
        entry, recipe = built_in_index()[name], self._file(name)
        if not recipe.is_file() or self._documents(name) != self._built_in.documents(name):
            return None
        return entry["summary"] if recipe_digest(recipe) == entry["recipe"] else None

    def open(self, name: str) -> Domain:
        recover(self.home)
        if not self.exists(name):
            known = hint(name, self.names(), "domains")
            raise ToolError("unknown_domain", f"There is no domain {show(name)}. {known}")
        path, database = self._file(name), self.home.database(name)
        file = _read(path) if path.is_file() else DomainFile(path, self._blank(name))
        if not file.spec.has_recipe and not database.is_file():
            raise InputError(f"{path} has no recipe, and there is no database at {database}.")
        is_users = file.spec.source or not file.spec.has_recipe
        documents = self.home.documents(name) if is_users else self._documents(name)
        return Domain(name, self.home, file, documents)

    def _blank(self, name: str) -> DomainSpec:
        """The spec of a domain with no file. One with imported routes stays at version 1."""
        return DomainSpec(version=1 if self.home.routes(name).exists() else FORMAT_VERSION)

    def _file(self, name: str) -> Path:
        """The home's own domain file, or its own database, takes the place of a built-in one."""
        own, database = self.home.domain_file(name), self.home.database(name)
        is_own = own.is_file() or (database.exists() and not was_built(database))
        return own if is_own or not self.is_built_in(name) else self._built_in.domain_file(name)

    def _documents(self, name: str) -> Path:
        own = self.home.documents(name)
        return own if own.exists() or not self.is_built_in(name) else self._built_in.documents(name)

    def stamp(self, name: str) -> object:
        """A value that changes when the domain is edited, replaced, built or removed."""
        return tuple(map(stamp, _files_of(self.home, name)))


@lru_cache(maxsize=256)
def _files_of(home: Home, name: str) -> tuple[Path, ...]:
    """Cached, since building the paths takes longer than calling `stat` on them."""
    return home.domain_file(name), home.database(name), home.documents(name), home.routes(name)


def _read(path: Path) -> DomainFile:
    return _read_version(path, stamp(path))


@lru_cache(maxsize=256)
def _read_version(path: Path, _stamp: object) -> DomainFile:
    return DomainFile.read(path)


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)
