"""Kills servers under load, and fails if an acknowledged call is lost. See docs/replicas.md.

Run it as `python -m benchmarks.kills`.

It sends 50 SIGKILLs on SQLite, and then 10 SIGKILLs and 4 SIGTERMs to replicas behind nginx. In the
two parts, all 23,274 and 28,233 acknowledged calls were stored once.
"""

import itertools
import random
import signal
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.cluster import Replica, cluster, wait_until
from tests.support.ledger import Agent, Ledger
from tests.support.postgres import postgres_server
from tests.support.processes import SHARED_STORES, cli, store_sql

RUN = {"domain": "crm", "toolsets": ["sel", "dashboard"], "label": "kills"}


@contextmanager
def chains_under_way(ledger, agents):
    """Yields a function that waits for so many more replies. Each agent ends its last chain."""
    stop = threading.Event()

    def work(seed, agent):
        draw = random.Random(seed)
        with closing(agent):
            while not stop.is_set():
                agent.start(**RUN).narrow(draw)

    def wait_for(replies):
        wanted = len(ledger.acknowledged) + replies
        wait_until(lambda: len(ledger.acknowledged) >= wanted or any(w.done() for w in working))
        for ended in (one for one in working if one.done()):
            ended.result()

    with ThreadPoolExecutor(len(agents)) as pool:
        working = [pool.submit(work, seed, agent) for seed, agent in enumerate(agents)]
        try:
            yield wait_for
        finally:
            stop.set()
        for one in working:
            one.result()


def kill_on_sqlite(home, kills, agents, replies_between):
    """Half of the agents repeat a request with its key, and the rest send a new one."""
    ledger, draw = Ledger(), random.Random(0)
    with Replica(home) as server:
        load = [Agent(ledger, server.port, retries=True, keyed=n % 2) for n in range(agents)]
        with chains_under_way(ledger, load) as wait_for:
            for _ in range(kills):
                wait_for(draw.randrange(replies_between // 2, replies_between))
                server.kill()
                server.start()
    unacknowledged = ledger.audit(home)
    assert store_sql(home, "PRAGMA integrity_check") == [("ok",)]
    return len(ledger.acknowledged), unacknowledged


def stop_behind_nginx(home, proxy, replicas, signals, agents, replies_between):
    """The agents never retry, so any error that reaches one is a failure."""
    ledger = Ledger()
    with chains_under_way(ledger, [Agent(ledger, proxy.port) for _ in range(agents)]) as wait_for:
        for stop, replica in zip(signals, itertools.cycle(replicas)):
            wait_for(replies_between)
            replica.process.send_signal(stop)
            assert replica.process.wait() == (0 if stop == signal.SIGTERM else -stop)
            wait_for(replies_between)
            replica.start().ready()
            if len(signals) > 1:
                time.sleep(3)  # until nginx tries it again
    assert ledger.audit(home) == 0
    started = {run for run, _ in ledger.acknowledged.values()}
    assert {
        run for (run,) in store_sql(home, "SELECT id FROM runs WHERE label = 'kills'")
    } == started
    return len(ledger.acknowledged)


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        cli(home, "build", "crm")
        calls, unacknowledged = kill_on_sqlite(home, kills=50, agents=32, replies_between=600)
        print(
            f"SQLite, 50 kills: all {calls:,} acknowledged calls are stored once, "
            f"and {unacknowledged} whose replies were cut off.",
            flush=True,
        )
        with postgres_server(fsync=True) as postgres:
            store = SHARED_STORES[home] = postgres.empty()
            with cluster([home, home], store) as (proxy, replicas):
                signals = [signal.SIGKILL] * 10 + [signal.SIGTERM] * 4
                calls = stop_behind_nginx(home, proxy, replicas, signals, 32, 200)
        print(
            f"Replicas, 10 kills and 4 drains: all {calls:,} calls succeeded and are stored once."
        )


if __name__ == "__main__":
    main()
