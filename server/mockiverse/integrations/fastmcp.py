"""A scope or a run as a FastMCP server, whose provider sends each request to the executor."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

import mcp_types as types
from fastmcp import FastMCP
from fastmcp.exceptions import NotFoundError
from fastmcp.server.dependencies import fastmcp_request_ctx
from fastmcp.server.providers import Provider
from fastmcp.tools import Tool, ToolResult
from fastmcp.utilities.components import FastMCPComponent
from fastmcp.utilities.versions import VersionSpec
from pydantic import PrivateAttr

from mockiverse import __version__
from mockiverse.api.mcp_server import Caller, annotated, traced_call, traced_listing
from mockiverse.core.errors import InputError
from mockiverse.core.values import JsonObject
from mockiverse.runs.address import Address, DomainAddress, RootAddress, RunAddress, parse_toolsets
from mockiverse.runs.executor import Request
from mockiverse.sdk.async_world import AsyncMockiverse, AsyncRun
from mockiverse.sdk.episode import Episode, RunView
from mockiverse.sdk.runtime import Runtime
from mockiverse.sdk.world import Mockiverse, Run

_Source = Mockiverse | AsyncMockiverse | Run | AsyncRun

_DEFAULT_TOOLSETS = ("dashboard", "documents")
_is_looking_up = ContextVar("is_looking_up", default=False)


def fastmcp_server(
    source: _Source,
    *,
    domain: str | None = None,
    toolsets: Sequence[str] | None = None,
    run_id: str | None = None,
) -> FastMCP:
    """A FastMCP server for a run, for a domain's tool sets, or for every domain of a home.

    An unknown domain, tool set or run raises `MockiverseError`. The server works until its
    `Mockiverse` is closed. For a `Run`, a call of `submit_answer` moves `run.question` on. If the
    server is mounted, the trace has the tools' names without the namespace.
    """
    chosen = [isinstance(source, RunView), domain is not None, run_id is not None]
    if not isinstance(source, _Source) or sum(chosen) > 1 or (toolsets and not domain):
        raise InputError(
            "Give a Run alone, or a Mockiverse with either domain (and toolsets) or run_id."
        )
    if isinstance(source, RunView):
        episode = source.episode
        return _Server(_ScopeProvider(episode.runtime, RunAddress(source.id), episode))
    address: Address = RootAddress() if run_id is None else RunAddress(run_id)
    if domain is not None:
        names = parse_toolsets(_DEFAULT_TOOLSETS if toolsets is None else toolsets)
        address = DomainAddress(domain, "+".join(names))
    return _Server(_ScopeProvider(source.runtime, address))


class _ScopeProvider(Provider):
    """The tools of one scope."""

    def __init__(self, runtime: Runtime, address: Address, episode: Episode | None = None) -> None:
        super().__init__()
        self._runtime, self._episode = runtime, episode
        self._caller = Caller(address, "fastmcp", {})
        # FastMCP looks a tool up before each call. Those of the last listing are kept for that, so
        # that a look-up is not traced, and a scope that stops loading still traces its refusals.
        scope = runtime.wait(runtime.executor.scope_at(address))
        self._keep([annotated(t.listing(), t.effect) for t in scope.tools.values()])

    async def call(self, name: str, arguments: JsonObject | None) -> ToolResult:
        request = self._request(name, arguments)

        async def work() -> types.CallToolResult:
            result = await traced_call(self._runtime.executor, request)
            if self._episode:
                self._episode.follow(name, request.args, result.structured_content or {})
            return result

        return ToolResult.from_mcp_result(await self._runtime.wait_async(work()))

    async def get_tasks(self) -> Sequence[FastMCPComponent]:
        """None runs in the background. The default would trace a listing at each start-up."""
        return []

    async def _list_tools(self) -> Sequence[Tool]:
        if not _is_looking_up.get():
            listing = traced_listing(self._runtime.executor, self._request(None, None))
            self._keep(await self._runtime.wait_async(listing))
        return list(self.tools.values())

    async def _get_tool(self, name: str, version: VersionSpec | None = None) -> Tool | None:
        return self.tools.get(name)

    def _keep(self, listed: list[types.Tool]) -> None:
        self.tools = {tool.name: _ScopeTool.of(tool, self) for tool in listed}

    def _request(self, name: str | None, arguments: JsonObject | None) -> Request:
        context = fastmcp_request_ctx.get()
        meta = context.meta if context else None
        return self._caller.request({"name": name, "arguments": arguments, "_meta": meta})


class _ScopeTool(Tool):
    """The executor checks the arguments, so they are passed on as they came."""

    _provider: _ScopeProvider = PrivateAttr()

    @classmethod
    def of(cls, listed: types.Tool, provider: _ScopeProvider) -> Tool:
        tool = cls(
            name=listed.name,
            description=listed.description,
            parameters=listed.input_schema,
            annotations=listed.annotations,
        )
        tool._provider = provider
        return tool

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        return await self._provider.call(self.name, arguments)


class _Server(FastMCP):
    """Also traces calls of tools that the scope lacks, which FastMCP would refuse by itself."""

    def __init__(self, provider: _ScopeProvider) -> None:
        super().__init__("mockiverse", version=__version__, providers=[provider])
        self._scope = provider
        # By default, a listing that fails is logged, and the client is told that there is no tool.
        self.provider_error_strategy = "raise"

    async def get_tool(self, name: str, version: VersionSpec | None = None) -> Tool | None:
        """FastMCP lists all tools when it finds none by name. No client asked for that listing."""
        token = _is_looking_up.set(True)
        try:
            return await super().get_tool(name, version)
        finally:
            _is_looking_up.reset(token)

    async def call_tool(
        self, name: str, arguments: dict[str, Any] | None = None, **options: Any
    ) -> ToolResult:
        try:
            return await super().call_tool(name, arguments, **options)
        except NotFoundError:
            # FastMCP calls this twice, around its middleware and within it. A refusal of the
            # middleware's must stand, as must that of a tool which the user has disabled.
            if options.get("run_middleware", True) or name in self._scope.tools:
                raise
            return await self._scope.call(name, arguments)
