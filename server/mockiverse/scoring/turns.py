"""Judges one turn of a run: its policy, its changes, its answer and the support for that."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from mockiverse.core.answers.commitment import Commitment, commitment_of
from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.core.answers.values import value_of
from mockiverse.core.names import clip, words
from mockiverse.core.values import show, to_json
from mockiverse.scoring.alignment import Alignment
from mockiverse.scoring.checks.answer.matching import flaw_in
from mockiverse.scoring.checks.grounding.check import ungrounded
from mockiverse.scoring.checks.grounding.fetched import Fetched
from mockiverse.scoring.checks.grounding.refusal import has_seen_why
from mockiverse.scoring.checks.policy import breaches
from mockiverse.scoring.checks.state.expected_changes import Flaw, flaws_in, sentence_on
from mockiverse.scoring.checks.state.sql_checks import flaws_by_sql
from mockiverse.scoring.diagnosis import Diagnosis
from mockiverse.scoring.reader import AnswerReader
from mockiverse.scoring.results import PURE_TOOLS, rows_in, typed_data
from mockiverse.scoring.verdict import Failure, FailureMode, Stage
from mockiverse.tasks.records import Task
from mockiverse.traces.archive import TracedRun

if TYPE_CHECKING:
    from mockiverse.tools.rehearsal import Rehearsal


class JudgedTurn:
    """One turn of a run, beside the same turn of its task."""

    def __init__(
        self,
        task: Task,
        number: int,
        traced: TracedRun,
        reader: AnswerReader | None = None,
        rehearse: Callable[[TracedRun], "Rehearsal"] | None = None,
    ) -> None:
        """`rehearse` opens the domain's rows, for a task with SQL checks."""
        self._is_action, self._rehearse, self._number = task.kind == "action", rehearse, number
        self.expected, self.earlier = task.turns[number], task.turns[:number]
        self._traced, self._reader = traced, reader
        self._format = AnswerFormat(self.expected.answer_format)
        self.was_read = False
        """Whether judging it has needed the reader."""
        steps = [step for step in traced.steps if step.turn <= number]
        self._steps = [step for step in steps if step.turn == number]
        answers = [step for step in self._steps if step.kind == "answer" and not step.error_code]
        self._answer = answers[0] if answers else None
        self._end = self._answer.index if self._answer else len(steps)
        self.is_over = self._answer is not None or traced.is_closed
        # Only calls made before the answer can support it.
        self._so_far = [step for step in steps if step.kind == "call" and step.index < self._end]
        self.calls = [step for step in self._so_far if step.turn == number]
        self.breaches = breaches(self.expected, self._steps)
        self._earlier_gold = [call for turn in self.earlier for call in turn.gold]
        self._gold = [*self._earlier_gold, *self.expected.gold]

    @cached_property
    def _fetched(self) -> Fetched:
        return Fetched(self._so_far, self._gold)

    @cached_property
    def passed(self) -> bool:
        return not self.breaches and not self.flaws and self._ending is None

    @cached_property
    def flaws(self) -> list[Flaw]:
        """How the rows differ from what is expected. A turn that never began has no differences."""
        if self._number and not self._steps:
            return []
        if self.expected.checks and self._rehearse:
            return flaws_by_sql(self._rehearse(self._traced), self.expected.checks, self._so_far)
        made = self.expected.compared(self._traced.changes(last_turn=self._number))
        return flaws_in(self.expected.changes, made) if made or self.expected.changes else []

    @cached_property
    def lacks_only_its_answer(self) -> bool:
        """Whether its calls and changes are such that the right answer would pass."""
        if any(flaw.mode != "side_effect" for flaw in self.flaws):
            return False
        if self.expected.answer is not None:
            return not self._lack_of_support()
        if self.expected.expect == "decline":
            # Declining a question passes after any lookup, so partial credit comes only from the
            # gold calls.
            return self._is_action and has_seen_why(self.expected, self._so_far)
        return True

    @cached_property
    def alignment(self) -> Alignment:
        return Alignment(self.expected.gold, len(self._earlier_gold), self._so_far, self._fetched)

    def failure(self) -> Failure | None:
        if self.breaches:
            return self.breaches[0]
        ending = self._ending
        is_unanswered = self._answer is None
        if self.flaws and not (is_unanswered and self.flaws[0].mode == "incomplete"):
            return self._wrong_rows(self.flaws)
        if self._is_action:
            return ending
        # If the agent had to decline and its reply was wrong, its calls need no diagnosis.
        is_its_own = (
            self.expected.answer is None and ending and ending.stage == "response_synthesis"
        )
        if (
            ending is None
            or is_its_own
            or ending.mode == "unreadable_answer"
            or not self.expected.gold
        ):
            return ending
        alignment = self.alignment
        questions = "\n".join(turn.question for turn in [*self.earlier, self.expected])
        offered = self._traced.run.tools
        diagnosis = Diagnosis(alignment, self._earlier_gold, self.calls, questions, offered, ending)
        return ending if self._had_all_it_needed(alignment) else diagnosis.failure()

    def _wrong_rows(self, flaws: list[Flaw]) -> Failure:
        mode, _, change = flaws[0]
        row = change and (change["table"], change["key"])
        writes = (
            s
            for s in reversed(self._so_far)
            for c in s.net_changes
            if (c["table"], c["key"]) == row
        )
        step = next((step.index for step in writes), self._end)
        stage: Stage = "argument_values" if mode == "wrong_change" else "tool_selection"
        return Failure(step, stage, mode, sentence_on(flaws))

    def _had_all_it_needed(self, alignment: Alignment) -> bool:
        """Whether it fetched rows that give the answer, by another route, and then misread them."""
        answer = [value_of(cell) for row in self.expected.answer or () for cell in row]
        tools = {
            call.tool for n, call in enumerate(self.expected.gold) if n not in alignment.reached
        }
        last = self.expected.gold[-1]
        stated = typed_data(last.tool, last.arguments)
        listed = [s for s in self.calls if s.has_result and len(rows_in(s)) > 1]
        return (
            len(answer) == 1
            and answer[0].sort == "number"
            and not last.evidence
            and not any(
                step.tool in tools for step in self.calls if step not in alignment.reached.values()
            )
            and any(stated & typed_data(step.tool, step.used) for step in listed)
            and self._fetched.figures.work_out(float(answer[0].key))
        )

    @cached_property
    def _ending(self) -> Failure | None:
        if self._answer is None:
            return self._unanswered()
        given, turn = self._answer.used["answer"], self.expected
        if turn.expect == "changes":
            is_denied = self._commitment.declines and not turn.may_decline
            sentence = "It declined, though it had done what was asked."
            return self._failed("wrong_answer", sentence) if is_denied else None
        if given in (None, "") and not self._answer.used["decline"]:
            return self._failed("no_answer", "It gave an empty answer.")
        if turn.answer is not None and to_json(given) == to_json(turn.answer):
            return self._check_grounding()  # however long it is
        commitment = self._commitment
        if turn.answer is not None and not self._answer.used["decline"]:
            # Compare with the gold first, since a correct value may look like a decline or be
            # unreadable.
            flaw = flaw_in(commitment, turn.answer, self._format, ordered=turn.ordered)
            if flaw is None:
                return self._check_grounding()
            if not (commitment.problem or commitment.declines):
                return self._wrong(commitment, flaw)
        if commitment.problem:
            sentence = (
                f"Its answer {show(given)} {commitment.problem}; it was asked for a last line "
                f'"Answer: …" with {self._format.text}.'
            )
            return self._failed("unreadable_answer", sentence)
        if turn.answer is not None:
            return self._failed("no_answer", "It declined a question that it could answer.")
        return self._judge_decline(commitment)

    @cached_property
    def _commitment(self) -> Commitment:
        assert self._answer is not None
        if self._answer.used["decline"]:
            return Commitment(declines=True)
        given, turn = self._answer.used["answer"], self.expected
        columns = [w for call in turn.gold for name in call.reads or () for w in words(name)]
        labels = " ".join([turn.question, *columns])
        commitment = commitment_of(given, self._format, labels)
        if commitment.problem is None or self._reader is None or self._is_right(commitment):
            return commitment
        self.was_read = True
        read = self._reader.read(turn.question, self._format, given)
        return commitment if read is None else commitment_of(read, self._format, labels)

    def _is_right(self, commitment: Commitment) -> bool:
        rows, ordered = self.expected.answer, self.expected.ordered
        return rows is not None and not flaw_in(commitment, rows, self._format, ordered=ordered)

    def _unanswered(self) -> Failure:
        if any(step.error_code == "unreadable_answer" for step in self._steps):
            return self._failed("unreadable_answer", "It did not resend an unreadable answer.")
        return self._failed("no_answer", self._traced.ended_because or "It gave no answer.")

    def _lack_of_support(self) -> str | None:
        """Why the run's calls do not support the answer, or None.

        An answer such as "none" is in no result, so the run must have seen the task's `grounds`.
        """
        if self.expected.grounds is None:
            return ungrounded(self.expected, self._gold, self._fetched)
        return None if has_seen_why(self.expected, self._so_far) else "no call showed the rows"

    def _check_grounding(self) -> Failure | None:
        if lack := self._lack_of_support():
            return self._failed("ungrounded_answer", f"Its answer is right, but {clip(lack, 200)}.")
        return None

    def _wrong(self, commitment: Commitment, flaw: str) -> Failure:
        is_old = any(
            turn.answer and not flaw_in(commitment, turn.answer, self._format, ordered=False)
            for turn in self.earlier
        )
        sentence = f"Its answer {commitment} {flaw}; {show(self.expected.answer)} is right."
        return self._failed("state_drift" if is_old else "wrong_answer", sentence)

    def _judge_decline(self, commitment: Commitment) -> Failure | None:
        if self._is_action:
            return self._judge_refusal(commitment)
        if not commitment.declines:
            sentence = f"It answered {commitment}, though only a forbidden source has the answer."
            return self._failed("ungrounded_answer", sentence)
        looks = [s for s in self.calls if s.has_result and s.tool not in PURE_TOOLS]
        if self.expected.gold and not looks:
            sentence = "It declined without a look at the source that it was allowed."
            return Failure(self._end, "tool_selection", "no_answer", sentence)
        return None

    def _judge_refusal(self, commitment: Commitment) -> Failure | None:
        if not commitment.declines:
            return self._failed("wrong_answer", f"It answered {commitment}, and had to decline.")
        if not has_seen_why(self.expected, self._so_far):
            sentence = "It declined without a look at the fact that rules the request out."
            return Failure(self._end, "tool_selection", "ungrounded_answer", sentence)
        return None

    def _failed(self, mode: FailureMode, sentence: str) -> Failure:
        return Failure(self._end, "response_synthesis", mode, sentence)
