"""Ranks by the mean of BM25 and of cosine similarity, each as a share of the best one found."""

import logging
import os
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mockiverse.core.names import digest
from mockiverse.documents.backend import SearchText
from mockiverse.documents.embedding import embedder
from mockiverse.documents.tantivy_backend import TantivyBackend

_CANDIDATES = 100
# Among passages with similar scores, prefer one from a document that is not yet in the results.
_FURTHER_PASSAGE = 0.9
# Some passage is always the nearest. Below this cosine similarity, it is irrelevant.
_LEAST_SIMILARITY = 0.3
_SECONDS_BETWEEN_REPORTS = 5

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)


class HybridBackend:
    """A search back end that combines a BM25 index with embeddings."""

    def __init__(self, folder: Path) -> None:
        self._embedder = embedder()
        self._keywords = TantivyBackend(folder / "keywords")
        self._vectors, self._payloads, self._offsets, self._documents = (
            np.load(folder / f"{name}.npy", mmap_mode="r")
            for name in ("vectors", "payloads", "offsets", "documents")
        )

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[SearchText, bytes]]) -> None:
        held = list(entries)
        (folder / "keywords").mkdir()
        numbered = ((wording, b"%d" % row) for row, (wording, _) in enumerate(held))
        TantivyBackend.write(folder / "keywords", numbered)
        payloads = [payload for _, payload in held]
        np.save(folder / "payloads.npy", np.frombuffer(b"".join(payloads), np.uint8))
        np.save(folder / "offsets.npy", np.cumsum([0, *map(len, payloads)]))
        numbers: dict[str, int] = {}
        documents = [numbers.setdefault(wording.document, len(numbers)) for wording, _ in held]
        np.save(folder / "documents.npy", np.array(documents, np.int64))
        _write_vectors(folder, [wording.text for wording, _ in held])

    def search(self, question: SearchText, count: int) -> list[tuple[bytes, float]]:
        similarity = self._vectors @ self._embedder.embed(question.text)
        scores = similarity.clip(0) / similarity.max(initial=_LEAST_SIMILARITY) / 2
        matches = similarity >= _LEAST_SIMILARITY
        hits = self._keywords.search(question, _CANDIDATES)
        for row, score in hits:
            scores[int(row)] += score / hits[0][1] / 2
            matches[int(row)] = True
        rows = np.flatnonzero(matches)
        rows = rows[np.argsort(-scores[rows], kind="stable")[:_CANDIDATES]]
        firsts = np.unique(self._documents[rows], return_index=True)[1]
        scores[np.delete(rows, firsts)] *= _FURTHER_PASSAGE
        return [
            (self._payload(row), float(scores[row]))
            for row in sorted(rows.tolist(), key=lambda row: -scores[row])[:count]
        ]

    def _payload(self, row: int) -> bytes:
        return bytes(self._payloads[self._offsets[row] : self._offsets[row + 1]])


def _write_vectors(folder: Path, texts: list[str]) -> None:
    model = embedder()
    keys = [digest(model.identity + text, 32) for text in texts]
    known = _earlier_vectors(folder.parent)
    lacking = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
    pool, reported = ThreadPoolExecutor(os.cpu_count()), time.monotonic()
    if lacking:
        logger.info("Embedding %s passages of %s", f"{len(lacking):,}", folder.parent.name)
    try:
        made = zip(lacking, pool.map(model.embed, lacking.values()), strict=True)
        for done, (key, vector) in enumerate(made, start=1):
            known[key] = vector
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                logger.info("Embedded %s of %s", f"{done:,}", f"{len(lacking):,}")
    finally:
        pool.shutdown(cancel_futures=True)
    vectors = np.array([known[key] for key in keys], np.float32)
    np.save(folder / "vectors.npy", vectors.reshape(len(keys), model.dimensions))
    np.save(folder / "keys.npy", np.array(keys, "S32"))


def _earlier_vectors(indexes: Path) -> dict[str, NDArray[np.float32]]:
    """Those of the index that is being replaced, so that only new passages are embedded."""
    known: dict[str, NDArray[np.float32]] = {}
    for keys in indexes.glob("[!.]*/keys.npy"):
        with suppress(OSError, ValueError, EOFError):
            vectors = np.load(keys.with_name("vectors.npy"))
            known.update(zip(np.load(keys).astype(str).tolist(), vectors, strict=True))
    return known
