"""The suites of a home: `tasks/<suite>/<domain>.jsonl`, with a task on each line."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from mockiverse.core.errors import InputError, ToolError, first_problem
from mockiverse.core.files import read_text, staged, stamp
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import hint
from mockiverse.core.values import show, to_json
from mockiverse.tasks.origins import Maker, makers_of, with_origin
from mockiverse.tasks.records import FORMAT_VERSION, Task
from mockiverse.tasks.retired import RetiredTasks


class Copy(NamedTuple):
    """A task, and the file that has it, if any still does."""

    task: Task
    path: Path | None


class Suites:
    """Reads and writes a home's tasks. A task that leaves a suite is kept in `RetiredTasks`."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.root / "tasks"
        self._retired = RetiredTasks(self._folder / ".retired")

    def names(self) -> list[str]:
        return sorted({path.parent.name for path in self._folder.glob("[!.]*/[!.]*.jsonl")})

    def read(self, suite: str | None = None) -> Iterator[tuple[str, Task]]:
        """Each task with its suite's name. With no `suite`, those of all."""
        return ((path.parent.name, task) for task, path in self.stored(suite) if path)

    def stored(self, suite: str | None = None) -> Iterator[Copy]:
        for file in self.files(suite):
            yield from (Copy(task, self.path(*file)) for task in self.of_domain(*file))

    def files(self, suite: str | None = None) -> list[tuple[str, str]]:
        """The suite and the domain of each file of tasks. With no `suite`, those of all."""
        names = self.names() if suite is None else [self.existing(suite)]
        return [(name, domain) for name in names for domain in self.domains(name)]

    def existing(self, suite: str) -> str:
        if suite not in self.names():
            known = hint(suite, self.names(), "suites")
            message = f"There is no suite {show(suite)}. {known} `tasks generate` makes one."
            raise ToolError("unknown_task", message)
        return suite

    def domains(self, suite: str) -> list[str]:
        return sorted(path.stem for path in (self._folder / suite).glob("[!.]*.jsonl"))

    def path(self, suite: str, domain: str) -> Path:
        return _file_of(self._folder, suite, domain)

    def of_domain(self, suite: str, domain: str) -> list[Task]:
        path = self.path(suite, domain)
        return list(_read(path, stamp(path)).values()) if path.exists() else []

    def stamps(self) -> dict[str, object]:
        """Each file of tasks, current or retired, with a value that changes when it does."""
        paths = sorted(self._folder.glob("*/[!.]*.jsonl"))
        return {path.relative_to(self._folder).as_posix(): stamp(path) for path in paths}

    def growth_mark(self, suite: str) -> Path:
        """The path of a marker file, which exists while the suite is generated on demand."""
        return self._folder / suite / ".growing"

    def find(self, task_id: str) -> Task:
        """The task in a suite, or else as it last was in one."""
        return self.copies(task_id)[0].task

    def copies(self, task_id: str) -> list[Copy]:
        """Every copy of the task. There can be several, since people copy files and lines."""
        found = self._in_named_domain(task_id)
        if not found:
            retired = [Copy(task, None) for task in self._retired.latest(task_id)]
            if retired and task_id.startswith(f"{retired[0].task.domain}-"):
                return retired
            found = self._in_any_file(task_id) or retired
        found = found or [Copy(task, None) for task in self._retired_by_version_1(task_id)[:1]]
        if not found:
            message = f"There is no task {show(task_id)}. `mockiverse tasks list` gives their ids."
            raise ToolError("unknown_task", message)
        return found

    def versions(self, task_id: str, digest: str | None) -> Iterator[Task]:
        """The tasks that a run may have been given, likeliest first, from the digest that it kept.

        A run with no digest is older than any retirement that is indexed here.
        """
        if digest is None:
            yield from self._retired.oldest_first(task_id)
        else:
            yield from self._retired.exact(task_id, digest)
        for look_up in (self._in_named_domain, self._in_any_file):
            current = [copy.task for copy in look_up(task_id)]
            yield from sorted(current, key=lambda task: task.digest() != digest)
        yield from reversed(self._retired.oldest_first(task_id))
        yield from self._retired_by_version_1(task_id)

    def made_by(self, maker: Maker, suite: str, domain: str) -> list[Task]:
        path = self.path(suite, domain)
        makers = _makers(path, stamp(path)) if path.exists() else {}
        return [task for task in self.of_domain(suite, domain) if makers.get(task.id) == maker]

    def maker_of(self, copy: Copy) -> Maker | None:
        return _makers(copy.path, stamp(copy.path)).get(copy.task.id) if copy.path else None

    def replace(
        self, suite: str, domain: str, maker: Maker, tasks: Iterable[Task], seed: int = 0
    ) -> list[Task]:
        """Replace what the same command made before. Returns the other tasks, which stay.

        `seed` is a guess at the one that made the file, if it is of version 1.
        """
        with self._home.lock("task-files"):
            old = self.of_domain(suite, domain)
            makers = makers_of(old, suite, [seed])
            others = [task for task, made in zip(old, makers, strict=True) if made != maker]
            taken = {task.id for task in others}
            # Write and parse each task first, so that its checksum matches when it is read back.
            new = (Task.model_validate_json(_line(task)) for task in tasks if task.id not in taken)
            self._write(suite, domain, [*(with_origin(t, suite, maker) for t in new), *others])
        return others

    def write(self, suite: str, domain: str, tasks: Iterable[Task]) -> None:
        """Make these all of one domain's tasks in a suite."""
        with self._home.lock("task-files"):
            self._write(suite, domain, list(tasks))

    def retire(self, suite: str, domain: str) -> None:
        """Keep a copy of a file's tasks, before another file is moved to its place."""
        with self._home.lock("task-files"):
            self._retired.add(self._with_lines(suite, domain))

    def _write(self, suite: str, domain: str, tasks: list[Task]) -> None:
        """A task that stays keeps its line as it is, with whatever else its author put there."""
        old = {task.id: (task, line) for task, line in self._with_lines(suite, domain)}
        stay = {task.id for task in tasks if task.id in old and old[task.id][0] == task}
        digests = {task.digest() for task in tasks if task.id in old and task.id not in stay}
        self._retired.add(
            (task, line)
            for task, line in old.values()
            if task.id not in stay and task.digest() not in digests
        )
        lines = (old[task.id][1] if task.id in stay else _line(task) for task in tasks)
        with staged(self.path(suite, domain)) as draft:
            draft.write_bytes("".join(f"{line}\n" for line in lines).encode())

    def _with_lines(self, suite: str, domain: str) -> list[tuple[Task, str]]:
        path = self.path(suite, domain)
        return list(_parse(path)) if path.exists() else []

    def stamps_for(self, task_id: str) -> dict[Path, object]:
        """Stamps of the files that may hold this task. A generated id starts with its domain."""
        domain, suites = task_id.partition("-")[0], list[str]()
        if DOMAIN_NAME.fullmatch(domain):
            with suppress(OSError):
                suites = sorted(os.listdir(self._folder))  # noqa: PTH208 - each run pays for it
        paths = (_file_of(self._folder, suite, domain) for suite in suites if suite[0] != ".")
        return {path: found for path in paths if (found := stamp(path))}

    @staticmethod
    def is_in(stamps: dict[Path, object], task_id: str) -> bool:
        return any(task_id in _lines(*stamped) for stamped in stamps.items())

    def _in_named_domain(self, task_id: str) -> list[Copy]:
        return _look_up(task_id, self.stamps_for(task_id))

    def _in_any_file(self, task_id: str) -> list[Copy]:
        return _look_up(task_id, self._folder.glob("[!.]*/[!.]*.jsonl"))

    def _retired_by_version_1(self, task_id: str) -> list[Task]:
        return [copy.task for copy in _look_up(task_id, self._folder.glob(".retired/[!.]*.jsonl"))]


def _look_up(task_id: str, paths: Iterable[Path]) -> list[Copy]:
    lines = ((path, _lines(path, stamp(path)).get(task_id)) for path in sorted(paths))
    return [Copy(_recent_task(line), path) for path, line in lines if line]


@lru_cache(maxsize=256)
def _recent_task(line: str) -> Task:
    return Task.model_validate_json(line)


@lru_cache(maxsize=1_024)
def _file_of(folder: Path, suite: str, domain: str) -> Path:
    return folder / suite / f"{domain}.jsonl"


def _line(task: Task) -> str:
    return to_json(task.model_dump()).decode()


def check_suite_name(suite: str) -> None:
    if not DOMAIN_NAME.fullmatch(suite.replace("-", "_")):
        raise InputError(f"{show(suite)} cannot name a suite. Use {DOMAIN_NAME_RULE}.")


@lru_cache(maxsize=256)
def _read(path: Path, _stamp: object) -> dict[str, Task]:
    return {task.id: task for task, _ in _parse(path)}


@lru_cache(maxsize=256)
def _lines(path: Path, _stamp: object) -> dict[str, str]:
    """Each task's line, by id. Text takes far less memory than parsed tasks do."""
    return {task.id: line for task, line in _parse(path)}


@lru_cache(maxsize=256)
def _makers(path: Path, _stamp: object) -> dict[str, Maker | None]:
    tasks = _read(path, _stamp)
    return dict(zip(tasks, makers_of(list(tasks.values()), path.parent.name), strict=True))


def _parse(path: Path) -> Iterator[tuple[Task, str]]:
    """Each task, with its line."""
    ids: set[str] = set()
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            task = _task_in(line)
        except ValidationError as error:
            found, problem = error.errors()[0], first_problem(error)
            if found["loc"] == ("version",) and str(found["input"]) != str(FORMAT_VERSION):
                problem = "version: a newer Mockiverse may have written it; upgrade"
            if found["type"] == "extra_forbidden":
                place = ".".join(map(str, found["loc"]))
                problem = (
                    f"{place}: no such field. Remove it, or upgrade if a newer Mockiverse wrote it"
                )
            raise InputError(f"{path}, line {number}: {problem}.") from None
        if task.id in ids:
            raise InputError(f"{path}, line {number} repeats the id {task.id}. Remove one of them.")
        ids.add(task.id)
        yield task, line


def _task_in(line: str) -> Task:
    """Parse a task. Unknown fields could affect scoring, so only version 1 may have them."""
    try:
        return Task.model_validate_json(line, extra="forbid")
    except ValidationError:
        task = Task.model_validate_json(line)
        if json.loads(line).get("version", 1) != 1:
            raise
        return task
