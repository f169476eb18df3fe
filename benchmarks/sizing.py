"""What each part of a deployment spends on 10,000 open runs. See docs/replicas.md.

It reads CPU time and memory from Linux's /proc, so other work on the machine matters little. Run it
as `python -m benchmarks.sizing`.

It runs nginx, two replicas and PostgreSQL with `fsync` on, and sends REST requests 32 at a time.
These are the milliseconds of CPU for a request, on the machine of docs/benchmarks.md:

| Request | Replicas | PostgreSQL | nginx |
|---|--:|--:|--:|
| A dashboard lookup | 1.55 | 0.69 | 0.11 |
| Starting a task's run | 2.14 | 0.57 | 0.15 |
| A run's first request to a worker | 2.08 | 0.84 | 0.11 |
| Listing all its tools | 4.00 | 1.18 | 0.18 |
| A task's calls and answers, with the loading of their tables | 6.25 | 1.06 | 0.17 |

The sizing multiplies the highest of each column by 2,000 requests a second. With all the runs open,
a worker held up to 272 MB, PostgreSQL 125 MB and nginx 38 MB, and the store had 38 MB with 16,678
records. A worker caches 16,384 runs, and reads others from the store again.
"""

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.processes import cpu_seconds, family
from tests.support.cluster import allow_many_connections, cluster
from tests.support.ledger import Agent, Ledger
from tests.support.postgres import postgres_server
from tests.support.processes import SHARED_STORES, cli, store_sql, tasks_in

AGENTS, SAMPLE, AT_ONCE = 10_000, 500, 32


def shared_megabytes(pid):
    """Memory that its processes share is counted once."""
    texts = [Path(f"/proc/{member}/smaps_rollup").read_text() for member in family(pid)]
    return sum(int(text.partition("Pss:")[2].split()[0]) for text in texts) // 1000


def measure(home, port, parts):
    ledger, tasks = Ledger(), tasks_in(home)
    agents = [Agent(ledger, port) for _ in range(AGENTS)]
    given = dict(zip(agents, random.Random(0).choices(tasks, k=AGENTS), strict=True))
    lookers = [Agent(ledger, port).start(domain="crm", toolsets=["dashboard"]) for _ in range(200)]

    def phase(name, work, chosen):
        before, replies = [cpu_seconds(pids) for pids in parts.values()], len(ledger.acknowledged)
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(work, chosen))
        count = len(ledger.acknowledged) - replies or len(chosen)
        spent = [cpu_seconds(pids) - was for pids, was in zip(parts.values(), before, strict=True)]
        figures = " | ".join(f"{1000 * seconds / count:.2f}" for seconds in spent)
        print(f"| {name} | {count:,} | {figures} |", flush=True)

    def look_up(agent):
        for ticket in random.sample(range(1, 1401), 20):
            agent.call("get_ticket_by_id", ticket_id=ticket)

    print(f"| Request | Made | {' | '.join(f'{name}, ms' for name in parts)} |")
    phase("A dashboard lookup", look_up, lookers)
    phase("Starting a task's run", lambda agent: agent.start(task=given[agent]["id"]), agents)
    phase("A run's first request to a worker", lambda agent: agent.list(max_tools=1), agents)
    agents = agents[:SAMPLE]
    phase("Listing all its tools", Agent.list, agents)
    phase("Its calls and answers", lambda agent: agent.attempt(given[agent], rightly=True), agents)
    for name, pids in parts.items():
        print(f"{name}: {' and '.join(str(shared_megabytes(pid)) for pid in pids)} MB")
    ledger.audit(home)
    ((size, records),) = store_sql(
        home, "SELECT pg_database_size(current_database()), count(*) FROM records"
    )
    print(f"The store has {size / 1e6:,.0f} MB for {records:,} records, and none was lost.")


def main():
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, postgres_server(fsync=True) as postgres:
        home = Path(folder)
        cli(home, "tasks", "generate", "--domain=airline,crm,football_league")
        store = SHARED_STORES[home] = postgres.empty()
        with cluster([home, home], store) as (proxy, replicas):
            workers = [replica.process.pid for replica in replicas]
            parts = {"Replicas": workers, "PostgreSQL": [postgres.pid], "nginx": [proxy.pid]}
            measure(home, proxy.port, parts)


if __name__ == "__main__":
    main()
