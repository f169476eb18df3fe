"""What SQLite and PostgreSQL each supply, so that all else about the store is written once."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection, Engine

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject

P = ParamSpec("P")
T = TypeVar("T")


class StoreSession(Protocol):
    """A bare connection, since every request pays for it. Parameters are written `:name`."""

    def execute(self, sql: str, values: JsonObject, /) -> Any: ...

    def executemany(self, sql: str, rows: Iterable[JsonObject], /) -> Any: ...


class StoreWriter(Protocol):
    """A worker's connections. Whatever fails in them is raised as `trace_unavailable`."""

    def session(self, lock: str | None = None) -> AbstractContextManager[StoreSession]:
        """With `lock`, a transaction that overlaps no other with that lock, in any process.

        Without one, it may only read.
        """

    async def with_retry(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Use the store from the event loop, which serves others for as long as it must wait."""

    async def commit(self, lock: str, write: Callable[[StoreSession], T]) -> T:
        """Patiently write in a transaction, which others may share. `write` may be run twice."""

    def close(self) -> None: ...


class Location(Protocol):
    """Where a store is. As text, it has no password."""

    spans_machines: bool

    def identity(self) -> int | None:
        """None while there is no store. One that is deleted and made again has another."""

    def engine(self, *, writable: bool) -> Engine: ...

    def check_writable(self) -> None:
        """Raises `InputError` if this process could not add a record."""

    def create_if_new(self, engine: Engine) -> None:
        """Safe in any number of processes at once."""

    def lock_format(self, connection: Connection) -> None:
        """Begin a transaction that may change the tables, and that overlaps no other such."""

    def writer(self) -> StoreWriter: ...

    def reason_of(self, error: BaseException) -> str:
        """A driver's message, as a sentence that is safe to show the operator."""


def unusable(location: Location, cause: BaseException) -> InputError:
    return InputError(f"The trace store {location} cannot be used: {location.reason_of(cause)}")


def unavailable(cause: str) -> ToolError:
    message = f"The request could not be traced ({cause}), so it has no result. Try again."
    return ToolError("trace_unavailable", message)
