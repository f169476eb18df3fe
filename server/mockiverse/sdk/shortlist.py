"""A few of a task's tools, among which are all that it takes. It is for training, not testing."""

from collections.abc import Collection

from mockiverse.core.values import JsonObject
from mockiverse.runs.offered_tools import by_relevance, offered_tools
from mockiverse.tasks.records import Task
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.formats import FORMATS
from mockiverse.traces.records import RunRecord


def gold_tools(task: Task) -> set[str]:
    """With those that it must not call, since a refusal means nothing without them."""
    return {call.tool for turn in task.turns for call in (*turn.gold, *turn.forbidden)}


def shortlist(
    catalogues: Catalogues, run: RunRecord, needed: Collection[str], size: int
) -> list[JsonObject]:
    """The needed tools, and the best matches for the questions up to `size`, in OpenAI's format.

    They keep the run's order, so that their places do not give the needed ones away.
    """
    assert run.assignment is not None
    catalogue = catalogues.get(run.domain or "")
    offered = offered_tools(catalogues, catalogue, run.toolsets, run.assignment)
    tools = [offered[name] for name in run.tools if name in offered]
    kept = {tool for tool in tools if tool.name in needed or tool.source is None}
    others = [t for t in by_relevance(tools, " ".join(run.assignment.questions)) if t not in kept]
    kept.update(others[: max(size - len(kept), 0)])
    return [FORMATS["openai"](tool) for tool in tools if tool in kept]
