"""A request before it is rehearsed: its words, what to look up, and the calls that it asks for."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mockiverse.core.values import JsonObject
from mockiverse.domains.request_spec import Skill
from mockiverse.domains.schema import Column, Table
from mockiverse.tasks.records import Notice, Rows

OWN_WORDS = "Handled as the requester asked."
"""What the gold writes where an agent must find its own words."""


class Lookup(NamedTuple):
    """A read of the rows that have these values."""

    table: Table
    equal: tuple[tuple[Column, Any], ...]


class Intent(NamedTuple):
    """A call that a request asks for, whether or not it is allowed."""

    tool: str
    arguments: JsonObject
    fallback: "Intent | None" = None
    """What it asks for in case this one is ruled out."""


class Calls(NamedTuple):
    """Intents that a request puts in no order, unless `is_ordered`."""

    intents: list[Intent]
    is_ordered: bool = False


class CallsBySql(NamedTuple):
    """Intents that are known only once the calls before them have been made."""

    tool: str
    sql: str
    case: JsonObject


class Grounds(NamedTuple):
    """A run has seen why, once it has seen a row with one of each."""

    subject: list[Any]
    facts: list[Any]


@dataclass(frozen=True)
class Board:
    """A task's notices to staff, and what follows from them for the intents of its one turn."""

    notices: tuple[Notice, ...] = ()
    held: dict[int, str] = field(default_factory=dict)
    """The place of each intent that a notice holds back, with that notice's number."""
    columns: dict[Table, list[Column]] = field(default_factory=dict)
    """What must be read of other tables, to apply the notices that are in force."""
    has_limit: bool = False


@dataclass
class TurnDraft:
    """One message."""

    message: str
    lookups: list[Lookup]
    calls: list[Calls | CallsBySql]
    facts: JsonObject = field(default_factory=dict)
    asks: list[str] = field(default_factory=list)
    """The facts that the gold asks for. The others are the same facts under other names."""
    mentions: dict[tuple[str, str], list[Any]] = field(default_factory=dict)
    grounds: Grounds | None = None
    """Why nothing is to be done, where that does not follow from an intent's checks."""
    answer: Rows | None = None
    """For a question. Its intents are then only asked about, and never made."""
    answer_format: str = ""


@dataclass
class ActionDraft:
    """One task."""

    turns: list[TurnDraft]
    tests: list[Skill]
    problems: list[object]
    """What it is about, whatever its wording. A split has all of them or none."""
    board: Board = field(default_factory=Board)
