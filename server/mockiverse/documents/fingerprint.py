"""Identifies a domain's content, so that a task is never run on data that it was not made for."""

import hashlib
from collections.abc import Iterable

from mockiverse.core.names import digest
from mockiverse.core.sqlite import quote
from mockiverse.documents.library import Library
from mockiverse.domains.domain import Domain


def fingerprint(domain: Domain, library: Library) -> str:
    """A hash of the rows and the documents, whatever their order or the bytes of their files."""
    parts = [("", _sum_of_hashes((d.id, d.title, d.text) for d in library.documents()))]
    with domain.database().cursor() as cursor:
        for name in sorted(domain.schema().tables):
            parts.append((name, _sum_of_hashes(cursor.execute(f"SELECT * FROM {quote(name)}"))))
    return digest(ascii(parts), 24)


def _sum_of_hashes(rows: Iterable[tuple[object, ...]]) -> int:
    hashes = (hashlib.blake2b(ascii(row).encode(), digest_size=16).digest() for row in rows)
    return sum(map(int.from_bytes, hashes))
