"""The `query_<domain>` tools, over our own index or over VAKRA's retriever service.

From our index, a chunk keeps its id, text and metadata, `distance` is 1 / (1 + score), and a search
may give fewer than `n_results`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, Protocol

import orjson

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.search_terms import terms
from mockiverse.core.settings import Retriever
from mockiverse.core.values import JsonObject, to_json
from mockiverse.documents.backend import SearchText
from mockiverse.documents.library import Library
from mockiverse.integrations.vakra.dialect import WireTool
from mockiverse.integrations.vakra.index import PREFIX, chunks_path
from mockiverse.integrations.vakra.tables import bare_domain
from mockiverse.tools.retriever import SEARCH_PARAMS
from mockiverse.tools.tool import Call, Tool

_SCHEMA = {
    "type": "object",
    "properties": {
        "question": {"type": "string", "title": "Question"},
        "n_results": {"type": "integer", "title": "N Results", "default": 10},
    },
    "required": ["question"],
}
_START_SECONDS = 30


class Searcher(Protocol):
    """A back end that searches the documents of VAKRA's domains."""

    def has(self, domain: str) -> bool: ...

    def search(self, domain: str, arguments: JsonObject, call: Call) -> Any: ...


def retriever_tool(searcher: Searcher, domain: str, description: str | None) -> Tool:
    return WireTool(
        f"query_{domain}",
        description or f"Search the documents of the {domain} domain.",
        SEARCH_PARAMS,
        partial(searcher.search, domain),
        source="documents",
        schema=_SCHEMA,
    )


class Chunks(Library):
    """An index of whole chunks: the evaluator compares their text, so they must not be split."""

    weighs_repeats = False  # so that results on the benchmark compare across our releases

    def __init__(self, home: Home, domain: str, retriever: Retriever) -> None:
        whole = bare_domain(home, f"{PREFIX}{domain}.chunks", {})
        self._file = chunks_path(home, domain)
        whole.documents = self._file.parent
        super().__init__(whole, retriever)

    def _entries(self) -> Iterator[tuple[SearchText, bytes]]:
        # Not from `documents`, which trims their text.
        with self._file.open("rb") as lines:
            for chunk in map(orjson.loads, lines):
                text = chunk["text"]
                yield (
                    SearchText(text, terms(text)),
                    to_json([chunk["_id"], text, chunk["metadata"]]),
                )


class OwnIndexes:
    """Searches the imported chunks with our own indexes."""

    def __init__(self, home: Home, retriever: Retriever) -> None:
        self._home, self._retriever = home, retriever
        self._chunks: dict[str, Chunks] = {}

    def has(self, domain: str) -> bool:
        return chunks_path(self._home, domain).is_file()

    def search(self, domain: str, arguments: JsonObject, _: Call) -> JsonObject:
        if domain not in self._chunks:
            self._chunks[domain] = Chunks(self._home, domain, self._retriever)
        found = self._chunks[domain].search(arguments["question"], arguments["n_results"])
        return {
            "results": [
                {"id": c.id, "text": c.text, "distance": 1 / (1 + score), "metadata": c.metadata}
                for c, score in found
            ]
        }


class Service:
    """Sends searches to VAKRA's retriever service over HTTP."""

    def __init__(self, url: str) -> None:
        import httpx2

        self._url = url.rstrip("/")
        self._client = httpx2.Client()
        self._failures = (httpx2.HTTPError, httpx2.InvalidURL, ValueError, LookupError, TypeError)
        self._domains = Lazy(self._list)

    def _list(self) -> set[str]:
        try:
            reply = self._client.get(f"{self._url}/domains", timeout=_START_SECONDS)
            return set(reply.raise_for_status().json()["domains"])
        except self._failures as error:
            raise InputError(
                f"No retriever service answers at {self._url}: {error}. Start it, or leave out "
                "--retriever-url."
            ) from None

    def has(self, domain: str) -> bool:
        return domain in self._domains()

    def search(self, domain: str, arguments: JsonObject, call: Call) -> Any:
        if not arguments["n_results"]:
            return {"results": []}
        try:
            url = f"{self._url}/{domain}/query"
            reply = self._client.post(url, json=arguments, timeout=call.timeout)
            return reply.raise_for_status().json()
        except self._failures as error:
            raise ToolError("domain_unavailable", f"The retriever failed: {error}") from None
