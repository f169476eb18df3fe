"""Reads text in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from mockiverse.core.errors import InputError

# In a short file, any rarer encoding would often be mistaken for one of these.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5", "euc-jp", "koi8-r", "iso8859-1", "iso8859-2", "iso8859-9", "mac-roman"),
)
# chardet scores letters, and Windows-1252's signs are letters elsewhere: £5 would be Ł5, and 5°C
# Chinese. These are £, °, µ, ® and the apostrophe, where they stand as signs.
_SIGNS = re.compile(
    rb"(?<![\x80-\xff])\xa3(?= ?\d)|(?<=\d)[\xb0\xb5](?![\x80-\xff])"
    rb"|(?<=[a-z])(\xae(?![\x80-\xff])|\x92(?=[st]\b))"
)
_DECLARATION = re.compile(rb"(?i)<meta [^<>]{0,200}charset=")  # chardet follows it, if allowed
_MAC_SMALL_LETTER = re.compile(rb"[\x87-\x9f]")
# chardet underrates these two in lists of names, so a share of the best score is enough for doubt.
_DOUBTFUL_FROM = {"cp1252": 0.8, "euc_jis_2004": 0.3}
_AROUND_JSON = re.compile(r"\s*(```|//|#|\x1a)")
_BLOCK_BYTES = 65_536
_CONTEXT_LINES = 10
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


class Decoding:
    """How some bytes become text. `given` is the user's `--encoding`, for what is not Unicode."""

    def __init__(self, label: str, sample: bytes, given: str | None = None) -> None:
        check_encoding(given)
        found, *rivals = _detect(sample) if sample else ["ascii"]
        is_unicode = found.lower().startswith("utf")
        encoding = found if is_unicode else given or found
        if not encoding:
            raise InputError(f"{label} is not text. Save it as CSV or other text, in UTF-8.")
        if rivals and not given:
            readings = ", or as ".join(_described(sample, name) for name in (found, *rivals))
            raise InputError(
                f"{label} can be read as {readings}. Pass the right one as --encoding, or save it "
                "as UTF-8."
            )
        self.encoding = encoding
        self.refusal = InputError(
            f"{label} is not all in {encoding}. Save it as UTF-8, or pass its --encoding."
        )
        self.remarks: list[str] = []
        """What the user should check, if the encoding is a guess."""
        if not (is_unicode or given or sample.isascii()):
            self.remarks.append(
                f"read as {_described(sample, encoding)}; if those are wrong, pass --encoding"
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
        self.decoding = Decoding(self.label, sample_of(path), encoding)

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


def sample_of(path: Path) -> bytes:
    """The first lines, which show the language, and those that are not ASCII, however late."""
    with path.open("rb") as file:
        if all(map(_is_ascii, iter(partial(file.read, _BLOCK_BYTES), b""))):
            return b""
        file.seek(0)
        lines = enumerate(iter(partial(file.readline, _SAMPLE_LINE_BYTES), b""))
        kept = (line for number, line in lines if number < _CONTEXT_LINES or not _is_ascii(line))
        return b"".join(islice(kept, _SAMPLE_LINES))


def _is_ascii(data: bytes) -> bool:
    """UTF-16 can pass for ASCII, but for its zero bytes."""
    return data.isascii() and 0 not in data


def _described(sample: bytes, encoding: str) -> str:
    letters = dict.fromkeys(c for c in sample.decode(encoding, "ignore") if not c.isascii())
    shown = " ".join(islice(filter(str.isprintable, letters), _SHOWN_LETTERS))
    return f"{encoding}, which gives the characters {shown}"


def _detect(sample: bytes) -> list[str]:
    """The likeliest encoding, then any that is about as likely and gives other text."""
    import chardet

    ranked = chardet.detect_all(
        _SIGNS.sub(b"", sample),
        ignore_threshold=True,
        include_encodings=None if _DECLARATION.search(sample) else ENCODINGS,
        exclude_encodings=None if _MAC_SMALL_LETTER.search(sample) else ["mac-roman"],
        max_bytes=len(sample) + 1,
        prefer_superset=True,
    )
    if len(ranked) == 1:
        return [ranked[0]["encoding"] or ""]
    readings: dict[str, tuple[str, float]] = {}
    for found in ranked:
        name = found["encoding"] or "ascii"
        readings.setdefault(sample.decode(name, "replace"), (name, found["confidence"]))
    (text, (best, score)), *others = readings.items()
    shares = {sample.decode(name, "replace"): share for name, share in _DOUBTFUL_FROM.items()}
    if text == sample.decode("cp1252", "replace"):  # the commonest by far, so it wins a tie
        return [best]
    return [best, *(name for other, (name, own) in others if own >= score * shares.get(other, 1))]
