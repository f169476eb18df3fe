"""Builds, calls and tasks every built-in domain from empty homes. See docs/benchmarks.md.

Usage: python -m benchmarks.universe [start] [build] [tasks] [scale]. The default is all four.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks.processes import mockiverse, server
from mockiverse import Mockiverse


def read(home, *arguments):
    return json.loads(mockiverse(home, *arguments, "--json"))


@contextmanager
def timed(work):
    started = time.perf_counter()
    yield
    print(f"{work}: {time.perf_counter() - started:.1f} s", flush=True)


@contextmanager
def client(home):
    with server(home) as address, httpx.Client(base_url=f"http://{address}", timeout=300) as http:
        yield http


def start(home):
    with timed("`domains`"):
        read(home, "domains")
    started = time.perf_counter()
    with client(home) as http:
        for path in ("/domains", "/domains/credit_memos/dashboard/tools/count_borrowers"):
            http.get(path).raise_for_status()
            print(f"From the start to the reply to {path}: {time.perf_counter() - started:.1f} s")
        for query in ("overdue library loans", "turbine faults by wind farm"):
            call = {"name": "search_tools", "arguments": {"query": query}}
            message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
            with timed(f"A search of the universe for {query}"):
                reply = http.post("/mcp", json=message, headers={"Accept": "application/json"})
            assert reply.json()["result"]["structuredContent"]["tools"]


def build(home):
    with timed("`build`"):
        built = read(home, "build")
    with timed("`domains`, once built"):
        read(home, "domains")
    outcomes = Counter()
    with client(home) as http:
        for name in (domain["name"] for domain in built):
            for tool in read(home, "tools", name, "--toolset", "dashboard"):
                path = f"/domains/{name}/dashboard/tools/{tool['name']}"
                rows = http.get(path, params=tool["example"]).json().get("rows", [])
                outcomes[any(cell is not None for row in rows for cell in row.values())] += 1
    print(f"{outcomes[True]:,} of {outcomes.total():,} examples return rows over REST")


def tasks(home):
    with timed("`tasks generate`, with nothing built"):
        made = read(home, "tasks", "generate")
    for kind in ("chain", "selection", "multihop", "documents", "multisource"):
        counts = [domain[kind] for domain in made]
        print(f"{kind}: {sum(counts):,}, and at least {min(counts)} in each domain")
    print(shortlist_recall(home))
    with timed("`tasks verify`"):
        print(read(home, "tasks", "verify"))
    for agent in ("oracle", "lexical"):
        with timed(f"`run --agent {agent}`"):
            read(home, "run", "--agent", agent, "--label", agent)
        kinds = read(home, "score", "--label", agent, "--out", f"{home}/metrics.json")["by_kind"]
        print({kind: f"{found['passed']} of {found['runs']}" for kind, found in kinds.items()})


def shortlist_recall(home):
    files = sorted(Path(home).glob("tasks/default/*.jsonl"))
    stored = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    outcomes = Counter()
    with Mockiverse(home) as world:
        for task in (task for task in stored if "dashboard" in task["toolsets"]):
            offered = {tool["name"] for tool in world.start(task["id"], max_tools=128).list_tools()}
            outcomes[offered >= {c["tool"] for turn in task["turns"] for c in turn["gold"]}] += 1
    return f"A shortlist of 128 has all the gold's tools for {outcomes[True]} of {outcomes.total()}"


def scale(home):
    for options in (["--seed", 7], ["--seed", 7, "--scale", 10]):
        with timed(f"`build {' '.join(map(str, options))}`"):
            print(f"{sum(domain['rows'] for domain in read(home, 'build', *options)):,} rows")


if __name__ == "__main__":
    for part in (start, build, tasks, scale):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                part(folder)
