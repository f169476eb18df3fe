"""The time, as traces store it."""

import time
from datetime import UTC, datetime


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def dated_label(name: str) -> str:
    """A label for runs whose user has given none."""
    return f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]
