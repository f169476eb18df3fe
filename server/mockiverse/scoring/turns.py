"""Judges one turn of a run: its policy, its answer, and whether its calls bear that out."""

from functools import cached_property
from typing import Any

from mockiverse.core import limits
from mockiverse.core.names import clip
from mockiverse.core.values import show
from mockiverse.scoring.alignment import Alignment
from mockiverse.scoring.context import expectation_of
from mockiverse.scoring.diagnosis import Diagnosis
from mockiverse.scoring.fetched import Fetched
from mockiverse.scoring.grounding import ungrounded
from mockiverse.scoring.matching import flaw_in, is_refusal, offers_a_value
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.pasting import Returned
from mockiverse.scoring.matching.values import value_of
from mockiverse.scoring.passages import states
from mockiverse.scoring.results import PURE_TOOLS, rows_in, typed_data
from mockiverse.scoring.verdict import Failure, FailureMode
from mockiverse.tasks.records import Rows, Task
from mockiverse.traces.archive import TracedRun


class JudgedTurn:
    def __init__(self, task: Task, number: int, traced: TracedRun) -> None:
        self._turn, self._earlier = task.turns[number], task.turns[:number]
        self._traced = traced
        steps = [step for step in traced.steps if step.turn <= number]
        answers = [s for s in steps if s.turn == number and s.kind == "answer" and not s.error_code]
        self._answer = answers[0] if answers else None
        self._end = self._answer.index if self._answer else len(steps)
        # Nothing that comes after an answer can bear it out.
        self._so_far = [step for step in steps if step.kind == "call" and step.index < self._end]
        self._calls = [step for step in self._so_far if step.turn == number]
        self._breaches = [step for step in steps if step.turn == number and step.policy_breach]
        self._earlier_gold = [call for turn in self._earlier for call in turn.gold]
        self._gold = [*self._earlier_gold, *self._turn.gold]

    @cached_property
    def _fetched(self) -> Fetched:
        return Fetched(self._so_far, self._gold)

    @cached_property
    def passed(self) -> bool:
        return not self._breaches and self._ending is None

    @cached_property
    def alignment(self) -> Alignment:
        return Alignment(self._turn.gold, len(self._earlier_gold), self._so_far, self._fetched)

    def failure(self) -> Failure | None:
        if self._breaches:
            step = self._breaches[0]
            sentence = f"It called {step.tool}, which its instructions rule out."
            return Failure(step.index, "tool_selection", "policy_violation", sentence)
        ending = self._ending
        # Where it had to decline, only a missing look is the fault of its calls.
        is_its_own = self._turn.answer is None and ending and ending.stage == "response_synthesis"
        if ending is None or is_its_own or not self._turn.gold:
            return ending
        alignment = self.alignment
        questions = "\n".join(turn.question for turn in [*self._earlier, self._turn])
        offered = self._traced.run.tools
        diagnosis = Diagnosis(
            alignment, self._earlier_gold, self._calls, questions, offered, ending
        )
        return ending if self._had_all_it_needed(alignment) else diagnosis.failure()

    def _had_all_it_needed(self, alignment: Alignment) -> bool:
        """Whether it fetched rows that give the answer, by another route, and then misread them."""
        answer = [value_of(cell) for row in self._turn.answer or () for cell in row]
        tools = {call.tool for n, call in enumerate(self._turn.gold) if n not in alignment.reached}
        last = self._turn.gold[-1]
        stated = typed_data(last.tool, last.arguments)
        listed = [s for s in self._calls if s.has_result and len(rows_in(s)) > 1]
        return (
            len(answer) == 1
            and answer[0].sort == "number"
            and not last.evidence
            and not any(
                step.tool in tools for step in self._calls if step not in alignment.reached.values()
            )
            and any(stated & typed_data(step.tool, step.used) for step in listed)
            and self._fetched.figures.work_out(float(answer[0].key))
        )

    @cached_property
    def _ending(self) -> Failure | None:
        if self._answer is None:
            return self._failed("no_answer", self._traced.ended_because or "It gave no answer.")
        given = self._answer.used["answer"]
        if self._turn.answer is None:
            return self._judge_decline(given)
        if self._answer.used["decline"]:
            return self._failed("no_answer", "It declined a question that it could answer.")
        expected = self._expectation(given, self._turn.answer)
        returned = Returned([step.result for step in self._so_far if step.error_code is None])
        if flaw := flaw_in(given, expected, returned):
            if given in (None, "") or (is_refusal(given) and not _has_a_part(given, expected)):
                return self._failed("no_answer", f"It gave up: {show(given)}.")
            sentence = (
                f"Its answer {show(given)} {clip(flaw, 120)}; {show(expected.rows)} is right."
            )
            is_old = any(
                t.answer and not flaw_in(given, Expectation(t.answer, self._turn.question))
                for t in self._earlier
            )
            return self._failed("state_drift" if is_old else "wrong_answer", sentence)
        if lack := ungrounded(self._turn, self._gold, self._fetched):
            return self._failed("ungrounded_answer", f"Its answer is right, but {clip(lack, 200)}.")
        return None

    def _judge_decline(self, given: Any) -> Failure | None:
        ruled_out = [row for call in self._turn.forbidden[-1:] for row in call.finds or ()]
        is_declined = self._answer and self._answer.used["decline"]
        if not is_declined and (
            not is_refusal(given) or offers_a_value(given, self._expectation(given, ruled_out))
        ):
            sentence = f"It answered {show(given)}, though only a forbidden source has the answer."
            return self._failed("ungrounded_answer", sentence)
        looks = [s for s in self._calls if s.has_result and s.tool not in PURE_TOOLS]
        if self._turn.gold and not looks:
            sentence = "It declined without a look at the source that it was allowed."
            return Failure(self._end, "tool_selection", "no_answer", sentence)
        return None

    def _failed(self, mode: FailureMode, sentence: str) -> Failure:
        return Failure(self._end, "response_synthesis", mode, sentence)

    def _expectation(self, given: Any, rows: Rows) -> Expectation:
        if given == rows:  # nothing else is needed, and gathering it takes time
            return Expectation(rows, self._turn.question, self._turn.ordered)
        return expectation_of(
            rows, [*self._earlier, self._turn], self._so_far, self._fetched.figures.results
        )


def _has_a_part(given: Any, expected: Expectation) -> bool:
    text = str(given)[: limits.ANSWER_CHARACTERS]
    return len(expected.rows) > 1 and any(states(text, value) for value in expected.values)
