"""A domain's documents, indexed on first use in the home's cache."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from mockiverse import __version__
from mockiverse.core.files import delete, staged, stamp
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.settings import Retriever
from mockiverse.core.values import to_json
from mockiverse.documents.backend import Backend
from mockiverse.documents.corpus import find_files, read_documents
from mockiverse.documents.passages import Passage, passages_of
from mockiverse.documents.terms import terms
from mockiverse.domains.domain import Domain


class Library:
    def __init__(self, domain: Domain, retriever: Retriever) -> None:
        self._domain = domain
        self._retriever = retriever
        self.files = Lazy(lambda: find_files(domain.documents)[0])
        self.count = Lazy(lambda: sum(1 for _ in read_documents(self.files())))
        self.index = Lazy(self._open_index)

    def search(self, question: str, count: int) -> list[tuple[Passage, float]]:
        wanted = terms(question)
        if not wanted or not count:
            return []
        hits = self.index().search(list(dict.fromkeys(wanted)), count)
        return [(Passage(*orjson.loads(payload)), round(score, 4)) for payload, score in hits]

    def _open_index(self) -> Backend:
        home, name = self._domain.home, self._domain.name
        state = [__version__, [(file, stamp(path)) for file, path in self.files().items()]]
        folder = home.indexes(name) / f"{self._retriever}-{digest(to_json(state), 16)}"
        backend = _backend(self._retriever)
        with home.lock(f"{name}.index"):
            if not folder.exists():
                with staged(folder) as draft:
                    draft.mkdir()
                    backend.write(draft, self._entries())
                _delete_outdated(folder, self._retriever)
            return backend(folder)

    def _entries(self) -> Iterator[tuple[list[str], bytes]]:
        for document in read_documents(self.files()):
            for passage in passages_of(document):
                # A passage is about its document's subject, even where it does not repeat it.
                found_by = terms(f"{passage.metadata.get('title', '')}\n{passage.text}")
                yield found_by, to_json([passage.id, passage.text, passage.metadata])


def _delete_outdated(current: Path, retriever: Retriever) -> None:
    for folder in current.parent.glob(f"{retriever}-*"):
        if folder != current:
            delete(folder)


def _backend(retriever: Retriever) -> type[Backend]:
    if retriever is Retriever.WHOOSH:
        from mockiverse.documents.whoosh_backend import WhooshBackend

        return WhooshBackend
    from mockiverse.documents.tantivy_backend import TantivyBackend

    return TantivyBackend
