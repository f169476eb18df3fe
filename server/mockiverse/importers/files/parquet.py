"""Reads a Parquet file, or the parts of one data set, with the types that it declares."""

import glob
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from mockiverse.core.errors import InputError
from mockiverse.domains.spec import Reading
from mockiverse.importers.databases.cursors import CursorReader
from mockiverse.importers.databases.duckdb_file import CONFIG, reading_of
from mockiverse.importers.files.reader import distinct
from mockiverse.importers.sources.storable import storable_rows
from mockiverse.importers.sources.table import Batches

_COLUMNS = """
SELECT column_name, data_type, numeric_precision, numeric_scale
FROM duckdb_columns() WHERE table_name = 'parts' ORDER BY column_index
"""


class ParquetReader:
    """Reads Parquet through DuckDB."""

    def __init__(self, parts: list[Path], label: str, *, is_folder: bool) -> None:
        self._label, self._parts, self._is_folder = label, parts, is_folder
        with self._connection() as connection:
            found = connection.execute(_COLUMNS).fetchall()
        self.names = distinct((row[0] for row in found), "column")
        self._columns = dict(zip(self.names, (reading_of(*row) for row in found), strict=True))

    def settle(
        self, wanted: Sequence[str], reading: Reading, notes: list[str], keep_text: Collection[str]
    ) -> dict[str, str]:
        if len(self._parts) > 1:
            notes.append(f"{self._label}: read {len(self._parts):,} Parquet files as one table.")
        return {name: self._columns[name][0] for name in wanted}

    def read(self, columns: Sequence[str]) -> Batches:
        selected = {name: sql for name, (_, sql) in self._columns.items()}
        with self._connection() as connection:
            reader = CursorReader(connection.cursor, "parts", selected, storable_rows)
            yield from reader.read(columns)

    @contextmanager
    def _connection(self) -> Iterator[duckdb.DuckDBPyConnection]:
        # DuckDB treats a path as a glob pattern.
        paths = [glob.escape(str(part.resolve())) for part in self._parts]
        try:
            with closing(duckdb.connect(config=CONFIG)) as opened:
                opened.execute("SET GLOBAL TimeZone = 'UTC'")
                parts = opened.read_parquet(
                    paths, hive_partitioning=self._is_folder, union_by_name=True
                )
                parts.create_view("parts")
                yield opened
        except duckdb.Error as error:
            cause = re.sub(r"^[\w ]+ Error: ", "", str(error).splitlines()[0]).rstrip(".")
            raise InputError(
                f"{self._label} cannot be read as Parquet: {cause}. Export it again."
            ) from None
