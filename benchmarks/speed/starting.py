"""The time to a first list of tools, and the memory of a server that has used every domain."""

import json
import statistics
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.processes import megabytes, mockiverse, over_http, serve_command
from benchmarks.speed.bench import Row
from benchmarks.speed.dashboard import SCOPE

STARTS = 3
# With its REST server and its MCP wrapper, as its authors' container runs them.
VAKRAS_MEGABYTES = 342


def to_a_tool_list(bench):
    @contextmanager
    def over_rest():
        with bench.ours("superhero") as server:
            yield server.send(f"{SCOPE}/tools")

    starts = {"REST": over_rest, "stdio": lambda: bench.ours_on_stdio("superhero", "dashboard")}
    if bench.options.vakra_mcp and "{port}" in (bench.options.vakra_rest or ""):
        starts["VAKRA"] = bench.vakra_mcp
    bench.home("superhero")
    seconds = {name: [] for name in starts}
    for _ in range(STARTS):
        for name, start in starts.items():
            began = time.perf_counter()
            with start():
                seconds[name].append(time.perf_counter() - began)
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    for name in ("stdio", "REST"):
        work = f"Start to a tool list, {name}"
        yield Row(work, "s", medians[name], "VAKRA", medians.get("VAKRA"), 4)


def _use(server, home, name):
    """Lists all four tool sets, and calls every dashboard tool, the retriever and a chain."""
    scope = f"/domains/{name}/slot+sel+dashboard+documents/tools"
    server.send(scope)
    for tool in json.loads(mockiverse(home, "tools", name, "--toolset", "dashboard", "--json")):
        server.send(f"{scope}/{tool['name']}?{urlencode(tool['example'])}")
    server.send(f"{scope}/query_{name}?question=policy")
    tables = server.send(f"/domains/{name}/tables")["tables"]
    table = max(tables, key=lambda table: len(table["relations"]))
    universe = f"{table['name']},{table['relations'][0]['name']}"
    loaded = server.send(f"{scope}/get_data", {"tool_universe_id": universe})
    key = loaded["key_details"][0]["name"]
    server.send(f"{scope}/sort_data", {"data_label": loaded["handle"], "key_name": key})


def with_every_domain_used(bench):
    home, theirs = bench.built_home, VAKRAS_MEGABYTES
    with over_http(serve_command(home)) as server:
        names = [domain["name"] for domain in server.send("/domains")["domains"]]
        for name in names:
            _use(server, home, name)
        ours = megabytes(server.pid, "VmHWM")
    work = f"Peak memory with all {len(names)} domains used"
    yield Row(work, "MB", ours, "VAKRA, as once measured", theirs, 1)
    if bench.options.vakra_mcp and "{port}" in (bench.options.vakra_rest or ""):
        with bench.vakra_mcp() as both:
            yield Row(work, "MB", ours, "VAKRA, idle", sum(megabytes(one.pid) for one in both))
