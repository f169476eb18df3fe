"""Splits a SQL script into statements, as its database's own client would.

A dump holds much that is not SQL, and storage options that no general parser knows. So statements
are kept as words and brackets, and only their expressions are parsed, by sqlglot.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import unquote

_BATCH_END = r"^[ \t]*(?:GO(?:[ \t]+\d+)?;?|/)[ \t]*(?:--.*)?$"
# The first is taken where nothing tells them apart.
_SIGNS = {
    "postgres": r"PostgreSQL|pg_catalog|[\w')]::[a-z]|\b(BIG)?SERIAL\b|\bjsonb\b|\w\[\]|\$\$",
    "sqlite": r"\bAUTOINCREMENT\b|^PRAGMA |WITHOUT ROWID|\bsqlite_|TABLE \[|\) STRICT\b|\('now'\)",
    "mysql": r"\bENGINE ?=|AUTO_INCREMENT|/\*!\d|^DELIMITER |TABLE (IF NOT EXISTS )?`|\bENUM\('",
    "tsql": r"^[ \t]*GO[ \t]*$|\bdbo\b|\bIDENTITY ?\(\d|CLUSTERED\b|\(MAX\)|\bDATETIME2\b",
    "oracle": r"\bVARCHAR2\b|\bNUMBER\(|\bSYSDATE\b|\bFROM dual\b|:NEW\.",
}
_ROUTINES = {"FUNCTION", "PROCEDURE", "PROC", "TRIGGER", "PACKAGE", "EVENT", "RULE"}
_OBJECTS = _ROUTINES | {"TABLE", "VIEW", "INDEX", "TYPE", "DOMAIN", "SEQUENCE", "SCHEMA", "POLICY"}
_END_OF_COPY = re.compile(r"^\\\.$|\Z", re.MULTILINE)


@dataclass(slots=True)
class Token:
    text: str
    """As written. For a bracket, all that it holds."""
    start: int
    word: str = ""
    """A bare word in capitals, or a mark. It is empty for what is quoted."""
    inner: list["Token"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.text if self.word else unquote(self.text.lstrip("NnEe"))


def dialect_of(script: str) -> str:
    def signs(dialect: str) -> int:
        found = re.finditer(_SIGNS[dialect], script[:500_000], re.IGNORECASE | re.MULTILINE)
        return len({re.sub(r"\W*\w?::\w", "::", match[0].lower()) for match in found})

    return max(_SIGNS, key=signs)


def object_of(statement: list[Token]) -> tuple[str, int]:
    """What a CREATE, an ALTER or a DROP is of, and the place of the next token."""
    found = ((t.word, place + 1) for place, t in enumerate(statement[:20]) if t.word in _OBJECTS)
    return next(found, ("", 0))


def statements(script: str, dialect: str) -> Iterator[list[Token]]:
    """One need not end in a semicolon. Those inside a routine or a trigger are part of it."""
    has_batches = bool(re.search(_BATCH_END, script, re.IGNORECASE | re.MULTILINE))
    current: list[Token] = []
    blocks, has_delimiter = 0, False
    for token in _nested(script, dialect):
        word, last = token.word, current[-1].word if current else ""
        if word == "<delimiter>":
            has_delimiter = token.text != ";"
        elif word == "<end>":
            pass
        elif current and _is_routine(current):
            if last == "END":
                blocks += word in ("IF", "LOOP", "WHILE", "REPEAT")
            else:
                blocks += word in ("BEGIN", "CASE")
            blocks -= word == "END"
            if word != ";" or blocks > 0 or has_batches or has_delimiter:
                current.append(token)
                continue
        elif word != ";" and not _starts_anew(current, token):
            current.append(token)
            continue
        carried = [current.pop()] if word == "TABLE" else []
        if current:
            yield current
        current, blocks = [*carried, token] if word.isalpha() else [], 0
    if current:
        yield current


def _is_routine(statement: list[Token]) -> bool:
    return statement[0].word == "CREATE" and object_of(statement)[0] in _ROUTINES


def _starts_anew(current: list[Token], token: Token) -> bool:
    if not current or current[0].word in ("GRANT", "REVOKE"):
        return False
    if token.word == "TABLE":
        return len(current) > 1 and current[-1].word in ("ALTER", "DROP")
    is_grant = any(earlier.word == "GRANT" for earlier in current[:12])
    return token.word in ("CREATE", "INSERT") and not is_grant


def _lexer(dialect: str, delimiter: str) -> re.Pattern[str]:
    escaped, plain = r"'(?:[^'\\]++|\\[\s\S]|'')*+'", r"'(?:[^']++|'')*+'"
    # MySQL runs what is inside /*! */, and mysqldump puts views and triggers there.
    skipped = [r"--.*", r"/\*M?!\d*", r"/\*[\s\S]*?\*/", r"\*/", r"^[ \t]*\\.*", r"\n", r"[^\S\n]+"]
    quoted = [r'"(?:[^"]++|"")*+"', r"`(?:[^`]++|``)*+`", f"E{escaped}"]
    quoted += [f"N?{escaped if dialect == 'mysql' else plain}"]
    if dialect == "mysql":
        skipped.append(r"\#.*")
    elif dialect in ("postgres", "duckdb"):
        quoted.append(r"(?P<tag>\$\w*\$)[\s\S]*?(?P=tag)")
    else:
        quoted.append(r"\[(?:[^\]\n]|\]\])++\]")
    ends = _BATCH_END if delimiter == ";" else re.escape(delimiter)
    word = r"\d+\.\d+|\w+(?:[$#]\w+)*|::"
    return re.compile(
        rf"(?P<end>{ends})|^[ \t]*DELIMITER[ \t]+(?P<delimiter>[^\w\s]+)[ \t]*$"
        rf"|(?P<skipped>{'|'.join(skipped)})|(?P<quoted>{'|'.join(quoted)})"
        rf"|(?P<open>['\"`]|/\*)|{word}|\S",
        re.IGNORECASE | re.MULTILINE,
    )


def _nested(script: str, dialect: str) -> Iterator[Token]:
    """The outermost tokens."""
    lexer, position, is_copy = _lexer(dialect, ";"), 0, False
    brackets: list[Token] = []
    while match := lexer.match(script, position):
        kind, position = match.lastgroup, match.end()
        if kind == "skipped":
            continue
        token = Token(match[0], match.start(), "" if kind == "quoted" else match[0].upper())
        if kind == "open" or (brackets and kind == "end"):
            raise _unclosed(script, token if kind == "open" else brackets[0])
        if kind == "delimiter":
            token.text, token.word = match["delimiter"], "<delimiter>"
            lexer = _lexer(dialect, token.text)
        elif kind == "end":
            token.word = "<end>"
        elif token.word == "(":
            if len(brackets) >= limits.SCHEMA_NESTING:
                raise InputError(f"it nests more than {limits.SCHEMA_NESTING} brackets.")
            brackets.append(token)
            continue
        elif token.word == ")" and brackets:
            token = brackets.pop()
            token.text = script[token.start : position]
        elif token.word == ";" and is_copy:
            rows = _END_OF_COPY.search(script, position)
            position, is_copy = rows.end() if rows else len(script), False
        elif token.word == "STDIN":
            is_copy = script[token.start - 5 : token.start].upper() == "FROM "
        if brackets:
            brackets[-1].inner.append(token)
        else:
            yield token
    if brackets:
        raise _unclosed(script, brackets[0])


def _unclosed(script: str, token: Token) -> InputError:
    line = script.count("\n", 0, token.start) + 1
    return InputError(f"the {token.text} on line {line} is never closed.")


def split(tokens: list[Token]) -> list[list[Token]]:
    """At its commas."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.word == "[") - (token.word == "]")
        if token.word == "," and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]
