"""Steps through the tokens of a statement, and refuses to leave any unread."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from mockiverse.importers.ddl.scripts.tokens import Token


class UnfollowedError(Exception):
    """Why a statement, or a part of one, was not applied."""

    def __init__(self, reason: str = "it is not understood") -> None:
        super().__init__(reason)


class NoEffectError(UnfollowedError):
    """The statement creates an object that exists, or changes one that does not."""


class DuplicateError(NoEffectError):
    """The statement creates an object that already exists."""


def is_excused(error: UnfollowedError, head: list[Token]) -> bool:
    """Whether the statement's IF EXISTS or IF NOT EXISTS covers this error."""
    wanted = ("NOT" if isinstance(error, DuplicateError) else "IF", "EXISTS")
    return isinstance(error, NoEffectError) and wanted in pairwise(token.word for token in head)


class Name(NamedTuple):
    """A qualified name. The schema is empty if none is given."""

    schema: str
    name: str

    @classmethod
    def from_parts(cls, parts: list[str]) -> "Name":
        """From the parts of a dotted name. A database's name before the schema is dropped."""
        return cls(*["", "", *parts][-2:])

    @classmethod
    def from_text(cls, text: str) -> "Name":
        return cls.from_parts(name_parts(text))


def name_parts(text: str) -> list[str]:
    """The parts of a name that is given as a string, such as '[dbo].[Order Lines]'."""
    found = re.findall(r'\[([^\]]*)\]|"([^"]*)"|([^.]+)', text)
    return ["".join(groups) for groups in found]


class Cursor:
    """A position in a list of tokens.

    A pattern is a row of steps, such as `ON DELETE|UPDATE NO? _`. A step lists the words that it
    takes. `(` takes a bracket, and `_` any name or value. A step that ends in `?` is optional.
    """

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._place = tokens, 0

    def __bool__(self) -> bool:
        return self._place < len(self._tokens)

    @property
    def word(self) -> str:
        return self._tokens[self._place].word if self else ""

    @property
    def ahead(self) -> list[Token]:
        return self._tokens[self._place :]

    def at(self, *patterns: str) -> bool:
        return any(self._end_of(pattern) is not None for pattern in patterns)

    def take(self, *patterns: str) -> bool:
        """Move past the first pattern that matches."""
        for pattern in patterns:
            if (end := self._end_of(pattern)) is not None:
                self._place = end
                return True
        return False

    def expect(self, *patterns: str) -> None:
        if not self.take(*patterns):
            raise UnfollowedError

    def next(self) -> Token:
        if not self:
            raise UnfollowedError
        self._place += 1
        return self._tokens[self._place - 1]

    def bracket(self) -> Token:
        if self.word != "(":
            raise UnfollowedError
        return self.next()

    def name(self) -> str:
        if not (token := self.next()).is_name:
            raise UnfollowedError
        return token.name

    def parts(self) -> list[str]:
        """Reads the parts of a dotted name."""
        parts = [self.name()]
        while self.take("."):
            parts.append("" if self.word == "." else self.name())
        return parts

    def qualified(self) -> Name:
        self.take("IF NOT? EXISTS")
        self.take("ONLY")
        return Name.from_parts(self.parts())

    def until(self, *patterns: str) -> list[Token]:
        start = self._place
        while self and not self.at(*patterns):
            self._place += 1
        return self._tokens[start : self._place]

    def finish(self) -> None:
        if self:
            raise UnfollowedError

    def _end_of(self, pattern: str) -> int | None:
        tokens, place = self._tokens, self._place
        for words, is_optional in _steps(pattern):
            token = tokens[place] if place < len(tokens) else None
            if token and token.word in words:
                place += 1
            elif token and "_" in words and token.is_name:
                place += 1
                while place + 1 < len(tokens) and tokens[place].word == ".":
                    place += 2
            elif not is_optional:
                return None
        return place


@cache
def _steps(pattern: str) -> list[tuple[frozenset[str], bool]]:
    return [(frozenset(step.rstrip("?").split("|")), step[-1] == "?") for step in pattern.split()]
