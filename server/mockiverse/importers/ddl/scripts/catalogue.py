"""The tables and types that a script has made so far."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from mockiverse.core.names import numbered
from mockiverse.importers.ddl.scripts.cursor import DuplicateError, Name, NoEffectError

ConstraintKind = Literal[
    "primary", "unique", "foreign", "check", "default", "required", "index", "exclusion"
]

_USUAL_SCHEMAS = ("public", "dbo", "main")
_POSTGRES_NAME_LENGTH = 63
_POSTGRES_SUFFIXES = {
    "primary": "pkey", "unique": "key", "foreign": "fkey", "check": "check", "exclusion": "excl",
}  # fmt: skip


@dataclass(eq=False)
class ScriptColumn:
    """A column as the script spells it."""

    name: str
    type: str = ""
    user_type: "ScriptTable | None" = None
    values: list[str] | None = None
    required: bool = False
    default: str | None = None
    comment: str | None = None
    generated: str | None = None
    is_serial: bool = False


@dataclass(eq=False)
class Constraint:
    """A constraint or an index."""

    kind: ConstraintKind
    name: str
    columns: list[str]
    """For a check, every name in its condition."""
    condition: str = ""
    """The condition of a check or a partial index."""
    is_index: bool = False
    targets: list[Name] = field(default_factory=list)
    """Each name that the table it refers to has had, the latest first."""
    references: list[str] | None = None

    def involves(self, column: str) -> bool:
        return column.lower() in map(str.lower, self.columns)


@dataclass(eq=False)
class ScriptTable:
    """A table. An enum or a domain is kept as a table of one column, named `value`."""

    name: Name
    columns: dict[str, ScriptColumn] = field(default_factory=dict)
    """By their names in lower case."""
    constraints: list[Constraint] = field(default_factory=list)
    comment: str | None = None
    is_served: bool = True
    """False for a temporary table or a partition."""
    children: list["ScriptTable"] = field(default_factory=list)

    def column(self, name: str) -> ScriptColumn:
        if name.lower() not in self.columns:
            raise NoEffectError(f"{self.name.name} has no column {name}")
        return self.columns[name.lower()]


class Namespace:
    """Tables, or types, by name in any letter case."""

    def __init__(self, catalogue: "ScriptCatalogue", what: str) -> None:
        self._catalogue, self._what = catalogue, what
        self._by_name: dict[str, list[ScriptTable]] = defaultdict(list)
        self.all: dict[ScriptTable, None] = {}
        """In the order in which they were made."""

    def find(self, name: Name) -> ScriptTable | None:
        """A script may name the schema in one statement, and rely on a search path in another."""
        if exact := self.exactly(self._catalogue.placed(name)):
            return exact
        is_named = bool(name.schema)
        found = self._by_name[name.name.lower()]
        return next((table for table in found if not (is_named and table.name.schema)), None)

    def exactly(self, placed: Name) -> ScriptTable | None:
        found = self._by_name[placed.name.lower()]
        return next((t for t in found if t.name.schema.lower() == placed.schema.lower()), None)

    def get(self, name: Name) -> ScriptTable:
        if not (table := self.find(name)):
            raise NoEffectError(f"there is no {self._what} {name.name}")
        return table

    def add(self, table: ScriptTable) -> None:
        self._check_free(table.name)
        self._by_name[table.name.name.lower()].append(table)
        self.all[table] = None

    def remove(self, table: ScriptTable) -> None:
        self._by_name[table.name.name.lower()].remove(table)
        del self.all[table]

    def rename(self, table: ScriptTable, placed: Name) -> None:
        if self.exactly(placed) is not table:
            self._check_free(placed)
        self._by_name[table.name.name.lower()].remove(table)
        self._by_name[placed.name.lower()].append(table)
        table.name = placed

    def _check_free(self, placed: Name) -> None:
        if self.exactly(placed):
            raise DuplicateError(f"there is a {self._what} {placed.name} already")


class ScriptCatalogue:
    """The tables, types and other objects that the database would hold by now."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.tables, self.types = Namespace(self, "table"), Namespace(self, "type")
        self.schema = ""
        """Where a table goes if its name has no schema."""
        self.usual_schemas = set(_USUAL_SCHEMAS)
        self.others: dict[str, dict[str, str]] = defaultdict(dict)
        """The names of views, triggers and the like, by their kind and then in lower case."""
        self._holders: dict[str, list[ScriptTable]] = defaultdict(list)
        self._referrers: dict[str, list[tuple[ScriptTable, Constraint]]] = defaultdict(list)

    def placed(self, name: Name) -> Name:
        schema = name.schema or self.schema
        return Name("" if schema.lower() in self.usual_schemas else schema, name.name)

    def is_other(self, name: str) -> bool:
        return any(name.lower() in names for names in self.others.values())

    def rename_table(self, table: ScriptTable, placed: Name) -> None:
        links = self.links_to(table)
        old = table.name.name
        self.tables.rename(table, placed)
        for holder, link in links:
            link.targets.insert(0, Name(placed.schema or _USUAL_SCHEMAS[0], placed.name))
            self._referrers[placed.name.lower()].append((holder, link))
        for constraint in table.constraints if self.dialect == "mysql" else ():
            if constraint.name.lower().startswith((f"{old.lower()}_ibfk_", f"{old.lower()}_chk_")):
                self.name_constraint(table, constraint, placed.name + constraint.name[len(old) :])

    def drop_table(self, table: ScriptTable) -> None:
        # In other dialects, a foreign key refers to whichever table next gets the name.
        for holder, link in self.links_to(table) if self.dialect in ("postgres", "oracle") else ():
            holder.constraints.remove(link)
        self.tables.remove(table)
        for child in filter(self.tables.all.__contains__, table.children):
            self.drop_table(child)

    def target_of(self, holder: ScriptTable, link: Constraint) -> ScriptTable | None:
        """In older SQLite, foreign keys kept the old name of a table renamed for a rebuild."""
        for target in link.targets:
            beside = None if target.schema else Name(holder.name.schema, target.name)
            if table := (beside and self.tables.exactly(beside)) or self.tables.find(target):
                return table
        return None

    def links_to(self, table: ScriptTable) -> list[tuple[ScriptTable, Constraint]]:
        return [
            (holder, link)
            for holder, link in dict.fromkeys(self._referrers[table.name.name.lower()])
            if holder in self.tables.all
            and link in holder.constraints
            and self.target_of(holder, link) is table
        ]

    def add_constraint(self, table: ScriptTable, constraint: Constraint) -> None:
        given = constraint.name
        # MySQL names unique keys apart from foreign keys, and SQLite lets a name repeat.
        namesakes = self.named(table, given) if self.dialect not in ("mysql", "sqlite") else []
        if given and any(other.is_index == constraint.is_index for other in namesakes):
            raise DuplicateError(f"{table.name.name} has a constraint {given} already")
        if constraint.kind == "primary":
            if any(other.kind == "primary" for other in table.constraints):
                raise DuplicateError(f"{table.name.name} has a primary key already")
            for name in constraint.columns:
                table.columns.get(name.lower(), ScriptColumn(name)).required = True
        self.name_constraint(table, constraint, given or self.default_name(table, constraint))
        table.constraints.append(constraint)
        for target in constraint.targets:
            self._referrers[target.name.lower()].append((table, constraint))

    def name_constraint(self, table: ScriptTable, constraint: Constraint, name: str) -> None:
        constraint.name = name
        self._holders[self._folded(name)].append(table)

    def named(self, table: ScriptTable, name: str) -> list[Constraint]:
        return [each for each in table.constraints if self._folded(each.name) == self._folded(name)]

    def holders_of(self, name: str) -> list[ScriptTable]:
        """The tables that have a constraint or an index of this name."""
        holders = dict.fromkeys(self._holders[self._folded(name)])
        return [table for table in holders if table in self.tables.all and self.named(table, name)]

    def _folded(self, name: str) -> str:
        return name.lower()[: _POSTGRES_NAME_LENGTH if self.dialect == "postgres" else None]

    def default_name(self, table: ScriptTable, constraint: Constraint) -> str:
        """The name that the database would give it, by which a later statement may drop it."""
        kind, own = constraint.kind, table.name.name
        columns = list(dict.fromkeys(constraint.columns))
        if kind in ("default", "required"):
            return ""
        if self.dialect == "mysql" and kind in ("foreign", "check"):
            prefix = f"{own}_{'ibfk' if kind == 'foreign' else 'chk'}_"
            taken = (other.name.removeprefix(prefix) for other in table.constraints)
            return f"{prefix}{max((int(n) for n in taken if n.isdecimal()), default=0) + 1}"
        if self.dialect == "mysql":
            first = "PRIMARY" if kind == "primary" else "".join(columns[:1])
            return next(name for name in numbered(first) if not self.named(table, name))
        if self.dialect != "postgres":
            return ""
        if kind == "check":
            columns = [name for name in columns if name.lower() in table.columns]
        is_listed = kind != "primary" and (kind != "check" or len(columns) == 1)
        listed = "_".join(columns) if is_listed and table not in self.types.all else ""
        suffix = "idx" if constraint.is_index else _POSTGRES_SUFFIXES.get(kind, "")
        names = (_postgres_name(own, listed, f"{suffix}{n or ''}") for n in count())
        return next(n for n in names if not (self.holders_of(n) or self.named(table, n)))


def _postgres_name(table: str, columns: str, suffix: str) -> str:
    """The longer of the two parts is shortened until the whole fits."""
    while len(name := "_".join(filter(None, [table, columns, suffix]))) > _POSTGRES_NAME_LENGTH:
        if len(table) > len(columns):
            table = table[:-1]
        else:
            columns = columns[:-1]
    return name
