"""Decodes the cells of a database that are not UTF-8.

SQLite, and PostgreSQL in SQL_ASCII, store whatever bytes each program gave them.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing
from mockiverse.core.sqlite import decode_text, qualified, quote
from mockiverse.core.text_files import Decoding
from mockiverse.domains.reflect import Declared, reflect
from mockiverse.domains.statistics import column_batches
from mockiverse.importers.sources.rebuilding import rebuild_table
from mockiverse.importers.sources.table import RawText, text_or_raw

_SAMPLE_CELLS = 1_000
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")


def decode_legacy_text(
    database: Path, label: str, given: str | None, notes: list[str], settled: Collection[str]
) -> None:
    """The `settled` tables come from files, which were decoded whole."""
    with closing(sqlite3.connect(database)) as connection:
        connection.text_factory = decode_text
        declared = reflect(connection, []).values()
        tables = [
            table for table in declared if table.kind == "table" and table.name not in settled
        ]
        connection.text_factory = text_or_raw
        cells: dict[str, dict[str, list[bytes]]] = defaultdict(dict)
        for table in tables:
            for name, some in _raw_cells(connection, table).items():
                texts = [cell for cell in some if not _CONTROL.search(cell)]
                if len(texts) * 2 > len(some):
                    cells[table.name][name] = texts
                else:
                    place = f"{table.name}.{name}"
                    notes.append(
                        f"{label}: in {place}, some bytes are no text, and are shown as \ufffd."
                    )
        if not cells:
            return
        names = clip(listing([f"{table}.{name}" for table in cells for name in cells[table]]), 400)
        sample = [cell for found in cells.values() for some in found.values() for cell in some]
        decoding = Decoding(f"{label}: the text of {names}", b"\n".join(sample), given)
        undecodable: list[bytes] = []

        def decoded(data: bytes) -> str:
            text = text_or_raw(data)
            try:
                return text if isinstance(text, str) else text.decode(decoding.encoding)
            except UnicodeError:
                undecodable.append(data)  # SQLite would hide an error that is raised here
                return ""

        connection.create_function("decoded", 1, decoded)
        for table in (table for table in tables if table.name in cells):
            old = {name: qualified("old", name) for name in cells[table.name]}
            values = {
                name: f"iif(typeof({cell}) = 'text', decoded(CAST({cell} AS BLOB)), {cell})"
                for name, cell in old.items()
            }
            rebuild_table(connection, table.name, table.sql, values)
        if undecodable:
            raise InputError(
                f"{label}: in {names}, some text is neither UTF-8 nor {decoding.encoding}. "
                "Pass its --encoding, or --exclude the column."
            )
        connection.commit()
    notes += [f"{label}: in {names}, {remark}." for remark in decoding.remarks]


def _raw_cells(connection: sqlite3.Connection, table: Declared) -> dict[str, list[bytes]]:
    """A sample of the cells that are not UTF-8, by column."""
    found: dict[str, list[bytes]] = defaultdict(list)
    stored = [name for name in table.columns if name not in table.generated]
    for names in column_batches(stored):
        columns = [qualified(table.name, name) for name in names]
        tests = [f"typeof({c}) = 'text' AND {c} GLOB '*[^\x01-\x7f]*'" for c in columns]
        shown = (f"iif({test}, {c}, NULL)" for test, c in zip(tests, columns, strict=True))
        select = f"SELECT {', '.join(shown)} FROM {quote(table.name)} WHERE {' OR '.join(tests)}"
        with suppress(sqlite3.OperationalError):  # the profile says why it cannot be read
            for row in connection.execute(select):
                for name, cell in zip(names, row, strict=True):
                    if isinstance(cell, RawText) and len(found[name]) < _SAMPLE_CELLS:
                        found[name].append(cell)
    return found
