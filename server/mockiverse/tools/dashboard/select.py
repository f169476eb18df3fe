"""Runs a dashboard tool's SELECT, and pages its rows."""

import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, take_within
from mockiverse.tools.tool import OFFSET, Call


@dataclass(frozen=True)
class Select:
    """One of our own statements, as a tool runs it."""

    sql: str
    check: Callable[[], None] = lambda: None
    """Raises an error if the SQL would give a wrong result on these rows."""

    def __call__(self, arguments: JsonObject, call: Call) -> JsonObject:
        self.check()
        offset = arguments.get(OFFSET.name, 0)
        try:
            with call.data.select(self.sql, arguments, call.timeout) as (columns, rows):
                return page_of(columns, rows, offset, call)
        except sqlite3.OperationalError as error:
            check_overflow(error)
            raise


def check_overflow(error: sqlite3.Error) -> None:
    if "integer overflow" in str(error):
        raise ToolError("too_large", "The sum does not fit in 64 bits.") from None


def failed_on_arguments(error: sqlite3.Error) -> ToolError:
    """A user's SQL has been checked, so only its arguments or its rows can make it fail."""
    check_overflow(error)
    return ToolError("invalid_argument", f"The query failed on these: {error}.")


def page_of(
    names: list[str], found: Iterable[tuple[Any, ...]], offset: int | None, call: Call
) -> JsonObject:
    """`offset` is None for a tool that takes none."""
    named = map(dict, map(zip, repeat(names), islice(found, offset, None)))
    rows, truncated = take_within(named, call.result_budget)
    result = {"rows": rows, "num_records": len(rows), "truncated": truncated}
    if truncated and offset is not None:
        result["next_offset"] = offset + len(rows)
    return result
