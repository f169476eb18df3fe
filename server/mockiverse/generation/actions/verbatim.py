"""Tells the requests that an agent could pass by copying their words into one tool."""

from collections.abc import Sequence

from mockiverse.core.values import JsonObject
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import OWN_WORDS, ActionDraft, Calls
from mockiverse.generation.wording.values import mentions
from mockiverse.tasks.records import Task


def asks_verbatim(draft: ActionDraft) -> bool:
    """Whether or not its call is allowed."""
    turn, *later = draft.turns
    groups = (calls.intents for calls in turn.calls if isinstance(calls, Calls))
    asked = [intent.arguments for intents in groups for intent in intents]
    return not later and _is_verbatim(turn.message, asked)


def writes_verbatim(context: ActionContext, task: Task) -> bool:
    """As when only one of several requests is allowed."""
    turn, *later = task.turns
    writers = {name for name, tool in context.tools.items() if tool.changes_rows}
    made = [call.arguments for call in turn.gold if call.tool in writers]
    return not later and _is_verbatim(turn.question, made)


def _is_verbatim(message: str, calls: Sequence[JsonObject]) -> bool:
    values = (value for call in calls for value in call.values() if value != OWN_WORDS)
    return len(calls) == 1 and all(mentions(message, [value]) for value in values)
