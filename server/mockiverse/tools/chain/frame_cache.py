"""The frames that were used last, so that a step need not make those before it again."""

import threading
from collections.abc import Callable

from cachetools import LRUCache

from mockiverse.domains.domain import Domain
from mockiverse.tools.chain.frame import Frame

_CACHED_BYTES = 32_000_000


class Frames:
    def __init__(self) -> None:
        self._frames = LRUCache[tuple[Domain, str], Frame](_CACHED_BYTES, getsizeof=_size)
        self._lock = threading.Lock()

    def get(self, domain: Domain, handle: str, build: Callable[[], Frame]) -> Frame:
        with self._lock:
            frame = self._frames.get((domain, handle))
        if frame is None:
            frame = build()
            with self._lock:
                self._frames[domain, handle] = frame
        return frame


def _size(frame: Frame) -> int:
    values = sum(len(value) for value in frame.values.values() if isinstance(value, str))
    return min(2_000 + 200 * len(frame.columns) + len(frame.source) + values, _CACHED_BYTES)
