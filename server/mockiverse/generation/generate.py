"""Draws a domain's tasks from a seed, and keeps those that pass verification.

A question is kept only if all of this holds:

- Its gold, replayed through the tools of a fresh run, gives what its SQL gives. The SQL is
  compiled from the query model, and never from what a call returned.
- It has one right answer. There is no tie at a cut and no reliance on unsorted order, and no two
  rows have a name that it uses, even in another letter case.
- The answer is not empty or zero, and has at most 20 rows, no two alike.
- Each filter of a chain removes some rows.
- Each hop's argument is what an earlier call found. A hop that has conditions of its own would give
  another answer without that argument.
- The question has every value that the first calls need, and none that a hop finds or that answers
  it.
- Each search has its passage in the top 10, for a plain question about the fact.
- For a turn to decline, the forbidden source gives the next fact, and neither the permitted calls
  nor a permitted search for the question does.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from mockiverse.core.names import digest
from mockiverse.core.settings import Settings
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.chains.draw import draw_chain
from mockiverse.generation.context import GenerationContext, require
from mockiverse.generation.drafts import Draft
from mockiverse.generation.hops.draw import draw_documents, draw_multihop, draw_selection
from mockiverse.generation.hops.multisource import OtherDomain, draw_multisource
from mockiverse.generation.operations.draw import API_SHARES, api_streams
from mockiverse.generation.request import GenerationRequest
from mockiverse.generation.splits import problem_and_answer, require_split
from mockiverse.generation.streams import task_stream
from mockiverse.generation.verify import Verifier, verifier
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.working_copy import working_copy
from mockiverse.tasks.records import ALL_KINDS, MOST_ROWS, Task, TaskKind, TaskTurn
from mockiverse.tools.catalogue import Catalogue

# About the shares that the kinds have in VAKRA.
_SHARES: dict[TaskKind, int] = {
    "chain": 34,
    "selection": 26,
    "multihop": 14,
    "documents": 16,
    "multisource": 10,
    "action": 25,
}


def generate_alone(
    settings: Settings, job: tuple[str, GenerationRequest], on_task: Callable[[], object] = object
) -> tuple[str, list[Task]]:
    """Generate one domain's tasks. The arguments can be pickled, for a worker process."""
    domain, request = job
    with verifier(settings) as checker, working_copy(checker.catalogues.get(domain).domain):
        checker.catalogues.engine.keep_small_universes()
        return domain, generate(checker, domain, request, on_task)


def generate(
    verifier: Verifier, domain: str, request: GenerationRequest, on_task: Callable[[], object]
) -> list[Task]:
    """Up to `request.count` tasks. The share of a kind that runs out goes to the others."""
    catalogue = verifier.catalogues.get(domain)
    if catalogue.domain.file.spec.generated_tools:
        streams, shares = _streams(verifier, catalogue, request), _SHARES
    else:
        streams, shares = api_streams(verifier, catalogue, request), API_SHARES
    tasks: dict[TaskKind, list[Task]] = {kind: [] for kind in ALL_KINDS}
    while streams and sum(map(len, tasks.values())) < request.count:
        kind = min(streams, key=lambda kind: len(tasks[kind]) / shares[kind])
        drawn = list(islice(streams[kind], 1))
        tasks[kind] += drawn
        if drawn:
            on_task()
        else:
            del streams[kind]
    return [task for kind in ALL_KINDS for task in tasks[kind]]


def _streams(
    verifier: Verifier, catalogue: Catalogue, request: GenerationRequest
) -> dict[TaskKind, Iterator[Task]]:
    context = GenerationContext(catalogue, request.split, request.tables, request.seed)
    asked: set[str] = set()
    kinds = [
        kind
        for kind in request.kinds
        if context.fact_templates or kind not in ("documents", "multisource")
    ]
    return {kind: _tasks(verifier, context, request, kind, asked) for kind in kinds}


def _tasks(
    verifier: Verifier,
    context: GenerationContext,
    request: GenerationRequest,
    kind: TaskKind,
    asked: set[str],
) -> Iterator[Task]:
    if kind == "action":
        # Slow to import, and the default suite needs neither.
        from mockiverse.generation.actions.context import SCREENED_EXAMPLES, ActionContext
        from mockiverse.generation.actions.suites import ActionTasks

        actions = ActionContext(context, request.seed, max(SCREENED_EXAMPLES, 4 * request.count))
        yield from ActionTasks(actions, request.suite, request.seed, is_hard=request.is_hard)
        return
    draw, toolsets = _draw_function(verifier, context, kind), request.chain_toolsets
    made: list[Task] = []

    def draw_task(draws: Draws) -> Task:
        phrases, toolset = Phrases(draws), toolsets[len(made) % len(toolsets)]
        draft = draw(context, phrases) if draw else draw_chain(context, phrases, toolset)
        questions = "\n".join(turn.question for turn in draft.turns)
        keys = {questions, repr([*map(problem_and_answer, draft.turns)])}
        require(asked.isdisjoint(keys), "it has been asked")
        for turn in draft.turns:
            require_split(request.split, [*turn.gold, *turn.forbidden])
        task = _verified(verifier, context, _task(context, request, kind, draft, questions))
        require(not any(map(_has_redundant_filter, task.turns)), "a filter keeps every row")
        asked.update(keys)
        made.append(task)
        return task

    yield from task_stream(f"{request.seed} {context.domain.name} {kind}", draw_task)


def _verified(verifier: Verifier, context: GenerationContext, task: Task) -> Task:
    """Replay the gold. An SQL statement that has already given the answer is not run again."""
    turns = [
        turn.model_copy(update={"sql": None}) if _sql_gives_answer(context, turn) else turn
        for turn in task.turns
    ]
    verified = verifier.verify_untraced(task.model_copy(update={"turns": turns}))
    pairs = zip(verified.turns, task.turns, strict=True)
    turns = [turn.model_copy(update={"sql": drawn.sql}) for turn, drawn in pairs]
    return verified.model_copy(update={"turns": turns})


def _sql_gives_answer(context: GenerationContext, turn: TaskTurn) -> bool:
    """The context has cached the result of any statement that was run while drawing."""
    if turn.sql is None:
        return False
    return [list(row) for row in context.select(turn.sql, MOST_ROWS)] == turn.answer


def _draw_function(
    verifier: Verifier, context: GenerationContext, kind: TaskKind
) -> Callable[[GenerationContext, Phrases], Draft] | None:
    if kind != "multisource":
        return {
            "selection": draw_selection,
            "multihop": draw_multihop,
            "documents": draw_documents,
        }.get(kind)
    # Only the built-in domains, which every home has, so that a suite can move between homes.
    registry = verifier.catalogues.registry
    found = (registry.indexed(name) for name in registry.names() if name != context.domain.name)
    others = [
        OtherDomain(other["name"], other["title"], other["topic"]) for other in found if other
    ]
    return partial(draw_multisource, others=others)


def _has_redundant_filter(turn: TaskTurn) -> bool:
    """An agent that left such a filter out would be right by luck."""
    return any(
        call.num_records == turn.gold[call.inputs[0]].num_records
        for call in turn.gold
        if call.is_filter
    )


def _task(
    context: GenerationContext,
    request: GenerationRequest,
    kind: TaskKind,
    draft: Draft,
    questions: str,
) -> Task:
    name = context.domain.name
    return Task(
        id=f"{name}-{digest(f'{request.suite} {request.seed} {draft.toolsets} {questions}', 12)}",
        domain=name,
        kind=kind,
        toolsets=draft.toolsets,
        fingerprint=context.catalogue.content().fingerprint,
        instructions=draft.instructions,
        policy=draft.policy,
        universe=draft.universe,
        retrievers=draft.retrievers,
        turns=draft.turns,
    )
