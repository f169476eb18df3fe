"""Times `mockiverse add` on large and on wide sources, with its memory. See docs/benchmarks.md."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ORDERS = """
SELECT range + 1 AS id, range * 7919 % 50000 + 1 AS customer_id, range * 31 % 19 + 1 AS quantity,
    range * 104729 % 100003 / 100.0 AS amount, 'status ' || range * 13 % 7 AS status,
    'city ' || range * 37 % 401 AS city,
    DATE '2020-01-01' + CAST(range * 17 % 1801 AS INT) AS order_date,
    printf('R-%08x', range * 2654435761 % 4294967296) AS reference
FROM range({rows})
"""
CUSTOMERS = "SELECT range + 1 AS id, 'Customer ' || range AS name FROM range(50000)"
SUBJECTS = "order invoice shipment claim contract project asset ticket batch policy audit lease"
SORTS = "sales export retail service supplier branch partner online field rental trial legacy bulk"


def add(folder, source, what):
    command = [sys.executable, "-m", "mockiverse", "add", "mine", source, "--json", "--force"]
    started = time.perf_counter()
    process = subprocess.Popen([*command, "--home", folder / "home"], stdout=subprocess.PIPE)
    made = json.load(process.stdout)
    usage = os.wait4(process.pid, 0)[2]
    seconds = (
        f"{time.perf_counter() - started:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} of CPU)"
    )
    # The largest of the process and its children, in kilobytes on Linux.
    megabytes = usage.ru_maxrss / 1000
    sizes = f"{made['tables']} tables, {made['rows']:,} rows, {made['tools']['dashboard']:,} tools"
    print(f"{what}: {sizes}, {seconds}, {megabytes:.0f} MB", flush=True)


def write(*statements):
    """In another process, or its memory would be counted as that of the next one started."""
    script = "import duckdb, sys; duckdb.execute('SET enable_progress_bar = false;' + sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, ";".join(statements)], check=True)


def large(folder, kind, rows):
    source, orders = folder / f"{kind}-{rows}", ORDERS.format(rows=rows)
    if kind == "csv":
        source.mkdir()
        write(*(f"COPY ({q}) TO '{source}/{n}.csv'" for n, q in named(orders)))
    else:
        write(f"ATTACH '{source}' AS s", *(f"CREATE TABLE s.{n} AS {q}" for n, q in named(orders)))
    add(folder, source, kind)


def named(orders):
    return [("orders", orders), ("customers", CUSTOMERS)]


def wide(folder):
    generator, statements = random.Random(0), [f"ATTACH '{folder}/wide.duckdb' AS s"]
    nouns = [f"{sort}_{subject}" for sort in SORTS.split() for subject in SUBJECTS.split()]
    nouns = [*nouns, *(f"{noun}_line" for noun in nouns)][:300]
    for place, noun in enumerate(nouns):
        parents = generator.sample(nouns[:place], min(place, 2))
        links = "".join(f", range * 7 % 200 + 1 AS {parent}_id" for parent in parents)
        statements.append(
            f"CREATE TABLE s.{noun}s AS SELECT range + 1 AS id, '{noun} ' || range AS name, "
            "'status ' || range % 4 AS status, range * 31 % 997 / 10 AS amount, "
            f"DATE '2024-01-01' + CAST(range AS INT) AS start_date{links} FROM range(200)"
        )
    write(*statements)
    add(folder, folder / "wide.duckdb", "300 tables")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for name in sys.argv[1:] or ["wide", "duckdb", "csv"]:
            if name == "wide":
                wide(Path(temporary))
            for count in (1_000_000, 10_000_000) if name != "wide" else ():
                large(Path(temporary), name, count)
