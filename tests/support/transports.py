"""One interface over REST, MCP HTTP and MCP stdio, so that one suite runs on all three."""

import json
from contextlib import ExitStack, contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS

from tests.support.cluster import wait_until
from tests.support.processes import COMMAND, environment, store_sql, strict_json


class Caller:
    def call(self, tool, /, **arguments):
        text, failed = self.send(tool, arguments)
        assert not failed, text
        return strict_json(text)

    def refusal(self, tool, /, **arguments):
        text, failed = self.send(tool, arguments)
        assert failed, text
        return strict_json(text)["error"]


class RestCaller(Caller):
    def __init__(self, http, path):
        self.http, self.path = http, path

    def list(self):
        return self.http.get(f"{self.path}/tools").json()["tools"]

    def send(self, tool, arguments):
        response = self.http.post(f"{self.path}/tools/{tool}", json=arguments)
        assert response.status_code < 500
        return response.text, response.is_error


class McpCaller(Caller):
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def list(self):
        page = self.portal.call(lambda: self.client.list_tools(cache_mode="bypass"))
        assert page.next_cursor is None
        writers = {"submit_answer", "next_task", "call_tool"}
        assert all(t.annotations.read_only_hint != (t.name in writers) for t in page.tools)
        fields = {"name", "description", "input_schema"}
        return [tool.model_dump(include=fields, by_alias=True) for tool in page.tools]

    def send(self, tool, arguments):
        try:
            result = self.portal.call(self.client.call_tool, tool, arguments)
        except MCPError as error:
            if error.code != INVALID_PARAMS:
                raise
            return json.dumps(error.data, separators=(",", ":"), ensure_ascii=False), True
        (block,) = result.content
        assert result.is_error or result.structured_content == strict_json(block.text)
        return block.text, result.is_error


@contextmanager
def connect(transport, http, home, run_id=None):
    """A caller for a run, or with none for the root tools."""
    path = f"/runs/{run_id}" if run_id else ""
    if transport == "rest":
        yield RestCaller(http, path)
        return
    server = str(http.base_url.join(f"{path}/mcp"))
    if transport == "mcp_stdio":
        arguments = [*COMMAND[1:], "stdio", *(["--run", run_id] if run_id else [])]
        variables = environment(MOCKIVERSE_HOME=home)
        server = StdioServerParameters(command=COMMAND[0], args=arguments, env=variables)
    with mcp_client(server) as caller:
        yield caller


@contextmanager
def mcp_client(server):
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        client = stack.enter_context(portal.wrap_async_context_manager(Client(server)))
        yield McpCaller(portal, client)


def start_run(http, domain, toolsets=("slot", "sel", "dashboard", "documents"), **options):
    response = http.post("/runs", json={"domain": domain, "toolsets": toolsets, **options})
    assert response.status_code == 200, response.text
    return response.json()["id"]


def begin_slow_call(pool, http, home, seconds):
    """A new run, and the future reply to a call of it that the server has begun."""
    run = start_run(http, "crm", ["dashboard"], faults={"delay": 1, "seconds": seconds})
    reply = pool.submit(http.get, f"/runs/{run}/tools/count_tickets")
    wait_until(lambda: store_sql(home, "SELECT fault_draws FROM runs WHERE id = ?", run) == [(1,)])
    return run, reply
