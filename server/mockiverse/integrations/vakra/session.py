"""One connection of VAKRA's runner or evaluator, which may go from universe to universe."""

import asyncio
import json
from dataclasses import replace
from typing import NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.integrations.vakra.chains import is_listed
from mockiverse.integrations.vakra.dialect import SchemaError
from mockiverse.integrations.vakra.offers import NO_RUN, Offer
from mockiverse.runs.address import DialectAddress
from mockiverse.runs.executor import Executor, Reply, Request


class CallOutcome(NamedTuple):
    """The text of a tool's reply, and MCP's error flag for it."""

    text: str
    is_error: bool = False


class VakraSession:
    """One client's session: one run, or in capability 1 a run for each universe."""

    def __init__(self, executor: Executor, offer: Offer, label: str | None = None) -> None:
        self._executor, self._offer, self._label = executor, offer, label
        self._current = offer.new_run(next(iter(offer.starts), None), label)
        self._is_stored = False
        # Handles are numbered in the order of the calls, and the runner may send several at once.
        self._in_turn = asyncio.Lock()

    @property
    def outside(self) -> DialectAddress:
        """The current tools, for a request that belongs to no task."""
        return replace(self._current, run=NO_RUN)

    async def list(self) -> Reply:
        return await self._executor.list(
            Request(self.outside, "mcp_stdio", args={}),
            lambda scope: {"tools": [t.listing() for t in scope.tools.values() if is_listed(t)]},
        )

    async def call(self, name: str, arguments: object) -> CallOutcome:
        async with self._in_turn:
            address = self._address_for(name, arguments)
            is_new = address is not self._current
            if is_new or not self._is_stored:
                await self._executor.store.with_retry(self._executor.store.add_run, address.run)
            self._is_stored |= not is_new
            reply = await self._executor.call(Request(address, "mcp_stdio", name, arguments))
            if is_new and reply.error:
                await self._end(address, "Its universe could not be loaded.")
            elif is_new:
                await self._end(self._current, "The client went on to another universe.")
                self._current, self._is_stored = address, True
        return self._refusal(name, reply.error) if reply.error else CallOutcome(reply.body.decode())

    async def close(self) -> None:
        await self._end(self._current, "The client closed its connection.")

    def _address_for(self, name: str, arguments: object) -> DialectAddress:
        match name, arguments:
            case "get_data", {"tool_universe_id": str(uuid)} if uuid in self._offer.starts:
                if uuid != self._current.run.metadata["uuid"]:
                    return self._offer.new_run(uuid, self._label)
        return self._current

    async def _end(self, address: DialectAddress, reason: str) -> None:
        await self._executor.store.with_retry(self._executor.store.end_run, address.run, reason)

    def _refusal(self, name: str, error: ToolError) -> CallOutcome:
        """An error in VAKRA's wording. Its runner parses only the `error` key of a `get_data`
        reply.
        """
        capability = self._offer.capability
        if isinstance(error, SchemaError):
            return CallOutcome(f"Input validation error: {error}", is_error=True)
        if error.code == "unknown_tool":
            quoted = f"'{name}'" if capability == 4 else name
            text = f"Unknown tool: {name}" if capability == 1 else f"Tool {quoted} not found"
            return CallOutcome(text, is_error=True)
        if capability != 1:
            return CallOutcome(f"Error calling API: {error}")
        if name == "get_data" or error.code == "unknown_column":
            return CallOutcome(json.dumps({"error": str(error)}))
        return CallOutcome(f"Input validation error: {error}")
