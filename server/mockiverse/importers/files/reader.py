"""The interface of a file reader, and the naming of tables and columns."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from mockiverse.core.errors import InputError
from mockiverse.core.names import numbered
from mockiverse.domains.spec import Reading
from mockiverse.importers.sources.table import Batches


class FileReader(Protocol):
    """Reads one table from a file."""

    names: list[str]
    """The columns. There are none if the file is empty."""

    def settle(
        self, wanted: Sequence[str], reading: Reading, notes: list[str], keep_text: Collection[str]
    ) -> dict[str, str]:
        """The type of each wanted column, less any that has neither a heading nor a value."""

    def read(self, columns: Sequence[str]) -> Batches:
        """The rows, once these columns are settled."""


class Unreadable:
    """Holds a file's error, which is raised only if the file is wanted."""

    def __init__(self, error: InputError) -> None:
        self.error = error
        self.names = ["*"]

    def settle(
        self, wanted: Sequence[str], reading: Reading, notes: list[str], keep_text: Collection[str]
    ) -> dict[str, str]:
        raise self.error

    def read(self, columns: Sequence[str]) -> Batches:
        raise self.error


def tidy(name: str) -> str:
    """A name on one line, without control or invisible characters."""
    kept = (c for c in " ".join(name.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip("\ufeff\u200b ")


def distinct(wanted: Iterable[str], blank: str) -> list[str]:
    """SQLite ignores case in names. A repeat gets a number, and a blank is named by its place."""
    names = [tidy(name) or f"{blank}_{place}" for place, name in enumerate(wanted, 1)]
    reserved, taken = {name.lower() for name in names}, set()
    for place, name in enumerate(names):
        if name.lower() in taken:
            names[place] = next(new for new in numbered(name) if new.lower() not in reserved)
        reserved.add(names[place].lower())
        taken.add(names[place].lower())
    return names
