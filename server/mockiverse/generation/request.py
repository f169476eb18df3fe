"""What the user asked the generator for."""

from collections.abc import Sequence
from dataclasses import dataclass

from mockiverse.core.settings import ACTIONS_SUITE, HARD_SUITE
from mockiverse.generation.context import Split
from mockiverse.tasks.records import KINDS, TaskKind
from mockiverse.tools.tool import Toolset


@dataclass(frozen=True)
class GenerationRequest:
    """The options of `tasks generate`, for one domain."""

    suite: str
    seed: int
    count: int
    kinds: Sequence[TaskKind] = KINDS
    split: Split | None = None
    chain_toolsets: Sequence[Toolset] = ("slot", "sel")
    tables: Sequence[str] = ()
    is_hard: bool = False
    """Whether its action tasks are those of the suite `hard`."""

    @classmethod
    def for_suite(cls, suite: str, seed: int, count: int) -> "GenerationRequest":
        """With the kinds that a suite of this name has unless others are asked for."""
        kinds: Sequence[TaskKind] = ["action"] if suite in (ACTIONS_SUITE, HARD_SUITE) else KINDS
        return cls(suite, seed, count, kinds, is_hard=suite == HARD_SUITE)
