"""BM25 and embeddings, joined by reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009)."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mockiverse.core.names import digest
from mockiverse.documents.backend import Wording
from mockiverse.documents.embedding import embedder
from mockiverse.documents.tantivy_backend import TantivyBackend

_CANDIDATES = 100
_RANK_OFFSET = 60
# Some passage is always the nearest. Below this cosine, it is about something else.
_LEAST_SIMILARITY = 0.3
_SECONDS_BETWEEN_REPORTS = 5

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)


class HybridBackend:
    def __init__(self, folder: Path) -> None:
        self._embedder = embedder()
        self._keywords = TantivyBackend(folder / "keywords")
        self._vectors, self._payloads, self._offsets = (
            np.load(folder / f"{name}.npy", mmap_mode="r")
            for name in ("vectors", "payloads", "offsets")
        )

    @staticmethod
    def write(folder: Path, entries: Iterable[tuple[Wording, bytes]]) -> None:
        held = list(entries)
        (folder / "keywords").mkdir()
        numbered = ((wording, b"%d" % row) for row, (wording, _) in enumerate(held))
        TantivyBackend.write(folder / "keywords", numbered)
        payloads = [payload for _, payload in held]
        np.save(folder / "payloads.npy", np.frombuffer(b"".join(payloads), np.uint8))
        np.save(folder / "offsets.npy", np.cumsum([0, *map(len, payloads)]))
        _write_vectors(folder, [wording.text for wording, _ in held])

    def search(self, question: Wording, count: int) -> list[tuple[bytes, float]]:
        by_keyword = [int(row) for row, _ in self._keywords.search(question, _CANDIDATES)]
        similarity = self._vectors @ self._embedder.embed(question.text)
        near = np.flatnonzero(similarity >= _LEAST_SIMILARITY)
        by_meaning = near[np.argsort(-similarity[near], kind="stable")[:_CANDIDATES]].tolist()
        scores: dict[int, float] = defaultdict(float)
        for ranking in (by_keyword, by_meaning):
            for rank, row in enumerate(ranking, start=1):
                scores[row] += 1 / (_RANK_OFFSET + rank)
        return [
            (self._payloads[self._offsets[row] : self._offsets[row + 1]].tobytes(), scores[row])
            for row in sorted(scores, key=lambda row: -scores[row])[:count]
        ]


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
