"""Says what is wrong with stored tasks, for `tasks list` and `tasks verify`."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from mockiverse.core.errors import MockiverseError
from mockiverse.core.settings import Settings
from mockiverse.generation.built_in_suites import ParallelMap
from mockiverse.generation.verify import SetUpError, Verifier, WrongTaskError, verifier
from mockiverse.runs.runnable import how_to_renew
from mockiverse.runs.staleness import why_stale
from mockiverse.tasks.suites import Copy, Suites
from mockiverse.tools.catalogues import Catalogues


class Problem(NamedTuple):
    """A task is stale, or its domain is not ready, or its gold, answer and SQL disagree."""

    sort: Literal["stale", "unready", "failed"]
    reason: str
    advice: str = ""

    @property
    def is_stale(self) -> bool:
        return self.sort == "stale"

    @property
    def message(self) -> str:
        """The same for all the tasks that have one fix."""
        return f"They are stale. {self.advice}" if self.is_stale else self.reason


def audit(
    settings: Settings, copies: Sequence[Copy], *, verifies: bool, spread: ParallelMap = map
) -> list[Problem | None]:
    """Each task's problem, if it has one. Only `verifies` finds those that have failed."""
    by_domain = [list(group) for _, group in groupby(copies, lambda copy: copy.task.domain)]
    found = spread(partial(_audit_domain, settings, verifies), by_domain)
    return [problem for problems in found for problem in problems]


def _audit_domain(settings: Settings, verifies: bool, copies: list[Copy]) -> list[Problem | None]:
    with ExitStack() as stack:
        checker = stack.enter_context(verifier(settings)) if verifies else None
        catalogues = checker.catalogues if checker else Catalogues(settings)
        return [_problem(catalogues, checker, copy) for copy in copies]


def _problem(catalogues: Catalogues, checker: Verifier | None, copy: Copy) -> Problem | None:
    try:
        if reason := why_stale(catalogues.get(copy.task.domain), copy.task, catalogues.settings):
            return Problem("stale", reason, how_to_renew(Suites(catalogues.home), copy))
        if checker:
            checker.verify(copy.task)
    except WrongTaskError as error:
        return Problem("failed", str(error))
    except (SetUpError, MockiverseError) as error:
        return Problem("unready", str(error))
    return None
