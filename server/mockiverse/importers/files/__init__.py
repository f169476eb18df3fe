"""Reads CSV, TSV, Parquet, JSON Lines and xlsx files, and folders of them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.domains.spec import Reading
from mockiverse.importers.files.finding import find_tables
from mockiverse.importers.files.grid import GridReader
from mockiverse.importers.files.reader import Unreadable
from mockiverse.importers.sources.selection import choose, matched
from mockiverse.importers.sources.table import Report, Source, SourceTable

__all__ = ["open_files"]


@contextmanager
def open_files(
    path: Path, reading: Reading, notes: list[str], report: Report = lambda _: None
) -> Iterator[Source]:
    """What `reading` leaves out is listed, for `choose` to find, but its values are not judged."""
    with ExitStack() as stack:
        readers = find_tables(path, reading, stack, notes, report)
        tables = {
            name: SourceTable(
                name,
                dict.fromkeys(reader.names, ""),
                reader.read,
                is_settled=isinstance(reader, GridReader),
            )
            for name, reader in readers.items()
        }
        for name, reader in readers.items():
            # A column of it would be said to match nothing, which is not the cause.
            if isinstance(reader, Unreadable) and any(
                pattern.lower().startswith(f"{name.lower()}.") for pattern in reading.exclude
            ):
                raise reader.error
        places = [f"{name}.{column}" for name, table in tables.items() for column in table.columns]
        kept = {place for pattern in reading.keep_text for place in matched(pattern, places)}
        for wanted in choose(list(tables.values()), reading, []):
            keep_text = [name for name in wanted.columns if f"{wanted.name}.{name}" in kept]
            try:
                types = readers[wanted.name].settle(list(wanted.columns), reading, notes, keep_text)
            except InputError as error:
                way_out = f" Or pass --exclude '{wanted.name}'." if len(readers) > 1 else ""
                raise InputError(f"{error}{way_out}") from None
            table = tables[wanted.name]
            table.columns = {
                name: types.get(name, "")
                for name in table.columns
                if name in types or name not in wanted.columns
            }
        yield Source(
            path.resolve().name if path.is_dir() else path.name, "sqlite", list(tables.values())
        )
