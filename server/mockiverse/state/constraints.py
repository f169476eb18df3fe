"""Enforces keys and foreign keys, with error messages that reveal nothing hidden.

SQLite's own enforcement is off. It does not know the domain file's relations, and it cannot be
switched off inside the transaction in which a run's earlier changes are applied.
"""

import re
import sqlite3
from collections.abc import Sequence
from itertools import chain
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import listing
from mockiverse.core.sqlite import quote
from mockiverse.core.values import show
from mockiverse.state.changes import Cells
from mockiverse.state.structure import Reference, StoredTable, Structure, all_equal

_Values = tuple[Any, ...]
_BROKEN_RULE = "It would break a rule of the database."


class Constraints:
    """Enforces the constraints for one call. It checks only the cells that the call changes."""

    def __init__(
        self, connection: sqlite3.Connection, structure: Structure, no_cascade_to: Sequence[str]
    ) -> None:
        self._connection, self._structure = connection, structure
        self._no_cascade_to = no_cascade_to
        self._keys: dict[tuple[str, _Values], None] = {}
        self._references: dict[tuple[Reference, _Values], bool] = {}
        """The references to check. True if the parent was removed, false if the child changed."""

    def follow(self, table: StoredTable, before: Cells | None, after: Cells | None) -> None:
        """Run the foreign key actions for a changed row, and record what `check` must verify."""
        if not table.is_key_enforced and (key := _new_values(table.key, before, after)):
            self._keys[table.name, key] = None
        for link in self._structure.references_of[table.name]:
            if link.child == table.name and (values := _new_values(link.columns, before, after)):
                self._references.setdefault((link, values), False)
            if link.parent == table.name and (gone := _new_values(link.references, after, before)):
                if after and self._is_same_key(link, gone, after):
                    continue
                self._references[link, gone] = True
                if link.child not in self._no_cascade_to:
                    self._take_action(link, gone, after)

    def check(self) -> None:
        for name, key in self._keys:
            table = self._structure.tables[name]
            if self._count(name, all_equal(table.key), key) > 1:
                raise _refusal(_taken(table, table.key))
        for (link, values), was_removed in self._references.items():
            has_parent = self._count(link.parent, all_equal(link.references), values)
            if not has_parent and self._count(link.child, link.is_child, values):
                raise self._dangling(link, values, was_removed=was_removed)

    def _count(self, table: str, test: str, values: _Values) -> int:
        """Count the matching rows, stopping at two."""
        sql = f"SELECT 1 FROM {quote(table)} WHERE {test} LIMIT 2"
        return len(self._connection.execute(sql, values).fetchall())

    def _is_same_key(self, link: Reference, old: _Values, after: Cells) -> bool:
        """Whether the old and new keys are equal under their collation, which may ignore case."""
        tests = " AND ".join(f"? = ? COLLATE {collation}" for collation in link.collations)
        pairs = zip(old, (after[name] for name in link.references), strict=True)
        return bool(self._connection.execute(f"SELECT {tests}", [*chain(*pairs)]).fetchone()[0])

    def _take_action(self, link: Reference, gone: _Values, after: Cells | None) -> None:
        action, child = link.on_update if after else link.on_delete, quote(link.child)
        where, new = f"WHERE {link.is_child}", list[Any]()
        match action:
            case "RESTRICT" if self._count(link.child, link.is_child, gone):
                raise self._dangling(link, gone, was_removed=True)
            case "CASCADE" if after is None:
                self._connection.execute(f"DELETE FROM {child} {where}", gone)
                return
            case "CASCADE" if after:
                values, new = ["?"] * len(gone), [after[name] for name in link.references]
            case "SET NULL":
                values = ["NULL"] * len(gone)
            case "SET DEFAULT":
                defaults = {c.name: c.default for c in self._structure.tables[link.child].columns}
                values = [f"({defaults[name] or 'NULL'})" for name in link.columns]
            case _:
                return
        cells = ", ".join(f"{quote(n)} = {v}" for n, v in zip(link.columns, values, strict=True))
        self._connection.execute(f"UPDATE OR ABORT {child} SET {cells} {where}", [*new, *gone])

    def _dangling(self, link: Reference, values: _Values, *, was_removed: bool) -> ToolError:
        child, parent = (self._structure.tables[name] for name in (link.child, link.parent))
        if was_removed:
            referrer = f"A row of {child.name}" if child.noun else "Another row"
            return _refusal(f"{referrer} still refers to this {parent.noun or 'row'}.")
        if not set(link.columns) <= set(child.visible):
            return _refusal(_BROKEN_RULE)
        named = listing([f"{n} {show(v)}" for n, v in zip(link.columns, values, strict=True)])
        return _refusal(f"{named} refers to no {parent.noun or 'row'}.")


def _new_values(names: tuple[str, ...], before: Cells | None, after: Cells | None) -> _Values:
    """The cells of `after`, unless they are those of `before`, or one is null."""
    values = tuple(after[name] for name in names) if after else ()
    is_same = before is not None and values == tuple(before[name] for name in names)
    return () if is_same or None in values else values


def _refusal(message: str) -> ToolError:
    return ToolError("rule_violation", message)


def _taken(table: StoredTable, columns: Sequence[str]) -> str:
    is_shown = set(columns) <= set(table.visible)
    return f"Another {table.noun} has this {listing(columns)}." if is_shown else _BROKEN_RULE


def refusal_of(error: sqlite3.Error, structure: Structure) -> ToolError:
    """Convert SQLite's error to a safe one. Its message may name hidden columns or quote values."""
    text = str(error)
    if not isinstance(error, sqlite3.IntegrityError):
        # The rest of such a message may be a cell that a trigger read.
        cause = re.split(r"[:'\"]", text)[0].strip()
        return ToolError("invalid_argument", f"The action failed on these: {cause}.")
    kind, _, subject = text.partition(" constraint failed: ")
    if error.sqlite_errorname == "SQLITE_CONSTRAINT_TRIGGER":
        return _refusal(text if text in structure.trigger_messages else _BROKEN_RULE)
    if kind in ("UNIQUE", "NOT NULL"):
        for table in structure.tables.values():
            parts = subject.split(", ")
            names = [name for name in table.names if f"{table.name}.{name}" in parts]
            if names and kind == "UNIQUE":
                return _refusal(_taken(table, names))
            if names and names[0] in table.visible:
                return _refusal(f"{names[0]} of {table.name} must have a value.")
    is_safe = not any(name in subject.lower() for name in structure.hidden_names)
    if kind == "CHECK" and is_safe:
        return _refusal(f"It would break this rule of the database: {subject}.")
    return _refusal(_BROKEN_RULE)
