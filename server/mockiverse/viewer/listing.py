"""Lists of runs, labels and tasks."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import get_args

import orjson

from mockiverse.core.values import JsonObject
from mockiverse.scoring.verdict import FailureMode, Stage
from mockiverse.tasks.records import ALL_KINDS
from mockiverse.tasks.suites import Suites
from mockiverse.tools import kinds
from mockiverse.tools.tool import Param
from mockiverse.viewer.index import RunIndex

PAGE = 50
_MOST_RUNS = 1_000
_PATIENCE_SECONDS = 0.1

# With any of these, the list has just what `score` counts, and so agrees with a chart's bar.
VERDICTS = {
    "passed": "outcome = 'passed'",
    "failed": "outcome IN ('failed', 'unfinished', 'setup_error')",
    "unfinished": "outcome = 'unfinished'",
    "setup_error": "outcome = 'setup_error'",
    "any": "1",
}
CHOICES: dict[str, Sequence[str]] = {
    "kind": ALL_KINDS,
    "verdict": list(VERDICTS),
    "failure_mode": get_args(FailureMode),
    "stage": get_args(Stage),
}
_STORED = ("label", "domain", "task_id")
_SCORED = ("kind", "failure_mode", "stage", "hops", "policy", "tools")
FILTERS = (*_STORED, "verdict", *_SCORED)
RUNS_PARAMS = (
    *(
        Param(
            name, kinds.STRING, "Only these runs.", False, choices=list(CHOICES.get(name, ())).copy
        )
        for name in FILTERS
    ),
    Param("offset", kinds.INTEGER, "How many to skip.", False, 0, minimum=0, maximum=10**9),
    Param("limit", kinds.INTEGER, "How many to list.", False, PAGE, minimum=1, maximum=_MOST_RUNS),
)
TASKS_PARAMS = (
    Param("suite", kinds.STRING, "Only this suite.", False),
    Param("domain", kinds.STRING, "Only this domain.", False),
    Param("kind", kinds.STRING, "Only this kind.", False, choices=lambda: ALL_KINDS),
)


def list_runs(index: RunIndex, asked: JsonObject) -> JsonObject:
    """Newest first. `unscored` runs may yet turn out to match."""
    stored, stored_values = _equal(asked, _STORED)
    scored, scored_values = _equal(asked, _SCORED)
    verdict = asked.get("verdict")
    needs_verdicts = bool(scored_values) or verdict not in (None, "any")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while needs_verdicts and time.monotonic() < deadline and index.score(stored, stored_values):
        pass
    unscored = index.count(f"outcome IS NULL AND {stored}", stored_values) if needs_verdicts else 0
    among = f"counted AND {VERDICTS[verdict]}" if verdict else "run_id IS NOT NULL"
    where, values = f"{stored} AND {scored} AND {among}", [*stored_values, *scored_values]
    page = index.rows(
        f"SELECT key FROM runs WHERE {where} ORDER BY created_ms DESC, key DESC LIMIT ? OFFSET ?",
        [*values, asked.get("limit", PAGE), asked.get("offset", 0)],
    )
    keys = [key for (key,) in page]
    these = f"key IN ({', '.join('?' * len(keys))})"
    while index.score(these, keys):
        pass
    rows = index.rows(f"SELECT * FROM runs WHERE {these} ORDER BY created_ms DESC, key DESC", keys)
    return {
        "total": index.count(where, values),
        "unscored": unscored,
        "runs": list(map(_run, rows)),
    }


def _equal(asked: Mapping[str, object], names: Sequence[str]) -> tuple[str, list[object]]:
    given = [name for name in names if asked.get(name) is not None]
    return " AND ".join(f"{name} = ?" for name in given) or "1", [asked[name] for name in given]


def _run(row: sqlite3.Row) -> JsonObject:
    names = ("run_id", "task_id", "label", "domain", "question", "created_ms", "closed_ms", "steps")
    return {name: row[name] for name in names} | {
        "counted": bool(row["counted"]),
        "verdict": row["verdict"] and orjson.loads(row["verdict"]),
    }


def values_of(index: RunIndex, column: str) -> list[str]:
    """It leaps from each value to the next in the index, where DISTINCT would read all of it."""
    rows = index.rows(
        f"""WITH RECURSIVE found (value) AS (
            SELECT '' UNION ALL
            SELECT (SELECT min({column}) FROM runs WHERE {column} > value) FROM found
            WHERE value NOTNULL
        ) SELECT value FROM found WHERE value > '' """
    )
    return [value for (value,) in rows]


def list_labels(index: RunIndex) -> JsonObject:
    """Those with runs on tasks, the latest first."""
    rows = index.rows(
        """SELECT label, count(*) AS planned_runs, sum(outcome IS 'passed') AS passed_runs,
            sum(outcome IS NULL) AS unscored, max(created_ms) AS last_run_ms
        FROM runs WHERE counted AND label != '' GROUP BY label ORDER BY last_run_ms DESC"""
    )
    return {"labels": list(map(dict, rows))}


def list_tasks(suites: Suites, asked: JsonObject) -> JsonObject:
    """What a trainer needs to choose among them and to start a run. No answer is listed."""
    return {
        "tasks": [
            {"suite": suite}
            | task.model_dump(include={"id", "domain", "kind", "toolsets", "instructions"})
            | {"questions": [turn.question for turn in task.turns]}
            for suite, task in suites.read(asked["suite"])
            if asked["domain"] in (None, task.domain) and asked["kind"] in (None, task.kind)
        ]
    }
