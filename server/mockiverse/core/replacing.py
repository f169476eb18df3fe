"""Replaces several files and folders of a home together, even if the process is killed.

A journal names what is being replaced, and each old part is kept beside its place. Deleting the
journal commits the change. Whoever finds a journal that no process is working on rolls it back.
"""

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.files import delete, draft_of, staged
from mockiverse.core.home import Home

_LOCK = ".replacing"


def replace_together(home: Home, moves: Mapping[Path, Path | None]) -> None:
    """Move each new path to its target, or delete a target that has None. The caller locks them."""
    new_folders = [folder for target in moves for folder in target.parents if not folder.exists()]
    recover(home)
    try:
        clear_leftovers(moves)
        for target, made in moves.items():
            if made:
                # A move between volumes is a slow copy. Do it now, so that the commit only renames.
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(made, draft_of(target))
        with home.lock(_LOCK):
            _roll_back(home)
            try:
                _commit(home, list(moves))
            finally:
                _roll_back(home)
    finally:
        recover(home)
        clear_leftovers(moves)
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()


def recover(home: Home) -> None:
    """Wait for a replacement that is under way, or undo one whose process was killed."""
    if not _journal(home).exists():
        return
    try:
        with home.lock(_LOCK):
            _roll_back(home)
    except OSError as error:
        raise InputError(
            f"An `add` or `remove` in {home.root} was cut short, and cannot be undone: "
            f"{error.strerror}. Run `mockiverse domains` as a user who can write there."
        ) from None


def clear_leftovers(targets: Iterable[Path]) -> None:
    """Delete the hidden copies that a killed process left. Call `recover` first."""
    for target in targets:
        delete(draft_of(target))
        delete(_old(target))


def _commit(home: Home, targets: list[Path]) -> None:
    existed = {str(target.relative_to(home.root)): _exists(target) for target in targets}
    with staged(_journal(home)) as draft:
        draft.write_text(json.dumps(existed), encoding="utf-8")
    for target in targets:
        if _exists(target):
            try:
                # A hard link keeps the old file without removing the target. Folders, and some file
                # systems, do not allow hard links.
                os.link(target, _old(target), follow_symlinks=False)
            except OSError:
                target.rename(_old(target))
        if draft_of(target).exists():
            draft_of(target).replace(target)
        else:
            delete(target)
    _journal(home).unlink()


def _roll_back(home: Home) -> None:
    """Undo the change in the journal. It is safe to run again after being killed."""
    if not _journal(home).exists():
        return
    for place, existed in json.loads(_journal(home).read_bytes()).items():
        target = home.root / place
        if _exists(_old(target)):
            if target.is_dir():
                delete(target)
            _old(target).replace(target)
        elif not existed:
            delete(target)
        clear_leftovers([target])
    _journal(home).unlink()


def _exists(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _journal(home: Home) -> Path:
    return home.domains / ".replacing.json"


def _old(target: Path) -> Path:
    return target.with_name(f".{target.name}.old")
