"""Keeps what is slow to work out about a domain in the home's cache, for every process."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import orjson

from mockiverse import __version__
from mockiverse.core.files import staged
from mockiverse.core.home import Home
from mockiverse.core.names import digest


class InHome(Protocol):
    """A domain, as far as its cache is concerned."""

    name: str
    home: Home


class Memo:
    def __init__(self, domain: InHome, name: str, depends_on: object) -> None:
        """It is forgotten when `depends_on`, or Mockiverse, changes."""
        self._path = domain.home.indexes(domain.name) / f"{name}.json"
        self._lock = domain.home.lock(f"{domain.name}.{name}")
        self._state = digest(ascii([__version__, depends_on]), 16)

    def recall(self) -> Any:
        with suppress(OSError, ValueError, TypeError, KeyError):
            return orjson.loads(self._path.read_bytes())[self._state]
        return None

    def get(self, work_out: Callable[[], Any]) -> Any:
        """`work_out` gives JSON. A cache that cannot be written only costs time."""
        if (value := self.recall()) is None:
            value = work_out()
            with suppress(OSError), self._lock, staged(self._path) as draft:
                draft.write_bytes(orjson.dumps({self._state: value}))
        return value
