"""The interface that SQLite and PostgreSQL each implement for the trace store."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection, Engine

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject

P = ParamSpec("P")
T = TypeVar("T")


class StoreSession(Protocol):
    """A raw database connection, used for speed. Parameters are written `:name`."""

    def execute(self, sql: str, values: JsonObject, /) -> Any: ...

    def executemany(self, sql: str, rows: Iterable[JsonObject], /) -> Any: ...


class StoreWriter(Protocol):
    """A worker's connections. Whatever fails in them is raised as `trace_unavailable`."""

    def session(self, lock: str | None = None) -> AbstractContextManager[StoreSession]:
        """With `lock`, a transaction that overlaps no other with that lock, in any process.

        Without one, it may only read.
        """

    async def with_retry(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a store operation. The event loop stays free while it waits for the store."""

    async def commit(self, lock: str, write: Callable[[StoreSession], T]) -> T:
        """Run `write` in a transaction, which other writes may share. It may be retried."""

    def close(self) -> None: ...


class Location(Protocol):
    """Where a store is. As text, it has no password."""

    spans_machines: bool

    def identity(self) -> int | None:
        """The store's id, or None if there is no store. A recreated store has a new id."""

    def engine(self, *, writable: bool) -> Engine: ...

    def check_writable(self) -> None:
        """Raises `InputError` if this process could not add a record."""

    def create_if_new(self, engine: Engine) -> None:
        """Create the store if it is missing. Several processes may call this at once."""

    def lock_format(self, connection: Connection) -> None:
        """Begin a transaction for schema changes. Only one can be open at a time."""

    def writer(self) -> StoreWriter: ...

    def reason_of(self, error: BaseException) -> str:
        """A driver's message, as a sentence that is safe to show the operator."""


def unusable(location: Location, cause: BaseException) -> InputError:
    return InputError(f"The trace store {location} cannot be used: {location.reason_of(cause)}")


def unavailable(cause: str) -> ToolError:
    message = f"The request could not be traced ({cause}), so it has no result. Try again."
    return ToolError("trace_unavailable", message)
