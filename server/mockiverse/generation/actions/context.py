"""The write tools, wording and rows of a domain that action tasks are drawn from."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, plain
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.actions.row_edits import row_edits
from mockiverse.generation.actions.rows import Row, RowReader
from mockiverse.generation.actions.rules import Rules
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.actions.worded_actions import Candidate, WordedAction
from mockiverse.generation.actions.wording_checks import check_wording
from mockiverse.generation.context import GenerationContext, RejectedDraftError, require
from mockiverse.generation.splits import is_in_split
from mockiverse.state.data import RunData
from mockiverse.tasks.records import GENERATED_ACTION_TOOLSETS
from mockiverse.tools.actions.declared import Action
from mockiverse.tools.actions.examples import declared_candidates
from mockiverse.tools.arguments import check_arguments
from mockiverse.tools.rehearsal import Rehearsal

SCREENED_EXAMPLES = 400


class ActionContext:
    """Raises `InputError`, with its line, for a mistake in the domain file's wording."""

    def __init__(
        self, base: GenerationContext, seed: int, screened: int = SCREENED_EXAMPLES
    ) -> None:
        """`screened` is how many examples of each action are tried against its checks."""
        self.base, self.catalogue, self.schema = base, base.catalogue, base.schema
        self.spec = base.domain.file.spec
        self.today: date | None = self.spec.now.date() if self.spec.now else None
        self.rows = RowReader(base)
        self.tools = self.catalogue.tools(GENERATED_ACTION_TOOLSETS)
        self._seed, self._screened = seed, screened
        check_wording(self.catalogue)
        declared = self.catalogue.actions()
        self.rules = {name: Rules(action, self.schema) for name, action in declared.items()}
        self.declared = {
            name: self._worded(action)
            for name, action in declared.items()
            # With no fixed date, what is allowed today may not be tomorrow.
            if action.spec.asked and (self.today or not self.rules[name].uses_clock)
        }
        generated = {n: t for n, t in self.tools.items() if t.changes_rows and n not in declared}
        # The generator's own words would jar in a domain that has written all of its own.
        is_worded = self.declared and self.spec.described
        edits = () if is_worded else row_edits(base, self.rows, generated, self._screen, seed)
        self.edits = list(edits)

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.catalogue.data, self.tools)

    def draw_action(self, draws: Draws, among: Sequence[WordedAction]) -> WordedAction:
        """Where there are declared actions, they are what people mostly ask for."""

        def weight(action: WordedAction) -> float:
            weights = self.base.weights
            table = weights[action.target.table] if action.subject else min(weights.values())
            if action.rules:
                return float(table > 0)
            return table / max(weights.values()) * (1 / len(self.edits) if self.declared else 1)

        weighted = {action: weight(action) for action in among}
        while any(weighted.values()):
            action: WordedAction = draws.pick(weighted)
            # If it were only ever refused, its name would give the outcome away.
            if action.allowed:
                return action
            del weighted[action]
        raise RejectedDraftError("no action suits the pattern")

    @property
    def actions(self) -> list[WordedAction]:
        return [*self.declared.values(), *self.edits]

    def subject_row(self, action: WordedAction, arguments: JsonObject) -> Row:
        require(action.subject in arguments, "the example has no subject")
        return self.rows.one(*action.target, arguments[action.subject or ""])

    def rulings(
        self, tool: str, calls: Sequence[JsonObject], data: RunData | None = None
    ) -> list[Ruling]:
        """On the original rows, unless `data` is given. Raises `ToolError` for a bad argument."""
        if tool not in self.rules:
            return [Ruling()] * len(calls)
        data = data or RunData(self.catalogue.data)
        checked = [check_arguments(self.tools[tool], plain(call), data.history) for call in calls]
        return self.rules[tool].rulings(data, checked)

    def _worded(self, action: Action) -> WordedAction:
        spec, rules = action.spec, self.rules[action.name]

        def examples() -> list[JsonObject]:
            source = self.catalogue.data
            return list(declared_candidates(source, action.inputs, spec.examples, self._seed))

        return WordedAction(
            action.name,
            action.name,
            action.inputs,
            spec.asked,
            examples,
            self._screen,
            rules,
            bool(spec.in_bulk),
            spec.otherwise,
            spec.in_bulk if isinstance(spec.in_bulk, list) else (),
        )

    def _screen(self, action: WordedAction) -> list[Candidate]:
        draws = Draws(f"{self._seed} {action.name}", {})
        shuffled = sorted(action.examples, key=lambda _: draws.number(0, 1, 12))
        in_split = partial(is_in_split, self.base.split)
        wanted = [given for given in shuffled if in_split(action.problem(given))]
        calls = list(self._valid(action, wanted[: self._screened]))
        found = map(Candidate, calls, self.rulings(action.tool, calls))
        return [candidate for candidate in found if not candidate.ruling.is_missing]

    def _valid(self, action: WordedAction, examples: list[JsonObject]) -> Iterator[JsonObject]:
        """With lists and objects read from the JSON text that SQL gives them as."""
        history = RunData(None).history
        for example in examples:
            with suppress(ToolError):
                checked = check_arguments(self.tools[action.tool], plain(example), history)
                yield {name: _given(checked[name]) for name in action.inputs if name in example}


def _given(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _given(item) for name, item in value.items() if item is not None}
    return list(map(_given, value)) if isinstance(value, list) else value
