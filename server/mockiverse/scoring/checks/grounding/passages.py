"""Decides whether a search has told the agent a fact."""

import re
from decimal import Decimal

from mockiverse.core.answers.dates import MOMENT, moments_of
from mockiverse.core.answers.numerals import NUMERAL, SCALES, number_of, rounds_to
from mockiverse.core.answers.text import has_phrase, normalised
from mockiverse.core.answers.values import Value
from mockiverse.scoring.results import data_items
from mockiverse.tasks.records import GoldCall
from mockiverse.traces.archive import Step

# Neither may be part of a code, such as D-42 or 42-B7. A number may have a short unit, as in 42kg.
_LITERAL = re.compile(
    rf"(?<![\w.:/])(?<!\w-)(?P<moment>{MOMENT})(?![\w-])"
    rf"|(?<![\w.])(?<![^\W\d]-)(?P<sign>(?<![\w)])-|minus )?[$€£¥]?(?:{NUMERAL})"
    rf"(?: ?(?P<scale>{'|'.join(SCALES)})\b)?(?-i:[a-z]{{0,4}})(?!\w|-[^\W\d]{{1,3}}\d)",
    re.IGNORECASE,
)


def states(text: str, value: Value) -> bool:
    """Whether a passage, or a search for one, has the value anywhere."""
    text = normalised(text)
    if value.sort == "text":
        return has_phrase(text, value.key)
    return any(_is_value(found, value) for found in _LITERAL.finditer(text))


def _is_value(found: re.Match[str], value: Value) -> bool:
    if found["moment"]:
        return any(m.sort == value.sort and m.states(value.key) for m in moments_of(found))
    if value.sort != "number":
        return False
    number = -number_of(found) if found["sign"] else number_of(found)
    # "12 m" may be metres, and a column may count in millions.
    scaled = number.scaleb(SCALES.get((found["scale"] or "").casefold(), 0))
    # "Bay 7 120 pallets" has two numbers, though a space may also separate thousands.
    parts = map(Decimal, re.findall(r"(?:^|(?<= ))\d+(?= |$)", found["english"] or ""))
    return any(rounds_to(value.key, stated) for stated in (number, scaled, *parts))


def is_told(value: Value, call: GoldCall, search: Step) -> bool:
    """Whether a search returned a passage that states the value about the gold call's subject."""
    subject, query = _subject_of(call), search.used.get("question", "")
    for doc_id, text in search.result.passages():
        if call.evidence and doc_id == call.evidence.doc_id:
            parts = [text]
        elif subject and all(name in text for name in subject):
            # Require both in one sentence, since many passages have a common value and also name
            # the subject.
            title, _, body = text.partition("\n")
            parts = [f"{title} {sentence}" for sentence in re.split(r"(?<=[.!?])\s", body)]
            parts = [part for part in parts if all(name in part for name in subject)]
        else:
            continue
        if any(states(part, value) for part in parts):
            # A search for the answer itself proves nothing, unless it also names the subject.
            return not states(query, value) or any(name in query for name in subject)
    return False


def _subject_of(call: GoldCall) -> list[str]:
    if call.evidence:
        return re.findall(r"(?<= )[A-Z\d][\w-]*", call.arguments.get("question", ""))
    return [value for value in data_items(call.tool, call.arguments) if isinstance(value, str)]
