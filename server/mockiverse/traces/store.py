"""The server's side of the trace store: runs, their records and their handles.

Each statement is in the SQL that SQLite and PostgreSQL have in common.
"""

from functools import lru_cache, partial
from typing import NamedTuple

import orjson

from mockiverse.core.clock import now_ms
from mockiverse.core.errors import ErrorCode, ToolError
from mockiverse.core.names import digest
from mockiverse.core.values import JsonObject, plain, show, to_json
from mockiverse.state.history import History
from mockiverse.tools.tool import can_write
from mockiverse.traces.back_end import Location, StoreSession
from mockiverse.traces.connection import prepare_store
from mockiverse.traces.records import RunRecord, TraceRecord, spoils
from mockiverse.traces.run_state import Histories, Revision
from mockiverse.traces.tables import runs

_ADD_RUN = """
INSERT INTO runs (id, standing, domain, toolsets, tools, max_calls, faults, label, metadata,
    task_id, assignment, fingerprint, created_ms, request_key, isolated, prices)
VALUES (:id, :standing, :domain, :toolsets, :tools, :max_calls, :faults, :label, :metadata,
    :task_id, :assignment, :fingerprint, :created_ms, :request_key, :isolated, :prices)
ON CONFLICT DO NOTHING"""
_ADD_RECORD = """
INSERT INTO records ({columns}, step_index)
VALUES ({values}, (SELECT coalesce(max(step_index) + 1, 0) FROM records WHERE run_id = :run_id))"""
_UNLESS_REPEATED = " ON CONFLICT (request_key) WHERE request_key IS NOT NULL DO NOTHING"
# The same step over replaced data has the same handle, and a new plan.
_ADD_HANDLE = """
INSERT INTO handles (run_id, handle, plan) VALUES (:run_id, :handle, :plan)
ON CONFLICT (run_id, handle) DO UPDATE SET plan = excluded.plan"""
_ADD_LISTING = "INSERT INTO listings (id, body) VALUES (:id, :body) ON CONFLICT DO NOTHING"

_RUNS = f"SELECT {', '.join(runs.columns.keys())} FROM runs"
_GET_RUN = f"{_RUNS} WHERE id = :run_id"
_GET_EARLIER_RUN = f"{_RUNS} WHERE request_key = :request_key"
_GET_PROGRESS = "SELECT turn, closed_ms, counted_calls, revision FROM runs WHERE id = :run_id"
_GET_REVISION = "SELECT revision, base_revision, fingerprint FROM runs WHERE id = :run_id"
_GET_PLAN = "SELECT plan FROM handles WHERE run_id = :run_id AND handle = :handle"
_GET_ANSWERS = """
SELECT args_used FROM records WHERE run_id = :run_id AND kind = 'answer' AND error_code IS NULL
ORDER BY step_index"""
_GET_ERROR = """
SELECT 1 FROM records WHERE run_id = :run_id AND turn = :turn AND error_code = :code LIMIT 1"""
_GET_EARLIER_REPLY = """
SELECT coalesce(tool_output, body), error_code
FROM records LEFT JOIN listings ON listings.id = listing_id WHERE request_key = :request_key"""

_COUNT_CALL = """
UPDATE runs SET counted_calls = counted_calls + 1 WHERE id = :run_id AND counted_calls < max_calls
"""
_DRAW_FAULT = (
    "UPDATE runs SET fault_draws = fault_draws + 1 WHERE id = :run_id RETURNING fault_draws"
)
_ADVANCE = """
UPDATE runs SET revision = :number + 1, base_revision = :base, fingerprint = :fingerprint
WHERE id = :run_id"""
_RESET = "UPDATE runs SET revision = revision + 1, base_revision = revision + 1 WHERE id = :run_id"
_END_TURN = "UPDATE runs SET turn = :next, closed_ms = :now WHERE id = :run_id"
_END_RUN = """
UPDATE runs SET closed_ms = :now, ended_because = :reason, setup_error = :setup_error
WHERE id = :run_id AND closed_ms IS NULL"""


class RevisionConflictError(Exception):
    """Another call changed the run's rows first, so this call must be retried."""


class EarlierReply(NamedTuple):
    """The stored reply to a request that has been sent again."""

    output: str
    error_code: ErrorCode | None


class _Progress(NamedTuple):
    turn: int
    closed_ms: int | None
    counted_calls: int
    revision: int


class TraceStore:
    """Stores runs and records. Call each method but `append` through `with_retry`, as it blocks."""

    def __init__(self, location: Location) -> None:
        prepare_store(location)
        self.location = location
        writer = location.writer()
        self.session, self.with_retry, self.close = writer.session, writer.with_retry, writer.close
        self._commit = writer.commit
        self._stored_standing_runs: set[str] = set()
        self.histories = Histories()

    def add_run(self, run: RunRecord, request_key: str | None = None) -> RunRecord:
        """Store a run and return it. For a repeated request, return the earlier run."""
        row = _run_row(run) | {"request_key": request_key}
        with self.session(lock=run.id) as session:
            if session.execute(_ADD_RUN, row).rowcount or request_key is None:
                return run
            return _as_run(session.execute(_GET_EARLIER_RUN, row).fetchone())

    def get_run(self, run_id: str) -> RunRecord:
        with self.session() as session:
            found = session.execute(_GET_RUN, {"run_id": plain(run_id)}).fetchone()
        if found is None or (run := _as_run(found)).standing:
            message = f"There is no run {show(run_id)}. POST /runs starts one."
            raise ToolError("unknown_run", message)
        return run

    def admit(self, run: RunRecord, record: TraceRecord) -> None:
        """Set the record's turn and revision, and fail early if `append` would refuse it."""
        with self.session() as session:
            record.turn, closed, calls, revision = _progress(session, run)
        if can_write(run.toolsets):
            record.revision = Revision(revision, fingerprint=run.fingerprint)
        if closed and record.kind != "list":
            raise _closed()
        if record.kind == "call" and run.max_calls is not None:
            if calls >= run.max_calls:
                raise _out_of_calls(run)
            record.is_counted = True

    def revision_of(self, run: RunRecord) -> Revision:
        with self.session() as session:
            found = session.execute(_GET_REVISION, {"run_id": run.id}).fetchone()
        return Revision(*found) if found else Revision()

    def history(self, run: RunRecord, revision: Revision) -> History:
        with self.session() as session:
            return self.histories.load(session, run.id, revision)

    def reset(self, playground: RunRecord) -> None:
        with self.session(lock=playground.id) as session:
            session.execute(_RESET, {"run_id": playground.id})

    def draw_fault(self, run: RunRecord) -> int:
        """A number that rises with each call, whichever worker serves it."""
        with self.session(lock=run.id) as session:
            return int(session.execute(_DRAW_FAULT, {"run_id": run.id}).fetchall()[0][0])

    def answers(self, run: RunRecord) -> tuple[list[JsonObject], bool]:
        """The answers that a run has taken, and whether it is closed."""
        with self.session() as session:
            closed = _progress(session, run).closed_ms
            given = session.execute(_GET_ANSWERS, {"run_id": run.id}).fetchall()
        return [orjson.loads(answer) for (answer,) in given], bool(closed)

    def has_error(self, run: RunRecord, turn: int, code: ErrorCode) -> bool:
        """Whether a request of this turn has been refused with the code."""
        with self.session() as session:
            found = session.execute(_GET_ERROR, {"run_id": run.id, "turn": turn, "code": code})
            return found.fetchone() is not None

    def end_run(self, run: RunRecord, reason: str, *, setup_error: bool = False) -> None:
        """Close a run that is still open, so that no late answer counts."""
        ending = {"now": now_ms(), "reason": plain(reason), "setup_error": setup_error}
        with self.session(lock=run.id) as session:
            session.execute(_END_RUN, {"run_id": run.id, **ending})

    def get_plan(self, run: RunRecord, handle: str) -> JsonObject | None:
        with self.session() as session:
            found = session.execute(_GET_PLAN, {"run_id": run.id, "handle": handle}).fetchone()
        return orjson.loads(found[0]) if found else None

    async def append(self, run: RunRecord, record: TraceRecord) -> EarlierReply | None:
        """Commit a record, or return the earlier reply if its request is a repeat.

        A successful call or answer is refused if its turn has ended meanwhile.
        """
        row = _record_row(run, record)  # before the lock, which other workers may be waiting for
        earlier = await self._commit(run.id, partial(self._append, run, record, row))
        if run.standing:
            self._stored_standing_runs.add(run.id)
        if isinstance(earlier, RevisionConflictError):
            raise earlier
        return earlier

    def _append(
        self, run: RunRecord, record: TraceRecord, row: JsonObject, session: StoreSession
    ) -> EarlierReply | RevisionConflictError | None:
        """A conflict is returned, since raising it would roll back the whole batch."""
        succeeded = record.error_code is None
        if run.standing and run.id not in self._stored_standing_runs:
            session.execute(_ADD_RUN, _run_row(run))
        seen = record.revision if record.changes else None
        progress = _progress(session, run) if seen or not run.standing else None
        if progress and not run.standing and (succeeded or seen) and record.kind != "list":
            _check_turn(record, progress.turn, progress.closed_ms)
        # The call's number can be the higher one, but only when new data has restarted a
        # playground.
        if progress and seen and progress.revision > seen.number:
            return RevisionConflictError()
        if succeeded and record.kind == "list":
            listing = {"id": digest(record.output, 32), "body": row["tool_output"]}
            session.execute(_ADD_LISTING, listing)
            row = row | {"tool_output": None, "listing_id": listing["id"]}
        for handle, plan in record.plans.items():
            session.execute(_ADD_HANDLE, {"run_id": run.id, "handle": handle, "plan": _text(plan)})
        if not session.execute(_add_record(tuple(row)), row).rowcount:
            return EarlierReply(*session.execute(_GET_EARLIER_REPLY, row).fetchone())
        if seen:
            session.execute(_ADVANCE, {"run_id": run.id, **seen._asdict()})
        if succeeded and record.kind == "answer" and not run.standing:
            _end_turn(session, run, record)
        # Count the call in the same transaction as its record, so that a crash does not use one up.
        counts = record.is_counted and not spoils(record.fault)
        if counts and not session.execute(_COUNT_CALL, {"run_id": run.id}).rowcount:
            raise _out_of_calls(run)
        return None


def _progress(session: StoreSession, run: RunRecord) -> _Progress:
    found = session.execute(_GET_PROGRESS, {"run_id": run.id}).fetchone()
    if found is None:
        raise pruned()
    return _Progress._make(found)


def _check_turn(record: TraceRecord, turn: int, closed_ms: int | None) -> None:
    if closed_ms:
        raise _closed()
    if turn != record.turn:
        raise ToolError(
            "turn_answered", "Its question was answered while this request was running."
        )


def _end_turn(session: StoreSession, run: RunRecord, answer: TraceRecord) -> None:
    is_last = answer.turn + 1 == run.turns
    ending = {"next": answer.turn + (not is_last), "now": answer.timestamp_ms if is_last else None}
    session.execute(_END_TURN, {"run_id": run.id, **ending})


def pruned() -> ToolError:
    return ToolError("unknown_run", "This run has been pruned. POST /runs starts another.")


def _closed() -> ToolError:
    return ToolError("run_closed", "This run is over, and takes no more calls.")


def _out_of_calls(run: RunRecord) -> ToolError:
    message = f"This run has made the {run.max_calls} calls that it may. Give your answer."
    return ToolError("too_many_calls", message)


def _text(value: object) -> str:
    return to_json(value).decode()


def _as_run(row: tuple[object, ...]) -> RunRecord:
    return RunRecord.from_row(dict(zip(runs.columns.keys(), row, strict=True)))


def _run_row(run: RunRecord) -> JsonObject:
    return {
        "id": run.id,
        "standing": run.standing,
        "domain": run.domain,
        "toolsets": _text(run.toolsets),
        "tools": _text(run.tools),
        "max_calls": run.max_calls,
        "faults": run.faults and _text(run.faults),
        "prices": run.prices and _text(run.prices),
        "label": run.label,
        "metadata": _text(run.metadata),
        "task_id": run.assignment and run.assignment.task_id,
        "assignment": run.assignment and _text(vars(run.assignment)),
        "fingerprint": run.fingerprint,
        "created_ms": run.created_ms,
        "request_key": None,
        "isolated": run.isolated,
    }


@lru_cache(maxsize=256)
def _add_record(columns: tuple[str, ...]) -> str:
    sql = _ADD_RECORD.format(columns=", ".join(columns), values=f":{', :'.join(columns)}")
    return sql + _UNLESS_REPEATED * ("request_key" in columns)


def _record_row(run: RunRecord, record: TraceRecord) -> JsonObject:
    """Without its nulls, which are half of its columns, and the slowest values to bind."""
    row = {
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
        "result_kind": record.result_kind,
        "revision": record.revision and record.revision.number,
        "changes": record.changes and record.changes.decode(),
        "broken_rule": record.broken_rule,
        "error_code": record.error_code,
        "duration_ms": record.duration_ms,
        "traceparent": record.traceparent,
        "request_key": record.request_key,
    }
    return {name: value for name, value in row.items() if value is not None}
