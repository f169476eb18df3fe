"""Runs one call's statements on a private view, notes what they change, and rolls them back."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.state.changes import Cells, RowChange
from mockiverse.state.clock import Clock
from mockiverse.state.constraints import Constraints, refusal_of
from mockiverse.state.scratch import IS_WRITING, WAS_PLACED, WILL_CHANGE
from mockiverse.state.structure import StoredTable, Structure
from mockiverse.state.view import CatchUpFrom, View

_RowId = tuple[str, tuple[Any, ...]]


class Start(NamedTuple):
    """What a transaction begins from."""

    key: str
    now: datetime
    seed: str
    rows_left: int
    """How many more rows the run may change."""


class Transaction:
    """One for each view that is written to. `begin` lends it to a call."""

    def __init__(self, structure: Structure) -> None:
        self._view = view = View.open(structure)
        self._tables = structure.tables
        self._clock = Clock(view)
        self._is_writing, self._rows_left = False, 0
        self._before_call: dict[_RowId, Cells | None] = {}
        self._before_statement: dict[_RowId, Cells] = {}
        self._placed: dict[_RowId, _RowId | None] = {}
        """Each row that this statement wrote, with the row that it was, if any."""
        self._constraints = Constraints(view, structure, ())
        view.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.STATEMENT_VALUE_BYTES)
        view.create_function(IS_WRITING, -1, lambda: self._is_writing)
        view.create_function(WILL_CHANGE, -1, self._will_change)
        view.create_function(WAS_PLACED, -1, self._was_placed)

    @contextmanager
    def begin(
        self, start: Start, catch_up_from: CatchUpFrom, no_cascade_to: Sequence[str]
    ) -> Iterator[None]:
        view = self._view
        view.show(start.key, catch_up_from)
        self._clock.set(start.now, start.seed)
        self._before_call, self._before_statement, self._placed = {}, {}, {}
        self._constraints = Constraints(view, view.structure, no_cascade_to)
        view.execute("SAVEPOINT call")
        self._is_writing, self._rows_left = True, start.rows_left
        try:
            yield
        except sqlite3.Error as error:
            is_full = len(self._before_call) > self._rows_left
            raise too_many_changes() if is_full else refusal_of(error, view.structure) from None
        finally:
            self._is_writing = False
            if view.in_transaction:
                view.execute("ROLLBACK TO call")
                view.execute("RELEASE call")

    def execute(self, sql: str, values: Mapping[str, Any]) -> list[Cells]:
        """Run a statement, and then whatever its foreign keys call for."""
        cursor = self._view.execute(sql, values)
        rows = cursor.fetchmany(limits.LIST_ITEMS + 1)
        if len(rows) > limits.LIST_ITEMS:
            cursor.close()
            limit = f"{limits.LIST_ITEMS:,} rows"
            raise ToolError("too_large", f"A step of an action may give at most {limit}.")
        names = [column[0] for column in cursor.description or ()]
        while self._before_statement or self._placed:
            for table, before, after in self._take_statement_changes():
                self._constraints.follow(table, before, after)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def changes(self) -> list[RowChange]:
        """Check the references, which a call may break on its way, and give what it did."""
        self._constraints.check()
        found = (self._change(row_id, before) for row_id, before in self._before_call.items())
        return [change for change in found if change]

    def _read(self, row_id: _RowId) -> Cells | None:
        table = self._tables[row_id[0]]
        row = self._view.execute(table.select_sql, row_id[1]).fetchone()
        return row and dict(zip(table.names, row, strict=True))

    def _will_change(self, table: str, *values: Any) -> None:
        row_id = table, values
        is_known = row_id in self._before_statement or row_id in self._placed
        if not is_known and (row := self._read(row_id)):
            self._before_statement[row_id] = row
            self._note(row_id, row)

    def _was_placed(self, table: str, *values: Any) -> None:
        size = len(self._tables[table].row_id)
        new, old = (table, values[:size]), (table, values[size:])
        self._placed.setdefault(new, old if old[1] else None)
        self._note(new, None)

    def _note(self, row_id: _RowId, before: Cells | None) -> None:
        self._before_call.setdefault(row_id, before)
        if len(self._before_call) > self._rows_left:
            raise OverflowError  # stops the statement at once

    def _take_statement_changes(self) -> list[tuple[StoredTable, Cells | None, Cells | None]]:
        befores, placed = self._before_statement, self._placed
        self._before_statement, self._placed = {}, {}
        # An update can give a row another id, and it is then the same row all the same.
        pairs = [(new, befores.get(old) if old else None) for new, old in placed.items()]
        moved = set(placed.values())
        changed = [(self._tables[new[0]], before, self._read(new)) for new, before in pairs]
        return changed + [
            (self._tables[row_id[0]], before, None if row_id in placed else self._read(row_id))
            for row_id, before in befores.items()
            if row_id not in moved
        ]

    def _change(self, row_id: _RowId, before: Cells | None) -> RowChange | None:
        table, after = self._tables[row_id[0]], self._read(row_id)
        if before == after and (after is not None or not table.is_autoincrement):
            return None
        shown = (row and {name: row[name] for name in table.visible} for row in (before, after))
        hidden = {
            name: cell
            for name, cell in (after or {}).items()
            if name not in table.visible and (before is None or before[name] != cell)
        }
        return RowChange(table.name, row_id[1], table.visible_key, next(shown), next(shown), hidden)


def too_many_changes() -> ToolError:
    return ToolError(
        "too_large",
        f"A run may change at most {limits.RUN_CHANGED_ROWS:,} rows, with "
        f"{limits.RUN_CHANGED_BYTES:,} bytes in all, and this call would pass that. Start a new "
        "run, or reset the playground.",
    )
