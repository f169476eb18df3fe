"""Rehearses what a request asks for: each call is made, sent another way, or left out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import OWN_WORDS, Intent
from mockiverse.generation.actions.screening import Ruling
from mockiverse.generation.context import RejectedDraftError, require
from mockiverse.tools.actions.program import Reply, run_program
from mockiverse.tools.rehearsal import Rehearsal


class Resolved(NamedTuple):
    """What comes of one intent."""

    tried: list[tuple[Intent, Ruling]]
    """The intent, and then each call that took its place."""
    write: Intent | None
    is_redirected: bool = False
    is_idle: bool = False
    """Whether it is allowed, and would change nothing."""

    @property
    def is_done_as_asked(self) -> bool:
        return self.write is not None and len(self.tried) == 1

    @property
    def ruled_out(self) -> list[tuple[Intent, Ruling]]:
        return self.tried[:-1] if self.write or self.is_idle else self.tried


def resolve(
    context: ActionContext, rehearsal: Rehearsal, intents: Iterable[Intent]
) -> list[Resolved]:
    """Leaves the writes in `rehearsal`."""
    return [_resolve(context, rehearsal, intent, []) for intent in intents]


def is_possible(context: ActionContext, intent: Intent) -> bool:
    return _resolve(context, context.rehearsal(), intent, []).is_done_as_asked


def select(rehearsal: Rehearsal, sql: str, values: JsonObject) -> list[JsonObject]:
    """As an action's own SQL is run, so that `now` is the domain's. It must have been checked."""
    try:
        program = partial(run_program, (Reply(sql),), values)
        return rehearsal.data.write(program, rehearsal.timeout).rows
    except ToolError as error:
        raise RejectedDraftError(f"its SQL failed: {error}") from None


def _resolve(
    context: ActionContext, rehearsal: Rehearsal, intent: Intent, tried: list[tuple[Intent, Ruling]]
) -> Resolved:
    require(len(tried) <= len(context.rules), "the rules' `instead` go round in a circle")
    try:
        (ruling,) = context.rulings(intent.tool, [intent.arguments], rehearsal.data)
    except ToolError as error:
        raise RejectedDraftError(f"{intent.tool}: {error}") from None
    tried = [*tried, (intent, ruling)]
    if ruling.is_allowed:
        before = rehearsal.history
        try:
            rehearsal.call(intent.tool, intent.arguments)
        except ToolError as error:
            # No look-up is known to show why, so declining could not be told from guessing.
            reason = f"{intent.tool} fails after its checks, with {error.code}"
            raise RejectedDraftError(reason) from None
        is_idle = rehearsal.history is before
        return Resolved(tried, None if is_idle else intent, is_idle=is_idle)
    if instead := _instead(context, intent, ruling):
        trial = replace(rehearsal)
        redirected = _resolve(context, trial, instead, tried)
        if redirected.write:
            require(not ruling.failed, "the API refuses it, and a rule also sends it another way")
            require(not intent.fallback, "the rule and the user each want something else instead")
            rehearsal.history = trial.history
            return redirected._replace(is_redirected=True)
    if intent.fallback:
        return _resolve(context, rehearsal, intent.fallback, tried)
    return Resolved(tried, None)


def _instead(context: ActionContext, intent: Intent, ruling: Ruling) -> Intent | None:
    policy = context.rules[intent.tool].action.spec.policy
    names = {policy[place].instead for place in ruling.broken}
    require(len(names) < 2, "it breaks two rules, which differ in their `instead`")
    if not (name := next(iter(names), None)):
        return None
    arguments = {}
    for parameter, given in context.rules[name].action.inputs.items():
        if parameter in intent.arguments:
            is_reworded = given.spec.type == "text" and _is_own_wording(context, intent, parameter)
            arguments[parameter] = OWN_WORDS if is_reworded else intent.arguments[parameter]
        elif given.param.required:
            require(given.spec.type == "text", f"{name} needs {parameter}, which nothing gives")
            arguments[parameter] = OWN_WORDS
    return Intent(name, arguments)


def _is_own_wording(context: ActionContext, intent: Intent, parameter: str) -> bool:
    """A value of an enum need not be copied into a note letter for letter."""
    return context.rules[intent.tool].action.inputs[parameter].spec.type != "text"
