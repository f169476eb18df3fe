"""The trace store's tables, which other programs may read. Times are in Unix milliseconds.

A new column is declared here with the version that adds it, which is all that `migrations` needs.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    literal_column,
    null,
    select,
    text,
)
from sqlalchemy.types import TypeEngine

FORMAT_VERSION = 2

metadata = MetaData()


def _sparse_index(name: str, column: str, *, unique: bool, on: Sequence[str] = ()) -> Index:
    """A partial index, which leaves out the rows where the column is null."""
    is_set = text(f"{column} IS NOT NULL")
    return Index(
        name, *(on or [column]), unique=unique, sqlite_where=is_set, postgresql_where=is_set
    )


def _added(
    name: str, kind: type[TypeEngine[Any]], default: ColumnElement[Any] | None = None, *, since: int
) -> Column[Any]:
    """A column that earlier versions lack. `migrations` adds it, or reads it as its default."""
    info = {"since": since, "default": null() if default is None else default}
    return Column(name, kind, nullable=default is None, server_default=default, info=info)


store_format = Table("store_format", metadata, Column("version", Integer, nullable=False))

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("standing", Boolean, nullable=False),
    Column("domain", Text),
    # This and `tools` are JSON lists. `faults`, `metadata` and `prices` are JSON objects.
    Column("toolsets", Text, nullable=False),
    Column("tools", Text, nullable=False),
    Column("max_calls", BigInteger),
    # Kept only with `max_calls`.
    Column("counted_calls", BigInteger, nullable=False, server_default="0"),
    Column("faults", Text),
    Column("fault_draws", BigInteger, nullable=False, server_default="0"),
    Column("label", Text),
    Column("metadata", Text, nullable=False),
    Column("task_id", Text),
    # JSON: the task's fingerprint, questions, instructions, universe and rules.
    Column("assignment", Text),
    Column("fingerprint", Text),
    Column("turn", Integer, nullable=False, server_default="0"),
    Column("created_ms", BigInteger, nullable=False),
    Column("closed_ms", BigInteger),
    # Null unless it was closed without its last answer.
    Column("ended_because", Text),
    Column("request_key", Text),
    _added("isolated", Boolean, false(), since=2),
    # Whether `ended_because` is a fault of the set-up.
    _added("setup_error", Boolean, false(), since=2),
    # How many calls have changed its rows.
    _added("revision", BigInteger, literal_column("0"), since=2),
    # The revision at which a playground was last reset.
    _added("base_revision", BigInteger, literal_column("0"), since=2),
    _added("prices", Text, since=2),
    # The size of its attachments, and the time of the last.
    _added("attached_bytes", BigInteger, literal_column("0"), since=2),
    _added("attached_ms", BigInteger, since=2),
    _sparse_index("runs_by_request", "request_key", unique=True),
    Index("runs_by_label", "label", "task_id"),
    # For a reader that follows the store.
    Index("runs_by_start", "created_ms"),
    Index("runs_by_end", "closed_ms"),
    _sparse_index("runs_by_attachment", "attached_ms", unique=False),
)

# The runs that a label is meant to have, so that one which never started still counts.
planned = Table(
    "planned",
    metadata,
    Column("label", Text, primary_key=True),
    Column("task_id", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("repeats", Integer, nullable=False),
    # Whether the pilot endpoint has given it out.
    Column("claimed", Boolean, nullable=False, server_default="0"),
    # Why its run could not start.
    Column("problem", Text),
    sqlite_with_rowid=False,
)

# Every run lists its tools, and a list can be 100 kB, so each distinct one is stored once.
listings = Table(
    "listings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("run_id", Text, ForeignKey(runs.c.id), nullable=False),
    Column("step_index", BigInteger, nullable=False),
    Column("timestamp_ms", BigInteger, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("transport", Text, nullable=False),
    Column("tool_name", Text),
    Column("args", Text, nullable=False),
    Column("args_used", Text, nullable=False),
    Column("tool_output", Text),
    # A listing has this in the place of `tool_output`.
    Column("listing_id", Text, ForeignKey(listings.c.id)),
    Column("error_code", Text),
    Column("duration_ms", Float, nullable=False),
    Column("policy_breach", Boolean, nullable=False),
    Column("fault", Text),
    Column("traceparent", Text),
    # A hash of the request and its Idempotency-Key.
    Column("request_key", Text),
    # As its tool declares it. Null in records of version 1.
    _added("result_kind", Text, since=2),
    # The run's, as the call saw it.
    _added("revision", BigInteger, since=2),
    # JSON: for each row its table, rowid, key columns, visible cells before and after, and hidden
    # cells that a default or a trigger wrote.
    _added("changes", Text, since=2),
    _added("broken_rule", Text, since=2),
    UniqueConstraint("run_id", "step_index"),
    _sparse_index("records_by_request", "request_key", unique=True),
    _sparse_index("records_by_listing", "listing_id", unique=False),
    _sparse_index("changes_by_run", "changes", unique=True, on=["run_id", "revision"]),
    # Never reuse an id after pruning, or a reader that polls for higher ids would miss the record.
    sqlite_autoincrement=True,
)

handles = Table(
    "handles",
    metadata,
    Column("run_id", Text, ForeignKey(runs.c.id), primary_key=True),
    Column("handle", Text, primary_key=True),
    # JSON: its `version`, an `operation`, the handles that are its `inputs`, its options, any
    # `revisions` of the run's changes that it has, and as `data` the run's fingerprint, or else a
    # hash of the database's file.
    Column("plan", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The messages and usage that an agent reports, with a row for each request that sent some.
attachments = Table(
    "attachments",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("run_id", Text, ForeignKey(runs.c.id), nullable=False),
    # This and `tools` are JSON lists.
    Column("messages", Text, nullable=False),
    Column("tools", Text, nullable=False),
    Column("input_tokens", BigInteger),
    Column("cached_tokens", BigInteger),
    Column("output_tokens", BigInteger),
    Column("request_key", Text),
    Index("attachments_by_run", "run_id"),
    _sparse_index("attachments_by_request", "request_key", unique=True),
    info={"since": 2},
)

# A record with all that is known of it. It is stored as the view `trace`.
trace = select(
    records.c.id,
    records.c.run_id,
    records.c.step_index,
    records.c.timestamp_ms,
    records.c.turn,
    records.c.kind,
    records.c.transport,
    records.c.tool_name,
    records.c.args,
    func.coalesce(records.c.tool_output, listings.c.body).label("tool_output"),
    records.c.error_code.is_(None).label("success_bool"),
    records.c.error_code,
    records.c.duration_ms,
    runs.c.metadata.label("run_metadata"),
    records.c.args_used,
    runs.c.domain,
    runs.c.label,
    runs.c.task_id,
    records.c.policy_breach,
    records.c.fault,
    records.c.traceparent,
).select_from(records.join(runs).outerjoin(listings))


def create(connection: Connection) -> None:
    # With checkfirst=False, another program's table of the same name is an error, and is never
    # used.
    metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql(f"CREATE VIEW trace AS {trace.compile(connection)}")
    connection.execute(store_format.insert(), {"version": FORMAT_VERSION})
