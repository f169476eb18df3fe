"""A scripted agent: it starts a run, chains SEL tools over MCP, and gives its answer.

Usage: python find_a_team.py [SERVER_URL]
"""

import asyncio
import json
import sys
import urllib.request

from mcp import Client

RATINGS = {"build_up_play_speed": 20, "build_up_play_dribbling": 68, "build_up_play_passing": 61}


def post(url: str, body: dict) -> dict:
    with urllib.request.urlopen(url, json.dumps(body).encode()) as response:
        return json.load(response)


async def find_team(mcp_url: str) -> str:
    async with Client(mcp_url) as client:

        async def call(tool: str, **arguments: object) -> dict:
            return (await client.call_tool(tool, arguments)).structured_content

        table = await call("get_data", tool_universe_id="teams")
        for column, rating in RATINGS.items():
            table = await call(
                "select_data_equal_to", data_label=table["handle"], key_name=column, value=rating
            )
        (name,) = (await call("get_team_names", data_label=table["handle"]))["values"]
        return name


server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
run = post(f"{server}/runs", {"domain": "football_league", "toolsets": ["sel"]})
team = asyncio.run(find_team(run["mcp_url"]))
post(f"{run['url']}/answer", {"answer": team})
print(f"{team}, found in {run['id']}")
