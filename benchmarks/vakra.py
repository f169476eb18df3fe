"""Measures the VAKRA drop-in over stdio, and VAKRA's own server beside it. See docs/benchmarks.md.

python -m benchmarks.vakra REPO DATABASES [PYTHON]

DATABASES needs BIRD's superhero. PYTHON has VAKRA's libraries.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.processes import MOCKIVERSE, cpu_seconds, megabytes, over_stdio

DROP_IN = [*MOCKIVERSE, "vakra"]
STARTS, CHAINS, ROUTE_CALLS = 3, 30, 300
JOINED = {"superhero", "hero_power", "superpower"}


def measure_start(title, command, **options):
    walls, cpus = [], []
    for _ in range(STARTS):
        started = time.perf_counter()
        with over_stdio(command, **options) as server:
            walls.append(time.perf_counter() - started)
            cpus.append(cpu_seconds([server.pid]))
    wall, cpu = map(statistics.median, (walls, cpus))
    print(f"{title}: lists its tools after {wall:.1f} s ({cpu:.1f} s of CPU)")


def measure_chains(title, command, universe, **options):
    times = defaultdict(list)
    with over_stdio(command, **options) as server:
        cpu = cpu_seconds([server.pid])

        def step(name, **arguments):
            result, milliseconds = server.timed_call(name, **arguments)
            times[name].append(milliseconds)
            return isinstance(result, dict) and {"data_label": result["handle"]}

        for number in range(CHAINS):
            table = step("get_data", tool_universe_id=universe)
            key = {"key_name": "superhero_id"}
            table = step("filter_data", **table, **key, condition="greater_than", value=number)
            table = step("sort_data", **table, key_name="superhero_superhero_name")
            step("aggregate_data", **table, **key, aggregation_operation="mean")
            step("retrieve_data", **table, **key, limit=5)
        medians = ", ".join(f"{name} {statistics.median(ms):.0f}" for name, ms in times.items())
        each = (cpu_seconds([server.pid]) - cpu) / CHAINS * 1000
        print(f"{title}: median ms: {medians}; {each:.0f} ms of CPU a chain")
        print(f"{title}: {megabytes(server.pid):.0f} MB after {CHAINS} chains")


def measure_route(command, **options):
    with over_stdio(command, **options) as server:
        times = [
            server.timed_call("get_count_heroes_by_power", power_name="Flight")[1]
            for _ in range(ROUTE_CALLS)
        ]
    print(f"Capability 2: a call takes a median {statistics.median(times):.1f} ms")


def main(repo, databases, python=None):
    variables = os.environ | {"MCP_DOMAIN": "superhero", "MCP_DB_ROOT": str(databases.resolve())}
    with tempfile.TemporaryDirectory() as home:
        sources = ["--repo", repo, "--databases", databases, "--home", home, "--json"]
        started = time.perf_counter()
        report = json.loads(subprocess.check_output([*DROP_IN, "import", *sources]))
        wall, cpu = time.perf_counter() - started, sum(os.times()[2:4])
        print(
            f"Imported {report['routes']:,} of {report['routes_found']:,} routes and "
            f"{report['universes']:,} universes in {wall:.1f} s ({cpu:.1f} s of CPU)"
        )
        starts = json.loads(Path(home, "vakra/index.json").read_text())["starts"]
        universe = next(
            uuid
            for uuid, start in starts.items()
            if sorted(source["table"] for source in start["universe"]["sources"]) == sorted(JOINED)
        )
        serve = [*DROP_IN, "serve", "--home", home, "--capability"]
        measure_start("Capability 1", [*serve, "1"], env=variables)
        measure_chains("Capability 1", [*serve, "1"], universe, env=variables)
        measure_start("Capability 2", [*serve, "2"], env=variables)
        measure_route([*serve, "2"], env=variables)
    if python:
        theirs = [python, "-m", "environment.m3.python_tools.mcp"]
        measure_start("VAKRA's capability 1", theirs, env=variables, cwd=repo)
        measure_chains("VAKRA's capability 1", theirs, universe, env=variables, cwd=repo)
    print(f"The load average is {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
