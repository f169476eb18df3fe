"""Reads a run's changes from the trace store, and keeps those that were used last."""

import threading
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from mockiverse.state.history import NO_CHANGES, History

if TYPE_CHECKING:  # it imports SQLAlchemy, which only reading a store needs
    from mockiverse.traces.back_end import StoreSession

_CACHED_BYTES = 64_000_000
_BYTES_A_COMMIT = 600

_GET_CHANGES = """
SELECT changes FROM records
WHERE run_id = :run_id AND changes IS NOT NULL AND revision >= :first AND revision < :end
ORDER BY revision"""


class Revision(NamedTuple):
    """The version of a run's data. Each call that changes rows adds one to `number`."""

    number: int = 0
    base: int = 0
    """The `number` at the last reset. Only a playground can be reset, so for a run it is 0."""
    fingerprint: str | None = None
    """The fingerprint of the data that a playground's changes were made to."""

    def restarted(self, fingerprint: str) -> "Revision":
        """The revision after the data was replaced. As in a reset, earlier changes are dropped."""
        number = self.number + (self.number > self.base)
        return Revision(number, number, fingerprint)


class Histories:
    """An LRU cache of runs' histories. Any worker can rebuild one from the records."""

    def __init__(self) -> None:
        self._latest = LRUCache[tuple[str, int], History](_CACHED_BYTES, getsizeof=_size)
        self._lock = threading.Lock()

    def cached(self, run_id: str, revision: Revision) -> History | None:
        wanted = revision.number - revision.base
        history = self._get(run_id, revision) if wanted else NO_CHANGES
        return history if len(history.commits) == wanted else None

    def load(self, session: "StoreSession", run_id: str, revision: Revision) -> History:
        history = self._get(run_id, revision)
        if revision.base + len(history.commits) > revision.number:
            history = NO_CHANGES  # a parallel call has got further
        first = revision.base + len(history.commits)
        wanted = {"run_id": run_id, "first": first, "end": revision.number}
        for (changes,) in session.execute(_GET_CHANGES, wanted).fetchall():
            history = history.then(changes.encode())
        self.keep(run_id, revision, history)
        return history

    def keep(self, run_id: str, revision: Revision, history: History) -> None:
        if len(history.commits) > len(self._get(run_id, revision).commits):
            with self._lock:
                self._latest[run_id, revision.base] = history

    def forget(self, run_id: str) -> None:
        """Drop a closed run's history."""
        with self._lock:
            self._latest.pop((run_id, 0), None)

    def _get(self, run_id: str, revision: Revision) -> History:
        with self._lock:
            return self._latest.get((run_id, revision.base), NO_CHANGES)


def _size(history: History) -> int:
    return history.size + _BYTES_A_COMMIT * len(history.commits)
