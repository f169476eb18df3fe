"""Measures a server from outside, with tracing on. Needs `wrk`. See docs/benchmarks.md."""

import http.client
import json
import os
import platform
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

MOCKIVERSE = [sys.executable, "-m", "mockiverse"]
ROWS = 1_000_000
ROUNDS, SECONDS, CHAINS = 3, 5, 15

ORDERS = f"""
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER, quantity INTEGER, amount REAL,
    status TEXT, city TEXT, order_date TEXT, reference TEXT
);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {ROWS})
INSERT INTO orders SELECT
    i, i * 7919 % 50021, i * 31 % 19 + 1, i * 104729 % 100003 / 100.0, 'status ' || (i * 13 % 7),
    'city ' || (i * 37 % 401), date('2020-01-01', (i * 17 % 1801) || ' days'),
    printf('R-%08x', i * 2654435761 % 4294967296)
FROM n;
"""

# wrk sends these paths in turn.
ROTATE = """
local paths, turn = {}, 0
function init(args) for line in io.lines(args[1]) do paths[#paths + 1] = line end end
function request() turn = turn % #paths + 1; return wrk.format("GET", paths[turn]) end
"""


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


def timed_call(connection, path, arguments=None):
    started = time.perf_counter()
    connection.request("POST", path, json.dumps(arguments or {}))
    response = connection.getresponse()
    result = json.load(response)
    if response.status != 200:
        sys.exit(f"{path} failed: {result}")
    return result, (time.perf_counter() - started) * 1000


def traced_calls(home):
    with closing(sqlite3.connect(home / "traces/traces.sqlite")) as store:
        return store.execute("SELECT count(*) FROM trace WHERE success_bool").fetchone()[0]


def calls_a_second(home, address, paths):
    (home / "paths.txt").write_text("\n".join(paths))
    (home / "rotate.lua").write_text(ROTATE)
    wrk = ["wrk", "-t1", "-c16", "-s", home / "rotate.lua", f"http://{address}"]
    rates = []
    for seconds in (2, *[SECONDS] * ROUNDS):
        before = traced_calls(home)
        report = subprocess.check_output(
            [*wrk, f"-d{seconds}", "--", home / "paths.txt"], text=True
        )
        if "Non-2xx" in report or "Socket errors" in report:
            sys.exit(f"Some calls failed:\n{report}")
        if traced_calls(home) - before < int(re.search(r"(\d+) requests in", report)[1]):
            sys.exit("Some calls were answered but not traced.")
        rates.append(float(re.search(r"Requests/sec:\s*([\d.]+)", report)[1]))
    rates = sorted(rates[1:])  # the first round warms up
    return f"{statistics.median(rates):,.0f} a second ({rates[0]:,.0f} to {rates[-1]:,.0f})"


def dashboard(home, address):
    scope = "/domains/crm/dashboard/tools"
    tools = json.loads(mockiverse(home, "tools", "crm", "--toolset", "dashboard", "--json"))
    lookups = [f"{scope}/get_ticket_by_id?ticket_id={n}" for n in range(1, 1401)]
    examples = [f"{scope}/{tool['name']}?{urlencode(tool['example'])}" for tool in tools]
    yield "One lookup with two joins, over 1,400 ids", calls_a_second(home, address, lookups)
    yield f"All {len(tools)} tools of `crm` in turn", calls_a_second(home, address, examples)


def chain_steps(draw):
    """Each chain has values of its own, so that no step is one that was made before."""

    def keep(key, condition, value):
        return "filter_data", {"key_name": key, "condition": condition, "value": value}

    return {
        "Filter on a number": keep("amount", "greater_than", draw.uniform(1, 50)),
        "Sort by a number": ("sort_data", {"key_name": "amount"}),
        "Filter on text": keep("city", "not_equal_to", f"city {draw.randrange(401)}"),
        "Sort by text": ("sort_data", {"key_name": "reference", "ascending": True}),
        "Mean": ("aggregate_data", {"key_name": "amount", "aggregation_operation": "mean"}),
        "Retrieve the top five": ("retrieve_data", {"key_name": ["id", "city"], "limit": 5}),
        "Filter with `contains`": keep("reference", "contains", f"{draw.randrange(16):x}"),
        "Filter with `like`": keep("reference", "like", f"r-%{draw.randrange(16):x}%"),
        "Year of a date": (
            "transform_data",
            {"key_name": "order_date", "operation_type": "datetime"},
        ),
        "Position of the maximum": (
            "aggregate_data",
            {"key_name": "quantity", "aggregation_operation": "argmax"},
        ),
    }


def chains(address):
    connection, scope = http.client.HTTPConnection(address), "/domains/orders/slot/tools"
    start, load_ms = timed_call(connection, f"{scope}/get_data")
    yield f"First `get_data`, which loads {start['num_records']:,} rows", f"{load_ms / 1000:.1f} s"
    draw, times = random.Random(0), defaultdict(list)
    for _ in range(CHAINS):
        table = start["handle"]
        for place, (name, (tool, arguments)) in enumerate(chain_steps(draw).items()):
            result, ms = timed_call(
                connection, f"{scope}/{tool}", arguments | {"data_label": table}
            )
            times[name].append(ms)
            # The later steps all start from the fourth, which still has most of the rows.
            table = result["handle"] if place < 4 else table
    for name, measured in times.items():
        yield name, f"{statistics.median(measured):.0f} ms (at most {max(measured):.0f})"


def main():
    if not shutil.which("wrk"):
        sys.exit("Install wrk, which sends the load: apt-get install wrk, or brew install wrk.")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with closing(sqlite3.connect(home / "orders.sqlite")) as source:
            source.executescript(ORDERS)
        mockiverse(home, "add", "orders", home / "orders.sqlite")
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
        print("| Work | Result |\n|---|---|")
        with server(home) as address:
            for measurements in (dashboard(home, address), chains(address)):
                for work, result in measurements:
                    print(f"| {work} | {result} |", flush=True)


if __name__ == "__main__":
    main()
