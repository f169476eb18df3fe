"""Finds out beforehand whether a file or a folder can be written."""

import os
from pathlib import Path


def first_read_only(*paths: Path) -> Path | None:
    """The first path that cannot be written. For a missing path, its nearest parent is checked."""
    for path in paths:
        existing = next(part for part in (path, *path.parents) if part.exists())
        if not os.access(existing, os.W_OK):
            return existing
    return None
