"""Times the viewer's pages in Chromium, with 100,000 runs in the store. See docs/benchmarks.md."""

import argparse
import itertools
import json
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from benchmarks.processes import MOCKIVERSE
from benchmarks.scoring import DOMAINS, as_json, in_prose, stopping_short, wrongly
from mockiverse import Mockiverse
from mockiverse.tasks.records import Task

REAL_RUNS = 500
COPIES_A_LABEL = 10
HOUR_MS = 3_600_000
SERVED_MS = "(t => t.responseEnd - t.requestStart)(performance.getEntriesByType('navigation')[0])"


def make_runs(home):
    subprocess.run([*MOCKIVERSE, "tasks", "generate", DOMAINS, "--home", home], check=True)
    files = sorted(home.glob("tasks/*/*.jsonl"))
    tasks = [Task.model_validate_json(line) for f in files for line in f.read_bytes().splitlines()]
    agents = itertools.cycle((as_json, in_prose, wrongly, stopping_short))
    with Mockiverse(home) as world:
        for task, agent in itertools.islice(zip(itertools.cycle(tasks), agents), REAL_RUNS):
            run = world.start(task.id, label="label-0")
            run.list_tools()
            for turn in task.turns:
                run.answer(agent(run, turn))


def copy_runs(store, copies):
    """Each copy is an hour older than the last, and has all the records of its original."""
    with closing(sqlite3.connect(store)) as db, db:
        for table, run_id in (("runs", "id"), ("records", "run_id")):
            db.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            changed = {name: f"{name} - :n * {HOUR_MS}" for name in ("created_ms", "closed_ms")}
            changed |= {"id": "NULL", "timestamp_ms": f"timestamp_ms - :n * {HOUR_MS}"}
            changed |= {run_id: f"{run_id} || :n", "label": f"'label-' || (:n / {COPIES_A_LABEL})"}
            values = ", ".join(changed.get(name, name) for name in names)
            db.executemany(
                f"INSERT INTO {table} SELECT {values} FROM first_{table}",
                ({"n": n} for n in range(1, copies)),
            )
            (count,) = db.execute(f"SELECT count(*) FROM {table}").fetchone()
            print(f"{count:,} {table}")
        return [run_id for (run_id,) in db.execute("SELECT id FROM runs ORDER BY id LIMIT 7")]


@contextmanager
def viewer(home):
    started = time.perf_counter()
    command = [*MOCKIVERSE, "view", "--home", home, "--port", "0", "--token", "t"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1].partition("/?")[0]
            print(f"It printed its address after {time.perf_counter() - started:.1f} s.")
            yield url
        finally:
            process.terminate()


def time_pages(page, url, run_ids):
    pages = {
        "An empty reply, for the browser's own share": ["/healthz?"] * 7,
        "The list": ["/?"] * 7,
        "Its far pages": [f"/?offset={n * 15_000}" for n in range(7)],
        "Filtered by verdict and mode": ["/?verdict=failed&failure_mode=wrong_answer"] * 7,
        "Filtered by label, kind and domain": ["/?label=label-0&kind=chain&domain=crm"] * 7,
        "A run": [f"/runs/{run_id}?" for run_id in run_ids],
    }
    for name, paths in pages.items():
        seconds, served = [], []
        for path in paths:
            started = time.perf_counter()
            assert page.goto(f"{url}{path}&token=t").ok
            seconds.append(time.perf_counter() - started)
            served.append(page.evaluate(SERVED_MS) / 1_000)
        print(
            f"  {name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
            f"the reply alone {statistics.median(served):.2f} s"
        )


def unscored(url):
    with urlopen(f"{url}/api/labels?token=t") as response:
        return sum(label["unscored"] for label in json.load(response)["labels"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        make_runs(home)
        run_ids = copy_runs(home / "traces/traces.sqlite", runs // REAL_RUNS)
        print(f"{(home / 'traces/traces.sqlite').stat().st_size / 1e6:,.0f} MB")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with viewer(home) as url:
            started = time.perf_counter()
            print("With an empty cache, while it scores:")
            time_pages(page, url, run_ids)
            page.goto("about:blank")
            while unscored(url):
                time.sleep(10)
            print(f"All were scored after {time.perf_counter() - started:.0f} s.")
        with viewer(home) as url:
            print("Started again:")
            time_pages(page, url, run_ids)
            started = time.perf_counter()
            assert page.goto(f"{url}/score?label=label-0&token=t").ok
            print(f"  The charts of one label: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
