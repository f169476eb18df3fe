"""Normalises text, to ignore letter case, accents, punctuation and invisible characters."""

import re
import unicodedata
from itertools import pairwise, starmap

# The end of C++, C# and the blood type AB- is part of the word.
_WORD = re.compile(
    r"[^\W_]+(?:(?<=[^\W\d_])(?:[+#]+|(?i:(?<=\b[A-Z])-|(?<=\b[A-Z]{2})-))(?![\w-]))?"
)
_PLAIN_MARKS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2212\u2010\u2011\u2013\u2022", "''\"\"----*"
)
# U+0338 is not an accent: it is the stroke of the sign for "not equal".
_ACCENTS_AND_INVISIBLES = re.compile(
    "[\u0300-\u0337\u0339-\u036f\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e007f]"
)
_POWER = re.compile("(?<=\\d)(?=[\u00b9\u00b2\u00b3\u2070-\u2079])")
_JOINED_BEFORE = re.compile(r"[^\W_][-_@.]$")
_JOINED_AFTER = re.compile(r"[-_@.](?!based\b)[^\W_]")


def normalised(text: str) -> str:
    """Without accents, invisible characters, or typographic quotes, hyphens and spaces."""
    if text.isascii():
        return text
    # NFKD alone would turn 5² into 52.
    apart = unicodedata.normalize("NFKD", _POWER.sub("^", text)).replace("\u2212 ", "-")
    return _ACCENTS_AND_INVISIBLES.sub("", apart).translate(_PLAIN_MARKS)


def text_key(text: str) -> str:
    """The letters and digits of a normalised text. `e-mail` is `email`; `1_26` is not `12_6`."""
    return "".join(starmap(_key_part, pairwise(["", *_WORD.findall(text)])))


def has_phrase(text: str, key: str) -> bool:
    """Whether a normalised text has whole words with this key."""
    words = list(_WORD.finditer(text))
    for first, word in enumerate(words):
        found, last = "", first
        while last < len(words) and key.startswith(found) and found != key:
            found += _key_part(found, words[last][0])
            last += 1
        if found == key and _stands_alone(text, word.start(), words[last - 1].end()):
            return True
    return False


def _stands_alone(text: str, start: int, end: int) -> bool:
    is_joined = _JOINED_BEFORE.search(text, max(start - 2, 0), start)
    return not (is_joined or _JOINED_AFTER.match(text, end))


def _key_part(before: str, word: str) -> str:
    return "|" * (before[-1:].isdigit() and word[0].isdigit()) + word.casefold()
