"""One DuckDB instance for the process, with an LRU cache of loaded universes.

Universes under 16 MB share 16 MB, until one is dropped in mid-chain, which then stays like a large
one. A universe's rows are counted after its first 16 MB, and one that would not fit is refused
then.
"""

import re
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, cast

from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.sqlite import timed_out
from mockiverse.domains.domain import Domain
from mockiverse.state.data import RunData
from mockiverse.tools.chain.copying import Target, out_of_memory
from mockiverse.tools.chain.frame_cache import Frames
from mockiverse.tools.chain.loading import Loaded, load
from mockiverse.tools.chain.universe import Universe

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, Statement

# Loading reads every row, and happens once.
_LOAD_TIMEOUT_FACTOR = 10
_PASSING_BYTES = 16_000_000
_ROW_GROUP = 122_880
_DROPS_REMEMBERED = 4_096
_CACHED_STATEMENTS = 128
_CACHED_SQL_LENGTH = 4_000
# Our queries are simple. Other optimizer passes gain little, and double the time of a small query.
_OPTIMIZERS = ("filter_pushdown", "unused_columns", "top_n")
_VALUE = re.compile(r"\$(v[0-9a-f]+)")

_Key = tuple[Domain, Universe]


@dataclass
class _Slot:
    was_missed: bool
    """Whether it was evicted earlier, while a chain still needed it."""
    lock: threading.Lock = field(default_factory=threading.Lock)
    loaded: Loaded | None = None
    users: int = 0

    @property
    def is_passing(self) -> bool:
        """Whether to evict it early. A suite may use thousands of small universes briefly."""
        is_small = self.loaded is not None and self.loaded.bytes < _PASSING_BYTES
        return is_small and not self.was_missed


class Engine:
    """Runs chain queries in DuckDB, and caches the loaded universes within a memory limit."""

    def __init__(self, cache_mb: int) -> None:
        self._cache_bytes = cache_mb * 1_000_000
        # Allow for the cache, and the same amount again for sorting and grouping.
        self._most_bytes = 2 * self._cache_bytes + 128_000_000
        self._database = Lazy(self._connect)
        self._threads = threading.local()
        self._parsed = lru_cache(_CACHED_STATEMENTS)(self._parse)
        self.frames = Frames()
        self._slots: OrderedDict[_Key, _Slot] = OrderedDict()
        self._dropped: deque[int] = deque(maxlen=_DROPS_REMEMBERED)
        self._lock = threading.Lock()
        self._is_parallel = False
        self._passing_bytes = _PASSING_BYTES

    def keep_small_universes(self) -> None:
        """Let small universes fill the whole cache, for work that uses the same ones many times."""
        self._passing_bytes = self._cache_bytes

    def close(self) -> None:
        """Free its tables now. The garbage collector cannot see their size, and so is late."""
        if self._database.is_made:
            self._database().close()

    def _connect(self) -> "DuckDBPyConnection":
        import duckdb

        database = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "memory_limit": f"{self._most_bytes}B",
                "temp_directory": "",
                "threads": 1,
            }
        )
        database.execute("SET GLOBAL TimeZone = 'UTC'")  # for a time with no zone, as in SQLite
        passes = database.execute("SELECT name FROM duckdb_optimizers()").fetchall()
        idle = ",".join(name for (name,) in passes if name not in _OPTIMIZERS)
        return database.execute("SET disabled_optimizers = ?", [idle])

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
            raise out_of_memory() from None
        except duckdb.OutOfRangeException:
            raise ToolError("too_large", "The result is too large to hold as a number.") from None

    def fetch(self, sql: str, values: Mapping[str, Any], timeout: float) -> list[tuple[Any, ...]]:
        # Parsing takes a third of a small query's time. Numbering the parameters lets queries that
        # differ only in their values share one parsed statement.
        places: dict[str, int] = {}
        numbered = _VALUE.sub(lambda name: f"${places.setdefault(name[1], len(places) + 1)}", sql)
        with self._connection(timeout) as connection:
            statement = self._parsed(numbered) if len(sql) < _CACHED_SQL_LENGTH else numbered
            return connection.execute(statement, [values[name] for name in places]).fetchall()

    def _parse(self, sql: str) -> "Statement":
        return cast("Statement", self._threads.connection.extract_statements(sql)[0])

    @contextmanager
    def holding(
        self,
        data: RunData,
        universes: Iterable[Universe],
        timeout: float,
        *,
        starts: bool = False,
        as_parts: bool = False,
    ) -> Iterator[list[Loaded]]:
        """Load these universes if necessary, and protect them from eviction until the block ends.

        `starts` is true for the first step of a chain, and `as_parts` for the tables of a join.
        """
        slots, wanted = {}, list(universes)
        with self._lock:
            for universe in dict.fromkeys(wanted):
                key = data.source.domain, universe
                if key not in self._slots:
                    self._slots[key] = _Slot(was_missed=not starts and hash(key) in self._dropped)
                slots[universe] = self._slots[key]
                slots[universe].users += 1
                self._slots.move_to_end(key)
        grew = any(slot.loaded is None for slot in slots.values())
        try:
            yield [self._fill(slots[each], data, each, timeout, as_parts) for each in wanted]
        finally:
            if grew:
                self._evict()
            with self._lock:
                for slot in slots.values():
                    slot.users -= 1

    def _fill(
        self, slot: _Slot, data: RunData, universe: Universe, timeout: float, is_part: bool
    ) -> Loaded:
        with slot.lock:
            if slot.loaded is None:
                # Frames outlive the cache, so the name must be the same when it is loaded again.
                table = f"universe_{id(data.source.domain)}_{digest(repr(universe), 24)}"
                parts = partial(self.holding, data, timeout=timeout, starts=True, as_parts=True)
                timeout *= _LOAD_TIMEOUT_FACTOR
                with self._connection(timeout) as connection:
                    target = Target(connection, table, self._most_bytes, is_part)
                    try:
                        slot.loaded = load(target, parts, data, universe, timeout)
                    except BaseException:
                        connection.execute(f"DROP TABLE IF EXISTS {table}")
                        raise
            return slot.loaded

    def _evict(self) -> None:
        with self._lock:
            passing = {key: slot for key, slot in self._slots.items() if slot.is_passing}
            self._fit(passing, self._passing_bytes)
            self._fit(dict(self._slots), self._cache_bytes)
            self._choose_threads()

    def _choose_threads(self) -> None:
        """Use threads only if a table has several row groups. Otherwise they only add overhead."""
        tables = (slot.loaded for slot in self._slots.values())
        is_parallel = any(table and table.rows > _ROW_GROUP for table in tables)
        if is_parallel != self._is_parallel:
            self._database().cursor().execute("RESET threads" if is_parallel else "SET threads = 1")
            self._is_parallel = is_parallel

    def _fit(self, slots: dict[_Key, _Slot], most_bytes: int) -> None:
        """Evict the least recently used of these until they fit, and any that failed to load."""
        size = sum(slot.loaded.bytes for slot in slots.values() if slot.loaded)
        for key, slot in slots.items():
            if slot.users or (slot.loaded and size <= most_bytes):
                continue
            del self._slots[key]
            if slot.loaded:
                size -= slot.loaded.bytes
                self._dropped.append(hash(key))
                self._database().cursor().execute(f"DROP TABLE {slot.loaded.table}")
