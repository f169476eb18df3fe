"""Filters out calls about other subjects, whose results could contain the answer only by chance."""

from mockiverse.core.answers.values import Value
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.scoring.checks.grounding.shown_rows import ShownRows
from mockiverse.scoring.results import PURE_TOOLS, typed_data
from mockiverse.tasks.records import GoldCall

_LONG_LIST = 50


def relevant(
    readings: list[ShownRows], call: GoldCall, stated: set[Value], *, has_searched: bool
) -> list[ShownRows]:
    """Those that could give what the gold call finds. `stated` are the question's values."""
    if not call.tool or call.tool in PURE_TOOLS:
        return readings
    if inputs := call.inputs:
        is_filtered = stated and any(inputs)
        return [r for r in readings if not is_filtered or r.echoes or _is_a_whole_list(r)]
    names = {value for value in stated if value.sort == "text"}
    # An unfiltered list counts only if the agent knew which names to look for in it.
    knows_the_names = not names or has_searched or any(_has_any(names, r) for r in readings)
    subject, topic = typed_data(call.tool, call.arguments), _topic(call.tool)
    # If the run never sent or received the subject's name, none of its results is about the
    # subject.
    if any(not any(_has_any({name}, r) for r in readings) for name in subject & names):
        return []
    kept, leads = [], set(stated)
    for reading in readings:
        is_asked_for = reading.echoes & leads
        has_the_subject = subject & names & reading.values
        is_alike = reading.step.tool == call.tool or topic & _topic(reading.step.tool)
        if is_asked_for or (
            is_alike and (has_the_subject or (knows_the_names and _is_broad(reading)))
        ):
            kept.append(reading)
        if has_the_subject or reading in kept[-1:]:
            # The agent may use these values as the arguments of later calls.
            leads |= reading.values
    return kept


def _has_any(names: set[Value], reading: ShownRows) -> bool:
    texts = " ".join(value.key for value in reading.values if value.sort == "text")
    return any(name.key in texts for name in names)


def _is_a_whole_list(reading: ShownRows) -> bool:
    is_cut = reading.is_a_glimpse or reading.step.used.get("limit", -1) > 0
    return len(reading.rows) >= _LONG_LIST or (len(reading.rows) > 1 and not is_cut)


def _is_broad(reading: ShownRows) -> bool:
    """Whether it covers many things, and not one other thing."""
    is_a_range = all(value.sort != "text" for value in reading.echoes) and len(reading.rows) > 1
    return not reading.echoes or is_a_range or len(reading.rows) >= _LONG_LIST


def _topic(tool: str) -> set[str]:
    return set(terms(" ".join(words(tool)[1:]))) - {"count", "per", "max", "min", "total", "id"}
