"""Compares a turn's calls with its gold calls, to find which were matched and which went wrong."""

from collections.abc import Sequence
from typing import Any

from mockiverse.core.answers.values import Value, value_of
from mockiverse.core.names import words
from mockiverse.scoring.checks.grounding.fetched import Fetched
from mockiverse.scoring.checks.grounding.passages import is_told
from mockiverse.scoring.handle_lineage import FOREIGN, Lineages, differing
from mockiverse.scoring.results import (
    CALCULATOR,
    PURE_TOOLS,
    found_by,
    is_handle_argument,
    rows_in,
    typed_data,
)
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step


class Alignment(Lineages):
    """Matches the calls of a turn to its gold calls."""

    def __init__(
        self, gold: Sequence[GoldCall], first: int, calls: Sequence[Step], fetched: Fetched
    ) -> None:
        """`first` is the number, in the whole task, of the turn's first gold call."""
        super().__init__(gold, calls)
        self._first = first
        self._calls = calls
        self._fetched = fetched
        self.reached = {n: found for n in range(len(gold)) if (found := self._reaching(n))}
        self._credit_earlier_calls()

    def _reaching(self, number: int) -> Step | None:
        return next((step for step in self.done if self._reaches(step, number)), None)

    def _reaches(self, step: Step, number: int) -> bool:
        call, wanted, done = self.gold[number], self.wanted[number], self.done[step]
        if call.evidence:
            return all(is_told(value, call, step) for value in found_by(call))
        if _gives_a_table(call):
            is_a_table = step.result.handle is not None
            return is_a_table and wanted <= done and any(done <= later for later in self.wanted)
        # Two tables can give one number by chance.
        is_shown = _shows(step, call) and self._reads_the_right_table(step, call)
        return is_shown or (done == wanted and _includes(step, call))

    def _reads_the_right_table(self, step: Step, call: GoldCall) -> bool:
        tables = [self.done[made] for made in self.lineage[step] if made.index < step.index]
        return all(self.wanted[n] in tables[-1:] for n in call.inputs)

    def _credit_earlier_calls(self) -> None:
        """Count a gold call as reached if a later call that depends on it was reached."""
        for number, call in enumerate(self.gold[:-1]):
            if call.finds and number not in self.reached and (user := self._user_of(call, None)):
                self.reached[number] = user
        for number in reversed(range(len(self.gold))):
            call, step = self.gold[number], self.reached.get(number)
            if step:
                self.reached = dict.fromkeys(call.inputs, step) | self.reached
            for source, _ in call.uses.values():
                feeder = self.gold[source - self._first] if source >= self._first else None
                if feeder and (user := self._user_of(feeder, step)):
                    self.reached.setdefault(source - self._first, user)

    def _user_of(self, feeder: GoldCall, follower: Step | None) -> Step | None:
        """A call that proves that the run had what `feeder` finds, or did not need it."""
        values = found_by(feeder)
        if feeder.inputs or feeder.tool == CALCULATOR:
            # A computed number can match by chance, so using it does not prove that the work was
            # done.
            return None
        users = [step for step in self._calls if values and values <= _values(step.sent)]
        if follower and not (users or feeder.evidence):
            return follower
        user = follower or next(iter(users), None)
        return user if user and all(map(self._fetched.about(feeder).has, values)) else None

    def is_on_track(self, step: Step) -> bool:
        done = self.done.get(step)
        if done is None:
            return False
        if step in self.reached.values() or self._is_a_repeat(step):
            return True
        return step.result.kind == "preview" and any(done <= wanted for wanted in self.wanted)

    def _is_a_repeat(self, step: Step) -> bool:
        reading = [
            n for n in self.reached if not (_gives_a_table(self.gold[n]) or self.gold[n].evidence)
        ]
        return any(self._reaches(step, number) for number in reading)

    def could_serve(self, step: Step, number: int) -> bool:
        """Whether another tool returned rows that contain what this gold call finds."""
        call, rows = self.gold[number], rows_in(step)
        if step.tool == call.tool or not rows or not call.finds:
            return False
        if inputs := call.inputs:
            key = call.arguments.get("key_name")
            is_the_table = self.done[step] - {FOREIGN} >= self.wanted[inputs[0]]
            return is_the_table and (key is None or key in list(rows[0]))
        return found_by(call) <= _cells(rows)

    def aim_of(self, step: Step) -> int:
        """The number of the gold call that this step was most likely an attempt at."""
        sent = step.sent
        given, name = _values(sent), set(words(step.tool))

        def is_open(number: int) -> bool:
            return number not in self.reached or self.reached[number].index > step.index

        def likeness(number: int) -> tuple[float, bool, int]:
            call = self.gold[number]
            shared, theirs = given & _values(call.arguments), set(words(call.tool))
            score = 2 * len(name & theirs) / len(name | theirs) + len(shared)
            if call.evidence:
                asked, query = set(words(call.arguments.get("question", ""))), set(words(str(sent)))
                score += 3 * len(asked & query) / max(len(asked), 1)
            feeders = [source - self._first for source, _ in call.uses.values()]
            is_too_soon = any(feeder >= 0 and is_open(feeder) for feeder in feeders)
            return score + 1.5 * is_open(number) - is_too_soon, is_open(number), -number

        return max(range(len(self.gold)), key=likeness)


def _values(arguments: object) -> set[Value]:
    if not isinstance(arguments, dict):
        return set()
    return {value_of(value) for name, value in arguments.items() if not is_handle_argument(name)}


def _gives_a_table(call: GoldCall) -> bool:
    return call.num_records is not None and not call.finds


def _cells(rows: Sequence[dict[str, Any]]) -> set[Value]:
    return {value_of(cell) for row in rows for cell in row.values()}


def _includes(step: Step, call: GoldCall) -> bool:
    """Whether the result has the gold's exact values. An extra option could have changed them."""
    exact = {value for value in found_by(call) if value.sort != "number" or value.key % 1 == 0}
    return exact <= _cells(rows_in(step))


def _shows(step: Step, call: GoldCall) -> bool:
    """Whether a call returned the gold call's values as its main result, not among many others."""
    rows, wanted = rows_in(step), found_by(call)
    if not call.finds or ({step.tool, call.tool} & set(PURE_TOOLS) and step.tool != call.tool):
        return False
    if len(call.finds) > 1:
        return len(rows) == len(call.finds) and wanted <= _cells(rows)
    if step.tool == call.tool and len(rows) > 1 and set(differing(call, step)) - {"limit"}:
        return False
    stated = typed_data(call.tool, call.arguments)
    about = [row for row in rows if stated and stated <= _cells([row])]
    is_chance = (
        any(value.sort == "number" for value in wanted)
        and stated
        and stated.isdisjoint(_values(step.used))
    )
    is_ranked = len(rows) == 1 or "limit" in step.used or "data_label" in step.used
    first = rows[:1] if is_ranked and not is_chance else []
    return any(wanted <= _cells([row]) for row in [*first, *about[:1]])
