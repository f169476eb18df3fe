"""Refuses a statement whose answer depends on the clock or on chance.

The word 'now' can reach a date function from a subquery, a view, a cell or an expression, so the
statement is run, and each such function looks at the arguments that it really gets.
"""

import sqlite3
from contextlib import closing
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import Database
from mockiverse.core.sqlite_dates import CLOCK_KEYWORDS, DATE_FUNCTIONS, as_keyword, with_time
from mockiverse.importers.sql.parsing import CHANCE, TODAY, SkipError

_NONDETERMINISTIC = {
    **dict.fromkeys(CLOCK_KEYWORDS, TODAY),
    **dict.fromkeys(("random", "randomblob"), CHANCE),
}
_ZONE_MODIFIERS = ("localtime", "utc")


def check_deterministic(path: Path, sql: str, most_rows: int) -> None:
    """Refuse a statement whose result may change. It must have passed the SQL guard."""
    called: set[str] = set()
    clock_readers: list[str] = []

    def note(action: int, _: str | None, function: str | None, *__: str | None) -> int:
        if action == sqlite3.SQLITE_FUNCTION and function:
            called.add(function.lower())
        return sqlite3.SQLITE_OK

    @lru_cache(10_000, typed=True)
    def watched(function: str, *arguments: Any) -> Any:
        if _reads_clock(function, arguments):
            clock_readers.append(function)
            raise SkipError(TODAY)
        marks = ", ".join("?" * len(arguments))
        return plain.execute(f"SELECT {function}({marks})", arguments).fetchone()[0]

    try:
        with (
            closing(sqlite3.connect(":memory:")) as plain,
            Database(path, note).cursor(limits.STATEMENT_SECONDS) as cursor,
        ):
            cursor.execute(f"EXPLAIN {sql}").fetchall()
            for function in sorted(called & set(_NONDETERMINISTIC)):
                raise SkipError(_NONDETERMINISTIC[function])
            for function in called.intersection(DATE_FUNCTIONS):
                stand_in = partial(watched, function)
                cursor.connection.create_function(function, -1, stand_in, deterministic=True)
            if called.intersection(DATE_FUNCTIONS):
                for _ in islice(cursor.execute(sql), most_rows):
                    pass
    except (sqlite3.Error, ToolError) as error:
        unknown = f"it could not be checked for a use of today's date: {error}"
        raise SkipError(TODAY if clock_readers else unknown) from None


def _reads_clock(function: str, arguments: tuple[Any, ...]) -> bool:
    """The machine's time zone counts too, since it may differ wherever the task is run."""
    is_present = with_time(function, arguments, "the present") != list(arguments)
    return is_present or any(as_keyword(argument) in _ZONE_MODIFIERS for argument in arguments)
