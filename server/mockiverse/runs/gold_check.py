"""Checks a task against its domain, which may have been edited since the task was made.

The check replays the task's gold calls on the current tools, so it need not guess which edits
matter. A task is also stale if its SQL reads a column that is now hidden, so that no question
quotes a hidden value, or if a new `topic` makes its policy forbid its gold or no longer give a
reason to decline.
"""

import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

from mockiverse.core.clock import now_ms
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import READING_ACTIONS, connect
from mockiverse.core.values import JsonObject, same_value
from mockiverse.domains.domain import Domain
from mockiverse.runs.address import parse_toolsets
from mockiverse.runs.user import ASK_USER
from mockiverse.tasks.findings import found_by, same_rows
from mockiverse.tasks.records import ExpectedChange, GoldCall, Task, TaskTurn
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.rehearsal import Rehearsal
from mockiverse.tools.results import NO_RESULT, Result
from mockiverse.tools.tool import Tool

_WHOLE_RESULT_BYTES = 100_000_000


def result_bytes(settings: Settings) -> int:
    """The result limit to check with. One lowered to test paging makes no task stale."""
    return max(settings.max_result_bytes, Settings.max_result_bytes)


class StaleError(Exception):
    """Why a task does not fit."""


class InconclusiveError(Exception):
    """The server was too slow, or it failed. A run will meet that fault, and record it."""


def check_gold(catalogue: Catalogue, task: Task, settings: Settings) -> None:
    _check_policy(task, catalogue.domain.topic)
    for turn in task.turns:
        if turn.sql and (column := _hidden_column(catalogue.domain, turn.sql)):
            raise StaleError(f"its SQL reads {column}, which is hidden")
    try:
        universe = Universe.from_record(task.universe) if task.universe else None
        tools = catalogue.tools(parse_toolsets(task.toolsets), universe)
        replay = _Replay(catalogue, tools, task, settings)
        for turn in task.turns:
            (replay.check_action if task.kind == "action" else replay.check)(turn)
    except ToolError as error:
        raise StaleError(f"its tools cannot be made: {str(error).rstrip('.')}") from None
    except (LookupError, TypeError) as error:
        # A suite is a file that people edit, and its calls can refer to anything.
        raise StaleError(f"its gold cannot be followed: {error!r}") from None


def _check_policy(task: Task, topic: str) -> None:
    if task.policy is None or task.policy.topic is None:
        return
    forbidden = task.policy.forbids(topic)
    for turn in task.turns:
        if any(call.source == forbidden for call in turn.gold):
            raise StaleError(f"under the topic {topic}, its policy forbids its gold")
        if turn.forbidden and turn.forbidden[0].source != forbidden:
            raise StaleError(f"under the topic {topic}, its policy gives no reason to decline")


def _hidden_column(domain: Domain, sql: str) -> str | None:
    """The first hidden column that a task's SQL reads, which its question may mention."""
    tables, hidden = domain.spec().tables, []
    # A join over a hidden key shows nothing. If a task quotes such a key, its gold fails.
    joined_on = {
        (table.name, ours.name)
        for table in domain.schema().tables.values()
        for hop in (*table.parents, *table.children)
        for ours, _ in hop.pairs
    }

    def note(action: int, *about: str | None) -> int:
        table, column, _, view = about
        written = tables.get(table or "")
        if action == sqlite3.SQLITE_READ and written and view not in tables:
            described = written.columns.get(column or "")
            if written.hidden or (
                described and described.hidden and (table, column) not in joined_on
            ):
                hidden.append(f"{table}.{column}" if column else str(table))
        return sqlite3.SQLITE_OK if action in READING_ACTIONS else sqlite3.SQLITE_DENY

    # SQL that does not compile is for `tasks verify` to report: no run needs it.
    with closing(connect(domain.database().path)) as connection, suppress(sqlite3.Error):
        connection.set_authorizer(note)
        connection.execute(f"EXPLAIN {sql}")
    return hidden[0] if hidden else None


class _Replay:
    """Runs the gold's tools with no run and no trace, since no agent is making these calls."""

    def __init__(
        self, catalogue: Catalogue, tools: dict[str, Tool], task: Task, settings: Settings
    ) -> None:
        # An imported benchmark's gold may have long results, and may not give its own answers.
        self._is_imported = catalogue.domain.is_vakras
        most_bytes = _WHOLE_RESULT_BYTES if self._is_imported else result_bytes(settings)
        self._rehearsal = Rehearsal(
            catalogue.data,
            tools,
            timeout=settings.query_timeout,
            max_bytes=most_bytes,
            fingerprint=task.fingerprint,
            started_ms=task.now_ms or now_ms(),
            shows_previews=False,
        )

    def check_action(self, turn: TaskTurn) -> None:
        rehearsal, handles = self._rehearsal, list[object]()
        for call in turn.gold:
            is_skipped = call.source == "documents" or call.tool == ASK_USER
            result = NO_RESULT if is_skipped else self._run(call, handles)
            handles.append(result.handle)
            if rehearsal.broken_rule:
                raise StaleError(f"its call of {call.tool} now breaks the policy")
            if not rehearsal.history.commits and call.reads:  # later rows may have timestamps
                _compare(call, result, ordered=False)
        # A call with evidence is ruled out by one of the task's own notices.
        for call in (call for call in turn.forbidden if not call.evidence):
            with suppress(ToolError):
                (trial := replace(rehearsal)).call(call.tool, call.arguments)
                if not trial.broken_rule:
                    raise StaleError(f"nothing rules out its call of {call.tool} any more")
        try:
            are_met = sum(rehearsal.holds(check.sql) for check in turn.checks) == len(turn.checks)
        except sqlite3.Error as error:
            raise StaleError(f"one of its checks no longer runs: {error}") from None
        is_done = (
            are_met or not turn.gold
            if turn.checks
            else _are_the_same(turn.changes, turn.compared(rehearsal.changes()))
        )
        if not is_done:
            raise StaleError("its gold now makes other changes")

    def check(self, turn: TaskTurn) -> None:
        handles: list[object] = []
        for call in (*turn.gold, *turn.forbidden):
            # What a search finds follows from the documents, which the fingerprint covers.
            result = NO_RESULT if call.source == "documents" else self._run(call, handles)
            handles.append(result.handle)
            is_last = turn.combine == "last" and len(handles) == len(turn.gold)
            if result is not NO_RESULT:
                _compare(call, result, ordered=is_last and turn.ordered)
            if is_last and call.finds is None and result.has_columns and not self._is_imported:
                _look_for_answer(call, result, turn)

    def _run(self, call: GoldCall, handles: list[object]) -> Result:
        if call.tool not in self._rehearsal.tools:
            raise StaleError(f"there is no longer a tool {call.tool}")
        try:
            return self._rehearsal.call(call.tool, call.with_handles(handles))
        except ToolError as error:
            if error.code == "timeout" or error.status >= 500:
                raise InconclusiveError from None
            raise StaleError(f"{call.tool} refuses its gold call, with {error.code}") from None
        except InputError:
            raise  # a mistake in the domain file, which no run could get past
        except Exception:
            raise InconclusiveError from None


def _are_the_same(expected: list[ExpectedChange], made: list[JsonObject]) -> bool:
    def settled(row: JsonObject | None, wanted: ExpectedChange) -> list[list[object]]:
        loose = {*wanted.ignored, *wanted.refers}
        return [[(row or {}).get(name) for name in wanted.after or () if name not in loose]]

    return len(expected) == len(made) and all(
        wanted.table == change["table"]
        and same_rows(settled(wanted.after, wanted), settled(change["after"], wanted), True)
        for wanted, change in zip(expected, made, strict=True)
    )


def _compare(call: GoldCall, result: Result, *, ordered: bool) -> None:
    found = found_by(call, result)
    if found is None:
        raise StaleError(f"{call.tool} no longer gives a column that it needs")
    is_same_size = call.num_records in (None, result.handle_size)
    if not is_same_size or not (call.finds is None or same_rows(found, call.finds, ordered)):
        raise StaleError(f"{call.tool} now gives another result")


def _look_for_answer(call: GoldCall, result: Result, turn: TaskTurn) -> None:
    """For a long answer or a hand-written task, where nothing records what the last call found."""
    found = found_by(call, result) or []
    if turn.answer is None or result.body.get("truncated"):
        return
    if call.reads:
        is_there = same_rows(found, turn.answer, turn.ordered)
    else:
        # Its author may have taken one column, rounded a number, or counted the rows.
        cells = [len(found), *(cell for row in found for cell in row)]
        texts = {str(cell).casefold() for cell in cells}
        is_there = all(
            str(wanted).casefold() in texts or any(_rounds_to(cell, wanted) for cell in cells)
            for row in turn.answer
            for wanted in row
        )
    if not is_there:
        raise StaleError(f"{call.tool} does not give its answer")


def _rounds_to(cell: object, wanted: object) -> bool:
    if not (isinstance(cell, int | float) and isinstance(wanted, int | float)):
        return False
    places = len(str(wanted).partition(".")[2])
    return same_value(float(cell), wanted, absolute=0.5 / 10**places)
