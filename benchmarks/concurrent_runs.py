"""A thousand runs at once, by a client with no home. See docs/replicas.md.

It fails if a reward is wrong, or a call is lost, doubled or in another run's trace. Run it as
`python -m benchmarks.concurrent_runs`.

On the machine of docs/benchmarks.md, its 5,303 requests take 21 s on SQLite with two workers, and
34 s on replicas.
"""

import json
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.support.cluster import Replica, allow_many_connections, cluster
from tests.support.ledger import Agent, Ledger
from tests.support.postgres import postgres_server
from tests.support.processes import SHARED_STORES, cli, tasks_in, viewing

RUNS = 1_000
DOMAINS = "--domain=airline,crm,football_league"


def sweep(port, viewer, solutions, count):
    """The client knows two addresses, and `solutions` stand in for a model. All runs overlap."""
    ledger, draw, all_started = Ledger(), random.Random(0), threading.Barrier(count)
    solved = {task["id"]: task for task in solutions}
    listed = [task["id"] for task in viewer.get("/api/tasks").json()["tasks"]]
    draw.shuffle(listed)
    work = [(listed[n % len(listed)], draw.random() < 0.5) for n in range(count)]

    def attempt(task_id, rightly):
        with closing(Agent(ledger, port)) as agent:
            try:
                agent.start(task=task_id, label="sweep")
            finally:
                all_started.wait()
            agent.list()
            agent.attempt(solved[task_id], rightly=rightly)
        # A connection each: a thousand threads spend minutes on sharing one pool.
        with closing(HTTPConnection("127.0.0.1", viewer.base_url.port, timeout=300)) as connection:
            token = {"authorization": viewer.headers["authorization"]}
            connection.request("GET", f"/api/runs/{agent.run}/score", headers=token)
            return json.load(connection.getresponse())["reward"]

    with ThreadPoolExecutor(count) as pool:
        rewards = list(pool.map(attempt, *zip(*work, strict=True)))
    mistaken = [(one, got) for one, got in zip(work, rewards, strict=True) if got != one[1]]
    assert not mistaken, f"{len(mistaken)} rewards are wrong: {mistaken[:5]}"
    return ledger, int(sum(rewards))


def report(name, home, port):
    with viewing(home) as viewer:
        started = time.monotonic()
        ledger, right = sweep(port, viewer, tasks_in(home), RUNS)
        seconds = time.monotonic() - started
    ledger.audit(home)
    print(
        f"{name}: {right} runs were right and {RUNS - right} wrong, and each got that reward. All "
        f"{len(ledger.acknowledged):,} requests are stored once, in their runs. {seconds:.0f} s.",
        flush=True,
    )


def main():
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        cli(home, "tasks", "generate", DOMAINS)
        with Replica(home, "--workers=2") as server:
            report("SQLite, two workers", home, server.ready().port)
        with postgres_server(fsync=True) as postgres:
            store = SHARED_STORES[home] = postgres.empty()
            with cluster([home, home], store) as (proxy, _):
                report("PostgreSQL, nginx, two replicas", home, proxy.port)


if __name__ == "__main__":
    main()
