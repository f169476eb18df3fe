"""Deletes runs from the trace store, also while a server writes to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select, true

from mockiverse.core.errors import InputError
from mockiverse.core.names import hint
from mockiverse.core.values import show
from mockiverse.traces.back_end import Location
from mockiverse.traces.reader import labels_in, no_such_run, open_existing
from mockiverse.traces.tables import handles, listings, planned, records, runs

# Each batch is one transaction, short enough that a server's calls only wait for it.
_RUNS_AT_ONCE = 100
_RECORDS_AT_ONCE = 5_000


@dataclass(frozen=True)
class Pruning:
    """All that is given must hold. With nothing, it is everything."""

    label: str | None = None
    run_id: str | None = None
    before_ms: int | None = None


def prune(location: Location, pruning: Pruning, *, dry_run: bool) -> tuple[int, int]:
    """How many runs and records went."""
    engine = open_existing(location, writable=True)
    try:
        with engine.connect() as connection:
            _check(connection, pruning)
            chosen = select(runs.c.id, runs.c.label, runs.c.standing).where(*_tests(pruning))
            found = connection.execute(chosen).all()
            ids = [run.id for run in found if not run.standing]
            labels = {run.label for run in found if not run.standing}
            # A server remembers that it has stored a standing run, so only its records go.
            loose: list[ColumnElement[bool]] = [
                records.c.run_id.in_([run.id for run in found if run.standing])
            ]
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
                _delete_unused(connection, pruning, labels)
        return len(ids), count
    finally:
        engine.dispose()


def _check(connection: Connection, pruning: Pruning) -> None:
    if pruning.run_id and not connection.scalar(
        select(exists().where(runs.c.id == pruning.run_id))
    ):
        raise no_such_run(connection, pruning.run_id)
    if pruning.label and pruning.label not in (known := labels_in(connection)):
        advice = hint(pruning.label, known, "labels")
        raise InputError(f"There is no label {show(pruning.label)}. {advice}")


def _tests(pruning: Pruning) -> list[ColumnElement[bool]]:
    tests: list[ColumnElement[bool]] = [true()]
    tests += [runs.c.label == pruning.label] if pruning.label else []
    tests += [runs.c.id == pruning.run_id] if pruning.run_id else []
    if pruning.before_ms:
        # A label goes whole or not at all, since a part of one would have another score.
        other = runs.alias()
        recent = select(other.c.label).where(
            other.c.created_ms >= pruning.before_ms, other.c.label.is_not(None)
        )
        is_free = or_(runs.c.label.is_(None), runs.c.label.not_in(recent))
        tests += [runs.c.created_ms < pruning.before_ms, is_free]
    return tests


def _delete_runs(connection: Connection, ids: Sequence[str]) -> None:
    # In PostgreSQL, this keeps a new record from coming between the statements.
    connection.execute(select(runs.c.id).where(runs.c.id.in_(ids)).with_for_update()).all()
    for table in (records, handles):
        connection.execute(table.delete().where(table.c.run_id.in_(ids)))
    connection.execute(runs.delete().where(runs.c.id.in_(ids)))
    connection.commit()


def _delete_loose(connection: Connection, tests: list[ColumnElement[bool]]) -> None:
    batch = select(records.c.id).where(*tests).limit(_RECORDS_AT_ONCE)
    while connection.execute(records.delete().where(records.c.id.in_(batch))).rowcount:
        connection.commit()


def _delete_unused(connection: Connection, pruning: Pruning, labels: set[str]) -> None:
    if not pruning.run_id:
        labels |= {pruning.label} if pruning.label and not pruning.before_ms else set()
        is_gone = true() if pruning == Pruning() else planned.c.label.in_(labels - {None})
        connection.execute(planned.delete().where(is_gone))
    if connection.dialect.name == "postgresql":  # where a record could take one up meanwhile
        connection.exec_driver_sql(f"LOCK TABLE {listings.name} IN EXCLUSIVE MODE")
    is_used = exists().where(records.c.listing_id == listings.c.id)
    connection.execute(listings.delete().where(~is_used))
    connection.commit()
