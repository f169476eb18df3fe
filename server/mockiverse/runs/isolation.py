"""What an agent must not reach if its run is to count as isolated."""

import os
import re
from contextlib import suppress
from pathlib import Path

from mockiverse.core.database_urls import parse_url
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.traces.connection import locate_store
from mockiverse.traces.sqlite import SqliteFile

_DATA_FOLDERS = ("tasks", "databases", "traces", "documents", "domains")
_CACHED_DATA = ("indexes", "databases", "viewer", "adding")


def private_paths(settings: Settings) -> list[Path]:
    """The files and folders that hold answers, or the data from which they can be worked out."""
    home = Home.locate(settings.home)
    own = [home.cache, *(home.root / name for name in _DATA_FOLDERS)]
    for folder in own:
        with suppress(OSError):  # only what exists can be hidden, and the server may fill it later
            folder.mkdir(parents=True, exist_ok=True)
    paths = [*own, home.root / "vakra"]
    # Every home has the same built-in domains and default suite. These two are easy to find.
    for other in (Home.built_in(), Home.default()):
        paths += [other.root / name for name in _DATA_FOLDERS]
        paths += [other.cache / name for name in _CACHED_DATA]
    if isinstance(store := locate_store(settings), SqliteFile):
        paths += [Path(f"{store.path}{suffix}") for suffix in ("", "-wal", "-shm")]
    paths = [path for path in dict.fromkeys(paths) if os.path.exists(path)]  # noqa: PTH110
    return [*paths, *(link for path in paths for link in _links_in(path))]


def _links_in(folder: Path) -> list[Path]:
    """A database or a folder of documents may be linked into the home."""
    walk = os.walk(folder)
    inside = (Path(parent, name) for parent, folders, files in walk for name in folders + files)
    return [path for path in inside if path.is_symlink()]


def exposure(settings: Settings) -> str | None:
    """How a local program could bypass a server with these settings, or None if it could not."""
    if not settings.token:
        return "the server has no token. Set MOCKIVERSE_TOKEN for it"
    if _is_on_a_command_line(settings.token):
        return "the server's token is on a command line. Give it as MOCKIVERSE_TOKEN"
    if locate_store(settings).spans_machines:
        given = settings.trace_store or ""
        url = parse_url(given)
        if not (url.password or url.query.get("password")) or _is_on_a_command_line(given):
            return (
                "the agent could log in to the trace store. Give its URL, with a password, as "
                "MOCKIVERSE_TRACE_STORE"
            )
    return None


def _is_on_a_command_line(secret: str) -> bool:
    """Whether any process has the secret in its command line, which all processes can read."""
    as_a_value = re.compile(rb"""[\0 ='"]%s[\0 ;'"]""" % re.escape(os.fsencode(secret)))
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if as_a_value.search((path / "cmdline").read_bytes()):
                return True
    return False
