"""All the tools of a domain, by tool set."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject
from mockiverse.documents.fingerprint import summarise_content
from mockiverse.documents.handbook import LibraryWithHandbook, has_handbook
from mockiverse.documents.library import Library
from mockiverse.domains.domain import Domain
from mockiverse.state.data import DomainData
from mockiverse.tools.actions.columns import CLEAR
from mockiverse.tools.actions.declared import Action, declared_actions
from mockiverse.tools.actions.generated import generated_write_tools
from mockiverse.tools.api.operations import Operation, declared_operations
from mockiverse.tools.api.routes import Route, Router
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.toolsets import ChainTools
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.dashboard.generated import generated_tools
from mockiverse.tools.dashboard.imported import imported_tools
from mockiverse.tools.dashboard.written import written_tools
from mockiverse.tools.reserved import reserved_names
from mockiverse.tools.retriever import retriever_name, retriever_tool
from mockiverse.tools.tool import READ_TOOLSETS, TOOLSETS, WRITE_TOOLSETS, Tool, Toolset, can_write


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
        written = {} if is_imported else domain.file.spec.tools
        self._written = {name: spec for name, spec in written.items() if not spec.is_operation}
        self._has_generated = domain.file.spec.generated_tools
        self._unwritten = Lazy(partial(imported_tools, domain) if is_imported else self._generated)
        self._dashboard = Lazy(self._make_dashboard)
        self._documents = Lazy(self._make_retriever)
        with_handbook = Lazy(lambda: LibraryWithHandbook(domain, settings.retriever))
        self._handbook_retriever = Lazy(lambda: retriever_tool(domain, with_handbook()))
        self.actions = Lazy(self._compile_actions)
        """Those that the domain file declares, by name."""
        self._write_tools = Lazy(self._make_write_tools)
        self.operations = Lazy(self._compile_operations)
        """The tool set `api`, by name."""
        self.router = Lazy(self._make_router)
        self.user_details = Lazy(self._list_user_details)

    def tools(
        self, toolsets: Iterable[Toolset] = TOOLSETS, universe: Universe | None = None
    ) -> dict[str, Tool]:
        """The tools of these sets by name, in one order however the sets are given."""
        wanted = set(toolsets)
        found = {
            t.name: t for name in TOOLSETS if name in wanted for t in self._set(name, universe)
        }
        if "documents" in wanted and can_write(wanted) and has_handbook(self.domain.file.spec):
            found[retriever_name(self.domain)] = self._handbook_retriever()
        return found

    def outline(self) -> list[ToolOutline]:
        """All but the generated write tools. SQL is not checked, so no database is built."""
        others: list[Toolset] = [name for name in READ_TOOLSETS if name != "dashboard"]
        written, actions = self._written, self.domain.file.spec.actions
        if written and self.domain.spec() is not self.domain.written_spec():
            # Those that read a secret are left out.
            written = {n: spec for n, spec in written.items() if n in self.tools(["dashboard"])}
        operations = {n: s for n, s in self.domain.file.spec.tools.items() if s.is_operation}
        return [
            *(ToolOutline("dashboard", name, spec.description) for name, spec in written.items()),
            *(ToolOutline("dashboard", tool.name, tool.description) for tool in self._unwritten()),
            *(ToolOutline(s, tool.name, tool.description) for s in others for tool in self._set(s)),
            *(ToolOutline("api", name, spec.description) for name, spec in operations.items()),
            *(
                ToolOutline("api" if spec.is_operation else "actions", name, spec.description)
                for name, spec in actions.items()
            ),
        ]

    def heading(self) -> JsonObject:
        return {"name": self.domain.name, "title": self.domain.title, "topic": self.domain.topic}

    def summary(self, documents: int | None = None) -> JsonObject:
        """Given the number of `documents`, this does not read every row for the fingerprint."""
        domain, counts = self.domain, {toolset: len(self._set(toolset)) for toolset in TOOLSETS}
        if documents is None:
            documents = self.content().documents if self.library.exists else 0
        return self.heading() | {
            "tables": len(domain.schema().tables),
            "rows": domain.count_rows(),
            "documents": documents,
            "tools": {name: count for name, count in counts.items() if count or name != "api"},
        }

    def _set(self, toolset: Toolset, universe: Universe | None = None) -> list[Tool]:
        match toolset:
            case "slot" | "sel" if not self._has_generated:
                return []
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
            case "api":
                return [operation.tool for operation in self.operations().values()]

    def _digest_definition(self) -> str:
        routes = self.domain.home.routes(self.domain.name)
        imported = routes.read_bytes() if routes.exists() else b""
        return digest(self.domain.meaning_digest().encode() + imported, 16)

    def reserved(self) -> set[str]:
        """The names that no dashboard tool may have."""
        return {*self.tools(["slot", "sel"]), retriever_name(self.domain), "submit_answer"}

    def _generated(self) -> list[Tool]:
        # A tool written by hand replaces the generated one of its name, and moves no other.
        generated = generated_tools(self.domain, self.reserved()) if self._has_generated else []
        return [tool for tool in generated if tool.name not in self.domain.file.spec.tools]

    def _make_dashboard(self) -> list[Tool]:
        specs = self._written
        written = written_tools(self.domain, specs, self.reserved()) if specs else []
        return written + self._unwritten()

    def _taken_names(self) -> set[str]:
        return {*self.tools(READ_TOOLSETS), *reserved_names(self.domain.name)}

    def _compile_actions(self) -> dict[str, Action]:
        return {action.name: action for action in declared_actions(self.data, self._taken_names())}

    def _make_write_tools(self) -> list[Tool]:
        actions, operations = self.actions(), self.operations()
        declared = [action.tool(self.data) for action in actions.values()]
        if not self._has_generated:
            return declared
        governed = {table for action in actions.values() for table, _ in action.writes}
        governed |= {table for operation in operations.values() for table, _ in operation.writes}
        taken = {*self._taken_names(), *actions, *operations}
        return [*declared, *generated_write_tools(self.data, governed, taken)]

    def _compile_operations(self) -> dict[str, Operation]:
        return declared_operations(self.data, lambda: {*self._taken_names(), *self.actions()})

    def _make_router(self) -> Router[tuple[Operation, Route]]:
        return Router((o.route, (o, o.route)) for o in self.operations().values() if o.route)

    def _list_user_details(self) -> list[str]:
        writers = [tool for tool in self.tools(WRITE_TOOLSETS).values() if tool.changes_rows]
        names = {param.name for tool in writers for param in tool.params}
        return sorted((names - {CLEAR}).union(self.domain.file.spec.user_details))

    def _make_retriever(self) -> list[Tool]:
        return [retriever_tool(self.domain, self.library)] if self.library.exists else []
