"""A trace store in PostgreSQL, which replicas on several machines share.

The first process to open the database makes the tables in the user's current schema, and replicas
that start together wait for it. Behind a pooler, a worker prepares no statement and makes no
setting that outlasts a transaction, which costs the database more planning. PostgreSQL's text
cannot hold a NUL, so one in a name or a label is stored as U+FFFD.
"""

import asyncio
import logging
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import Buffer
from psycopg.pq import TransactionStatus
from psycopg.types.string import StrDumperUnknown
from sqlalchemy.dialects.postgresql.psycopg import dialect

from mockiverse.core.database_urls import label_of, parse_url, reason_of
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject
from mockiverse.traces import tables
from mockiverse.traces.back_end import P, StoreSession, T, unavailable, unusable

logger = logging.getLogger(__name__)

_CONNECTIONS = 8
_PATIENCE_SECONDS = 15
# Defaults, which the URL can override. The timeouts detect a server that has stopped responding.
_OPTIONS = {
    "application_name": "mockiverse",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
_WRITER_SETTINGS = (
    # A replica that hangs in a transaction must not keep a run locked.
    "idle_in_transaction_session_timeout = '10s'",
    f"statement_timeout = '{_PATIENCE_SECONDS}s'",
    # Every statement has an index. Force its use, since a plan that was prepared while the table
    # was small would scan the table.
    "enable_seqscan = off",
    "enable_bitmapscan = off",
)
_SET_FOR_SESSION = "; ".join(f"SET {setting}" for setting in _WRITER_SETTINGS)
_SET_FOR_TRANSACTION = "; ".join(f"SET LOCAL {setting}" for setting in _WRITER_SETTINGS)
_WRITE_ACCESS = """
SELECT current_setting('transaction_read_only')::boolean,
    has_table_privilege(to_regclass(%s), 'INSERT')
"""


class _TextDumper(StrDumperUnknown):
    """PostgreSQL's text cannot hold a NUL, which a caller may put in a tool's name or a label."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class _Connection(psycopg.Connection[Any]):
    is_pooled = False
    """Whether a pooler such as PgBouncer may give each transaction another server connection.

    Settings and prepared statements would then be lost, and left behind for its other clients.
    """


class PostgresDatabase:
    """The `Location` of a trace store in PostgreSQL."""

    spans_machines = True

    def __init__(self, url: str) -> None:
        self._url = parse_url(url)

    def __str__(self) -> str:
        return label_of(self._url)

    def identity(self) -> int | None:
        try:
            with self.connect() as connection:
                table = "SELECT to_regclass(%s)::oid"
                found: int | None = connection.execute(table, [tables.runs.name]).fetchall()[0][0]
        except psycopg.Error as error:
            raise unusable(self, error) from None
        return found

    def connect(self, *, autocommit: bool = True) -> _Connection:
        given = dialect().create_connect_args(self._url)[1]  # type: ignore[no-untyped-call]
        options: JsonObject = {**_OPTIONS, **given, "client_encoding": "UTF8"}
        connection = _Connection.connect(autocommit=True, **options)
        # A pooler answers the start-up message itself, with a process id that it has made up.
        process_id = connection.execute("SELECT pg_backend_pid()").fetchall()[0][0]
        if process_id != connection.info.backend_pid:
            connection.is_pooled, connection.prepare_threshold = True, None
        connection.autocommit = autocommit
        connection.adapters.register_dumper(str, _TextDumper)
        return connection

    def engine(self, *, writable: bool) -> sa.Engine:
        return sa.create_engine(
            "postgresql+psycopg://",
            creator=partial(self.connect, autocommit=False),
            isolation_level="READ COMMITTED" if writable else "AUTOCOMMIT",
            pool_pre_ping=True,
            use_native_hstore=False,
        )

    def check_writable(self) -> None:
        try:
            with self.connect() as connection:
                access = connection.execute(_WRITE_ACCESS, [tables.records.name]).fetchall()
        except psycopg.Error as error:
            raise unusable(self, error) from None
        ((is_read_only, may_insert),) = access
        if is_read_only:
            raise InputError(
                f"The trace store {self} is read-only, as a standby server is. Give a database "
                "that can be written as --trace-store."
            )
        if may_insert is False:  # None while there are no tables
            raise InputError(
                f"This user may not write to the trace store {self}. Grant it INSERT and UPDATE "
                "on the tables, or connect as their owner."
            )

    def create_if_new(self, engine: sa.Engine) -> None:
        with engine.begin() as connection:
            self.lock_format(connection)
            if tables.store_format.name in sa.inspect(connection).get_table_names():
                return
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise InputError(f"{self} cannot hold every text. Create it with ENCODING 'UTF8'.")
            tables.create(connection)

    def lock_format(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(_take_lock(tables.store_format.name))

    def writer(self) -> "_Writer":
        return _Writer(self)

    def reason_of(self, error: BaseException) -> str:
        return reason_of(error, self._url)


def _take_lock(name: str) -> str:
    """SQL that takes an advisory lock. A hash collision only causes extra waiting."""
    return f"SELECT pg_advisory_xact_lock({zlib.crc32(name.encode(errors='replace'))})"


@cache
def _for_psycopg(sql: str) -> str:
    return str(sa.text(sql).compile(dialect=dialect()))  # type: ignore[no-untyped-call]


class _Session:
    def __init__(self, cursor: psycopg.Cursor[Any]) -> None:
        self._cursor = cursor

    def execute(self, sql: str, values: JsonObject, /) -> psycopg.Cursor[Any]:
        return self._cursor.execute(_for_psycopg(sql), values)

    def executemany(self, sql: str, rows: Iterable[JsonObject], /) -> None:
        self._cursor.executemany(_for_psycopg(sql), rows)


class _Writer:
    """Each operation goes to a thread, since it waits for the network and the database's disk."""

    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(_CONNECTIONS, "trace")
        self._pool = sa.QueuePool(
            self._connect, _CONNECTIONS, 0, _PATIENCE_SECONDS, reset_on_return=None
        )
        sa.event.listen(self._pool, "checkout", _check_is_open)

    def _connect(self) -> Any:
        connection = self._database.connect()
        if not connection.is_pooled:
            connection.execute(_SET_FOR_SESSION)
        return connection

    def close(self) -> None:
        self._threads.shutdown(wait=False)
        self._pool.dispose()

    @contextmanager
    def session(self, lock: str | None = None) -> Iterator[StoreSession]:
        try:
            with self._connection() as connection:
                cursor = connection.cursor()
                opening = [_SET_FOR_TRANSACTION] if connection.is_pooled else []
                if lock is not None:
                    opening.append(_take_lock(lock))
                if opening:
                    # Each later statement must see what the lock's last holder committed.
                    begin = "; ".join(["BEGIN ISOLATION LEVEL READ COMMITTED", *opening])
                    cursor.execute(begin, prepare=False)
                yield _Session(cursor)
                if opening:
                    connection.commit()
        except psycopg.errors.ProgramLimitExceeded:
            message = "A label and a task's id may together have at most 2,000 bytes."
            raise ToolError("too_large", message) from None
        except (psycopg.Error, sa.exc.SQLAlchemyError) as error:
            logger.error("The trace store failed: %s", self._database.reason_of(error))
            # The driver's own messages name hosts and users, which the agent must not see.
            refusal = error.diag.message_primary if isinstance(error, psycopg.Error) else None
            raise unavailable(refusal or "the database cannot be reached") from None

    @contextmanager
    def _connection(self) -> Iterator[_Connection]:
        lent = self._pool.connect()
        connection: Any = lent.driver_connection
        try:
            yield connection
        finally:
            try:
                if connection.pgconn.transaction_status != TransactionStatus.IDLE:
                    connection.rollback()
            except psycopg.Error:
                lent.invalidate()
            lent.close()

    async def with_retry(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = partial(operation, *args, **kwargs)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except TimeoutError:
            logger.error("The trace store did not answer in %d s.", _PATIENCE_SECONDS)
            raise unavailable("the database does not answer") from None

    async def commit(self, lock: str, write: Callable[[StoreSession], T]) -> T:
        def alone() -> T:
            with self.session(lock) as session:
                return write(session)

        return await self.with_retry(alone)


def _check_is_open(connection: psycopg.Connection[Any], *_: object) -> None:
    """Detect a connection that the server has closed, without the round trip of a ping."""
    try:
        for _step in ("the server's last message", "the end of the stream"):
            connection.pgconn.consume_input()
    except psycopg.Error as error:
        raise sa.exc.DisconnectionError from error
