"""The same calls and the same scoring on two stores, one of which has ten million more records."""

import json
import shutil
import sqlite3
import statistics
import time
from contextlib import ExitStack, closing

from benchmarks.processes import mockiverse, over_http, serve_command
from benchmarks.speed.bench import Row
from benchmarks.speed.load import Load, median_rates

RUNS, RECORDS_A_RUN = 1_000_000, 10

# Closed runs on a real task, under a thousand labels. Each record is a copy of a real call's.
_FILL = f"""
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000;
CREATE TEMP TABLE one_run AS SELECT * FROM runs WHERE task_id IS NOT NULL LIMIT 1;
CREATE TEMP TABLE one_call AS SELECT * FROM records
    WHERE kind = 'call' AND length(tool_output) BETWEEN 150 AND 250 LIMIT 1;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {RUNS})
INSERT INTO runs (id, standing, domain, toolsets, tools, label, metadata, task_id, assignment,
    fingerprint, created_ms, closed_ms)
SELECT 'run_' || lower(hex(randomblob(16))), FALSE, domain, toolsets, '[]', 'old-' || (i % 1000),
    metadata, task_id, assignment, fingerprint, created_ms - i, closed_ms - i FROM n, one_run;
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {RECORDS_A_RUN})
INSERT INTO records (run_id, step_index, timestamp_ms, turn, kind, transport, tool_name, args,
    args_used, tool_output, duration_ms, policy_breach)
SELECT runs.id, i, timestamp_ms, 0, kind, transport, tool_name, args, args_used, tool_output,
    duration_ms, FALSE FROM runs CROSS JOIN n CROSS JOIN one_call WHERE label LIKE 'old-%';
PRAGMA journal_mode = WAL;
"""


def _homes(bench):
    small, large = bench.folder / "small-store", bench.folder / "large-store"
    if not small.exists():
        mockiverse(small, "tasks", "generate", "--domain", "crm")
        mockiverse(small, "run", "--agent", "oracle", "--repeat", 5, "--label", "scored")
    if not large.exists():
        shutil.copytree(small, large)
        with closing(sqlite3.connect(large / "traces/traces.sqlite")) as store:
            store.executescript(_FILL)
            (count,) = store.execute("SELECT count(*) FROM records").fetchone()
            assert count > RUNS * RECORDS_A_RUN
    return {"small": small, "large": large}


def _scoring_seconds(home):
    began = time.perf_counter()
    printed = mockiverse(home, "score", "--label", "scored", "--json", "--out", home / "m.json")
    assert json.loads(printed)["passed_runs"] == 550
    return time.perf_counter() - began


def with_ten_million_records(bench):
    homes, loads = _homes(bench), {}
    with ExitStack() as stack:
        for name, home in homes.items():
            server = stack.enter_context(over_http(serve_command(home)))
            # Many runs, so that the records go all over the store's index.
            wanted = {"domain": "crm", "toolsets": ["dashboard"]}
            runs = [server.send("/runs", wanted)["id"] for _ in range(1_000)]
            paths = [
                (f"/runs/{run}/tools/get_ticket_by_id?ticket_id={number}", None)
                for number, run in enumerate(runs, 1)
            ]
            loads[name] = Load(server, paths, home=home)
        rates = median_rates(loads)
        log = (homes["large"] / "traces/traces.sqlite-wal").stat().st_size / 1e6
    rounds = [{name: _scoring_seconds(home) for name, home in homes.items()} for _ in range(5)]
    seconds = {name: statistics.median(times[name] for times in rounds) for name in homes}
    stored, new = "with ten million records stored", "A new store"
    yield Row(f"REST in 1,000 runs, {stored}", "/s", rates["large"], new, rates["small"], 0.9)
    yield Row(f"Scoring 550 runs, {stored}", "s", seconds["large"], new, seconds["small"], 0.9)
    yield Row("The write-ahead log after that load", "MB", log)
