"""The rows that a call sees: its domain's, with its run's changes."""

import math
import pickle
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from mockiverse.core import limits
from mockiverse.core.child_process import child_process
from mockiverse.core.clock import now_ms
from mockiverse.core.guarded_sql import GuardedDatabase, ReadGuard, select_in_child
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.sqlite import Selected, select_with
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Schema
from mockiverse.state import in_child
from mockiverse.state.history import NO_CHANGES, History
from mockiverse.state.reflection import structure_of
from mockiverse.state.scratch import make_scratch
from mockiverse.state.transaction import Start, Transaction, too_many_changes
from mockiverse.state.view import Views

T = TypeVar("T")

# A history below this size is sent with the job, which is faster than sending it on request.
_SHORT_HISTORY_BYTES = 8_000


def read_guard(domain: Domain, schema: Schema) -> ReadGuard:
    """Lets a user's SQL read the columns of this schema, and no others."""
    visible = {name: table.columns for name, table in schema.tables.items()}
    return ReadGuard(
        {
            name.lower(): {column: column in visible.get(name, ()) for column in table.columns}
            for name, table in domain.spec().tables.items()
        }
    )


class DomainData:
    """What all runs on a domain share. Nothing is copied until one of them writes."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.structure = Lazy(partial(structure_of, domain))
        self.guard = Lazy(lambda: read_guard(domain, domain.schema()))
        self.guarded = Lazy(lambda: GuardedDatabase(domain.database(), self.guard()))
        self.views = Lazy(self._open_views)
        self._for_children = Lazy(lambda: pickle.dumps((self.structure(), self.guard())))
        self.id = Lazy(lambda: digest(self._for_children(), 32))

    def for_children(self) -> bytes:
        self._make_scratch()
        return self._for_children()

    def _open_views(self) -> Views:
        self._make_scratch()
        return Views(self.structure(), prepare=self._make_scratch)

    def _make_scratch(self) -> None:
        """Create the scratch copy if it is missing. The cache may be deleted at any time."""
        domain = self.domain
        lock = domain.home.lock(f"{domain.name}.scratch")
        make_scratch(self.structure(), lock)


@dataclass
class RunData:
    """The data that one call sees. Its write, in `written`, takes effect once it is stored."""

    _source: DomainData | None
    history: History = NO_CHANGES
    started_ms: int = field(default_factory=now_ms)
    """The time that the run's SQL sees, unless the domain file sets `now`."""
    salt: str = ""
    """Added to the random seed, so that the same call can get other random numbers."""
    written: bytes | None = None
    broken_rule: str | None = None

    @property
    def source(self) -> DomainData:
        assert self._source, "the tools of a scope with no domain read no rows"
        return self._source

    @property
    def now(self) -> datetime:
        return self.source.domain.file.spec.now or datetime.fromtimestamp(
            self.started_ms // 1000, UTC
        )

    def version_of(self, tables: Collection[str]) -> str:
        """A key for the rows that these tables have now. It is empty while they are unchanged."""
        if self.history.commits and not set(tables) <= self.source.structure().tables.keys():
            return self.history.key  # a view may read any table
        return self.history.last_change_to(tables)

    def cursor(
        self, timeout: float = math.inf, version: str | None = None
    ) -> AbstractContextManager[sqlite3.Cursor]:
        """For our own SQL. With a `version`, it shows the rows as they were then."""
        key = self.history.key if version is None else version
        if not key:
            return self.source.domain.database().cursor(timeout)
        return self.source.views().showing(key, partial(self.history.catch_up, key), timeout)

    def select(self, sql: str, arguments: Mapping[str, Any], timeout: float) -> Selected:
        return select_with(self.cursor(timeout), sql, arguments)

    def select_confined(self, sql: str, arguments: Mapping[str, Any], timeout: float) -> Selected:
        """For SQL that the user wrote."""
        if not self.history.commits:
            return self.source.guarded().select(sql, arguments, timeout)
        self.source.views()
        select = partial(in_child.select, self.source.id(), self.history.key)
        return select_in_child(select, sql, arguments, timeout, self._answer_child)

    def write(
        self, work: Callable[[Transaction], T], timeout: float, no_cascade_to: Sequence[str] = ()
    ) -> T:
        """Do `work` in a child process, as one transaction."""
        history = self.history
        rows_left = limits.RUN_CHANGED_ROWS - history.rows
        start = Start(history.key, self.now, history.key + self.salt, rows_left)
        short = history if history.size < _SHORT_HISTORY_BYTES else None
        job = partial(in_child.write, self.source.id(), start, short, no_cascade_to, work)
        self.source.views()  # makes the scratch copy, which must not count against the time limit
        with child_process() as child:
            result, written = child.start(job, timeout, self._answer_child)
        if written and history.size + len(written) > limits.RUN_CHANGED_BYTES:
            raise too_many_changes()
        self.written = written
        return result

    def after_call(self) -> History:
        return self.history.then(self.written) if self.written else self.history

    def _answer_child(self, its_key: str | None) -> object:
        if its_key is None:
            return self.source.for_children()
        return self.history.catch_up(self.history.key, its_key)
