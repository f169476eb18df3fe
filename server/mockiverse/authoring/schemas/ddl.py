"""Follows a script's CREATE, ALTER and DROP statements, to the tables that it would leave."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import replace

from mockiverse.authoring.schemas.model import Column, Table, set_type
from mockiverse.authoring.schemas.statements import Token, object_of, split, statements
from mockiverse.authoring.sources.tables import table_names
from mockiverse.core.names import clip
from mockiverse.domains.reflect import ForeignKey

_AFTER_TYPE = {
    "NOT", "NULL", "PRIMARY", "UNIQUE", "REFERENCES", "FOREIGN", "CHECK", "DEFAULT", "CONSTRAINT",
    "COMMENT", "GENERATED", "AS", "COLLATE", "IDENTITY", "AUTO_INCREMENT", "USING",
}  # fmt: skip
_FILLERS = {"IF", "NOT", "EXISTS", "ONLY", "CONCURRENTLY"}
_INDEXES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL"}
_USUAL_SCHEMAS = ("public", "dbo", "main")
_NOTED = {"VIEW", "TRIGGER", "FUNCTION", "PROCEDURE", "PROC", "RULE", "POLICY"}

Place = tuple[str, str]
"""A schema, which is empty if it is the usual one, and a name."""


def read_script(script: str, dialect: str, notes: list[str]) -> list[Table]:
    reader = _Reader(dialect)
    for statement in statements(script, dialect):
        reader.follow(statement)
    if reader.has_rows:
        notes.append(
            "The rows in its INSERT or COPY statements were not read: every row is made up. "
            "To serve the real ones, load the dump into a database, and add that."
        )
    for what, names in reader.skipped.items():
        notes.append(f"Skipped {what}: {clip(', '.join(dict.fromkeys(names)), 300)}.")
    return reader.finish()


class _Reader:
    def __init__(self, dialect: str) -> None:
        self._dialect = dialect
        self._tables: dict[Place, Table] = {}
        self._places: dict[Table, Place] = {}
        self._types: dict[str, tuple[Column, list[str]]] = {}
        self._targets: list[tuple[Table, ForeignKey, Place]] = []
        self._named: dict[tuple[Table, str], object] = {}
        self.skipped: dict[str, list[str]] = defaultdict(list)
        self.has_rows = False

    def follow(self, statement: list[Token]) -> None:
        verb, (what, after) = statement[0].word, object_of(statement)
        head = {token.word for token in statement[:after]}
        place, rest = _place(statement[after:])
        if verb in ("INSERT", "COPY", "REPLACE", "LOAD"):
            self.has_rows = True
        elif verb == "COMMENT":
            self._comment(statement)
        elif (verb, what) == ("CREATE", "TABLE") and not head & {"TEMP", "TEMPORARY"}:
            if _folded(place) not in self._tables or "EXISTS" not in _words(statement):
                self._create_table(place, rest)
        elif (verb, what) == ("CREATE", "INDEX") and "UNIQUE" in head:
            self._unique_index(statement)
        elif verb == "CREATE" and what in ("TYPE", "DOMAIN"):
            self._create_type(place[1], rest)
        elif verb == "CREATE" and what in _NOTED:
            plural = {"PROC": "procedures", "POLICY": "policies"}.get(what, f"{what.lower()}s")
            self.skipped[f"the {plural}"].append(place[1])
        elif (verb, what) == ("DROP", "TABLE"):
            for name in split(statement[after:]):
                self._tables.pop(_folded(_place(name)[0]), None)
        elif (verb, what) == ("ALTER", "TABLE") and (table := self._find(place)):
            action = ""
            for part in split(rest):
                action = self._alter(table, part, action)
        elif (verb, what) == ("ALTER", "TYPE") and _words(rest[:2]) == ["ADD", "VALUE"]:
            kind, _ = self._types.get(place[1].lower(), (Column(""), []))
            if kind.values is not None:
                kind.values.append(_place(rest[2:])[0][1])

    def finish(self) -> list[Table]:
        tables = list(self._tables.values())
        names = table_names([self._places[table] for table in tables], "")
        for table in tables:
            table.name = names[self._places[table]]
        for table, link, place in self._targets:
            beside = self._tables.get(_folded((place[0] or self._places[table][0], place[1])))
            target = beside or self._find(place)
            link.table = target.name if target else ".".join(filter(None, place))
        return tables

    def _find(self, place: Place) -> Table | None:
        """A script may name the schema in one statement, and rely on a search path in another."""
        schema, name = _folded(place)
        found = (t for (s, n), t in self._tables.items() if n == name and not (s and schema))
        return self._tables.get((schema, name)) or next(found, None)

    def _create_table(self, place: Place, rest: list[Token]) -> None:
        if place[1].lower().startswith(("sqlite_", "#")):
            return
        if _words(rest[:1]) != ["("]:
            is_part = _words(rest[:1]) == ["PARTITION"]
            what = "the partitions" if is_part else "the tables with no list of columns"
            self.skipped[what].append(place[1])
            return
        table = Table(place[1])
        options = dict(zip(_words(rest), rest[1:], strict=False))
        for parent in split(options["INHERITS"].inner) if "INHERITS" in options else ():
            self._copy_columns(table, parent)
        for part in split(rest[0].inner):
            self._element(table, part)
        if "COMMENT" in options:
            after = rest[_words(rest).index("COMMENT") :]
            table.comment = next((token.name for token in after if not token.word), None)
        self._tables[_folded(place)], self._places[table] = table, place

    def _copy_columns(self, table: Table, name: list[Token]) -> None:
        if source := self._find(_place(name)[0]):
            table.columns |= deepcopy(source.columns)
            table.checks += source.checks

    def _element(self, table: Table, part: list[Token]) -> None:
        first, second, *_ = *_words(part), "", ""
        bracket = next((token for token in part[:6] if token.word == "("), None)
        # `key` and `index` also name columns, whose brackets hold a size or values.
        lists_columns = bracket and bracket.inner and bracket.inner[0].text[0] not in "0123456789'"
        if first == "LIKE":
            self._copy_columns(table, part[1:])
        elif first in ("CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "DEFAULT") or (
            first == "EXCLUDE" and second in ("USING", "(")
        ):
            self._constraints(table, part, None)
        elif (first, second) != ("PERIOD", "FOR") and not (
            first in _INDEXES and lists_columns and not _is_typed(part)
        ):
            self._column(table, part)

    def _column(self, table: Table, part: list[Token]) -> None:
        ends = (place for place, token in enumerate(part) if place and token.word in _AFTER_TYPE)
        end = next(ends, len(part))
        column, checks = self._typed(part[0].name, part[1:end])
        if old := table.find(column.name):
            column.name = old.name
        table.columns[column.name] = column
        table.checks += [(check, column.name) for check in checks]
        self._constraints(table, part[end:], column)

    def _typed(self, name: str, tokens: list[Token]) -> tuple[Column, list[str]]:
        (_, word), rest = _place(tokens)
        known, checks = self._types.get(word.lower(), (None, []))
        if known and not rest:
            return replace(known, name=name, avoided=[], above=[], differs=[]), checks
        column = Column(name)
        set_type(
            column, " ".join([word, *(t.text for t in rest)]).replace("[ ", "["), self._dialect
        )
        if column.declared in ("enum", "set") and rest and rest[0].inner:
            column.values, column.length = [item[-1].name for item in split(rest[0].inner)], None
        return column, []

    def _create_type(self, name: str, rest: list[Token]) -> None:
        holder = Table(name)
        rest = rest[1:] if _words(rest[:1]) in (["AS"], ["FROM"]) else rest
        if rest:
            self._column(holder, [Token("value", 0, "VALUE"), *rest])
            self._types[name.lower()] = holder.columns["value"], [c for c, _ in holder.checks]

    def _constraints(self, table: Table, tokens: list[Token], column: Column | None) -> None:
        own, label = [column.name] if column else [], ""
        words = _words(tokens)
        for place, word in enumerate(words):
            rest, before = tokens[place + 1 :], words[place - 1] if place else ""
            bracket = next((token for token in rest if token.word == "("), None)
            listed = _names(table, bracket) if bracket and not column else own
            made: object = None
            if before == "CONSTRAINT" and word not in _AFTER_TYPE:
                label = tokens[place].name.lower()
            elif word == "PRIMARY":
                made = table.key = listed
            elif word == "UNIQUE":
                table.uniques.append(made := listed)
            elif word == "FOREIGN":
                own = listed
            elif word == "REFERENCES":
                target, after = _place(rest)
                named = _names(None, after[0]) if _words(after[:1]) == ["("] else None
                table.links.append(made := ForeignKey(list(own), "", named))
                self._targets.append((table, table.links[-1], target))
            elif word == "CHECK" and bracket:
                made = bracket.text, None
                table.checks.append((bracket.text, None))
            elif word == "EXCLUDE":
                self.skipped["the exclusion constraints of"].append(table.name)
            elif column and rest:
                _describe(column, word, before, rest)
            if made and label:
                self._named[table, label], label = made, ""

    def _alter(self, table: Table, part: list[Token], action: str) -> str:
        """Returns the action, since SQL Server's ADD goes on past a comma."""
        part = part[2:] if part[0].word == "WITH" else part
        if not part:
            return action
        verb, second, *_ = *_words(part), ""
        rest = _after_fillers(part[2:] if second == "COLUMN" else part[1:])
        column = table.find(rest[0].name) if rest else None
        words = _words(rest[1:])
        if verb in ("ADD", "MODIFY") and rest and second != "PARTITION":
            for element in split(rest[0].inner) if rest[0].word == "(" else [rest]:
                if verb == "MODIFY" and column and set(words[:1]) & _AFTER_TYPE:
                    self._constraints(table, element[1:], column)
                else:
                    self._element(table, element)
        elif verb == "ALTER" and column and words[:3] == ["SET", "NOT", "NULL"]:
            column.required = True
        elif verb == "ALTER" and column and words[:3] == ["DROP", "NOT", "NULL"]:
            column.required = False
        elif verb == "ALTER" and column and ("TYPE" in words[:3] or self._dialect == "tsql"):
            start = words.index("TYPE") + 2 if "TYPE" in words[:3] else 1
            self._column(table, [rest[0], *rest[start:]])
            table.columns[column.name].required |= column.required
        elif (verb, second) == ("ATTACH", "PARTITION"):
            place = _place(part[2:])[0]
            self._tables.pop(_folded(place), None)
            self.skipped["the partitions"].append(place[1])
        elif verb == "DROP" and second in ("CONSTRAINT", "FOREIGN", "CHECK", "INDEX", "KEY"):
            names = (token.name.lower() for token in part[2:])
            for made in filter(None, [self._named.get((table, name)) for name in names]):
                table.key = [] if table.key is made else table.key
                table.uniques = [unique for unique in table.uniques if unique is not made]
                table.links = [link for link in table.links if link is not made]
                table.checks = [check for check in table.checks if check != made]
        elif verb == "DROP" and column:
            del table.columns[column.name]
        elif verb == "RENAME" and second in ("TO", "AS"):
            old = self._places[table]
            new = self._places[table] = old[0], _place(part[2:])[0][1]
            self._tables[_folded(new)] = self._tables.pop(_folded(old))
            self._targets = [
                (t, link, new if _folded(p) == _folded(old) else p) for t, link, p in self._targets
            ]
        elif verb in ("RENAME", "CHANGE") and column and len(rest) > 2:
            self._rename(table, column, rest[2 if verb == "RENAME" else 1].name)
            if verb == "CHANGE":
                self._column(table, rest[1:])
        elif action == "ADD" and self._dialect == "tsql":
            self._element(table, part)
            return action
        return verb

    def _rename(self, table: Table, column: Column, new: str) -> None:
        incoming = [link.references for _, link, p in self._targets if self._find(p) is table]
        for names in [table.key, *table.uniques, *(k.columns for k in table.links), *incoming]:
            if names:
                names[:] = [new if name.lower() == column.name.lower() else name for name in names]
        column.name = new
        table.columns = {each.name: each for each in table.columns.values()}

    def _unique_index(self, statement: list[Token]) -> None:
        words = _words(statement)
        place, rest = _place(statement[words.index("ON") + 1 :] if "ON" in words else [])
        bracket = next((token for token in rest if token.word == "("), None)
        if bracket and (table := self._find(place)):
            add_unique_index(table, _names(table, bracket), "WHERE" in words)

    def _comment(self, statement: list[Token]) -> None:
        words = _words(statement)
        if len(words) < 6 or words[-2:] != ["IS", ""]:
            return
        is_column = words[2] == "COLUMN"
        table = self._find(_place(statement[3 : -4 if is_column else -2])[0])
        if table and words[2] == "TABLE":
            table.comment = statement[-1].name
        elif table and is_column and (column := table.find(statement[-3].name)):
            column.comment = statement[-1].name


def add_unique_index(table: Table, names: list[str], is_partial: bool) -> None:
    """What is unique among all rows is unique among some, but a flag would leave two rows."""
    columns = [table.find(name) for name in names]
    if is_partial and all(column and column.values for column in columns):
        table.checks.append((f"UNIQUE ({', '.join(names)}) WHERE ...", None))
    else:
        table.uniques.append(names)


def _is_typed(part: list[Token]) -> bool:
    """Tells the column `key varchar(max)` from the index `KEY name (name)`."""
    has_more = any(token.word in _AFTER_TYPE - {"USING", "COMMENT"} for token in part)
    return has_more or part[1].word in ("VARCHAR", "NVARCHAR", "VARBINARY")


def _describe(column: Column, word: str, before: str, rest: list[Token]) -> None:
    if (word, rest[0].word) == ("NOT", "NULL"):
        column.required = True
    elif word == "DEFAULT" and before not in ("BY", "SET") and rest[0].word != "NULL":
        value = rest[0]
        while len(value.inner) == 1:
            value = value.inner[0]
        column.default = value.name
    elif word == "COMMENT":
        column.comment = rest[0].name
    elif word == "AS" and rest[0].word not in ("IDENTITY", "ROW"):
        column.generated = rest[0].text if rest[0].word == "(" else " ".join(t.text for t in rest)


def _words(tokens: list[Token]) -> list[str]:
    return [token.word for token in tokens]


def _after_fillers(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[0].word in _FILLERS:
        tokens = tokens[1:]
    return tokens


def _place(tokens: list[Token]) -> tuple[Place, list[Token]]:
    """The dotted name that they start with, and what follows it."""
    tokens, end = _after_fillers(tokens), 1
    while end + 1 < len(tokens) and tokens[end].word == ".":
        end += 2
    *_, schema, name = "", "", *(token.name for token in tokens[:end:2])
    return ("" if schema.lower() in _USUAL_SCHEMAS else schema, name), tokens[end:]


def _folded(place: Place) -> Place:
    return place[0].lower(), place[1].lower()


def _names(table: Table | None, bracket: Token) -> list[str]:
    """The columns of a key or an index. `lower(email)` counts as `email`."""

    def name(tokens: list[Token]) -> str:
        for token in tokens:
            if table is None or table.find(token.name):
                return token.name
            if token.inner and table.find(found := name(token.inner)):
                return found
        return tokens[0].name

    return [name(part) for part in split(bracket.inner)]
