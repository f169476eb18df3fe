"""Caches values that are slow to compute for a domain, in files that all processes share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import orjson

from mockiverse import __version__
from mockiverse.core.files import staged
from mockiverse.core.home import Home
from mockiverse.core.names import digest


class InHome(Protocol):
    """The attributes of a domain that its cache needs."""

    name: str
    home: Home


class Memo:
    """One JSON value about a domain, cached on disk."""

    def __init__(self, domain: InHome, name: str, depends_on: object) -> None:
        """The value expires when `depends_on`, or the version of Mockiverse, changes."""
        self._path = domain.home.indexes(domain.name) / f"{name}.json"
        self._lock = domain.home.lock(f"{domain.name}.{name}")
        self._state = digest(ascii([__version__, depends_on]), 16)

    def recall(self) -> Any:
        with suppress(OSError, ValueError, TypeError, KeyError):
            return orjson.loads(self._path.read_bytes())[self._state]
        return None

    def get(self, work_out: Callable[[], Any]) -> Any:
        """The cached value, or else the JSON that `work_out` returns. Write errors are ignored."""
        if (value := self.recall()) is None:
            value = work_out()
            with suppress(OSError), self._lock, staged(self._path) as draft:
                draft.write_bytes(orjson.dumps({self._state: value}))
        return value
