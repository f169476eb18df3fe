"""Prints each figure beside its peer's, with their ratio. Needs Linux and wrk."""

import argparse
import os
import platform
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import chains, dashboard, large_store, slow_callers, starting
from benchmarks.speed.bench import Bench

PARTS = {
    "rest": dashboard.over_rest,
    "mcp": dashboard.over_mcp_http,
    "stdio": dashboard.over_mcp_stdio,
    "join": chains.on_a_join,
    "million": chains.on_a_million_rows,
    "steps": chains.other_steps,
    "start": starting.to_a_tool_list,
    "memory": starting.with_every_domain_used,
    "slow": slow_callers.beside_slow_calls,
    "store": large_store.with_ten_million_records,
}


def parser():
    options = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = options.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; the default is all")
    add("--peers", type=Path, metavar="PYTHON", help="a Python that has datasette and fastmcp")
    add("--vakra-rest", metavar="URL|COMMAND", help="its REST server; a command has {port} in it")
    add("--vakra-mcp", type=shlex.split, metavar="COMMAND", help="its MCP wrapper of that server")
    add("--vakra-slot", type=shlex.split, metavar="COMMAND", help="its server of capability 1")
    add("--keep", type=Path, metavar="FOLDER", help="make the data here, and use it again")
    return options


def main():
    options = parser().parse_args()
    if unknown := set(options.parts) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. They are {', '.join(PARTS)}.")
    if not shutil.which("wrk"):
        sys.exit("Install wrk, which sends the load: apt-get install wrk.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | Mockiverse | Beside | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench((options.keep or Path(folder)).absolute(), options)
        for name in options.parts or PARTS:
            for row in PARTS[name](bench):
                print(row, flush=True)


main()
