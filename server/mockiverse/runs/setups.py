"""Caches what a run on a task is given, since training starts each task many times."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from mockiverse.core.values import JsonObject, to_json
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.traces.records import Assignment

_TASKS = 1_024
_DECIDING_OPTIONS = ("task", "domain", "toolsets", "allow", "max_tools", "enforce_policy")


class Setup(NamedTuple):
    """The part of a run that follows from its domain and its task."""

    catalogue: Catalogue
    toolsets: tuple[str, ...]
    tools: tuple[str, ...]
    assignment: Assignment | None
    fingerprint: str | None


class _Cache(NamedTuple):
    suites: Suites
    setups: LRUCache[bytes, tuple[object, Setup]]


_caches = WeakKeyDictionary[Catalogues, _Cache]()


async def cached_setup(
    catalogues: Catalogues, request: JsonObject, make: Callable[[], Awaitable[Setup]]
) -> Setup:
    """For the event loop. An entry holds until the files of its task or its domain change."""
    if request["task"] is None:
        return await make()
    if catalogues not in _caches:
        _caches[catalogues] = _Cache(Suites(catalogues.home), LRUCache(_TASKS))
    suites, setups = _caches[catalogues]
    key = to_json([request[name] for name in _DECIDING_OPTIONS])
    stamps = suites.stamps_for(request["task"])  # before reading, so that no edit is missed
    known_stamps, setup = setups.get(key, (None, None))
    if setup and known_stamps == stamps and catalogues.is_latest(setup.catalogue):
        return setup
    setup = await make()
    # Cache it only if it depends on no other domain's documents and no other task file.
    has_own_documents = setup.assignment and not setup.assignment.retrievers
    if has_own_documents and suites.is_in(stamps, request["task"]):
        setups[key] = stamps, setup
    return setup
