"""Detects the kind of a source, without loading the libraries that read it."""

from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.files import JSON_LINES_SUFFIXES
from mockiverse.core.sqlite import read_header

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
OPENAPI_SUFFIXES = (".json", ".yaml", ".yml")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".parquet", *JSON_LINES_SUFFIXES, *WORKBOOK_SUFFIXES)


def locate(source: str) -> Path | None:
    """The file or folder that a source is, or None for a database's URL."""
    scheme, is_url, rest = source.partition(":///")
    if is_url and scheme.partition("+")[0] in ("sqlite", "duckdb"):
        source = rest
    elif "://" in source:
        return None
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(
            f"There is no file or folder {path}. Give one, or a URL such as "
            "postgresql://user@host/database."
        )
    return path


def is_duckdb(path: Path) -> bool:
    return path.is_file() and read_header(path)[8:12] == b"DUCK"


def is_sqlite(path: Path) -> bool:
    return path.is_file() and read_header(path).startswith(b"SQLite format 3\0")


def is_openapi(path: Path) -> bool:
    """By its suffix, since `add` reads no other JSON or YAML file."""
    return path.is_file() and path.suffix.lower() in OPENAPI_SUFFIXES


def is_script(path: Path) -> bool:
    """Whether it is a SQL script, or a folder that has scripts and no files of rows."""
    others = path.rglob("*") if path.is_dir() else ()
    return bool(scripts_in(path)) and not any(f.suffix.lower() in TABLE_SUFFIXES for f in others)


def scripts_in(path: Path) -> list[Path]:
    """The file itself, or those in a folder that are not hidden."""
    inner = (file.relative_to(path) for file in path.rglob("*")) if path.is_dir() else [Path()]
    files = (path / file for file in inner if not any(part[0] == "." for part in file.parts))
    return [file for file in files if file.suffix.lower() in (".sql", ".ddl") and file.is_file()]
