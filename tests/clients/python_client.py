"""Lists and calls tools with version 1 of the Python SDK. Usage: TOOL (URL | COMMAND...)."""

import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client


async def main(tool, server, *arguments):
    if arguments:
        transport = stdio_client(
            StdioServerParameters(command=server, args=list(arguments), env=dict(os.environ))
        )
    else:
        transport = streamable_http_client(server)
    async with transport as (read, write, *_), ClientSession(read, write) as session:
        await session.initialize()
        listed = await session.list_tools()
        result = await session.call_tool(tool, {})
        refused = await session.call_tool(tool, {"wrong": 1})
    names = [entry.name for entry in listed.tools]
    print(
        json.dumps({"names": names, "result": result.structuredContent, "refused": refused.isError})
    )


asyncio.run(main(*sys.argv[1:]))
