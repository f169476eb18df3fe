"""Removes a domain that `add` made."""

from mockiverse.core.errors import InputError
from mockiverse.core.home import DOMAIN_NAME, Home
from mockiverse.domains.registry import Registry
from mockiverse.importers.addition import lost_source_advice, was_added
from mockiverse.importers.staging import clear_remains, discard


def remove_domain(home: Home, name: str) -> None:
    """Delete what `add` made. The traces stay."""
    registry = Registry(home)
    if not was_added(home, name):
        if DOMAIN_NAME.fullmatch(name) and home.cache.exists():
            with home.lock(name):
                clear_remains(home, name)
        registry.open(name)
        raise InputError(
            f"{name} was not made by `add`, so its files may be the only copy. "
            f"Delete them from {home.root} yourself.{lost_source_advice(home, name)}"
            if not registry.is_built_in(name)
            else f"{name} is built in. To leave it out, give `serve` the others as --domain."
        )
    with home.lock(name):
        clear_remains(home, name)
        discard(home, name)
