"""Decides whether a search has told the agent a fact."""

import re

from mockiverse.scoring.matching.mentions import find_phrases
from mockiverse.scoring.matching.values import Value, literals, normalised
from mockiverse.scoring.results import data_items, passages_in
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step


def states(text: str, value: Value) -> bool:
    text = normalised(text)
    if value.sort == "text":
        return any(find_phrases(text, [value.key]))
    return any(found.states(value) for found in literals(text))


def is_told(value: Value, call: GoldCall, search: Step) -> bool:
    """Whether a passage has what the gold call finds, and has it of the same thing."""
    subject, query = _subject_of(call), search.used.get("question", "")
    for doc_id, text in passages_in(search):
        if call.evidence and doc_id == call.evidence.doc_id:
            parts = [text]
        elif subject and all(name in text for name in subject):
            # Many passages have a common value, and name the subject somewhere else.
            title, _, body = text.partition("\n")
            parts = [f"{title} {sentence}" for sentence in re.split(r"(?<=[.!?])\s", body)]
            parts = [part for part in parts if all(name in part for name in subject)]
        else:
            continue
        if any(states(part, value) for part in parts):
            # A search for the answer alone brings passages that have it, whatever the question.
            return not states(query, value) or any(name in query for name in subject)
    return False


def _subject_of(call: GoldCall) -> list[str]:
    if call.evidence:
        return re.findall(r"(?<= )[A-Z\d][\w-]*", call.arguments.get("question", ""))
    return [value for value in data_items(call.tool, call.arguments) if isinstance(value, str)]
