"""The catalogues of all the domains in a home, kept up to date with their files."""

import math
import threading
import time
from dataclasses import dataclass

from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.domains.registry import Registry
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.chain.engine import Engine

_SECONDS_BETWEEN_CHECKS = 1.0


@dataclass
class _Entry:
    catalogue: Catalogue
    stamp: object
    checked: float


class Catalogues:
    """Opens each domain once, and again when its files change."""

    def __init__(self, settings: Settings) -> None:
        self.home = Home.locate(settings.home)
        self.registry = Registry(self.home, settings.domains)
        self.settings = settings
        self.engine = Engine(settings.cache_mb)
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def current(self, name: str) -> Catalogue | None:
        """The cached catalogue, or None if it may be out of date. It reads no file or folder."""
        catalogue = self._unless_replaced(name)
        return None if catalogue is None or catalogue.library.folder.is_check_due else catalogue

    def _unless_replaced(self, name: str) -> Catalogue | None:
        entry, now = self._entries.get(name), time.monotonic()
        if entry is None:
            return None
        if now - entry.checked > _SECONDS_BETWEEN_CHECKS:
            if self.registry.stamp(name) != entry.stamp:
                return None
            entry.checked = now
        return entry.catalogue

    def latest(self, name: str) -> Catalogue:
        """Like `get`, but checks the files now, even if they were checked a moment ago."""
        if entry := self._entries.get(name):
            entry.checked = -math.inf
        return self.get(name)

    def is_latest(self, catalogue: Catalogue) -> bool:
        """Whether `latest` is known to give this one. It reads no file and no folder."""
        name = catalogue.domain.name
        if entry := self._entries.get(name):
            entry.checked = -math.inf
        return self.current(name) is catalogue

    def get(self, name: str) -> Catalogue:
        entry = self._entries.get(name)
        # Outside the lock, since it lists every document.
        if entry and entry.catalogue.library.folder.has_changed():
            self._entries.pop(name, None)
        with self._lock:
            catalogue = self._unless_replaced(name)
            if catalogue is None:
                self._entries.pop(name, None)
                stamp = self.registry.stamp(name)
                catalogue = Catalogue(self.registry.open(name), self.engine, self.settings)
                self._entries[name] = _Entry(catalogue, stamp, time.monotonic())
            return catalogue
