"""Draws a mocked API's tasks from a seed, and keeps those that pass verification."""

from collections.abc import Callable, Iterator

from mockiverse.core.errors import ToolError
from mockiverse.core.names import digest
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.context import require
from mockiverse.generation.operations.context import ApiContext
from mockiverse.generation.operations.questions import draw_hop, draw_lookup
from mockiverse.generation.operations.requests import draw_request
from mockiverse.generation.request import GenerationRequest
from mockiverse.generation.splits import require_split
from mockiverse.generation.streams import task_stream
from mockiverse.generation.verify import Verifier
from mockiverse.tasks.records import KINDS, Task, TaskKind, TaskTurn
from mockiverse.tools.catalogue import Catalogue

API_SHARES: dict[TaskKind, int] = {"selection": 30, "multihop": 10, "action": 60}

_DRAW: dict[TaskKind, Callable[[ApiContext, Draws], TaskTurn]] = {
    "selection": draw_lookup,
    "multihop": draw_hop,
    "action": draw_request,
}


def api_streams(
    verifier: Verifier, catalogue: Catalogue, request: GenerationRequest
) -> dict[TaskKind, Iterator[Task]]:
    """An API is there to be acted on, so the default kinds include `action` here."""
    if request.is_hard:  # those rest on policies and on facts to ask for, which no spec has
        return {}
    context, is_default = ApiContext(catalogue, request.tables), set(KINDS) <= set(request.kinds)
    kinds = [kind for kind in _DRAW if is_default or kind in request.kinds]
    return {kind: _tasks(verifier, context, request, kind) for kind in kinds}


def _tasks(
    verifier: Verifier, context: ApiContext, request: GenerationRequest, kind: TaskKind
) -> Iterator[Task]:
    name, fingerprint = context.catalogue.domain.name, context.catalogue.content().fingerprint
    problems = set[str]()

    def draw_task(draws: Draws) -> Task:
        turn = _DRAW[kind](context, draws)
        problem = turn.sql or repr(turn.gold[-1])
        require(problem not in problems, "it has been asked")
        require_split(request.split, turn.gold[-1:] if kind == "action" else turn.gold)
        task = Task(
            id=f"{name}-{digest(f'{request.suite} {request.seed} {turn.question}', 12)}",
            domain=name,
            kind=kind,
            toolsets=["api"],
            fingerprint=fingerprint,
            turns=[turn],
        )
        task = verifier.verify(task)
        problems.add(problem)
        return task

    yield from task_stream(f"{request.seed} {name} {kind}", draw_task, ToolError)
