"""Values inside a question. Each is marked, so that the wording around it can be adjusted."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from mockiverse.core.english import article_for
from mockiverse.documents.render import spelled

_OPEN, _CLOSE = "\ue000", "\ue001"
_READS_AS_A_NAME = re.compile(r"[^\W_a-z][\w'’.&@/ -]*[\w]")
_SMALL_WORD = re.compile(r" (?!(?:de|da|van|von|del|la|le) )[a-z]")
_TAKES_THE = re.compile(
    "Netherlands|Philippines|Bahamas|Maldives|United (States|Kingdom|Arab Emirates)"
    "|(Czech|Slovak|Kyrgyz|Dominican|Central African) Republic"
)
_WORD_START, _WORD_END = re.compile(r"(?<!\w)(?<!\d\.)"), re.compile(r"(?!\w|\.\d)")
_BEFORE_A_NOUN = re.compile(r"\b(an?|the) \{\}|\{\}(?! (as|at|by|for|in|on|to|with) )[ -]")


def marked(*values: Any, quoted: bool = False) -> str:
    """A value as a question gives it: in quotes, unless it is a number or plainly a name."""
    text = spelled(values)
    is_plain = _READS_AS_A_NAME.fullmatch(text) and not _SMALL_WORD.search(text) and len(text) < 40
    if quoted or (any(isinstance(value, str) for value in values) and not is_plain):
        text = f'"{text}"'
    elif _TAKES_THE.fullmatch(text):
        text = f"the {text}"
    return f"{_OPEN}{text}{_CLOSE}"


def with_noun(noun: str, value: str) -> str:
    """`the city Lyon`, but just `the Netherlands`."""
    return value if value.startswith(f"{_OPEN}the ") else f"the {noun} {value}"


def without_noun(noun: str, row: str) -> str:
    """`the city Lyon` is just Lyon after `whose city is`."""
    return re.sub(f"^(the )?{re.escape(noun)} (?={_OPEN})", "", row)


def filled(template: str, value: str) -> str:
    """Fill in a template, with one article that suits both the template and the value."""
    if _BEFORE_A_NOUN.search(template):
        value = value.replace(f"{_OPEN}the ", _OPEN)
    article = article_for(value.lstrip(f'{_OPEN}"'))
    return re.sub(r"\ban? (?=\{\})", f"{article} ", template).replace("{}", value)


def unmarked(text: str) -> str:
    text = text.replace(_OPEN, "").replace(_CLOSE, "")
    return text[0].upper() + text[1:]


def mentions(text: str, values: Sequence[Any]) -> bool:
    """Whether a text has a value as a whole word or phrase, in any letter case."""
    wanted, text = spelled(values).strip().casefold(), text.casefold()
    # Compiling a pattern for each value would take a hundred times as long.
    starts = (n for n in _occurrences(wanted, text) if _WORD_START.match(text, n))
    return any(_WORD_END.match(text, start + len(wanted)) for start in starts)


def _occurrences(part: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start
