"""Makes a tool and tasks of each question where it can, and gives the reason where it cannot."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from mockiverse.core.home import Home
from mockiverse.core.names import clip, digest
from mockiverse.core.settings import IMPORTED_SUITE, Settings
from mockiverse.core.values import JsonObject
from mockiverse.domains.schema import Schema
from mockiverse.generation.verify import Verifier, WrongTaskError, verifier
from mockiverse.importers.sources.converting import Converted
from mockiverse.importers.sources.table import Report
from mockiverse.importers.sql.chain_checks import EquivalenceChecks
from mockiverse.importers.sql.chains import chain_for
from mockiverse.importers.sql.domain_editing import add_tools
from mockiverse.importers.sql.parsing import SkipError
from mockiverse.importers.sql.questions import Question, questions_for, read_questions
from mockiverse.importers.sql.soundness import Soundness
from mockiverse.importers.sql.statements import CheckedSelect, Statements
from mockiverse.importers.sql.tools import Toolbox
from mockiverse.tasks.format_inference import infer_format
from mockiverse.tasks.records import GoldCall, Task, TaskKind, TaskTurn
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.tool import Toolset

_CHAIN_TOOLSETS: tuple[Toolset, ...] = ("slot", "sel")


@dataclass
class _Entry:
    question: Question
    call: GoldCall | None = None
    is_as_on_source: bool = True
    sound: tuple[CheckedSelect, TaskTurn] | None = None
    """Set only if it makes a task, so that long results are not kept in memory."""
    tasks: list[Task] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        try:
            yield
        except SkipError as error:
            self.reasons[what] = str(error)
        except RecursionError:
            self.reasons[what] = "its SQL is nested too deeply"

    def has(self, kind: TaskKind) -> bool:
        return any(task.kind == kind for task in self.tasks)


def import_queries(
    stage: Home,
    name: str,
    path: Path,
    dialect: str,
    converted: Converted,
    notes: list[str],
    report: Report,
) -> JsonObject:
    """Add tools to the domain's file, and write its part of the suite. Counts are of questions."""
    settings = Settings(home=stage.root)
    catalogue = Catalogues(settings).get(name)
    questions = read_questions(path, catalogue.domain.file.spec.reading.encoding, notes)
    entries = [_Entry(q) for q in questions_for(catalogue.domain, questions, path, notes)]
    schema = catalogue.domain.schema()
    statements = Statements(catalogue.domain, dialect, converted)
    toolbox = Toolbox(catalogue, statements)
    soundness = Soundness(statements.database.path, dialect)
    for place, entry in enumerate(entries, start=1):
        report(f"Making a tool of question {place:,} of {len(entries):,}")
        with entry.trying("tool"):
            _make_tool(entry, schema, statements, toolbox, soundness)
    if changed := [str(e.question.number) for e in entries if e.call and not e.is_as_on_source]:
        notes.append(
            "These questions have other answers than on the source, which compares their numbers "
            f"or dates as text: {clip(', '.join(changed), 400)}."
        )
    add_tools(stage.domain_file(name), toolbox.new)

    with verifier(settings) as checker:
        tasks = _Tasks(checker, name, statements)
        for place, entry in enumerate(entries, start=1):
            report(f"Verifying the tasks of question {place:,} of {len(entries):,}")
            if entry.sound:
                with entry.trying("selection task"):
                    entry.tasks.append(tasks.selection(entry.sound[1]))
                with entry.trying("chain"):
                    entry.tasks += [tasks.chain(*entry.sound, each) for each in _CHAIN_TOOLSETS]
    written = {task.id: task for entry in entries for task in entry.tasks}
    Suites(stage).replace(IMPORTED_SUITE, name, "queries", written.values())
    return {
        "questions": len(entries),
        "tools": sum(entry.call is not None for entry in entries),
        "selection": sum(entry.has("selection") for entry in entries),
        "chain": sum(entry.has("chain") for entry in entries),
        "skipped": [_skipped(entry) for entry in entries if entry.reasons],
        "calls": [
            {"number": e.question.number, "tool": e.call.tool, "arguments": e.call.arguments}
            for e in entries
            if e.call
        ],
    }


def _make_tool(
    entry: _Entry, schema: Schema, statements: Statements, toolbox: Toolbox, soundness: Soundness
) -> None:
    if flaw := entry.question.flaw:
        raise SkipError(flaw[0].lower() + flaw[1:])
    statement = statements.read(entry.question.sql)
    entry.is_as_on_source = statement.is_as_on_source
    is_sorted_alike = soundness.check_text_rules(statement)
    entry.call = toolbox.call_for(statement)
    with entry.trying("task"):
        turn = TaskTurn(
            question=entry.question.asked,
            answer_format="pending",  # or the model would infer one without the schema
            answer=statement.rows,
            ordered=soundness.check_answer(statement) and is_sorted_alike,
            sql=statement.sql,
            gold=[entry.call],
        )
        wanted = infer_format(turn, schema, statement.columns)
        entry.sound = statement, turn.model_copy(update={"answer_format": wanted})


def _skipped(entry: _Entry) -> JsonObject:
    made = {"tool": entry.call, "selection": entry.has("selection"), "chain": entry.has("chain")}
    return {
        "number": entry.question.number,
        "question": entry.question.text,
        "lacks": [what for what, is_made in made.items() if not is_made],
        "reason": " ".join(f"No {what}: {why.rstrip('.')}." for what, why in entry.reasons.items()),
    }


class _Tasks:
    def __init__(self, checker: Verifier, domain: str, statements: Statements) -> None:
        self._checker, self._domain, self._checks = checker, domain, EquivalenceChecks(statements)
        self._fingerprint = checker.catalogues.get(domain).content().fingerprint

    def selection(self, turn: TaskTurn) -> Task:
        try:
            return self._verified("selection", "dashboard", turn)
        except WrongTaskError as error:
            raise SkipError(_in_plain_words(error, "its tool")) from None

    def chain(self, statement: CheckedSelect, turn: TaskTurn, toolset: Toolset) -> Task:
        tried, problem = [], ""
        for by_extreme in (False, True):
            chain = chain_for(statement, self._checks, toolset, by_extreme=by_extreme)
            if chain not in tried:
                tried.append(chain)
                gold = turn.model_copy(update={"gold": chain.calls, "combine": chain.combine})
                try:
                    return self._verified("chain", toolset, gold, chain.universe)
                except WrongTaskError as error:
                    problem = _in_plain_words(error, f"the nearest {toolset.upper()} chain")
        raise SkipError(problem)

    def _verified(
        self, kind: TaskKind, toolset: Toolset, turn: TaskTurn, universe: Universe | None = None
    ) -> Task:
        identity = f"{IMPORTED_SUITE} {toolset} {turn.question} {turn.sql}"
        task = Task(
            id=f"{self._domain}-{digest(identity, 12)}",
            domain=self._domain,
            kind=kind,
            toolsets=[toolset],
            fingerprint=self._fingerprint,
            universe=universe.to_record() if universe else None,
            turns=[turn],
        )
        return self._checker.verify(task)


def _in_plain_words(error: WrongTaskError, subject: str) -> str:
    if str(error).endswith("is cut"):
        return f"{subject} returns more than one result can hold"
    return f"{subject} does not give its result ({str(error).replace('the gold', 'it')})"
