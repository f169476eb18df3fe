"""Makes `documents` tasks of a user's own questions, and adds them to a suite."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from mockiverse.core import limits
from mockiverse.core.answers import formats
from mockiverse.core.answers.values import value_of
from mockiverse.core.errors import InputError
from mockiverse.core.names import digest, listing, nearest
from mockiverse.core.settings import Settings
from mockiverse.core.values import show
from mockiverse.documents.passages import Passage, passages_of
from mockiverse.generation.verify import Verifier, WrongTaskError, verifier
from mockiverse.importers.documents.unpacking import familiar
from mockiverse.importers.questions.adding import (
    ImportOutcome,
    add_to_suite,
    only_domain,
    own_domains,
)
from mockiverse.importers.questions.entries import Entry, read_entries
from mockiverse.importers.sources.spelling.dates import ORDERS, iso
from mockiverse.importers.sources.table import Report
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.tasks.records import Evidence, GoldCall, Task, TaskTurn
from mockiverse.tasks.suites import check_suite_name
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.retriever import retriever_name

_TOP = 10
_LONG_ANSWER_WORDS = 8
_CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}
_AMOUNT = re.compile(r"[$€£¥]?(-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d{1,6})?)")


class _UnfitError(Exception):
    """Why a question makes no task, and what to do about it."""


def add_questions(
    settings: Settings,
    path: Path,
    domain: str | None,
    suite: str,
    report: Report = lambda _: None,
    encoding: str | None = None,
) -> ImportOutcome:
    check_suite_name(suite)
    notes: list[str] = []
    entries = read_entries(path, encoding, notes)
    with verifier(settings) as checker:
        catalogue = checker.catalogues.get(domain or _default_domain(checker.catalogues))
        outcome = ImportOutcome(catalogue.domain.name, suite, notes=notes)
        if not catalogue.library.exists:
            raise InputError(f"{outcome.domain} has no documents. `add --documents` gives it some.")
        maker = _Maker(checker, catalogue, suite, entries)
        tasks: dict[str, Task] = {}
        places: dict[str, str] = {}
        for number, entry in enumerate(entries, start=1):
            report(f"Checking question {number:,} of {len(entries):,}")
            key = _question_key(entry.question)
            try:
                if key in places:
                    raise _UnfitError(f"{places[key]} asks the same. Remove or reword one of them.")
                tasks[key], places[key] = maker.make(entry), entry.place
            except _UnfitError as error:
                skip = {"place": entry.place, "question": entry.question, "reason": str(error)}
                outcome.skipped.append(skip)
            else:
                if len(entry.answer.split()) > _LONG_ANSWER_WORDS:
                    advice = "An agent must give it word for word, so cut it to the fact itself."
                    outcome.notes.append(f"{entry.place} has a long answer. {advice}")
    if tasks:
        add_to_suite(catalogue.domain.home, tasks.values(), outcome, _task_key)
    return outcome


class _Maker:
    def __init__(
        self, checker: Verifier, catalogue: Catalogue, suite: str, entries: list[Entry]
    ) -> None:
        self._checker, self._catalogue, self._suite = checker, catalogue, suite
        self._finder = _DocumentFinder({d.id: d.title for d in catalogue.library.documents()})
        named = {doc_id for entry in entries for doc_id in self._finder.find(entry.document)}
        self._documents = {d.id: d for d in catalogue.library.documents() if d.id in named}

    def make(self, entry: Entry) -> Task:
        if entry.flaw:
            raise _UnfitError(entry.flaw)
        if len(entry.question) > limits.TEXT_CHARACTERS:
            raise _UnfitError(f"It is over {limits.TEXT_CHARACTERS:,} characters. Shorten it.")
        doc_id, answer = self._finder.only(entry.document), _typed(entry.answer)
        passages = list(passages_of(self._documents[doc_id]))
        if not any(_states_answer(passage, answer) for passage in passages):
            answer = entry.answer
        if entry.answer.casefold().rstrip(".") in ("yes", "no", "true", "false"):
            raise _UnfitError("No passage can bear out a yes or a no. Ask for the fact itself.")
        if states(entry.question, value_of(answer)):
            raise _UnfitError("The question gives its answer away. Reword it.")
        with_answer = {p.id for p in passages if _states_answer(p, answer)}
        if not with_answer:
            raise _UnfitError(
                f"{doc_id} does not state {show(entry.answer)}. Give the answer as a short phrase "
                "in the document's own words, or name the document that has it."
            )
        found = self._catalogue.library.search(entry.question, limits.SEARCH_RESULTS)
        rank = next((n for n, (p, _) in enumerate(found, start=1) if p.id in with_answer), None)
        if rank is None or rank > _TOP:
            outcome = f"ranks it {rank}, below the top {_TOP}" if rank else "does not find it"
            raise _UnfitError(
                f"{doc_id} has a passage with the answer, but a search for the question {outcome}. "
                "Use more of that passage's words in the question."
            )
        try:
            return self._checker.verify(self._task(entry, answer, doc_id))
        except WrongTaskError as error:
            raise _UnfitError(
                f"A replay failed: {error}. Spell the answer exactly as {doc_id} does, and use "
                "more of its words in the question."
            ) from None

    def _task(self, entry: Entry, answer: object, doc_id: str) -> Task:
        domain, question = self._catalogue.domain, entry.question
        currency = _CURRENCIES.get(entry.answer[0]) if answer != entry.answer else None
        wanted = formats.number(currency) if currency else ""
        search = GoldCall(
            tool=retriever_name(domain),
            arguments={"question": question},
            source="documents",
            evidence=Evidence(doc_id=doc_id, values=[answer]),
        )
        return Task(
            id=f"{domain.name}-{digest(f'{self._suite} {_question_key(question)}', 12)}",
            domain=domain.name,
            kind="documents",
            toolsets=["documents"],
            fingerprint=self._catalogue.content().fingerprint,
            turns=[
                TaskTurn(
                    question=question,
                    answer_format=wanted,
                    answer=[[answer]],
                    sql=None,
                    gold=[search],
                )
            ],
        )


class _DocumentFinder:
    """Finds a document by its id, by the end of its path, or by its title."""

    def __init__(self, titles: dict[str, str]) -> None:
        self._titles = titles
        self._paths: dict[str, list[str]] = defaultdict(list)
        self._others: dict[str, list[str]] = defaultdict(list)
        for doc_id, title in titles.items():
            path = _folded(doc_id)
            self._paths[path].append(doc_id)
            stem = path.removesuffix(PurePosixPath(path).suffix)
            for name in {*_endings(path), *_endings(stem), _folded(title)} - {""}:
                self._others[name].append(doc_id)

    def find(self, name: str) -> list[str]:
        if name in self._titles:
            return [name]
        path = _folded(name)
        # The user's path may start above the folder that was added.
        longer = (self._paths[end] for end in _endings(path) if end in self._paths)
        return self._paths.get(path) or self._others.get(path) or next(longer, [])

    def only(self, name: str) -> str:
        found = self.find(name)
        if len(found) > 1:
            raise _UnfitError(
                f"{show(name)} could be {listing(found[:5], 'or')}. Give one of them."
            )
        if not found:
            close = nearest(name, self._titles)
            advice = f"Did you mean {listing(close, 'or')}?" if close else "Give its path or title."
            raise _UnfitError(f"There is no document {show(name)}. {advice}")
        return found[0]


def _folded(name: str) -> str:
    return " ".join(familiar(unquote(name).replace("\\", "/")).casefold().split())


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _typed(answer: str) -> str | int | float:
    """An amount or a date, which an agent may spell in any way. 007 and 1.10 keep their zeros."""
    days = {iso(answer, order) for order in ORDERS} - {None}
    if len(days) == 1 and (day := days.pop()) and day[:4] in answer and ":" not in answer:
        return day
    amount = _AMOUNT.fullmatch(answer)
    if amount is None:
        return answer
    digits = amount[1].replace(",", "")
    number = float(digits) if "." in digits else int(digits)
    return number if str(number) == digits else digits


def _states_answer(passage: Passage, answer: object) -> bool:
    return states(passage.with_title, value_of(answer))


def _question_key(question: str) -> str:
    return " ".join(question.casefold().split()).rstrip("?. ")


def _task_key(task: Task) -> str:
    """A question that is asked again replaces the earlier task, whoever made that."""
    is_one_question = task.kind == "documents" and len(task.turns) == 1
    return _question_key(task.turns[0].question) if is_one_question else task.id


def _default_domain(catalogues: Catalogues) -> str:
    own = own_domains(catalogues.registry)
    with_documents = [name for name in own if catalogues.home.documents(name).is_dir()]
    return only_domain(with_documents or own, "Name the domain whose documents these are")
