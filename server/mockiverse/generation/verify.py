"""Replays a task's gold through the tools, and compares what it finds with the task's SQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from mockiverse.core.answers.values import value_of
from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.search_terms import without_repeats
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import READING_ACTIONS, Database
from mockiverse.core.values import JsonObject, plain, show
from mockiverse.documents.render import spelled
from mockiverse.domains.domain import Domain
from mockiverse.generation.wording.values import mentions
from mockiverse.runs.dry_run import DryRun
from mockiverse.tasks.findings import found_by, same_rows
from mockiverse.tasks.records import MOST_ROWS, GoldCall, Rows, Task, TaskTurn
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.results import Result
from mockiverse.tools.retriever import retriever_name

if TYPE_CHECKING:
    from mockiverse.generation.scratch_runs import ScratchRuns

_Send = Callable[[str, JsonObject], Result]

_SQL_SECONDS = 300


class WrongTaskError(Exception):
    """The task's gold, its answer and its SQL do not agree."""


class SetUpError(Exception):
    """The task cannot be tried here, since its domain is missing or has changed."""


class Verifier:
    """Checks a task by making its gold calls."""

    def __init__(self, settings: Settings, resources: ExitStack) -> None:
        self.catalogues = Catalogues(settings)
        resources.callback(self.catalogues.engine.close)
        self._runs = Lazy(partial(self._open_runs, resources))

    def _open_runs(self, resources: ExitStack) -> "ScratchRuns":
        from mockiverse.generation.scratch_runs import scratch_runs  # slow to import

        return resources.enter_context(scratch_runs(self.catalogues))

    def verify(self, task: Task) -> Task:
        """The task, with what each gold call finds, and what it takes from earlier ones."""
        if task.kind != "action":
            return self._replay(task, self._runs().start)
        try:
            problem = self._runs().problem_with_action(task)
        except ToolError as error:
            raise SetUpError(str(error)) from None
        _check(problem is None, str(problem))
        return task

    def verify_untraced(self, task: Task) -> Task:
        """The same checks of a task that only asks questions, in a run that stores nothing."""
        return self._replay(task, lambda task: DryRun(self.catalogues, task).call)

    def _replay(self, task: Task, start: Callable[[Task], _Send]) -> Task:
        try:
            return _Replay(task, start(task), self.catalogues.get(task.domain).domain).run()
        except ToolError as error:
            raise SetUpError(str(error)) from None
        except (LookupError, TypeError, ValueError) as error:
            # A suite is a file that people edit, and its calls can refer to anything.
            raise WrongTaskError(f"its gold does not fit its results: {error!r}") from error


@contextmanager
def verifier(settings: Settings) -> Iterator[Verifier]:
    with ExitStack() as resources:
        yield Verifier(settings, resources)


class _Replay:
    def __init__(self, task: Task, send: _Send, domain: Domain) -> None:
        self._task, self._make_call, self._domain = task, send, domain
        self._forbidden = task.policy.forbids(domain.topic) if task.policy else None
        self._found: list[Rows] = []
        """What each call of the task has found."""
        self._results: list[Result] = []
        """The results of this turn's calls."""

    def run(self) -> Task:
        return self._task.model_copy(update={"turns": list(map(self._turn, self._task.turns))})

    def _turn(self, turn: TaskTurn) -> TaskTurn:
        self._results = []
        _check(
            all(call.source != self._forbidden for call in turn.gold), "the gold breaks the policy"
        )
        gold = [self._call(call) for call in turn.gold]
        forbidden = self._show_need(turn) if turn.expect == "decline" else []
        _check(self._results, "there is no gold")
        found = self._combined(turn)
        _check(
            turn.expect == "decline" or same_rows(found, turn.answer, turn.ordered),
            f"the gold gives {show(found)}",
        )
        if turn.sql is not None:
            expected = self._select(turn.sql)
            _check(same_rows(found, expected, turn.ordered), f"the SQL gives {show(expected)}")
        self._send(
            "submit_answer", {"decline": True} if turn.answer is None else {"answer": turn.answer}
        )
        return turn.model_copy(update={"gold": gold, "forbidden": forbidden})

    def _show_need(self, turn: TaskTurn) -> list[GoldCall]:
        """The forbidden source gives the next fact, and a look in the allowed one does not."""
        _check(
            turn.forbidden and turn.forbidden[0].source == self._forbidden, "nothing is forbidden"
        )
        allowed, place = list(self._results), len(self._found)
        if self._forbidden == "api":
            # The nouns that a question repeats would favour passages that name the fact by chance.
            search = {"question": without_repeats(turn.question)}
            allowed.append(self._send(retriever_name(self._domain), search))
        forbidden = [self._call(call) for call in turn.forbidden]
        seen = " ".join(str(cell) for result in allowed for row in result.cells() for cell in row)
        needed = [*self._found[place], *self._found[-1]]
        _check(not any(mentions(seen, row) for row in needed), "an allowed source has the fact")
        return forbidden

    def _call(self, call: GoldCall) -> GoldCall:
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
        result = self._send(call.tool, call.with_handles(handles))
        self._results.append(result)
        found = _read(call, result)
        self._found.append(found)
        finds = found if 0 < len(found) <= MOST_ROWS else None
        is_true = call.finds is None or same_rows(found, call.finds, ordered=False)
        _check(is_true, f"{call.tool} finds {show(found)}")
        return call.model_copy(update={"finds": finds, "num_records": result.handle_size})

    def _send(self, tool: str, arguments: JsonObject) -> Result:
        try:
            return self._make_call(tool, plain(arguments))
        except ToolError as error:
            raise WrongTaskError(f"{tool} failed: {error}") from None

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
        _check(
            any(mentions(text, call.evidence.values) for text in texts)
            or _is_stated_loosely(call.evidence.values, passages),
            "the search misses its passage",
        )
        return [call.evidence.values]
    _check(not result.body.get("truncated"), f"the result of {call.tool} is cut")
    found = found_by(call, result)
    _check(found is not None, "a column is missing")
    return found or []


def _is_stated_loosely(values: list[Any], passages: list[str]) -> bool:
    """A user's document may break a phrase with a line's end or with markup."""
    from mockiverse.scoring.checks.grounding.passages import states  # slow to import

    phrase = value_of(spelled(values))
    return phrase.sort != "number" and any(states(text, phrase) for text in passages)


def _check(condition: object, problem: str) -> None:
    if not condition:
        raise WrongTaskError(problem)
