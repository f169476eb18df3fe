"""Reads the trace store from any process, whether or not a server is writing to it."""

from collections.abc import Iterator

import orjson
from sqlalchemy import Connection, Engine, func, select

from mockiverse.core.errors import InputError
from mockiverse.core.names import hint, nearest
from mockiverse.core.values import JsonObject, show
from mockiverse.state.changes import decode_changes, net_changes
from mockiverse.traces.back_end import Location
from mockiverse.traces.connection import open_store
from mockiverse.traces.migrations import as_stored, stored_version
from mockiverse.traces.tables import planned, records, runs, trace

_PAGE = 500
_JSON_FIELDS = ("args", "args_used", "tool_output", "run_metadata")


def read_records(
    location: Location, run_id: str | None = None, label: str | None = None
) -> Iterator[JsonObject]:
    """The records that are there when this starts, oldest first."""
    if run_id is None and label is None and location.identity() is None:
        return
    engine = open_existing(location)
    try:
        with engine.connect() as connection:
            newest = connection.scalar(select(func.max(records.c.id))) or 0
            version = stored_version(connection)
            added = (as_stored(records.c[name], version) for name in ("changes", "broken_rule"))
            wanted, place = trace.add_columns(*added).where(records.c.id <= newest), records.c.id
            if run_id is not None:
                if not connection.scalar(select(runs.c.id).where(runs.c.id == run_id)):
                    raise no_such_run(connection, run_id)
                wanted, place = wanted.where(records.c.run_id == run_id), records.c.step_index
            if label is not None:
                check_label(connection, label)
                wanted = wanted.where(runs.c.label == label)
            # Read in pages, since a long read transaction would block WAL checkpoints.
            after = -1
            while page := connection.execute(
                wanted.where(place > after).order_by(place).limit(_PAGE)
            ).all():
                after = getattr(page[-1], place.name)
                for row in page:
                    fields = {str(name): value for name, value in row._asdict().items()}
                    del fields["id"]
                    if changes := fields.pop("changes"):
                        fields["changes"] = net_changes([decode_changes(changes)])
                    if fields["broken_rule"] is None:
                        del fields["broken_rule"]
                    yield fields | {name: orjson.loads(fields[name]) for name in _JSON_FIELDS}
    finally:
        engine.dispose()


def open_existing(location: Location, *, writable: bool = False) -> Engine:
    if location.identity() is None:
        raise InputError(
            f"There is no trace store at {location}. The first run or call makes one; if there "
            "has been one, check --home and --trace-store."
        )
    return open_store(location, writable=writable)


def labels_in(connection: Connection) -> list[str]:
    named = select(runs.c.label).where(runs.c.label.is_not(None))
    return sorted(connection.scalars(named.union(select(planned.c.label))))


def check_label(connection: Connection, label: str) -> None:
    if label not in (known := labels_in(connection)):
        raise InputError(f"There is no label {show(label)}. {hint(label, known, 'labels')}")


def no_such_run(connection: Connection, run_id: str) -> InputError:
    newest = select(runs.c.id).order_by(runs.c.created_ms.desc()).limit(100)
    recent = list(connection.scalars(newest))
    shown = dict.fromkeys([*nearest(run_id, recent, 1), *recent[:4]])
    others = f" Recent runs: {', '.join(shown)}." if shown else ""
    return InputError(f"There is no run {show(run_id)}.{others}")
