"""Reads text in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

import chardet

from mockiverse.core.errors import InputError

# In a short file, the encodings that hardly anyone saves in are often taken for the usual ones.
_ERAS = (
    chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
)
_RARE = (
    *("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish", "hz", "utf-7"),
    *("iso8859-3", "iso8859-4", "iso8859-10", "iso8859-13", "iso8859-14", "iso8859-16", "johab"),
)
_AROUND_JSON = re.compile(r"\s*(```|//|#|\x1a)")
_SAMPLE_LINES = 1_000
_SAMPLE_LINE_BYTES = 4_096
_SHOWN_LETTERS = 12


def is_around_json(line: str) -> bool:
    """Whether it is a comment or a Markdown fence. No line of JSON can start in that way."""
    return bool(_AROUND_JSON.match(line))


def bare_json(text: str) -> str:
    """Such lines are left empty, so that the others keep their numbers."""
    return "\n".join("" if is_around_json(line) else line for line in text.split("\n"))


def check_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {name}. Give one such as cp1250.") from None


class Decoding:
    """How some bytes become text. `given` is the user's `--encoding`, for what is not Unicode."""

    def __init__(self, label: str, sample: bytes, given: str | None = None) -> None:
        check_encoding(given)
        candidates = chardet.detect_all(
            sample,
            ignore_threshold=True,
            max_bytes=len(sample) + 1,
            encoding_era=_ERAS,
            exclude_encodings=_RARE,
            prefer_superset=True,
            empty_input_encoding="ascii",
        )
        found = max(candidates, key=_likelihood)["encoding"]
        is_unicode = (found or "").lower().startswith("utf")
        encoding = found if is_unicode else given or found
        if encoding is None:
            raise InputError(f"{label} is not text. Save it as CSV or other text, in UTF-8.")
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


def _likelihood(candidate: chardet.DetectionDict) -> float:
    """Windows-1252 is the most common by far, so it wins a near tie, as between £5 and Ł5."""
    confidence = candidate["confidence"]
    return 1.1 * confidence + 0.002 if candidate["encoding"] == "Windows-1252" else confidence


def _sample(path: Path) -> bytes:
    """The lines that are not plain ASCII, however late they come."""
    with path.open("rb") as file:
        lines = iter(partial(file.readline, _SAMPLE_LINE_BYTES), b"")
        telling = (line for line in lines if not line.isascii() or 0 in line)
        return b"".join(islice(telling, _SAMPLE_LINES))
