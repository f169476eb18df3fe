"""Reads text files as people save them, and writes files atomically."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")


def read_text(path: Path) -> str:
    """A file in one of our own formats. It is Unicode, or else Windows-1252."""
    from bs4 import UnicodeDammit

    data = path.read_bytes()
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def stamp(path: Path) -> tuple[int, int] | None:
    """A value that changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def draft_of(target: Path) -> Path:
    """Where a new version is written, until it is whole."""
    return target.with_name(f".{target.name}.draft")


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a temporary path, which is renamed to `target` if the block succeeds.

    The caller must hold a lock. The path is always the same, so any file that a killed process left
    there is deleted first.
    """
    draft = draft_of(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    delete(draft)
    try:
        yield draft
        if target.is_dir():
            delete(target)
        draft.replace(target)
    finally:
        delete(draft)


@contextmanager
def opened_whole(path: Path) -> Iterator[BinaryIO]:
    """Write a file atomically: a reader sees the old content or the new, never a part."""
    # A device or a pipe cannot be replaced; and a folder is refused when it is opened.
    is_special = path.exists() and not path.is_file()
    with (
        nullcontext(path) if is_special else staged(path.resolve()) as draft,
        draft.open("wb") as file,
    ):
        yield file


def write_whole(path: Path, data: bytes) -> None:
    with opened_whole(path) as file:
        file.write(data)
