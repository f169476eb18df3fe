"""Finds and opens the trace store."""

from pathlib import Path

from sqlalchemy import Engine, event, inspect
from sqlalchemy.engine import ExceptionContext

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.traces import tables
from mockiverse.traces.back_end import Location, unusable
from mockiverse.traces.migrations import migrate, stored_version
from mockiverse.traces.sqlite import URL_START, SqliteFile

_POSTGRES_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")


def locate_store(settings: Settings) -> Location:
    url = settings.trace_store
    if url is None:
        return SqliteFile(Home.locate(settings.home).trace_store)
    if url.partition("://")[0] in _POSTGRES_SCHEMES:
        from mockiverse.traces.postgres import PostgresDatabase  # its driver is slow to import

        return PostgresDatabase(url)
    path = url.removeprefix(URL_START)
    if not url.startswith(URL_START) or path in ("", ":memory:"):
        raise InputError(
            f"--trace-store must be {URL_START}path/to/traces.sqlite or "
            "postgresql://user@host:5432/database."
        )
    return SqliteFile(Path(path).expanduser().resolve())


def open_store(location: Location, *, writable: bool) -> Engine:
    """Whatever the database refuses, now or later, is raised as an `InputError`."""
    engine = location.engine(writable=writable)

    @event.listens_for(engine, "handle_error")
    def translate(context: ExceptionContext) -> InputError | None:
        cause = context.original_exception
        is_drivers = isinstance(cause, engine.dialect.loaded_dbapi.Error)
        return unusable(location, cause) if is_drivers and not context.is_pre_ping else None

    try:
        if writable:
            location.create_if_new(engine)
        if _checked_version(engine, location) < tables.FORMAT_VERSION and writable:
            with engine.begin() as connection:
                location.lock_format(connection)
                migrate(connection)
    except OSError as error:
        raise unusable(location, error) from None
    return engine


def prepare_store(location: Location) -> None:
    """Create or migrate the store, or say why it cannot be written."""
    location.check_writable()
    open_store(location, writable=True).dispose()


def _checked_version(engine: Engine, location: Location) -> int:
    if not inspect(engine).has_table(tables.store_format.name):
        raise InputError(f"{location} is not a trace store. Give another as --trace-store.")
    with engine.connect() as connection:
        version = stored_version(connection)
    if version > tables.FORMAT_VERSION:
        raise InputError(
            f"A newer Mockiverse wrote the trace store {location}: its format is version "
            f"{version}, and this release reads up to {tables.FORMAT_VERSION}. Upgrade to read it."
        )
    return version
