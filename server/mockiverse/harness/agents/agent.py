"""What the runner asks of an agent."""

from collections.abc import Callable
from typing import Literal

from mockiverse.sdk.turns import Turn
from mockiverse.tasks.records import Task

Attempt = Callable[[Turn], object]
"""Called once for each turn of one run. It returns the answer, unless it has submitted one."""


class AgentError(Exception):
    """One run's agent failed."""


class SetupError(Exception):
    """A run cannot go on, for a cause that its agent cannot bring about. It may be run again."""

    def __init__(self, message: str, extent: Literal["run", "outage", "all"]) -> None:
        """The runner stops at once if `extent` is "all", and after several outages in a row."""
        super().__init__(message)
        self.extent = extent


class Agent:
    """One way to answer the turns of runs."""

    most_tools: int | None = None
    is_isolated = False
    """Whether it has nothing but its run's URL with which to reach the data."""
    grace_seconds = 0.0
    """How long after the deadline it may take to raise a `SetupError`. No answer counts by then."""

    def attempt(self, task: Task, deadline: float) -> Attempt:
        """Only the oracle may read `task`. `deadline` is on the monotonic clock."""
        raise NotImplementedError

    def close(self) -> None:
        """Stop whatever is still running."""
