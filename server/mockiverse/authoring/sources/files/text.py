"""Streams a text file, which may be too large for `core.files.read_text`."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from pathlib import Path

from bs4.dammit import EncodingDetector

from mockiverse.core.errors import InputError
from mockiverse.core.files import decoded

SAVE_AS_UTF8 = "Save the file as UTF-8."
_NOT_UTF8 = "read as Windows-1252, since it is not UTF-8; check its accented letters"
_TELLING_LINES = 1_000


class TextFile:
    def __init__(self, path: Path, label: str) -> None:
        self._path = path
        self._refusal = InputError(
            f"{label} is in another encoding than UTF-8 or Windows-1252, or in both. {SAVE_AS_UTF8}"
        )
        with path.open("rb") as file:
            rest, marked = EncodingDetector.strip_byte_order_mark(start := file.read(4))
            self._start = file.seek(len(start) - len(rest))
            telling = islice(filterfalse(bytes.isascii, file), 0 if marked else _TELLING_LINES)
            _, encoding = decoded(b"".join(telling))
        if encoding not in ("utf-8", "cp1252"):
            raise self._refusal
        self._encoding = marked or encoding
        self.remarks = [_NOT_UTF8] if encoding == "cp1252" else []

    @contextmanager
    def lines(self) -> Iterator[io.TextIOWrapper]:
        with self._path.open("rb") as file:
            file.seek(self._start)
            try:
                yield io.TextIOWrapper(file, self._encoding, newline="")
            except UnicodeError:
                raise self._refusal from None
