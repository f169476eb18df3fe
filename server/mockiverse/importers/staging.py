"""Builds a domain in a temporary home, and then moves it into the real one atomically."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mockiverse.core.files import delete
from mockiverse.core.home import Home
from mockiverse.core.replacing import clear_leftovers, recover, replace_together
from mockiverse.core.settings import IMPORTED_SUITE
from mockiverse.tasks.suites import Suites


def parts_of(home: Home, name: str) -> list[Path]:
    return [home.database(name).parent, home.documents(name), home.domain_file(name)]


def replaced_file(home: Home, name: str) -> Path:
    """Where `--force` keeps the domain file that it replaces. A `.bak` may be the user's own."""
    return home.domains / f"{name}.yaml.replaced"


@contextmanager
def staging(home: Home, name: str) -> Iterator[Home]:
    """The caller holds the domain's lock. What a killed process left is cleared here."""
    stage = _stage(home, name)
    delete(stage.root)
    stage.database(name).parent.mkdir(parents=True)
    stage.domains.mkdir()
    try:
        yield stage
        moves: dict[Path, Path | None] = {}
        for target, made in zip(_places(home, name), _places(stage, name), strict=True):
            if made.exists():
                moves[target] = made
            elif target == home.documents(name):
                moves[target] = None
        replace_together(home, moves)
        _keep_caches(stage.indexes(name), home.indexes(name))
    finally:
        delete(stage.root)


def discard(home: Home, name: str) -> None:
    """Delete a domain's parts together. The caller holds its lock."""
    delete(home.indexes(name))
    replace_together(home, dict.fromkeys([*parts_of(home, name), replaced_file(home, name)]))


def clear_remains(home: Home, name: str) -> None:
    """Delete the copies of data that a killed process left. The caller holds the domain's lock."""
    recover(home)
    clear_leftovers(_places(home, name))
    delete(_stage(home, name).root)


def _keep_caches(made: Path, folder: Path) -> None:
    """Each cache is named by, or checked against, its inputs. A lost one is only made again."""
    with suppress(OSError):
        for cache in sorted(made.iterdir()):
            folder.mkdir(parents=True, exist_ok=True)
            for outdated in folder.glob(f"{cache.name.partition('-')[0]}-*"):
                delete(outdated)  # the index of the documents that were replaced
            cache.replace(folder / cache.name)


def _stage(home: Home, name: str) -> Home:
    return Home(home.cache / "adding" / name)


def _places(home: Home, name: str) -> list[Path]:
    tasks = Suites(home).path(IMPORTED_SUITE, name)
    return [replaced_file(home, name), *parts_of(home, name), tasks]
