"""Reads the definitions of columns, constraints and indexes."""

from collections.abc import Callable

from mockiverse.importers.ddl.scripts.catalogue import (
    Constraint,
    ConstraintKind,
    ScriptCatalogue,
    ScriptColumn,
    ScriptTable,
)
from mockiverse.importers.ddl.scripts.cursor import (
    Cursor,
    DuplicateError,
    NoEffectError,
    UnfollowedError,
)
from mockiverse.importers.ddl.scripts.tokens import Token, leaves, split, text_of, unwrapped

Report = Callable[[list[Token], UnfollowedError, ScriptTable | None], None]
"""A callback for a clause that was not applied, and the table that it is about."""

# How a value is stored, indexed, sorted or kept up to date. None limits what a row may hold.
_NO_BEARING = (
    "ON DELETE|UPDATE SET NULL|DEFAULT (?", "ON DELETE|UPDATE NO ACTION", "ON DELETE|UPDATE _ (?",
    "ON CONFLICT _", "ON _ (?", "MATCH FULL|PARTIAL|SIMPLE", "NOT? DEFERRABLE", "INITIALLY _",
    "NOT VALID", "NOT? ENFORCED", "NO INHERIT", "NOT FOR REPLICATION", "NULLS NOT? DISTINCT",
    "COLLATE _", "CHARACTER|CHAR SET _", "CHARSET _", "COMPRESSION|STORAGE|COLUMN_FORMAT|SRID _",
    "INCLUDE|STORAGE|OPTIONS (", "WITH (", "WITH VALUES", "WITH PARSER _", "WITH FILLFACTOR = _",
    "MASKED WITH (", "ENCRYPTED WITH (", "USING INDEX TABLESPACE _", "USING INDEX (?", "USING _",
    "TABLESPACE|PCTFREE|INITRANS|MAXTRANS|KEY_BLOCK_SIZE|ALGORITHM|LOCK =? _", "COMPUTE STATISTICS",
    "ASC|DESC|AUTOINCREMENT|AUTO_INCREMENT|STORED|VIRTUAL|PERSISTED|PERSISTENT|VISIBLE|INVISIBLE",
    "CLUSTERED|NONCLUSTERED|ROWGUIDCOL|SPARSE|FILESTREAM|HIDDEN|ENABLE|DISABLE|VALIDATE",
    "MINVALUE|MAXVALUE|CACHE _", "INCREMENT BY _", "START WITH _", "NOORDER|NOCYCLE|NOKEEP|NOSCALE",
    "NOVALIDATE|RELY|LOGGING|NOLOGGING|NOCOMPRESS|NOPARALLEL|ONLINE",
)  # fmt: skip
_AFTER_TYPE = (
    "NOT|NULL|PRIMARY|UNIQUE|REFERENCES|FOREIGN|CHECK|DEFAULT|CONSTRAINT|COMMENT|GENERATED|AS"
    "|IDENTITY|FIRST|AFTER|KEY|INDEX",
    *_NO_BEARING,
)
_CONSTRAINT_STARTS = (
    "CONSTRAINT", "PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK", "DEFAULT", "EXCLUDE USING|(",
    "FULLTEXT|SPATIAL KEY|INDEX", "NOT NULL _",
)  # fmt: skip
_SERIALS = ("serial", "bigserial", "smallserial", "serial2", "serial4", "serial8")


class Definitions:
    """Adds to a table what is defined in its brackets, or after ADD."""

    def __init__(self, catalogue: ScriptCatalogue, report: Report) -> None:
        self._catalogue, self._report = catalogue, report

    def element(self, table: ScriptTable, tokens: list[Token]) -> None:
        cursor = Cursor(tokens)
        if cursor.at("PERIOD FOR _ ("):
            return
        if is_constraint(tokens):
            self.constraints(table, cursor, None)
        else:
            self.column(table, cursor)

    def column(self, table: ScriptTable, cursor: Cursor) -> None:
        column = ScriptColumn(cursor.name())
        if column.name.lower() in table.columns:
            raise DuplicateError(f"{table.name.name} has a column {column.name} already")
        table.columns[column.name.lower()] = column
        self.set_type(column, cursor)
        self.constraints(table, cursor, column)

    def set_type(self, column: ScriptColumn, cursor: Cursor) -> None:
        """Reads a type, if there is one. SQLite and Oracle's MODIFY need no type."""
        if not (tokens := cursor.until(*_AFTER_TYPE)):
            return
        spelled = Cursor(tokens)
        name, rest = spelled.qualified(), spelled.ahead
        column.type = " ".join([name.name, *(token.text for token in rest)]).replace("[ ", "[")
        column.user_type = None if rest else self._catalogue.types.find(name)
        column.is_serial |= name.name.lower() in _SERIALS
        column.required |= name.name.lower() in _SERIALS
        is_listed = name.name.lower() in ("enum", "set") and spelled.at("(")
        column.values = [item[-1].name for item in split(rest[0].inner)] if is_listed else None

    def constraints(self, table: ScriptTable, cursor: Cursor, column: ScriptColumn | None) -> None:
        """Reads to the end. What is not known is reported, and what follows it is still read."""
        label = ""
        while cursor:
            rest = cursor.ahead
            try:
                if cursor.take("CONSTRAINT"):
                    cursor.take("IF NOT EXISTS")
                    label = "" if cursor.at(*_CONSTRAINT_STARTS) else cursor.name()
                elif made := self._constraint(table, cursor, column):
                    made.name, label = label or made.name, ""
                    self._catalogue.add_constraint(table, made)
                elif column and _property(table, column, cursor):
                    label = ""
                else:
                    cursor.expect(*_NO_BEARING, "COMMENT _")
            except NoEffectError:
                raise
            except UnfollowedError as error:
                if len(cursor.ahead) == len(rest):
                    cursor.next()
                cursor.until(*_AFTER_TYPE)
                self._report(rest[: len(rest) - len(cursor.ahead)], error, table)

    def index(self, table: ScriptTable, name: str, is_unique: bool, cursor: Cursor) -> None:
        """Reads the part of CREATE INDEX that follows the table's name."""
        cursor.take("USING _")
        columns = _column_names(table, cursor.bracket()) if is_unique or cursor.at("(") else []
        replaces = any(token.word == "DROP_EXISTING" for token in leaves(cursor.ahead))
        cursor.until("WHERE")
        kind: ConstraintKind = "unique" if is_unique else "index"
        made = Constraint(kind, name, columns, text_of(cursor.ahead), is_index=True)
        for other in self._catalogue.named(table, name) if name else ():
            if replaces:
                table.constraints.remove(other)
            elif other.is_index:
                raise DuplicateError(f"there is an index {name} already")
        self._catalogue.add_constraint(table, made)

    def _constraint(
        self, table: ScriptTable, cursor: Cursor, column: ScriptColumn | None
    ) -> Constraint | None:
        own = [column.name] if column else []
        if cursor.take("PRIMARY KEY") or (column and cursor.take("KEY")):
            return self._key("primary", table, cursor, own)
        if cursor.take("UNIQUE KEY|INDEX?"):
            return self._key("unique", table, cursor, own)
        if cursor.take("FULLTEXT|SPATIAL? KEY|INDEX", "FULLTEXT|SPATIAL"):
            made = self._key("index", table, cursor, own)
            made.kind = "unique" if cursor.take("UNIQUE") else "index"
            return made
        if cursor.at("FOREIGN KEY", "REFERENCES"):
            return self._reference(table, cursor, own)
        if cursor.take("CHECK NOT FOR REPLICATION", "CHECK"):
            condition = cursor.bracket()
            return Constraint("check", "", _names_in(condition), condition.text)
        if cursor.take("EXCLUDE USING _", "EXCLUDE"):
            parts = cursor.bracket()
            is_unique = all(part[-1].word == "=" for part in split(parts.inner))
            made = Constraint("exclusion", "", _column_names(table, parts))
            made.name = self._catalogue.default_name(table, made)
            made.kind = "unique" if is_unique else made.kind
            made.condition = cursor.bracket().text if cursor.take("WHERE") else ""
            return made
        if cursor.take("DEFAULT ON NULL", "DEFAULT"):
            value = default_value(cursor)
            if not column:
                cursor.expect("FOR")
                column = table.column(cursor.name())
            column.default = value
            return Constraint("default", "", [column.name])
        if cursor.take("NOT NULL"):
            column = column or table.column(cursor.name())
            column.required = True
            return Constraint("required", "", [column.name])
        return None

    def _key(
        self, kind: ConstraintKind, table: ScriptTable, cursor: Cursor, own: list[str]
    ) -> Constraint:
        if cursor.at("USING INDEX _") and not own:
            cursor.take("USING INDEX")
            for index in self._catalogue.named(table, name := cursor.name()):
                table.constraints.remove(index)
                return Constraint(kind, name, index.columns)
            raise NoEffectError(f"there is no index {name}")
        cursor.take("IF NOT EXISTS")
        options = ("CLUSTERED|NONCLUSTERED HASH|COLUMNSTORE?", "NULLS NOT? DISTINCT", "USING _")
        is_named = (not own or kind == "index") and not cursor.at("(", *options)
        name = cursor.name() if is_named else ""
        if kind == "index" and cursor.take("UNIQUE"):
            kind = "unique"
        cursor.take(*options)
        listed = _column_names(table, cursor.bracket()) if cursor.at("(") or not own else own
        return Constraint(kind, name, listed)

    def _reference(self, table: ScriptTable, cursor: Cursor, own: list[str]) -> Constraint:
        if cursor.take("FOREIGN KEY") and not cursor.at("REFERENCES"):
            cursor.take("IF NOT EXISTS")
            cursor.take("_")
            own = _column_names(table, cursor.bracket())
        cursor.expect("REFERENCES")
        link = Constraint("foreign", "", own, targets=[cursor.qualified()])
        if cursor.at("("):
            link.references = [part[0].name for part in split(cursor.bracket().inner)]
        return link


def is_constraint(tokens: list[Token]) -> bool:
    cursor = Cursor(tokens)
    if cursor.at(*_CONSTRAINT_STARTS):
        return True
    # `key` and `index` also name columns, whose brackets hold a size or values.
    if not cursor.take("KEY|INDEX|FULLTEXT|SPATIAL") or cursor.at("VARCHAR|NVARCHAR|VARBINARY ("):
        return False
    if not cursor.at("("):
        cursor.take("IF NOT EXISTS")
        cursor.take("_")
    cursor.take("USING _", "UNIQUE? CLUSTERED|NONCLUSTERED? HASH|COLUMNSTORE?")
    inner = cursor.next().inner if cursor.at("(") else []
    return bool(inner) and inner[0].text[0] not in "0123456789'"


def default_value(cursor: Cursor) -> str | None:
    if cursor.take("NEXT VALUE FOR _"):
        return None
    tokens = unwrapped([cursor.next(), *cursor.until(*_AFTER_TYPE, "FOR")])
    if tokens[0].word in ("-", "+"):
        return "".join(token.text for token in tokens[:2])
    first = unwrapped(tokens[:1])[0]
    return None if first.word == "NULL" else first.name


def _property(table: ScriptTable, column: ScriptColumn, cursor: Cursor) -> bool:
    """Reads one column attribute other than a constraint."""
    generated = "GENERATED ALWAYS|BY DEFAULT? ON? NULL? AS"
    if cursor.take(f"{generated} IDENTITY (?", "IDENTITY (?"):
        column.required = column.is_serial = True
    elif cursor.take("AUTOINCREMENT|AUTO_INCREMENT"):
        column.is_serial = True
    elif cursor.take("NULL"):
        column.required = False
    elif cursor.take("COMMENT"):
        column.comment = cursor.name()
    elif cursor.take(generated, "AS"):
        if not cursor.take("ROW START|END"):
            formula = [cursor.next(), *cursor.until("PERSISTED|STORED|VIRTUAL", *_AFTER_TYPE[:1])]
            column.generated = text_of(formula)
    elif cursor.at("FIRST|AFTER"):
        after = table.column(cursor.name()) if cursor.next().word == "AFTER" else None
        others = [other for other in table.columns.values() if other is not column]
        others.insert(others.index(after) + 1 if after in others and after else 0, column)
        table.columns = {each.name.lower(): each for each in others}
    else:
        return False
    return True


def _names_in(bracket: Token) -> list[str]:
    return [token.name for token in leaves([bracket]) if token.is_name and not token.is_string]


def _column_names(table: ScriptTable, bracket: Token) -> list[str]:
    """The columns of a key or an index. `lower(email)` counts as `email`."""

    def name(tokens: list[Token]) -> str:
        is_call = len(tokens) > 1 and tokens[1].word == "("
        inside = [*leaves(tokens[1:] if is_call else tokens), tokens[0]]
        known = (t for t in inside if not t.is_string and t.name.lower() in table.columns)
        return next(known, tokens[0]).name

    return [name(part) for part in split(bracket.inner)]
