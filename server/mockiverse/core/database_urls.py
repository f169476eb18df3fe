"""Reads a database's URL, and keeps its password out of every message."""

import re

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from mockiverse.core.errors import InputError

_SECRET_OPTION = re.compile(r"pass|pwd|secret|token|key|credential|odbc_connect", re.IGNORECASE)


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(re.sub("^postgres://", "postgresql://", text))
    except (ArgumentError, ValueError):
        url = None
    # With an unescaped @ or / in a password, the rest of the password would be parsed as the host,
    # and so be shown in messages.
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


def without_secrets(url: sa.URL) -> str:
    """The URL with its options but no secrets, to show in a command for the user."""
    options = {name: value for name, value in url.query.items() if not _SECRET_OPTION.search(name)}
    return sa.make_url(label_of(url)).set(query=options).render_as_string()


def reason_of(error: BaseException, url: sa.URL) -> str:
    text = str(error.orig if isinstance(error, DBAPIError) else error).strip().partition("\n")[0]
    options = url.normalized_query.items()
    secrets = [value for name, values in options if _SECRET_OPTION.search(name) for value in values]
    for secret in filter(None, [url.password, *secrets]):
        text = text.replace(secret, "***")
    return text.rstrip(".") + "."
