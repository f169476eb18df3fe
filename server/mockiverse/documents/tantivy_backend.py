from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tantivy import Document, Index, Occur, Query, SchemaBuilder

from mockiverse.documents.backend import SearchText


class TantivyBackend:
    """BM25 search with Tantivy."""

    def __init__(self, folder: Path) -> None:
        index = Index.open(str(folder))
        # The index never changes, so no thread need watch it.
        index.config_reader(reload_policy="manual")
        self._schema = index.schema
        self._searcher = index.searcher()

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[SearchText, bytes]]) -> None:
        builder = SchemaBuilder()
        builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
        builder.add_bytes_field("payload", stored=True)
        # One thread keeps the entries in order, so ties are broken the same way on every machine.
        writer = Index(builder.build(), str(folder)).writer(num_threads=1)
        for wording, payload in entries:
            document = Document(terms=" ".join(wording.terms))
            document.add_bytes("payload", payload)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()

    def search(self, question: SearchText, count: int) -> list[tuple[bytes, float]]:
        weighted = (
            Query.boost_query(Query.term_query(self._schema, "terms", term, "freq"), weight)
            for term, weight in Counter(question.terms).items()
        )
        any_term = Query.boolean_query([(Occur.Should, query) for query in weighted])
        hits = self._searcher.search(any_term, count, count=False).hits
        return [(bytes(self._searcher.doc(place)["payload"][0]), score) for score, place in hits]
