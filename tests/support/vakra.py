"""Makes a folder that is laid out like VAKRA's repository, and talks to the drop-in."""

import asyncio
import json
import math
import re
import subprocess
from contextlib import contextmanager

import yaml

from mockiverse.core.settings import Settings
from mockiverse.integrations.vakra.importing import Sources, import_vakra
from mockiverse.integrations.vakra.offers import Offer
from mockiverse.integrations.vakra.session import VakraSession
from mockiverse.runs.executor import Executor
from tests.support.needs import PUBLIC
from tests.support.processes import strict_json

GOLDEN = PUBLIC / "vakra/golden"
BIRD = PUBLIC / "data/bird"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def make_repo(folder, mapping, routers=None, retrievers=None):
    parts = folder / "environment"
    text = yaml.dump(mapping, Dumper=yaml.CSafeDumper, sort_keys=False)
    write(parts / "configs/mcp_tool_universe_id_mapping.yaml", text)
    mounts = "".join(f"app.include_router({name}.app)\n" for name in routers or {})
    write(parts / "m3/rest/app.py", mounts)
    for name, source in (routers or {}).items():
        write(parts / f"m3/rest/server/{name}.py", source)
    if retrievers:
        write(parts / "retrievers/domain_negatives.json", retrievers)
    return folder


def import_into(home, repo, databases, **more):
    sources = Sources(repo, databases, **more)
    return import_vakra(Settings(home=home), sources, lambda _, work, items: map(work, items))


def golden(pattern):
    paths = sorted(GOLDEN.glob(pattern))
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


class Client:
    """Sessions in this process. Each gives a function from a call to its text and its flag."""

    def __init__(self, home, capability, *domains, url=None, label=None):
        self.label = label
        self.executor = Executor(Settings(home=home))
        self.offer = Offer(self.executor.settings, capability, domains, url)
        self.reconnect()

    def reconnect(self):
        self.session = VakraSession(self.executor, self.offer, self.label)

    def tools(self):
        return strict_json(asyncio.run(self.session.list()).body)["tools"]

    def send_all(self, calls):
        async def in_order():
            return [await self.session.call(call["name"], call["arguments"]) for call in calls]

        return asyncio.run(in_order())

    def send(self, name, /, **arguments):
        return self.send_all([{"name": name, "arguments": arguments}])[0]

    def call(self, name, /, **arguments):
        return strict_json(self.send(name, **arguments).text)


@contextmanager
def over_stdio(command, **options):
    """A function that sends one JSON-RPC request, as the 1.x line of the SDK does."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:

        def request(method, **params):
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(message), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"]

        about = {"name": "test", "version": "1"}
        request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about)
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=process.stdin)
        request.pid = process.pid
        yield request


def theirs(text):
    """A result of VAKRA's, with null for NaN."""
    return json.loads(re.sub("^nan$", "null", text), parse_constant=lambda _: None)


def is_same(left, right):
    """Of the same types too, so that 1 is not 1.0. Sums differ with the order of addition."""
    if type(left) is not type(right):
        return False
    if isinstance(left, dict):
        return list(left) == list(right) and is_same(list(left.values()), list(right.values()))
    if isinstance(left, list):
        return len(left) == len(right) and all(map(is_same, left, right))
    return math.isclose(left, right, rel_tol=1e-9) if isinstance(left, float) else left == right


def without_descriptions(value):
    if isinstance(value, list):
        return list(map(without_descriptions, value))
    if isinstance(value, dict):
        return {
            key: without_descriptions(item)
            for key, item in value.items()
            if key != "description" or not isinstance(item, str)
        }
    return value
