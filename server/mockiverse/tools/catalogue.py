"""All the tools of a domain, by tool set, and the catalogues of all the domains in a home."""

import math
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject
from mockiverse.documents.fingerprint import summarise_content
from mockiverse.documents.handbook import LibraryWithHandbook, has_handbook
from mockiverse.documents.library import Library
from mockiverse.domains.domain import Domain
from mockiverse.domains.registry import Registry
from mockiverse.state.data import DomainData
from mockiverse.tools.actions.columns import CLEAR
from mockiverse.tools.actions.declared import Action, declared_actions
from mockiverse.tools.actions.generated import generated_write_tools
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.toolsets import ChainTools
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.dashboard.generated import generated_tools
from mockiverse.tools.dashboard.imported import imported_tools
from mockiverse.tools.dashboard.written import written_tools
from mockiverse.tools.retriever import retriever_name, retriever_tool
from mockiverse.tools.tool import READ_TOOLSETS, TOOLSETS, Tool, Toolset

_SECONDS_BETWEEN_CHECKS = 1.0


class ToolOutline(NamedTuple):
    """As much of a tool as is known without the domain's rows."""

    toolset: Toolset
    name: str
    description: str


class Catalogue:
    """The tools of one domain, each set made when it is first needed."""

    def __init__(self, domain: Domain, engine: Engine, settings: Settings) -> None:
        self.domain = domain
        self.data = DomainData(domain)
        self.library = Library(domain, settings.retriever)
        self.content = Lazy(lambda: summarise_content(domain, self.library))
        self.definition = Lazy(self._digest_definition)
        """Changes with any edit of the domain's meaning or tools, and is the same on replicas."""
        self._chains = Lazy(lambda: ChainTools(Operations(self.data, engine)))
        is_imported = domain.is_vakras
        self._written = {} if is_imported else domain.file.spec.tools
        self._unwritten = Lazy(partial(imported_tools, domain) if is_imported else self._generated)
        self._dashboard = Lazy(self._make_dashboard)
        self._documents = Lazy(self._make_retriever)
        with_handbook = Lazy(lambda: LibraryWithHandbook(domain, settings.retriever))
        self._handbook_retriever = Lazy(lambda: retriever_tool(domain, with_handbook()))
        self.actions = Lazy(self._compile_actions)
        """Those that the domain file declares, by name."""
        self._write_tools = Lazy(self._make_write_tools)
        self.user_details = Lazy(self._list_user_details)

    def tools(
        self, toolsets: Iterable[Toolset] = TOOLSETS, universe: Universe | None = None
    ) -> dict[str, Tool]:
        """The tools of these sets by name, in one order however the sets are given."""
        wanted = set(toolsets)
        found = {
            t.name: t for name in TOOLSETS if name in wanted for t in self._set(name, universe)
        }
        if wanted >= {"documents", "actions"} and has_handbook(self.domain.file.spec):
            found[retriever_name(self.domain)] = self._handbook_retriever()
        return found

    def outline(self) -> list[ToolOutline]:
        """All but the generated write tools. SQL is not checked, so no database is built."""
        others: list[Toolset] = [name for name in READ_TOOLSETS if name != "dashboard"]
        written, actions = self._written, self.domain.file.spec.actions
        if written and self.domain.spec() is not self.domain.written_spec():
            # Those that read a secret are left out.
            written = {n: spec for n, spec in written.items() if n in self.tools(["dashboard"])}
        return [
            *(ToolOutline("dashboard", name, spec.description) for name, spec in written.items()),
            *(ToolOutline("dashboard", tool.name, tool.description) for tool in self._unwritten()),
            *(ToolOutline(s, tool.name, tool.description) for s in others for tool in self._set(s)),
            *(ToolOutline("actions", name, spec.description) for name, spec in actions.items()),
        ]

    def heading(self) -> JsonObject:
        return {"name": self.domain.name, "title": self.domain.title, "topic": self.domain.topic}

    def summary(self, documents: int | None = None) -> JsonObject:
        """Given the number of `documents`, this does not read every row for the fingerprint."""
        domain = self.domain
        return self.heading() | {
            "tables": len(domain.schema().tables),
            "rows": domain.count_rows(),
            "documents": self.content().documents if documents is None else documents,
            "tools": {toolset: len(self._set(toolset)) for toolset in TOOLSETS},
        }

    def _set(self, toolset: Toolset, universe: Universe | None = None) -> list[Tool]:
        match toolset:
            case "slot":
                return self._chains().slot(universe)
            case "sel":
                return self._chains().sel(universe)
            case "dashboard":
                return self._dashboard()
            case "documents":
                return self._documents()
            case "actions":
                return self._write_tools()

    def _digest_definition(self) -> str:
        routes = self.domain.home.routes(self.domain.name)
        imported = routes.read_bytes() if routes.exists() else b""
        return digest(self.domain.meaning_digest().encode() + imported, 16)

    def _reserved(self) -> set[str]:
        return {*self.tools(["slot", "sel"]), retriever_name(self.domain), "submit_answer"}

    def _generated(self) -> list[Tool]:
        # A tool written by hand replaces the generated one of its name, and moves no other.
        generated = generated_tools(self.domain, self._reserved())
        return [tool for tool in generated if tool.name not in self._written]

    def _make_dashboard(self) -> list[Tool]:
        written = written_tools(self.domain, self._reserved()) if self._written else []
        return written + self._unwritten()

    def _taken_names(self) -> set[str]:
        return {
            *self.tools(READ_TOOLSETS),
            retriever_name(self.domain),
            "submit_answer",
            "ask_user",
        }

    def _compile_actions(self) -> dict[str, Action]:
        return {action.name: action for action in declared_actions(self.data, self._taken_names())}

    def _make_write_tools(self) -> list[Tool]:
        actions = self.actions()
        governed = {table for action in actions.values() for table, _ in action.writes}
        generated = generated_write_tools(self.data, governed, {*self._taken_names(), *actions})
        return [*(action.tool(self.data) for action in actions.values()), *generated]

    def _list_user_details(self) -> list[str]:
        names = {param.name for tool in self._write_tools() for param in tool.params}
        return sorted((names - {CLEAR}).union(self.domain.file.spec.user_details))

    def _make_retriever(self) -> list[Tool]:
        return [retriever_tool(self.domain, self.library)] if self.library.exists else []


@dataclass
class _Entry:
    catalogue: Catalogue
    stamp: object
    checked: float


class Catalogues:
    """Opens each domain once, and again when its files change."""

    def __init__(self, settings: Settings) -> None:
        self.home = Home.locate(settings.home)
        self.registry = Registry(self.home, settings.domains)
        self.settings = settings
        self.engine = Engine(settings.cache_mb)
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def current(self, name: str) -> Catalogue | None:
        """The open catalogue, if it is known to be right. This reads no file and no folder."""
        catalogue = self._unless_replaced(name)
        return None if catalogue is None or catalogue.library.folder.is_check_due else catalogue

    def _unless_replaced(self, name: str) -> Catalogue | None:
        entry, now = self._entries.get(name), time.monotonic()
        if entry is None:
            return None
        if now - entry.checked > _SECONDS_BETWEEN_CHECKS:
            if self.registry.stamp(name) != entry.stamp:
                return None
            entry.checked = now
        return entry.catalogue

    def latest(self, name: str) -> Catalogue:
        """As `get`, but it notices even an edit of a moment ago."""
        if entry := self._entries.get(name):
            entry.checked = -math.inf
        return self.get(name)

    def is_latest(self, catalogue: Catalogue) -> bool:
        """Whether `latest` is known to give this one. It reads no file and no folder."""
        name = catalogue.domain.name
        if entry := self._entries.get(name):
            entry.checked = -math.inf
        return self.current(name) is catalogue

    def get(self, name: str) -> Catalogue:
        entry = self._entries.get(name)
        # Outside the lock, since it lists every document.
        if entry and entry.catalogue.library.folder.has_changed():
            self._entries.pop(name, None)
        with self._lock:
            catalogue = self._unless_replaced(name)
            if catalogue is None:
                self._entries.pop(name, None)
                stamp = self.registry.stamp(name)
                catalogue = Catalogue(self.registry.open(name), self.engine, self.settings)
                self._entries[name] = _Entry(catalogue, stamp, time.monotonic())
            return catalogue
