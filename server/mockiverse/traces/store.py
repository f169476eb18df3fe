"""The server's side of the trace store: runs, their records and their handles."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import ClauseElement, Table, bindparam, func, literal_column, select
from sqlalchemy.dialects import sqlite

from mockiverse.core.errors import ToolError
from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject, plain, to_json
from mockiverse.traces.connection import open_store
from mockiverse.traces.records import Record, Run
from mockiverse.traces.tables import handles, listings, records, runs

logger = logging.getLogger(__name__)


def _sql(statement: ClauseElement) -> str:
    """Compiled once: these run on the bare connection, since every request pays for them."""
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _add_if_new(table: Table, *left_out: str) -> str:
    values: JsonObject = {c.name: bindparam(c.name) for c in table.c if c.name not in left_out}
    return _sql(sqlite.insert(table).values(values).on_conflict_do_nothing())


_ONE: Any = literal_column("1")
_THE_RUN = runs.c.id == bindparam("run_id")
_NEXT_STEP = select(
    func.coalesce(func.max(records.c.step_index) + _ONE, literal_column("0"))
).where(records.c.run_id == bindparam("run_id"))

_ADD_RUN = _add_if_new(runs, "counted_calls", "closed_ms")
_ADD_HANDLE = _add_if_new(handles)
_ADD_LISTING = _add_if_new(listings)
_ADD_RECORD = _sql(
    records.insert()
    .inline()
    .values({column.name: bindparam(column.name) for column in records.c if column.name != "id"})
    .values(step_index=_NEXT_STEP.scalar_subquery())
)
_GET_RUN = _sql(select(runs).where(_THE_RUN))
_GET_CLOSED = _sql(select(runs.c.closed_ms).where(_THE_RUN))
_GET_PLAN = _sql(
    select(handles.c.plan).where(
        handles.c.run_id == bindparam("run_id"), handles.c.handle == bindparam("handle")
    )
)
_COUNT_CALL = _sql(
    runs.update()
    .where(_THE_RUN, runs.c.counted_calls < runs.c.max_calls)
    .values(counted_calls=runs.c.counted_calls + _ONE)
)
_CLOSE_RUN = _sql(
    runs.update().where(_THE_RUN, runs.c.closed_ms.is_(None)).values(closed_ms=bindparam("now"))
)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class TraceStore:
    def __init__(self, path: Path) -> None:
        self._engine = open_store(path, writable=True)
        self._checked_out = self._engine.raw_connection()
        self._lock = threading.Lock()
        self._stored_standing_runs: set[str] = set()

    def close(self) -> None:
        self._checked_out.close()
        self._engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        connection: Any = self._checked_out.driver_connection
        try:
            with self._lock, connection:
                yield connection
        except sqlite3.Error as error:
            logger.error("The trace store failed: %s", error)
            message = f"The request could not be traced ({error}), so it has no result. Try again."
            raise ToolError("trace_unavailable", message) from None

    def add_run(self, run: Run) -> None:
        with self._transaction() as connection:
            connection.execute(_ADD_RUN, _run_row(run))

    def get_run(self, run_id: str) -> Run | None:
        with self._transaction() as connection:
            found = connection.execute(_GET_RUN, {"run_id": plain(run_id)}).fetchone()
        if found is None:
            return None
        row = dict(zip(runs.columns.keys(), found, strict=True))
        return Run(
            id=row["id"],
            domain=row["domain"],
            standing=bool(row["standing"]),
            toolsets=tuple(orjson.loads(row["toolsets"])),
            tools=tuple(orjson.loads(row["tools"])),
            max_calls=row["max_calls"],
            label=row["label"],
            metadata=orjson.loads(row["metadata"]),
        )

    def is_closed(self, run: Run) -> bool:
        with self._transaction() as connection:
            return connection.execute(_GET_CLOSED, {"run_id": run.id}).fetchone()[0] is not None

    def count_call(self, run: Run) -> bool:
        """Take one of a run's `max_calls`, if any is left. No two workers get the same one."""
        with self._transaction() as connection:
            return connection.execute(_COUNT_CALL, {"run_id": run.id}).rowcount == 1

    def get_plan(self, run: Run, handle: str) -> JsonObject | None:
        with self._transaction() as connection:
            found = connection.execute(_GET_PLAN, {"run_id": run.id, "handle": handle}).fetchone()
        return orjson.loads(found[0]) if found else None

    def append(self, run: Run, record: Record) -> bool:
        """Commit a record. An answer closes its run; if another got there first, returns False."""
        row = _record_row(run, record)
        with self._transaction() as connection:
            if run.standing and run.id not in self._stored_standing_runs:
                connection.execute(_ADD_RUN, _run_row(run))
            if record.kind == "answer" and record.error_code is None:
                closing = {"run_id": run.id, "now": record.timestamp_ms}
                if not connection.execute(_CLOSE_RUN, closing).rowcount:
                    return False
            if record.kind == "list" and record.error_code is None:
                listing = {"id": digest(record.output, 32), "body": row["tool_output"]}
                connection.execute(_ADD_LISTING, listing)
                row |= {"tool_output": None, "listing_id": listing["id"]}
            for handle, plan in record.plans.items():
                made = {"run_id": run.id, "handle": handle, "plan": _text(plan)}
                connection.execute(_ADD_HANDLE, made)
            connection.execute(_ADD_RECORD, row)
        if run.standing:
            self._stored_standing_runs.add(run.id)
        return True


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
        "label": run.label,
        "metadata": _text(run.metadata),
        "created_ms": now_ms(),
    }


def _record_row(run: Run, record: Record) -> JsonObject:
    return {
        "run_id": run.id,
        "timestamp_ms": record.timestamp_ms,
        "turn": 0,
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
