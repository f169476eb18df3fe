"""Stores a database's numbers and dates as such, where its source kept them as text.

Every tool set and every task reads the one copy, so none has to know how the source spelled them.
"""

import re
import shutil
import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from mockiverse.core.names import clip, listing, words
from mockiverse.core.sqlite import connect, decode_text, qualified, quote, sql_tokens, unquote
from mockiverse.domains.reflect import Declared, columns_read, reflect
from mockiverse.domains.spec import Reading
from mockiverse.domains.statistics import ISO_DATE_GLOB, column_batches
from mockiverse.importers.databases.sqlite_file import keys_and_links
from mockiverse.importers.sources.lineage import Place
from mockiverse.importers.sources.rebuilding import rebuild_table, with_types
from mockiverse.importers.sources.selection import matching_all
from mockiverse.importers.sources.spelling.checksums import (
    column_checksums,
    differ_only_in_spelling,
)
from mockiverse.importers.sources.spelling.columns import (
    Column,
    Conversion,
    FormatResolver,
    plain_text,
    remarks_on,
)
from mockiverse.importers.sources.table import BATCH_ROWS

_IDENTIFIER = re.compile(
    r"id( .*)?|(.* )?(id|uuid|guid|key|pk|fk|code|no|nr|number|ref|reference|sku|isbn|ean|upc"
    r"|barcode|serial|pin|version)"
)


@dataclass(frozen=True)
class Converted:
    """What was done to a copy, for SQL that was written for its source."""

    columns: Mapping[Place, Conversion] = field(default_factory=dict)
    original: Path | None = None
    """The copy as it was before."""


def convert_text(
    database: Path,
    label: str,
    reading: Reading,
    notes: list[str],
    settled: Collection[str],
    original: Path | None,
) -> Converted:
    """Convert text to numbers and dates, except in the `settled` tables, which are done already."""
    with closing(connect(database)) as connection:
        declared = reflect(connection, [])
        conversions, remarks = _conversions(connection, declared, label, reading, settled)
        views = _views_over(connection, declared, conversions)
    if conversions and original:
        original.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(database, original)
    if conversions:
        with closing(sqlite3.connect(database, isolation_level=None)) as connection:
            connection.text_factory = decode_text
            _convert(connection, declared, conversions, views, notes)
    named = {".".join(place): conversion for place, conversion in conversions.items()}
    notes += remarks_on(label, named | remarks)
    return Converted(conversions, original if conversions else None)


def note_unconverted(
    database: Path, label: str, reading: Reading, notes: list[str], settled: Collection[str]
) -> None:
    """List the columns that a version 1 domain keeps as text."""
    with closing(connect(database)) as connection:
        # It only lists the columns, so either way of reading one will do.
        reading = reading.model_copy(update={"dates": "day-first", "decimal": "point"})
        conversions, _ = _conversions(connection, reflect(connection, []), label, reading, settled)
    if names := [".".join(place) for place in conversions]:
        notes.append(
            f"{clip(listing(names), 400)}: the numbers or dates stay text, as this domain's tools "
            "expect. `add --force` converts them, and makes the tools anew."
        )


def _conversions(
    connection: sqlite3.Connection,
    declared: Mapping[str, Declared],
    label: str,
    reading: Reading,
    settled: Collection[str],
) -> tuple[dict[Place, Conversion], dict[str, Conversion]]:
    """How to convert each column; and, by name, why others that look alike stay text."""
    columns: dict[Place, Column] = {}
    places = [f"{table.name}.{name}" for table in declared.values() for name in table.columns]
    kept = matching_all(reading.keep_text, places, "--keep-text", "columns")
    for table in declared.values():
        if table.kind == "table" and table.name not in settled:
            free = [n for n in _free_columns(table) if f"{table.name}.{n}" not in kept]
            with suppress(sqlite3.OperationalError):  # the profile says why it cannot be read
                columns |= _read_columns(connection, table.name, free)
    links = _links(connection, declared) if columns else []
    keys = {(table.name, name) for table in declared.values() for name in table.key}
    keys.update(*links)
    for place in keys & columns.keys():
        # As a number, 7 would match the 007 of a column that has to stay text.
        columns[place].keep_digits()
    by_name = {column.name: place for place, column in columns.items()}
    wanted = [column for column in columns.values() if column.is_typed() or column.stray]

    def locate(name: str, value: str) -> str:
        cells = connection.execute(_select(*by_name[name]))
        found = (n for n, (cell,) in enumerate(cells, 1) if plain_text(str(cell)) == value)
        return f"row {next(found)}"

    # A program wrote these values, so a lone point is a decimal one, as between commas in a file.
    found = FormatResolver(label, wanted, reading, locate, is_comma_separated=True).conversions()
    conversions = {by_name[name]: way for name, way in found.items() if way.parse}
    # The two ends of a relation must go on being spelled alike.
    while odd := [link for link in links if len(link & conversions.keys()) == 1]:
        conversions = {place: way for place, way in conversions.items() if place not in odd[0]}
    for place, way in conversions.items():
        if way.type != "TEXT":
            kind = "REAL" if columns[place].has_stored_fractions else way.type
            remarks = ["read text as numbers", *way.remarks]
            conversions[place] = replace(way, type=kind, remarks=remarks)
    strays = {c.name: found[c.name] for c in wanted if c.stray and not found[c.name].parse}
    return conversions, {
        name: replace(way, remarks=way.remarks[-1:]) for name, way in strays.items()
    }


def _free_columns(table: Declared) -> list[str]:
    """The columns that may be converted. One that a generated column reads must keep its text."""
    if not table.generated:
        return list(table.columns)
    names = [unquote(token).lower() for token in sql_tokens(table.sql.partition("(")[2])]
    return [n for n in table.columns if n not in table.generated and names.count(n.lower()) == 1]


def _read_columns(
    connection: sqlite3.Connection, table: str, names: list[str]
) -> dict[Place, Column]:
    """Scan the columns whose stored values SQL may compare wrongly, such as numbers in text."""
    found = {}
    for batch in column_batches(names):
        kinds = ", ".join(f"group_concat(DISTINCT {_kind_of(qualified(table, n))})" for n in batch)
        present = connection.execute(f"SELECT {kinds} FROM {quote(table)}").fetchone()
        for name, listed in zip(batch, present, strict=True):
            column = Column(name, in_database=True)
            if _is_worth_reading(set((listed or "").split(",")), column):
                column.name = f"{table}.{name}"
                if "real" in listed:
                    column.note_stored_fractions()
                if "text" not in listed:
                    column.numbers.forms.clear()  # any numbers are stored as such already
                if _IDENTIFIER.fullmatch(" ".join(words(name))):
                    column.keep_digits()
                _see(connection, (table, name), column)
                found[table, name] = column
    return found


def _kind_of(column: str) -> str:
    return f"""CASE WHEN typeof({column}) != 'text' THEN nullif(typeof({column}), 'null')
        WHEN {column} = 'NaN' COLLATE BINARY THEN 'nan'
        WHEN {column} NOT GLOB '{ISO_DATE_GLOB}' THEN 'text'
        WHEN {column} GLOB '*:*[-+][0-9][0-9]*' AND {column} NOT GLOB '*+00:00' THEN 'text'
        WHEN substr({column}, 11, 1) = 'T' THEN 'iso T'
        WHEN length({column}) > 10 THEN 'iso time' ELSE 'iso' END"""


def _is_worth_reading(kinds: set[str], column: Column) -> bool:
    if "blob" in kinds or kinds <= {"nan", "real"}:
        return False
    is_numbered = bool(kinds & {"integer", "real"}) and column.is_named_as_a_date
    return "text" in kinds or {"iso T", "iso time"} <= kinds or is_numbered


def _see(connection: sqlite3.Connection, place: Place, column: Column) -> None:
    with closing(connection.execute(_select(*place))) as cursor:
        while column.is_open() and (rows := cursor.fetchmany(BATCH_ROWS)):
            column.see([str(cell) for (cell,) in rows if cell is not None])


def _select(table: str, column: str) -> str:
    return f"SELECT {qualified(table, column)} FROM {quote(table)} NOT INDEXED"


def _links(connection: sqlite3.Connection, declared: Mapping[str, Declared]) -> list[set[Place]]:
    """Both ends of each relation, whether it is declared or only likely."""
    return [
        {(name, ours), (link.table, theirs)}
        for name, links in keys_and_links(connection, declared, []).items()
        for link in links
        for ours, theirs in zip(link.columns, link.references or [], strict=False)
    ]


def _views_over(
    connection: sqlite3.Connection,
    declared: Mapping[str, Declared],
    conversions: Mapping[Place, Conversion],
) -> dict[str, list[set[int]]]:
    """The `column_checksums` of each view that reads a column which is to be converted."""
    views = {}
    for name in (name for name, table in declared.items() if table.kind == "view" and conversions):
        read = columns_read(connection, name)
        if ways := [way for place, way in conversions.items() if place in read]:
            with suppress(sqlite3.OperationalError):
                views[name] = column_checksums(
                    connection.execute(f"SELECT * FROM {quote(name)}"), ways
                )
    return views


def _convert(
    connection: sqlite3.Connection,
    declared: Mapping[str, Declared],
    conversions: dict[Place, Conversion],
    views: Mapping[str, list[set[int]]],
    notes: list[str],
) -> None:
    readers = [lru_cache(50_000)(way.value_of) for way in conversions.values()]

    def converted(number: int, cell: Any) -> Any:
        return readers[number](cell)

    connection.create_function("converted", 2, converted, deterministic=True)
    numbers = {place: number for number, place in enumerate(conversions)}
    connection.execute("BEGIN")
    for name in dict.fromkeys(table for table, _ in conversions):
        own = [column for table, column in conversions if table == name]
        definition = with_types(declared[name].sql, {c: conversions[name, c].type for c in own})
        values = {c: f"converted({numbers[name, c]}, {qualified('old', c)})" for c in own}
        rebuild_table(connection, name, definition, values)
    changed = [name for name, before in views.items() if not _is_same(connection, name, before)]
    for name in changed:
        connection.execute(f"DROP VIEW {quote(name)}")
    connection.execute("COMMIT")
    if changed:
        notes.append(
            f"Skipped the views {listing(changed)}, whose rows depend on how numbers or dates are "
            "spelled. `--table` can name one, which is then copied with the rows that it has."
        )


def _is_same(connection: sqlite3.Connection, view: str, before: list[set[int]]) -> bool:
    try:
        after = column_checksums(connection.execute(f"SELECT * FROM {quote(view)}"))
    except sqlite3.OperationalError:
        return False
    return differ_only_in_spelling(before, after)
