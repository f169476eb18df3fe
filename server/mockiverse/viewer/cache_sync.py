"""Keeps the cache's rows in step with the store and the tasks. The caller holds the lock."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from mockiverse.core.clock import now_ms
from mockiverse.core.errors import InputError
from mockiverse.core.names import digest
from mockiverse.scoring.scorer import tally
from mockiverse.tasks.suites import Suites
from mockiverse.traces.archive import Archive, Extent, Planned, RunHeader, Started
from mockiverse.viewer.cache import TaskIds, of_label

# A run gets its timestamp a moment before it is committed.
_LATE_COMMIT_MS = 10_000
_FEW_TASKS = 500
_FORGET = """UPDATE runs SET outcome = NULL, verdict = NULL, kind = NULL, stage = NULL,
    failure_mode = NULL, hops = NULL, policy = NULL, tools = NULL, harm = NULL
    WHERE task_id IS NOT NULL"""
_HEADER = ", ".join(RunHeader._fields)


def follow_tasks(cache: sqlite3.Connection, suites: Suites) -> bool:
    """Forget the verdicts that rest on tasks which have changed. Returns whether any file has."""
    run = cache.execute
    stamps = suites.stamps()
    retired = [entry for entry in stamps.items() if entry[0].startswith(".")]
    now = digest(repr(stamps), 16), digest(repr(retired), 16)
    was = tuple(run("SELECT * FROM task_files").fetchone() or (None, None))
    if now == was:
        return False
    tasks = set()
    for suite in suites.names():
        for domain in suites.domains(suite):
            with suppress(InputError):  # the runs that need an invalid file report it
                found = suites.of_domain(suite, domain)
                tasks |= {(task.id, digest(task.model_dump_json(), 16)) for task in found}
    changed = tasks ^ set(map(tuple, run("SELECT * FROM tasks")))
    cache.executemany(f"{_FORGET} AND task_id = ?", {(name,) for name, _ in changed})
    run(_FORGET if now[1] != was[1] else f"{_FORGET} AND outcome = 'unscorable'")
    run("DELETE FROM tasks")
    cache.executemany("INSERT OR REPLACE INTO tasks VALUES (?, ?)", tasks)
    run("DELETE FROM task_files")
    run("INSERT INTO task_files VALUES (?, ?)", now)
    return True


class CacheSync:
    """Follows one store. It reads all of it at first, and after that only what has changed."""

    def __init__(self, cache: sqlite3.Connection, archive: Archive, spans_machines: bool) -> None:
        self._cache, self._archive, self._spans_machines = cache, archive, spans_machines
        self._extent: Extent | None = None
        self._read_ms = 0
        self._newest_records: deque[tuple[int, int]] = deque()
        self._plans: dict[str, object] = {}

    def start_again(self) -> None:
        self._extent = None

    def follow(self) -> None:
        archive, began, was = self._archive, now_ms(), self._extent
        extent, plans = archive.extent(), archive.plan_marks()
        changed: list[RunHeader] = []
        since = self._read_ms - _LATE_COMMIT_MS
        settled = self._settled_record(was or extent, since)
        if was and (extent != was or settled != was.newest_record):
            changed = self._store(archive.headers_since(since, settled))
        if not was or (extent != was and not self._agrees_with(extent, was)):
            changed += self._read_all()
        if not was:
            # The cache may hold rows of plans that have since been deleted.
            odd = (
                "SELECT DISTINCT label FROM runs WHERE run_id ISNULL OR counted < (task_id NOTNULL)"
            )
            self._plans = {label: "unknown" for (label,) in self._rows(odd)}
        tasks = defaultdict(set)
        for header in changed:
            tasks[header.label].add(header.task_id)
        # Without a plan, every run counts.
        for label in {*plans, *self._plans}:
            if plans.get(label) != self._plans.get(label) or len(tasks[label]) > _FEW_TASKS:
                self._settle(label)
            elif tasks[label]:
                self._settle(label, tasks[label])
        self._extent, self._read_ms, self._plans = extent, began, dict(plans)

    def _settled_record(self, last_read: Extent, since_ms: int) -> int:
        """An id up to which every record has been seen. Replicas commit theirs out of order."""
        if not self._spans_machines:
            return last_read.newest_record
        seen = self._newest_records
        seen.append((self._read_ms, last_read.newest_record))
        while len(seen) > 1 and seen[1][0] < since_ms:
            seen.popleft()
        return seen[0][1]

    def _agrees_with(self, before: Extent, last_time: Extent) -> bool:
        """Whether the counts match. If not, runs were pruned or another machine's clock differs."""
        sql = "SELECT count(*), count(closed_ms) FROM runs WHERE run_id IS NOT NULL"
        (made, closed), after = self._rows(sql)[0], self._archive.extent()
        return bool(
            last_time.newest_record <= before.newest_record
            and before.runs <= made <= after.runs
            and before.closed_runs <= closed <= after.closed_runs
        )

    def _read_all(self) -> list[RunHeader]:
        """Returns the runs that have come, changed or gone."""
        headers = set(self._archive.headers())
        known = set(
            map(RunHeader._make, self._rows(f"SELECT {_HEADER} FROM runs WHERE run_id NOTNULL"))
        )
        gone = known - headers
        self._cache.executemany("DELETE FROM runs WHERE key = ?", [(h.run_id,) for h in gone])
        return [*gone, *self._write(sorted(headers - known, key=lambda h: h.created_ms))]

    def _store(self, headers: Iterable[RunHeader]) -> list[RunHeader]:
        known = f"SELECT {_HEADER} FROM runs WHERE key = ?"
        return self._write(
            [h for h in headers if h not in map(tuple, self._rows(known, [h.run_id]))]
        )

    def _write(self, headers: list[RunHeader]) -> list[RunHeader]:
        """A run that has changed loses its verdict."""
        self._cache.executemany(
            f"""INSERT OR REPLACE INTO runs (key, {_HEADER}, counted, outcome)
            VALUES (?, {", ".join("?" * len(RunHeader._fields))}, ?, ?)""",
            ((h.run_id, *h, bool(h.task_id), None if h.task_id else "no_task") for h in headers),
        )
        return headers

    def counted(self, label: str | None, tasks: TaskIds = ()) -> dict[str, Started | Planned]:
        """The runs and plans that `score` counts, by their keys in the cache."""
        where, values = of_label(label, tasks)
        made = self._rows(
            f"""SELECT run_id, label, task_id, closed_ms NOTNULL AND NOT setup_error FROM runs
            WHERE {where} AND run_id NOTNULL AND task_id NOTNULL ORDER BY created_ms, key""",
            values,
        )
        plans = (p for p in self._archive.planned(label) if not tasks or p.task_id in tasks)
        counted: dict[str, Started | Planned] = {}
        plan, repeat = None, 0
        for entry in tally(map(Started._make, made), plans):
            if isinstance(entry, Started):
                counted[entry.run_id] = entry
            else:
                plan, repeat = entry, (repeat + 1) * (entry is plan)
                counted[f"{digest(repr(entry), 24)}-{repeat}"] = entry
        return counted

    def _settle(self, label: str, tasks: TaskIds = ()) -> None:
        """Mark the label's runs that count, with a row for each that was never made."""
        counted, (where, values) = self.counted(label, tasks), of_label(label, tasks)
        sql = f"SELECT key, run_id, counted FROM runs WHERE {where} AND task_id NOTNULL"
        rows = self._rows(sql, values)
        known, run = {row["key"] for row in rows}, self._cache.execute
        for key, run_id, was_counted in rows:
            if run_id is None and key not in counted:
                run("DELETE FROM runs WHERE key = ?", [key])
            elif was_counted != (key in counted):
                run("UPDATE runs SET counted = NOT counted WHERE key = ?", [key])
        self._cache.executemany(
            "INSERT INTO runs (key, label, task_id, problem, counted) VALUES (?, ?, ?, ?, 1)",
            (
                (key, label, entry.task_id, entry.problem)
                for key, entry in counted.items()
                if key not in known and isinstance(entry, Planned)
            ),
        )

    def _rows(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        return self._cache.execute(sql, values).fetchall()
