"""Spells SQL so that people can read it."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache

from mockiverse.core.sqlite import literal, quote


@cache
def quoted(name: str) -> str:
    """In quotation marks only if SQLite would take it for something other than a column."""
    if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        with closing(sqlite3.connect(":memory:")) as trial:
            try:
                select = f"SELECT {name} FROM (SELECT 7 AS {quote(name)}) AS {name}"
                return name if trial.execute(select).fetchone() == (7,) else quote(name)
            except sqlite3.Error:
                pass
    return quote(name)


def extract(source: str, path: Iterable[str | int]) -> str:
    """A value inside JSON text."""
    steps = (
        f"[{step}]"
        if isinstance(step, int)
        else f".{step}"
        if step.isidentifier()
        else f'."{step}"'
        for step in path
    )
    return f"json_extract({source}, {literal('$' + ''.join(steps))})"


def where(conditions: Iterable[str]) -> str:
    joined = " AND ".join(conditions)
    return f" WHERE {joined}" if joined else ""
