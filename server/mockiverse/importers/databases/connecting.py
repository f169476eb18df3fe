"""Connects to a database by its URL, only to read."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, NoSuchModuleError, SQLAlchemyError

from mockiverse.core.database_urls import label_of, reason_of
from mockiverse.core.errors import InputError

_PSYCOPG_OPTIONS = {
    # Behind a pooler, prepared statements would stay on a connection that others use next.
    "prepare_threshold": None,
    # From a database in SQL_ASCII, the driver would otherwise give bytes, even for names.
    "client_encoding": "utf8",
}
_POSTGRES_SESSION = """
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'iso_8601'
"""


@contextmanager
def connected(url: sa.URL) -> Iterator[sa.Connection]:
    """One transaction, which is rolled back. In PostgreSQL, it sees every table at one moment."""
    try:
        options = _PSYCOPG_OPTIONS if url.get_driver_name() == "psycopg" else {}
        engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=options)
    except (ImportError, NoSuchModuleError) as error:
        raise InputError(
            f"There is no driver for {url.drivername}: {error}. Install one beside Mockiverse, "
            "and name it in the URL, as in mysql+pymysql://."
        ) from None
    except (ArgumentError, ValueError) as error:
        raise _unreadable(url, error) from None
    try:
        with engine.connect() as connection:
            if engine.name == "postgresql":
                connection.exec_driver_sql(_POSTGRES_SESSION)
            yield connection
    except (SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        raise _unreadable(url, error) from None


def _unreadable(url: sa.URL, error: Exception) -> InputError:
    return InputError(f"{label_of(url)} cannot be read: {reason_of(error, url)}")
