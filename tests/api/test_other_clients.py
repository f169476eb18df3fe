"""The 1.x Python client and the npm client. The behaviour suite uses the 2.x client."""

import json
import shutil
import subprocess

import pytest

from tests.support.needs import ROOT, installed, program, python_with
from tests.support.processes import COMMAND, environment

CLIENTS = ROOT / "tests/clients"


@pytest.fixture(scope="module", params=["mcp-1", "npm"])
def client(request):
    if request.param == "npm":
        install = [program("npm"), "install", "--prefix", ".", "--no-package-lock"]
        folder = installed("npm-1.32.3", [*install, "@modelcontextprotocol/sdk@1.32.3"])
        return [program("node"), shutil.copy(CLIENTS / "node_client.mjs", folder)]
    return [python_with("mcp==1.30.0"), CLIENTS / "python_client.py"]


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_a_client_lists_and_calls_tools(client, transport, http, home):
    scope = "/domains/crm/slot+sel+dashboard+documents"
    server = [str(http.base_url.join(f"{scope}/mcp"))]
    if transport == "stdio":
        server = [*COMMAND, "stdio", "--domain", "crm", "--toolset", scope.split("/")[-1]]
    command = [*client, "count_tickets", *server]
    printed = subprocess.check_output(command, env=environment(MOCKIVERSE_HOME=home), timeout=120)
    assert json.loads(printed) == {
        "names": [tool["name"] for tool in http.get(f"{scope}/tools").json()["tools"]],
        "result": {"rows": [{"ticket_count": 1400}], "num_records": 1, "truncated": False},
        "refused": True,
    }
