"""Finds the values in prose: those expected, and whatever else could be meant as an answer."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from mockiverse.documents.terms import terms
from mockiverse.scoring.matching.cues import ROUGHLY
from mockiverse.scoring.matching.expectation import Expectation, Role
from mockiverse.scoring.matching.layout import REACH
from mockiverse.scoring.matching.values import (
    ORDINALS,
    WORD,
    Sort,
    Value,
    Written,
    key_part,
    literals,
    normalised,
    value_of,
)

_SYMBOL = re.compile(r"""(?:^|(?<=["'`(])|(?<=\*\*|: ))[-+=#<>/?!~^&@%$]{1,3}(?=["'`)\n]|\*\*|$)""")
_CODE = re.compile(r"(?<![\w-])(?=[\w-]{0,40}\d|[A-Z]+-[A-Z])[^\W_]+(?:[-_/][^\W_]+)*")
_NAME = re.compile(r"(?<![\w'-])[^\W\d_a-z][\w'&-]*(?: [^\W\d_a-z][\w'&-]*)*")
_GLUED_BEFORE = re.compile(r"[^\W_][-_@.]$")
_GLUED_AFTER = re.compile(r"[-_@.](?!based\b)[^\W_]")
_NEXT_NAME = re.compile(r" ([^\W\d_a-z][\w'-]*|\d+(?=[.*\"']|$))")
_LAST_NAME = re.compile(r"(?<![\w'-])([^\W\d_a-z][\w-]*) $")
_ITEM = r"([a-z][\w-]*(?: [a-z][\w-]*)?)"
_ITEM_AFTER = re.compile(
    rf"(?: ?/ ?|,? (?:or|and) (?:maybe |perhaps |possibly )?|[,;] ?){_ITEM}(?=[,;.]|$| or | and )",
    re.MULTILINE,
)
_ITEM_BEFORE = re.compile(
    rf"(?:(?:^|(?<=[,:] )){_ITEM}, ?|\b([a-z][\w-]*)(?:,? (?:or|and) | ?/ ?))$", re.MULTILINE
)
_ALONE_IN_BRACKETS = re.compile(r"\([*`'\"]*([\w\0-]{1,20})[*`'\"]*\)")
_PLACE = re.compile(r"\b(?:is|was|comes?|came|ranks?|ranked|placed?|in)[ *]+$")
_FEWER = re.compile(r"[* ]{1,4}(?:\w{1,20} )?(?:fewer|less|lower)\b")
_ASKS_FOR_A_PLACE = re.compile(r"\b(?:place|position|rank)\b")
_QUANTITY = re.compile(r"\b(?:is|was|only|just|exactly|has|had|have|by)[ *]+$", re.IGNORECASE)
_NO_NAME = re.compile(
    r"\w+ly|mr|mrs|ms|dr|prof|captain|coach|yes|however|therefore|thus|hence|overall|sure|okay|ok|"
    r"final|answer|result|step|note|based|according|found|using|first|next|maybe|perhaps|either",
    re.IGNORECASE,
)


@dataclass
class Mention:
    start: int
    end: int
    sort: Sort
    role: Role
    value: Value
    is_percent: bool = False


def find_mentions(text: str, expected: Expectation) -> list[Mention]:
    """In their order, and none inside another."""
    mentions = list(_phrases(text, expected))
    rest = masked(text, mentions)
    mentions += [
        _literal(text, found, expected)
        for found in literals(rest, expected.values)
        if _is_meant(text, found, expected)
    ]
    mentions += _unknown(masked(text, mentions), mentions, expected)
    return sorted(mentions, key=lambda mention: mention.start)


def find_phrases(text: str, keys: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Where a text has any of these keys as whole words, taking the longest at each place."""
    wanted = sorted(keys)
    tokens, resume = list(WORD.finditer(text)), 0
    for first, token in enumerate(tokens):
        key, best, last = "", None, first
        while first >= resume and last < len(tokens):
            key += key_part(key, tokens[last][0])
            place = bisect_left(wanted, key)
            if place == len(wanted) or not wanted[place].startswith(key):
                break
            best = (last, key) if key == wanted[place] else best
            last += 1
        if best:
            start, end = token.start(), tokens[best[0]].end()
            if not (
                _GLUED_BEFORE.search(text, max(start - 2, 0), start)
                or _GLUED_AFTER.match(text, end)
            ):
                resume = best[0] + 1
                yield start, end, best[1]


def _phrases(text: str, expected: Expectation) -> Iterator[Mention]:
    ours = [value.key for value in expected.values if value.sort == "text"]
    found = list(find_phrases(text, [*expected.others.texts, *ours]))
    edges = {edge for start, end, _ in found for edge in (start - 1, end + 1)}
    for start, end, key in found:
        value = Value("text", key)
        role = expected.role_of(value)
        if role == "expected" and _is_part_of_a_name(text, start, end, edges, expected):
            continue
        # A category such as Open is also an everyday word.
        if (
            role == "rival"
            and text[start:end].islower()
            and text[start:end].isalpha()
            and text[start:end] not in expected.others.spellings
        ):
            role = "name"
        yield Mention(start, end, "text", role, value)
    if not all(map(WORD.search, ours)):
        for symbol in _SYMBOL.finditer(text):
            value = Value("text", symbol[0])
            yield Mention(symbol.start(), symbol.end(), "text", expected.role_of(value), value)


def _is_part_of_a_name(
    text: str, start: int, end: int, edges: set[int], expected: Expectation
) -> bool:
    if _CODE.fullmatch(text, start, end) or not text[start].isupper():
        return False
    before = None if start in edges else _LAST_NAME.search(text, max(start - 40, 0), start)
    after = None if end in edges else _NEXT_NAME.match(text, end)
    if after and value_of(after[1]) in expected.values:
        after = None
    return any(_is_a_name(found[1], expected) for found in (before, after) if found)


def _is_a_name(text: str, expected: Expectation) -> bool:
    kept = " ".join(word for word in text.split() if not _NO_NAME.fullmatch(word))
    return not expected.vocabulary.issuperset(terms(kept))


def _is_meant(text: str, found: Written, expected: Expectation) -> bool:
    """`One` and `first` are more often not numbers."""
    word = text[found.start : found.end].lower()
    if word not in ("one", *ORDINALS):
        return True
    following = " ".join(WORD.findall(text[found.end : found.end + 30].partition(".")[0])[:1])
    if not WORD.search(text, 0, found.start) and following != "of":
        return expected.vocabulary.issuperset(terms(following))
    before = text[max(found.start - 12, 0) : found.start]
    return bool((_QUANTITY if word == "one" else _PLACE).search(before))


def _literal(text: str, found: Written, expected: Expectation) -> Mention:
    readings = [found]
    if found.sort == "number":
        readings += _other_readings(text, found, expected)
    value = Value(found.sort, found.readings[0] if found.readings else None)
    if value not in expected.values:
        stated = (v for v in expected.values if any(reading.states(v) for reading in readings))
        value = min(stated, key=lambda v: str(v.key), default=value)
    role = expected.role_of(value)
    if role == "rival" and found.sort == "number":
        is_place = text[found.end - 2 : found.end] in ("st", "nd", "rd", "th")
        is_place &= not _ASKS_FOR_A_PLACE.search(expected.question)
        is_size = Value("number", -value.key) in expected.values
        if is_place or is_size or expected.others.is_working(found):
            role = "working"
    return Mention(found.start, found.end, found.sort, role, value, found.is_percent)


def _other_readings(text: str, found: Written, expected: Expectation) -> Iterator[Written]:
    number, before = found.readings[0], text[max(found.start - REACH, 0) : found.start]
    if ROUGHLY.search(before) and "." not in text[found.start : found.end]:
        yield replace(found, readings=(number.normalize(),))  # its last zeros are no digits
    # `A has 2 fewer` is A minus B, and so `B has 2 fewer` is not.
    names = re.findall(r"(?<= )[A-Z]\w+", expected.question)
    is_turned = any(name in before for name in names[-1:]) and names[0] not in before
    if _FEWER.match(text, found.end) and not is_turned:
        yield replace(found, readings=(-number,))


def _unknown(rest: str, known: list[Mention], expected: Expectation) -> Iterator[Mention]:
    """Codes and names that nobody foresaw. Those shaped like an expected one are its rivals."""
    shapes = {
        _shape(normalised(str(cell)))
        for row in expected.rows
        for cell in row
        if value_of(cell).sort == "text"
    }
    codes = [found.span() for found in _CODE.finditer(rest)]
    rest = _CODE.sub(lambda found: "\0" * len(found[0]), original := rest)
    names = [_name_in(found) for found in _NAME.finditer(rest) if _is_a_name(found[0], expected)]
    glosses = [found.span(1) for found in _ALONE_IN_BRACKETS.finditer(rest)]
    ours = {(m.start, m.end) for m in known if m.role == "expected" and m.sort == "text"}
    # If the answer is given as `carbon (c)`, then `oxygen (o)` gives another.
    parallel = set() if ours.isdisjoint(glosses) else {g for g in glosses if rest[g[0]] != "\0"}
    for mention in known:
        if mention.role == "expected" and mention.sort == "text":
            after = _ITEM_AFTER.match(rest, mention.end)
            before = _ITEM_BEFORE.search(rest, max(mention.start - 40, 0), mention.start)
            is_lower = "Aa" not in "".join(shapes)
            for found in filter(None, (after, before if is_lower else None)):
                span = found.span(found.lastindex or 0)
                first_word = rest[span[0] : span[1]].split()[0]
                if _is_a_name(first_word, expected) and (is_lower or " or " in found[0]):
                    names.append(span)
    for start, end in {*codes, *names, *parallel}:
        shape = _shape(original[start:end])
        is_alike = shape in shapes - {"a", "Aa", "a a", "A"} or (start, end) in parallel
        yield Mention(
            start, end, "text", "rival" if is_alike else "name", value_of(original[start:end])
        )


def _name_in(found: re.Match[str]) -> tuple[int, int]:
    """Without a first word that has its capital only for opening a sentence."""
    first, space, _ = found[0].partition(" ")
    is_opener = space and (_NO_NAME.fullmatch(first) or not terms(first))
    return found.start() + (len(first) + 1 if is_opener else 0), found.end()


def _shape(text: str) -> str:
    """`TR041_7` gives `A9_9`, and `Claire Beck` gives `Aa Aa`."""
    return re.sub(
        r"(.)\1+", r"\1", re.sub(r"\d", "9", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", text)))
    )


def masked(text: str, mentions: list[Mention]) -> str:
    characters = list(text)
    for mention in mentions:
        characters[mention.start : mention.end] = "\0" * (mention.end - mention.start)
    return "".join(characters)
