"""The times of one caller's quick calls, while others keep the same worker busy with slow ones."""

import itertools
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.speed.bench import Row
from benchmarks.speed.chains import JOIN, keep
from benchmarks.speed.dashboard import SCOPE, TOOL, asking

_SLOT = "/domains/superhero/slot/tools"
_COUNT = "/domains/language_corpus/dashboard/tools/count_to?n="


def beside_slow_calls(bench):
    home = bench.home("superhero", "language_corpus")
    for folder in ("databases/crm", ".cache/indexes/crm"):
        shutil.rmtree(home / folder, ignore_errors=True)
    with bench.ours() as server, ThreadPoolExecutor(32) as pool:
        table = server.send(f"{_SLOT}/get_data", {"tool_universe_id": JOIN.universe})
        lookups, bounds = itertools.cycle(asking(f"{SCOPE}/tools/{TOOL}")), itertools.count()

        def quick_pair():
            kept = keep(JOIN.number, "greater_than", next(bounds) / 100)
            began = time.perf_counter()
            server.send(*next(lookups))
            server.send(f"{_SLOT}/filter_data", {"data_label": table["handle"], **kept})
            return (time.perf_counter() - began) * 1000

        server.send(f"{_COUNT}1")
        alone = statistics.median(quick_pair() for _ in range(300))
        for beside, paths in {
            "one slow query": [f"{_COUNT}20000000"],
            "12 slow queries": [f"{_COUNT}5000000"] * 12,
            "32 calls that wait for a million rows to load": [
                "/domains/language_corpus/slot/tools/get_data"
            ]
            * 32,
            "the first build of a domain": ["/domains/crm/dashboard/tools/count_deals"],
        }.items():
            slow, times = [pool.submit(server.send, path) for path in paths], []
            while not all(call.done() for call in slow):
                times.append(quick_pair())
            for call in slow:
                call.result()
            work = f"A lookup and a filter beside {beside}"
            yield Row(f"{work}, p50", "ms", statistics.median(times), "Alone", alone)
            yield Row(f"{work}, slowest", "ms", max(times))
