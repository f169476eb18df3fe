"""Records where `add` read a domain's data, so that the sandbox can hide the originals too.

The record is kept beside the database, since a domain file is shared between machines.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.file import DomainFile
from mockiverse.importers.addition import Addition
from mockiverse.importers.documents.copying import DOCUMENT_SUFFIXES
from mockiverse.importers.sources.detection import TABLE_SUFFIXES, is_openapi, is_script, locate

_VERSION = 1
_SUFFIXES = {"tables": TABLE_SUFFIXES, "documents": (*DOCUMENT_SUFFIXES, ".zip")}
_JOURNALS = ("-wal", "-shm", "-journal", ".wal")  # SQLite's and DuckDB's
_MOST_LISTED_FILES = 200  # each one costs a mount in every turn


def record_originals(home: Home, stage: Home, name: str, addition: Addition) -> None:
    """Those of an earlier `add` stay on the list."""
    source = locate(addition.source)
    given = {
        "tables": [source if source and _has_rows(source) else None, addition.queries],
        "documents": [addition.documents],
    }
    record = {
        role: sorted({*old, *(str(path.resolve()) for path in given[role] if path)})
        for role, old in _recorded(home, name).items()
    }
    if any(record.values()):
        stage.originals(name).write_text(json.dumps({"version": _VERSION, **record}), "utf-8")


def originals_of(home: Home) -> Iterator[Path | str]:
    """The files that the home's domains were copied from, and the URLs of database servers."""
    for name in (folder.name for folder in home.databases.glob("[!.]*")):
        paths = {role: [*map(Path, found)] for role, found in _recorded(home, name).items()}
        source = None
        with suppress(OSError, InputError):  # such a domain is not served
            source = DomainFile.read(home.domain_file(name)).spec.source
        if source and "://" in source:
            yield source
        elif source and not any(os.path.exists(path) for path in paths["tables"]):  # noqa: PTH110
            # The project has moved, or the first release added it, which kept only the name.
            nearby = (folder / source for folder in (Path.cwd(), home.root, home.root.parent))
            paths["tables"] = list(filter(_has_rows, nearby))
        for role, suffixes in _SUFFIXES.items():
            for path in paths[role]:
                with suppress(OSError):  # what this user cannot read needs no hiding
                    yield from _data_in(path, suffixes)


def _has_rows(path: Path) -> bool:
    """An agent may read a schema, or the description of its API."""
    return not (is_openapi(path) or is_script(path))


def _recorded(home: Home, name: str) -> dict[str, list[str]]:
    path = home.originals(name)
    if not path.exists():
        return {role: [] for role in _SUFFIXES}
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads(path.read_bytes())
        if record["version"] == _VERSION:
            return {role: record[role] for role in _SUFFIXES}
    raise InputError(f"{path} is damaged, or a newer Mockiverse wrote it. Upgrade, or delete it.")


def _data_in(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """A folder's other files are left out, since they may be the agent's own."""
    if not path.is_dir():
        return [path, *(Path(f"{path}{suffix}") for suffix in _JOURNALS)]
    files = [
        file
        for file in path.rglob("*")
        if file.suffix.lower() in suffixes
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    is_whole = len(files) > _MOST_LISTED_FILES and not Path.cwd().is_relative_to(path)
    return [path] if is_whole else files
