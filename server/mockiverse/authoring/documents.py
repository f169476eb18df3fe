"""Copies a user's documents into a domain."""

import shutil
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing
from mockiverse.documents.corpus import SUFFIXES, find_files, read_documents


def copy_documents(source: Path, folder: Path, notes: list[str]) -> None:
    """`folder` is new, and is thrown away if this fails."""
    if not source.exists():
        raise InputError(f"There is no file or folder {source} to take documents from.")
    files, others = find_files(source)
    kinds = listing(SUFFIXES, "or")
    if not sum(1 for _ in read_documents(files)):
        raise InputError(f"{source} has no documents. They are {kinds} files with some text.")
    if others:
        notes.append(f"Skipped what is not a document ({kinds}): {clip(', '.join(others), 200)}")
    for relative, path in files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / relative)
