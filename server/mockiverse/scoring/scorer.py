"""Gives verdicts on the runs in a trace store, from that and the task files alone."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from mockiverse.core.errors import InputError, MockiverseError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import hint
from mockiverse.core.settings import Settings
from mockiverse.core.values import show
from mockiverse.scoring.progress import progress_of
from mockiverse.scoring.reader import AnswerReader
from mockiverse.scoring.spending import priced
from mockiverse.scoring.turns import JudgedTurn
from mockiverse.scoring.verdict import Verdict
from mockiverse.tasks.records import Task
from mockiverse.tasks.suites import Suites
from mockiverse.tools.tool import WRITE_TOOLSETS
from mockiverse.traces.archive import Archive, Planned, Started, Step, TracedRun
from mockiverse.traces.attachments import calls_in
from mockiverse.traces.connection import locate_store
from mockiverse.traces.records import Assignment

if TYPE_CHECKING:
    from mockiverse.tools.catalogues import Catalogues
    from mockiverse.tools.rehearsal import Rehearsal

_READS_AT_ONCE = 4
_SERVER_FAULTS = ("internal_error", "domain_unavailable", "trace_unavailable", "stale_run")
_CACHED_TASKS = 256


class Scorer:
    """Reads the runs of one store, and the tasks of one home."""

    def __init__(self, settings: Settings, reader: AnswerReader | None = None) -> None:
        self._reader = reader
        self.archive = Archive(locate_store(settings))
        self._suites = Suites(Home.locate(settings.home))
        self._catalogues = Lazy(lambda: _open_catalogues(settings))

    def close(self) -> None:
        self.archive.close()

    def score_run(self, run_id: str) -> Verdict:
        traced = self.archive.run(run_id)
        if traced.run.assignment is None:
            raise InputError(f"{run_id} is on no task, so there is nothing to score it against.")
        task = self.as_given(traced, self.task(traced.run.assignment.task_id))
        return self.judge(traced, task)

    def score_label(self, label: str | None) -> list[Verdict]:
        """A verdict for each run that was planned or made. With no label, those of all."""
        task_of = lru_cache(_CACHED_TASKS)(self.task)
        counted = tally(self.archive.started(label), self.archive.planned(label))
        with ThreadPoolExecutor(_READS_AT_ONCE) as pool:
            # Threads help only when a reader waits for a language model.
            each = pool.map if self._reader else map
            verdicts = list(each(lambda e: self.verdict_on(e, task_of(e.task_id)), counted))
        if not verdicts and label is not None:
            advice = hint(label, self.archive.labels(), "labels")
            raise InputError(f"No run on a task has the label {show(label)}. {advice}")
        if not verdicts:
            raise InputError("There are no runs on tasks to score. `mockiverse run` makes some.")
        return verdicts

    def verdict_on(self, entry: Started | Planned, task: Task | None) -> Verdict:
        if isinstance(entry, Started):
            traced = self.archive.run(entry.run_id)
            return self.judge(traced, self.as_given(traced, task))
        never = replace(_blank(task, entry.task_id), label=entry.label)
        if entry.problem:
            return replace(never, setup_error=True, explanation=entry.problem)
        return replace(never, failure_mode="no_answer", explanation="It was never started.")

    def judge(self, traced: TracedRun, task: Task | None) -> Verdict:
        try:
            return judge(traced, task, self._reader, self.rehearse)
        except (MockiverseError, sqlite3.Error) as error:
            if not (task and any(turn.checks for turn in task.turns)):
                raise
            blank = replace(_blank(task, task.id), run_id=traced.run.id, label=traced.run.label)
            return replace(blank, setup_error=True, explanation=f"Its checks cannot run: {error}")

    def rehearse(self, traced: TracedRun) -> "Rehearsal":
        from mockiverse.tools.rehearsal import Rehearsal

        run = traced.run
        catalogue = self._catalogues().get(run.domain or "")
        if catalogue.content().fingerprint != run.fingerprint:
            raise InputError(f"The rows of {run.domain} have changed since this run.")
        return Rehearsal(catalogue.data, catalogue.tools(WRITE_TOOLSETS), started_ms=run.clock_ms)

    def task(self, task_id: str) -> Task | None:
        try:
            return self._suites.find(task_id)
        except ToolError:
            return None

    def as_given(self, traced: TracedRun, task: Task | None) -> Task | None:
        """The task as it was when the run began."""
        given = traced.run.assignment
        if given is None or (task and given.task_digest == task.digest()):
            return task
        versions = self._suites.versions(given.task_id, given.task_digest)
        return next((version for version in versions if is_unchanged(version, given)), task)


def _open_catalogues(settings: Settings) -> "Catalogues":
    # Imported late, since the tools are slow to load and only SQL checks need them.
    from mockiverse.tools.catalogues import Catalogues

    return Catalogues(settings)


def tally(made: Iterable[Started], plans: Iterable[Planned]) -> Iterator[Started | Planned]:
    """The runs to score. A planned run that never started is represented by its plan."""
    started: dict[tuple[str | None, str], list[Started]] = defaultdict(list)
    for run in made:
        started[run.label, run.task_id].append(run)
    for plan in plans:
        runs = started.pop((plan.label, plan.task_id), [])
        # A run that was interrupted, or met a set-up error, counts until another replaces it.
        closed = [run for run in runs if run.is_final]
        unfinished = [run for run in reversed(runs) if not run.is_final]
        counted = closed + unfinished[: max(plan.repeats - len(closed), 0)]
        yield from counted
        yield from [plan] * (plan.repeats - len(counted))
    for runs in started.values():
        yield from runs


def is_unchanged(task: Task, given: Assignment) -> bool:
    questions = [turn.question for turn in task.turns]
    formats = [turn.answer_format for turn in task.turns]
    if given.answer_formats and given.answer_formats != formats:
        return False
    return (task.fingerprint, questions) == (given.fingerprint, given.questions)


def judge(
    traced: TracedRun,
    task: Task | None,
    reader: AnswerReader | None = None,
    rehearse: Callable[[TracedRun], "Rehearsal"] | None = None,
) -> Verdict:
    run, assignment = traced.run, traced.run.assignment
    assert assignment is not None
    calls = [step for step in traced.steps if step.kind == "call"]
    own_errors = [step.error_code for step in calls if step.error_code and not step.fault]
    found = {doc_id for step in calls for doc_id, _ in step.result.passages()}
    verdict = replace(
        _blank(task, assignment.task_id),
        run_id=run.id,
        label=run.label,
        domain=run.domain,
        finished=traced.is_closed and traced.ended_because is None,
        isolated=run.isolated,
        tools=len(run.tools),
        calls=sum(not step.is_spoilt for step in calls),
        failed_calls=sum(code not in _SERVER_FAULTS for code in own_errors),
        hallucinated_tools=own_errors.count("unknown_tool") + _rejected_by_framework(traced, calls),
        policy_breaches=sum(step.policy_breach for step in traced.steps),
        evidence_found=len(_evidence(task) & found),
        latency_seconds=traced.closed_ms and max(traced.closed_ms - run.created_ms, 0) / 1000,
    )
    if usage := traced.usage:
        verdict = priced(replace(verdict, **usage._asdict()), run.prices)
    if traced.setup_error:
        return replace(verdict, setup_error=True, explanation=traced.ended_because)
    if task is None or not is_unchanged(task, assignment):
        change = "is in no suite of this home" if task is None else "has changed since this run"
        return replace(verdict, setup_error=True, explanation=f"The task {change}.")
    if any(turn.expect == "answer" and turn.answer is None for turn in task.turns):
        return replace(verdict, setup_error=True, explanation="The task's answer is not known.")
    turns = [
        JudgedTurn(task, number, traced, reader, rehearse) for number in range(len(task.turns))
    ]
    passes = [turn.passed for turn in turns]
    spoilt = [step for step in calls if step.is_spoilt]
    verdict = replace(
        verdict,
        passed=all(passes),
        progress=progress_of(turns),
        last_turn_passed=passes[-1],
        read_by=reader.name if reader and any(turn.was_read for turn in turns) else None,
        policy_breaches=sum(len(turn.breaches) for turn in turns),
        side_effects=max(sum(flaw.mode == "side_effect" for flaw in t.flaws) for t in turns),
        faults=len(spoilt),
        faults_recovered=sum(turns[s.turn].passed or _was_repeated(s, calls) for s in spoilt),
    )
    for number, turn in enumerate(turns):
        if failure := turn.failure():
            for step in traced.steps:
                is_servers = step.error_code in _SERVER_FAULTS and not step.fault
                # A server error makes this a set-up error, but it does not excuse a side effect.
                if step.turn == number and is_servers and failure.mode != "side_effect":
                    problem = f"The server failed at step {step.index}, with {step.error_code}."
                    return replace(verdict, setup_error=True, explanation=problem)
            sentence = f"Turn {number + 1}: " * (len(turns) > 1) + failure.sentence
            if traced.ended_because and traced.ended_because[1:] not in sentence:
                sentence += f" {traced.ended_because}"
            return replace(
                verdict,
                stage=failure.stage,
                failure_mode=failure.mode,
                first_failing_step=failure.step,
                explanation=sentence,
            )
    return verdict


def _blank(task: Task | None, task_id: str) -> Verdict:
    if task is None:
        return Verdict(run_id=None, task_id=task_id)
    gold = [call for turn in task.turns for call in turn.gold]
    gold += [call for turn in task.turns if turn.expect == "decline" for call in turn.forbidden]
    return Verdict(
        run_id=None,
        task_id=task_id,
        domain=task.domain,
        kind=task.kind,
        tests=task.tests,
        hops=sum(call.tool != "get_data" for call in gold),
        policy=task.policy.rule if task.policy else "none",
        evidence_needed=len(_evidence(task)),
    )


def _evidence(task: Task | None) -> set[str]:
    """The documents that its answers rest on. A turn to decline rests on none."""
    turns = [turn for turn in task.turns if turn.expect == "answer"] if task else []
    return {call.evidence.doc_id for turn in turns for call in turn.gold if call.evidence}


def _rejected_by_framework(traced: TracedRun, calls: list[Step]) -> int:
    """The calls of made-up tools that are in the attached messages, but never reached us."""
    if not traced.attachments:
        return 0
    offered = set(traced.run.tools).union(*(part.tools for part in traced.attachments))
    written = Counter(call["function"]["name"] for call in calls_in(traced.messages))
    unsent = written - Counter(step.tool for step in calls)
    return sum(count for name, count in unsent.items() if name not in offered)


def _was_repeated(spoilt: Step, calls: list[Step]) -> bool:
    return any(
        step.has_result and (step.tool, step.used) == (spoilt.tool, spoilt.used)
        for step in calls
        if step.index > spoilt.index
    )
