"""Runs through a script: its blocks, its conditions, its calls and the SQL in its strings."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.importers.ddl.scripts import procedures
from mockiverse.importers.ddl.scripts.catalogue import ScriptCatalogue, ScriptTable
from mockiverse.importers.ddl.scripts.conditions import decide
from mockiverse.importers.ddl.scripts.cursor import (
    Cursor,
    DuplicateError,
    NoEffectError,
    UnfollowedError,
    is_excused,
)
from mockiverse.importers.ddl.scripts.ddl import VERBS, Ddl
from mockiverse.importers.ddl.scripts.statements import (
    ROUTINES,
    Block,
    Branch,
    Node,
    Statement,
    object_of,
    parse,
    parse_body,
)
from mockiverse.importers.ddl.scripts.tokens import Token, leaves, split, text_of, unwrapped

_ADDS_ROWS = "INSERT|COPY|REPLACE|LOAD|BULK|MERGE"
_NO_BEARING = (
    "UPDATE|DELETE|TRUNCATE|GRANT|REVOKE|DENY|REASSIGN|SECURITY|BEGIN|START|COMMIT|END|SAVEPOINT",
    "SAVE|RELEASE|LOCK|UNLOCK|PRAGMA|ANALYZE|VACUUM|REINDEX|CLUSTER|REFRESH|CHECKPOINT|OPTIMIZE",
    "FLUSH|RESET|SHOW|EXPLAIN|DESCRIBE|NOTIFY|LISTEN|DISCARD|DEALLOCATE|DBCC|RECONFIGURE|WAITFOR",
    "PRINT|RAISE|RAISERROR|THROW|SIGNAL|ASSERT|NULL|OPEN|FETCH|CLOSE|GET|EXIT|QUIT|BREAK|CONTINUE",
    "LEAVE|ITERATE|ENABLE|DISABLE|VALUES|DBMS_OUTPUT",
)  # fmt: skip
_HARMLESS_CALLS = re.compile(
    r"setval|nextval|set_config|pg_\w+|count|max|min|concat|coalesce|if|cast|format|now|version"
    r"|sp_(refresh\w+|recompile|updatestats|configure|\w*(role|user|login|fulltext|applock)\w*"
    r"|dropextendedproperty|db_vardecimal_storage_format|tableoption)|in|exists|as|and|or|not|select"
)
_READS_MORE = re.compile(r"\\(i|ir|include\w*|gexec|if)\b|:r\b|\.read|source|@|\\\.", re.IGNORECASE)
_MAY_CHANGE = re.compile(
    r"\b(CREATE|ALTER|DROP|RENAME)\s+(\w+\s+)?(TABLE|TYPE|DOMAIN|SCHEMA)\b|\bUNIQUE\s+INDEX\b"
    r"|\bDROP\s+INDEX\b|\bsp_rename\b",
    re.IGNORECASE,
)
_SYSTEM_TABLE = re.compile(r"sqlite_(master|schema)|pg_(attribute|class|constraint|enum|type)")
_COMMITS_EACH_CHANGE = ("mysql", "oracle")
_OR = Token("or", 0, 0, "OR")
_MOST_VALUE_TOKENS = 500


@dataclass(frozen=True)
class Finding:
    """A statement, or a part of one, that was not followed or was followed on an assumption."""

    file: str
    line: int
    text: str
    reason: str
    table: ScriptTable | None = None
    """If this is dropped later, the finding no longer matters."""


class Interpreter:
    """Applies scripts, one after another, to a catalogue."""

    def __init__(self, dialect: str) -> None:
        self.catalogue = ScriptCatalogue(dialect)
        self.unfollowed: list[Finding] = []
        self.assumed: list[Finding] = []
        self.has_rows = False
        self._dialect, self._ddl = dialect, Ddl(self.catalogue, self._report)
        self._file = ""
        self._routines: dict[str, tuple[str, list[Token]]] = {}
        self._variables: dict[str, list[Token]] = {}
        self._changes = self._depth = self._total_calls = 0
        self._is_doubtful = self._has_handler = self._has_returned = False
        self._outer_schema: str | None = None

    def follow(self, file: str, script: str) -> None:
        self._file, self._is_doubtful, self._has_returned = file, False, False
        nodes = parse(script, self._dialect)
        for node in nodes if self._dialect in _COMMITS_EACH_CHANGE else _committed(nodes):
            if isinstance(node, Statement) and node.tokens[0].word == "<end>":
                self._is_doubtful = self._has_returned = False
            self._run([node])

    def _run(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if self._has_returned:
                return
            if isinstance(node, Branch):
                self._branch(node)
            elif isinstance(node, Block):
                had_handler = self._has_handler
                self._has_handler |= bool(node.handler)
                self._run(node.body)
                self._has_handler = had_handler
                self._report_skipped(node.handler or [], "it runs only after an error")
            else:
                self._statement(node)

    def _branch(self, branch: Branch) -> None:
        truth = decide(branch.condition, self.catalogue)
        if truth is not None:
            self._run(branch.then if truth else branch.otherwise)
            return
        was_doubtful, self._is_doubtful, changes = self._is_doubtful, True, self._changes
        self._run_perhaps(branch.then)
        may_return, self._has_returned = self._has_returned, False
        if self._changes == changes:
            self._run_perhaps(branch.otherwise)
        else:
            self._report_skipped(branch.otherwise, "the other branch was taken")
        self._is_doubtful = was_doubtful or may_return or self._has_returned
        self._has_returned = False

    def _run_perhaps(self, nodes: list[Node]) -> None:
        """Afterwards, a variable that they set may hold its old value or the new one."""
        before = dict(self._variables)
        self._run(nodes)
        for name, value in self._variables.items():
            if value is not before.get(name):
                self._variables[name] = [*value, _OR, *before.get(name, [])][:_MOST_VALUE_TOKENS]

    def _report_skipped(self, nodes: Iterable[Node], reason: str) -> None:
        """Report the skipped statements that might have changed a table."""
        for node in nodes:
            if isinstance(node, Branch):
                self._report_skipped([*node.then, *node.otherwise], reason)
            elif isinstance(node, Block):
                self._report_skipped([*node.body, *(node.handler or [])], reason)
            elif _MAY_CHANGE.search(text_of(node.tokens)):
                self._report(node.tokens, UnfollowedError(reason), None)

    def _report(
        self, tokens: list[Token], error: UnfollowedError, table: ScriptTable | None
    ) -> None:
        # A condition or a handler is there to let a script run twice.
        is_expected = isinstance(error, NoEffectError) and self._is_doubtful
        if not (is_expected or (isinstance(error, DuplicateError) and self._has_handler)):
            line = max(token.line for token in tokens[:2])
            self.unfollowed.append(Finding(self._file, line, text_of(tokens), str(error), table))

    def _statement(self, statement: Statement) -> None:
        tokens = statement.tokens
        try:
            if self._apply(statement):
                self._changes += 1
                if self._is_doubtful:
                    self.assumed.append(Finding(self._file, tokens[0].line, text_of(tokens), ""))
        except UnfollowedError as error:
            if not is_excused(error, tokens[: object_of(tokens)[1] + 4]):
                self._report(tokens, error, None)
        if statement.is_closed and self._outer_schema is not None:
            self.catalogue.schema, self._outer_schema = self._outer_schema, None

    def _apply(self, statement: Statement) -> bool:
        """Returns whether it changed what a table may hold."""
        tokens, cursor = statement.tokens, Cursor(statement.tokens)
        if cursor.at("_ :=|="):
            self._assign(cursor)
        elif cursor.word in VERBS:
            return self._define(statement)
        elif cursor.word == "<command>":
            self.has_rows |= tokens[0].text.lower().startswith("\\copy")
            if _READS_MORE.match(tokens[0].text.strip()):
                raise UnfollowedError("it is a command to the database's client")
        elif cursor.at("INSERT|UPDATE|DELETE") and any(
            _SYSTEM_TABLE.fullmatch(token.name.lower())
            for token in Cursor(tokens[:5]).until("SET|SELECT")
        ):
            raise UnfollowedError("it edits the database's own tables")
        elif cursor.at(_ADDS_ROWS):
            self.has_rows = True
        elif cursor.take("DO LANGUAGE _", "DO"):
            if cursor and cursor.ahead[0].is_string:
                self._run_text(cursor.ahead[0].name, cursor.next().line, is_body=True)
        elif cursor.at("SELECT|PERFORM|WITH|("):
            return self._select(Cursor(unwrapped(tokens)))
        elif cursor.take("PREPARE"):
            name = cursor.name().lower()
            self._variables[name] = self._expanded(cursor.ahead[1:])
        elif cursor.at("CALL|EXEC|EXECUTE", "SP_RENAME", "_ . SP_RENAME"):
            return self._execute(cursor)
        elif cursor.take("USE", "SET LOCAL|SESSION? SEARCH_PATH TO|=", "SET SCHEMA"):
            self._use(cursor.name(), is_database=tokens[0].word == "USE")
        elif cursor.take("SET|DECLARE"):
            self._assign(cursor)
        elif cursor.take("RETURN"):
            self._has_returned = not cursor.at("NEXT|QUERY")
        elif cursor.at("ROLLBACK") and not (self._is_doubtful or self._has_handler):
            raise UnfollowedError("what came before it was kept")
        elif not cursor.at(*_NO_BEARING, "ROLLBACK", "<end>", "_ . _ :=|="):
            raise UnfollowedError
        return False

    def _define(self, statement: Statement) -> bool:
        tokens = statement.tokens
        what, after = object_of(tokens)
        cursor = Cursor(tokens[after:])
        changed = self._ddl.apply(tokens)
        if tokens[0].word == "CREATE" and what == "SCHEMA" and not statement.is_closed:
            # The statements that follow, up to the semicolon, make things in that schema.
            cursor.take("IF NOT EXISTS")
            cursor.take("AUTHORIZATION")
            self._outer_schema, self.catalogue.schema = self.catalogue.schema, cursor.name()
        elif tokens[0].word == "CREATE" and what in ROUTINES:
            self._routines[cursor.qualified().name.lower()] = self._file, cursor.ahead
            if not statement.is_closed:
                raise UnfollowedError("it has no END, so the rest of the file is part of it")
        return changed

    def _use(self, name: str, is_database: bool) -> None:
        if is_database and self._dialect == "tsql":
            return
        if is_database and not self.catalogue.tables.all:
            self.catalogue.usual_schemas.add(name.lower())
        first = name.partition(",")[0].strip()
        self.catalogue.schema = "" if first.upper() in ("DEFAULT", "$USER") else first

    def _assign(self, cursor: Cursor) -> None:
        """Keep a variable's expression, in case it is SQL that is run later."""
        target = cursor.until(":=|=")
        if target and cursor.take(":=|="):
            name = target[0].name.lower()
            earlier = [*self._variables.get(name, []), target[-1]] * (target[-1].word == "+")
            value = [*earlier, *self._expanded(cursor.ahead)]
            for function in filter(self._routines.__contains__, _functions_in(cursor.ahead)):
                self._call(function)
            self._variables[name] = value if len(value) < _MOST_VALUE_TOKENS else [_OR]

    def _expanded(self, tokens: list[Token]) -> list[Token]:
        values = (self._variables.get(t.name.lower(), [t]) if t.word else [t] for t in tokens)
        return [token for value in values for token in value]

    def _select(self, cursor: Cursor) -> bool:
        whole = cursor.ahead
        if cursor.take("SELECT") and cursor.at("_ :=|=") and cursor.word.startswith("@"):
            self._assign(cursor)
            return False
        outputs = cursor.until("INTO|FROM|INSERT|UPDATE|DELETE")
        self.has_rows |= cursor.at("INSERT")
        if cursor.take("INTO"):
            is_temporary = cursor.take("TEMP|TEMPORARY")
            cursor.take("UNLOGGED? TABLE? STRICT?")
            name = cursor.qualified()
            is_variable = name.name.startswith("@") or self._dialect not in ("postgres", "tsql")
            if is_variable or (self._depth and self._dialect == "postgres"):
                self._variables[name.name.lower()] = whole
                return False
            return self._ddl.select_into(name, [whole[0], *outputs, *cursor.ahead], is_temporary)
        outermost = {token.name.lower() for token in outputs}
        # A SELECT that reads no table is run for the side effects of its functions.
        for function in _functions_in(whole):
            if function in self._routines or (not cursor and function in outermost):
                self._call(function)
        return False

    def _execute(self, cursor: Cursor) -> bool:
        cursor.take("CALL|EXEC|EXECUTE IMMEDIATE?")
        if cursor.word.startswith("@"):
            cursor.take("_ =")
        rest = cursor.ahead
        is_call = self._dialect == "tsql" or any(t.name.lower() in self._routines for t in rest[:1])
        if cursor.at("_") and not rest[0].is_string and (is_call or cursor.at("_ (")):
            name = cursor.parts()[-1].lower()
            if name == "sp_rename":
                return procedures.rename(self._expanded(cursor.ahead), self.catalogue, self._ddl)
            if name in ("sp_addextendedproperty", "sp_updateextendedproperty"):
                procedures.describe(self._expanded(cursor.ahead), self._ddl)
                return False
            if name == "sp_executesql":
                cursor.take("@STATEMENT|@STMT =")
                rest = cursor.until(",")
            elif name not in ("format", "concat"):
                self._call(name)
                return False
        self._run_expression(self._expanded(unwrapped(Cursor(rest).until("USING|INTO"))))
        return False

    def _run_expression(self, tokens: list[Token]) -> None:
        """Run the SQL that an expression gives."""
        cursor = Cursor(tokens := unwrapped(tokens))
        cursor.take("SELECT")
        if cursor.take("IF") and len(parts := split(cursor.bracket().inner)) == 3:
            execute = Token("EXECUTE", 0, parts[1][0].line, "EXECUTE")
            then, otherwise = (Statement([execute, *part]) for part in parts[1:])
            self._branch(Branch(parts[0], [then], [otherwise]))
            return
        is_text = [
            token.is_string or (not token.word and self._dialect == "mysql") for token in tokens
        ]
        pieces = [token for token, is_piece in zip(tokens, is_text, strict=True) if is_piece]
        if pieces and all(token in pieces or token.word in ("+", "||") for token in tokens):
            self._run_text("".join(piece.name for piece in pieces), pieces[0].line, is_body=False)
            return
        known = " ".join(token.name for token in leaves(tokens) if token.is_string)
        if _MAY_CHANGE.search(known) or not re.match(r"\s*[a-z]+\s", known, re.IGNORECASE):
            raise UnfollowedError("its SQL is put together as it runs")

    def _run_text(self, sql: str, line: int, is_body: bool) -> None:
        try:
            nodes = list(parse(sql, self._dialect, line, is_body=is_body))
        except InputError as error:
            raise UnfollowedError(str(error).rstrip(".")) from None
        with self._called():
            self._run(nodes)

    def _call(self, name: str) -> None:
        if name not in self._routines:
            if not _HARMLESS_CALLS.fullmatch(name):
                raise UnfollowedError(f"the script does not define {name}")
            return
        # The routine is removed while it runs, to stop infinite recursion.
        caller, (self._file, tokens) = self._file, (routine := self._routines.pop(name))
        try:
            if _MAY_CHANGE.search(text := text_of(tokens)) or re.search(r"(?i)\b(EXEC|CALL)", text):
                self._run_routine(Cursor(tokens))
        finally:
            self._file = caller
            self._routines.setdefault(name, routine)

    def _run_routine(self, cursor: Cursor) -> None:
        cursor.until("AS|IS|BEGIN|ALTER|CREATE|DROP")
        cursor.take("AS|IS")
        if cursor and cursor.ahead[0].is_string:
            self._run_text(cursor.ahead[0].name, cursor.next().line, is_body=True)
        else:
            with self._called():
                self._run(parse_body(cursor.ahead, self._dialect))

    @contextmanager
    def _called(self) -> Iterator[None]:
        """RETURN ends only the code that was called."""
        self._total_calls += 1
        if self._total_calls > limits.SCHEMA_CALLS:
            raise InputError(f"it runs more than {limits.SCHEMA_CALLS:,} blocks and routines.")
        was_doubtful = self._is_doubtful
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self._is_doubtful, self._has_returned = was_doubtful, False


def _committed(nodes: Iterable[Node]) -> Iterator[Node]:
    """The statements, without those in transactions that are rolled back."""
    pending: list[Node] | None = None
    for node in nodes:
        cursor = Cursor(node.tokens if isinstance(node, Statement) else [])
        if pending is None and cursor.at("BEGIN", "START TRANSACTION"):
            pending = []
        elif pending is None:
            yield node
        elif cursor.at("ROLLBACK") and not cursor.at("ROLLBACK TRANSACTION|WORK? TO"):
            pending = None
        elif cursor.at("COMMIT|END"):
            yield from pending
            pending = None
        else:
            # A dump's rows are in one transaction, and need not be held.
            pending.append(Statement(cursor.until("(")) if cursor.at("INSERT") else node)
    yield from pending or []


def _functions_in(tokens: list[Token]) -> Iterator[str]:
    for called, bracket in pairwise(tokens):
        if bracket.word == "(":
            yield from _functions_in(bracket.inner)
            yield from [called.name.lower()] * called.is_name
