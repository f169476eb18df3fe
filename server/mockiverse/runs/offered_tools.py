"""The tools that a run can be given, and which to keep where there are too many."""

from collections.abc import Iterable

from mockiverse.runs.address import parse_toolsets
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.runs.notices import LIST_NOTICES, notices_tool
from mockiverse.runs.user import ASK_USER, ask_user_tool
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.search import rank_tools
from mockiverse.tools.tool import Tool
from mockiverse.traces.records import Assignment


def offered_tools(
    catalogues: Catalogues,
    catalogue: Catalogue,
    toolsets: Iterable[str],
    assignment: Assignment | None,
) -> dict[str, Tool]:
    if assignment is None:
        return catalogue.tools(parse_toolsets(toolsets))
    universe = Universe.from_record(assignment.universe) if assignment.universe else None
    tools = catalogue.tools(parse_toolsets(toolsets), universe)
    for name in filter(catalogues.registry.exists, assignment.retrievers):
        tools |= catalogues.get(name).tools(["documents"])
    # In the order of their names, so that a retriever's place does not give away the right one.
    retrievers = {
        name: tools.pop(name) for name in sorted(tools) if tools[name].source == "documents"
    }
    if assignment.facts is not None:
        tools[ASK_USER] = ask_user_tool(catalogue.user_details())
    if assignment.notices:
        tools[LIST_NOTICES] = notices_tool(assignment.notices)
    return tools | retrievers | {SUBMIT_ANSWER.name: SUBMIT_ANSWER}


def most_useful(tools: list[Tool], count: int | None) -> list[Tool]:
    """At most `count` tools, in their own order."""
    if count is None:
        return tools
    kept = set(sorted(tools, key=lambda tool: tool.priority)[:count])
    return [tool for tool in tools if tool in kept]


def by_relevance(tools: list[Tool], questions: str) -> list[Tool]:
    """Sort general tools first, and the rest by relevance. This never uses the gold."""
    ranked = rank_tools(tools, questions, list(map(_other_names, tools)))
    place = {tools[index]: n for n, index in enumerate(ranked)}

    def order(tool: Tool) -> tuple[bool, bool, int]:
        return tool is not SUBMIT_ANSWER, not tool.is_general, place.get(tool, len(tools))

    return sorted(tools, key=order)


def _other_names(tool: Tool) -> str:
    """What else the domain file calls the tables, relations and columns that a tool is about."""
    if tool.query is None:
        return ""
    fields = tool.query.fields if tool.query.shape != "details" else []
    wordings = [tool.query.table.wording, *(field.column.wording for field in fields)]
    wordings += [field.table.wording for field in fields]
    wordings += [hop.wording for field in fields for hop in field.path]
    return " ".join(dict.fromkeys(name for wording in wordings for name in wording.called))
