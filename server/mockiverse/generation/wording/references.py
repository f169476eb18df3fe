"""Words a turn of several hops as one request, which says what is wanted and gives no plan.

A later hop refers to an earlier one's result. Where the sentence stays short, the result's
description is nested in it. Otherwise the description gets a sentence of context before it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mockiverse.generation.context import require

# Each pair has a sentence that starts a conversation, and one that continues it.
INTRODUCTIONS = (
    ("I have a question about {}.", "That brings me to {}."),
    ("I'm curious about {}.", "That makes me wonder about {}."),
    ("I'm interested in {}.", "That brings me to {}."),
    ("I'm looking into {}.", "That makes me curious about {}."),
)
_LONGEST_NESTED = 150
_HEAD_NOUN = re.compile(
    r"the ((?:[\w-]+ ){1,3}?)(?:that|who|whom|whose|which|where|of|with|in|on|at|for|to|by|from"
    r"|behind|during|under|responsible|\w+[^\We]ed(?! of )|built|chosen|given|held|led|made"
    r"|overseen|paid|put|run|seen|sent|shown|sold|spoken|taken|taught|written) "
)
_ASKS_WHO = re.compile(r"(^|, |[Aa]nd )[Ww]ho (?!.*\b(who|person)\b)")
_PREAMBLE = re.compile(r"^For a report, ")


@dataclass(frozen=True)
class Referent:
    """A hop's result, which the words of a later hop refer to."""

    description: str
    reference: str
    """How the later hop refers to it. This is unambiguous, but may be clumsy."""
    noun: str | None
    """What `description` calls it. None for a value, such as a status, that is not a row."""
    introduction: tuple[str, str] | None
    """One of `INTRODUCTIONS`, or None if it was the answer to the previous turn."""


def head_noun(description: str) -> str | None:
    """`sponsor`, for `the sponsor of the promotion`."""
    found = _HEAD_NOUN.match(description)
    return found[1].strip() if found else None


def compose(referents: Sequence[Referent], question: str, previous: str = "") -> str:
    """A turn's text. `previous` is the text of the turn before it, if there is one."""
    texts = [*(referent.description for referent in referents), question]
    sentences: list[str] = []
    for index, referent in enumerate(referents):
        description, following = texts[index : index + 2]
        if referent.introduction and (alike := _with_same_as(description, following)):
            texts[index + 1] = alike
            continue
        if referent.introduction is None:
            last_sentence = re.split(r"\. (?=[A-Z](?!ive its))", previous)[-1]
            reference = _short_reference(referent, last_sentence) or referent.reference
        elif _can_nest(referent, description, following):
            reference = description
        else:
            short = _short_reference(referent, description)
            require(short or not referent.noun, "no few words can point back to the row")
            reference = short or referent.reference
            sentence = referent.introduction[bool(previous or sentences)]
            sentences.append(sentence.replace("{}", description))
        texts[index + 1] = _with_reference(following, referent.reference, reference)
    question = _PREAMBLE.sub("", texts[-1]) if sentences or previous else texts[-1]
    text = " ".join([*sentences, question[0].upper() + question[1:]])
    require(not re.search(r"whose [a-z ]+'s [a-z ]+'s ", text), "nobody stacks three possessives")
    return _without_repeated_noun(text)


def as_follow_up(opening: str, question: str) -> str:
    """`And who is ...`. An order such as `Name the ...` reads better with no opening."""
    if question.startswith(("I ", "I'")):
        return f"{opening} {question}"
    return f"{opening} {question[0].lower()}{question[1:]}" if "?" in question else question


def _without_repeated_noun(text: str) -> str:
    """`whose team is that of Ann`, and not `whose team is the team of Ann`."""
    text = re.sub(r"((?:whose|'s) ([a-z ]+) is) the \2 of ", r"\1 that of ", text)
    return re.sub(r"((?:whose|'s) ([a-z ]+) is) that \2\b", r"\1 that one", text)


def _with_same_as(description: str, text: str) -> str | None:
    """`with the same trade as Acme`, where the text ends in `with that same trade`."""
    found = re.search(r"that same ([a-z -]+?)(?=[.?]|$)", text)
    if not (found and description.startswith(f"the {found[1]} of ")):
        return None
    row = description.removeprefix(f"the {found[1]} of ")
    return f"{text[: found.start()]}the same {found[1]} as {row}{text[found.end() :]}"


def _can_nest(referent: Referent, description: str, text: str) -> bool:
    """Only at the end of a clause, where no later words can be read as part of the description."""
    ends_clause = re.search(rf"{re.escape(referent.reference)}([.,?]|$)", text)
    is_short = len(text) + len(description) - len(referent.reference) <= _LONGEST_NESTED
    has_two_rankings = " among " in description and re.search(r"\b(among|Among|Of the) ", text)
    # "The colleague who trained the colleague who trained the colleague who ..." is hard to count.
    is_repetitive = f"{text} {description}".lower().count(f"the {referent.noun} ") > 2
    return bool(referent.noun and ends_clause and is_short) and not (
        has_two_rankings or is_repetitive
    )


def _short_reference(referent: Referent, text: str) -> str | None:
    """`that sponsor`, if the text has that noun exactly once."""
    if referent.noun is None:
        return None
    uses = len(re.findall(rf"\b{re.escape(referent.noun)}\b", text))
    if not uses and referent.reference.startswith("the person ") and _ASKS_WHO.search(text):
        return "that person"
    return f"that {referent.noun}" if uses == 1 else None


def _with_reference(text: str, old: str, new: str) -> str:
    # `Phrases.about` may have changed "that that" to "that this".
    pattern = re.sub(r"^th(at|is)", "th(?:at|is)", re.escape(old))
    text = re.sub(rf"\b{pattern}\b", lambda _: new, text, count=1)
    return text.replace(" that that ", " that this ")
