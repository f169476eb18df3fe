"""What the user asked `add` to do, and the checks that come before any work."""

from dataclasses import dataclass, field
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.home import DOMAIN_NAME, DOMAIN_NAME_RULE, Home
from mockiverse.core.names import slug
from mockiverse.core.values import show
from mockiverse.domains.file import DomainFile
from mockiverse.domains.recipe.build import was_built
from mockiverse.domains.registry import Registry
from mockiverse.domains.spec import Reading
from mockiverse.importers.staging import parts_of


@dataclass(frozen=True)
class Addition:
    """The arguments of `mockiverse add`."""

    source: str
    """A path or a URL."""
    documents: Path | None = None
    queries: Path | None = None
    reading: Reading = field(default_factory=Reading)
    schema_only: bool = False
    force: bool = False
    refresh: bool = False


def was_added(home: Home, name: str) -> bool:
    path = home.domain_file(name)
    is_there = DOMAIN_NAME.fullmatch(name) and path.is_file()
    return bool(is_there and DomainFile.read(path).spec.source)


def lost_source_advice(home: Home, name: str) -> str:
    """`source` marks a domain as added, and a user who rewrites the file may drop it."""
    file = home.domain_file(name)
    return f" If `add` did make it, put `source` back in {file}." if file.is_file() else ""


def check_name(name: str) -> None:
    if not DOMAIN_NAME.fullmatch(name):
        tidy = slug(name)
        example = (tidy if tidy[0].isalpha() else f"db_{tidy}")[:40]
        raise InputError(f"{show(name)} cannot name a domain. Use {DOMAIN_NAME_RULE}: {example}.")


def check_place(home: Home, name: str, addition: Addition) -> None:
    is_added = was_added(home, name)
    taken = [part for part in parts_of(home, name) if part.exists()]
    if Registry(home).is_built_in(name) and not is_added:
        if home.domain_file(name).exists():
            raise InputError(
                f"{name} is a built-in domain, and {home.domain_file(name)} is in the way. "
                "Choose another name, or another --home."
            )
        if not addition.force:
            raise InputError(
                f"{name} is a built-in domain. Choose another name, or pass --force to take its "
                "place in this home."
            )
        database = home.database(name)
        if database.exists() and was_built(database):
            taken.remove(database.parent)
    if taken and not is_added:
        raise InputError(
            f"{taken[0]} is in the way. Choose another name, or move it."
            f"{lost_source_advice(home, name)}"
        )
    if not addition.refresh:
        if taken and not addition.force:
            raise InputError(
                f"There is a domain {name} already. Pass --force to replace it, or --refresh to "
                "take new data and keep its domain file."
            )
    elif not is_added:
        raise InputError(f"There is no added domain {name} to refresh. Leave out --refresh.")
    elif addition.schema_only or DomainFile.read(home.domain_file(name)).spec.has_recipe:
        raise InputError("A domain made from a schema has no data to refresh. Use --force.")
    elif addition.force:
        raise InputError("--refresh keeps the domain file, and --force replaces it. Give only one.")
    elif addition.reading != Reading():
        raise InputError(
            "--refresh reads the source as before, and takes no --table, --exclude, --sample or "
            f"other such option. To change those, edit `reading` in {home.domain_file(name)}."
        )
