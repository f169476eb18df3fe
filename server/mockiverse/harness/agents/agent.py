"""What the runner asks of an agent."""

from collections.abc import Callable
from typing import Literal

from mockiverse.sdk.turns import Turn
from mockiverse.tasks.records import Task

Attempt = Callable[[Turn], object]
"""Called once for each turn of one run. It returns the answer, unless it has submitted one."""


class AgentError(Exception):
    """The agent failed in one run, which counts against it."""


class SetupError(Exception):
    """A run failed for a cause outside its agent's control, and may be run again."""

    def __init__(self, message: str, extent: Literal["run", "outage", "all"]) -> None:
        """The runner stops at once if `extent` is "all", and after several outages in a row."""
        super().__init__(message)
        self.extent = extent


class Agent:
    """The base class of the agents that the runner drives."""

    max_tools: int | None = None
    """The most tools that it can be offered in one run."""
    is_isolated = False
    """Whether it can reach the data only through its run's URL."""
    grace_seconds = 0.0
    """Time after the deadline in which it may still raise a `SetupError`, but not answer."""

    def attempt(self, task: Task, deadline: float) -> Attempt:
        """Only the oracle may read `task`. `deadline` is on the monotonic clock."""
        raise NotImplementedError

    def close(self) -> None:
        """Stop whatever is still running."""
