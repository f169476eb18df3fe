"""What the runner asks of an agent."""

from collections.abc import Callable

from mockiverse.harness.turns import Turn
from mockiverse.tasks.records import Task

Attempt = Callable[[Turn], object]
"""Called once for each turn of one run. It returns the answer, unless it has submitted one."""


class AgentError(Exception):
    """One run's agent failed. An `InputError` instead means that no run can work, and stops all."""


class Agent:
    most_tools: int | None = None

    def attempt(self, task: Task, deadline: float) -> Attempt:
        """Only the oracle may read `task`. `deadline` is on the monotonic clock."""
        raise NotImplementedError

    def close(self) -> None:
        """Stop whatever is still running."""
