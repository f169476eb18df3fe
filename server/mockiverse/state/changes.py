"""Changes to rows: as they are stored, and as they are shown and scored."""

import base64
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import orjson

from mockiverse.core.values import JsonObject, show, to_json

Cells = dict[str, Any]

_TAGGED_CELL = re.compile(r'\{"(?:blob|float)":')


class RowChange(NamedTuple):
    """What one call did to one row. `before` and `after` have only the visible cells."""

    table: str
    row_id: Sequence[Any]
    """The rowid, or the primary key of a table that has none."""
    key: Sequence[str]
    """The columns that people tell its rows apart by, if they are visible."""
    before: Cells | None
    after: Cells | None
    hidden: Cells
    """The hidden cells that a default or a trigger wrote. They are never shown."""
    is_id_shown: bool = False
    """Whether `row_id` may be shown, which a hidden primary key may not."""


def encode_changes(changes: Sequence[RowChange]) -> bytes:
    """Encode as lossless JSON. `to_json` is not lossless for blobs and infinities."""
    return orjson.dumps([[c.table, *_convert(c, _encode_cell)] for c in changes])


def decode_changes(encoded: bytes | str) -> list[RowChange]:
    stored = list(map(RowChange._make, orjson.loads(encoded)))
    if not _TAGGED_CELL.search(encoded if isinstance(encoded, str) else encoded.decode()):
        return stored
    return [RowChange(change.table, *_convert(change, _decode_cell)) for change in stored]


def _convert(change: RowChange, convert: Any) -> tuple[Any, ...]:
    rows = (row and {name: convert(cell) for name, cell in row.items()} for row in change[3:6])
    return [*map(convert, change.row_id)], change.key, *rows, change.is_id_shown


def _encode_cell(cell: Any) -> Any:
    if isinstance(cell, bytes):
        return {"blob": base64.b64encode(cell).decode()}
    return {"float": str(cell)} if isinstance(cell, float) and math.isinf(cell) else cell


def _decode_cell(cell: Any) -> Any:
    if not isinstance(cell, dict):
        return cell
    return base64.b64decode(cell["blob"]) if "blob" in cell else float(cell["float"])


def net_changes(calls: Iterable[Sequence[RowChange]]) -> list[JsonObject]:
    """The visible effect of these calls together, as `{"table", "key", "before", "after"}`."""
    net: dict[tuple[Any, ...], JsonObject] = {}

    def entry(change: RowChange, row: Cells, before: Cells | None) -> JsonObject:
        key = {name: row[name] for name in change.key}
        identity: Iterable[Any] = key.items()
        if not key or None in key.values():
            identity, is_short = change.row_id, change.is_id_shown and len(change.row_id) == 1
            key = {"rowid": change.row_id[0]} if is_short else row
        blank = {"table": change.table, "key": key, "before": before}
        return net.setdefault((change.table, *identity), blank)

    for changes in calls:
        # Removals come first, since one call can move a key from one row to another.
        for change in changes:
            if change.before:
                entry(change, change.before, change.before)["after"] = None
        for change in changes:
            if change.after:
                entry(change, change.after, None)["after"] = change.after
    changed = [change for change in net.values() if change["before"] != change["after"]]
    shown: list[JsonObject] = orjson.loads(to_json(changed))
    return shown


def changed_columns(change: JsonObject) -> list[str]:
    """The changed columns of one of `net_changes`: all, if the row was added or deleted."""
    before, after = change["before"], change["after"]
    if before is None or after is None:
        return list(before or after)
    return [name for name in after if before.get(name) != after[name]]


def row_label(change: JsonObject) -> str:
    """Such as `orders (id 7)`."""
    key = ", ".join(f"{name} {value}" for name, value in change["key"].items())
    return f"{change['table']} ({key})"


def change_line(change: JsonObject) -> str:
    """Such as `~ orders (id 7): status "Placed" -> "Cancelled"`."""
    before, after = change["before"], change["after"]
    if before is None or after is None:
        cells = [f"{name} {show(cell)}" for name, cell in (before or after).items()]
    else:
        cells = [f"{n} {show(before.get(n))} -> {show(after[n])}" for n in changed_columns(change)]
    mark = "+" if before is None else "-" if after is None else "~"
    return f"{mark} {row_label(change)}: {', '.join(cells)}"
