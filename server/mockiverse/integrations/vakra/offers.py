"""The tools that each capability offers, and the runs that hold their traces."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import hint
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import Database
from mockiverse.core.values import JsonObject, show
from mockiverse.integrations.vakra import dialect
from mockiverse.integrations.vakra.chains import VakraChain
from mockiverse.integrations.vakra.index import PREFIX, ImportIndex, database_of
from mockiverse.integrations.vakra.retrievers import OwnIndexes, Searcher, Service, retriever_tool
from mockiverse.integrations.vakra.tables import Tables, bare_domain
from mockiverse.integrations.vakra.terms import lay_out
from mockiverse.runs.address import DialectAddress
from mockiverse.state.data import DomainData
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.dashboard.imported import Route, read_routes
from mockiverse.tools.tool import Call, Tool, object_schema
from mockiverse.traces.records import RunRecord, new_run_id

_MARK = {"dialect": "vakra"}
NO_RUN = RunRecord("standing:vakra", None, standing=True, metadata=_MARK)
"""Holds the listings, and the requests that name no domain."""


class Offer:
    """The tools that one VAKRA capability offers, for some or all of the domains."""

    def __init__(
        self, settings: Settings, capability: int, domains: Sequence[str], url: str | None = None
    ) -> None:
        """With no `domains`, it is for all. `url` is that of VAKRA's retriever service."""
        self._home = home = Home.locate(settings.home)
        self._index = index = ImportIndex.read(home)
        for name in domains:
            if name == "bpo":
                raise InputError("VAKRA's hand-written domain bpo is not served. Leave it out.")
            if name not in index.domains:
                known = hint(name, index.domains, "imported domains")
                raise InputError(f"MCP_DOMAIN names {show(name)}, which was not imported. {known}")
        self.capability, self._url = capability, url
        self._domains = list(dict.fromkeys(domains)) or index.domains
        self._searcher: Searcher = Service(url) if url else OwnIndexes(home, settings.retriever)
        engine = Engine(settings.cache_mb)
        self._tables = cache(lambda domain: Tables(home, domain, engine))
        self._no_tables = Operations(DomainData(bare_domain(home, PREFIX, {})), engine)
        self._getters = cache(self._columns)
        self._dashboard = Lazy(self._dashboard_tools)
        starts = index.starts.items() if capability == 1 else ()
        self.starts = {uuid: start for uuid, start in starts if start.domain in self._domains}
        if capability == 1 and not self.starts:
            raise InputError(f"The mapping has no universe of {', '.join(self._domains)}.")

    def new_run(self, uuid: str | None, label: str | None) -> DialectAddress:
        """`uuid` is that of a universe, in capability 1."""
        tools, domains = self._tools(uuid), [self.starts[uuid].domain] if uuid else self._domains
        run = RunRecord(
            id=new_run_id(),
            domain=PREFIX + domains[0] if len(domains) == 1 else None,
            tools=tuple(tools),
            label=label,
            metadata=_MARK
            | {"capability": self.capability, "uuid": uuid, "retriever_url": self._url},
        )
        return DialectAddress(run, tools, dialect.CHAINS if uuid else dialect.DASHBOARD)

    def _tools(self, uuid: str | None) -> dict[str, Tool]:
        if uuid is None:
            return self._dashboard()
        start = self.starts[uuid]
        universe = Universe.from_record(start.universe)
        chain = VakraChain(
            uuid, universe, Lazy(partial(self._tables(start.domain).operations, universe))
        )
        getters = self._getters(start.domain) if start.toolset == "sel" else []
        return chain.tools(start.toolset, getters, self._no_tables)

    def _columns(self, domain: str) -> list[str]:
        """Those of all its SEL universes, since the runner lists the tools only once."""
        schema, columns = self._tables(domain).untyped(), list[str]()
        for start in self.starts.values():
            if (start.domain, start.toolset) == (domain, "sel"):
                with suppress(ToolError):  # a table is missing, as `get_data` will say
                    columns += Universe.from_record(start.universe).columns(schema)
        return list(dict.fromkeys(columns))

    def _dashboard_tools(self) -> dict[str, Tool]:
        tools = [tool for name in self._domains for _, tool in route_tools(self._home, name)]
        if self.capability == 4:
            descriptions = self._index.retriever_descriptions
            offered = (other for name in self._domains for other in self._index.retrievers_of(name))
            tools += [
                retriever_tool(self._searcher, name, descriptions.get(name))
                for name in filter(self._searcher.has, offered)
            ]
        by_name: dict[str, Tool] = {}
        for tool in tools:
            by_name.setdefault(tool.name, tool)
        return by_name


def route_tools(home: Home, domain: str) -> list[tuple[Route, Tool]]:
    database = Lazy(lambda: Database(database_of(home, domain)))
    return [
        (
            route,
            dialect.WireTool(
                route.name,
                route.description,
                route.params,
                partial(_answer, route, database),
                interruptible=True,
                sql=route.sql,
                schema=object_schema(route.params),
            ),
        )
        for route in read_routes(home.routes(PREFIX + domain))
    ]


def _answer(route: Route, database: Lazy[Database], arguments: JsonObject, call: Call) -> Any:
    with route.select(database(), arguments, call) as (names, found):
        rows = list(found)
    try:
        return lay_out(route.body if rows else route.empty_body, names, rows)
    except IndexError:
        message = "The route reads a row or a column that its query did not give."
        raise ToolError("invalid_argument", message) from None


def rest_address(home: Home, domain: str) -> tuple[DialectAddress, dict[str, str]]:
    """Where a domain's routes are called, and the name of the tool at each path."""
    name, pairs = PREFIX + domain, route_tools(home, domain)
    run = RunRecord(f"standing:{name}:v1", name, standing=True, metadata=_MARK)
    address = DialectAddress(run, {tool.name: tool for _, tool in pairs}, dialect.REST)
    return address, {route.path: route.name for route, _ in pairs}


def address_to_replay(settings: Settings, run: RunRecord) -> DialectAddress | None:
    """None for a run in our own dialect."""
    if run.toolsets or run.domain is None or not _MARK.items() <= run.metadata.items():
        return None
    domain, about = run.domain.removeprefix(PREFIX), run.metadata
    if run.standing:
        return rest_address(Home.locate(settings.home), domain)[0]
    offer = Offer(settings, about["capability"], [domain], about["retriever_url"])
    if about["uuid"] and about["uuid"] not in offer.starts:
        raise InputError(f"The mapping no longer has the universe of {run.id}.")
    address = offer.new_run(about["uuid"], None)
    return DialectAddress(run, address.tools, address.dialect)
