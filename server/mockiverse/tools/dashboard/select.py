"""Runs a dashboard tool's SELECT, and pages its rows."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import Database
from mockiverse.core.values import JsonObject, take_within
from mockiverse.tools.tool import OFFSET, Call


@dataclass(frozen=True)
class Select:
    database: Callable[[], Database]
    sql: str

    def __call__(self, arguments: JsonObject, call: Call) -> JsonObject:
        offset = arguments.get(OFFSET.name, 0)
        try:
            with self.database().cursor(call.timeout) as cursor:
                cursor.execute(self.sql, arguments)
                names = [column[0] for column in cursor.description]
                found = (dict(zip(names, row, strict=True)) for row in islice(cursor, offset, None))
                rows, truncated = take_within(found, call.result_budget)
        except sqlite3.OperationalError as error:
            if "integer overflow" in str(error):
                raise ToolError("too_large", "The sum does not fit in 64 bits.") from None
            raise
        result = {"rows": rows, "num_records": len(rows), "truncated": truncated}
        if truncated:
            result["next_offset"] = offset + len(rows)
        return result
