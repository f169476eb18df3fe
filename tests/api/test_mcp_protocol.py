"""Where MCP's revisions differ, and what a client is told when it cannot be served."""

import asyncio
import json
import subprocess

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError

from tests.support.needs import ROOT, python_with
from tests.support.processes import COMMAND, environment, serving, stored_records
from tests.support.transports import start_run

pytestmark = pytest.mark.quick

HEADERS = {"accept": "application/json, text/event-stream"}
VERSION = "mcp-protocol-version"
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}
TICKETS = {"rows": [{"ticket_count": 1400}], "num_records": 1, "truncated": False}


def request(request_id, method="tools/call", **params):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


def notification(method, **params):
    return {"jsonrpc": "2.0", "method": f"notifications/{method}", "params": params}


def hello(revision):
    about = {"name": "tester", "version": "1"}
    return request(0, "initialize", protocolVersion=revision, capabilities={}, clientInfo=about)


def refusal_at(url, mode="auto", **headers):
    """The error that the official client raises."""

    async def list_tools():
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False) as http,
            Client(streamable_http_client(str(url), http_client=http), mode=mode) as client,
        ):
            await client.list_tools()

    with pytest.raises((MCPError, ExceptionGroup)) as raised:
        asyncio.run(list_tools())
    error = raised.value
    while isinstance(error, ExceptionGroup):
        (error,) = error.exceptions
    return error.data["error"]["code"], error.message


@pytest.mark.parametrize("mode", ["auto", "legacy", "2026-07-28"])
@pytest.mark.parametrize(
    ("path", "code", "advice"),
    [
        ("/domains/airlien/dashboard/mcp", "unknown_domain", "Did you mean airline"),
        ("/domains/crm/dashbord/mcp/", "unknown_toolset", "They are slot, sel"),
        ("/runs/run_0/mcp", "unknown_run", "POST /runs starts one"),
        ("/domains/crm/mcp", "not_found", "/dashboard/mcp"),
        ("/domains/crm/dashboard", "not_found", "POST /mcp"),
        ("/domain/crm/dashboard/mcp", "not_found", "/domains/{domain}/{toolset}/mcp"),
        ("/", "method_not_allowed", "MCP is at POST /mcp"),
    ],
)
def test_the_official_client_shows_what_is_wrong_with_a_url(http, mode, path, code, advice):
    found, message = refusal_at(http.base_url.join(path), mode)
    assert found == code
    assert advice in message


def test_version_1_of_the_client_shows_it_too(http):
    client = [python_with("mcp==1.30.0"), ROOT / "tests/clients/python_client.py", "count_flights"]
    url = str(http.base_url.join("/domains/airlien/dashboard/mcp"))
    done = subprocess.run([*client, url], capture_output=True, text=True, timeout=120)
    assert "Did you mean airline" in done.stderr


def test_the_official_client_shows_why_access_is_refused(home):
    with serving(home, MOCKIVERSE_TOKEN="sesame") as http:
        url = http.base_url.join("/mcp")
        assert "MOCKIVERSE_TOKEN" in refusal_at(url)[1]
        assert refusal_at(url, host="lab.example")[0] == "host_not_allowed"
        assert refusal_at(url, origin="http://lab.example")[0] == "origin_not_allowed"
        refused = http.post("/mcp", json=hello("2025-11-25"), headers=HEADERS)
        assert (refused.status_code, refused.json()["id"]) == (401, 0)
        assert refused.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize("header", [None, "2025-03-26", "2025-06-18", "2025-11-25"])
def test_a_revision_in_meta_must_be_the_one_in_the_header(http, home, header):
    run = start_run(http, "crm")
    # Some encoders escape the slash in the key.
    body = json.dumps(request(7, name="count_tickets", _meta=META)).replace("/", r"\/")
    headers = HEADERS | {"content-type": "application/json"} | ({VERSION: header} if header else {})
    refused = http.post(f"/runs/{run}/mcp", content=body, headers=headers)
    assert refused.status_code == 400
    assert (refused.json()["id"], refused.json()["error"]["code"]) == (7, -32020)
    headers |= {VERSION: "2026-07-28", "mcp-method": "tools/call", "mcp-name": "count_tickets"}
    served = http.post(f"/runs/{run}/mcp", content=body, headers=headers)
    assert served.json()["result"]["structuredContent"] == TICKETS
    assert [r["error_code"] for r in stored_records(home, run)] == ["invalid_request", None]


@pytest.fixture(params=["http", "stdio"])
def exchange(request, http, home):
    """Agrees on a revision, sends the messages to a run, and returns what comes back for them."""

    def over_http(run, revision, *messages):
        url, headers = f"/runs/{run}/mcp", HEADERS | {"idempotency-key": run}
        agreed = http.post(url, json=hello(revision), headers=headers).json()["result"]
        assert agreed["protocolVersion"] == revision
        headers |= {} if revision == "2025-03-26" else {VERSION: revision}
        replies = [http.post(url, json=message, headers=headers) for message in messages]
        return [reply.json() for reply in replies if reply.status_code != 202]

    def over_stdio(run, revision, *messages):
        lines = map(json.dumps, [hello(revision), notification("initialized"), *messages])
        printed = subprocess.check_output(
            [*COMMAND, "stdio", "--run", run],
            input="\n".join(lines),
            env=environment(MOCKIVERSE_HOME=home),
            text=True,
        )
        replies = map(json.loads, printed.splitlines())
        return [reply for reply in replies if isinstance(reply, list) or reply["id"] != 0]

    return over_http if request.param == "http" else over_stdio


def test_a_batch_gets_one_array_of_replies_and_each_call_is_traced(exchange, http, home):
    run = start_run(http, "crm", ["dashboard"])
    batch = [
        request(1, name="count_tickets"),
        notification("roots/list_changed"),
        request("again", name="count_tickets"),
        request(3, name="count_tikcets"),
        request(4, "ping"),
        {"jsonrpc": "2.0", "id": 5, "method": 5},
    ]
    (replies,) = exchange(run, "2025-03-26", batch, [notification("roots/list_changed")])
    by_id = {reply["id"]: reply for reply in replies}
    assert (len(replies), by_id.keys()) == (5, {1, "again", 3, 4, 5})
    assert [json.loads(by_id[i]["result"]["content"][0]["text"]) for i in (1, "again")] == [
        TICKETS
    ] * 2
    assert [by_id[i]["error"]["code"] for i in (3, 5)] == [-32602, -32600]
    assert by_id[4]["result"] == {}
    codes = sorted(record["error_code"] or "" for record in stored_records(home, run))
    assert codes == ["", "", "invalid_request", "unknown_tool"]


def test_a_batch_that_is_not_allowed_is_refused_whole(exchange, http, home):
    run, call = start_run(http, "crm", ["dashboard"]), request(1, name="count_tickets")
    refusals = exchange(run, "2025-03-26", [], [hello("2025-03-26"), call], [call] * 101)
    refusals += exchange(run, "2025-06-18", [call])
    codes = ["invalid_request", "invalid_request", "too_large", "invalid_request"]
    assert [refusal["error"]["data"]["error"]["code"] for refusal in refusals] == codes
    assert [record["error_code"] for record in stored_records(home, run)] == codes
