"""The changes that a run has made so far, call by call."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from mockiverse.core.names import digest
from mockiverse.state.changes import RowChange, decode_changes


class Commit(NamedTuple):
    """One call's changes. They stay encoded, since most are never read again by this worker."""

    key: str
    encoded: bytes
    tables: frozenset[str]


class CatchUp(NamedTuple):
    """The commits that bring a view up to date, and whether it must roll back first."""

    from_start: bool
    commits: list[bytes]


@dataclass(frozen=True)
class History:
    """An immutable list of commits. Equal keys mean equal rows, so runs can share cache entries."""

    commits: tuple[Commit, ...] = ()
    rows: int = 0
    """How many row changes it has. A row counts once for each call that changed it."""
    size: int = 0

    @property
    def key(self) -> str:
        return self.commits[-1].key if self.commits else ""

    def then(self, encoded: bytes) -> "History":
        tables = [change[0] for change in orjson.loads(encoded)]
        commit = Commit(digest(self.key.encode() + encoded, 32), encoded, frozenset(tables))
        return History((*self.commits, commit), self.rows + len(tables), self.size + len(encoded))

    def length_at(self, key: str) -> int | None:
        """The number of commits up to the one with this key, or None if there is no such commit."""
        lengths = range(len(self.commits), 0, -1)
        return next((n for n in lengths if self.commits[n - 1].key == key), None) if key else 0

    def last_change_to(self, tables: Collection[str]) -> str:
        """The earliest key at which these tables were as they are now."""
        return next((c.key for c in reversed(self.commits) if not c.tables.isdisjoint(tables)), "")

    def catch_up(self, target: str, current: str) -> CatchUp:
        start, end = self.length_at(current), self.length_at(target)
        assert end is not None
        is_on_the_way = start is not None and start <= end
        wanted = self.commits[start if is_on_the_way else 0 : end]
        return CatchUp(not is_on_the_way, [commit.encoded for commit in wanted])

    def changes(self) -> list[list[RowChange]]:
        return [decode_changes(commit.encoded) for commit in self.commits]

    def has_written(self, value: Any) -> bool:
        """Whether some visible cell has been given this value."""
        rows = (change.after or {} for call in self.changes() for change in call)
        return any(value in row.values() for row in rows)


NO_CHANGES = History()
