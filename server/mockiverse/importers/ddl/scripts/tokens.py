"""Reads a script as words and brackets.

A dump holds much that is not SQL, and storage options that no general parser knows. So only its
expressions are parsed in full, later, by sqlglot.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import unquote

BATCH_END = r"^[ \t]*(?:GO(?:[ \t]+\d+)?;?|/)[ \t]*(?:--.*)?$"
_END_OF_COPY = re.compile(r"^\\\.$|\Z", re.MULTILINE)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}
# A command of the database's own client, which takes the rest of its line.
_COMMANDS = {
    "postgres": r"\\[a-z]",
    "mysql": r"^[ \t]*(?:\\|SOURCE[ \t]+\S+\.sql)",
    "sqlite": r"^\.[a-z]",
    "tsql": r"^[ \t]*:[a-z]",
    "oracle": r"^[ \t]*(?:@|(?:PROMPT|REM|REMARK|SPOOL|WHENEVER|CONNECT|SHOW|DEFINE)\b)",
}


@dataclass(slots=True)
class Token:
    """A word, a mark, something quoted, or a pair of brackets."""

    text: str
    """As written. For a bracket, all that it holds."""
    start: int
    line: int
    word: str = ""
    """A bare word in capitals, or a mark. It is empty for what is quoted."""
    name: str = ""
    """Its text without quotes."""
    inner: list["Token"] = field(default_factory=list)

    @property
    def is_string(self) -> bool:
        return not self.word and self.text[-1] in "'$"

    @property
    def is_name(self) -> bool:
        return not self.word or self.word[0].isalnum() or self.word[0] in "_#@"


def tokenize(script: str, dialect: str, line: int = 1) -> Iterator[Token]:
    """The outermost tokens. `<end>` ends a batch, and `<command>` is meant for the client."""
    lexer, position, is_copy = _lexer(dialect, ";"), 0, False
    brackets: list[Token] = []
    while match := lexer.match(script, position):
        kind, text, position = match.lastgroup, match[0], match.end()
        if kind == "skipped":
            line += text.count("\n")
            continue
        if brackets and kind in ("end", "command") and (bare := text.strip())[0] not in ";$":
            # Such as a division sign on a line of its own.
            kind, text = None, re.split(r"(?<=\w)\b|(?<=\W)", bare)[0]
            position = script.index(text, match.start()) + len(text)
        token = Token(text, position - len(text), line, text.upper(), text)
        if kind == "comment":
            position = _end_of_comment(script, token, nests=dialect in ("postgres", "tsql"))
            line += script.count("\n", token.start, position)
            continue
        if kind == "open" or (brackets and kind == "end"):
            raise _unclosed(token if kind == "open" else brackets[0])
        if kind == "quoted":
            token.word, token.name = "", _unquoted(text, dialect)
            line += text.count("\n")
        elif kind == "delimiter":
            token.text, token.word = match["delimiter"], "<delimiter>"
            lexer = _lexer(dialect, token.text)
        elif kind in ("end", "command", "breakpoint"):
            token.word = f"<{kind}>"
        elif text == "(":
            if len(brackets) >= limits.SCHEMA_NESTING:
                raise InputError(f"it nests more than {limits.SCHEMA_NESTING} brackets.")
            brackets.append(token)
            continue
        elif text == ")" and brackets:
            token = brackets.pop()
            token.text = token.name = script[token.start : position]
        elif text == ";" and is_copy:
            rows = _END_OF_COPY.search(script, position)
            position, is_copy = rows.end() if rows else len(script), False
            line += script.count("\n", token.start, position)
        elif token.word == "STDIN":
            is_copy = script[token.start - 5 : token.start].upper() == "FROM "
        if brackets:
            brackets[-1].inner.append(token)
        else:
            yield token
    if brackets:
        raise _unclosed(brackets[0])


@cache
def _lexer(dialect: str, delimiter: str) -> re.Pattern[str]:
    escaped, plain = r"'(?:[^'\\]++|\\[\s\S]|'')*+'", r"'(?:[^']++|'')*+'"
    skipped = [r"--.*", r"\n", r"[^\S\n]+", "\ufeff"]
    quoted = [r'"(?:[^"]++|"")*+"', r"`(?:[^`]++|``)*+`", f"E{escaped}"]
    quoted += [f"N?{escaped if dialect == 'mysql' else plain}"]
    # A name may hold any character outside ASCII, such as an accent or a vowel sign.
    word = r"\d+\.\d+|\w+(?:[$#]\w+|[^\s\w\x00-\x7f\ufeff]\w*)*|::|:=|\|\|"
    if dialect == "mysql":
        # MySQL runs what is inside /*! */, and mysqldump puts views and triggers there.
        skipped += [r"\#.*", r"/\*M?!\d*", r"\*/"]
        quoted[0] = escaped.replace("'", '"')
        word = rf"@?(?:{word})"
    elif dialect in ("postgres", "duckdb"):
        quoted.append(r"(?P<tag>\$\w*\$)[\s\S]*?(?P=tag)")
    else:
        quoted.append(r"\[(?:[^\]\n]|\]\])++\]")
        word = rf"[@\#]*(?:{word})"
    ends = BATCH_END if delimiter == ";" else re.escape(delimiter)
    return re.compile(
        rf"(?P<end>{ends})|^[ \t]*DELIMITER[ \t]+(?P<delimiter>[^\w\s]+)[ \t]*$"
        r"|(?P<breakpoint>--> statement-breakpoint|-- ?\+(?:goose|migrate) StatementEnd)"
        rf"|(?P<command>(?:{_COMMANDS.get(dialect, '(?!)')}).*)"
        rf"|(?P<skipped>{'|'.join(skipped)})|(?P<comment>/\*)|(?P<quoted>{'|'.join(quoted)})"
        rf"|(?P<open>['\"`])|{word}|\S",
        re.IGNORECASE | re.MULTILINE,
    )


def _unquoted(text: str, dialect: str) -> str:
    if text[0] == "$":
        tag = text.index("$", 1) + 1
        return text[tag:-tag]
    if text[0] in "Ee" or (dialect == "mysql" and text[-1] != "`"):
        return re.sub(
            rf"\\([\s\S])|{text[-1]}({text[-1]})",
            lambda found: found[2] or _ESCAPED.get(found[1], found[1]),
            text.lstrip("NnEe")[1:-1],
        )
    return unquote(text.lstrip("Nn"))


def _end_of_comment(script: str, opening: Token, nests: bool) -> int:
    depth, first_end = 1, 0
    for mark in _COMMENT_MARK.finditer(script, opening.start + 2) if nests else ():
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    if nests or (first_end := script.find("*/", opening.start + 2)) < 0:
        raise _unclosed(opening)
    return first_end + 2


def _unclosed(token: Token) -> InputError:
    return InputError(f"the {token.text} on line {token.line} is never closed.")


def split(tokens: list[Token], separator: str = ",") -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.word == "[") - (token.word == "]")
        if token.word == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def leaves(tokens: Iterable[Token]) -> Iterator[Token]:
    """Every token but the brackets, however deep it is."""
    for token in tokens:
        yield from leaves(token.inner) if token.word == "(" else [token]


def unwrapped(tokens: list[Token]) -> list[Token]:
    while len(tokens) == 1 and tokens[0].inner:
        tokens = tokens[0].inner
    return tokens


def text_of(tokens: Iterable[Token]) -> str:
    """The text of the tokens, with each run of whitespace as one space."""
    parts, end = [], 0
    for token in tokens:
        parts += [" " * (token.start != end), token.text]
        end = token.start + len(token.text)
    return "".join(parts).strip()
