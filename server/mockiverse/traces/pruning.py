"""Deletes runs from the trace store, also while a server writes to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select, true

from mockiverse.core.clock import now_ms
from mockiverse.traces.back_end import Location
from mockiverse.traces.reader import check_label, no_such_run, open_existing
from mockiverse.traces.tables import attachments, handles, listings, planned, records, runs

# Each batch is one transaction, short enough that a server's calls wait but do not time out.
_RUNS_AT_ONCE = 100
_RECORDS_AT_ONCE = 5_000
# An open run that has been idle for longer than the longest `run --timeout` is abandoned.
_ABANDONED_MS = 24 * 3_600_000
_BETWEEN_RUNS_MS = 60_000


@dataclass(frozen=True)
class Pruning:
    """Which runs to delete. They must match every field that is set; with none set, all match."""

    label: str | None = None
    run_id: str | None = None
    before_ms: int | None = None


class Pruned(NamedTuple):
    """How many runs and records were deleted, and how many runs were kept as in progress."""

    runs: int
    records: int
    kept_runs: int


def prune(location: Location, pruning: Pruning, *, dry_run: bool, force: bool = False) -> Pruned:
    """A run in progress stays, with the rest of its label, unless it is named or `force` is set."""
    engine = open_existing(location, writable=True)
    try:
        with engine.connect() as connection:
            _check(connection, pruning)
            chosen = select(runs.c.id, runs.c.label, runs.c.standing).where(*_tests(pruning))
            matched = connection.execute(chosen).all()
            labels = {run.label for run in matched} | _planned_labels(connection, pruning)
            busy_runs, busy_labels = (
                (set(), set()) if force or pruning.run_id else _in_progress(connection)
            )
            found = [r for r in matched if r.id not in busy_runs and r.label not in busy_labels]
            ids = [run.id for run in found if not run.standing]
            # A server caches the fact that a standing run is stored, so delete only its records.
            loose: list[ColumnElement[bool]] = [
                records.c.run_id.in_([run.id for run in found if run.standing])
            ]
            # Keep the changes since the last reset, since they are the playground's current state.
            base = select(runs.c.base_revision).where(runs.c.id == records.c.run_id)
            loose.append(
                records.c.changes.is_(None) | (records.c.revision < base.scalar_subquery())
            )
            loose += [records.c.timestamp_ms < pruning.before_ms] if pruning.before_ms else []
            count = connection.scalar(select(func.count()).where(*loose)) or 0
            for start in range(0, len(ids), _RUNS_AT_ONCE):
                batch = ids[start : start + _RUNS_AT_ONCE]
                count += (
                    connection.scalar(select(func.count()).where(records.c.run_id.in_(batch))) or 0
                )
                if not dry_run:
                    _delete_runs(connection, batch)
            if not dry_run:
                _delete_loose(connection, loose)
                _delete_unused(connection, set() if pruning.run_id else labels - busy_labels)
        return Pruned(len(ids), count, len(matched) - len(found))
    finally:
        engine.dispose()


def _check(connection: Connection, pruning: Pruning) -> None:
    if pruning.run_id and not connection.scalar(
        select(exists().where(runs.c.id == pruning.run_id))
    ):
        raise no_such_run(connection, pruning.run_id)
    if pruning.label:
        check_label(connection, pruning.label)


def _tests(pruning: Pruning) -> list[ColumnElement[bool]]:
    tests: list[ColumnElement[bool]] = [true()]
    tests += [runs.c.label == pruning.label] if pruning.label else []
    tests += [runs.c.id == pruning.run_id] if pruning.run_id else []
    if pruning.before_ms:
        # Delete all of a label's runs or none, since deleting some would change its score.
        other = runs.alias()
        recent = select(other.c.label).where(
            other.c.created_ms >= pruning.before_ms, other.c.label.is_not(None)
        )
        is_free = or_(runs.c.label.is_(None), runs.c.label.not_in(recent))
        tests += [runs.c.created_ms < pruning.before_ms, is_free]
    return tests


def _planned_labels(connection: Connection, pruning: Pruning) -> set[str]:
    """The labels to prune even if they have only a plan."""
    if pruning.before_ms:
        return set()
    if pruning.label:
        return {pruning.label}
    return set(connection.scalars(select(planned.c.label).distinct()))


def _in_progress(connection: Connection) -> tuple[set[str], set[str]]:
    """The runs that an agent may be working on, and the labels that are still being run."""
    since = now_ms() - _ABANDONED_MS
    is_used = exists().where(records.c.run_id == runs.c.id, records.c.timestamp_ms >= since)
    open_runs = connection.execute(
        select(runs.c.id, runs.c.label).where(
            runs.c.closed_ms.is_(None), ~runs.c.standing, or_(runs.c.created_ms >= since, is_used)
        )
    ).all()
    # Between two runs a label has no open run, so also keep unfinished labels that just closed one.
    just_ended = select(runs.c.label).where(runs.c.closed_ms >= now_ms() - _BETWEEN_RUNS_MS)
    made = select(func.count()).where(
        runs.c.label == planned.c.label, runs.c.task_id == planned.c.task_id
    )
    unfinished = select(planned.c.label).where(
        planned.c.label.in_(just_ended),
        planned.c.problem.is_(None),
        planned.c.repeats > made.scalar_subquery(),
    )
    labels = {run.label for run in open_runs if run.label is not None}
    return {run.id for run in open_runs}, labels | set(connection.scalars(unfinished.distinct()))


def _delete_runs(connection: Connection, ids: Sequence[str]) -> None:
    # In PostgreSQL, this keeps a new record from coming between the statements.
    connection.execute(select(runs.c.id).where(runs.c.id.in_(ids)).with_for_update()).all()
    for table in (records, handles, attachments):
        connection.execute(table.delete().where(table.c.run_id.in_(ids)))
    connection.execute(runs.delete().where(runs.c.id.in_(ids)))
    connection.commit()


def _delete_loose(connection: Connection, tests: list[ColumnElement[bool]]) -> None:
    batch = select(records.c.id).where(*tests).limit(_RECORDS_AT_ONCE)
    while connection.execute(records.delete().where(records.c.id.in_(batch))).rowcount:
        connection.commit()


def _delete_unused(connection: Connection, labels: set[str]) -> None:
    for label in labels - {None}:
        connection.execute(planned.delete().where(planned.c.label == label))
        connection.commit()
    # In PostgreSQL, a new record could otherwise refer to a listing while it is deleted.
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"LOCK TABLE {listings.name} IN EXCLUSIVE MODE")
    is_used = exists().where(records.c.listing_id == listings.c.id)
    connection.execute(listings.delete().where(~is_used))
    connection.commit()
