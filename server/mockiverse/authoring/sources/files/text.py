"""Streams a text file, which may be too large for `core.files.read_text`."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4.dammit import EncodingDetector

SAVE_AS_UTF8 = "Save the file as UTF-8."
_UNDECODED = re.compile("[\udc80-\udcff]")
# No Western word has five accented letters in a row, but other scripts look so in Windows-1252.
_OTHER_SCRIPT = re.compile("[\udc80-\udcff]|[\xa1-\xff]{5}")


class TextFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            start = file.read(4)
        rest, marked = EncodingDetector.strip_byte_order_mark(start)
        self._mark_size = len(start) - len(rest)
        self.encoding = marked or ("utf-8" if self._is_mostly_utf8() else "cp1252")

    @contextmanager
    def lines(self) -> Iterator[io.TextIOWrapper]:
        """A byte that means nothing is kept for `is_garbled`, as its column may be left out."""
        with self._path.open("rb") as file:
            file.seek(self._mark_size)
            yield io.TextIOWrapper(file, self.encoding, "surrogateescape", newline="")

    def is_garbled(self, text: str) -> bool:
        signs = _OTHER_SCRIPT if self.encoding == "cp1252" else _UNDECODED
        return not text.isascii() and bool(signs.search(text))

    def remarks(self) -> list[str]:
        warning = "read as Windows-1252, since it is not UTF-8; check its accented letters"
        return [warning] if self.encoding == "cp1252" else []

    def _is_mostly_utf8(self) -> bool:
        decoder, good, bad = codecs.getincrementaldecoder("utf-8")("surrogateescape"), 0, 0
        with self._path.open("rb") as file:
            while block := file.read(1 << 20):
                text = decoder.decode(block, final=not file.peek(1))
                if not text.isascii():
                    undecoded = len(_UNDECODED.findall(text))
                    bad += undecoded
                    good += len(text) - len(text.encode("ascii", "ignore")) - undecoded
        return good >= bad
