"""Turns a draft into a task's turns: rehearses its calls, and records the gold and its changes."""

from dataclasses import replace
from typing import Any, get_args

from mockiverse.core.answers.formats import DONE
from mockiverse.core.values import JsonObject, plain
from mockiverse.documents.handbook import page_id
from mockiverse.domains.request_spec import Skill
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import ActionDraft, Calls, Grounds, Intent, TurnDraft
from mockiverse.generation.actions.evidence import grounds_for, lookups_for
from mockiverse.generation.actions.gold_reads import GoldReads
from mockiverse.generation.actions.recording import GoldRecorder
from mockiverse.generation.actions.resolving import Resolved, resolve, select
from mockiverse.generation.actions.rows import Row
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.actions.volatile import ColumnId
from mockiverse.generation.context import require
from mockiverse.runs.user import ASK_USER
from mockiverse.scoring.checks.state.expected_changes import flaws_in
from mockiverse.tasks.records import GENERATED_ACTION_TOOLSETS, Evidence, GoldCall, TaskTurn
from mockiverse.tools.rehearsal import Rehearsal

_MOST_READS = 100
_MOST_READS_FOR_RULES = 16
_READS_WITH_NOTICES = 18
_MOST_WRITES = 60
_REFUSALS_KEPT = 3

_Tried = list[tuple[Intent, Ruling]]


class Settlement:
    """One draft's turns, what they test, and the recorder that has made their gold."""

    def __init__(self, context: ActionContext, reads: GoldReads, draft: ActionDraft) -> None:
        self._context, self._reads = context, reads
        self.recorder = GoldRecorder(
            context.catalogue, GENERATED_ACTION_TOOLSETS, draft.board.notices
        )
        self._tests, self._board = set(draft.tests), draft.board
        self._note(draft.board.held, "notice")
        self._note(draft.board.has_limit, "limit")
        self._facts: JsonObject = {}
        self._mentions: dict[ColumnId, list[Any]] = {}
        self._seen: list[Row] = []
        self._searched: set[str] = set()
        self.turns = list(map(self._turn, draft.turns))

    @property
    def tests(self) -> list[str]:
        return [skill for skill in get_args(Skill) if skill in self._tests] or ["plain"]

    def _turn(self, draft: TurnDraft) -> TaskTurn:
        """Facts and `mentions` carry over from the earlier turns."""
        self._facts, self._mentions = self._facts | draft.facts, self._mentions | draft.mentions
        self.recorder.tell(draft.message, self._facts)
        draft, held = self._without_held(draft)
        if draft.answer is not None:
            return self._question(draft, held)
        recorder, start = self.recorder, replace(self.recorder.rehearsal)
        groups, resolved = self._resolve(draft, replace(start))
        writes = [step.write for step in resolved if step.write]
        require(len(writes) <= _MOST_WRITES, "it needs too many calls")
        is_bulk = "many_rows" in self._tests and bool(writes)
        require(is_bulk or not any(step.is_idle for step in resolved), "a call changes nothing")
        ruled_out = [pair for step in resolved for pair in step.ruled_out]
        self._read(draft, [pair for step in resolved for pair in step.tried])
        for write in writes:
            recorder.call(write.tool, write.arguments)
        grounds = Grounds([], []) if writes else self._why_not(draft, ruled_out)
        changes = recorder.expected((), self._mentions)
        if any(len(calls.intents) > 1 and not calls.is_ordered for calls in groups):
            for intents, is_ordered in groups:
                resolve(self._context, start, intents if is_ordered else intents[::-1])
            require(not flaws_in(changes, start.changes()), "the order of its calls matters")
        is_redirected = any(step.is_redirected for step in resolved)
        self._note(is_redirected, "redirected")
        self._note(any(step.ruled_out and not step.write for step in resolved), "forbidden")
        kept = [intent for intent, ruling in ruled_out if not ruling.failed]
        kept += [intent for intent, ruling in ruled_out if ruling.failed][:_REFUSALS_KEPT]
        return TaskTurn(
            question=draft.message,
            answer_format=DONE,
            expect="changes" if writes else "decline",
            may_decline=is_redirected,
            answer=None,
            sql=None,
            gold=recorder.gold,
            forbidden=[*(recorder.refused(one.tool, one.arguments) for one in kept), *held],
            facts=plain(self._facts),
            changes=changes,
            subject=_distinct(grounds.subject),
            grounds=_distinct(grounds.facts) if grounds.subject else None,
        )

    def _without_held(self, draft: TurnDraft) -> tuple[TurnDraft, list[GoldCall]]:
        """Each call that a notice holds back has that notice as its evidence."""
        if not (held := self._board.held):
            return draft, []
        (calls,) = draft.calls
        assert isinstance(calls, Calls)
        left = [intent for place, intent in enumerate(calls.intents) if place not in held]
        return replace(draft, calls=[Calls(left)]), [
            GoldCall(
                tool=tool,
                arguments=plain(arguments),
                evidence=Evidence(doc_id=held[place], values=[]),
            )
            for place, (tool, arguments, _) in enumerate(calls.intents)
            if place in held
        ]

    def _question(self, draft: TurnDraft, held: list[GoldCall]) -> TaskTurn:
        (calls,), grounds = draft.calls, draft.grounds
        assert isinstance(calls, Calls)
        assert grounds
        intents = calls.intents
        rulings = self._context.rulings(intents[0].tool, [intent.arguments for intent in intents])
        self._read(draft, list(zip(intents, rulings, strict=True)))
        return TaskTurn(
            question=draft.message,
            answer_format=draft.answer_format,
            answer=draft.answer,
            sql=None,
            gold=self.recorder.gold,
            forbidden=held,
            subject=_distinct(grounds.subject),
            grounds=_distinct(grounds.facts),
        )

    def _resolve(self, draft: TurnDraft, trial: Rehearsal) -> tuple[list[Calls], list[Resolved]]:
        groups, resolved = [], []
        for calls in draft.calls:
            if isinstance(calls, Calls):
                group = calls
            else:
                rows = select(trial, calls.sql, calls.case)
                require(len(rows) <= 10 * _MOST_WRITES, "it needs too many calls")
                given = ({n: cell for n, cell in row.items() if cell is not None} for row in rows)
                is_ordered = "ORDER BY" in " ".join(calls.sql.upper().split()).rpartition(")")[2]
                group = Calls([Intent(calls.tool, arguments) for arguments in given], is_ordered)
            groups.append(group)
            resolved += resolve(self._context, trial, group.intents)
        return groups, resolved

    def _read(self, draft: TurnDraft, tried: _Tried) -> None:
        """The gold's calls before its writes."""
        recorder, reads = self.recorder, self._reads
        for tool in dict.fromkeys(intent.tool for intent, _ in tried):
            if tool not in self._searched:
                self._searched.add(tool)
                reads.search(recorder, tool, [ruling for one, ruling in tried if one.tool == tool])
        if self._board.notices:
            reads.read_board(recorder, self._board)
        reads.look_up(recorder, draft.lookups, self._seen, _MOST_READS)
        needed = {name for intent, _ in tried for name in intent.arguments}
        for name in draft.asks:
            if name in needed or "condition" not in self._tests:
                self._note(True, "ask_user")
                recorder.call(ASK_USER, {"detail": name})
        most = len(recorder.gold) + _MOST_READS_FOR_RULES
        if self._board.notices:
            most = min(most, max(_READS_WITH_NOTICES, len(recorder.gold) + 2))
        for intent, ruling in tried:
            if len(recorder.gold) < most and (len(tried) < 5 or not ruling.failed):
                lookups = lookups_for(self._context, intent, ruling)
                unread = [one for one in lookups if one.table not in self._board.columns]
                reads.look_up(recorder, unread, self._seen, most)
            self._note(ruling.is_allowed and ruling.excepted, "exception")
            self._note(ruling.deciding_memos, "memo")

    def _why_not(self, draft: TurnDraft, ruled_out: _Tried) -> Grounds:
        """A rule on the arguments alone needs no look at any row, so its page is what shows why."""
        declared = [pair for pair in ruled_out if not pair[1].is_missing]
        found = grounds_for(self._context, declared)
        if draft.grounds:
            is_any_look = not draft.grounds.facts or (found.subject and not found.facts)
            facts = [] if is_any_look else draft.grounds.facts + found.facts
            found = Grounds(draft.grounds.subject + found.subject, facts)
        for intent, ruling in declared:
            rules = self._context.rules[intent.tool]
            if any(not rules.rule_reads[place] for place in ruling.broken):
                last = self.recorder.gold[-1].evidence if self.recorder.gold else None
                if not (last and last.doc_id == page_id(intent.tool) and not ruling.deciding_memos):
                    self._reads.search(self.recorder, intent.tool, [ruling])
                return found
        require(found.subject, "no look-up would show why to decline")
        return found

    def _note(self, is_tested: object, skill: Skill) -> None:
        if is_tested:
            self._tests.add(skill)


def _distinct(values: list[Any]) -> list[Any]:
    return [value for value in dict.fromkeys(plain(values)) if value is not None]
