"""Adds a database to the home as a domain, wholly or not at all, and removes one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mockiverse.authoring.sqlite_source import check_source, copy_database
from mockiverse.core.errors import InputError
from mockiverse.core.files import delete
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import clip, listing, slug
from mockiverse.core.values import show
from mockiverse.documents.corpus import SUFFIXES, find_files, read_documents
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.descriptions import read_descriptions
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.profile import profile
from mockiverse.domains.registry import Registry
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import DomainSpec

_REPLACED = (
    "Replaced the old database, documents and domain file. Only your document templates, and "
    "what you marked hidden or withheld, were kept."
)


def add_domain(
    home: Home, name: str, source: Path, documents: Path | None, *, force: bool
) -> list[str]:
    """Returns notes on what was skipped, and why."""
    _check_name(name)
    check_source(source)
    notes: list[str] = []
    files = _document_files(documents, notes) if documents else {}
    for given in (source, documents):
        if given and any(given.resolve().is_relative_to(part) for part in _parts(home, name)):
            raise InputError(f"{given} already lies where {name} keeps its copy. Move it first.")
    _check_free(home, name, force)

    with home.lock(name), _drafts(_parts(home, name)) as (folder, texts, file):
        _check_free(home, name, force)
        folder.mkdir(parents=True)
        database = folder / home.database(name).name
        copy_database(source, database)
        blank = DomainFile(file, DomainSpec(version=1, source=source.name))
        spec = profile(blank, database, read_descriptions(source, notes), notes)
        if home.domain_file(name).exists():
            _keep_concealed(DomainFile.read(home.domain_file(name)).spec, spec)
            files |= {path.name: path for path in home.documents(name).glob("*.j2")}
            notes.append(_REPLACED)
        if not Schema.visible_in(with_defaults(blank, spec)).tables:
            raise InputError(" ".join([f"{source} has no table to serve.", *notes]))
        file.parent.mkdir(exist_ok=True)
        write_spec(spec, file)
        for relative, path in files.items():
            (texts / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, texts / relative)
    return notes


def remove_domain(home: Home, name: str) -> None:
    """Delete what `add` made. The traces stay."""
    registry = Registry(home)
    if not _was_added(home, name):
        registry.open(name)
        raise InputError(
            f"{name} was not made by `add`, so its files may be the only copy. "
            f"Delete them from {home.root} yourself."
            if not registry.is_built_in(name)
            else f"{name} is built in. To leave it out, give `serve` the others as --domain."
        )
    with home.lock(name):
        for part in (*_parts(home, name), home.indexes(name)):
            delete(part)


def _keep_concealed(old: DomainSpec, new: DomainSpec) -> None:
    """Replacing the data must not put in view what the operator took out of it."""
    for name in old.tables.keys() & new.tables.keys():
        before, after = old.tables[name], new.tables[name]
        after.hidden |= before.hidden
        for column in before.columns.keys() & after.columns.keys():
            after.columns[column].hidden = before.columns[column].hidden
            after.columns[column].withheld = before.columns[column].withheld


def _parts(home: Home, name: str) -> list[Path]:
    return [home.database(name).parent, home.documents(name), home.domain_file(name)]


def _was_added(home: Home, name: str) -> bool:
    path = home.domain_file(name)
    is_there = DOMAIN_NAME.fullmatch(name) and path.is_file()
    return bool(is_there and DomainFile.read(path).spec.source)


def _check_name(name: str) -> None:
    if not DOMAIN_NAME.fullmatch(name):
        tidy = slug(name)
        example = (tidy if tidy[0].isalpha() else f"db_{tidy}")[:40]
        raise InputError(f"{show(name)} cannot name a domain. Use {DOMAIN_NAME_RULE}: {example}.")


def _check_free(home: Home, name: str, force: bool) -> None:
    if Registry(home).is_built_in(name):
        raise InputError(f"{name} is a built-in domain. Choose another name.")
    taken = [part for part in _parts(home, name) if part.exists()]
    if taken and not _was_added(home, name):
        raise InputError(f"{taken[0]} is in the way. Choose another name, or move it.")
    if taken and not force:
        raise InputError(f"There is a domain {name} already. Pass --force to replace it.")


def _document_files(source: Path, notes: list[str]) -> dict[str, Path]:
    if not source.exists():
        raise InputError(f"There is no file or folder {source} to take documents from.")
    files, others = find_files(source)
    kinds = listing(SUFFIXES, "or")
    if not sum(1 for _ in read_documents(files)):
        raise InputError(f"{source} has no documents. They are {kinds} files with some text.")
    if others:
        notes.append(f"Skipped what is not a document ({kinds}): {clip(', '.join(others), 200)}")
    return files


@contextmanager
def _drafts(targets: list[Path]) -> Iterator[list[Path]]:
    """Hidden paths that together take the targets' places, if the block succeeds."""
    drafts = [target.with_name(f".{target.name}.draft") for target in targets]
    replaced = [target.with_name(f".{target.name}.old") for target in targets]
    new_folders = [target.parent for target in targets if not target.parent.exists()]
    moves = [*zip(targets, replaced, strict=True), *zip(drafts, targets, strict=True)]
    for leftover in (*drafts, *replaced):
        delete(leftover)
    done = []
    try:
        yield drafts
        for origin, destination in moves:
            if origin.exists():
                origin.rename(destination)
                done.append((origin, destination))
    except BaseException:
        for origin, destination in reversed(done):
            destination.rename(origin)
        raise
    finally:
        for leftover in (*drafts, *replaced):
            delete(leftover)
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
