"""What a search back end has to do."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol


class Backend(Protocol):
    """A BM25 index of entries, each a list of terms and a payload."""

    def __init__(self, folder: Path) -> None: ...

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[list[str], bytes]]) -> None: ...

    def search(self, terms: list[str], count: int) -> list[tuple[bytes, float]]:
        """The payloads and scores of the best entries that have any of the terms."""
        ...
