"""Puts one call into the words of one of its action's `asked`."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mockiverse.core.names import listing
from mockiverse.core.values import JsonObject
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import OWN_WORDS, Intent, Lookup
from mockiverse.generation.actions.phrasing import (
    RequestPhrases,
    is_message,
    possessives_mended,
    written,
)
from mockiverse.generation.actions.references import Reference, References
from mockiverse.generation.actions.worded_actions import SLOT, Candidate, WordedAction
from mockiverse.generation.context import require
from mockiverse.generation.wording.values import marked
from mockiverse.tools.actions.parameters import Input


class Clause(NamedTuple):
    """Words that ask for one call."""

    text: str
    intent: Intent
    lookups: list[Lookup]
    facts: JsonObject
    """The arguments that it leaves out."""
    aliases: JsonObject
    """The same facts, under other names that an agent might ask for."""


class ClauseWriter:
    """For one draft."""

    def __init__(self, context: ActionContext, phrases: RequestPhrases) -> None:
        self.context, self.phrases, self.draws = context, phrases, phrases.draws
        self.references = References(context.rows, phrases, context.today, context.spec.described)

    def template(
        self,
        action: WordedAction,
        arguments: JsonObject,
        fits: Callable[[str], object] = lambda _: True,
        among: Sequence[str] = (),
    ) -> str:
        """Mostly one that leaves nothing out, if there is any."""
        usable = [
            t
            for t in among or action.clauses
            if action.stated_in(t) <= arguments.keys() and fits(t)
        ]
        require(usable, "no wording in `asked` suits the pattern")
        weights = {t: len(action.stated_in(t)) ** 2 + 0.1 for t in usable}
        template: str = self.draws.pick(weights)
        return template

    def is_describable(self, action: WordedAction) -> bool:
        """Whether people would speak of its subject without naming it."""
        return bool(action.subject) and self.references.can_describe(action.target.table)

    def described(self, action: WordedAction, arguments: JsonObject) -> Reference:
        """The subject, in words that do not name it."""
        return self.references.indirect(self.context.subject_row(action, arguments))

    def group(
        self, action: WordedAction, arguments: JsonObject, sizes: range
    ) -> tuple[Reference, Clause]:
        """A group that the subject is in, and a clause for it that leaves nothing out."""
        row = self.context.subject_row(action, arguments)
        reads = frozenset().union(*(action.rules.condition_reads if action.rules else ()))
        required = {column for table, column in reads if table == row.table.name}
        group = self.references.group(row, sizes, action.groups, required)

        def fits(template: str) -> bool:
            is_whole = not action.left_out_of(template)
            return is_whole and is_joinable(action, template) and can_describe(action, template)

        template = self.template(action, arguments, fits, group.spec.asked if group.spec else ())
        return group, self.clause(action, arguments, template, group)

    def clause(
        self,
        action: WordedAction,
        arguments: JsonObject,
        template: str,
        subject: Reference | None = None,
    ) -> Clause:
        """With no `subject`, that is named as any other row is."""
        fits = not subject or subject.is_name or can_describe(action, template)
        require(fits, "the wording needs a name")
        lookups = list(subject.lookups) if subject else []
        text = self._filled(action, arguments, template, lookups, subject)
        facts = {name: arguments[name] for name in action.left_out_of(template)}
        for name, value in facts.items():
            _require_example(action.inputs[name], value)
        sent = {}
        for name in sorted(action.inputs, key=lambda name: name != action.subject):
            if name in facts or name in action.stated_in(template):
                sent[name] = arguments[name]
            elif action.inputs[name].param.required:
                sent[name] = OWN_WORDS
        return Clause(text, Intent(action.tool, sent), lookups, facts, {})

    def claim(self, action: WordedAction, about: Candidate, fits: Callable[[str], object]) -> str:
        """A template that vouches for the check that rules out `about`, or else for any check."""
        if action.rules is None:
            return ""
        spec, ruling = action.rules.action.spec, about.ruling
        deciding = [
            *(spec.requires[n] for n in ruling.failed),
            *(spec.policy[n] for n in ruling.broken),
        ]
        for checks in (deciding, [*spec.requires, *spec.policy]):
            claims = [claim for check in checks if (claim := getattr(check, "claim", None))]
            if usable := list(filter(fits, claims)):
                return str(self.phrases.pick(*usable))
        return ""

    def _filled(
        self,
        action: WordedAction,
        arguments: JsonObject,
        template: str,
        lookups: list[Lookup],
        subject: Reference | None,
    ) -> str:
        slots = _slots(action.inputs, arguments)

        def fill(slot: re.Match[str]) -> str:
            if subject and slot[1] == action.subject:
                return subject.text
            require(slot[1] in slots, "the example lacks a value that the wording has")
            given, value = slots[slot[1]]
            return self._value(given, value, template[: slot.start()], lookups, bare=bool(slot[2]))

        return possessives_mended(SLOT.sub(fill, template.strip()))

    def _value(
        self, given: Input, value: Any, before: str, lookups: list[Lookup], *, bare: bool = False
    ) -> str:
        _require_example(given, value)
        if given.target:
            row = self.context.rows.one(*given.target, value)
            name = self.references.name(row, given.target.column, bare=bare)
            lookups += name.lookups
            return name.text
        if given.items:
            require(value, "the example has an empty list")
            return listing([self._value(given.items, v, "", lookups, bare=bare) for v in value])
        if given.properties:
            parts = ((name, given.properties[name], item) for name, item in value.items())
            return ", ".join(
                f"{name.replace('_', ' ')} {self._value(part, item, '', lookups, bare=True)}"
                for name, part, item in parts
            )
        if said := given.spec.said.get(str(value).lower() if isinstance(value, bool) else value):
            return self.phrases.pick(*said)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if given.spec.enum:
            return str(value).replace("_", " ")
        if isinstance(value, int) and abs(value) >= 10_000:
            return f"{value:,}"
        if given.spec.type == "date" or not isinstance(value, str):
            return written(value, before)
        # It must be stored letter for letter, so its ends must be plain to see.
        is_one_word = re.fullmatch(r"\S*[@\d]\S*\w|\+[\d ]+\d", value)
        return value if is_one_word or before.endswith(('"', "“")) else marked(value)


def can_describe(action: WordedAction, template: str) -> bool:
    """Whether any noun phrase fits its subject's place, and no other place names the subject."""
    places = [slot for slot in SLOT.finditer(template) if slot[1] == action.subject]
    return (
        len(places) == 1 and not places[0][2] and template[places[0].end() :][:1] not in ("'", "’")
    )


def is_joinable(action: WordedAction, template: str) -> bool:
    """Whether it is a clause, and has one place for its subject."""
    places = [slot for slot in SLOT.finditer(template) if slot[1] == action.subject]
    return not is_message(template) and len(places) == 1


def _slots(inputs: dict[str, Input], values: JsonObject) -> dict[str, tuple[Input, Any]]:
    found = {name: (given, values[name]) for name, given in inputs.items() if name in values}
    for name, (given, value) in list(found.items()):
        inner = _slots(given.properties, value) if given.properties else {}
        found |= {f"{name}_{key}": pair for key, pair in inner.items()}
    return found


def _require_example(given: Input, value: Any) -> None:
    name = given.param.name
    require(value != f"New {name}", f"{name} needs a column in `examples`, or an `example`")
