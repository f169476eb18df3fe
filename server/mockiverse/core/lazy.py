"""Values made on first use."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Lazy(Generic[T]):
    """Computes its value once, however many threads ask. After a failure, the next call retries.

    `functools.cached_property` is not suitable. On Python 3.11 all instances share one lock, so a
    slow domain would block the others, and later versions have no lock.
    """

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._made: tuple[T] | None = None

    @property
    def is_made(self) -> bool:
        return self._made is not None

    def __call__(self) -> T:
        if self._made is None:
            with self._lock:
                if self._made is None:
                    self._made = (self._make(),)
        return self._made[0]
