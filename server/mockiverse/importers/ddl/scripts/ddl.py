"""Applies CREATE, ALTER, DROP, RENAME and COMMENT statements."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mockiverse.importers.ddl.scripts.alterations import Alterations, actions_of
from mockiverse.importers.ddl.scripts.catalogue import (
    ScriptCatalogue,
    ScriptColumn,
    ScriptTable,
)
from mockiverse.importers.ddl.scripts.cursor import (
    Cursor,
    Name,
    NoEffectError,
    UnfollowedError,
    is_excused,
)
from mockiverse.importers.ddl.scripts.definitions import Definitions, Report
from mockiverse.importers.ddl.scripts.select_columns import selected_columns
from mockiverse.importers.ddl.scripts.statements import OTHER_OBJECTS, object_of
from mockiverse.importers.ddl.scripts.tokens import Token, split, text_of, unwrapped

VERBS = ("CREATE", "ALTER", "DROP", "RENAME", "COMMENT")
_VALUE = Token("value", 0, 0, "VALUE", "value")


class Ddl:
    """Changes a catalogue as a database would."""

    def __init__(self, catalogue: ScriptCatalogue, report: Report) -> None:
        self._catalogue, self._report = catalogue, report
        self._tables, self._types = catalogue.tables, catalogue.types
        self._definitions = Definitions(catalogue, report)
        self.alterations = Alterations(catalogue, self._definitions)

    def apply(self, tokens: list[Token]) -> bool:
        """Returns whether it changed what a table may hold."""
        verb, (what, after) = tokens[0].word, object_of(tokens)
        head, cursor = {token.word for token in tokens[:after]}, Cursor(tokens[after:])
        if verb == "COMMENT":
            self._comment(Cursor(tokens[1:]))
            return False
        if what in OTHER_OBJECTS or (what == "INDEX" and head & {"FULLTEXT", "XML"}):
            self._other(verb, what, cursor)
            return False
        match verb, what:
            case "CREATE", "TABLE":
                return self._create_table(cursor, head)
            case "ALTER", "TABLE":
                return self._alter_table(cursor)
            case "DROP", "TABLE" | "TABLES":
                return self._each(cursor, partial(self._drop_table, "TEMPORARY" in head))
            case "RENAME", "TABLE" | "TABLES" | "":
                return self._each(Cursor(tokens[after or 1 :]), self._rename_table)
            case "CREATE", "INDEX":
                return self._create_index(cursor, "UNIQUE" in head)
            case "ALTER", "INDEX":
                return self._alter_index(cursor)
            case "DROP", "INDEX":
                return self._each(cursor, self._drop_index)
            case "CREATE", "TYPE" | "DOMAIN":
                return self._create_type(cursor)
            case "ALTER", "TYPE" | "DOMAIN":
                return self._alter_type(cursor)
            case "DROP", "TYPE" | "DOMAIN":
                return self._each(cursor, self._drop_type)
            case _, "SCHEMA" | "DATABASE":
                return verb != "CREATE" and "XML" not in head and self._schema(verb, cursor)
        raise UnfollowedError

    def select_into(self, name: Name, query: list[Token], is_temporary: bool) -> bool:
        table = self._new_table(name, is_temporary)
        self._attempt(query, table, partial(self._copy_selected, table, query))
        return table.is_served

    def _each(self, cursor: Cursor, act: Callable[[Cursor], bool]) -> bool:
        """For a statement that lists several objects."""
        cursor.take("CONCURRENTLY")
        may_be_absent, changed = cursor.take("IF EXISTS"), False
        for part in split(cursor.ahead):
            try:
                changed |= act(each := Cursor(part))
                each.take("CASCADE|RESTRICT? CONSTRAINTS? PURGE?")
                each.finish()
            except UnfollowedError as error:
                if not (may_be_absent and isinstance(error, NoEffectError)):
                    self._report(part, error, None)
        return changed

    def _attempt(self, part: list[Token], table: ScriptTable, act: Callable[[], None]) -> bool:
        """A part that fails is reported, and the others are still applied."""
        try:
            act()
        except UnfollowedError as error:
            if not is_excused(error, part[:7]):
                self._report(part, error, table)
            return False
        return table.is_served

    def _other(self, verb: str, what: str, cursor: Cursor) -> None:
        names = self._catalogue.others["PROCEDURE" if what == "PROC" else what]
        for part in split(cursor.ahead)[: None if verb == "DROP" else 1]:
            each = Cursor(part)
            if what in ("INDEX", "PARTITION") or not each.at("_"):
                continue
            name = each.qualified().name
            is_renamed = verb == "ALTER" and each.take("RENAME TO")
            if verb == "DROP" or is_renamed:
                names.pop(name.lower(), None)
            if verb == "CREATE" or is_renamed:
                name = each.name() if is_renamed else name
                names[name.lower()] = name

    def _new_table(self, name: Name, is_temporary: bool) -> ScriptTable:
        is_temporary |= name.schema.lower() in ("temp", "pg_temp") or name.name.startswith("#")
        table = ScriptTable(self._catalogue.placed(name))
        table.is_served = not (is_temporary or name.name.lower().startswith("sqlite_"))
        if (old := self._tables.exactly(table.name)) and not old.is_served:
            self._tables.remove(old)  # a temporary table ends with its session
        self._tables.add(table)
        return table

    def _create_table(self, cursor: Cursor, head: set[str]) -> bool:
        whole, name = cursor.ahead, cursor.qualified()
        if "REPLACE" in head and (old := self._tables.exactly(self._catalogue.placed(name))):
            self._catalogue.drop_table(old)
        table = self._new_table(name, bool(head & {"TEMP", "TEMPORARY"}))
        if cursor.take("PARTITION OF"):
            table.is_served = False
            self._catalogue.others["PARTITION"][name.name.lower()] = name.name
            return False
        is_listed = cursor.at("(") and not Cursor(unwrapped(cursor.ahead[:1])).at("SELECT|WITH")
        elements = split(cursor.bracket().inner) if is_listed else []
        if cursor.at("LIKE"):
            elements = [cursor.until()]
        options = Cursor(cursor.until("AS", "SELECT"))
        query = cursor.ahead[cursor.at("AS") :]
        # Other than these two, a table's options are about storage and partitions.
        while options:
            if options.take("COMMENT =?"):
                table.comment = options.name()
            elif options.take("INHERITS"):
                for parent in split(options.bracket().inner):
                    self._attempt(parent, table, partial(self._inherit, table, Cursor(parent)))
            else:
                options.next()
        inherited = set(table.columns)
        for part in elements:
            if part[0].word == "LIKE":
                self._attempt(part, table, partial(self._copy_table, table, Cursor(part[1:])))
                continue
            if part[0].name.lower() in inherited:
                del table.columns[part[0].name.lower()]
                inherited.remove(part[0].name.lower())
            self._attempt(part, table, partial(self._definitions.element, table, part))
        if query and not Cursor(query).at("NODE|EDGE"):
            self._attempt(whole, table, partial(self._copy_selected, table, query))
        elif not (is_listed or elements):
            self._report(whole, UnfollowedError("it does not list its columns"), table)
        return table.is_served

    def _inherit(self, table: ScriptTable, cursor: Cursor) -> None:
        parent = self._tables.get(cursor.qualified())
        self._copy(table, parent, {"check", "default"})
        parent.children.append(table)

    def _copy_table(self, table: ScriptTable, cursor: Cursor) -> None:
        source = self._tables.get(cursor.qualified())
        options = {
            "CONSTRAINTS": {"check"},
            "DEFAULTS": {"default"},
            "INDEXES": {"primary", "unique", "index"},
        }
        options["ALL"] = set().union(*options.values())
        kinds = set(options["ALL"] if self._catalogue.dialect == "mysql" else ())
        while cursor.at("INCLUDING|EXCLUDING"):
            change = kinds.update if cursor.next().word == "INCLUDING" else kinds.difference_update
            change(options.get(cursor.next().word, ()))
        self._copy(table, source, kinds)
        cursor.finish()

    def _copy(self, table: ScriptTable, source: ScriptTable, kinds: set[str]) -> None:
        for key, column in list(source.columns.items()):
            default = column.default if "default" in kinds else None
            table.columns[key] = replace(column, default=default)
        for each in [each for each in source.constraints if each.kind in kinds]:
            keeps_name = each.kind == "check" or self._catalogue.dialect == "mysql"
            copied = replace(each, name=each.name * keeps_name, columns=list(each.columns))
            self._catalogue.add_constraint(table, copied)

    def _copy_selected(self, table: ScriptTable, query: list[Token]) -> None:
        cursor = Cursor(query)
        select = Cursor(unwrapped(cursor.until("WITH NO? DATA")))
        sql = "SELECT * FROM " * select.take("TABLE") + text_of(select.ahead)
        # The bracket before AS may list names with no types.
        renamed = [column for column in table.columns.values() if not column.type]
        untyped = []
        for place, column in enumerate(selected_columns(sql, self._catalogue)):
            if place < len(renamed):
                column.name = renamed[place].name
                table.columns[column.name.lower()] = column
            table.columns.setdefault(column.name.lower(), column)
            untyped += [] if column.type or column.user_type else [column.name]
        if untyped and self._catalogue.dialect != "sqlite":
            raise UnfollowedError(f"the type of {', '.join(untyped)} is not known, and is guessed")

    def _alter_table(self, cursor: Cursor) -> bool:
        name = cursor.qualified()
        cursor.take("*")
        actions = actions_of(cursor.ahead, self._catalogue.dialect)
        if not self._tables.find(name) and self._catalogue.is_other(name.name):
            # PostgreSQL takes ALTER TABLE for a view or a sequence too.
            for what, names in list(self._catalogue.others.items()):
                if name.name.lower() in names:
                    self._other("ALTER", what, Cursor([_named(name.name), *cursor.ahead]))
            return False
        if not actions:
            return False
        table, changed = self._tables.get(name), False
        for action in actions:
            changed |= self._attempt(action, table, partial(self.alterations.apply, table, action))
        return changed

    def _drop_table(self, only_temporary: bool, cursor: Cursor) -> bool:
        """Scripts often begin by dropping tables that are not there yet."""
        table = self._tables.find(cursor.qualified())
        if not table or (only_temporary and table.is_served):
            return False
        self._catalogue.drop_table(table)
        self._catalogue.others["PARTITION"].pop(table.name.name.lower(), None)
        return table.is_served

    def _rename_table(self, cursor: Cursor) -> bool:
        table = self._tables.get(cursor.qualified())
        cursor.expect("TO")
        self.alterations.rename_table(table, cursor.qualified())
        return True

    def _create_index(self, cursor: Cursor, is_unique: bool) -> bool:
        cursor.take("CONCURRENTLY")
        name = "" if cursor.at("ON") else cursor.qualified().name
        cursor.until("ON")
        cursor.expect("ON")
        on = cursor.qualified()
        if not self._tables.find(on) and (self._catalogue.is_other(on.name) or not is_unique):
            self._catalogue.others["INDEX"][name.lower()] = name
            return False
        self._definitions.index(self._tables.get(on), name, is_unique, cursor)
        return is_unique

    def _alter_index(self, cursor: Cursor) -> bool:
        old = cursor.qualified().name
        if cursor.take("RENAME TO"):
            new = cursor.name()
            if not (holders := self._catalogue.holders_of(old)):
                self._catalogue.others["INDEX"][new.lower()] = new
            for table in holders[:1]:
                self.alterations.rename_constraint(table, old, new)
        return False

    def _drop_index(self, cursor: Cursor) -> bool:
        *_, qualifier, name = "", *cursor.parts()
        holders = self._catalogue.holders_of(name)
        if cursor.take("ON"):
            holders = list(filter(None, [self._tables.find(cursor.qualified())]))
            cursor.until()
        elif len(holders) > 1:
            schema = self._catalogue.placed(Name(qualifier, name)).schema.lower()
            holders.sort(key=lambda t: t.name.name != qualifier and t.name.schema.lower() != schema)
        if not holders and not self._catalogue.is_other(name):
            raise NoEffectError(f"there is no index {name}")
        for table in holders[:1]:
            was_unique = any(each.kind == "unique" for each in self._catalogue.named(table, name))
            self.alterations.drop_constraint(table, name, "index", "unique", "primary")
            return was_unique
        return False

    def _create_type(self, cursor: Cursor) -> bool:
        holder = ScriptTable(self._catalogue.placed(cursor.qualified()))
        if not cursor:
            return False  # a placeholder, which a later statement fills in
        self._types.add(holder)
        cursor.take("AS|FROM|IS")
        if cursor.at("(", "RANGE|TABLE|OBJECT|VARRAY"):
            holder.columns["value"] = ScriptColumn("value", holder.name.name)
            return False
        self._definitions.column(holder, Cursor([_VALUE, *cursor.ahead]))
        return True

    def _alter_type(self, cursor: Cursor) -> bool:
        name, whole = cursor.qualified(), cursor.ahead
        if cursor.at("OWNER TO", "VALIDATE", "ADD|DROP|ALTER|RENAME ATTRIBUTE"):
            return False
        holder = self._types.get(name)
        values = holder.column("value").values
        if values is not None and cursor.take("ADD VALUE IF? NOT? EXISTS?"):
            new, place = cursor.name(), len(values)
            if cursor.at("BEFORE|AFTER"):
                place = (cursor.next().word == "AFTER") + _place_of(values, cursor.name())
            if new not in values:
                values.insert(place, new)
        elif values is not None and cursor.take("RENAME VALUE"):
            place = _place_of(values, old := cursor.name())
            cursor.expect("TO")
            values[place] = cursor.name()
            for _, column in self._columns_of_type(holder):
                column.default = values[place] if column.default == old else column.default
        elif cursor.take("RENAME TO"):
            self._types.rename(holder, Name(holder.name.schema, cursor.name()))
        elif cursor.take("SET SCHEMA"):
            self._types.rename(holder, self._catalogue.placed(Name(cursor.name(), name.name)))
        elif not cursor.at("SET|DROP NOT|DEFAULT", "ADD CONSTRAINT|CHECK", "_ CONSTRAINT"):
            raise UnfollowedError
        else:
            is_of_column = cursor.at("SET|DROP NOT|DEFAULT")
            alter = [Token("ALTER", 0, 0, "ALTER"), _VALUE] if is_of_column else []
            self.alterations.apply(holder, [*alter, *whole])
            return True
        cursor.finish()
        return True

    def _drop_type(self, cursor: Cursor) -> bool:
        holder = self._types.get(cursor.qualified())
        self._types.remove(holder)
        for table, column in self._columns_of_type(holder) if cursor.at("CASCADE") else ():
            self.alterations.drop_column(table, column.name)
        return True

    def _columns_of_type(self, holder: ScriptTable) -> list[tuple[ScriptTable, ScriptColumn]]:
        tables = self._tables.all
        return [(t, c) for t in tables for c in t.columns.values() if c.user_type is holder]

    def _schema(self, verb: str, cursor: Cursor) -> bool:
        if verb == "ALTER" and not cursor.at("_ RENAME|TRANSFER"):
            return False
        cursor.take("IF EXISTS")
        names = [part[0].name for part in split(cursor.ahead)]
        schemas = {self._catalogue.placed(Name(name, "")).schema.lower() for name in names}
        tables = [table for table in self._tables.all if table.name.schema.lower() in schemas]
        if verb == "DROP":
            for table in filter(self._tables.all.__contains__, tables):
                self._catalogue.drop_table(table)
            for holder in [t for t in self._types.all if t.name.schema.lower() in schemas]:
                self._types.remove(holder)
        elif cursor.take("_ TRANSFER"):
            cursor.take("OBJECT ::")
            self.alterations.move(self._tables.get(cursor.qualified()), names[0])
        else:
            cursor.expect("_ RENAME TO")
            new = cursor.name()
            for table in tables:
                self.alterations.move(table, new)
        return bool(tables)

    def _comment(self, cursor: Cursor) -> None:
        if not cursor.at("ON TABLE|COLUMN"):
            return
        cursor.next()
        is_column, parts = cursor.next().word == "COLUMN", cursor.parts()
        column = parts.pop() if is_column else None
        cursor.expect("IS")
        text = "".join(token.name for token in cursor.ahead if token.is_string)
        self.describe(Name.from_parts(parts), column, text)

    def describe(self, name: Name, column: str | None, text: str) -> None:
        if self._tables.find(name) or not self._catalogue.is_other(name.name):
            table = self._tables.get(name)
            (table.column(column) if column else table).comment = text or None


def _named(name: str) -> Token:
    return Token(f'"{name}"', 0, 0, "", name)


def _place_of(values: list[str], value: str) -> int:
    if value not in values:
        raise NoEffectError(f"the type has no value {value}")
    return values.index(value)
