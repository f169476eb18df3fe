"""Runs one call's statements on a private view, notes what they change, and rolls them back."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.state.changes import Cells, RowChange
from mockiverse.state.clock import Clock
from mockiverse.state.constraints import Constraints, refusal_of
from mockiverse.state.structure import Structure
from mockiverse.state.triggers import HAS_CHANGED, IS_WRITING, MAY_REPLACE, WILL_CHANGE
from mockiverse.state.view import CatchUpFrom, View

_Values = tuple[Any, ...]
_RowId = tuple[str, _Values]

_LAST_IDS = "SELECT name, max(seq) FROM sqlite_sequence GROUP BY name"


class Start(NamedTuple):
    """What a transaction begins from."""

    key: str
    now: datetime
    seed: str
    rows_left: int
    """How many more rows the run may change."""


class Transaction:
    """Records one call's writes to a view. It is reused: `begin` starts it for each call."""

    def __init__(self, structure: Structure) -> None:
        self._view = view = View.open(structure)
        self._tables = structure.tables
        self._clock = Clock(view)
        self._is_writing, self._rows_left = False, 0
        self._before_call: dict[_RowId, Cells | None] = {}
        self._before_write: dict[_RowId, Cells | None] = {}
        self._replaceable: dict[_RowId, Cells | None] = {}
        self._has_sequences = any(table.is_autoincrement for table in self._tables.values())
        self._ids_before: dict[str, int] = {}
        self._failure: Exception | None = None
        self._constraints = Constraints(view, structure, ())
        view.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.STATEMENT_VALUE_BYTES)
        view.create_function(IS_WRITING, -1, lambda: self._is_writing)
        view.create_function(WILL_CHANGE, -1, partial(self._from_trigger, self._will_change))
        view.create_function(MAY_REPLACE, -1, partial(self._from_trigger, self._may_replace))
        view.create_function(HAS_CHANGED, -1, partial(self._from_trigger, self._has_changed))

    @contextmanager
    def begin(
        self, start: Start, catch_up_from: CatchUpFrom, no_cascade_to: Sequence[str]
    ) -> Iterator[None]:
        view = self._view
        view.show(start.key, catch_up_from)
        self._clock.set(start.now, start.seed)
        self._before_call, self._before_write, self._replaceable = {}, {}, {}
        self._ids_before, self._failure = self._last_ids(), None
        self._constraints = Constraints(view, view.structure, no_cascade_to)
        view.execute("SAVEPOINT call")
        self._is_writing, self._rows_left = True, start.rows_left
        try:
            yield
        except sqlite3.Error as error:
            raise _as_refusal(self._failure or error, view.structure) from None
        finally:
            self._is_writing = False
            if view.in_transaction:
                view.execute("ROLLBACK TO call")
                view.execute("RELEASE call")

    def execute(self, sql: str, values: Mapping[str, Any]) -> list[Cells]:
        cursor = self._view.execute(sql, values)
        rows = cursor.fetchmany(limits.LIST_ITEMS + 1)
        if len(rows) > limits.LIST_ITEMS:
            cursor.close()
            limit = f"{limits.LIST_ITEMS:,} rows"
            raise ToolError("too_large", f"A step of an action may give at most {limit}.")
        names = [column[0] for column in cursor.description or ()]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def changes(self) -> list[RowChange]:
        """Check the constraints, which are deferred until now, and return the call's changes."""
        self._constraints.check()
        found = (self._change(row_id, before) for row_id, before in self._before_call.items())
        changes = [change for change in found if change]
        added = {(change.table, change.row_id[0]) for change in changes if change.before is None}
        return changes + [
            RowChange(table, [last], (), None, None, {})
            for table, last in self._last_ids().items()
            if last != self._ids_before.get(table) and (table, last) not in added
        ]

    def _last_ids(self) -> dict[str, int]:
        """Each table's last AUTOINCREMENT id. Ids are not reused, even if the row is gone."""
        return dict(self._view.execute(_LAST_IDS)) if self._has_sequences else {}

    def _read(self, row_id: _RowId) -> Cells | None:
        table = self._tables[row_id[0]]
        found = self._view.execute(table.select_sql, row_id[1]).fetchone()
        row = dict(zip(table.names, found, strict=True)) if found else None
        # Under a collation such as NOCASE, the key may match a row whose id is spelled differently.
        is_same = table.has_rowid or (row and tuple(map(row.get, table.row_id)) == row_id[1])
        return row if is_same else None

    def _from_trigger(self, hook: Callable[[str, _Values], None], table: str, *ids: Any) -> None:
        """Call a hook and save its exception, since sqlite3 replaces that with a generic error."""
        try:
            hook(table, ids)
        except Exception as error:
            self._failure = self._failure or error
            raise

    def _will_change(self, table: str, ids: _Values) -> None:
        row = self._before_write[table, ids] = self._read((table, ids))
        self._note((table, ids), row)

    def _may_replace(self, table: str, ids: _Values) -> None:
        row = self._replaceable[table, ids] = self._read((table, ids))
        self._note((table, ids), row)

    def _has_changed(self, name: str, ids: _Values) -> None:
        """Run foreign key actions as SQLite does: after each row, before its AFTER triggers."""
        table, half = self._tables[name], len(ids) // 2
        old, new = (name, ids[:half]), (name, ids[half:])
        before, after = self._before_write.get(old), None
        if new[1][0] is not None:
            self._note(new, None)
            after = self._before_write[new] = self._read(new)
        conflicting = [(i, self._replaceable.pop(i)) for i in [*self._replaceable] if i[0] == name]
        for row_id, row in conflicting:
            if row_id != old and (row_id == new or self._read(row_id) is None):
                self._constraints.follow(table, row, None)
        self._constraints.follow(table, before, after)

    def _note(self, row_id: _RowId, before: Cells | None) -> None:
        self._before_call.setdefault(row_id, before)
        if len(self._before_call) > self._rows_left:
            raise too_many_changes()

    def _change(self, row_id: _RowId, before: Cells | None) -> RowChange | None:
        table, after = self._tables[row_id[0]], self._read(row_id)
        if before == after:
            return None
        shown = (row and {name: row[name] for name in table.visible} for row in (before, after))
        hidden = {
            name: cell
            for name, cell in (after or {}).items()
            if name not in table.visible and (before is None or before[name] != cell)
        }
        cells = next(shown), next(shown), hidden
        return RowChange(table.name, row_id[1], table.visible_key, *cells, table.is_id_shown)


def _as_refusal(error: Exception, structure: Structure) -> Exception:
    if isinstance(error, RecursionError):
        return ToolError("too_large", "The change would cascade through too many levels of rows.")
    return refusal_of(error, structure) if isinstance(error, sqlite3.Error) else error


def too_many_changes() -> ToolError:
    return ToolError(
        "too_large",
        f"A run may change at most {limits.RUN_CHANGED_ROWS:,} rows, with "
        f"{limits.RUN_CHANGED_BYTES:,} bytes in all, and this call would pass that. Start a new "
        "run, or reset the playground.",
    )
