"""What private state costs: beside tau2-bench, in memory, on a large database, and under kills.

Run it as `python -m benchmarks.actions [PART ...]`. See docs/benchmarks.md.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks.cpu import cpu_ms, resident_mb
from benchmarks.retail import add_retail
from mockiverse import Mockiverse
from tests.support.needs import ROOT
from tests.support.processes import cli, environment, make_database
from tests.support.write_load import kill_under_writes

OPEN_RUNS = 10_000
ROUNDS = 4
ORDERS = """
PRAGMA journal_mode = OFF;
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, status TEXT, remark TEXT
);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
INSERT INTO orders
SELECT i, 1 + i / 10, 'placed', printf('Leave it at door %d%.950c', i, '.') FROM n;
INSERT INTO customers SELECT DISTINCT customer_id, 'Customer ' || customer_id FROM orders;
CREATE INDEX orders_by_customer ON orders (customer_id);
"""


def make_writes(world, case):
    run = world.start(f"retail-{case['id']}")
    for call in case["calls"]:
        assert ("error" not in run.call(call["tool"], call["arguments"])) == call["accepted"]
    return run


def episode(world, case):
    run = make_writes(world, case)
    run.answer("Answer: done")
    assert run.score().passed


def beside_tau2(folder, options):
    cases = add_retail(folder / "home")
    with Mockiverse(folder / "home") as world:
        cold = cpu_ms(partial(episode, world, cases[0]))

        def each_task():
            return cpu_ms(lambda: [episode(world, case) for case in cases]) / len(cases)

        ours, theirs = [each_task()], []
        for turn in range(ROUNDS):  # in turns, since the machine's speed drifts
            ours.append(each_task())
            if options.tau2_python:
                theirs += _tau2_ms(options.tau2_python, cases[turn::ROUNDS])
    first, later = ours[0], mean(ours[1:])
    print(f"{len(cases)} retail tasks: {cold:.0f} ms for a process's first episode, then")
    print(f"  {first:.2f} ms for a task's first episode, and {later:.2f} ms for a later one")
    if theirs:
        ms = mean(theirs)
        print(f"  tau2-bench: {ms:.0f} ms, or {ms / first:.0f} and {ms / later:.0f} times as long")


def _tau2_ms(python, cases):
    names = [case["id"].removeprefix("task-") for case in cases]
    command = [python, "-P", ROOT / "benchmarks/tau2_episodes.py", *names]
    quiet = environment(LITELLM_LOCAL_MODEL_COST_MAP=True, LOGURU_LEVEL="ERROR", PYTHONPATH="")
    return json.loads(subprocess.check_output(command, env=quiet).splitlines()[-1])


def open_runs(folder, _):
    cases = add_retail(folder / "home")
    with Mockiverse(folder / "home") as world:
        runs = [make_writes(world, cases[0])]
        before = resident_mb()
        runs += [make_writes(world, cases[n % len(cases)]) for n in range(1, OPEN_RUNS)]
        for run in runs:  # so that each one's changes have been read back and applied
            assert run.call("count_orders")["rows"] == [{"order_count": 1000}]
        after = resident_mb()
        assert all(run.changes() for run in runs)
    print(f"{len(runs):,} open runs with changes: {after:.0f} MB, against {before:.0f} MB for one")


def _start_and_write(folder, rows):
    """The size of the database in MB, and the milliseconds for a start, a write and warming up."""
    home, draw = folder / str(rows), random.Random(0)
    source = make_database(folder / "orders.sqlite", ORDERS.format(rows=rows))
    cli(home, "add", "shop", source)
    size = source.stat().st_size / 1e6
    source.unlink()
    with Mockiverse(home) as world:
        runs = []

        def start(count):
            runs[:] = (world.start(domain="shop", toolsets=["actions"]) for _ in range(count))

        def write():
            for run in runs:
                assert run.call("update_order", {"id": draw.randint(1, rows), "status": "sent"})[
                    "rows"
                ]
                assert run.call("create_order", {"customer_id": draw.randint(1, rows // 10)})[
                    "rows"
                ]

        warming = cpu_ms(partial(start, 1)) + cpu_ms(write)
        rounds = [(cpu_ms(partial(start, 200)) / 200, cpu_ms(write) / 400) for _ in range(5)]
    return size, *map(median, zip(*rounds, strict=True)), warming


def large_database(folder, _):
    for rows in (1_000, 1_000_000):
        size, start, write, warming = _start_and_write(folder, rows)
        print(
            f"{size:,.0f} MB: {start:.2f} ms to start a run and {write:.2f} ms for a write, "
            f"after {warming / 1000:.1f} s for the first of each"
        )


def reads(folder, options):
    checkouts = {"this checkout": ROOT} | (
        {"baseline": options.baseline} if options.baseline else {}
    )
    times = {name: [] for name in checkouts}
    for _ in range(5):
        for name, checkout in checkouts.items():
            command = [sys.executable, "-P", ROOT / "benchmarks/reading_runs.py", folder / name]
            printed = subprocess.check_output(
                command, env=environment(PYTHONPATH=checkout / "server")
            )
            times[name].append(float(printed))
    for name, found in times.items():
        spread = f"{min(found):.2f} to {max(found):.2f}"
        print(f"A run of 12 reads, {name}: {median(found):.2f} ms ({spread})")


def kills(folder, _):
    written, more = kill_under_writes(folder / "home", kills=50, agents=16, replies_between=200)
    print(
        f"50 kills: all {written:,} acknowledged writes are there once with their records, "
        f"as are {more} whose replies were cut off, and no other"
    )


PARTS = {part.__name__: part for part in (beside_tau2, open_runs, large_database, reads, kills)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--tau2-python", help="a Python with tau2-bench; also set TAU2_DATA_DIR")
    parser.add_argument("--baseline", type=Path, help="an earlier checkout, for `reads`")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder), options)


if __name__ == "__main__":
    main()
