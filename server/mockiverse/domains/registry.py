"""Finds the domains of a home: its own, those mounted as a bare database, and the built-in ones."""

import logging
from functools import cache, lru_cache
from pathlib import Path

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.files import stamp
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import hint
from mockiverse.core.values import show
from mockiverse.domains.domain import Domain
from mockiverse.domains.file import DomainFile
from mockiverse.domains.recipe.build import was_built
from mockiverse.domains.spec import DomainSpec

logger = logging.getLogger(__name__)


class Registry:
    def __init__(self, home: Home, only: tuple[str, ...] = ()) -> None:
        self.home = home
        self._built_in = Home.built_in()
        self._only: tuple[str, ...] = ()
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
        shipped = {path.stem for path in self._built_in.domains.glob("*.yaml")}
        return sorted(name for name in own | shipped if self.exists(name))

    def exists(self, name: str) -> bool:
        if not DOMAIN_NAME.fullmatch(name) or (self._only and name not in self._only):
            return False
        own = self.home.domain_file(name).is_file() or self.home.database(name).is_file()
        return own or self.is_built_in(name)

    def is_built_in(self, name: str) -> bool:
        path = self._built_in.domain_file(name)
        # A checkout is also a home, so its folder may hold domains that were only added there.
        try:
            return path.is_file() and _read(path).spec.has_recipe
        except InputError:
            return False

    def open(self, name: str) -> Domain:
        if not self.exists(name):
            known = hint(name, self.names(), "domains")
            raise ToolError("unknown_domain", f"There is no domain {show(name)}. {known}")
        path, database = self.home.domain_file(name), self.home.database(name)
        documents = self.home.documents(name)
        if path.is_file():
            file = _read(path)
        elif self.is_built_in(name) and (not database.exists() or was_built(database)):
            file = _read(self._built_in.domain_file(name))
        else:
            file = DomainFile(path, DomainSpec(version=1))
        if not file.spec.has_recipe and not database.is_file():
            raise InputError(f"{path} has no recipe, and there is no database at {database}.")
        if file.spec.has_recipe and self.is_built_in(name) and not documents.exists():
            documents = self._built_in.documents(name)
        return Domain(name, self.home, file, documents)

    def stamp(self, name: str) -> object:
        """A value that changes when the domain is edited, replaced, built or removed."""
        paths = (self.home.domain_file(name), self.home.database(name), self.home.documents(name))
        return tuple(map(stamp, paths))


def _read(path: Path) -> DomainFile:
    return _read_version(path, stamp(path))


@lru_cache(maxsize=256)
def _read_version(path: Path, _stamp: object) -> DomainFile:
    return DomainFile.read(path)


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)
