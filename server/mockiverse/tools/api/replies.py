"""Puts rows into the JSON that an operation replies with."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from email.utils import format_datetime
from typing import Any

import orjson

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, take_within, to_json
from mockiverse.domains.api_spec import OperationPart
from mockiverse.domains.json_schemas import Schemas, required_in
from mockiverse.state.changes import Cells
from mockiverse.tools.api.paging import POSITION, Page, Paging
from mockiverse.tools.api.templates import fill, placeholders_in
from mockiverse.tools.kinds import INTEGER
from mockiverse.tools.tool import Param

WRAPPER = "result"
"""MCP wants an object, so a reply that is none goes under this key."""
NEXT_URL = "next_url"
DONE = {"status": "done"}
SKIP = Param(
    "skip_records",
    INTEGER,
    "Only if a result was truncated: its next_skip_records, to get the rest of the same page.",
    required=False,
    default=0,
    minimum=0,
)

_RFC_2822 = "date-time-rfc-2822"
_Decoder = Callable[[Any], Any]


def is_wrapped(template: Any) -> bool:
    return not (isinstance(template, dict) or template in ("$row", None))


class Replier:
    """Fills in one operation's `result` with the rows of a call."""

    def __init__(self, spec: OperationPart, schemas: Schemas, paging: Paging) -> None:
        self._template, self._paging = spec.result, paging
        self.placeholders = set(placeholders_in(spec.result))
        self._needs_row = any(name.partition(".")[0] == "row" for name in self.placeholders)
        self._fields = None if spec.record is None else list(_fields(spec.record, schemas))
        if is_wrapped(spec.result):
            link = {f"{NEXT_URL}?": "$next_url"} if paging.inputs else {}
            self._template = {WRAPPER: spec.result, **link}

    def reply(self, rows: Iterator[Cells], arguments: JsonObject, budget: int) -> JsonObject:
        if self._template is None:
            return DONE
        page = Page(self._paging, arguments, rows)
        if self._needs_row and not page.rows:
            raise ToolError("not_found", "There is no such record.")
        skipped = arguments.get(SKIP.name) or 0
        records = list(map(self._record, page.rows[skipped:]))

        def value_of(name: str) -> Any:
            if name.startswith("row."):
                return page.rows[0][name.removeprefix("row.")]
            return (
                records if name == "rows" else records[0] if name == "row" else getattr(page, name)
            )

        reply: JsonObject = fill(self._template, value_of)
        if len(records) < 2 or (excess := len(to_json(reply)) - budget) <= 0:
            return reply
        records, is_cut = take_within(records, len(to_json(records)) - excess)
        rest = {"truncated": True, f"next_{SKIP.name}": skipped + len(records)} if is_cut else {}
        return {**fill(self._template, value_of), **rest}

    def _record(self, row: Cells) -> JsonObject:
        if self._fields is None:
            return {name: cell for name, cell in row.items() if name != POSITION}
        record = {}
        for name, decode, is_nullable in self._fields:
            if (cell := row.get(name)) is not None:
                record[name] = decode(cell) if decode else cell
            elif is_nullable:
                record[name] = None
        return record


def _fields(record: JsonObject, schemas: Schemas) -> Iterator[tuple[str, _Decoder | None, bool]]:
    """Each property, with whether a null is shown, or else left out."""
    required = required_in(schemas.flat(record))
    for name, schema in schemas.properties(record).items():
        flat = schemas.flat(schema)
        # Validators of OpenAPI 3.0 refuse null for an enum or an `allOf`, even if it is `nullable`.
        is_plain = isinstance(schema.get("type"), list) and "enum" not in flat
        if not flat.get("writeOnly"):
            yield (
                name,
                _decoder(flat),
                flat.get("nullable", False) and (is_plain or name in required),
            )


def _decoder(flat: JsonObject) -> _Decoder | None:
    """SQLite has no booleans, lists or objects, and times are stored as ISO 8601."""
    if flat["type"] in ("object", "array", None) or flat.get("mixed"):
        return from_json_cell
    if flat.get("format") == _RFC_2822:
        return _as_rfc_2822
    return bool if flat["type"] == "boolean" else None


def from_json_cell(cell: Any) -> Any:
    """The list or object that a cell holds as text. Any other cell stays as it is."""
    with suppress(ValueError):
        if isinstance(cell, str) and cell[:1] in "[{":
            return orjson.loads(cell)
    return cell


def _as_rfc_2822(cell: Any) -> Any:
    with suppress(ValueError):
        return format_datetime(datetime.fromisoformat(str(cell)))
    return cell
