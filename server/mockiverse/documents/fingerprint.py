"""Identifies a domain's content, so that a task is never run on data that it was not made for."""

import sqlite3
from functools import partial
from typing import NamedTuple

from mockiverse.core.names import digest, hash_of_row
from mockiverse.core.sqlite import quote, read_quickly
from mockiverse.documents.library import Library
from mockiverse.domains.cache import Memo
from mockiverse.domains.domain import Domain


class ContentSummary(NamedTuple):
    """A domain's fingerprint and its number of documents."""

    fingerprint: str
    """A hash of the rows and the documents, whatever their order or the bytes of their files."""
    documents: int


def summarise_content(domain: Domain, library: Library) -> ContentSummary:
    """This reads every row and document, so the result is cached until a file changes."""
    memo = Memo(domain, "census", library.state(with_rows=True))
    return ContentSummary(*memo.get(lambda: list(_read_all(domain, library))))


def _read_all(domain: Domain, library: Library) -> ContentSummary:
    documents = library.hashes()
    parts = [("", sum(documents))]
    # Stored tasks carry the fingerprints of version 1, which included every view.
    changing = domain.changing_views() if domain.file.spec.version > 1 else set()
    with domain.database().cursor() as cursor:
        for name in sorted(domain.schema().tables.keys() - changing):
            parts.append((name, read_quickly(cursor.connection, partial(_hash, cursor, name))))
    return ContentSummary(digest(ascii(parts), 24), len(documents))


def _hash(cursor: sqlite3.Cursor, table: str) -> int:
    return sum(map(hash_of_row, cursor.execute(f"SELECT * FROM {quote(table)}")))
