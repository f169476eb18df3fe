"""Turns the patterns of CHECK constraints into Python's regular expressions."""

import random
import re
from functools import lru_cache

from mockiverse.domains.recipe.regex_strings import matching

_POSIX = {"[:digit:]": "0-9", "[:alpha:]": "A-Za-z", "[:alnum:]": "A-Za-z0-9", "[:space:]": r"\s"}
_POSIX |= {"[:upper:]": "A-Z", "[:lower:]": "a-z", r"\z": r"\Z"}
_SAMPLES = 300


def python_regex(text: str) -> str:
    for posix, python in _POSIX.items():
        text = text.replace(posix, python)
    return text


def regex_of_like(like: str, wildcards: str, has_classes: bool) -> str:
    marks = dict(zip(wildcards, (".*", "."), strict=True))
    pieces = re.findall(r"\[[^\]]+\]|." if has_classes else ".", like)
    return "^" + "".join(marks.get(p) or (p if p[1:] else re.escape(p)) for p in pieces) + "$"


@lru_cache(maxsize=256)
def count_matches(regex: str, shortest: int, longest: int | None) -> int:
    """About how many different texts `matching()` gives, or 0 if it cannot give any."""
    draw = random.Random(0).random
    try:
        distinct = len({matching(draw, regex, max(shortest, 1), longest) for _ in range(_SAMPLES)})
    except (re.error, ValueError, LookupError, OverflowError, RecursionError):
        return 0
    # The fewer repeats there are in a sample, the more texts exist (the birthday problem).
    repeats = _SAMPLES - distinct
    return distinct if repeats > _SAMPLES // 4 else _SAMPLES**2 // (3 * (repeats + 1))
