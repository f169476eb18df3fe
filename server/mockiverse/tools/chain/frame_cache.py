"""Caches frames and short results, so that no step of a chain is computed twice."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

from cachetools import LRUCache

from mockiverse.domains.domain import Domain
from mockiverse.tools.chain.frame import Fetch, Frame

_CACHED_BYTES = 32_000_000
_RESULT_BYTES = 16_000_000
_SHORT_RESULT_ROWS = 50

_Rows = list[tuple[Any, ...]]


class Frames:
    """A thread-safe LRU cache of frames and of short query results."""

    def __init__(self) -> None:
        self._frames = LRUCache[tuple[Domain, str], Frame](_CACHED_BYTES, getsizeof=_size)
        self._results = LRUCache[object, tuple[int, _Rows]](_RESULT_BYTES, getsizeof=itemgetter(0))
        self._lock = threading.Lock()

    def get(self, domain: Domain, handle: str, build: Callable[[], Frame]) -> Frame:
        with self._lock:
            frame = self._frames.get((domain, handle))
        if frame is None:
            frame = build()
            with self._lock:
                self._frames[domain, handle] = frame
        return frame

    def fetch(self, domain: Domain, fetch: Fetch, sql: str, values: Mapping[str, Any]) -> _Rows:
        """Run a query, with a cache keyed by its SQL.

        The SQL is enough as a key: a loaded table never changes, and each parameter is named by a
        hash of its value.
        """
        with self._lock:
            known = self._results.get((domain, sql))
        if known:
            return list(known[1])
        rows = fetch(sql, values)
        if len(rows) <= _SHORT_RESULT_ROWS:
            size = 500 + len(sql) + len(repr(rows)) + 50 * sum(map(len, rows))
            with self._lock, suppress(ValueError):  # it is larger than the whole cache
                self._results[domain, sql] = size, list(rows)
        return rows


def _size(frame: Frame) -> int:
    values = sum(len(value) for value in frame.values.values() if isinstance(value, str))
    return min(2_000 + 200 * len(frame.columns) + len(frame.source) + values, _CACHED_BYTES)
