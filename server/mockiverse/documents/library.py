"""A domain's documents, written and generated, indexed on first use in the home's cache."""

from collections.abc import Callable, Iterator
from pathlib import Path

import orjson

from mockiverse import __version__
from mockiverse.core.files import delete, staged
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest, hash_of_row
from mockiverse.core.search_terms import question_terms, terms
from mockiverse.core.settings import Retriever
from mockiverse.core.values import to_json
from mockiverse.documents.backend import Backend, SearchText
from mockiverse.documents.corpus import Document, read_documents
from mockiverse.documents.folder import DocumentFolder
from mockiverse.documents.passages import Passage, passages_of
from mockiverse.documents.render import render_documents
from mockiverse.documents.templates import load_templates
from mockiverse.domains.domain import Domain


class Library:
    """Lists and searches one domain's documents."""

    weighs_repeats = True
    index_prefix = ""

    def __init__(self, domain: Domain, retriever: Retriever) -> None:
        self._domain = domain
        self._retriever = retriever
        self.folder = DocumentFolder(domain)
        self.templates = Lazy(lambda: load_templates(domain))
        self.index = Lazy(self.open_index)
        self._hashes: list[int] | None = None

    @property
    def exists(self) -> bool:
        return bool(self.folder.files() or self._domain.facts() or self.folder.template_stamps)

    def documents(self) -> Iterator[Document]:
        yield from read_documents(self.folder.files())
        for template in self.templates():
            yield from render_documents(self._domain, template)

    def hashes(self) -> list[int]:
        """A hash of each document. Indexing notes them, so that no document is written twice."""
        return self._hashes or list(map(_hash, self.documents()))

    def search(self, question: str, count: int) -> list[tuple[Passage, float]]:
        wanted = question_terms(question)
        if not wanted or not count:
            return []
        if not self.weighs_repeats:
            wanted = list(dict.fromkeys(wanted))
        hits = self.index().search(SearchText(question, wanted), count)
        return [(Passage(*orjson.loads(payload)), round(score, 4)) for payload, score in hits]

    def state(self, *, with_rows: bool) -> str:
        """A digest that changes whenever the documents may have."""
        stamps = (self.folder.stamps(), self.folder.template_stamps)
        state: list[object] = [__version__, *(list(each.items()) for each in stamps)]
        if with_rows:
            state += [self._domain.meaning_digest(), self._domain.database().stamps]
        return digest(ascii(state), 16)

    def open_index(self, report: Callable[[str], None] = lambda _: None) -> Backend:
        """This builds the index if there is none, and reports its progress."""
        domain, state = self._domain, self.state(with_rows=bool(self.templates()))
        kind = f"{self.index_prefix}{self._retriever}"
        name = f"{kind}-{state}{model_of(self._retriever)[:8]}"
        folder = domain.home.indexes(domain.name) / name
        backend = _backend(self._retriever)
        with domain.home.lock(f"{domain.name}.index"):
            if not folder.exists():
                with staged(folder) as draft:
                    draft.mkdir()
                    backend.write(draft, _reported(self._entries(), report))
                _delete_outdated(folder, kind)
            return backend(folder)

    def _entries(self) -> Iterator[tuple[SearchText, bytes]]:
        hashes = []
        for document in self.documents():
            hashes.append(_hash(document))
            for passage in passages_of(document):
                text = passage.with_title
                payload = to_json([passage.id, passage.text, passage.metadata])
                yield SearchText(text, terms(text), document.id), payload
        self._hashes = hashes


def _hash(document: Document) -> int:
    return hash_of_row((document.id, document.title, document.text))


def model_of(retriever: Retriever) -> str:
    """What identifies the model that a back end uses, if any. This fetches it, or says how to."""
    if retriever is not Retriever.HYBRID:
        return ""
    from mockiverse.documents.embedding import embedder

    return embedder().identity


def _reported(
    entries: Iterator[tuple[SearchText, bytes]], report: Callable[[str], None]
) -> Iterator[tuple[SearchText, bytes]]:
    for done, entry in enumerate(entries, start=1):
        if done % 1_000 == 0:
            report(f"Indexing the documents: {done:,} passages")
        yield entry


def _delete_outdated(current: Path, kind: str) -> None:
    for folder in current.parent.glob(f"{kind}-*"):
        if folder != current:
            delete(folder)


def _backend(retriever: Retriever) -> type[Backend]:
    if retriever is Retriever.HYBRID:
        from mockiverse.documents.hybrid_backend import HybridBackend

        return HybridBackend
    if retriever is Retriever.WHOOSH:
        from mockiverse.documents.whoosh_backend import WhooshBackend

        return WhooshBackend
    from mockiverse.documents.tantivy_backend import TantivyBackend

    return TantivyBackend
