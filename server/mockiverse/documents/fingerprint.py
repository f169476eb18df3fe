"""Identifies a domain's content, so that a task is never run on data that it was not made for."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from mockiverse.core.names import digest
from mockiverse.core.sqlite import quote
from mockiverse.documents.library import Library
from mockiverse.domains.cache import Memo
from mockiverse.domains.domain import Domain


class Census(NamedTuple):
    fingerprint: str
    """A hash of the rows and the documents, whatever their order or the bytes of their files."""
    documents: int


def census(domain: Domain, library: Library) -> Census:
    """It takes reading everything, so it is kept for as long as no file changes."""
    memo = Memo(domain, "census", library.state(with_rows=True))
    return Census(*memo.get(lambda: list(_take(domain, library))))


def _take(domain: Domain, library: Library) -> Census:
    documents = [_hash((d.id, d.title, d.text)) for d in library.documents()]
    parts = [("", sum(documents))]
    # Stored tasks carry the fingerprints of version 1, which took in every view.
    changing = domain.changing_views() if domain.file.spec.version > 1 else set()
    with domain.database().cursor() as cursor:
        for name in sorted(domain.schema().tables.keys() - changing):
            parts.append((name, sum(map(_hash, cursor.execute(f"SELECT * FROM {quote(name)}")))))
    return Census(digest(ascii(parts), 24), len(documents))


def _hash(row: Iterable[object]) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(row).encode(), digest_size=16).digest())
