"""A task as drawn, before it has an id and has been replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mockiverse.core.values import JsonObject
from mockiverse.generation.context import Row, require
from mockiverse.generation.wording.values import mentions, unmarked
from mockiverse.tasks.records import MOST_ROWS, GoldCall, Policy, TaskTurn
from mockiverse.tools.dashboard.samples import is_usable
from mockiverse.tools.tool import Toolset

_LONGEST_QUESTION = 420
_LONGEST_VALUE = 200


@dataclass
class Draft:
    """A task's turns and settings, before it is verified."""

    toolsets: list[Toolset]
    turns: list[TaskTurn] = field(default_factory=list)
    universe: JsonObject | None = None
    policy: Policy | None = None
    instructions: str | None = None
    retrievers: list[str] = field(default_factory=list)

    def ask(
        self,
        question: str,
        answer_format: str,
        answer: Sequence[Row],
        sql: str | None,
        gold: list[GoldCall],
        found: Sequence[Row] = (),
        **more: Any,
    ) -> None:
        """Add a turn, if it is fair. `found` has the rows that its hops find on the way."""
        text = unmarked(question)
        asked = " ".join([*(turn.question for turn in self.turns), text])
        cells = [cell for row in answer for cell in row]
        require(len(text) <= _LONGEST_QUESTION, "the question is too long to follow")
        require(0 < len(answer) <= MOST_ROWS, "there is no answer, or a long one")
        require(
            all(is_usable(c) and 0 < len(str(c)) <= _LONGEST_VALUE for c in cells),
            "a value is missing or unusable",
        )
        require(
            any(any(map(str.isalnum, str(c))) and c not in (0, "0") for c in cells), "it is zero"
        )
        require(
            not any(mentions(asked, row) for row in [*answer, *found]),
            "the question contains the answer",
        )
        rows = [list(row) for row in answer]
        self.turns.append(
            TaskTurn(
                question=text, answer_format=answer_format, answer=rows, sql=sql, gold=gold, **more
            )
        )
