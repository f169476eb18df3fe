"""Lists stored tasks. A file whose tasks all fit is cached until it or its domain changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mockiverse.core.files import stamp
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.domains.cache import Memo
from mockiverse.tasks.suites import Copy, Suites

if TYPE_CHECKING:
    from mockiverse.generation.audit import Problem


class ListedTask(NamedTuple):
    """One line of `tasks list`."""

    id: str
    suite: str
    domain: str
    kind: str
    question: str
    problem: "Problem | None" = None


@dataclass
class _Unopened:
    name: str
    home: Home


def list_file(
    settings: Settings,
    suite: str,
    domain: str,
    is_wanted: Callable[[str, str], bool] = lambda _domain, _kind: True,
) -> list[ListedTask]:
    """The tasks in one file of a suite that `is_wanted` accepts, given their domain and kind."""
    home = Home.locate(settings.home)
    suites = Suites(home)
    path = suites.path(suite, domain)
    stamps = [(str(file), stamp(file)) for file in (path, *_files_of(home, domain))]
    memo = Memo(_Unopened(domain, home), f"listing-{suite}", stamps)
    if (rows := memo.recall()) is not None:
        known = (ListedTask(*row) for row in rows)
        return [task for task in known if is_wanted(task.domain, task.kind)]

    from mockiverse.generation.audit import audit  # slow to import

    stored = suites.of_domain(suite, domain)
    tasks = [task for task in stored if is_wanted(task.domain, task.kind)]
    problems = audit(settings, [Copy(task, path) for task in tasks], verifies=False)
    listed = [
        ListedTask(task.id, suite, task.domain, task.kind, task.turns[0].question, problem)
        for task, problem in zip(tasks, problems, strict=True)
    ]
    # People copy lines between files, and the stamps cover only the domain that this one is for.
    if len(tasks) == len(stored) and not any(problems) and {t.domain for t in tasks} == {domain}:
        memo.get(lambda: list(map(tuple, listed)))
    return listed


def _files_of(home: Home, domain: str) -> Iterator[Path]:
    """Every file that the domain may be made from."""
    yield home.cache / "databases" / home.database(domain).name
    for place in (home, Home.built_in()):
        yield place.domain_file(domain)
        for folder in (place.database(domain).parent, place.documents(domain)):
            yield from sorted(folder.rglob("*"))
