"""The notice board of an action task: a tool that lists the task's own notices to staff."""

from collections.abc import Sequence

from mockiverse.core.values import JsonObject, take_within
from mockiverse.tools.tool import OFFSET, Call, Tool

LIST_NOTICES = "list_notices"


def notices_tool(notices: Sequence[JsonObject]) -> Tool:
    def page(arguments: JsonObject, call: Call) -> JsonObject:
        offset = arguments["offset"]
        rows, truncated = take_within(notices[offset:], call.result_budget)
        rest = {"next_offset": offset + len(rows)} if truncated else {}
        return {"rows": rows, "num_records": len(rows), "truncated": truncated} | rest

    return Tool(
        LIST_NOTICES,
        "List the notices to staff, oldest first. A notice can put an action on hold for some "
        "records, or limit it, and a later notice can change or lift an earlier one. Each hold "
        "stands by itself: an exception to one is no exception to another. A proposal counts only "
        "once it is approved. Judge each record as it is before you change anything. The handbook "
        "and its memos are not here, but among the documents.",
        (OFFSET,),
        page,
        "rows",
        source="documents",
    )
