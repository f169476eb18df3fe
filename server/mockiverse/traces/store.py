"""The server's side of the trace store: runs, their records and their handles."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import orjson
from sqlalchemy import ClauseElement, Table, bindparam, func, literal_column, select
from sqlalchemy.dialects import sqlite

from mockiverse.core.errors import ToolError
from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject, plain, show, to_json
from mockiverse.traces.connection import BUSY_SECONDS, open_store
from mockiverse.traces.records import Record, Run, spoils
from mockiverse.traces.tables import handles, listings, records, runs

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


def compiled(statement: ClauseElement) -> str:
    """Compiled once: these run on the bare connection, since every request pays for them."""
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _add_if_new(table: Table, *left_out: str) -> str:
    values: JsonObject = {c.name: bindparam(c.name) for c in table.c if c.name not in left_out}
    return compiled(sqlite.insert(table).values(values).on_conflict_do_nothing())


_ONE: Any = literal_column("1")
_THE_RUN = runs.c.id == bindparam("run_id")
_NEXT_STEP = select(
    func.coalesce(func.max(records.c.step_index) + _ONE, literal_column("0"))
).where(records.c.run_id == bindparam("run_id"))

_ADD_RUN = _add_if_new(runs, "counted_calls", "fault_draws", "turn", "closed_ms", "ended_because")
_NEW_HANDLE = sqlite.insert(handles)
# The same step over replaced data has the same handle, and a new plan.
_ADD_HANDLE = compiled(
    _NEW_HANDLE.on_conflict_do_update(
        index_elements=handles.primary_key, set_={"plan": _NEW_HANDLE.excluded.plan}
    )
)
_ADD_LISTING = _add_if_new(listings)
_ADD_RECORD = compiled(
    records.insert()
    .inline()
    .values({column.name: bindparam(column.name) for column in records.c if column.name != "id"})
    .values(step_index=_NEXT_STEP.scalar_subquery())
)
_GET_RUN = compiled(select(runs).where(_THE_RUN))
_GET_PROGRESS = compiled(select(runs.c.turn, runs.c.closed_ms).where(_THE_RUN))
_GET_PLAN = compiled(
    select(handles.c.plan).where(
        handles.c.run_id == bindparam("run_id"), handles.c.handle == bindparam("handle")
    )
)
_COUNT_CALL = compiled(
    runs.update()
    .where(_THE_RUN, runs.c.counted_calls < runs.c.max_calls)
    .values(counted_calls=runs.c.counted_calls + _ONE)
)
_UNCOUNT_CALL = compiled(
    runs.update().where(_THE_RUN).values(counted_calls=runs.c.counted_calls - _ONE)
)
_DRAW_FAULT = compiled(
    runs.update()
    .where(_THE_RUN)
    .values(fault_draws=runs.c.fault_draws + _ONE)
    .returning(runs.c.fault_draws)
)
_END_RUN = compiled(
    runs.update()
    .where(_THE_RUN, runs.c.closed_ms.is_(None))
    .values(closed_ms=bindparam("now"), ended_because=bindparam("reason"))
)
_GET_ANSWERS = compiled(
    select(records.c.args_used)
    .where(
        records.c.run_id == bindparam("run_id"),
        records.c.kind == literal_column("'answer'"),
        records.c.error_code.is_(None),
    )
    .order_by(records.c.step_index)
)
_END_TURN = compiled(
    runs.update().where(_THE_RUN).values(turn=bindparam("next"), closed_ms=bindparam("now"))
)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class _BusyError(ToolError):
    """Another process is writing."""


async def patiently(operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the store from the event loop, which serves others while another process has the lock."""
    deadline, pause = time.monotonic() + BUSY_SECONDS, 0.001
    while True:
        try:
            return operation(*args, **kwargs)
        except _BusyError as error:
            if time.monotonic() > deadline:
                logger.error("%s", error)
                raise
        await asyncio.sleep(pause)
        pause = min(pause * 2, 0.05)


class TraceStore:
    def __init__(self, path: Path) -> None:
        self._engine = open_store(path, writable=True)
        self._checked_out = self._engine.raw_connection()
        self._checked_out.cursor().execute(
            "PRAGMA busy_timeout = 1"
        )  # `patiently` does the waiting
        self._lock = threading.Lock()
        self._stored_standing_runs: set[str] = set()

    def close(self) -> None:
        self._checked_out.close()
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        connection: Any = self._checked_out.driver_connection
        try:
            with self._lock, connection:
                yield connection
        except sqlite3.Error as error:
            message = f"The request could not be traced ({error}), so it has no result. Try again."
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise _BusyError("trace_unavailable", message) from None
            logger.error("The trace store failed: %s", error)
            raise ToolError("trace_unavailable", message) from None

    def add_run(self, run: Run) -> None:
        with self.transaction() as connection:
            connection.execute(_ADD_RUN, _run_row(run))

    def get_run(self, run_id: str) -> Run:
        with self.transaction() as connection:
            found = connection.execute(_GET_RUN, {"run_id": plain(run_id)}).fetchone()
        row = dict(zip(runs.columns.keys(), found or (), strict=False))
        if not row or row["standing"]:
            message = f"There is no run {show(run_id)}. POST /runs starts one."
            raise ToolError("unknown_run", message)
        return Run.from_row(row)

    def admit(self, run: Run, record: Record) -> None:
        """Note the run's turn, and take one of its `max_calls`. No two workers get the same one."""
        with self.transaction() as connection:
            record.turn, closed = _progress(connection, run)
            if closed and record.kind != "list":
                raise _closed()
            is_counted = record.kind == "call" and run.max_calls is not None
            if is_counted and not connection.execute(_COUNT_CALL, {"run_id": run.id}).rowcount:
                message = (
                    f"This run has made the {run.max_calls} calls that it may. Give your answer."
                )
                raise ToolError("too_many_calls", message)

    def draw_fault(self, run: Run) -> int:
        """A number that rises with each call, whichever worker serves it."""
        with self.transaction() as connection:
            return int(connection.execute(_DRAW_FAULT, {"run_id": run.id}).fetchall()[0][0])

    def answers(self, run: Run) -> tuple[list[JsonObject], bool]:
        """The answers that a run has taken, and whether it is closed."""
        with self.transaction() as connection:
            _, closed = _progress(connection, run)
            given = connection.execute(_GET_ANSWERS, {"run_id": run.id}).fetchall()
        return [orjson.loads(answer) for (answer,) in given], bool(closed)

    def end_run(self, run: Run, reason: str) -> None:
        """Close a run that is still open, so that no late answer counts."""
        with self.transaction() as connection:
            ending = {"run_id": run.id, "now": now_ms(), "reason": plain(reason)}
            connection.execute(_END_RUN, ending)

    def get_plan(self, run: Run, handle: str) -> JsonObject | None:
        with self.transaction() as connection:
            found = connection.execute(_GET_PLAN, {"run_id": run.id, "handle": handle}).fetchone()
        return orjson.loads(found[0]) if found else None

    def append(self, run: Run, record: Record) -> None:
        """Commit a record. An answer ends its turn, and nothing of an ended turn succeeds."""
        row = _record_row(run, record)
        succeeded = record.error_code is None
        with self.transaction() as connection:
            if run.standing and run.id not in self._stored_standing_runs:
                connection.execute(_ADD_RUN, _run_row(run))
            if succeeded and record.kind == "list":
                listing = {"id": digest(record.output, 32), "body": row["tool_output"]}
                connection.execute(_ADD_LISTING, listing)
                row |= {"tool_output": None, "listing_id": listing["id"]}
            for handle, plan in record.plans.items():
                made = {"run_id": run.id, "handle": handle, "plan": _text(plan)}
                connection.execute(_ADD_HANDLE, made)
            connection.execute(_ADD_RECORD, row)
            if spoils(record.fault) and run.max_calls is not None:
                connection.execute(_UNCOUNT_CALL, {"run_id": run.id})
            # Checked now that this transaction has the write lock, so no answer can slip between.
            if succeeded and record.kind != "list" and not run.standing:
                _advance(connection, run, record)
        if run.standing:
            self._stored_standing_runs.add(run.id)


def _progress(connection: sqlite3.Connection, run: Run) -> tuple[int, int | None]:
    found = connection.execute(_GET_PROGRESS, {"run_id": run.id}).fetchone()
    if found is None:
        raise ToolError("unknown_run", "This run has been pruned. POST /runs starts another.")
    return found[0], found[1]


def _advance(connection: sqlite3.Connection, run: Run, record: Record) -> None:
    turn, closed = _progress(connection, run)
    if closed:
        raise _closed()
    if turn != record.turn:
        raise ToolError(
            "turn_answered", "Its question was answered while this request was running."
        )
    if record.kind == "answer":
        is_last = turn + 1 == run.turns
        ending = {"next": turn + (not is_last), "now": record.timestamp_ms if is_last else None}
        connection.execute(_END_TURN, {"run_id": run.id, **ending})


def _closed() -> ToolError:
    return ToolError("run_closed", "This run is over, and takes no more calls.")


def _text(value: object) -> str:
    return to_json(value).decode()


def _run_row(run: Run) -> JsonObject:
    return {
        "id": run.id,
        "standing": run.standing,
        "domain": run.domain,
        "toolsets": _text(run.toolsets),
        "tools": _text(run.tools),
        "max_calls": run.max_calls,
        "faults": run.faults and _text(run.faults),
        "label": run.label,
        "metadata": _text(run.metadata),
        "task_id": run.assignment and run.assignment.task_id,
        "assignment": run.assignment and _text(asdict(run.assignment)),
        "created_ms": now_ms(),
    }


def _record_row(run: Run, record: Record) -> JsonObject:
    return {
        "run_id": run.id,
        "timestamp_ms": record.timestamp_ms,
        "turn": record.turn,
        "policy_breach": record.policy_breach,
        "fault": record.fault,
        "kind": record.kind,
        "transport": record.transport,
        "tool_name": plain(record.tool_name),
        "args": _text(record.args),
        "args_used": _text(record.args_used),
        "tool_output": record.output.decode(),
        "listing_id": None,
        "error_code": record.error_code,
        "duration_ms": record.duration_ms,
    }
