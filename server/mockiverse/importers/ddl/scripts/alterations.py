"""Applies the actions of ALTER TABLE."""

from contextlib import suppress

from mockiverse.importers.ddl.scripts.catalogue import (
    ScriptCatalogue,
    ScriptColumn,
    ScriptTable,
)
from mockiverse.importers.ddl.scripts.cursor import (
    Cursor,
    DuplicateError,
    Name,
    NoEffectError,
    UnfollowedError,
)
from mockiverse.importers.ddl.scripts.definitions import (
    Definitions,
    default_value,
    is_constraint,
)
from mockiverse.importers.ddl.scripts.tokens import Token, leaves, split, tokenize

# Each starts an action on ownership, storage, security, triggers or partitions.
_NO_BEARING = (
    "OWNER TO", "ENABLE|DISABLE|FORCE|VALIDATE|CLUSTER|REPLICA|RESET|REBUILD|SWITCH|MOVE",
    "NO FORCE|INHERIT", "CHECK|NOCHECK CONSTRAINT", "ALTER|MODIFY CONSTRAINT|CHECK",
    "SET TABLESPACE|LOGGED|UNLOGGED|WITHOUT|ACCESS", "CONVERT TO", "ORDER BY",
    "DEFAULT? CHARACTER|CHARSET|COLLATE", "ADD SUPPLEMENTAL LOG", "ADD|DROP PERIOD FOR",
    "ENGINE|AUTO_INCREMENT|ALGORITHM|LOCK|ROW_FORMAT|KEY_BLOCK_SIZE|PACK_KEYS|STATS_PERSISTENT",
    "SET (", "PARTITION BY", "REMOVE PARTITIONING", "ALTER INDEX _ VISIBLE|INVISIBLE",
)  # fmt: skip
# In other dialects, `partition` could be a column.
_ON_PARTITIONS = "ADD|DROP|TRUNCATE|REORGANIZE|COALESCE PARTITION"
_NO_BEARING_ON_COLUMN = (
    "SET STATISTICS|STORAGE|COMPRESSION|GENERATED|INCREMENT|START|VISIBLE|INVISIBLE|(", "RESTART",
    "RESET (", "ADD GENERATED", "DROP IDENTITY", "ADD|DROP ROWGUIDCOL|PERSISTED|SPARSE|MASKED",
)  # fmt: skip
_QUOTES = {"mysql": ("`", "`"), "tsql": ("[", "]")}
_VERBS = "ADD|DROP|ALTER|MODIFY|CHANGE|RENAME"


def actions_of(tokens: list[Token], dialect: str) -> list[list[Token]]:
    """The actions that affect a table. SQL Server's ADD and DROP continue after a comma."""
    actions: list[list[Token]] = []
    if dialect in ("mysql", "oracle") and Cursor(tokens).at(_ON_PARTITIONS):
        return actions
    for part in split(tokens):
        cursor = Cursor(part)
        cursor.take("WITH CHECK|NOCHECK")
        part = cursor.ahead
        if dialect == "tsql" and actions and not cursor.at(_VERBS):
            is_column = Cursor(actions[-1]).at("DROP COLUMN") and not cursor.at("COLUMN|CONSTRAINT")
            part = [*actions[-1][: 1 + is_column], *part]
        actions.append(part)
    return [action for action in actions if action and not Cursor(action).at(*_NO_BEARING)]


class Alterations:
    """Applies ALTER TABLE to existing tables."""

    def __init__(self, catalogue: ScriptCatalogue, definitions: Definitions) -> None:
        self._catalogue, self._definitions = catalogue, definitions

    def apply(self, table: ScriptTable, action: list[Token]) -> None:
        cursor = Cursor(action)
        if cursor.take("ADD"):
            is_column = cursor.take("COLUMN") or not is_constraint(cursor.ahead)
            cursor.take("IF NOT EXISTS")
            for element in _listed(cursor):
                self._definitions.element(table, element)
        elif is_column := cursor.take("ALTER COLUMN?"):
            cursor.take("IF EXISTS")
            self._alter_column(table, table.column(cursor.name()), cursor)
        elif cursor.take("MODIFY|CHANGE COLUMN?"):
            cursor.take("IF EXISTS")
            for element in _listed(cursor):
                self._redefine(table, Cursor(element), renames=action[0].word == "CHANGE")
        elif cursor.take("DROP"):
            is_column = self._drop(table, cursor)
        elif cursor.take("RENAME"):
            is_column = self._rename(table, cursor)
        elif cursor.take("SET SCHEMA"):
            self.move(table, cursor.name())
        elif cursor.take("COMMENT =?"):
            table.comment = cursor.name()
        elif cursor.take("INHERIT"):
            self._catalogue.tables.get(cursor.qualified()).children.append(table)
        elif cursor.take("ATTACH PARTITION"):
            partition = self._catalogue.tables.get(cursor.qualified())
            partition.is_served = False
            self._catalogue.others["PARTITION"][partition.name.name.lower()] = partition.name.name
            cursor.until()
        else:
            raise UnfollowedError
        cursor.finish()
        for child in table.children if is_column and table not in table.children else ():
            with suppress(NoEffectError):
                self.apply(child, action)

    def move(self, table: ScriptTable, schema: str) -> None:
        self._catalogue.rename_table(table, self._catalogue.placed(Name(schema, table.name.name)))

    def rename_table(self, table: ScriptTable, new: Name) -> None:
        placed = self._catalogue.placed(new) if new.schema else Name(table.name.schema, new.name)
        self._catalogue.rename_table(table, placed)

    def rename_column(self, table: ScriptTable, old: str, new: str) -> None:
        column = table.column(old)
        if table.columns.get(new.lower(), column) is not column:
            raise DuplicateError(f"{table.name.name} has a column {new} already")
        incoming = [link.references or [] for _, link in self._catalogue.links_to(table)]
        for constraint in table.constraints:
            if constraint.kind == "check" and constraint.involves(old):
                constraint.condition = self._renamed_in(constraint.condition, old, new)
        for names in [*(constraint.columns for constraint in table.constraints), *incoming]:
            names[:] = [new if name.lower() == old.lower() else name for name in names]
        for other in table.columns.values():
            other.generated = other.generated and self._renamed_in(other.generated, old, new)
        column.name = new
        table.columns = {each.name.lower(): each for each in table.columns.values()}

    def rename_constraint(self, table: ScriptTable, old: str, new: str) -> None:
        if not (found := self._catalogue.named(table, old)):
            raise NoEffectError(f"{table.name.name} has no constraint or index {old}")
        self._catalogue.name_constraint(table, found[0], new)

    def drop_column(self, table: ScriptTable, name: str) -> None:
        del table.columns[table.column(name).name.lower()]
        for holder, link in self._catalogue.links_to(table):
            keys = (each.columns for each in table.constraints if each.kind == "primary")
            if name.lower() in map(str.lower, link.references or next(keys, [])):
                holder.constraints.remove(link)
        for constraint in [each for each in table.constraints if each.involves(name)]:
            constraint.columns = [n for n in constraint.columns if n.lower() != name.lower()]
            # MySQL keeps a key or an index, on the columns that are left.
            is_kept = self._catalogue.dialect == "mysql" and constraint.kind != "check"
            if not (is_kept and constraint.columns):
                table.constraints.remove(constraint)

    def drop_constraint(self, table: ScriptTable, name: str, *kinds: str) -> None:
        found = [c for c in self._catalogue.named(table, name) if c.kind in (kinds or [c.kind])]
        # MySQL makes an index for each foreign key, and the script need not have named it.
        if not found and not (self._catalogue.dialect == "mysql" and "index" in kinds):
            raise NoEffectError(f"{table.name.name} has no constraint or index {name}")
        # A constraint and an index may share a name.
        for constraint in sorted(found, key=lambda c: c.is_index != ("index" in kinds))[:1]:
            table.constraints.remove(constraint)
            if constraint.kind == "default":
                table.column(constraint.columns[0]).default = None
            elif constraint.kind == "required":
                table.column(constraint.columns[0]).required = False

    def _alter_column(self, table: ScriptTable, column: ScriptColumn, cursor: Cursor) -> None:
        if cursor.at("SET|DROP NOT NULL"):
            column.required = cursor.word == "SET"
            cursor.take("_ NOT NULL")
        elif cursor.take("SET DEFAULT"):
            column.default = default_value(cursor)
            cursor.until()
        elif cursor.take("DROP DEFAULT"):
            column.default = None
        elif cursor.take("DROP EXPRESSION IF? EXISTS?"):
            column.generated = None
        elif cursor.take("SET DATA TYPE", "TYPE"):
            self._definitions.set_type(column, cursor)
            cursor.take("COLLATE _")
            if cursor.take("USING"):
                cursor.until()
        elif cursor.at(*_NO_BEARING_ON_COLUMN):
            cursor.until()
        elif self._catalogue.dialect == "tsql":
            column.required = False
            self._definitions.set_type(column, cursor)
            self._definitions.constraints(table, cursor, column)

    def _redefine(self, table: ScriptTable, cursor: Cursor, renames: bool) -> None:
        column = table.column(cursor.name())
        if renames:
            self.rename_column(table, column.name, cursor.name())
        if self._catalogue.dialect != "oracle":  # which keeps what is not mentioned
            column.required = False
            column.default = column.comment = column.generated = None
        self._definitions.set_type(column, cursor)
        self._definitions.constraints(table, cursor, column)

    def _drop(self, table: ScriptTable, cursor: Cursor) -> bool:
        """Returns whether the action was on a column."""
        is_column = False
        if cursor.take("PRIMARY KEY"):
            table.constraints = [each for each in table.constraints if each.kind != "primary"]
        elif cursor.take("FOREIGN KEY IF? EXISTS?"):
            self.drop_constraint(table, cursor.name(), "foreign")
        elif cursor.at("INDEX|KEY _") and self._catalogue.dialect in ("mysql", "tsql"):
            cursor.take("_ IF? EXISTS?")
            self.drop_constraint(table, cursor.name(), "index", "unique", "primary")
        elif cursor.take("CONSTRAINT|CHECK IF? EXISTS?") or (
            self._catalogue.dialect == "tsql" and not cursor.at("COLUMN")
        ):
            self.drop_constraint(table, cursor.name())
        else:
            is_column = cursor.take("COLUMN? IF? EXISTS?")
            for name in split(cursor.next().inner) if cursor.at("(") else [[cursor.next()]]:
                self.drop_column(table, name[0].name)
        cursor.take("CASCADE|RESTRICT CONSTRAINTS?", "WITH (")
        return is_column

    def _rename(self, table: ScriptTable, cursor: Cursor) -> bool:
        """Returns whether the action was on a column."""
        if cursor.at("CONSTRAINT|INDEX|KEY _ TO", "COLUMN _ TO", "_ TO _") and cursor.word != "TO":
            is_constraint = not cursor.at("_ TO") and cursor.next().word != "COLUMN"
            old = cursor.name()
            cursor.expect("TO")
            rename = self.rename_constraint if is_constraint else self.rename_column
            rename(table, old, cursor.name())
            return not is_constraint
        cursor.take("TO|AS")
        self.rename_table(table, cursor.qualified())
        return False

    def _renamed_in(self, expression: str, old: str, new: str) -> str:
        opening, closing = _QUOTES.get(self._catalogue.dialect, ('"', '"'))
        quoted = opening + new.replace(closing, closing * 2) + closing
        for token in reversed(list(leaves(tokenize(expression, self._catalogue.dialect)))):
            before, after = expression[: token.start], expression[token.start + len(token.text) :]
            is_column = not (token.is_string or before.endswith("::") or after.startswith("("))
            if is_column and token.name.lower() == old.lower():
                expression = before + quoted + after
        return expression


def _listed(cursor: Cursor) -> list[list[Token]]:
    """The remaining tokens as one definition, or each definition in parentheses."""
    return split(cursor.next().inner) if cursor.at("(") else [cursor.until()]
