"""What the operator can set. Each field is a flag and a `MOCKIVERSE_*` variable."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

DEFAULT_SUITE = "default"
IMPORTED_SUITE = "imported"
OWN_SUITE = "own"
ACTIONS_SUITE = "actions"
HARD_SUITE = "hard"
TASKS_PER_DOMAIN = 110
BUILT_IN_SUITES = {DEFAULT_SUITE: TASKS_PER_DOMAIN, ACTIONS_SUITE: 60, HARD_SUITE: 22}
"""Those that are generated on demand, each with its number of tasks for a domain."""
SHORTLIST_SIZE = 8


class Retriever(StrEnum):
    """The search engine that indexes a domain's documents."""

    TANTIVY = "tantivy"
    WHOOSH = "whoosh"
    HYBRID = "hybrid"


@dataclass(frozen=True)
class Settings:
    """The operator's settings, with their defaults."""

    home: Path | None = None
    domains: tuple[str, ...] = ()
    trace_store: str | None = field(default=None, repr=False)
    retriever: Retriever = Retriever.TANTIVY
    max_result_bytes: int = 16_000
    query_timeout: float = 30.0
    cache_mb: int = 1024
    allowed_hosts: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)
