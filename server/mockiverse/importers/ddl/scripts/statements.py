"""Groups a script's tokens into statements, and the branches that hold them."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from mockiverse.importers.ddl.scripts.tokens import BATCH_END, Token, split, tokenize

ROUTINES = {"FUNCTION", "PROCEDURE", "PROC", "TRIGGER", "PACKAGE", "EVENT"}
_TABLE_OBJECTS = {"TABLE", "TABLES", "INDEX", "TYPE", "DOMAIN", "SCHEMA", "DATABASE"}
OTHER_OBJECTS = ROUTINES | {
    "VIEW", "RULE", "POLICY", "SEQUENCE", "EXTENSION", "ROLE", "USER", "LOGIN", "GROUP",
    "PRIVILEGES", "AGGREGATE", "OPERATOR", "CAST", "COLLATION", "CONVERSION", "LANGUAGE", "SEARCH",
    "STATISTICS", "PUBLICATION", "SUBSCRIPTION", "SERVER", "WRAPPER", "TABLESPACE", "SYNONYM",
    "SYSTEM", "SESSION", "CATALOG", "PARTITION", "MACRO", "ROUTINE", "AUTHORIZATION", "CERTIFICATE",
}  # fmt: skip
_ENDS = {";", "<end>", "<breakpoint>", "<delimiter>", "<command>", "<eof>"}
# SQL Server needs no semicolons. Each of these words starts a statement, but for the cases below.
_STARTS = {
    "ALTER", "BEGIN", "BREAK", "BULK", "CLOSE", "COMMIT", "CREATE", "DBCC", "DEALLOCATE", "DECLARE",
    "DELETE", "DENY", "DROP", "ELSE", "END", "EXEC", "EXECUTE", "GOTO", "GRANT", "IF", "INSERT",
    "MERGE", "OPEN", "PRINT", "RAISERROR", "RETURN", "REVOKE", "ROLLBACK", "SELECT", "SET", "THROW",
    "TRUNCATE", "UPDATE", "USE", "WHILE",
}  # fmt: skip
_CONTINUES_AFTER = {
    "AS",
    "FOR",
    "UNION",
    "ALL",
    "EXCEPT",
    "INTERSECT",
    "THEN",
    "OR",
    "BULK",
    "WITH",
}
_CONTINUES_IN = {
    "UPDATE": {"SET"},
    "MERGE": {"SET"},
    "INSERT": {"SELECT"},
    "WITH": {"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "SET"},
}
_EOF = Token("", 0, 0, "<eof>")


@dataclass
class Statement:
    """One statement, without its semicolon."""

    tokens: list[Token]
    is_closed: bool = True
    """False if the next one starts with no semicolon between them."""


@dataclass
class Branch:
    """An IF, or a loop."""

    condition: list[Token]
    then: list["Node"]
    otherwise: list["Node"] = field(default_factory=list)


@dataclass
class Block:
    """BEGIN ... END, with what it runs if there is an error."""

    body: list["Node"]
    handler: list["Node"] | None = None


Node = Statement | Branch | Block


def parse(script: str, dialect: str, line: int = 1, *, is_body: bool = False) -> Iterator[Node]:
    """`is_body` says that it is a routine's, where BEGIN starts a block and not a transaction."""
    has_batches = bool(re.search(BATCH_END, script, re.IGNORECASE | re.MULTILINE))
    return _Parser(tokenize(script, dialect, line), dialect, is_body, has_batches).nodes()


def parse_body(tokens: list[Token], dialect: str) -> Iterator[Node]:
    return _Parser(iter(tokens), dialect, is_body=True, has_batches=False).nodes()


def object_of(statement: list[Token]) -> tuple[str, int]:
    """The kind of object in a CREATE, ALTER or DROP, and the position of the next token."""
    for place, token in enumerate(statement[1:20], start=1):
        is_known = token.word in _TABLE_OBJECTS or token.word in OTHER_OBJECTS
        if is_known and statement[place - 1].word != "=":
            return token.word, place + 1
    return "", 0


class _Parser:
    def __init__(
        self, tokens: Iterator[Token], dialect: str, is_body: bool, has_batches: bool
    ) -> None:
        self._tokens, self._ahead = tokens, deque[Token]()
        self._dialect, self._is_tsql = dialect, dialect == "tsql"
        self._has_blocks = is_body or dialect in ("tsql", "oracle")
        self._has_batches = has_batches and dialect in ("tsql", "oracle")
        self._has_delimiter, self._is_first = False, True

    def nodes(self, *stops: str) -> Iterator[Node]:
        while (word := self._word()) != "<eof>" and word not in stops:
            if word == "<end>" and stops:
                return
            if word == "<delimiter>":
                self._has_delimiter = self._pop().text != ";"
            elif word in (";", "<breakpoint>"):
                self._pop()
            else:
                yield self._node()
                self._is_first = False

    def _node(self) -> Node:
        word = self._word()
        if word in _ENDS:
            return Statement([self._pop()])
        if self._is_tsql:
            return self._tsql_node()
        if word == "BEGIN" and (self._word(1), self._word(2)) == ("NOT", "ATOMIC"):  # MariaDB's
            self._ahead.remove(self._ahead[1])
            self._ahead.remove(self._ahead[1])
            self._has_blocks = True
        return self._procedural_node() if self._has_blocks else self._statement()

    def _tsql_node(self) -> Node:
        word, second = self._word(), self._word(1)
        if word in ("IF", "WHILE"):
            condition = self._statement().tokens
            branch = Branch(condition[word == "IF" :], [self._node()])
            self._skip(";")
            if self._skip("ELSE"):
                branch.otherwise = [self._node()]
            return branch
        if word == "BEGIN" and second not in ("TRAN", "TRANSACTION", "DISTRIBUTED"):
            block = Block(self._tsql_block())
            if second == "TRY" and (self._word(), self._word(1)) == ("BEGIN", "CATCH"):
                block.handler = self._tsql_block()
            return block
        return self._statement()

    def _tsql_block(self) -> list[Node]:
        self._pop()
        self._skip("TRY", "CATCH")
        body = list(self.nodes("END"))
        self._skip("END")
        self._skip("TRY", "CATCH")
        self._skip(";")
        return body

    def _procedural_node(self) -> Node:
        word = self._word()
        if (word, self._word(1)) == ("<", "<") or (
            self._word(1) == ":" and self._word(2).isalpha()
        ):
            for _ in range(5 if word == "<" else 2):  # a label
                self._pop()
            return self._node()
        if word == "DECLARE" and self._dialect != "mysql":
            declare, *variables = self._until("BEGIN")
            declared = [Statement([declare, *part]) for part in split(variables, ";")]
            return Block([*declared, self._node()])
        if word == "BEGIN":
            self._pop()
            block = Block(list(self.nodes("EXCEPTION", "END")))
            if self._skip("EXCEPTION"):
                block.handler = [self._branches()]
            return self._ended(block)
        if word in ("IF", "CASE"):
            return self._ended(self._branches())
        if word in ("FOR", "FOREACH", "WHILE", "LOOP", "REPEAT"):
            header = [self._pop()] if word in ("LOOP", "REPEAT") else self._until("LOOP", "DO")
            self._skip("LOOP", "DO")
            return self._ended(Branch(header, list(self.nodes("END", "UNTIL"))))
        return self._statement()

    def _branches(self) -> Branch:
        """From IF, ELSIF or WHEN, up to the END."""
        condition = self._until("THEN")
        self._skip("THEN")
        is_if = bool(condition) and condition[0].word.endswith("IF")
        stops = ("ELSIF", "ELSEIF", "WHEN")
        branch = Branch(condition[is_if:], list(self.nodes(*stops, "ELSE", "END")))
        if self._word() in stops:
            branch.otherwise = [self._branches()]
        elif self._skip("ELSE"):
            branch.otherwise = list(self.nodes("END"))
        return branch

    def _ended(self, node: Node) -> Node:
        if self._word() in ("END", "UNTIL"):
            self._until(";")
        return node

    def _statement(self) -> Statement:
        tokens, cases = [self._pop()], 0
        is_create = tokens[0].word == "CREATE" or (self._is_tsql and tokens[0].word == "ALTER")
        while (word := self._word()) not in _ENDS:
            if not cases and self._starts_anew(tokens):
                return Statement(tokens, is_closed=False)
            cases += (word == "CASE") - (word == "END" and cases > 0)
            tokens.append(self._pop())
            if is_create and word in ROUTINES and object_of(tokens) == (word, len(tokens)):
                return self._routine(tokens)
        return Statement(tokens)

    def _routine(self, tokens: list[Token]) -> Statement:
        """The statements in a routine or a trigger are part of it."""
        takes_batch = self._has_batches or self._has_delimiter or (self._is_tsql and self._is_first)
        blocks = 0
        while (word := self._word()) not in ("<end>", "<breakpoint>", "<delimiter>", "<eof>"):
            if word == ";" and blocks <= 0 and not takes_batch:
                break
            if tokens[-1].word == "END":
                blocks += word in ("IF", "LOOP", "WHILE", "REPEAT") and not self._is_tsql
            elif tokens[-1].word != ".":
                blocks += word in ("BEGIN", "CASE") and not self._word(1).startswith("TRAN")
            blocks -= word == "END" and tokens[-1].word != "."
            tokens.append(self._pop())
        return Statement(tokens, is_closed=takes_batch or blocks <= 0)

    def _starts_anew(self, tokens: list[Token]) -> bool:
        word, first, last = self._word(), tokens[0].word, tokens[-1].word
        if word not in _STARTS or last in ("GRANT", "REVOKE", "DENY", ",", ".", "SHOW", "EXPLAIN"):
            return False
        following = self._word(1)
        if word == "CREATE" or (word in ("ALTER", "DROP") and following == "TABLE"):
            return object_of(tokens)[0] not in ("PUBLICATION", "EXTENSION")
        if not self._is_tsql:
            return word == "INSERT" and object_of(tokens)[0] == "TABLE" and first == "CREATE"
        if word in _CONTINUES_IN.get(first, ()) or last in _CONTINUES_AFTER:
            return False
        if word in ("DELETE", "UPDATE"):
            return last != "ON" or first == "SET"
        if word == "SET":
            return last not in ("DELETE", "UPDATE") and following != "("
        if word == "IF":
            return following != "EXISTS" or self._word(2) == "("
        if word in ("ALTER", "DROP") and first == "ALTER":
            is_action = following not in _TABLE_OBJECTS and following not in OTHER_OBJECTS
            return not is_action
        return True

    def _until(self, *words: str) -> list[Token]:
        tokens, cases = list[Token](), 0
        while (word := self._word()) not in ("<end>", "<eof>") and (cases or word not in words):
            cases += (word == "CASE" and bool(tokens) and tokens[-1].word != "END") - (
                word == "END" and cases > 0
            )
            tokens.append(self._pop())
        return tokens

    def _word(self, distance: int = 0) -> str:
        while len(self._ahead) <= distance:
            self._ahead.append(next(self._tokens, _EOF))
        return self._ahead[distance].word

    def _pop(self) -> Token:
        self._word()
        return self._ahead.popleft()

    def _skip(self, *words: str) -> bool:
        return self._word() in words and bool(self._pop())
