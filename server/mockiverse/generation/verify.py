"""Replays a task's gold through the executor, and compares what it finds with the task's SQL."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from mockiverse.core.answers.values import value_of
from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.search_terms import without_repeats
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import READING_ACTIONS, Database
from mockiverse.core.values import JsonObject, plain, show
from mockiverse.documents.render import spelled
from mockiverse.generation.verify_actions import problem_with
from mockiverse.generation.wording.values import mentions
from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.replay import scratch_executor
from mockiverse.runs.starting import start_run
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.scoring.scorer import Scorer
from mockiverse.tasks.findings import found_by, same_rows
from mockiverse.tasks.records import MOST_ROWS, GoldCall, Rows, Task, TaskTurn
from mockiverse.tools.results import Result
from mockiverse.tools.retriever import retriever_name

T = TypeVar("T")
Args = TypeVarTuple("Args")

_SQL_SECONDS = 300


class WrongTaskError(Exception):
    """The task's gold, its answer and its SQL do not agree."""


class SetUpError(Exception):
    """The task cannot be tried here, since its domain is missing or has changed."""


class Verifier:
    """Checks a task by making its gold calls through the executor."""

    def __init__(self, executor: Executor, loop: asyncio.AbstractEventLoop) -> None:
        self.catalogues = executor.catalogues
        self._executor = executor
        # `Runner.run` would set a signal handler for each task, which is as slow as a small call.
        self._run = loop.run_until_complete
        self.scorer = Lazy(lambda: Scorer(executor.settings))

    def verify(self, task: Task) -> Task:
        """The task, with what each gold call finds, and what it takes from earlier ones."""
        if task.kind == "action":
            try:
                problem = self._run(problem_with(self._executor, self.scorer(), task))
            except ToolError as error:
                raise SetUpError(str(error)) from None
            _check(problem is None, str(problem))
            return task
        try:
            return self._run(_Replay(self._executor, task).run())
        except (LookupError, TypeError, ValueError) as error:
            # A suite is a file that people edit, and its calls can refer to anything.
            raise WrongTaskError(f"its gold does not fit its results: {error!r}") from error


class _SerialLoop(asyncio.SelectorEventLoop):
    """Does at once what a server would send to a thread, since no other call is waiting."""

    def run_in_executor(
        self, executor: object, func: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def verifier(settings: Settings) -> Iterator[Verifier]:
    with scratch_executor(settings) as executor, asyncio.Runner(loop_factory=_SerialLoop) as runner:
        checker = Verifier(executor, runner.get_loop())
        try:
            yield checker
        finally:
            if checker.scorer.is_made:
                checker.scorer().close()


class _Replay:
    def __init__(self, executor: Executor, task: Task) -> None:
        self._executor = executor
        self._task = task
        self._found: list[Rows] = []
        """What each call of the task has found."""
        self._results: list[Result] = []
        """The results of this turn's calls."""

    async def run(self) -> Task:
        executor, task = self._executor, self._task
        try:
            run = await start_run(executor.catalogues, executor.store, {}, task)
        except ToolError as error:
            raise SetUpError(str(error)) from None
        self._address = RunAddress(run.id)
        self._forbidden = run.assignment.forbidden if run.assignment else None
        self._domain = executor.catalogues.get(task.domain).domain
        turns = [await self._turn(turn) for turn in task.turns]
        return task.model_copy(update={"turns": turns})

    async def _turn(self, turn: TaskTurn) -> TaskTurn:
        self._results = []
        _check(
            all(call.source != self._forbidden for call in turn.gold), "the gold breaks the policy"
        )
        gold = [await self._call(call) for call in turn.gold]
        forbidden = await self._show_need(turn) if turn.expect == "decline" else []
        _check(self._results, "there is no gold")
        found = self._combined(turn)
        _check(
            turn.expect == "decline" or same_rows(found, turn.answer, turn.ordered),
            f"the gold gives {show(found)}",
        )
        if turn.sql is not None:
            expected = self._select(turn.sql)
            _check(same_rows(found, expected, turn.ordered), f"the SQL gives {show(expected)}")
        await self._send(
            "submit_answer", {"decline": True} if turn.answer is None else {"answer": turn.answer}
        )
        return turn.model_copy(update={"gold": gold, "forbidden": forbidden})

    async def _show_need(self, turn: TaskTurn) -> list[GoldCall]:
        """The forbidden source gives the next fact, and a look in the allowed one does not."""
        _check(
            turn.forbidden and turn.forbidden[0].source == self._forbidden, "nothing is forbidden"
        )
        allowed, place = list(self._results), len(self._found)
        if self._forbidden == "api":
            # The nouns that a question repeats would favour passages that name the fact by chance.
            search = {"question": without_repeats(turn.question)}
            allowed.append(await self._send(retriever_name(self._domain), search))
        forbidden = [await self._call(call) for call in turn.forbidden]
        seen = " ".join(str(cell) for result in allowed for row in result.cells() for cell in row)
        needed = [*self._found[place], *self._found[-1]]
        _check(not any(mentions(seen, row) for row in needed), "an allowed source has the fact")
        return forbidden

    async def _call(self, call: GoldCall) -> GoldCall:
        arguments = dict(call.arguments)
        for name, (earlier, column) in call.uses.items():
            _check(earlier < len(self._found) and self._found[earlier], f"nothing feeds {name}")
            rows = self._found[earlier]
            if call.evidence:
                _check(spelled(rows[0]) in arguments[name], "a search lacks what was found for it")
                continue
            value = [row[0] for row in rows] if column is None else rows[0][column]
            _check(
                same_rows([[arguments.setdefault(name, value)]], [[value]], True),
                f"{name} is not what was found",
            )
        call = call.model_copy(update={"arguments": arguments})
        handles = [result.handle for result in self._results]
        _check(
            all(step in range(len(handles)) for step in call.inputs), "a call refers to a later one"
        )
        result = await self._send(call.tool, call.with_handles(handles))
        self._results.append(result)
        found = _read(call, result)
        self._found.append(found)
        finds = found if 0 < len(found) <= MOST_ROWS else None
        is_true = call.finds is None or same_rows(found, call.finds, ordered=False)
        _check(is_true, f"{call.tool} finds {show(found)}")
        return call.model_copy(update={"finds": finds, "num_records": result.handle_size})

    async def _send(self, tool: str, arguments: JsonObject) -> Result:
        reply = await self._executor.call(Request(self._address, "cli", tool, plain(arguments)))
        _check(reply.error is None, f"{tool} failed: {reply.error}")
        return reply.result

    def _combined(self, turn: TaskTurn) -> Rows:
        if turn.combine == "last":
            return self._found[-1]
        if turn.combine == "columns":
            columns = self._found[-len((turn.answer or [])[0]) :]
            return [[cell for (cell,) in row] for row in zip(*columns, strict=True)]
        _check(len(self._found) >= 4 and all(self._found[-4:]), "there are no two branches")
        first, ((left,), *_), second, ((right,), *_) = self._found[-4:]
        if turn.combine == "difference":
            return [[abs(left - right)]]
        return first if left > right else second

    def _select(self, sql: str) -> Rows:
        database = Database(
            self._domain.database().path, lambda action, *_: action not in READING_ACTIONS
        )
        try:
            with database.cursor(_SQL_SECONDS) as cursor:
                return [plain(row) for row in cursor.execute(sql).fetchmany(10_000)]
        except (sqlite3.Error, ToolError) as error:
            raise WrongTaskError(f"the SQL failed: {error}") from None


def _read(call: GoldCall, result: Result) -> Rows:
    if call.evidence:
        passages = [text for doc_id, text in result.passages() if doc_id == call.evidence.doc_id]
        # A policy page writes a large number with commas.
        texts = [*passages, *(text.replace(",", "") for text in passages)]
        # A user's document may break a phrase with a line's end or with markup.
        phrase = value_of(spelled(call.evidence.values))
        _check(
            any(mentions(text, call.evidence.values) for text in texts)
            or (phrase.sort != "number" and any(states(text, phrase) for text in passages)),
            "the search misses its passage",
        )
        return [call.evidence.values]
    _check(not result.body.get("truncated"), f"the result of {call.tool} is cut")
    found = found_by(call, result)
    _check(found is not None, "a column is missing")
    return found or []


def _check(condition: object, problem: str) -> None:
    if not condition:
        raise WrongTaskError(problem)
