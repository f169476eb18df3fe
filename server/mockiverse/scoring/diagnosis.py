"""Finds the first mistake in a failed turn that the agent never corrected.

A mistake that was corrected is blamed only if it used up `max_calls`. If the calls were sound or
just stopped, the failing step is the answer, or the step where that was due. If several failure
modes apply, the first in the table of docs/scoring.md is given.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mockiverse.core.names import clip
from mockiverse.core.values import show
from mockiverse.scoring.alignment import Alignment
from mockiverse.scoring.checks.grounding.passages import states
from mockiverse.scoring.handle_lineage import differing
from mockiverse.scoring.results import PURE_TOOLS, found_by, handles_given
from mockiverse.scoring.verdict import Failure, FailureMode, Stage
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step

_NAME_ERRORS = ("unknown_argument", "missing_argument")
_TOO_LATE = ("too_many_calls", "run_closed", "turn_answered")


@dataclass(frozen=True)
class Diagnosis:
    """Finds the step at which a failed turn went wrong, and explains why."""

    alignment: Alignment
    earlier_gold: Sequence[GoldCall]
    calls: Sequence[Step]
    """This turn's own."""
    questions: str
    offered: Sequence[str]
    ending: Failure
    """How the turn ended, which is the failure itself if its calls were sound."""

    def failure(self) -> Failure:
        gold, ending = self.alignment.gold, self.ending
        needed = self._needed
        step = self._first_astray() if len(self.alignment.reached) < len(gold) else None
        if self._lacks_a_tool():
            return _not_offered(gold[needed[0]], step.index if step else ending.step)
        if step:
            return self._explain(step, self.alignment.aim_of(step))
        has_the_rows = any(
            self.alignment.could_serve(s, n) for s in self.calls for n in needed[-1:]
        )
        if (
            not needed
            or (has_the_rows and len(needed) == 1)
            or (ending.mode == "ungrounded_answer" and not self.calls)
        ):
            return ending
        return self._stopped_short(gold[needed[0]], has_begun=needed[0] > 0)

    @cached_property
    def _needed(self) -> list[int]:
        """The gold calls that were missed, except for those that an agent can do without a tool."""
        gold, reached = self.alignment.gold, self.alignment.reached
        return [
            n for n, call in enumerate(gold) if n not in reached and call.tool not in PURE_TOOLS
        ]

    def _lacks_a_tool(self) -> bool:
        return any(self.alignment.gold[n].tool not in self.offered for n in self._needed[:1])

    def _first_astray(self) -> Step | None:
        aligned = self.alignment
        strays = [
            step
            for step in self.calls
            if not (step.is_spoilt or step.error_code in _TOO_LATE or aligned.is_on_track(step))
        ]
        lasting = [step for step in strays if not aligned.only_inherits(step) and self._lasts(step)]
        # Reading the right table in another way is not a mistake. Using another dashboard tool is
        # one, but is blamed only if there is no worse mistake.
        others = [step for step in lasting if not aligned.could_serve(step, aligned.aim_of(step))]
        lasting = others or [step for step in lasting if not handles_given(step)]
        if wasted := self._wasted(strays, lasting):
            return wasted
        if not lasting:
            return None
        aim = aligned.aim_of(lasting[0])
        attempts = [step for step in lasting if aligned.aim_of(step) == aim]
        if self._lacks_a_tool():
            return attempts[0]
        # If the agent later used the right tool, ignore its earlier attempts with other tools.
        if right := [step for step in attempts if step.tool == aligned.gold[aim].tool]:
            return next((step for step in right if step.has_result), right[0])
        # If the last attempt was refused, blame the first refusal. Otherwise blame the first
        # success.
        return next(step for step in attempts if step.has_result == attempts[-1].has_result)

    def _wasted(self, strays: list[Step], lasting: list[Step]) -> Step | None:
        """The mistake to blame if the run used up its calls, even if it was corrected later."""
        denied = [step for step in self.calls if step.error_code == "too_many_calls"]
        could_go_on = any(step.tool in self.offered for step in denied) and not self._lacks_a_tool()
        has_missed = any(step.result.kind == "passages" for step in lasting)
        if not denied or (lasting and (has_missed or not could_go_on)):
            return None
        return next(iter([step for step in strays if step.error_code] or lasting or strays), None)

    def _lasts(self, step: Step) -> bool:
        aligned = self.alignment
        if any(step in aligned.lineage.get(good, ()) for good in aligned.reached.values()):
            return False
        if step.has_result and len(aligned.lineage[step]) > 1:
            # Exploring a table is harmless, unless the answer was based on it.
            sound = [call for call in self.calls if call.has_result and call.tool not in PURE_TOOLS]
            final = {call.tool for call in aligned.gold if call.finds}
            ends = [call for call in sound if call.tool in final] or sound[-1:]
            return any(step in aligned.lineage[end] for end in [*ends[-2:], sound[-1]])
        return aligned.aim_of(step) not in aligned.reached

    def _explain(self, step: Step, aim: int) -> Failure:
        call = self.alignment.gold[aim]

        def failure(stage: Stage, mode: FailureMode | None, sentence: str) -> Failure:
            return Failure(step.index, stage, mode or self.ending.mode, sentence)

        if call.tool not in self.offered and (
            step.tool == call.tool or aim not in self.alignment.reached
        ):
            return _not_offered(call, step.index)
        if step.error_code == "unknown_tool":
            sentence = (
                f"It called {show(step.tool)}, which does not exist, in place of {call.tool}."
            )
            return failure("tool_selection", "hallucinated_tool", sentence)
        # If the agent later used this tool successfully, blame the refusal and not the choice of
        # tool.
        is_kept = step.error_code and any(s.has_result and s.tool == step.tool for s in self.calls)
        if skipped := self._skipped_feeder(call) if step.tool == call.tool else None:
            sentence = f"It called {step.tool} without first calling {_brief(skipped)}."
            return failure("tool_selection", "api_chaining", sentence)
        if step.tool != call.tool and not is_kept:
            is_search = call.evidence and step.result.kind == "passages"
            sentence = f"It called {step.tool} where {call.tool} was needed."
            return failure("tool_selection", "retrieval_miss" if is_search else None, sentence)
        if step.error_code:
            refusal = f"{step.tool} was refused: {clip(step.output['error']['message'], 200)}"
            if step.error_code in _NAME_ERRORS:
                return failure("argument_names", None, refusal)
            return failure("argument_values", self._refused_link(step, call), refusal)
        if call.evidence:
            return failure("argument_values", *self._search_fault(step, call))
        for name in differing(call, step):
            right = show(call.arguments[name])
            if name not in step.sent:
                sentence = f"It called {step.tool} without {name}, which had to be {right}."
                return failure("argument_names", None, sentence)
            sentence = f"It gave {step.tool} {name}={show(step.sent[name])} in place of {right}"
            if name in call.uses:
                mode, source = self._link(call.uses[name][0])
                return failure("argument_values", mode, f"{sentence}, which {source} found.")
            return failure("argument_values", None, f"{sentence}.")
        if broken := self._broken_chain(self._faulty_side(step)):
            return broken
        extra = ", ".join(f"{k}={show(v)}" for k, v in step.sent.items() if k not in call.arguments)
        return failure(
            "argument_values",
            None,
            f"It gave {step.tool} {extra or 'other options'}, which changed the result.",
        )

    def _skipped_feeder(self, call: GoldCall) -> GoldCall | None:
        feeders = (source - len(self.earlier_gold) for source, _ in call.uses.values())
        return next((self.alignment.gold[n] for n in feeders if n in self._needed), None)

    def _refused_link(self, step: Step, call: GoldCall) -> FailureMode | None:
        if step.error_code == "unknown_handle":
            return "api_chaining"
        for name, (source, _) in call.uses.items():
            is_wrong = (
                step.error_code == "invalid_argument"
                and step.sent.get(name) != call.arguments[name]
            )
            if is_wrong and not call.evidence:
                return self._link(source)[0]
        return None

    def _link(self, source: int) -> tuple[FailureMode, str]:
        if source < len(self.earlier_gold):
            return "state_drift", "an earlier turn"
        return "api_chaining", "an earlier call"

    def _search_fault(self, step: Step, call: GoldCall) -> tuple[FailureMode, str]:
        query = step.used["question"]
        gold = [*self.earlier_gold, *self.alignment.gold]
        for source, _ in call.uses.values():
            feeder = gold[source]
            if feeder.finds and not all(states(query, value) for value in found_by(feeder)):
                mode, finder = self._link(source)
                asked = (
                    self.questions if mode == "api_chaining" else self.questions.rpartition("\n")[2]
                )
                # Blame the earlier step only if the query has a wrong name. Otherwise it is just a
                # poor query.
                if any(
                    name not in asked
                    for name in re.findall(r"(?<= )[A-Z][\w-]+|^[A-Z]\w+(?= [A-Z])", query)
                ):
                    subject = " ".join(map(str, feeder.finds[0]))
                    return (
                        mode,
                        f"It searched for {show(query)}, not {subject}, which {finder} found.",
                    )
        doc_id = call.evidence.doc_id if call.evidence else ""
        return "retrieval_miss", f"Its search for {show(query)} missed the passage of {doc_id}."

    def _faulty_side(self, step: Step) -> Step:
        """For a call that concatenates two tables, the step that made the wrong one."""
        aligned, handles = self.alignment, handles_given(step)
        sides = [
            s for s in aligned.lineage[step] if len(handles) > 1 and s.result.handle in handles
        ]
        return next((side for side in sides if aligned.done[side] not in aligned.wanted), step)

    def _broken_chain(self, step: Step) -> Failure | None:
        """The failure for a correct operation on a table that is missing an earlier operation."""
        aligned = self.alignment
        done = aligned.done[step]
        operation = aligned.operation_of(step)
        fitting = [w for w in aligned.wanted if operation in w and done < w]
        unreached = [
            w for n, w in enumerate(aligned.wanted) if w in fitting and n not in aligned.reached
        ]
        if not fitting:
            return None
        lacking = min(unreached or fitting, key=len) - done
        made = [
            s for s in aligned.done if s.index < step.index and aligned.operation_of(s) in lacking
        ]
        if made:
            culprit = next(s for s in aligned.lineage[step] if s.index > made[0].index)
            sentence = (
                f"It gave {culprit.tool} a handle that lacks the work of step {made[0].index}."
            )
            return Failure(culprit.index, "argument_values", "api_chaining", sentence)
        skipped = aligned.gold[min(lacking)]
        sentence = f"It called {step.tool} without first calling {_brief(skipped)}."
        return Failure(step.index, "tool_selection", "api_chaining", sentence)

    def _stopped_short(self, call: GoldCall, *, has_begun: bool) -> Failure:
        ending = self.ending
        spoilt = [step for step in self.calls if step.is_spoilt and step.tool == call.tool]
        cause = f"It never called {_brief(call)}"
        if spoilt:
            cause = f"It did not try {call.tool} again after an injected {spoilt[-1].fault}"
        is_chaining = has_begun and not spoilt and ending.mode == "wrong_answer"
        mode = "api_chaining" if is_chaining else ending.mode
        stage: Stage = ending.stage if mode == "ungrounded_answer" else "tool_selection"
        sentence = f"{cause}; {ending.sentence[0].lower()}{ending.sentence[1:]}"
        return Failure(ending.step, stage, mode, sentence)


def _not_offered(call: GoldCall, step: int) -> Failure:
    sentence = f"The run was not offered {call.tool}, which the task needs."
    return Failure(step, "tool_selection", "gold_not_offered", sentence)


def _brief(call: GoldCall) -> str:
    arguments = {name: v for name, v in call.arguments.items() if not isinstance(v, dict)}
    return f"{call.tool} {show(arguments)}" if arguments else call.tool
