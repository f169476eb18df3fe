"""Starts the product and its peers, and reads what they use from Linux's /proc."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.support.cluster import is_listening, wait_until
from tests.support.postgres import free_port

MOCKIVERSE = [sys.executable, "-m", "mockiverse"]


def mockiverse(home, *arguments):
    return subprocess.check_output([*MOCKIVERSE, *map(str, arguments), "--home", home])


@contextmanager
def server(home):
    command = [*MOCKIVERSE, "serve", "--port", "0", "--home", home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://(\S+)", process.stdout.readline())[1]
        finally:
            process.terminate()


def family(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *map(int, children)]


def cpu_seconds(pids):
    """With that of their children, living and dead."""
    ticks = 0
    for pid in (member for parent in pids for member in family(parent)):
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pid, field="VmRSS"):
    """`VmHWM` is the most that it has held."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


class Http:
    def __init__(self, address, pid=None):
        self.address, self.pid = address, pid

    def send(self, path, body=None, headers=None):
        connection = HTTPConnection(self.address, timeout=600)
        try:
            sent = None if body is None else json.dumps(body)
            connection.request("POST" if sent else "GET", path, sent, headers or {})
            response = connection.getresponse()
            text = response.read()
        finally:
            connection.close()
        if response.status != 200:
            sys.exit(f"{path} gave {response.status}: {text[:500]}")
        return json.loads(text)


@contextmanager
def over_http(command, **options):
    """Starts a command that has `{port}` in it."""
    port = free_port()
    command = [str(word).replace("{port}", str(port)) for word in command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet, **options) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            if process.poll() is not None:
                sys.exit(f"This did not start: {' '.join(command)}")
            yield Http(f"127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()


def serve_command(home):
    return [*MOCKIVERSE, "serve", "--port", "{port}", "--home", home]


class Stdio:
    """The least that an MCP client can be, so that the time is the server's."""

    def __init__(self, process):
        self._command, self.pid = process.args, process.pid
        self.input, self.output = process.stdin, process.stdout

    def send(self, method, **message):
        line = json.dumps({"jsonrpc": "2.0", "method": method, **message})
        print(line, file=self.input, flush=True)

    def request(self, method, **params):
        self.send(method, id=1, params=params)
        if not (line := self.output.readline()):
            sys.exit(f"This has stopped: {' '.join(map(str, self._command))}")
        return json.loads(line)["result"]

    def timed_call(self, name, /, **arguments):
        """The result, and the milliseconds from writing the request to parsing the reply."""
        started = time.perf_counter()
        text = self.request("tools/call", name=name, arguments=arguments)["content"][0]["text"]
        result = json.loads(text)
        milliseconds = (time.perf_counter() - started) * 1000
        if isinstance(result, dict) and "error" in result:
            sys.exit(f"{name} failed: {text}")
        return result, milliseconds


@contextmanager
def over_stdio(command, **options):
    """Starts an MCP server, and has it list its tools."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        client, about = Stdio(process), {"name": "benchmark", "version": "1"}
        client.request(
            "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about
        )
        client.send("notifications/initialized")
        if not client.request("tools/list")["tools"]:
            sys.exit(f"This lists no tools: {' '.join(map(str, command))}")
        yield client
