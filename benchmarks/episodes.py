"""Scored episodes through the Python API, with tracing on: their rate, and memory over many.

Run it as `python -m benchmarks.episodes`. See docs/benchmarks.md.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from benchmarks.cpu import cpu_ms, cpu_seconds, resident_mb
from benchmarks.retail import add_retail
from mockiverse import Mockiverse
from mockiverse.core.home import Home
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.suites import Suites
from tests.support.processes import cli

KINDS = ("selection", "multihop", "action", "chain")
TASKS = 100
SECONDS = 5


def tasks_of(home, kind):
    return [task for _, task in Suites(Home(home)).read() if task.kind == kind]


def play(world, tasks):
    for task in tasks:
        run = world.start(task.id)
        for turn in task.turns:
            run.answer(follow_gold(run, turn))
        assert run.score().passed


def one_core(home, kind):
    """Episodes for each second of CPU time, when a task is new to the process and afterwards."""
    warming, *tasks = tasks_of(home, kind)
    with Mockiverse(home) as world:
        play(world, [warming])
        first = len(tasks) / cpu_ms(lambda: play(world, tasks))
        later = 5 * len(tasks) / cpu_ms(lambda: play(world, tasks * 5))
    calls = sum(len(turn.gold) for task in tasks for turn in task.turns) / len(tasks)
    print(
        f"{kind}, {len(tasks)} tasks of {calls:.1f} calls: {first * 1000:.0f} episodes a second "
        f"at first, and then {later * 1000:.0f}"
    )


def _race(home, core, ready):
    """Episodes for each second that passes, and for each second of CPU time."""
    os.sched_setaffinity(0, [core])
    tasks, count = tasks_of(home, "multihop"), 0
    with Mockiverse(home) as world:
        play(world, tasks)
        ready.wait()
        started, used = time.monotonic(), cpu_seconds()
        while time.monotonic() < started + SECONDS:
            play(world, [tasks[count % len(tasks)]])
            count += 1
        return count / (time.monotonic() - started), count / (cpu_seconds() - used)


def two_processes(home):
    """Each has a core of its own. The rate by the clock means little unless the machine is idle."""
    cores, context = sorted(os.sched_getaffinity(0)), multiprocessing.get_context("spawn")
    for count in (1, 2):
        with context.Manager() as manager, ProcessPoolExecutor(count, context) as pool:
            rates = pool.map(_race, [home] * count, cores, [manager.Barrier(count)] * count)
            by_clock, by_cpu = map(sum, zip(*rates, strict=True))
        print(
            f"multihop in {count} of 2 processes: {by_clock:.0f} episodes a second by the clock, "
            f"and {by_cpu:.0f} by CPU time, at a load of {os.getloadavg()[0]:.1f}"
        )


def memory(home, episodes):
    mixed = zip(*(tasks_of(home, kind) for kind in KINDS), strict=False)
    tasks, sizes = cycle([task for group in mixed for task in group]), []
    with Mockiverse(home) as world:
        for _ in range(10):
            play(world, islice(tasks, episodes // 10))
            sizes.append(f"{resident_mb():.0f}")
    print(f"MB after each tenth of {episodes:,} episodes: {', '.join(sizes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000, help="for the memory's part")
    episodes = parser.parse_args().episodes
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        add_retail(home)
        for kind in set(KINDS) - {"action"}:
            chosen = [f"--kind={kind}", f"--suite={kind}", f"--count={TASKS}"]
            cli(home, "tasks", "generate", "--domain=crm", *chosen)
        for kind in KINDS:
            one_core(home, kind)
        two_processes(home)
        memory(home, episodes)


if __name__ == "__main__":
    main()
