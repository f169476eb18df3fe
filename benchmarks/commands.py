"""The CPU time of whole commands and of first requests, with child processes. Needs Linux."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import adding
from benchmarks.processes import MOCKIVERSE, cpu_seconds, over_http, serve_command

JOIN = "orders,customers,products"
QUERIES = (
    "overdue library loans",
    "turbine faults by wind farm",
    "how many customers are in each country",
    "total payments by status",
    "which employee earns the most",
)


def timed(work, home, *arguments, checkout=None):
    """Runs a command, perhaps from another checkout. Prints its time, and returns its output."""
    variables = os.environ | ({"PYTHONPATH": str(checkout / "server")} if checkout else {})
    command = [*MOCKIVERSE, *map(str, arguments), "--home", home]
    before = _children_seconds()
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{work} failed: {done.stderr or done.stdout}")
    _report(work + (f", in {checkout.name}" if checkout else ""), _children_seconds() - before)
    return done.stdout


def _children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _report(work, seconds):
    print(f"| {work} | {seconds:.2f} |", flush=True)


def suite(folder, options):
    """The checkouts take turns, so that both meet the same load."""
    names = options.domains
    homes = {options.baseline: folder / "baseline"} if options.baseline else {}
    homes[None] = folder / "home"
    for work, arguments in (
        (f"`build` of {len(names) or 'all'} domains", ["build", *names]),
        ("Their default suite", ["tasks", "generate", *(f"--domain={name}" for name in names)]),
        ("`tasks list`", ["tasks", "list"]),
    ):
        for checkout, home in homes.items():
            timed(work, home, *arguments, checkout=checkout)


def _shop(folder, options):
    """A home with three CSV files added: orders, and their customers and products."""
    source, home = folder / "shop", folder / "home"
    source.mkdir()
    orders = adding.ORDERS.format(rows=options.rows)
    tables = {
        "orders": f"SELECT *, id * 104723 % 3001 + 1 AS product_id FROM ({orders})",
        "customers": f"SELECT *, 'region ' || id % 12 AS region FROM ({adding.CUSTOMERS})",
        "products": "SELECT range + 1 AS id, 'Product ' || range AS name, "
        "'brand ' || range % 19 AS brand, range * 53 % 9001 / 20 AS price FROM range(3001)",
    }
    adding.write(*(f"COPY ({sql}) TO '{source}/{name}.csv'" for name, sql in tables.items()))
    timed(f"`add` of {options.rows:,} rows", home, "add", "shop", source)
    return home


def join(folder, options):
    home = _shop(folder, options)
    for work in ("The first `get_data` of a three-table join", "The same after a restart"):
        with over_http(serve_command(home)) as server:
            before = cpu_seconds([server.pid])
            found = server.send("/domains/shop/slot/tools/get_data", {"tool_universe_id": JOIN})
            _report(work, cpu_seconds([server.pid]) - before)
        if found["num_records"] != options.rows:
            sys.exit(f"The join has {found['num_records']:,} rows.")


def generate(folder, options):
    home = _shop(folder, options)
    timed("`tasks generate` on them", home, "tasks", "generate", "--domain=shop")


def search(folder, _options):
    for number, query in enumerate(QUERIES):
        call = {"name": "search_tools", "arguments": {"query": query}}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        with over_http(serve_command(folder / str(number))) as server:
            before = cpu_seconds([server.pid])
            reply = server.send("/mcp", message, _JSON_HEADERS)
            _report(f"The first `search_tools` for {query}", cpu_seconds([server.pid]) - before)
        if not reply["result"]["structuredContent"]["tools"]:
            sys.exit(f"Nothing was found for {query}.")


def others(folder, options):
    """The remaining commands, on a built-in domain and on the shop."""
    home = _shop(folder, options)
    for name, table in (("crm", "deals"), ("shop", "orders")):
        only, label = f"--domain={name}", f"--label={name}"
        for arguments in (
            ["tools", name],
            ["tools", name, "--json"],
            ["call", name, "get_data", json.dumps({"tool_universe_id": table})],
            ["tasks", "generate", only, "--count=20"],
            ["tasks", "generate", only, "--count=20", "--suite=actions"],
            ["tasks", "verify", only],
            ["run", "--agent=oracle", only, label],
            ["score", label, f"--out={folder}/metrics.json"],
            ["trace", "export", label],
            ["export", "sft", only, f"--out={folder}/sft.jsonl"],
            ["domains"],
        ):
            shown = (word for word in arguments if not word.startswith(("--out", "{")))
            timed(f"`{' '.join(shown)}`", home, *arguments)


_JSON_HEADERS = {"Accept": "application/json", "Content-Type": "application/json"}
PARTS = {part.__name__: part for part in (suite, join, generate, search, others)}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.commands", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; the default is all")
    add("--domains", nargs="+", default=[], help="for suite; the default is all")
    add("--baseline", type=Path, metavar="CHECKOUT", help="for suite: another version to time")
    add("--rows", type=int, default=1_000_000, help="the number of the shop's orders")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()}.")
    print("| Work | CPU seconds |\n|---|--:|")
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder), options)


if __name__ == "__main__":
    main()
