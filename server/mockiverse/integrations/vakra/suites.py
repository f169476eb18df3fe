"""Converts one domain's VAKRA dialogues into tasks for our own runner and scorer."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from mockiverse.core.answers.commitment import commitment_of
from mockiverse.core.answers.formats import AnswerFormat, rows_of
from mockiverse.core.errors import MockiverseError
from mockiverse.core.settings import Settings
from mockiverse.core.values import plain, show
from mockiverse.integrations.vakra.chains import getter_name
from mockiverse.integrations.vakra.gold import GoldError, GoldMaker
from mockiverse.integrations.vakra.index import PREFIX, ImportIndex, Omission, TaskName
from mockiverse.integrations.vakra.task_files import Dialogue
from mockiverse.runs.executor import Executor
from mockiverse.runs.offered_tools import offered_tools
from mockiverse.runs.replay import scratch_executor
from mockiverse.runs.starting import start_run
from mockiverse.scoring.checks.answer.matching import flaw_in
from mockiverse.tasks.records import Policy, Rows, Task, TaskKind, TaskTurn
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.chain.toolsets import getter_names
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.tool import Toolset

_KINDS: dict[int, TaskKind] = {1: "chain", 2: "selection", 3: "multihop", 4: "multisource"}
# The other policies are about topics of VAKRA's own, and are passed on as words alone.
_NO_DOCUMENTS = "do not use document retrievers to answer questions."
_WHOLE_RESULTS = 100_000_000


@dataclass
class Made:
    """A report on the tasks that were written for one domain."""

    tasks: int = 0
    confirmed: int = 0
    """Those whose gold gives every answer."""
    suites: set[str] = field(default_factory=set)
    omissions: list[Omission] = field(default_factory=list)


def write_tasks(settings: Settings, suite: str, dialogues: dict[TaskName, Dialogue]) -> Made:
    """Each capability has a suite of its own."""
    made, tasks = Made(), dict[tuple[str, str], list[Task]]()
    with (
        scratch_executor(replace(settings, max_result_bytes=_WHOLE_RESULTS)) as executor,
        asyncio.Runner() as runner,
    ):
        index = ImportIndex.read(executor.catalogues.home)
        for name, dialogue in dialogues.items():
            try:
                task = _task(executor.catalogues.get(PREFIX + name.domain), index, name, dialogue)
                task, doubt = runner.run(_with_gold(executor, task, dialogue))
            except (MockiverseError, GoldError) as error:
                made.omissions.append(Omission(f"task {name}", f"left out, since {error}"))
                continue
            tasks.setdefault((f"{suite}-{name.capability}", task.domain), []).append(task)
            made.tasks += 1
            made.confirmed += not doubt and all(turn.gold for turn in task.turns)
            if doubt:
                made.omissions.append(Omission(f"task {name}", f"kept, but {doubt}"))
    for (numbered, domain), kept in tasks.items():
        Suites(executor.catalogues.home).replace(numbered, domain, "vakra", kept)
        made.suites.add(numbered)
    return made


def renamed_tools(catalogue: Catalogue, universe: Any, retrievers: list[str]) -> dict[str, str]:
    """Our name for each of a task's tools that VAKRA may call otherwise."""
    domains = [name.removeprefix(PREFIX) for name in (catalogue.domain.name, *retrievers)]
    renamed = {f"query_{domain}": f"query_{PREFIX}{domain}" for domain in domains}
    if universe:
        getters = getter_names(catalogue.domain.schema(), Universe.from_record(universe))
        renamed |= {getter_name(column): ours for column, ours in getters.items()}
    return renamed


def _task(catalogue: Catalogue, index: ImportIndex, name: TaskName, dialogue: Dialogue) -> Task:
    toolsets: list[Toolset] = ["dashboard", "documents"] if name.capability == 4 else ["dashboard"]
    universe, instructions = None, dialogue.additional_instructions or None
    if name.capability == 1:
        if name.uuid not in index.starts:
            raise GoldError("neither the mapping nor its ground truth has its universe")
        toolsets, universe = [index.starts[name.uuid].toolset], index.starts[name.uuid].universe
    others = index.retrievers_of(name.domain) if name.capability == 4 else []
    has_policy = (instructions or "").strip().lower().startswith(_NO_DOCUMENTS)
    return Task(
        id=str(name),
        domain=catalogue.domain.name,
        kind=_KINDS[name.capability],
        toolsets=toolsets,
        fingerprint=catalogue.content().fingerprint,
        instructions=instructions,
        policy=Policy(rule="no_documents") if has_policy else None,
        universe=universe,
        retrievers=[PREFIX + other for other in others if other != name.domain],
        turns=[
            TaskTurn(question=turn.query, answer=_as_rows(turn.answer), sql=None, gold=[])
            for turn in dialogue.turns
        ],
    )


def _as_rows(answer: Any) -> Rows | None:
    if answer is None:
        return None
    rows = plain(answer if isinstance(answer, list) else [answer])
    rows = [list(row.values()) if isinstance(row, dict) else row for row in rows]
    return [row if isinstance(row, list) else [row] for row in rows]


def _is_same(found: Rows, expected: Rows) -> bool:
    table = AnswerFormat(rows_of(["values"]))
    given = commitment_of(found, table, "")
    return found == expected or not flaw_in(given, expected, table, ordered=False)


async def _with_gold(executor: Executor, task: Task, dialogue: Dialogue) -> tuple[Task, str | None]:
    """The task, and the first reason to doubt it. A turn whose calls fail has no gold."""
    catalogues = executor.catalogues
    catalogue, run = (
        catalogues.get(task.domain),
        await start_run(catalogues, executor.store, {}, task),
    )
    tools = offered_tools(catalogues, catalogue, run.toolsets, run.assignment)
    maker = GoldMaker(
        executor, run.id, tools, renamed_tools(catalogue, task.universe, task.retrievers)
    )
    turns, doubts = [], []
    for turn, given in zip(task.turns, dialogue.turns, strict=True):
        if calls := given.sequence.tool_call:
            try:
                gold, found = await maker.turn(calls, turn.answer or [])
            except GoldError as error:
                doubts.append(f"without gold: {error}")
            else:
                turn = turn.model_copy(update={"gold": gold})
                expected = turn.answer
                if expected is not None and not _is_same(found, expected):
                    doubts.append(
                        f"its calls find {show(found)}, and its answer is {show(expected)}"
                    )
        turns.append(turn)
    return task.model_copy(update={"turns": turns}), next(iter(doubts), None)
