"""Resolves an address to its run and its tools."""

import asyncio
import logging
from dataclasses import dataclass, replace

from cachetools import LRUCache

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.names import hint, listing
from mockiverse.core.values import show, to_json
from mockiverse.runs.address import (
    Address,
    DialectAddress,
    DomainAddress,
    PilotAddress,
    RunAddress,
    parse_toolsets,
)
from mockiverse.runs.dialect import OUR_DIALECT, Dialect
from mockiverse.runs.offered_tools import offered_tools
from mockiverse.runs.pilot import Pilot
from mockiverse.runs.root_tools import root_tools
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.tool import TOOLSETS, Tool, can_write
from mockiverse.traces.records import RunRecord
from mockiverse.traces.store import TraceStore

logger = logging.getLogger(__name__)

ROOT_RUN = RunRecord.standing_for(None)

# Without sticky sessions, every worker may get requests for every open run.
_CACHED_SCOPES = 16_384
_CACHED_TOOL_LISTS = 1_024


@dataclass(frozen=True)
class Scope:
    """The tools at one address, and the run that their calls are traced in."""

    run: RunRecord
    tools: dict[str, Tool]
    catalogue: Catalogue | None = None
    dialect: Dialect = OUR_DIALECT
    is_playground: bool = False
    """Whether it is outside any run, and shares the domain's changes with other such scopes."""

    def refusal_of(self, name: str) -> ToolError:
        """Why there is no such tool here. It suggests only tools that the caller may use."""
        catalogue = self.catalogue
        homes = [s for s in TOOLSETS if name in catalogue.tools([s])] if catalogue else []
        advice = hint(name, self.tools, "tools")
        if not homes:
            return ToolError("unknown_tool", f"There is no tool {show(name)}. {advice}")
        if self.run.standing:
            return ToolError(
                "unknown_tool", f"{name} is in the tool set {listing(homes)}, not here."
            )
        return ToolError("tool_not_allowed", f"This run may not use {name}. {advice}")


class Scopes:
    """Used from the event loop alone. Whatever may read a domain's files is sent to a thread."""

    def __init__(self, catalogues: Catalogues, store: TraceStore, pilot: Pilot | None) -> None:
        self._catalogues = catalogues
        self._store = store
        self._pilot = pilot
        self._root = Scope(ROOT_RUN, root_tools(catalogues))
        self._scopes: LRUCache[Address, Scope] = LRUCache(_CACHED_SCOPES)
        self._by_likeness: LRUCache[object, Scope] = LRUCache(_CACHED_TOOL_LISTS)

    def cached(self, address: Address) -> Scope | None:
        """The scope, if it is ready without reading the store or any file."""
        if isinstance(address, DialectAddress):
            return Scope(address.run, address.tools, dialect=address.dialect)
        if isinstance(address, PilotAddress) and self._pilot:
            return Scope(ROOT_RUN, self._pilot.tools(address))
        if not isinstance(address, DomainAddress | RunAddress):
            return self._root
        scope = self._scopes.get(address)
        is_current = scope and self._catalogues.current(scope.run.domain or "") is scope.catalogue
        return scope if is_current else None

    async def run_at(self, address: Address) -> RunRecord:
        """The run that holds this address's trace, even if its tools then fail to load."""
        if scope := self.cached(address):
            return scope.run
        if isinstance(address, RunAddress):
            return await self._store.with_retry(self._store.get_run, address.run_id)
        if isinstance(address, DomainAddress) and self._catalogues.registry.exists(address.domain):
            return RunRecord.standing_for(address.domain)
        return ROOT_RUN

    async def open(self, address: Address, run: RunRecord) -> Scope:
        scope = self.cached(address)
        if scope is None:
            scope = self._scopes[address] = await self._find(address, run)
        return scope

    async def _find(self, address: Address, run: RunRecord) -> Scope:
        """Runs that are alike share their tools, which saves memory and a trip to a thread."""
        likeness = _likeness(run)
        alike = self._by_likeness.get(likeness)
        if alike and alike.catalogue is self._catalogues.current(run.domain or ""):
            return replace(alike, run=run)
        scope = await asyncio.to_thread(self._load, address, run)
        if likeness:
            self._by_likeness[likeness] = scope
        return scope

    def forget(self, address: Address) -> None:
        """Drop a closed run's scope from the cache, since it is unlikely to be used again."""
        self._scopes.pop(address, None)

    def _load(self, address: Address, run: RunRecord) -> Scope:
        if isinstance(address, DomainAddress):
            catalogue = self._catalogues.get(address.domain)
            toolsets = parse_toolsets(address.toolsets)
            tools = catalogue.tools(toolsets)
            return Scope(run, tools, catalogue, is_playground=can_write(toolsets))
        catalogue = self._catalogues.get(run.domain or "")
        if run.fingerprint and run.fingerprint != (found := catalogue.content().fingerprint):
            logger.error(
                "A run began on %s with the fingerprint %s, and here that has %s.",
                *(run.domain, run.fingerprint, found),
            )
            raise ToolError(
                "stale_run",
                f"This server's rows or documents of {run.domain} are not those that the run began "
                "on. Its operator must give every replica the same data.",
            )
        definition = run.assignment and run.assignment.definition
        if run.fingerprint and definition and definition != catalogue.definition():
            raise ToolError(
                "stale_run",
                f"This server's domain file of {run.domain} is not the one that the run began "
                "under. Start a new run.",
            )
        offered = offered_tools(self._catalogues, catalogue, run.toolsets, run.assignment)
        if gone := [name for name in run.tools if name not in offered]:
            raise InputError(f"{run.domain} no longer has {gone[0]}, which the run {run.id} lists.")
        return Scope(run, {name: offered[name] for name in run.tools}, catalogue)


def _likeness(run: RunRecord) -> object:
    """The cache key for a run's tools, or None if they cannot be shared with other runs."""
    task = run.assignment
    if run.standing or (task and (task.retrievers or task.notices)):
        return None
    of_task = task and (task.definition, task.facts is None, to_json(task.universe))
    return run.domain, run.toolsets, run.tools, run.fingerprint, of_task
