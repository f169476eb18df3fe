"""What a private view must know of a database's tables. It is sent to child processes."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mockiverse.core.sqlite import column_list, quote


@dataclass(frozen=True)
class StoredColumn:
    """A column as the database declares it."""

    name: str
    declared_type: str
    is_visible: bool
    is_required: bool
    default: str | None
    is_generated: bool


@dataclass(frozen=True)
class StoredTable:
    """An ordinary table: not a view, and not a virtual table."""

    name: str
    noun: str | None
    """None if it is hidden."""
    columns: tuple[StoredColumn, ...]
    row_id: tuple[str, ...]
    """A name for the rowid, or else the primary key."""
    has_rowid: bool
    rowid_alias: str | None
    is_autoincrement: bool
    key: tuple[str, ...]
    """The key from the domain file, which the database may not enforce."""
    unique: tuple[tuple[tuple[str, str], ...], ...]
    """The columns of each unique index, with their collations."""
    is_key_enforced: bool
    indexed: frozenset[str]
    """The columns that any unique index depends on."""
    conflicts: tuple[str, ...]
    """See `UniqueIndex.conflict`."""

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def visible(self) -> list[str]:
        return [column.name for column in self.columns if column.is_visible]

    @cached_property
    def writable(self) -> list[str]:
        return [column.name for column in self.columns if not column.is_generated]

    @cached_property
    def visible_key(self) -> tuple[str, ...]:
        return self.key if set(self.key) <= set(self.visible) else ()

    @cached_property
    def is_id_shown(self) -> bool:
        return self.has_bare_rowid or set(self.row_id) <= set(self.visible)

    @cached_property
    def select_sql(self) -> str:
        return f"SELECT {column_list(self.names)} FROM {quote(self.name)} WHERE {self._is_the_row}"

    @cached_property
    def delete_sql(self) -> str:
        return f"DELETE FROM {quote(self.name)} WHERE {self._is_the_row}"

    def update_sql(self, names: list[str]) -> str:
        cells = ", ".join(f"{quote(name)} = ?" for name in names)
        return f"UPDATE {quote(self.name)} SET {cells} WHERE {self._is_the_row}"

    @cached_property
    def insert_sql(self) -> str:
        """The INSERT for one row. With `has_bare_rowid`, its first parameter is the rowid."""
        names = [*self.row_id * self.has_bare_rowid, *self.writable]
        places = ", ".join("?" * len(names))
        return f"INSERT INTO {quote(self.name)} ({column_list(names)}) VALUES ({places})"

    @property
    def has_bare_rowid(self) -> bool:
        return self.has_rowid and self.rowid_alias is None

    @property
    def _is_the_row(self) -> str:
        return all_equal(self.row_id)


@dataclass(frozen=True)
class Reference:
    """A foreign key, or a relation of the domain file."""

    child: str
    columns: tuple[str, ...]
    parent: str
    references: tuple[str, ...]
    on_delete: str = "NO ACTION"
    on_update: str = "NO ACTION"
    collations: tuple[str, ...] = ()
    """The collations of the parent's columns, which SQLite uses to compare a foreign key."""

    @cached_property
    def is_child(self) -> str:
        pairs = zip(self.columns, self.collations, strict=True)
        return " AND ".join(f"{quote(name)} = ? COLLATE {collation}" for name, collation in pairs)


@dataclass(frozen=True)
class Structure:
    """A database's tables and references, and the copy of it that private views open."""

    tables: dict[str, StoredTable]
    references: tuple[Reference, ...]
    """In the order in which SQLite takes their actions: the last to be declared comes first."""
    trigger_messages: frozenset[str]
    """The strings in its triggers. An error from a trigger is shown only if it is one of them."""
    source: Path
    scratch: Path

    @cached_property
    def references_of(self) -> dict[str, list[Reference]]:
        """For each table, those from it or to it."""
        found: dict[str, list[Reference]] = {name: [] for name in self.tables}
        for link in self.references:
            for name in {link.child, link.parent}:
                found[name].append(link)
        return found

    @cached_property
    def hidden_names(self) -> frozenset[str]:
        """In lower case. A column's name is here only if no visible column has it too."""
        tables = self.tables.values()
        names = {name.lower() for table in tables for name in (table.name, *table.names)}
        shown = {name.lower() for t in tables if t.noun for name in (t.name, *t.visible)}
        return frozenset(names - shown)


def all_equal(names: tuple[str, ...]) -> str:
    return " AND ".join(f"{quote(name)} = ?" for name in names)
