"""Makes action tasks of a user's scenarios, and adds them all to a suite, or none."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mockiverse.core.answers.formats import DONE
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.names import digest, hint, listing
from mockiverse.core.settings import Settings
from mockiverse.core.yaml_files import Location, mistake
from mockiverse.generation.actions.recording import GoldRecorder
from mockiverse.generation.actions.volatile import ColumnId
from mockiverse.generation.verify import Verifier, WrongTaskError, verifier
from mockiverse.importers.questions.adding import (
    ImportOutcome,
    add_to_suite,
    only_domain,
    own_domains,
)
from mockiverse.importers.questions.scenario_file import (
    ScenarioFile,
    ScenarioSpec,
    TurnSpec,
    read_scenarios,
)
from mockiverse.importers.sources.table import Report
from mockiverse.runs.staleness import note_verified
from mockiverse.tasks.records import ACTION_TOOLSETS, GoldCall, Rows, StateCheck, Task, TaskTurn
from mockiverse.tasks.suites import check_suite_name
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.tool import WRITE_TOOLSETS

_MISTAKES_SHOWN = 20


def add_scenarios(
    settings: Settings,
    path: Path,
    domain: str | None,
    suite: str,
    report: Report = lambda _: None,
) -> ImportOutcome:
    check_suite_name(suite)
    file = read_scenarios(path)
    tasks: dict[str, Task] = {}
    mistakes: list[str] = []
    with verifier(settings) as checker:
        advice = "Name the scenarios' domain in `domain:`, or"
        name = (
            domain or file.domain or only_domain(own_domains(checker.catalogues.registry), advice)
        )
        catalogue = checker.catalogues.get(name)
        catalogue.tools(WRITE_TOOLSETS)  # a mistake in the domain file is not a scenario's
        maker = _Maker(checker, catalogue, path, file, suite)
        for place, scenario in enumerate(file.scenarios):
            report(f"Checking scenario {place + 1:,} of {len(file.scenarios):,}")
            where: Location = ["scenarios", place]
            try:
                task = maker.make(scenario, where)
                if tasks.setdefault(task.id, task) is not task:
                    raise mistake(path, where, "an earlier one has this name or this request")
                note_verified(catalogue, task, settings)
            except InputError as error:
                mistakes.append(str(error))
    if mistakes:
        raise InputError("\n".join([*mistakes[:_MISTAKES_SHOWN], "No scenario was added."]))
    notes = [note for task in tasks.values() for note in _what_goes_unchecked(task)]
    outcome = ImportOutcome(name, suite, notes=notes)
    add_to_suite(catalogue.domain.home, tasks.values(), outcome)
    return outcome


def _what_goes_unchecked(task: Task) -> Iterator[str]:
    last = task.turns[-1]
    free = {f"{c.table}.{n}" for c in last.changes for n, held in c.free_text.items() if not held}
    if free:
        yield f"{task.id} takes any text for {listing(sorted(free))}, which has no `mentions`."
    if any(turn.checks and not turn.gold for turn in task.turns):
        yield f"{task.id} has no `calls`, so nothing shows that its checks can be met."


class _Maker:
    def __init__(
        self, checker: Verifier, catalogue: Catalogue, path: Path, file: ScenarioFile, suite: str
    ) -> None:
        self._checker, self._catalogue = checker, catalogue
        self._path, self._file, self._suite = path, file, suite

    def make(self, scenario: ScenarioSpec, where: Location) -> Task:
        toolsets = [*(scenario.toolsets or self._file.toolsets or ACTION_TOOLSETS), "actions"]
        toolsets += ["api"] * bool(self._catalogue.operations())
        task_toolsets: Any = list(dict.fromkeys(toolsets))
        recorder = GoldRecorder(self._catalogue, task_toolsets, may_stop_clock=True)
        specs = [scenario, *scenario.then]
        turns = [
            self._turn(recorder, specs[: n + 1], [*where, "then", n - 1] if n else where)
            for n in range(len(specs))
        ]
        domain = self._catalogue.domain.name
        asked = "\n".join([self._suite, *(spec.request for spec in specs)])
        task = Task(
            id=f"{domain}-{scenario.name or digest(asked, 12)}",
            domain=domain,
            kind="action",
            toolsets=task_toolsets,
            fingerprint=self._catalogue.content().fingerprint,
            instructions=scenario.instructions or self._file.instructions,
            turns=turns,
            now_ms=recorder.now_ms,
        )
        with self._at(where):
            return self._checker.verify(task)

    def _turn(
        self, recorder: GoldRecorder, so_far: Sequence[TurnSpec], where: Location
    ) -> TaskTurn:
        """Facts, `ignore` and `mentions` carry over from the earlier turns."""
        spec = so_far[-1]
        expect = spec.expect or ("changes" if spec.answer is None else "answer")
        self._check_shape(spec, expect, where)
        for name in spec.facts:
            if name not in (details := self._catalogue.user_details()):
                advice = f"{hint(name, details, 'details')} Or add it to the domain's user_details."
                raise mistake(
                    self._path, [*where, "facts", name], f"no agent can ask for it. {advice}"
                )
        for name in spec.must_not_call:
            if name not in (tools := recorder.rehearsal.tools):
                raise mistake(
                    self._path,
                    [*where, "must_not_call"],
                    f"there is no {name}. {hint(name, tools, 'tools')}",
                )
        facts = {name: value for turn in so_far for name, value in turn.facts.items()}
        recorder.tell(spec.request, facts)
        before, gold, refused = recorder.rehearsal.changes(), list[GoldCall](), list[GoldCall]()
        for place, call in enumerate(spec.calls):
            with self._at([*where, "calls", place]):
                gold.append(recorder.call(call.tool, call.arguments, call.reads))
        for place, call in enumerate(spec.refused):
            with self._at([*where, "refused", place]):
                refused.append(recorder.refused(call.tool, call.arguments))
        for place, check in enumerate(spec.checks):
            with self._at([*where, "checks", place]):
                recorder.rehearsal.holds(check.sql)
        if expect == "decline" and recorder.rehearsal.changes() != before:
            raise mistake(self._path, [*where, "calls"], "a request to decline must change nothing")
        named = [name for turn in so_far for name in turn.ignore]
        tables = [name for name in named if name in self._catalogue.domain.schema().tables]
        ignore = [self._column(name, [*where, "ignore"]) for name in named if name not in tables]
        mentions = {
            self._column(name, [*where, "mentions", name]): values
            for turn in so_far
            for name, values in turn.mentions.items()
        }
        return TaskTurn(
            question=spec.request.strip(),
            answer_format=spec.answer_format if expect == "answer" else DONE,
            expect=expect,
            may_decline=spec.may_decline,
            answer=_as_rows(spec.answer),
            sql=None,
            gold=gold,
            forbidden=refused,
            facts=facts,
            changes=[] if spec.checks else recorder.expected(ignore, mentions, tables),
            ignored_tables=tables,
            checks=[StateCheck(sql=check.sql, says=check.says) for check in spec.checks],
            must_not_call=spec.must_not_call,
        )

    def _check_shape(self, spec: TurnSpec, expect: str, where: Location) -> None:
        problem = None
        if (expect == "answer") != (spec.answer is not None):
            problem = "`answer` and `expect: answer` go together"
        elif expect == "decline" and not (spec.calls or spec.refused):
            problem = "give the `calls` that find why to decline, or doing nothing would pass"
        elif expect == "answer" and not spec.calls:
            problem = "give the `calls` that find the answer"
        elif not (spec.calls or spec.checks or spec.refused):
            problem = "give the `calls` that do it right, or `checks` on the final rows"
        elif spec.refused and expect != "decline" and not spec.may_decline:
            problem = "`refused` is for a request to decline; add `expect: decline`"
        if problem:
            raise mistake(self._path, where, problem)

    def _column(self, name: str, where: Location) -> ColumnId:
        tables = self._catalogue.domain.schema().tables.values()
        known = {f"{t.name}.{column}": (t.name, column) for t in tables for column in t.columns}
        if name not in known:
            raise mistake(self._path, where, f"there is no {name}. {hint(name, known, 'columns')}")
        return known[name]

    @contextmanager
    def _at(self, where: Location) -> Iterator[None]:
        try:
            yield
        except (ToolError, WrongTaskError) as error:
            raise mistake(self._path, where, str(error)) from None
        except sqlite3.Error as error:
            raise mistake(
                self._path, where, f"it must be a SELECT on visible columns: {error}"
            ) from None


def _as_rows(answer: Any) -> Rows | None:
    """A value, a list of values, or rows."""
    if answer is None:
        return None
    items = answer if isinstance(answer, list) else [answer]
    return [item if isinstance(item, list) else [item] for item in items]
