"""The tools that a run can be given."""

from collections.abc import Iterable

from mockiverse.runs.address import parse_toolsets
from mockiverse.runs.answers import SUBMIT_ANSWER
from mockiverse.tools.catalogue import Catalogue, Catalogues
from mockiverse.tools.chain.universe import Universe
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
    return tools | retrievers | {SUBMIT_ANSWER.name: SUBMIT_ANSWER}
