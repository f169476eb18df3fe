"""Reads text in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.core.names import clip
from mockiverse.core.values import show

# In a short file, rare encodings are often mistaken for the common ones.
_RARE = (
    *("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish", "hz", "utf-7"),
    *("iso8859-3", "iso8859-4", "iso8859-10", "iso8859-13", "iso8859-14", "iso8859-16", "johab"),
)
# These would read some of Windows' letters as control characters, which no real text has.
_ISO = tuple(f"iso8859-{part}" for part in (1, 2, 5, 6, 7, 8, 9, 15))
_C1_CONTROL = re.compile(rb"[\x80-\x9f]")
_WESTERN = "Windows-1252"
# The numbers below are shares of chardet's best score, chosen with `benchmarks.text_encodings`.
# chardet scores letters, so it cannot tell £5 from Ł5. As in a browser, a tie is Windows-1252.
_TIE = 0.9
# The exception is where Windows-1252 would put a sign inside a word, as in B¹k for Bąk.
_SIGN_INSIDE_WORD = re.compile(rb"[A-Za-z][\xa3\xa5\xb1\xb3\xb6\xb9\xbc\xbe\xbf][a-z]")
# Another encoding that scores this well, and gives other letters, makes a file ambiguous.
_CLOSE_TIE = 0.98
# chardet underrates these two in short text, so a fair score for either makes a file ambiguous.
_RIVAL_SCORES = {_WESTERN: 0.55, "EUC-JP": 0.4}
_AROUND_JSON = re.compile(r"\s*(```|//|#|\x1a)")
_WORD = re.compile(rb"[@-\xff]+")
_SAMPLE_LINES = 1_000
_SAMPLE_LINE_BYTES = 4_096
_SHOWN_LETTERS = 12


def is_around_json(line: str) -> bool:
    """Whether it is a comment or a Markdown fence. No line of JSON can start in that way."""
    return bool(_AROUND_JSON.match(line))


def bare_json(text: str) -> str:
    """Blank out comments and Markdown fences. The other lines keep their line numbers."""
    return "\n".join("" if is_around_json(line) else line for line in text.split("\n"))


def check_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {name}. Give one such as cp1250.") from None


class AmbiguousEncodingError(InputError):
    """Two encodings give different text, and neither is clearly the right one."""


class Decoding:
    """How some bytes become text. `given` is the user's `--encoding`, for what is not Unicode."""

    def __init__(self, label: str, sample: bytes, given: str | None = None) -> None:
        check_encoding(given)
        found, *rivals = _detect(sample) or [""]
        is_unicode = found.lower().startswith("utf")
        encoding = found if is_unicode else given or found
        if not encoding:
            raise InputError(f"{label} is not text. Save it as CSV or other text, in UTF-8.")
        if rivals and not (is_unicode or given):
            raise AmbiguousEncodingError(
                f"{label} can be read in more than one encoding. "
                f"Pass {_choices(sample, [found, *rivals])}. "
                "If no reading is right, give another --encoding, or save it as UTF-8."
            )
        self.encoding = encoding
        self.refusal = InputError(
            f"{label} is not all in {encoding}. Save it as UTF-8, or pass its --encoding."
        )
        self.remarks: list[str] = []
        """What the user should check, if the encoding is a guess."""
        if not (is_unicode or given or sample.isascii()):
            letters = dict.fromkeys(c for c in sample.decode(encoding, "ignore") if not c.isascii())
            shown = " ".join(islice(filter(str.isprintable, letters), _SHOWN_LETTERS))
            self.remarks.append(
                f"read as {encoding}, which gives the characters {shown}; "
                "if those are wrong, pass --encoding"
            )

    def decode(self, data: bytes) -> str:
        try:
            return data.decode(self.encoding)
        except UnicodeError:
            raise self.refusal from None


class TextFile:
    """A text file of any size."""

    def __init__(self, path: Path, encoding: str | None = None, label: str | None = None) -> None:
        self.path, self.label = path, label or str(path)
        self.decoding = Decoding(self.label, _sample(path), encoding)

    @contextmanager
    def lines(self, newline: str | None = "") -> Iterator[TextIO]:
        with self.path.open(encoding=self.decoding.encoding, newline=newline) as file:
            try:
                yield file
            except UnicodeError:
                raise self.decoding.refusal from None

    def read(self, notes: list[str] | None = None) -> str:
        """All of it, with `\\n` for each line end."""
        if notes is not None:
            notes += [f"{self.label}: {remark}." for remark in self.decoding.remarks]
        with self.lines(newline=None) as file:
            return file.read()


def read_stored_document(path: Path) -> str:
    """`add` stores UTF-8, but an earlier release or the user may have stored another encoding.

    There is no `--encoding` to ask for here, so an ambiguous file is read as Windows-1252.
    """
    with suppress(UnicodeError):
        return path.read_text("utf-8-sig")
    with suppress(InputError):
        return TextFile(path).read()
    return read_text(path)


def _detect(sample: bytes) -> list[str]:
    """The likeliest encoding, then any that is also likely and gives other text."""
    import chardet

    era = chardet.EncodingEra
    candidates = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        encoding_era=era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC,
        exclude_encodings=_RARE + (_ISO if _C1_CONTROL.search(sample) else ()),
        prefer_superset=True,
        empty_input_encoding="ascii",
    )
    best, best_score = candidates[0]["encoding"], candidates[0]["confidence"]
    if best is None:
        return []
    share = {
        found["encoding"]: found["confidence"] / (best_score or 1) for found in candidates[::-1]
    }
    if best.lower().startswith("utf"):
        return [best]
    if share.get(_WESTERN, 0) >= _TIE and not _SIGN_INSIDE_WORD.search(sample):
        return [_WESTERN]
    characters = set(sample.decode(best, "ignore"))

    def other_characters(encoding: str) -> str:
        return "".join(set(sample.decode(encoding, "ignore")) - characters)

    # One letter in a long file, ą or š, may be all that separates Windows-1250 from ISO-8859-2.
    tied = [name for name, score in share.items() if name and score >= _CLOSE_TIE]
    rivals = [name for name in tied if other_characters(name).isalpha()]
    # MacRoman has its letters where Windows-1252 has signs, so those two are not confused.
    if best_score < chardet.MINIMUM_THRESHOLD and best != "MacRoman":
        likely = [name for name, least in _RIVAL_SCORES.items() if share.get(name, 0) >= least]
        rivals += filter(other_characters, likely)
    return [best, *dict.fromkeys(rivals)]


def _choices(sample: bytes, encodings: list[str]) -> str:
    """Each encoding with its reading of the first word on which they disagree."""
    readings = (
        [word.decode(encoding, "replace") for encoding in encodings]
        for word in _WORD.findall(sample)
    )
    words = next((each for each in readings if len(set(each)) > 1), encodings)
    return ", or ".join(
        f"--encoding {encoding} for {show(clip(word, _SHOWN_LETTERS * 2))}"
        for encoding, word in zip(encodings, words, strict=True)
    )


def _sample(path: Path) -> bytes:
    """The lines that are not plain ASCII, however late they come."""
    with path.open("rb") as file:
        lines = iter(partial(file.readline, _SAMPLE_LINE_BYTES), b"")
        not_ascii = (line for line in lines if not line.isascii() or 0 in line)
        return b"".join(islice(not_ascii, _SAMPLE_LINES))
