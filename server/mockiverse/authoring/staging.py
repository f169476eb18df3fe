"""Lets a domain be made in a home of its own, and then take its place wholly or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mockiverse.core.files import delete
from mockiverse.core.home import Home
from mockiverse.core.settings import IMPORTED_SUITE


def parts_of(home: Home, name: str) -> list[Path]:
    return [home.database(name).parent, home.documents(name), home.domain_file(name)]


@contextmanager
def staging(home: Home, name: str) -> Iterator[Home]:
    """The caller holds the domain's lock. What a killed process left is cleared here."""
    stage = Home(home.cache / "adding" / name)
    delete(stage.root)
    stage.database(name).parent.mkdir(parents=True)
    stage.domains.mkdir()
    try:
        yield stage
        moves = dict(zip(parts_of(home, name), parts_of(stage, name), strict=True))
        tasks = Path("tasks", IMPORTED_SUITE, f"{name}.jsonl")
        if (stage.root / tasks).exists():
            moves[home.root / tasks] = stage.root / tasks
        _replace_together(moves)
    finally:
        delete(stage.root)


def _replace_together(moves: dict[Path, Path]) -> None:
    """Each target is replaced by what was made for it, or else by nothing."""
    drafts = {target: target.with_name(f".{target.name}.draft") for target in moves}
    replaced = {target: target.with_name(f".{target.name}.old") for target in moves}
    new_folders = [f for target in moves for f in target.parents if not f.exists()]
    leftovers, done = [*drafts.values(), *replaced.values()], []
    try:
        for leftover in leftovers:
            delete(leftover)
        for target, made in moves.items():
            if made.exists():
                # A rename is instant, but only within one volume. So the slow moves come first.
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(made, drafts[target])
        for origin, destination in [*replaced.items(), *((d, t) for t, d in drafts.items())]:
            if origin.exists():
                origin.rename(destination)
                done.append((origin, destination))
    except BaseException:
        for origin, destination in reversed(done):
            destination.rename(origin)
        raise
    finally:
        for leftover in leftovers:
            delete(leftover)
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
