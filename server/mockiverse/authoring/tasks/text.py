"""Values inside a question. Each is marked, so that the question's form can be told from them."""

import re
from collections.abc import Sequence
from typing import Any

from mockiverse.documents.telling import spelled
from mockiverse.domains.english import is_plural, plural_of, with_article

_OPEN, _CLOSE = "\ue000", "\ue001"
_READS_AS_A_NAME = re.compile(r"[^\W_a-z][\w'’.&@/ -]*[\w]")
_SMALL_WORD = re.compile(r" (?!(?:de|da|van|von|del|la|le) )[a-z]")
_TAKES_THE = re.compile(f"{_OPEN}(Netherlands|Philippines|United [A-Z].*|.* Republic){_CLOSE}")
_PAST_EVENT = re.compile(
    r"(first |last )?(\w+ed|begun|born|bought|brought|built|done|drawn|driven|held|made|paid|put"
    rf"|run|sent|set|shown|sold|sworn|taken|written)\b[^{_OPEN}]* (in|after|between|from) "
    rf'{_OPEN}"?((19|20)\d\d(-\d\d-\d\d"?)?{_CLOSE}|\w+{_CLOSE} \(month)'
)


def marked(*values: Any, quoted: bool = False) -> str:
    """A value as a question gives it: in quotes, unless it is a number or plainly a name."""
    text = spelled(values)
    is_plain = _READS_AS_A_NAME.fullmatch(text) and not _SMALL_WORD.search(text) and len(text) < 40
    if quoted or (any(isinstance(value, str) for value in values) and not is_plain):
        text = f'"{text}"'
    return f"{_OPEN}{text}{_CLOSE}"


def without_noun(noun: str, row: str) -> str:
    """`the city Lyon` is just Lyon after `whose city is`."""
    return re.sub(f"^(the )?{re.escape(noun)} (?={_OPEN})", "", row)


def tells_a_past_event(qualifier: str) -> bool:
    """`hired in 2015`, but neither `due in 2026` nor `based in Spain`."""
    return _PAST_EVENT.match(qualifier.partition(" any ")[0]) is not None


def filled(template: str, value: str) -> str:
    """A template with its value, and the article that suits that."""
    if _TAKES_THE.fullmatch(value):
        template = re.sub(r"\b(in|from|to|of) \{\}$", r"\1 the {}", template)
    article = with_article(value.lstrip(f'{_OPEN}"')).split()[0]
    return re.sub(r"\ban? (?=\{\})", f"{article} ", template).replace("{}", value)


def plural(phrase: str) -> str:
    head, *rest = re.split(r"(?= (?:of|on|for|in|by) )", phrase, maxsplit=1)
    return "".join([head if is_plural(head) else plural_of(head), *rest])


def unmarked(text: str) -> str:
    text = text.replace(_OPEN, "").replace(_CLOSE, "")
    return text[0].upper() + text[1:]


def form_of(text: str) -> str:
    """What two questions share when they differ only in their values."""
    return re.sub(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}", "_", text).lower()


def mentions(text: str, values: Sequence[Any]) -> bool:
    """Whether a text has a value as a whole word or phrase, in any letter case."""
    wanted = re.escape(spelled(values).strip().casefold())
    return re.search(rf"(?<!\w)(?<!\d\.){wanted}(?!\w|\.\d)", text.casefold()) is not None
