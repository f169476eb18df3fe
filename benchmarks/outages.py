"""A full disk, a frozen database and long readers, under load. See docs/replicas.md.

It fails unless calls fail clearly, work again afterwards and are never lost. It mounts small disks
in memory, so run it as root on Linux: `python -m benchmarks.outages`.

Calls fail with `trace_unavailable`. Under readers that overlap, SQLite's log peaks at 64 MB.
"""

import os
import signal
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from benchmarks.processes import family
from mockiverse.core.limits import TRACE_LOG_BYTES
from tests.support.cluster import Replica, wait_until
from tests.support.ledger import Agent, Ledger, RefusedError
from tests.support.postgres import postgres_server
from tests.support.processes import SHARED_STORES, cli

AGENTS = 8


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir(exist_ok=True)
    subprocess.run(
        ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder], check=True
    )
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk):
    assert disk.is_mount()
    with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(65_536))
    try:
        yield
    finally:
        (disk / "ballast").unlink()


@contextmanager
def frozen(postgres):
    os.kill(postgres.pid, signal.SIGSTOP)
    members = family(postgres.pid)
    for pid in members:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in members:
            os.kill(pid, signal.SIGCONT)


@contextmanager
def reading(home):
    with closing(sqlite3.connect(home / "traces/traces.sqlite")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM runs").fetchall()
        yield


@contextmanager
def serving_agents(home):
    """Yields a function that has each agent make calls, and returns the refusals that stop them."""
    ledger = Ledger()
    with Replica(home, "--workers=2") as server, ThreadPoolExecutor(AGENTS) as pool:
        agents = [Agent(ledger, server.ready().port) for _ in range(AGENTS)]
        for agent in agents:
            agent.start(domain="crm", toolsets=["dashboard"])

        def work(agent, calls):
            try:
                for _ in range(calls):
                    agent.call("list_deals_by_stage", stage="Won")
            except RefusedError as refusal:
                return refusal

        yield lambda calls: list(filter(None, pool.map(work, agents, [calls] * AGENTS)))
        ledger.audit(home)


def outlast(name, call, outage, mend=lambda: None):
    assert not call(20)
    with outage:
        started = time.monotonic()
        refusals = call(50_000)
        seconds = time.monotonic() - started
    assert [(one.status, one.code) for one in refusals] == [(503, "trace_unavailable")] * AGENTS
    mend()
    assert not call(20)
    print(f"{name}: refused after {seconds:.0f} s, and served afterwards. {refusals[0].message}")


def peak_log(home, call, calls, reader):
    """The log's greatest size in MB, while `reader` is run over and over."""
    log, peak = home / "traces/traces.sqlite-wal", 0
    with ThreadPoolExecutor() as pool:
        load = pool.submit(call, calls)

        def read(delay):
            time.sleep(delay)
            while not load.done():
                reader()

        readers = pool.map(read, (0, 0.5))
        while not load.done():
            peak = max(peak, log.stat().st_size)
            time.sleep(0.005)
        list(readers)
    return load.result(), peak / 1e6


def on_sqlite(home):
    def read_for_a_second():
        with reading(home):
            time.sleep(1)

    with small_disk(home / "traces", 50) as disk, serving_agents(home) as call:
        outlast("SQLite on a full disk", call, full(disk))
    with small_disk(home / "traces", 5_000), serving_agents(home) as call:
        refusals, peak = peak_log(home, call, 4_000, read_for_a_second)
        assert not refusals
        assert peak < 150
        print(f"With two readers that overlap, the log reached {peak:.0f} MB, and no call failed.")
        log = home / "traces/traces.sqlite-wal"

        @contextmanager
        def endless_reader():
            with reading(home):
                yield
                print(f"With a reader that never ends, it stopped at {log.stat().st_size:,} bytes.")
                assert log.stat().st_size < 1.01 * TRACE_LOG_BYTES

        outlast("SQLite with that reader", call, endless_reader())
        wait_until(lambda: log.stat().st_size <= 64_000_000)


def on_postgres(home):
    with small_disk(home / "disk", 200) as disk, postgres_server(within=disk) as postgres:
        SHARED_STORES[home] = postgres.empty()

        def start_if_it_gave_up():
            time.sleep(5)
            if not (postgres.folder / "data/postmaster.pid").exists():
                postgres.start()

        with serving_agents(home) as call:
            outlast("PostgreSQL frozen", call, frozen(postgres))
            outlast("PostgreSQL on a full disk", call, full(disk), start_if_it_gave_up)


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        cli(home, "build", "crm")
        on_postgres(home)
        del SHARED_STORES[home]
        on_sqlite(home)


if __name__ == "__main__":
    main()
