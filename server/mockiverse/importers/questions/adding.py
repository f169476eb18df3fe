"""What adding questions and adding scenarios share: the domain, the suite and the outcome."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.names import listing
from mockiverse.domains.registry import Registry
from mockiverse.tasks.records import Task
from mockiverse.tasks.suites import Suites


@dataclass
class ImportOutcome:
    """What `tasks add` did with each question."""

    domain: str
    suite: str
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    skipped: list[dict[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def own_domains(registry: Registry) -> list[str]:
    """The user's domains. One with a built-in domain's name counts only if there is no other."""
    names = registry.names()
    own = [name for name in names if not registry.is_built_in(name)]
    return own or [name for name in names if registry.home.domain_file(name).is_file()]


def only_domain(names: Sequence[str], advice: str) -> str:
    if len(names) != 1:
        choice = f", such as {listing(names[:5], 'or')}" if names else ""
        raise InputError(f"{advice} with --domain{choice}.")
    return names[0]


def add_to_suite(
    home: Home,
    new: Iterable[Task],
    outcome: ImportOutcome,
    key: Callable[[Task], str] = lambda task: task.id,
) -> None:
    """A task replaces the stored one that has the same `key` or id, and takes that one's id."""
    suites = Suites(home)
    # `run` holds this lock while it generates a built-in suite.
    with home.lock("task-supply"):
        tasks = {task.id: task for task in suites.of_domain(outcome.suite, outcome.domain)}
        by_key = {key(task): task for task in tasks.values()}
        for task in new:
            old = by_key.get(key(task)) or tasks.get(task.id)
            if old is None:
                tasks[task.id] = task
                outcome.added.append(task.id)
            elif (renamed := task.model_copy(update={"id": old.id})).digest() == old.digest():
                outcome.unchanged.append(old.id)
            else:
                tasks[old.id] = renamed
                outcome.updated.append(old.id)
        suites.write(outcome.suite, outcome.domain, tasks.values())
        suites.growth_mark(outcome.suite).unlink(missing_ok=True)
