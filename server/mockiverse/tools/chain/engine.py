"""One DuckDB instance for the process, with the universes that were used last."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.sqlite import timed_out
from mockiverse.domains.domain import Domain
from mockiverse.tools.chain.loading import Loaded, load
from mockiverse.tools.chain.universe import Universe

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# Loading reads every row, and happens once.
_LOAD_TIMEOUT_FACTOR = 10


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    loaded: Loaded | None = None
    users: int = 0


class Engine:
    def __init__(self, cache_mb: int) -> None:
        self._cache_mb = cache_mb
        self._database = Lazy(self._connect)
        self._threads = threading.local()
        self._slots: OrderedDict[tuple[Domain, Universe], _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def _connect(self) -> "DuckDBPyConnection":
        import duckdb

        return duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                # The cache, and as much again to sort and group in.
                "memory_limit": f"{2 * self._cache_mb + 128}MB",
                "temp_directory": "",
            }
        )

    @contextmanager
    def _connection(self, timeout: float) -> Iterator["DuckDBPyConnection"]:
        import duckdb

        local = self._threads
        if not hasattr(local, "connection"):
            local.connection, local.timeout = self._database().cursor(), None
        if local.timeout != timeout:
            local.connection.execute(f"SET max_execution_time = {max(round(timeout * 1000), 1)}")
            local.timeout = timeout
        try:
            yield local.connection
        except duckdb.InterruptException:
            raise timed_out(timeout) from None
        except duckdb.OutOfMemoryException:
            message = "The table does not fit in memory. Join fewer tables, or raise --cache-mb."
            raise ToolError("too_large", message) from None
        except duckdb.OutOfRangeException:
            raise ToolError("too_large", "The result is too large to hold as a number.") from None

    def fetch(self, sql: str, values: Mapping[str, Any], timeout: float) -> list[tuple[Any, ...]]:
        with self._connection(timeout) as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def holding(
        self, domain: Domain, universes: Iterable[Universe], timeout: float
    ) -> Iterator[list[Loaded]]:
        """Load these universes if need be, and keep them until the block ends."""
        slots = {}
        with self._lock:
            for universe in universes:
                slots[universe] = self._slots.setdefault((domain, universe), _Slot())
                slots[universe].users += 1
                self._slots.move_to_end((domain, universe))
        grew = any(slot.loaded is None for slot in slots.values())
        try:
            yield [self._fill(slot, domain, universe, timeout) for universe, slot in slots.items()]
        finally:
            if grew:
                self._evict()
            with self._lock:
                for slot in slots.values():
                    slot.users -= 1

    def _fill(self, slot: _Slot, domain: Domain, universe: Universe, timeout: float) -> Loaded:
        with slot.lock:
            if slot.loaded is None:
                # Frames outlive the cache, so the name must be the same when it is loaded again.
                table = f"universe_{id(domain)}_{digest(repr(universe), 24)}"
                timeout *= _LOAD_TIMEOUT_FACTOR
                with self._connection(timeout) as connection:
                    try:
                        slot.loaded = load(connection, table, domain, universe, timeout)
                    except BaseException:
                        connection.execute(f"DROP TABLE IF EXISTS {table}")
                        raise
            return slot.loaded

    def _evict(self) -> None:
        with self._lock:
            size = sum(slot.loaded.bytes for slot in self._slots.values() if slot.loaded)
            for key, slot in list(self._slots.items()):
                if slot.users or (slot.loaded and size <= self._cache_mb * 1_000_000):
                    continue
                del self._slots[key]
                if slot.loaded:
                    size -= slot.loaded.bytes
                    self._database().cursor().execute(f"DROP TABLE {slot.loaded.table}")
