"""Chooses one page of a list, and works out what its reply says about the others."""

import base64
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import PagingRole
from mockiverse.state.changes import Cells
from mockiverse.tools.actions.parameters import Input
from mockiverse.tools.arguments import invalid

POSITION = "_position"
"""A column of rising integers. Cursors that hold it stay right when earlier rows are deleted."""
PLACEHOLDERS = (
    *("total", "count", "page", "page_size", "page_count", "offset", "has_next", "has_previous"),
    *("next_page", "next_offset", "next_cursor", "next_path", "next_url"),
    *("previous_path", "previous_url"),
)

_DEFAULT_SIZE = 20
_MOST_SKIPPED = 2**62


@dataclass(frozen=True)
class Paging:
    """The parameters by which one tool is paged."""

    inputs: Mapping[PagingRole, Input]
    server: str
    path_of: Callable[[JsonObject], str]
    """The path and query string that would send these arguments."""

    @property
    def first_page(self) -> int:
        page = self.inputs.get("page")
        return 0 if page and page.param.default == 0 else 1


class Page:
    """Its attributes are the values of `PLACEHOLDERS`. Rows are read only as far as those need."""

    def __init__(self, paging: Paging, arguments: JsonObject, rows: Iterator[Cells]) -> None:
        self._paging, self._arguments = paging, arguments
        self._sent = {role: arguments[given.param.name] for role, given in paging.inputs.items()}
        size = _DEFAULT_SIZE if self._sent.get("size") is None else int(self._sent["size"])
        self._size = min(max(size, 1), _MOST_SKIPPED) if paging.inputs else None
        self.offset, rows = self._skip(rows)
        self.rows = list(islice(rows, self._size))
        following = list(islice(rows, 1))
        self._rest = chain(following, rows)
        self.count, self.has_next, self.has_previous = (
            len(self.rows),
            any(following),
            self.offset > 0,
        )
        self.page_size = self._size or self.count
        self.page = paging.first_page + self.offset // (self.page_size or 1)

    def _skip(self, rows: Iterator[Cells]) -> tuple[int, Iterator[Cells]]:
        """How many rows come before the page, and the rows from there on."""
        sent, self._skipped = self._sent, 0
        if sent.get("after") is not None:
            return self._skip_past(rows, self._paging.inputs["after"])
        position = self._read_cursor(sent["cursor"]) if sent.get("cursor") else None
        first = self._paging.first_page
        pages = 0 if sent.get("page") is None else int(sent["page"]) - first
        wanted = int(sent.get("offset") or 0) or pages * (self._size or 0)
        for row in rows:
            if position is None:
                is_on_page = self._skipped >= wanted
            else:
                is_on_page = row.get(POSITION, self._skipped + 1) > position
            if is_on_page:
                return self._skipped, chain([row], rows)
            self._skipped += 1
        return min(max(self._skipped, wanted), _MOST_SKIPPED), rows

    def _skip_past(self, rows: Iterator[Cells], given: Input) -> tuple[int, Iterator[Cells]]:
        for row in rows:
            self._skipped += 1
            if str(_key_of(row, given)) == str(self._sent["after"]):
                return self._skipped, rows
        raise invalid(given.param.name, "the id of a record in this list", self._sent["after"])

    def _read_cursor(self, cursor: object) -> int:
        try:
            return int(base64.b32decode(str(cursor) + "=" * (-len(str(cursor)) % 8)))
        except ValueError:
            name = self._paging.inputs["cursor"].param.name
            raise invalid(name, "a cursor from an earlier page", cursor) from None

    @cached_property
    def total(self) -> int:
        return self._skipped + self.count + sum(1 for _ in self._rest)

    @property
    def page_count(self) -> int:
        return -(-self.total // (self.page_size or 1))

    @property
    def next_page(self) -> int | None:
        return self.page + 1 if self.has_next else None

    @property
    def next_offset(self) -> int | None:
        return self.offset + self.count if self.has_next else None

    @property
    def next_cursor(self) -> Any:
        if not self.has_next:
            return None
        if "cursor" not in self._sent and "after" in self._sent:
            return _key_of(self.rows[-1], self._paging.inputs["after"])
        position = self.rows[-1].get(POSITION, self.next_offset)
        return base64.b32encode(str(position).encode()).decode().rstrip("=")

    @property
    def next_path(self) -> str | None:
        if not self.has_next:
            return None
        by_cursor: PagingRole = "cursor" if "cursor" in self._sent else "after"
        return self._path(
            {"page": self.next_page, "offset": self.next_offset, by_cursor: self.next_cursor}
        )

    @property
    def previous_path(self) -> str | None:
        if not (self.has_previous and self._sent.keys() & {"page", "offset"}):
            return None
        page, offset = max(self.page - 1, self._paging.first_page), self.offset - self.page_size
        return self._path({"page": page, "offset": max(offset, 0)})

    @property
    def next_url(self) -> str | None:
        return self.next_path and self._paging.server + self.next_path

    @property
    def previous_url(self) -> str | None:
        return self.previous_path and self._paging.server + self.previous_path

    def _path(self, place: Mapping[PagingRole, Any]) -> str:
        inputs = self._paging.inputs.items()
        moved = {given.param.name: place.get(role) for role, given in inputs if role != "size"}
        return self._paging.path_of(self._arguments | moved)


def _key_of(row: Cells, given: Input) -> Any:
    return row.get(given.target.column.name if given.target else "id")
