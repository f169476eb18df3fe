"""A session over MCP on standard input and output."""

import mcp_types as types
import orjson

from mockiverse.api.mcp_server import Caller, Context, TracedError, tracing_server
from mockiverse.api.mcp_stdio import run_on_stdio
from mockiverse.integrations.vakra.offers import Offer
from mockiverse.integrations.vakra.session import VakraSession
from mockiverse.runs.executor import Executor


async def serve(executor: Executor, offer: Offer, label: str | None) -> None:
    session = VakraSession(executor, offer, label)
    caller = Caller(session.outside, "mcp_stdio", {})

    async def on_list_tools(*_: object) -> types.ListToolsResult:
        reply = await session.list()
        if reply.error:
            raise TracedError(reply, reply.error)
        return types.ListToolsResult.model_validate(orjson.loads(reply.body))

    async def on_call_tool(context: Context, _: object) -> types.CallToolResult:
        request = caller.request(context.params)
        text, is_error = await session.call(request.name or "", request.args)
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)

    server = tracing_server(executor, lambda _: caller, on_list_tools, on_call_tool)
    await run_on_stdio(executor, caller, server)
    await session.close()
