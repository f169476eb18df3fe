"""Finds and opens the trace store."""

import sqlite3
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, create_engine, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.traces import tables

_URL_START = "sqlite:///"
BUSY_SECONDS = 5
_LOG_BYTES = 64_000_000


def store_path(settings: Settings) -> Path:
    url = settings.trace_store
    if url is None:
        return Home.locate(settings.home).trace_store
    path = url.removeprefix(_URL_START)
    if not url.startswith(_URL_START) or path in ("", ":memory:"):
        raise InputError(f"--trace-store must name a file, as {_URL_START}path/to/traces.sqlite.")
    return Path(path).expanduser().resolve()


def open_store(path: Path, *, writable: bool) -> Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode={'rwc' if writable else 'ro'}",
            uri=True,
            timeout=BUSY_SECONDS,
            check_same_thread=False,
        )
        # A commit survives a crash of the process; only a power cut can take the last few.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
        return connection

    engine = create_engine(
        "sqlite://", creator=connect, poolclass=QueuePool, max_overflow=-1, paramstyle="named"
    )
    try:
        if writable:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not inspect(engine).get_table_names():
                with FileLock(f"{path}.lock"):
                    _create_if_new(engine)
        _check_format(engine, path)
    except (DBAPIError, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise InputError(f"The trace store {path} cannot be opened: {cause}.") from None
    return engine


def _create_if_new(engine: Engine) -> None:
    if inspect(engine).get_table_names():
        return
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Python's driver would otherwise commit each CREATE by itself.
        connection.exec_driver_sql("BEGIN")
        tables.metadata.create_all(connection)
        connection.exec_driver_sql(f"CREATE VIEW trace AS {tables.trace.compile(engine)}")
        connection.execute(tables.store_format.insert(), {"version": tables.FORMAT_VERSION})


def _check_format(engine: Engine, path: Path) -> None:
    if not inspect(engine).has_table(tables.store_format.name):
        raise InputError(f"{path} is not a trace store. Give another file as --trace-store.")
    with engine.connect() as connection:
        if connection.execute(select(tables.store_format)).scalar_one() > tables.FORMAT_VERSION:
            raise InputError(
                f"A newer Mockiverse wrote the trace store {path}. Upgrade to read it."
            )
