"""Copies a run. Its changes are in its records, so the copy has the same state too."""

from dataclasses import replace

from sqlalchemy import Table

from mockiverse.core.errors import ToolError
from mockiverse.core.values import plain, to_json
from mockiverse.traces.records import RunRecord, new_run_id
from mockiverse.traces.store import TraceStore
from mockiverse.traces.tables import attachments, handles, records, runs


def _copy(table: Table, *, by: str, order: str, new: list[str], without: list[str]) -> str:
    """A statement that copies the source's rows, with parameters for the columns in `new`."""
    names = [name for name in table.columns.keys() if name not in without]  # noqa: SIM118
    values = [f":{name}" if name in new else name for name in names]
    return (
        f"INSERT INTO {table.name} ({', '.join(names)}) "
        f"SELECT {', '.join(values)} FROM {table.name} WHERE {by} = :source ORDER BY {order}"
    )


_COPY_RUN = _copy(
    runs, by="id", order="id", new=["id", "label", "metadata"], without=["request_key"]
)
# Token usage is not copied, so that its cost is counted only once.
_TOKENS = ["input_tokens", "cached_tokens", "output_tokens"]
_COPY_PARTS = [
    _copy(table, by="run_id", order=order, new=["run_id"], without=["id", "request_key", *_TOKENS])
    for table, order in ((records, "step_index"), (handles, "handle"), (attachments, "id"))
]


def fork_run(store: TraceStore, source: RunRecord, label: str | None) -> RunRecord:
    """The fork keeps its source's start time, which is the clock that its actions see."""
    metadata = source.metadata | {"forked_from": source.id}
    fork = replace(source, id=new_run_id(), label=plain(label), metadata=metadata)
    values = {
        "source": source.id,
        "id": fork.id,
        "run_id": fork.id,
        "label": fork.label,
        "metadata": to_json(metadata).decode(),
    }
    with store.session(lock=source.id) as session:
        if not session.execute(_COPY_RUN, values).rowcount:
            raise ToolError("unknown_run", "This run has been pruned, and cannot be forked.")
        for statement in _COPY_PARTS:
            session.execute(statement, values)
    return fork
