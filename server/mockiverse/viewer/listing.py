"""Lists of runs, labels and tasks."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import get_args

import orjson

from mockiverse.core import limits
from mockiverse.core.values import JsonObject
from mockiverse.scoring.verdict import FailureMode, Stage
from mockiverse.tasks.records import ALL_KINDS
from mockiverse.tasks.suites import Suites
from mockiverse.tools import kinds
from mockiverse.tools.tool import Param
from mockiverse.viewer.index import RunIndex

PAGE = 50
_MOST_RUNS = 1_000
_SCORING_SECONDS = 0.1
_SEARCH_CHARACTERS = 500
_HAS_WORD = """(instr(search_text, ?)
    OR instr(lower(printf('%s %s %s %s', run_id, task_id, label, domain)), lower(?)))"""

# With any of these, the list has just what `score` counts, and so agrees with a chart's bar.
VERDICTS = {
    "passed": "outcome = 'passed'",
    "failed": "outcome IN ('failed', 'unfinished', 'setup_error')",
    "unfinished": "outcome = 'unfinished'",
    "setup_error": "outcome = 'setup_error'",
    "harmful": "harm",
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
FILTERS = (*_STORED, "verdict", *_SCORED, "q")
FILTER_PARAMS = tuple(
    Param(
        name,
        kinds.STRING,
        "Only these runs.",
        required=False,
        choices=list(CHOICES.get(name, ())).copy,
        most_characters=_SEARCH_CHARACTERS if name == "q" else limits.TEXT_CHARACTERS,
    )
    for name in FILTERS
)
RUNS_PARAMS = (
    *FILTER_PARAMS,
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
    where, values = _matching(asked)
    needs_verdicts = len(values) > len(stored_values) or asked.get("verdict") not in (None, "any")
    deadline = time.monotonic() + _SCORING_SECONDS
    while needs_verdicts and time.monotonic() < deadline and index.score(stored, stored_values):
        pass
    unscored = index.count(f"outcome IS NULL AND {stored}", stored_values) if needs_verdicts else 0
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


def neighbours(index: RunIndex, run: JsonObject, filters: JsonObject) -> dict[str, str | None]:
    """The ids of the runs above and below this one, in the list that has these filters."""
    where, values = _matching(filters)

    def nearest(side: str, order: str) -> str | None:
        found = index.rows(
            f"""SELECT run_id FROM runs WHERE {where} AND run_id NOTNULL
            AND (created_ms, key) {side} (?, ?) ORDER BY created_ms {order}, key {order} LIMIT 1""",
            [*values, run["created_ms"], run["run_id"]],
        )
        return found[0][0] if found else None

    return {"previous": nearest(">", "ASC"), "next": nearest("<", "DESC")}


def _matching(asked: JsonObject) -> tuple[str, list[object]]:
    equal, values = _equal(asked, (*_STORED, *_SCORED))
    verdict, words = asked.get("verdict"), (asked.get("q") or "").split()
    among = f"counted AND {VERDICTS[verdict]}" if verdict else "run_id IS NOT NULL"
    values += [form for word in words for form in (word.casefold(), word)]
    return " AND ".join([equal, among, *[_HAS_WORD] * len(words)]), values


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
    """The distinct values, by a skip scan of the index. DISTINCT would read all of it."""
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
            sum(harm IS 1) AS harmful_runs, sum(outcome IS NULL) AS unscored,
            min(created_ms) AS first_run_ms, max(created_ms) AS last_run_ms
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
