import threading
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from mockiverse.documents.backend import SearchText

with warnings.catch_warnings():
    # Whoosh predates Python's warnings about string escapes and `is` with a literal.
    warnings.simplefilter("ignore")
    from whoosh import analysis, fields, index, query
    from whoosh.codec import whoosh3  # noqa: F401 - or it would be imported, and warn, later


class WhooshBackend:
    """BM25 search with Whoosh."""

    def __init__(self, folder: Path) -> None:
        self._searcher = index.open_dir(str(folder), readonly=True).searcher()
        self._lock = threading.Lock()  # a searcher's readers share file positions

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[SearchText, bytes]]) -> None:
        schema = fields.Schema(
            terms=fields.TEXT(analyzer=analysis.SpaceSeparatedTokenizer(), phrase=False),
            payload=fields.STORED,
        )
        with index.create_in(str(folder), schema).writer() as writer:
            for wording, payload in entries:
                writer.add_document(terms=" ".join(wording.terms), payload=payload)

    def search(self, question: SearchText, count: int) -> list[tuple[bytes, float]]:
        weights = Counter(question.terms).items()
        any_term = query.Or([query.Term("terms", term, boost=weight) for term, weight in weights])
        with self._lock:
            hits = self._searcher.search(any_term, limit=count, optimize=False)
            return [(hit["payload"], hit.score) for hit in hits]
