"""The time to a first list of tools, and the memory of a server that has used every domain."""

import json
import statistics
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.processes import megabytes, mockiverse, over_http, serve_command
from benchmarks.speed.bench import Row
from benchmarks.speed.dashboard import SCOPE
from mockiverse.core.settings import Settings
from mockiverse.tools.catalogues import Catalogues

STARTS = 3
TARGET_MEGABYTES = 342


def to_a_tool_list(bench):
    @contextmanager
    def over_rest():
        with bench.ours("superhero") as server:
            yield server.send(f"{SCOPE}/tools")

    starts = {"REST": over_rest, "stdio": lambda: bench.ours_on_stdio("superhero", "dashboard")}
    if bench.starts_vakra:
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
    """Lists all tools over MCP, and calls every dashboard tool, the retriever and a chain."""
    scope = f"/domains/{name}/slot+sel+dashboard+documents"
    headers = {"Accept": "application/json", "Content-Type": "application/json"}
    server.send(f"{scope}/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, headers)
    for tool in Catalogues(Settings(home=home)).get(name).tools(["dashboard"]).values():
        server.send(f"{scope}/tools/{tool.name}?{urlencode(tool.example())}")
    server.send(f"{scope}/tools/query_{name}?question=policy")
    tables = server.send(f"/domains/{name}/tables")["tables"]
    table = max(tables, key=lambda table: len(table["relations"]))
    universe = f"{table['name']},{table['relations'][0]['name']}"
    loaded = server.send(f"{scope}/tools/get_data", {"tool_universe_id": universe})
    sorting = {"data_label": loaded["handle"], "key_name": loaded["key_details"][0]["name"]}
    server.send(f"{scope}/tools/sort_data", sorting)


def with_every_domain_used(bench):
    home, idle = bench.built_home, None
    if bench.starts_vakra:
        with bench.vakra_mcp() as both:
            idle = sum(megabytes(one.pid) for one in both)
    with over_http(serve_command(home)) as server:
        names = [domain["name"] for domain in server.send("/domains")["domains"]]
        for name in names:
            _use(server, home, name)
        work, peak = (
            f"Peak memory with all {len(names)} domains used",
            megabytes(server.pid, "VmHWM"),
        )
        yield Row(work, "MB", peak, "A fixed bound", TARGET_MEGABYTES, 1)
        yield Row(work, "MB", peak, "VAKRA, unused", idle)

        label, url = ["--label", f"memory-{time.time_ns()}"], f"http://{server.address}"
        mockiverse(home, "run", "--agent", "oracle", "--server", url, *label)
        peak = megabytes(server.pid, "VmHWM")
    metrics = json.loads(mockiverse(home, "score", *label, "--json", "--out", home / "m.json"))
    if metrics["passed_runs"] != metrics["planned_runs"]:
        sys.exit(f"Only {metrics['passed_runs']} of {metrics['planned_runs']} runs passed.")
    yield Row(f"The same after all {metrics['passed_runs']:,} default tasks", "MB", peak)
