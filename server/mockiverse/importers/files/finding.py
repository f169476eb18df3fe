"""Finds the tables in a file or a folder, and names them."""

import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from mockiverse.core.csv_files import CsvFile
from mockiverse.core.errors import InputError
from mockiverse.core.files import JSON_LINES_SUFFIXES
from mockiverse.core.names import clip
from mockiverse.core.text_files import TextFile
from mockiverse.domains.spec import Reading
from mockiverse.importers.files.grid import Grid, GridReader
from mockiverse.importers.files.json_lines import JsonLinesReader
from mockiverse.importers.files.reader import FileReader, Unreadable, distinct, tidy
from mockiverse.importers.sources.detection import (
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    is_duckdb,
    is_sqlite,
)
from mockiverse.importers.sources.table import Report

_KINDS = "CSV, TSV, Parquet, JSON Lines or xlsx"
# What macOS and Office leave behind, and BIRD's notes on columns.
_NOT_DATA = re.compile(r"\..*|~\$.*|__MACOSX|database_description")
_PART = re.compile(r"(part[-_.]|data_)\d.*\.parquet")


def find_tables(
    source: Path, reading: Reading, stack: ExitStack, notes: list[str], report: Report
) -> dict[str, FileReader]:
    files = _files_in(source, notes) if source.is_dir() else {_checked(source): [source]}
    found: list[tuple[str, str, FileReader]] = []
    for path, parts in files.items():
        inner = path.relative_to(source) if path != source else Path(path.resolve().name)
        label = tidy(inner.as_posix())
        try:
            readers = _open(path, parts, label, reading, stack, notes, report)
        except InputError as error:
            readers = {"": Unreadable(error)}
        except OSError as error:
            readers = {"": Unreadable(InputError(f"{label} cannot be read: {error.strerror}."))}
        readers = {sheet: reader for sheet, reader in readers.items() if reader.names}
        if not readers:
            notes.append(f"Skipped {label}, which is empty.")
        for sheet, reader in readers.items():
            place = [*inner.parent.parts, inner.stem, *([sheet] if len(readers) > 1 else [])]
            found.append((tidy(place[-1]), "_".join(place), reader))
    if not found:
        empty = f"Every {_KINDS} file in {source}" if source.is_dir() else source
        raise InputError(f"{empty} is empty. A table needs at least the names of its columns.")
    demand = Counter(short.lower() for short, _, _ in found)
    names = [short if demand[short.lower()] == 1 else full for short, full, _ in found]
    # SQLite keeps these names for itself.
    names = [f"table_{name}" if name.lower().startswith("sqlite_") else name for name in names]
    return dict(zip(distinct(names, "table"), (reader for _, _, reader in found), strict=True))


def _open(
    path: Path,
    parts: list[Path],
    label: str,
    reading: Reading,
    stack: ExitStack,
    notes: list[str],
    report: Report,
) -> dict[str, FileReader]:
    """By sheet, where the file has sheets."""
    suffix = parts[0].suffix.lower()
    if not any(part.stat().st_size for part in parts):
        return {}
    if suffix == ".parquet":
        from mockiverse.importers.files.parquet import ParquetReader

        return {"": ParquetReader(parts, label, is_folder=path.is_dir())}
    if suffix in WORKBOOK_SUFFIXES:
        from mockiverse.importers.files.workbook import open_workbook

        return open_workbook(path, label, reading, stack, notes, report)
    file = TextFile(path, reading.encoding, label)
    if suffix in JSON_LINES_SUFFIXES:
        return {"": JsonLinesReader(file, report)}
    cells = CsvFile(file)
    grid = Grid(label, path.stem, cells.rows, cells.place, cells.remarks, cells.separator == ",")
    return {"": GridReader(grid, reading.header, report)}


def _checked(path: Path) -> Path:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"{path} can be read only once. Save it as a file, and add that.")
    if suffix in (*TABLE_SUFFIXES, ".txt"):  # which is how Excel names text with tabs
        return path
    if not path.stat().st_size:
        raise InputError(f"{path} is empty. Add a file that has tables in it.")
    if suffix in (".db", ".db3", ".sqlite", ".sqlite3", ".duckdb"):
        raise InputError(
            f"{path} is not a SQLite database, nor a DuckDB one. It may be encrypted or damaged. "
            f"If it is a {_KINDS} file, give it that ending."
        )
    raise InputError(
        f"{path} is of no kind that can be added. Give a SQLite or DuckDB file, a .sql file, or a "
        f"{_KINDS} file with that ending. Unpack an archive first; documents go in --documents."
    )


def _files_in(folder: Path, notes: list[str]) -> dict[Path, list[Path]]:
    """Each file alone, but the parts of a Parquet data set together, under their folder."""
    files: dict[Path, list[Path]] = {}
    others = []
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        if not path.is_file() or any(map(_NOT_DATA.fullmatch, inner.parts)):
            continue
        is_partition = path.suffix == ".parquet" and "=" in inner.parent.name
        if is_partition or _PART.fullmatch(path.name):
            whole = next(above for above in inner.parents if "=" not in above.name)
            files.setdefault(folder / whole, []).append(path)
        elif path.suffix.lower() in TABLE_SUFFIXES:
            files[path] = [path]
        else:
            others.append(path)
    if not files:
        database = next((path for path in others if is_sqlite(path) or is_duckdb(path)), None)
        advice = " If it holds documents, give it as --documents, beside a source." * bool(others)
        if database:
            advice = f" To add the database in it, name that: {database}"
        raise InputError(f"{folder} is a folder with no {_KINDS} file.{advice}")
    if others:
        listed = ", ".join(tidy(path.relative_to(folder).as_posix()) for path in others)
        notes.append(f"Skipped what is not a {_KINDS} file: {clip(listed, 400)}.")
    return files
