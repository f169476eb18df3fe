"""Connects to a database by its URL, only to read, and keeps its password out of every message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError, SQLAlchemyError

from mockiverse.core.errors import InputError

_SECRET_OPTION = re.compile(r"pass|pwd|secret|token|key|credential|odbc_connect", re.IGNORECASE)
_POSTGRES_SESSION = """
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'iso_8601'
"""


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(re.sub("^postgres://", "postgresql://", text))
    except (ArgumentError, ValueError):
        url = None
    # What follows a bare @ or / in a password would be taken for the host, and then shown.
    if (
        url is None
        or (url.username and "@" in f"{url.host}{url.database}")
        or (not url.username and url.host and "@" in text.partition("?")[0])
    ):
        raise InputError(
            "That is not a database URL. One is postgresql://user:password@host:5432/database, "
            "with any @, /, : or % in the password written as %40, %2F, %3A or %25."
        )
    return url


def label_of(url: sa.URL) -> str:
    return sa.URL.create(
        url.drivername, url.username, None, url.host, url.port, url.database
    ).render_as_string()


@contextmanager
def connected(url: sa.URL) -> Iterator[sa.Connection]:
    """One transaction, which is rolled back. In PostgreSQL, it sees every table at one moment."""
    try:
        engine = sa.create_engine(url, poolclass=sa.NullPool)
    except (ImportError, NoSuchModuleError) as error:
        raise InputError(
            f"There is no driver for {url.drivername}: {error}. Install one beside Mockiverse, "
            "and name it in the URL, as in mysql+pymysql://."
        ) from None
    try:
        with engine.connect() as connection:
            if engine.name == "postgresql":
                connection.exec_driver_sql(_POSTGRES_SESSION)
            yield connection
    except (SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        raise InputError(f"{label_of(url)} cannot be read: {reason_of(error, url)}") from None


def reason_of(error: BaseException, url: sa.URL) -> str:
    text = str(error.orig if isinstance(error, DBAPIError) else error).strip().partition("\n")[0]
    options = url.normalized_query.items()
    secrets = [value for name, values in options if _SECRET_OPTION.search(name) for value in values]
    for secret in filter(None, [url.password, *secrets]):
        text = text.replace(secret, "***")
    return text.rstrip(".") + "."
