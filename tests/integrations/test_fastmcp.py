"""FastMCP's own client and command, against the provider. The store is read with plain SQL."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import fastmcp
import pytest
from fastmcp import Client, FastMCP
from fastmcp.client.transports import StdioTransport
from mcp.shared.exceptions import MCPError

from mockiverse import Mockiverse, MockiverseError, fastmcp_server
from tests.support.needs import ROOT
from tests.support.processes import environment, plain_sql, serving, store_sql, stored_records

OFFLINE = {"FASTMCP_CHECK_FOR_UPDATES": "off", "FASTMCP_TELEMETRY_MODE": "off"}
DASHBOARD = {"domain": "crm", "toolsets": ["dashboard"]}


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr(fastmcp.settings, "check_for_updates", "off")
    monkeypatch.setattr(fastmcp.settings, "telemetry_mode", "off")


def session(server, work):
    async def main():
        async with Client(server) as client:
            return await work(client)

    return asyncio.run(main())


async def outcome(client, name, arguments=None, **options):
    """What came over the wire: a result, or a JSON-RPC error."""
    try:
        result = await client.call_tool_mcp(name, arguments or {}, **options)
    except MCPError as error:
        return {"code": error.code, "message": error.message, "data": error.data}
    text = [part.text for part in result.content]
    return {"is_error": result.is_error, "text": text, "data": result.structured_content}


def calls_in(home, run_id):
    records = stored_records(home, run_id)
    return [(r["tool_name"], r["error_code"]) for r in records if r["kind"] != "list"]


def tickets(home):
    ((count,),) = plain_sql(home / "databases/crm/crm.sqlite", "SELECT count(*) FROM tickets")
    return [{"ticket_count": count}]


@pytest.mark.quick
def test_in_memory_it_replies_and_traces_as_our_own_server_does(world, task_home):
    allowed = ["count_tickets", "list_deals_by_stage"]
    calls = [
        ("count_tickets", {}),
        ("list_deals_by_stage", {"stage": "Won"}),
        ("list_deals_by_stage", {"stage": 5, "extra": None}),
        ("count_deals", {}),
        ("count_tikets", {}),
    ]

    async def work(client):
        fields = {"name", "description", "input_schema", "output_schema", "annotations"}
        tools = [tool.model_dump(include=fields) for tool in await client.list_tools()]
        return tools, [await outcome(client, *call) for call in calls]

    ours, theirs = (world.start(**DASHBOARD, allow=allowed) for _ in range(2))
    with serving(task_home) as http:
        expected = session(f"{http.base_url}/runs/{ours.id}/mcp", work)
    tools, replies = session(fastmcp_server(theirs), work)
    assert (tools, replies) == expected
    assert [tool["annotations"]["read_only_hint"] for tool in tools] == [True, True]
    assert replies[0]["data"]["rows"] == tickets(task_home)
    assert [code for _, code in calls_in(task_home, theirs.id)] == [
        *(None, None, "unknown_argument", "tool_not_allowed", "unknown_tool")
    ]
    assert stored_records(task_home, theirs.id) == [
        record | {"transport": "fastmcp"} for record in stored_records(task_home, ours.id)
    ]


@pytest.mark.quick
def test_a_task_is_solved_and_scored_through_it(world, tasks):
    task = next(t for t in tasks if t["kind"] == "selection" and len(t["turns"]) == 1)
    (turn,), run = task["turns"], world.start(task["id"])

    async def solve(client):
        for call in turn["gold"]:
            await client.call_tool(call["tool"], call["arguments"])
        await client.call_tool("submit_answer", {"answer": json.dumps(turn["answer"])})
        return {tool.name: tool.annotations.read_only_hint for tool in await client.list_tools()}

    read_only = session(fastmcp_server(run), solve)
    assert [name for name in read_only if not read_only[name]] == ["submit_answer"]
    assert (run.question, len(run.history), run.score().passed) == (None, 1, True)


def test_mounted_it_serves_beside_the_hosts_tools_and_traces_only_its_own(world, task_home):
    run, host = world.start(**DASHBOARD, allow=["count_tickets"]), FastMCP("host")
    host.tool(lambda: "mine", name="count_tickets")
    host.mount(fastmcp_server(world, run_id=run.id), namespace="crm")
    parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

    async def work(client):
        assert stored_records(task_home, run.id) == []
        names = [tool.name for tool in await client.list_tools()]
        assert names == ["count_tickets", "crm_count_tickets"]
        assert (await outcome(client, "count_tickets"))["text"] == ["mine"]
        counted = await outcome(client, "crm_count_tickets", meta={"traceparent": parent})
        assert counted["data"]["rows"] == tickets(task_home)
        refused = await outcome(client, "crm_count_tickets", {"x": 1})
        assert refused["is_error"]
        assert json.loads(refused["text"][0])["error"]["code"] == "unknown_argument"

    session(host, work)
    select = "SELECT kind, tool_name, traceparent FROM trace WHERE run_id = ? ORDER BY id"
    assert store_sql(task_home, select, run.id) == [
        ("list", None, None),
        ("call", "count_tickets", parent),
        ("call", "count_tickets", None),
    ]


def test_fastmcp_run_starts_the_file_in_the_docs(prepared_home, tmp_path):
    home = shutil.copytree(prepared_home, tmp_path / "home")
    page = (ROOT / "docs/fastmcp.md").read_text("utf-8")
    (tmp_path / "server.py").write_text(re.search(r"# server\.py.*?(?=```)", page, re.DOTALL)[0])
    transport = StdioTransport(
        str(Path(sys.executable).with_name("fastmcp")),
        ["run", str(tmp_path / "server.py")],
        env=environment(MOCKIVERSE_HOME=home, **OFFLINE),
        keep_alive=False,
        log_file=tmp_path / "log",
    )

    async def work(client):
        greeting = await client.call_tool("greet", {"name": "Ada"})
        return greeting.data, (await outcome(client, "crm_count_tickets"))["data"]["rows"]

    assert session(transport, work) == ("Hello, Ada.", tickets(home))
    select = "SELECT transport, tool_name FROM trace WHERE kind = 'call'"
    assert store_sql(home, select) == [("fastmcp", "count_tickets")]


def test_a_home_alone_serves_every_domain_and_a_domain_its_tool_sets(world, task_home):
    async def names(client):
        return {tool.name for tool in await client.list_tools()}

    usual = session(fastmcp_server(world, domain="crm"), names)
    assert {"count_tickets", "query_crm"} <= usual
    assert "get_data" not in usual
    assert session(fastmcp_server(world, domain="crm", toolsets="documents"), names) == {
        "query_crm"
    }
    forwarded = {"domain": "crm", "name": "count_tickets"}
    reply = session(fastmcp_server(world), lambda client: outcome(client, "call_tool", forwarded))
    assert reply["data"]["rows"] == tickets(task_home)


def test_a_tool_that_the_user_disabled_is_not_run(world, task_home):
    run = world.start(**DASHBOARD, allow=["count_tickets"])
    server = fastmcp_server(run)
    server.disable(names={"count_tickets"})
    assert session(server, lambda client: outcome(client, "count_tickets"))["is_error"]
    assert stored_records(task_home, run.id) == []


def test_a_call_that_the_client_gives_up_on_is_traced(world, task_home):
    faults = {"delay": 1, "seconds": 0.3}
    run = world.start(**DASHBOARD, allow=["count_tickets"], faults=faults)

    async def work(client):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(server.call_tool("count_tickets"), 0.1)
        async with asyncio.timeout(30):
            while not calls_in(task_home, run.id):
                await asyncio.sleep(0.02)

    session(server := fastmcp_server(run), work)
    assert calls_in(task_home, run.id) == [("count_tickets", None)]


def test_a_scope_that_stops_loading_gives_errors_and_not_an_empty_list(
    prepared_home, tmp_path, monkeypatch
):
    monkeypatch.setattr("mockiverse.tools.catalogues._SECONDS_BETWEEN_CHECKS", -1)
    home = shutil.copytree(prepared_home, tmp_path / "home")

    async def work(client):
        name = (await client.list_tools())[0].name
        (home / "domains/awkward.yaml").write_text("version: 99")
        with pytest.raises(MCPError, match="cannot be loaded"):
            await client.list_tools()
        assert "domain_unavailable" in (await outcome(client, name))["text"][0]

    with Mockiverse(home) as world:
        session(fastmcp_server(world, domain="awkward"), work)
    assert store_sql(home, "SELECT kind, error_code FROM trace ORDER BY id") == [
        ("list", None),
        ("list", "domain_unavailable"),
        ("call", "domain_unavailable"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"domain": "crn"}, "crm"),
        ({"domain": "crm", "toolsets": ["sql"]}, "no tool set"),
        ({"run_id": "gone"}, "no run"),
        ({"toolsets": ["slot"]}, "either domain"),
        ({"domain": "crm", "run_id": "r"}, "either domain"),
    ],
)
def test_a_scope_that_does_not_exist_is_refused_at_once(world, options, message):
    with pytest.raises(MockiverseError, match=message):
        fastmcp_server(world, **options)


def test_nothing_else_imports_fastmcp():
    program = """
import importlib, pkgutil, sys, mockiverse.cli
for module in pkgutil.iter_modules(mockiverse.cli.__path__):
    importlib.import_module(f"mockiverse.cli.{module.name}")
import mockiverse.api.server, mockiverse.api.mcp_stdio
from mockiverse import Mockiverse
print("fastmcp" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
