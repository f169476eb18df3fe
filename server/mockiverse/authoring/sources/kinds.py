"""Tells what kind of source it is given, without loading the libraries that read it."""

from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.sqlite import read_header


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


def is_script(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in (".sql", ".ddl")
