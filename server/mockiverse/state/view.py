"""A private view: the scratch copy, with a run's changes in a transaction that never commits."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from mockiverse.core.errors import ToolError
from mockiverse.core.sqlite import Authorizer, Database, Selected, confine, decode_text, select_with
from mockiverse.state.changes import Cells, RowChange, decode_changes
from mockiverse.state.history import CatchUp
from mockiverse.state.scratch import open_scratch
from mockiverse.state.structure import Structure
from mockiverse.state.triggers import HAS_CHANGED, IS_WRITING, MAY_REPLACE, WILL_CHANGE

CatchUpFrom = Callable[[str], CatchUp]

_ADVANCE_SEQUENCE = "UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1"


class View(sqlite3.Connection):
    """A connection that shows one history. For the next call, it applies only the newer commits."""

    structure: Structure
    key = ""
    is_applying = False

    @classmethod
    def open(cls, structure: Structure) -> "View":
        view = cast(View, open_scratch(structure, cls))
        view.text_factory = decode_text
        view.structure = structure
        for name in (IS_WRITING, WILL_CHANGE, MAY_REPLACE, HAS_CHANGED):
            view.create_function(name, -1, bool)
        return view

    def show(self, key: str, catch_up_from: CatchUpFrom) -> None:
        """Show the rows of the history with this key."""
        if not self.in_transaction:  # an interrupt or a conflict clause may have rolled it back
            self.key = ""
        if key == self.key and self.in_transaction:
            return
        from_start, commits = catch_up_from(self.key) if key else CatchUp(True, [])
        self.is_applying, self.key = True, "unknown"  # in case this is interrupted
        try:
            if from_start and self.in_transaction:
                self.execute("ROLLBACK")
            if not self.in_transaction:
                self.execute("BEGIN")
            for encoded in commits:
                self._apply(decode_changes(encoded))
        except sqlite3.IntegrityError:
            raise _other_rows() from None
        finally:
            self.is_applying = False
        self.key = key

    def _apply(self, changes: list[RowChange]) -> None:
        """Deletions, then updates, then insertions, so that no unique index is broken midway."""
        tables = self.structure.tables
        updates, insertions = [], []
        for change in changes:
            table = tables[change.table]
            if change.before is None and change.after is None:
                self._use_up_id(table.name, change.row_id[0])
            elif change.before is None:
                insertions.append((change, (change.after or {}) | change.hidden))
            elif change.after is None:
                self._existing(change)
                self.execute(table.delete_sql, change.row_id)
            else:
                cells = {n: v for n, v in change.after.items() if v != change.before[n]}
                updates.append((change, cells | change.hidden))
        # Several rows may be swapping unique values, so those are deleted and inserted again.
        rekeyed = Counter(c.table for c, cells in updates if tables[c.table].indexed & cells.keys())
        for change, cells in updates:
            table, row = tables[change.table], self._existing(change)
            if rekeyed[table.name] > 1 and table.indexed & cells.keys():
                self.execute(table.delete_sql, change.row_id)
                insertions.append((change, row | cells))
            elif names := [name for name in table.writable if name in cells]:
                self.execute(table.update_sql(names), [*map(cells.get, names), *change.row_id])
        for change, row in insertions:
            table = tables[change.table]
            rowid = change.row_id if table.has_bare_rowid else ()
            self.execute(table.insert_sql, [*rowid, *map(row.get, table.writable)])

    def _existing(self, change: RowChange) -> Cells:
        table, before = self.structure.tables[change.table], change.before or {}
        found = self.execute(table.select_sql, change.row_id).fetchone()
        row = dict(zip(table.names, found, strict=True)) if found else None
        if row is None or any(row[name] != before[name] for name in change.key):
            raise _other_rows()
        return row

    def _use_up_id(self, table: str, rowid: int) -> None:
        """Advance the AUTOINCREMENT counter for a row that was inserted but not kept."""
        if not self.execute(_ADVANCE_SEQUENCE, [table, rowid]).rowcount:
            self.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, rowid])


def _other_rows() -> ToolError:
    return ToolError(
        "stale_run",
        "This server's copy of the data is not the one that the run's changes were made to. Its "
        "operator must give every replica the same file.",
    )


class Views(Database):
    """A pool of private views, for reading."""

    def __init__(
        self,
        structure: Structure,
        guard: Authorizer | None = None,
        prepare: Callable[[], None] = lambda: None,
    ) -> None:
        """`prepare` is called before each new connection."""
        super().__init__(structure.scratch)
        self._structure, self._guard, self._prepare = structure, guard, prepare

    @contextmanager
    def showing(
        self, key: str, catch_up_from: CatchUpFrom, timeout: float
    ) -> Iterator[sqlite3.Cursor]:
        with self.cursor(timeout) as cursor:
            cast(View, cursor.connection).show(key, catch_up_from)
            yield cursor

    def select_at(
        self,
        key: str,
        catch_up_from: CatchUpFrom,
        sql: str,
        arguments: Mapping[str, Any],
        timeout: float,
    ) -> Selected:
        return select_with(self.showing(key, catch_up_from, timeout), sql, arguments)

    def _connect(self) -> View:
        self._prepare()
        view = View.open(self._structure)
        if guard := self._guard:
            confine(view, lambda *asked: 0 if view.is_applying else guard(*asked))
        return view
