"""What a search back end has to do."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol


class SearchText(NamedTuple):
    """A passage or a question. Queries use its terms, since its text could be read as syntax."""

    text: str
    terms: list[str]
    """In a question, a term's weight is the number of times that it is listed."""
    document: str = ""
    """The id of a passage's document."""


class Backend(Protocol):
    """An index of entries, each a text and a payload."""

    def __init__(self, folder: Path) -> None: ...

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[SearchText, bytes]]) -> None: ...

    def search(self, question: SearchText, count: int) -> list[tuple[bytes, float]]:
        """The payloads and scores of the best entries that match at all."""
        ...
