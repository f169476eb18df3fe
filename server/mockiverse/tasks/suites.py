"""The suites of a home: `tasks/<suite>/<domain>.jsonl`, with a task on each line."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from mockiverse.core.errors import InputError, ToolError, first_problem
from mockiverse.core.files import read_text, staged, stamp
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import hint, slug
from mockiverse.core.values import show, to_json
from mockiverse.tasks.records import FORMAT_VERSION, Task


class Suites:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.root / "tasks"

    def names(self) -> list[str]:
        return sorted({path.parent.name for path in self._folder.glob("[!.]*/[!.]*.jsonl")})

    def read(self, suite: str | None = None) -> Iterator[tuple[str, Task]]:
        """Each task with its suite's name. With no `suite`, those of all."""
        for name in self.names() if suite is None else [self.existing(suite)]:
            for domain in self.domains(name):
                yield from ((name, task) for task in self.of_domain(name, domain))

    def existing(self, suite: str) -> str:
        if suite not in self.names():
            known = hint(suite, self.names(), "suites")
            message = f"There is no suite {show(suite)}. {known} `tasks generate` makes one."
            raise ToolError("unknown_task", message)
        return suite

    def domains(self, suite: str) -> list[str]:
        return sorted(path.stem for path in (self._folder / suite).glob("[!.]*.jsonl"))

    def of_domain(self, suite: str, domain: str) -> list[Task]:
        path = self._folder / suite / f"{domain}.jsonl"
        return list(_read(path, stamp(path)).values()) if path.exists() else []

    def stamps(self) -> dict[str, object]:
        """Each file of tasks, current or retired, with a value that changes when it does."""
        paths = sorted(self._folder.glob("*/[!.]*.jsonl"))
        return {path.relative_to(self._folder).as_posix(): stamp(path) for path in paths}

    def growth_mark(self, suite: str) -> Path:
        """A file that is there while a suite has only what runs have needed so far."""
        return self._folder / suite / ".growing"

    def find(self, task_id: str) -> Task:
        # A generated id starts with its domain, so that file is nearly always the only one read.
        domain = task_id.partition("-")[0]
        likely = [domain] if DOMAIN_NAME.fullmatch(domain) else []
        for stem in [*likely, "[!.]*"]:
            for path in sorted(self._folder.glob(f"[!.]*/{stem}.jsonl")):
                if line := _lines(path, stamp(path)).get(task_id):
                    return Task.model_validate_json(line)
        message = f"There is no task {show(task_id)}. `mockiverse tasks list` gives their ids."
        raise ToolError("unknown_task", message)

    def write(self, suite: str, domain: str, tasks: Iterable[Task]) -> None:
        """Replace one domain's tasks in a suite."""
        tasks = list(tasks)
        with self._home.lock("tasks"):
            self.retire(suite, domain, {task.fingerprint for task in tasks})
            _write(self._folder / suite / f"{domain}.jsonl", tasks)

    def retire(self, suite: str, domain: str, current: Collection[str]) -> None:
        """Keep a copy of the tasks made for other data, so that their runs can still be scored."""
        with suppress(InputError):  # a spoilt file may be replaced
            stale = [t for t in self.of_domain(suite, domain) if t.fingerprint not in current]
            for fingerprint in {task.fingerprint for task in stale}:
                kept = self._retired_for(fingerprint)
                kept |= {task.id: task for task in stale if task.fingerprint == fingerprint}
                _write(self._retired(fingerprint), kept.values())

    def as_it_was(self, task_id: str, fingerprint: str) -> Task | None:
        """The task that a run was given, if it has since been replaced."""
        return self._retired_for(fingerprint).get(task_id)

    def _retired_for(self, fingerprint: str) -> dict[str, Task]:
        path = self._retired(fingerprint)
        return dict(_read(path, stamp(path))) if path.exists() else {}

    def _retired(self, fingerprint: str) -> Path:
        return self._folder / ".retired" / f"{slug(fingerprint)}.jsonl"


def _write(path: Path, tasks: Iterable[Task]) -> None:
    with staged(path) as draft:
        draft.write_bytes(b"".join(to_json(task.model_dump()) + b"\n" for task in tasks))


def check_suite_name(suite: str) -> None:
    if not DOMAIN_NAME.fullmatch(suite.replace("-", "_")):
        raise InputError(f"{show(suite)} cannot name a suite. Use {DOMAIN_NAME_RULE}.")


@lru_cache(maxsize=256)
def _read(path: Path, _stamp: object) -> dict[str, Task]:
    return {task.id: task for task, _ in _parse(path)}


@lru_cache(maxsize=256)
def _lines(path: Path, _stamp: object) -> dict[str, str]:
    """A server keeps every task that it may be asked for, and as text they are far smaller."""
    return {task.id: line for task, line in _parse(path)}


def _parse(path: Path) -> Iterator[tuple[Task, str]]:
    """Each task, with its line."""
    ids: set[str] = set()
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            task = Task.model_validate_json(line)
        except ValidationError as error:
            found, problem = error.errors()[0], first_problem(error)
            if found["loc"] == ("version",) and str(found["input"]) != str(FORMAT_VERSION):
                problem = "version: a newer Mockiverse may have written it; upgrade"
            raise InputError(f"{path}, line {number}: {problem}.") from None
        if task.id in ids:
            raise InputError(f"{path}, line {number} repeats the id {task.id}. Remove one of them.")
        ids.add(task.id)
        yield task, line
