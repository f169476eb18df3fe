"""Writes a task's look-ups as gold calls: of a dashboard tool where one fits, or else of SLOT."""

from collections.abc import Iterable

from mockiverse.core.values import JsonObject
from mockiverse.documents.handbook import memo_id, page_id
from mockiverse.domains.schema import Column, Table
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import Board, Lookup
from mockiverse.generation.actions.recording import GoldRecorder
from mockiverse.generation.actions.rows import Row
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.context import require
from mockiverse.queries.inputs import inputs_of
from mockiverse.runs.notices import LIST_NOTICES
from mockiverse.tasks.records import Evidence

_MOST_ROWS = 600


class GoldReads:
    """For one domain."""

    def __init__(self, context: ActionContext) -> None:
        self._context = context
        self._details: dict[tuple[Table, tuple[Column, ...]], tuple[str, list[str]]] = {}
        for name, query in context.base.queries.items():
            if query.shape == "details" and not query.filters[0].field.path:
                key = query.table, query.filters[0].field.columns
                self._details.setdefault(key, (name, [given.name for given in inputs_of(query)]))

    def look_up(
        self, recorder: GoldRecorder, lookups: Iterable[Lookup], seen: list[Row], most: int
    ) -> None:
        """Skips what would show only rows that have been `seen`, and stops at `most` calls."""
        for lookup in dict.fromkeys(lookups):
            rows = self._context.rows.found_by(lookup, _MOST_ROWS)
            require(
                len(rows) <= _MOST_ROWS, f"a look-up in {lookup.table.name} finds too many rows"
            )
            is_one_row = tuple(dict(lookup.equal)) in (lookup.table.key, lookup.table.identity)
            is_known = is_one_row and rows and all(row in seen for row in rows)
            if not is_known and len(recorder.gold) < most:
                self._read(recorder, lookup)
                seen += rows

    def search(self, recorder: GoldRecorder, tool: str, rulings: Iterable[Ruling]) -> None:
        """For the page of an action with a policy, or for the memo that decides a call."""
        rules = self._context.rules.get(tool)
        if not (rules and rules.action.spec.policy):
            return
        memos = sorted({n for ruling in rulings for n in ruling.deciding_memos})
        subject = tool.replace("_", " ")
        wanted = [(f"staff handbook {subject}", page_id(tool))]
        wanted += [(f"memo amending {subject}", memo_id(tool, place)) for place in memos[:1]]
        for question, doc_id in wanted:
            evidence = Evidence(doc_id=doc_id, values=[subject])
            arguments = {"question": question, "n_results": 5}
            recorder.call(self._context.base.retriever, arguments, evidence=evidence)

    def read_board(self, recorder: GoldRecorder, board: Board) -> None:
        _read_pages(recorder, LIST_NOTICES, {})
        for table, columns in board.columns.items():
            recorder.call("get_data", {"tool_universe_id": table.name})
            _retrieve(recorder, [column.name for column in columns])

    def _read(self, recorder: GoldRecorder, lookup: Lookup) -> None:
        table, (columns, values) = lookup.table, zip(*lookup.equal, strict=True)
        if (details := self._details.get((table, columns))) and None not in values:
            recorder.call(details[0], dict(zip(details[1], values, strict=True)))
            return
        recorder.call("get_data", {"tool_universe_id": table.name})
        for column, value in lookup.equal:
            test = {"key_name": column.name, "value": value, "condition": "equal_to"}
            recorder.call("filter_data", {"data_label": {"$step": len(recorder.gold) - 1}} | test)
        names = [name for name, column in table.columns.items() if column.type != "blob"]
        _retrieve(recorder, names)


def _retrieve(recorder: GoldRecorder, names: list[str]) -> None:
    page = {"data_label": {"$step": len(recorder.gold) - 1}, "key_name": names}
    _read_pages(recorder, "retrieve_data", page)


def _read_pages(recorder: GoldRecorder, tool: str, arguments: JsonObject) -> None:
    recorder.call(tool, arguments)
    while offset := recorder.last_result.body.get("next_offset"):
        recorder.call(tool, arguments | {"offset": offset})
