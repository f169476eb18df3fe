"""What a search back end has to do."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol


class Wording(NamedTuple):
    """A passage or a question. Only its terms go into a query, where its text could be syntax."""

    text: str
    terms: list[str]
    """A term of a question weighs as many times as it is listed."""
    document: str = ""
    """The id of a passage's document."""


class Backend(Protocol):
    """An index of entries, each a wording and a payload."""

    def __init__(self, folder: Path) -> None: ...

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[Wording, bytes]]) -> None: ...

    def search(self, question: Wording, count: int) -> list[tuple[bytes, float]]:
        """The payloads and scores of the best entries that match at all."""
        ...
