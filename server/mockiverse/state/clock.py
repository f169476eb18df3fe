"""Replaces SQLite's time and random functions, so that a repeated call gives the same rows."""

import random
import sqlite3
from datetime import datetime
from functools import partial
from typing import Any

from mockiverse.core.sqlite_dates import CLOCK_KEYWORDS, DATE_FUNCTIONS, with_time


class Clock:
    """The time and the random numbers that one connection's SQL sees."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._built_in = sqlite3.connect(":memory:")
        self._now, self._seed = "", ""
        self._random: random.Random | None = None
        for name in DATE_FUNCTIONS:
            # Indexes and generated columns may only use functions that are declared deterministic.
            connection.create_function(name, -1, partial(self._date, name), deterministic=True)
        for keyword, name in CLOCK_KEYWORDS.items():
            connection.create_function(keyword, 0, partial(self._date, name))
        connection.create_function("random", 0, lambda: self._chance().getrandbits(64) - 2**63)
        connection.create_function("randomblob", 1, self._blob)

    def set(self, now: datetime, seed: str) -> None:
        self._now, self._seed, self._random = f"{now:%Y-%m-%d %H:%M:%S}", seed, None

    def _chance(self) -> random.Random:
        self._random = self._random or random.Random(self._seed)
        return self._random

    def _blob(self, size: int) -> bytes:
        return self._chance().randbytes(max(int(size), 1))

    def _date(self, name: str, *arguments: Any) -> Any:
        given = with_time(name, arguments, self._now)
        call = f"SELECT {name}({', '.join('?' * len(given))})"
        return self._built_in.execute(call, given).fetchone()[0]
