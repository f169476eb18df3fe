"""Read-only access to a SQLite file."""

import math
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.files import stamp

T = TypeVar("T")
Collation = Literal["binary", "nocase", "rtrim"]
Authorizer = Callable[[int, str | None, str | None, str | None, str | None], int]
Selected = AbstractContextManager[tuple[list[str], Iterator[tuple[Any, ...]]]]
"""A context manager that yields a statement's column names and its rows."""
JSON_TABLES = ("json_each", "json_tree")
# The only authorizer actions that a read-only statement needs.
READING_ACTIONS = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)

# These are small because a server keeps connections open to every domain.
_CACHED_STATEMENTS = 32
_SMALL_FILE_BYTES = 16_000_000
_IDLE_CONNECTIONS = 2
_BULK_CACHE_KIB = 200_000

_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|$)|(?:'[^']*')+|(?:"[^"]*")+|(?:`[^`]*`)+|\[[^\]]*\]|\w+|.""",
    re.DOTALL,
)


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def qualified(table: str, column: str) -> str:
    """Always qualify a column: SQLite reads an unknown bare "name" as a string."""
    return f"{quote(table)}.{quote(column)}"


def column_list(names: Iterable[str]) -> str:
    return ", ".join(map(quote, names))


def literal(value: object) -> str:
    """A value as SQL. NUL characters are dropped, since SQL text cannot hold them."""
    if isinstance(value, str):
        return "'" + value.replace("'", "''").replace("\0", "") + "'"
    return "NULL" if value is None else repr(int(value) if isinstance(value, bool) else value)


def unquote(token: str) -> str:
    if token[0] in "\"'`[":
        return token[1:-1].replace(token[-1] * 2, token[-1])
    return token


def sql_tokens(sql: str) -> list[str]:
    """Words, quoted text and single characters, with a space for each comment."""
    return [" " if token[:2] in ("--", "/*") else token for token in _TOKEN.findall(sql)]


def without_semicolon(sql: str) -> str:
    """A statement that can be a subquery: it has no semicolon or comment at its end."""
    tokens = _TOKEN.findall(sql)
    while tokens and tokens[-1].strip()[:2] in ("", ";", "--", "/*"):
        tokens.pop()
    return "".join(tokens).lstrip()


def planned_actions(
    connection: sqlite3.Connection, action: int, sql: str, arguments: Mapping[str, Any] = {}
) -> set[tuple[str, str]]:
    """The tables and columns on which a statement would take an action, such as SQLITE_READ.

    It is compiled and not run. The column is empty if the action is on a whole table.
    """
    found = set()

    def note(asked: int, table: str | None, column: str | None, *_: str | None) -> int:
        if asked == action:
            found.add((table or "", column or ""))
        return sqlite3.SQLITE_OK

    connection.set_authorizer(note)
    try:
        connection.execute(f"EXPLAIN {sql}", arguments)
    finally:
        connection.set_authorizer(None)
    return found


def collation_of(connection: sqlite3.Connection, table: str, column: str) -> Collation:
    """No pragma gives it, but a UNION compares by the collation of its first SELECT's column."""
    none = f"SELECT {qualified(table, column)} FROM {quote(table)} WHERE 0"
    probe = f"SELECT count(*) FROM ({none} UNION VALUES ('a'), ('A'), ('a '), ('a  '))"
    by_count: dict[int, Collation] = {3: "nocase", 2: "rtrim"}
    return by_count.get(connection.execute(probe).fetchone()[0], "binary")


def query_plan(cursor: sqlite3.Cursor, sql: str) -> tuple[str, ...]:
    return tuple(step for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))


def read_header(path: Path) -> bytes:
    """The 100 bytes that https://sqlite.org/fileformat.html#the_database_header describes."""
    with path.open("rb") as file:
        return file.read(100)


def connect(path: Path, *, frozen: bool = True) -> sqlite3.Connection:
    """Open a file for reading. One that is `frozen` has no writer, and so needs no locks."""
    path = path.resolve()
    # In WAL mode, even a read-only connection creates files beside the database, unless it is
    # immutable. But an immutable connection ignores the WAL file, so it is used only if there is
    # none.
    live_log = path.with_name(f"{path.name}-wal").exists()
    immutable = not live_log and (frozen or read_header(path)[18:19] == b"\x02")
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=ro&immutable={int(immutable)}",
        uri=True,
        check_same_thread=False,
        cached_statements=_CACHED_STATEMENTS,
    )
    connection.text_factory = decode_text
    return connection


def decode_text(stored: bytes) -> str:
    return stored.decode("utf-8", "replace")


def read_quickly(connection: sqlite3.Connection, read: Callable[[], T]) -> T:
    """Try `read` with strict decoding, which takes a third less time. Most text is valid UTF-8."""
    connection.text_factory = str
    try:
        return read()
    except sqlite3.OperationalError as error:
        if hasattr(error, "sqlite_errorcode"):  # an error of decoding is not SQLite's, and has none
            raise
    finally:
        connection.text_factory = decode_text
    return read()


def confine(connection: sqlite3.Connection, authorizer: Authorizer) -> None:
    # The first use of a table-valued function declares a table, which our authorizers would deny.
    # So use each one before the authorizer is set.
    for name in JSON_TABLES:
        connection.execute(f"SELECT 1 FROM {name}('[]')")
    connection.set_authorizer(authorizer)
    # This bounds the memory that one step can take.
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.STATEMENT_VALUE_BYTES)


@contextmanager
def select_with(
    lent: AbstractContextManager[sqlite3.Cursor], sql: str, arguments: Mapping[str, Any]
) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
    with lent as cursor:
        cursor.execute(sql, arguments)
        yield [column[0] for column in cursor.description or ()], cursor


class Database:
    """A pool of read-only connections to one file."""

    def __init__(self, path: Path, authorizer: Authorizer | None = None) -> None:
        self.path = path
        self.stamps = [stamp(path), stamp(path.with_name(f"{path.name}-wal"))]
        """The file stamps are taken before any connection opens, so they are never newer than its
        data.
        """
        self._authorizer = authorizer
        self._idle: list[sqlite3.Connection] = []
        self._bulk_source: Path | None = None

    @contextmanager
    def reading_in_bulk(self, source: Path) -> Iterator[None]:
        """Read `source`, which has the same rows, with a large cache. For a pool with one user."""
        self._switch_to(source)
        try:
            yield
        finally:
            self._switch_to(None)

    def _switch_to(self, source: Path | None) -> None:
        self._bulk_source = source
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def cursor(self, timeout: float = math.inf) -> Iterator[sqlite3.Cursor]:
        """Lend a cursor whose work is stopped after `timeout` seconds."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._connect()
        deadline = time.monotonic() + timeout
        # Each check of the deadline takes the GIL, so check less often if the timeout is long.
        instructions = 2_000 if timeout < 0.1 else 500_000
        connection.set_progress_handler(lambda: time.monotonic() > deadline, instructions)
        cursor = connection.cursor()
        try:
            yield cursor
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise timed_out(timeout) from None
            raise
        finally:
            cursor.close()
            if len(self._idle) < _IDLE_CONNECTIONS:
                self._idle.append(connection)
            else:
                connection.close()

    def select(self, sql: str, arguments: Mapping[str, Any], timeout: float) -> Selected:
        return select_with(self.cursor(timeout), sql, arguments)

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self._bulk_source or self.path)
        if self._bulk_source:
            connection.execute(f"PRAGMA cache_size = -{_BULK_CACHE_KIB}")
        elif (found := self.stamps[0]) and found[0] < _SMALL_FILE_BYTES:
            connection.execute("PRAGMA cache_size = -192")  # in KiB; the system caches it too
        if self._authorizer:
            confine(connection, self._authorizer)
        return connection


def timed_out(seconds: float) -> ToolError:
    return ToolError("timeout", f"The query ran for more than {seconds:g} s. Ask for less data.")
